import { basename } from 'node:path';
import { DqError } from '@dq/core';
import { messageOf } from '@dq/core/support';

export const longestLineBytes = 64 * 1024 * 1024;

function csvFault(message: string): string {
  const [, expected, found] = /Expected Number of Columns: (\d+) Found: (\d+)/.exec(message) ?? [];
  if (expected) {
    return Number(found) < Number(expected)
      ? `has ${found} of the ${expected} cells that the header names. Mend the line, or export the file again if it was cut short.`
      : `has more cells than the ${expected} that the header names. Put quotes around a cell that holds the delimiter.`;
  }
  if (/unterminated quote/.test(message)) {
    return 'has a quote that is not closed where the cell ends. Double any quote inside a cell, or export the file again if it was cut short.';
  }
  if (/Invalid unicode|not utf-8/i.test(message)) return 'is not UTF-8. Set encoding, such as windows-1252.';
  if (/Maximum line size/.test(message))
    return 'is longer than 64 MB. Look for a quote that is never closed.';
  return 'is not valid CSV. Look for a stray quote, or for line endings of two kinds.';
}

/** A fault in a text file that DuckDB was reading. */
export class FileFault extends DqError {
  constructor(
    readonly format: 'csv' | 'json',
    readonly path: string,
    /** Completes a sentence that starts with the place. */
    readonly problem: string,
    /** Counts from 1, blank and skipped rows included. A row may span lines. */
    readonly row?: number,
    readonly delimiter?: string,
  ) {
    super(`${row ? `Row ${row} of ` : ''}${basename(path)} ${problem}`);
  }
}

export class DiskFull extends DqError {
  constructor() {
    super(messageOf(Object.assign(new Error(), { code: 'ENOSPC' })));
  }
}

/** One line, without the advice on DuckDB's own options or the values that DuckDB quotes. */
export function cleanError(error: unknown): DqError {
  if (error instanceof DqError) return error;
  const message = messageOf(error);
  if (
    /IO Error.*(No space left on device|not enough space on the disk)|failed to offload data block/s.test(
      message,
    )
  )
    return new DiskFull();
  if (/Out of Memory Error|failed to (allocate|pin)/.test(message)) {
    return new DqError(
      'Out of Memory: this work cannot spill to disk. Give dq more memory, or read fewer rows or columns. For the rows that differ in a comparison, raise DQ_JUDGE_MEMORY.',
      { cause: error },
    );
  }
  if (/CSV Error on Line|CSV Parser state machine/.test(message)) {
    const last = (pattern: RegExp): string | undefined => [...message.matchAll(pattern)].at(-1)?.[1];
    const path = last(/^ {2}file = (.*)$/gm) ?? 'The CSV file';
    const delimiter = last(/^ {2}delimiter = (.+?) \(Set By User\)/gm)?.replace('\\t', '\t');
    const row = Number(/CSV Error on Line: (\d+)/.exec(message)?.[1]) || undefined;
    return new FileFault('csv', path, csvFault(message), row, delimiter);
  }
  const json = /Malformed JSON in file "(.*?)", at byte/s.exec(message)?.[1];
  if (json) {
    const problem =
      'is not valid JSON. Write one whole object per line, or export the file again if it was cut short.';
    return new FileFault('json', json, problem);
  }
  const [cause = message] = message.replace(/^Failed to [\w ]+: /, '').split(/\n\n|\nLINE \d|\nStack Trace/);
  return new DqError(
    cause
      .replace(/^Invalid Input Error: /, '')
      .replace(/(Could not convert) string (['"]).*\2(?= to )/s, '$1 a text')
      .replace(/( field (?:format|value out of range)): ".*"/s, '$1')
      .replace(/, "[^"]* \(as written\)"| \(as written\)/g, '')
      .replace(/\s*\n\s*/g, ' ')
      .replace(
        /^Conversion Error: .*[^.]$/,
        '$&. Check that the SQL uses each column as the type that it holds.',
      ),
  );
}

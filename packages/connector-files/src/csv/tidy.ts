import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Head } from '../text-file.js';
import type { Layout } from './layout.js';
import { createSplitter, literally, type RawRecord, readRecords } from './records.js';

/** Blanks, or the Ctrl-Z with which DOS ends a file, on a line where several cells belong. */
export const isFiller = ({ text }: RawRecord, { width }: Layout): boolean =>
  width > 1 && (/^ +$/.test(text) || text === '\x1a');

/**
 * Whether DuckDB can be trusted with the file as it is. It takes the first line break, even one in quotes, for
 * the only kind, and when it stumbles in the rows that it skips it reads no rows at all, without an error.
 */
export function isTidy({ text, complete }: Head, layout: Layout): boolean {
  const records = createSplitter(layout.delimiter)(text, complete);
  const ending = /\r{0,2}\n|\r/.exec(text)?.[0];
  const delimiter = literally(layout.delimiter);
  const plainCell = new RegExp(`(?<=^|${delimiter})"[^"\r\n]*"(?=${delimiter}|$)`, 'g');
  return (
    ending !== '\r\r\n' &&
    (complete || records.length > layout.above) &&
    records
      .slice(0, layout.above)
      .every((row) => row.text && !row.text.replace(plainCell, '').includes('"')) &&
    records.every((record) => [ending, ''].includes(record.ending) && !isFiller(record, layout))
  );
}

/** Copies a file with LF after each row and nothing odd above the data. Every line keeps its number. */
export async function writeTidy(path: string, copy: string, layout: Layout, maxBytes: number): Promise<void> {
  let seen = 0;
  const tidy = (record: RawRecord): string => {
    if (seen++ < layout.above) return `"-${record.text.replace(/\r\n?/g, '\n').replace(/[^\n]/g, '')}"\n`;
    return isFiller(record, layout) ? '\n' : `${record.text}\n`;
  };
  await pipeline(async function* () {
    const input = createReadStream(path);
    for await (const records of readRecords(input, layout.delimiter)) {
      yield Buffer.from(records.map(tidy).join(''), 'latin1');
      if (input.bytesRead > maxBytes) return;
    }
  }, createWriteStream(copy));
}

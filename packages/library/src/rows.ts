import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { DqError, type Plugin, type SplitPaths, z } from '@dq/core';
import { createScratch } from '@dq/core/support';
import type { RunOptions } from './options.js';
import type { FinishedRun } from './results.js';
import { run } from './run.js';
import type { CheckEntry, Suite } from './suite.js';

export interface RowsOptions<P extends Plugin | string = never>
  extends Omit<RunOptions, 'split'>,
    Partial<Pick<Suite<P>, 'plugins' | 'connections'>> {
  /** With `true`, the run has `good` and `bad`. A folder gets them as JSON Lines, in bounded memory. */
  split?: boolean | string;
}

export interface CheckedRows<Row> extends FinishedRun {
  /** With `split: true`, unless the rows could not be split. They are the objects that were given. */
  good?: Row[];
  bad?: (Row & { dq_failed_checks: string })[];
}

/** Unlike `JSON.stringify`, it keeps every digit, and makes no NULL of a NaN. */
function toJson(value: unknown): string {
  if (value === null || value === undefined) return 'null';
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'number' && !Number.isFinite(value)) return `"${value}"`;
  if (value instanceof Date) return JSON.stringify(value.toJSON() ?? String(value));
  if (value instanceof Uint8Array) return `"${Buffer.from(value).toString('hex')}"`;
  if (Array.isArray(value)) return `[${Array.from(value, toJson).join(',')}]`;
  if (['string', 'number', 'boolean'].includes(typeof value)) return JSON.stringify(value);
  if (typeof value !== 'object' || Symbol.iterator in value)
    throw new DqError('A row holds a function, a symbol, a Map or a Set. Turn it into plain data.');
  if ('toJSON' in value && typeof value.toJSON === 'function') return toJson(value.toJSON());
  return `{${Object.entries(value)
    .map(([key, member]) => `${JSON.stringify(key)}:${toJson(member)}`)
    .join(',')}}`;
}

const linesOf = (path: string): AsyncIterable<string> =>
  createInterface({ input: createReadStream(path), crlfDelay: Infinity });

const badLine = z.object({ dq_failed_checks: z.string() });

/** Both files keep the order of the rows, so a row is good if it is the next good one. */
async function sortRows<Row>(
  rows: Row[],
  input: string,
  paths: SplitPaths,
): Promise<Pick<CheckedRows<Row>, 'good' | 'bad'>> {
  const read = async (path: string): Promise<string[]> => {
    const lines: string[] = [];
    for await (const line of linesOf(path)) lines.push(line);
    return lines;
  };
  const [lines, goodLines, badLines] = await Promise.all([read(input), read(paths.good), read(paths.bad)]);
  const good: Row[] = [];
  const bad: NonNullable<CheckedRows<Row>['bad']> = [];
  for (const [i, row] of rows.entries()) {
    if (lines[i] === goodLines[good.length]) good.push(row);
    else bad.push({ ...row, ...badLine.parse(JSON.parse(String(badLines[bad.length]))) });
  }
  return { good, bad };
}

/**
 * Checks rows that a program holds or produces. They are the table `rows`, on the connection `rows`.
 *
 * @example
 * const { ok, good, bad } = await checkRows(orders, [{ type: 'not_null', column: 'email' }], { split: true });
 */
export async function checkRows<Row extends object, P extends Plugin | string = never>(
  rows: Iterable<Row> | AsyncIterable<Row>,
  checks: NoInfer<CheckEntry<P>>[],
  { plugins, connections, split, ...options }: RowsOptions<P> = {},
): Promise<CheckedRows<Row>> {
  const scratch = createScratch();
  const kept: Row[] = [];
  let count = 0;
  async function* lines(): AsyncGenerator<string> {
    for await (const row of rows) {
      const line = toJson(row);
      count++;
      if (!line.startsWith('{')) throw new DqError(`Row ${count} is not an object, such as { id: 1 }.`);
      if (split === true) kept.push(row);
      yield `${line}\n`;
    }
  }
  try {
    const folder = scratch.path();
    const input = join(folder, 'rows.jsonl');
    await mkdir(folder);
    await pipeline(lines, createWriteStream(input), { signal: options.signal });
    if (count === 0) throw new DqError('There are no rows to check.');
    const tables = [{ connection: 'rows', table: 'rows', checks }];
    const suite = { plugins, connections: { ...connections, rows: input }, tables };
    const checked = await run<P>(suite, {
      ...options,
      split: split === true ? scratch.path() : split || undefined,
    });
    if (split !== true) return checked;
    const { splits: [written] = [], ...rest } = checked;
    return { ...rest, ...(written && (await sortRows(kept, input, written.paths))) };
  } finally {
    scratch.remove();
  }
}

import { createReadStream } from 'node:fs';
import type { Workspace } from '@dq/connector-duckdb';
import { type Sql, sql } from '@dq/core';
import { type Both, both, onBoth, type Side, sides } from '@dq/equality';
import { eachCountedLine } from '../lines/cursor.js';
import { createLineFile, type LineFile } from '../lines/line-file.js';
import { keyColumns, type RowsPlan } from '../rows/plan.js';
import { keyedLines, lineCell, orderOf } from './tables.js';

// DuckDB works on 2,048 rows at once, however long they are, and copies them at each step. So long rows are
// judged in small parts, and each part's differences are kept in a file of their own.

const partBytes = 16 << 20;
/** Parts are put in order by this many characters of each cell of the key. */
const orderedLength = 100;

export const needsParts = (rows: Both<LineFile>): boolean =>
  rows.source.longBytes() + rows.target.longBytes() > partBytes;

const tab = 9;

const readBack = (file: LineFile): AsyncIterable<Buffer> =>
  createReadStream(file.finish(), { highWaterMark: 1 << 20 });

/** New files with the lines of `rows`, and each side's half of every pair. */
export async function withoutPairs(
  { columns }: RowsPlan,
  rows: Both<LineFile>,
  pairs: LineFile,
  workspace: Workspace,
): Promise<Both<LineFile>> {
  const all = both(() => createLineFile(workspace.scratch));
  for (const side of sides) await eachCountedLine(readBack(rows[side]), all[side].add);
  await eachCountedLine(readBack(pairs), (copies, bytes, start, end) => {
    let middle = start - 1;
    for (const _ of columns) middle = bytes.indexOf(tab, middle + 1);
    all.source.add(copies, bytes, start, middle);
    all.target.add(copies, bytes, middle + 1, end);
  });
  return all;
}

/** A file of each line's first `width` cells. Its count is the size of the whole line. */
async function keysOf(file: LineFile, width: number, workspace: Workspace): Promise<LineFile> {
  const keys = createLineFile(workspace.scratch);
  await eachCountedLine(readBack(file), (_, bytes, start, end) => {
    const line = bytes.subarray(start, end);
    let stop = line.indexOf(tab);
    for (let cells = 1; cells < width && stop >= 0; cells++) stop = line.indexOf(tab, stop + 1);
    keys.add(line.length + 1, line, 0, stop < 0 ? line.length : stop);
  });
  return keys;
}

/** Makes `line_parts`: the part of each line that is `kept`. Lines with one key share a part. */
async function assignParts(
  plan: RowsPlan,
  rows: Both<LineFile>,
  kept: Sql,
  workspace: Workspace,
): Promise<void> {
  const key = keyColumns(plan);
  const keys = await onBoth((side) => keysOf(rows[side], key.length, workspace));
  const place = orderOf(key.map((_, i) => sql`left(${lineCell(i)}, ${orderedLength})`));
  await workspace.run(
    ...sides.map(
      (side) => sql`CREATE OR REPLACE TABLE ${sql.raw(side)}_lines AS
        SELECT row_number() OVER () AS line, * FROM (SELECT hash(k) AS id, ${kept} AS kept, copies AS bytes, row(${place}) AS place
          FROM ${keyedLines({ ...plan, columns: key }, keys[side], side)})`,
    ),
    sql`CREATE OR REPLACE TABLE line_parts AS
      SELECT id, (sum(sum(bytes)) OVER (ORDER BY min(place), id) - sum(bytes)) // ${partBytes} AS part
      FROM (FROM source_lines UNION ALL FROM target_lines) WHERE kept GROUP BY id`,
  );
}

async function partsOfLines(side: Side, workspace: Workspace): Promise<number[]> {
  const statement = sql`SELECT CASE WHEN kept THEN part ELSE -1 END, 0
    FROM ${sql.raw(side)}_lines LEFT JOIN line_parts USING (id) ORDER BY line`;
  const parts: number[] = [];
  await eachCountedLine(workspace.export(statement), (part) => parts.push(part));
  return parts;
}

/** Splits the rows that are `kept` into parts, in the order of their keys. There is at least one part. */
export async function splitIntoParts(
  plan: RowsPlan,
  rows: Both<LineFile>,
  kept: Sql,
  workspace: Workspace,
): Promise<Both<LineFile>[]> {
  await assignParts(plan, rows, kept, workspace);
  const newPart = (): Both<LineFile> => both(() => createLineFile(workspace.scratch));
  const parts = new Map([[0, newPart()]]);
  for (const side of sides) {
    const numbers = (await partsOfLines(side, workspace)).values();
    await eachCountedLine(readBack(rows[side]), (copies, bytes, start, end) => {
      const { value: number } = numbers.next();
      if (number === undefined) throw new Error('The judge numbered fewer lines than it was given.');
      if (number < 0) return;
      const part = parts.get(number) ?? newPart();
      parts.set(number, part);
      part[side].add(copies, bytes, start, end);
    });
  }
  return [...parts].sort(([a], [b]) => a - b).map(([, part]) => part);
}

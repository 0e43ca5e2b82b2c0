import type { Workspace } from '@dq/connector-duckdb';
import { type Cell, type Sql, sql } from '@dq/core';
import { encodeRows } from '@dq/core/support';
import type { Both, Side } from '@dq/equality';
import type { LineFile } from '../lines/line-file.js';
import { keyColumns, type RowsPlan } from '../rows/plan.js';
import { keyedLines, keyText, lineCell } from './tables.js';

/** A key to look up. */
export interface WantedKey {
  /** The side whose cells these are. */
  side: Side;
  /** One list of cells, or several if a file leaves open which is meant. */
  spellings: Cell[][];
  /** What the file says that the row held outside its key. Only a few keys have it. */
  held?: Both<Cell[]>;
}

/** Gives the filter that keeps the rows with these keys, and the positions of the keys that some row has. */
export async function selectListed(
  plan: RowsPlan,
  wanted: WantedKey[],
  judge: { key: Sql; keys: Sql; workspace: Workspace },
): Promise<{ filter: Sql; found: number[] }> {
  const { key, keys, workspace } = judge;
  const lines = wanted.flatMap(({ side, spellings }, i) =>
    spellings.map((cells) => [String(i), side, ...cells]),
  );
  const names = ['position', 'side', ...keyColumns(plan).map((_, i) => `v${i}`)];
  const listed = await workspace.load([encodeRows(lines)], names);
  await workspace.run(sql`CREATE OR REPLACE TABLE listed AS SELECT position,
    CASE side WHEN 'source' THEN ${keyText(plan, 'source')} ELSE ${keyText(plan, 'target')} END AS listed_key FROM ${listed}`);
  const found = await workspace.query(
    sql`SELECT DISTINCT position FROM listed WHERE listed_key IN (${keys})`,
  );
  return { filter: sql`${key} IN (SELECT listed_key FROM listed)`, found: found.flat().map(Number) };
}

/** After `selectListed`: one side's rows for the keys at these positions, as a position and the cells outside the key. */
export function listedRows(
  plan: RowsPlan,
  positions: number[],
  { file, side, workspace }: { file: LineFile; side: Side; workspace: Workspace },
): Promise<Cell[][]> {
  const cells = [...plan.columns.keys()].slice(keyColumns(plan).length).map(lineCell);
  return workspace.query(sql`SELECT position, ${sql.join(cells)} FROM listed JOIN ${keyedLines(plan, file, side)} ON k = listed_key
    WHERE position IN (${sql.join(positions.map((position) => sql`${String(position)}`))})`);
}

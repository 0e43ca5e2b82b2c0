import { availableParallelism } from 'node:os';
import { sql, type Table } from '@dq/core';
import { duplicatesOf } from '@dq/core/check';
import type { RowSlices } from '@dq/core/connector';
import { both, type Side, sides } from '@dq/equality';
import { createLineFile } from '../lines/line-file.js';
import { keyColumns, type RowsPlan } from '../rows/plan.js';
import type { Reading } from './contract.js';
import type { FileProof } from './files.js';
import { keyedJoin, readPairs } from './join.js';

/** DuckDB's row group. A smaller table gains nothing. */
const minSliceRows = 122_880;
/** A slice of one side is held in memory. */
const sliceCells = 2_000_000;
/** Each statement keeps one core busy, and an engine runs three at once. */
const maxStatements = 3;
/** Where more of a slice differs, its rows have probably moved. */
const maxDifferingShare = 0.1;

/** A user's window function or subquery would see other rows in a part than in the whole table. */
export function isSliceable({ columns, database }: Table): boolean {
  const written = sql.join(columns.map((column) => column.sql)).render(database.dialect);
  return !/\b(over|select|from)\b/i.test(written);
}

const slicesOf = (table: Table): RowSlices | undefined =>
  table.slices?.from === table.from && isSliceable(table) ? table.slices : undefined;

/** Only tables without filters have `exactRows`. */
export function canJoinByPosition({ tables }: RowsPlan): boolean {
  const { exactRows = 0n } = tables.source;
  return (
    exactRows > minSliceRows &&
    exactRows === tables.target.exactRows &&
    sides.every((side) => slicesOf(tables[side]))
  );
}

function slicedPlan(plan: RowsPlan, start: number, end: number): RowsPlan {
  const tables = both((side): Table => {
    const table = plan.tables[side];
    const from = slicesOf(table)?.between(start, end);
    if (!from) throw new TypeError(`${table.name} has no slices.`);
    return { ...table, from, rows: () => sql`FROM ${from}` };
  });
  return { ...plan, tables };
}

/** A key of one integer can be counted in bitmaps, which take a fraction of the memory of groups. */
async function provesUnique({ plan, readers }: Reading, side: Side): Promise<boolean> {
  const table = plan.tables[side];
  const [key, second] = keyColumns(plan).map((column) => column[side]);
  if (key?.type.kind !== 'integer' || second) return false;
  const { surplus } = duplicatesOf(table, [key], [sql`${key.sql} IS NOT NULL`]);
  const [[repeats, nulls] = []] = await readers[side].query(
    sql`SELECT coalesce((${surplus}), 0), count(*) ${table.rows(sql`${key.sql} IS NULL`)}`,
  );
  return repeats === '0' && nulls === '0';
}

/**
 * Compares the rows that have the same position in two files, a slice at a time. It needs no key and no hash.
 * It gives up once many rows differ.
 */
export async function joinByPosition(reading: Reading): Promise<FileProof | undefined> {
  const { plan, scratch, context } = reading;
  const rows = Number(plan.tables.source.exactRows);
  const size = minSliceRows * Math.max(1, Math.floor(sliceCells / plan.columns.length / minSliceRows));
  const maxPairs = Math.ceil(Math.min(rows, size) * maxDifferingShare);
  const rest = both(() => createLineFile(scratch));
  let next = 0;
  let aligned = true;
  async function work(): Promise<void> {
    while (aligned && next < rows) {
      const start = next;
      next += size;
      context.progress(`joining, ${Math.floor((100 * start) / rows)}%`);
      const pairs = keyedJoin(slicedPlan(plan, start, start + size), rows, 'position');
      if ((await readPairs(reading, sql`${pairs} LIMIT ${maxPairs}`, rest)) >= maxPairs) aligned = false;
    }
  }
  await Promise.all(Array.from({ length: Math.min(maxStatements, availableParallelism()) }, work));
  if (!aligned) return undefined;
  return {
    strategy: 'join',
    counts: both(() => rows),
    rest,
    provesUnique: (side) => provesUnique(reading, side),
  };
}

import { availableParallelism } from 'node:os';
import { sql, type Table } from '@dq/core';
import { duplicatesOf } from '@dq/core/check';
import type { RowSlices } from '@dq/core/connector';
import { present } from '@dq/core/support';
import { both, type Side, sides } from '@dq/equality';
import { createLineFile } from '../lines/line-file.js';
import { keyColumns, type RowsPlan } from '../rows/plan.js';
import type { Reading } from './contract.js';
import type { FileProof } from './files.js';
import { findIdentical, type IsIdentical } from './identical.js';
import { keyedJoin, readPairs } from './join.js';

/** DuckDB's row group. A smaller table gains nothing. */
const minSliceRows = 122_880;
/** The target's part of a slice is held in memory. */
const sliceCells = 2_000_000;
/** Each statement keeps one core busy, and an engine runs three at once. */
const maxStatements = 3;
/** With fewer slices for each statement, one core would be left to finish alone. */
const minSlicesEach = 2;
/** Where more of a slice differs, its rows have probably moved. */
const maxDifferingShare = 0.1;
const probedRows = 1000;

/** A user's window function or subquery would see other rows in a part than in the whole table. */
export function isSliceable({ columns, database }: Table): boolean {
  const written = sql.join(columns.map((column) => column.sql)).render(database.dialect);
  return !/\b(over|select|from)\b/i.test(written);
}

const slicesOf = (table: Table): RowSlices | undefined =>
  table.slices?.from === table.from && isSliceable(table) ? table.slices : undefined;

/** Only tables without filters have `exactRows`. */
export const canJoinByPosition = ({ tables }: RowsPlan): boolean =>
  sides.every((side) => (tables[side].exactRows ?? 0n) > minSliceRows && slicesOf(tables[side]));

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

interface Slice {
  start: number;
  end: number;
  /** For each column, whether both files store the same bytes for these rows. */
  identical: boolean[];
}

/** Only the columns that are not identical are held, so a slice grows for as long as those are few. */
function* cutSlices(rows: number, tests: IsIdentical[], minSlices: number): Generator<Slice> {
  const fits = ({ start, end, identical }: Slice): boolean =>
    (end - start) * Math.max(1, identical.filter((same) => !same).length) <= sliceCells &&
    end - start < rows / minSlices + minSliceRows;
  let slice: Slice | undefined;
  for (let start = 0; start < rows; start += minSliceRows) {
    const end = start + minSliceRows;
    const next = { start, end, identical: tests.map((isIdentical) => isIdentical(start, end)) };
    const identical = next.identical.map((same, i) => same && Boolean(slice?.identical[i]));
    const grown: Slice | undefined = slice && { start: slice.start, end, identical };
    if (grown && fits(grown)) {
      slice = grown;
    } else {
      if (slice) yield slice;
      slice = next;
    }
  }
  if (slice) yield slice;
}

/** Whether the rows just before position `end` are mostly the same, as they are if a file only grew at its end. */
async function areInStepAt({ plan, readers }: Reading, end: number): Promise<boolean> {
  const pairs = keyedJoin(slicedPlan(plan, end - probedRows, end), end, 'position');
  const [[differing] = []] = await readers.source.query(
    sql`SELECT count(*) FROM (${pairs}) WHERE dq_same = 0`,
  );
  return Number(differing) < probedRows * maxDifferingShare;
}

/**
 * Compares the rows that have the same position in two files, a slice at a time. It needs no key and no hash.
 * It gives up once many rows differ, unless their keys are known to be in step.
 */
export async function joinByPosition(reading: Reading): Promise<FileProof | undefined> {
  const { plan, scratch, context } = reading;
  const counts = both((side) => Number(plan.tables[side].exactRows));
  const rows = Math.max(counts.source, counts.target);
  const sharedRows = Math.min(counts.source, counts.target);
  if (sharedRows < rows && !(await areInStepAt(reading, sharedRows))) return undefined;
  const statements = Math.min(maxStatements, availableParallelism());
  const stored = both((side) => present(slicesOf(plan.tables[side])));
  const slices = cutSlices(rows, await findIdentical(stored, plan.columns), minSlicesEach * statements);
  const rest = both(() => createLineFile(scratch));
  let aligned = true;
  async function work(): Promise<void> {
    // Leaving this loop ends the slices for every other one too.
    for (const { start, end, identical } of slices) {
      context.progress(`joining, ${Math.floor((100 * start) / rows)}%`);
      const inStep = plan.keySize > 0 && identical.slice(0, plan.keySize).every(Boolean);
      const unshared = Math.max(0, Math.min(rows, end) - Math.max(sharedRows, start));
      const allowed = Math.ceil(Math.min(rows, end - start) * maxDifferingShare) + unshared;
      const maxPairs = inStep ? rows + 1 : allowed;
      const pairs = keyedJoin(slicedPlan(plan, start, end), rows, 'position', identical);
      const limited = inStep ? pairs : sql`${pairs} LIMIT ${maxPairs}`;
      if ((await readPairs(reading, limited, rest)) >= maxPairs) aligned = false;
      if (!aligned) return;
    }
  }
  await Promise.all(Array.from({ length: statements }, work));
  if (!aligned) return undefined;
  return {
    strategy: 'join',
    counts,
    rest,
    provesUnique: (side) => provesUnique(reading, side),
  };
}

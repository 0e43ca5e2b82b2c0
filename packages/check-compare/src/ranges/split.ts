import { type Column, type Sql, sql, type Table } from '@dq/core';
import { mayLieInExpression, messageOf, present } from '@dq/core/support';
import { type Both, both, onBoth, sides } from '@dq/equality';
import type { ComparedColumn, RowsPlan } from '../rows/plan.js';
import { isWhole } from '../strategies/buckets.js';
import { countRows, type DiffContext } from '../strategies/contract.js';
import { canBound, findBounds } from './bounds.js';
import { type Storage, storageOf } from './storage.js';

// Each side is cut on its own, into ranges that hold each of its rows once. Nothing assumes that a row is in the
// same range on both sides: where it is not, it only takes longer to find its partner.

/** The rows of one range, roughly. A table with fewer than two ranges' worth is read whole. */
const rangeRows = (): number => Number(process.env.DQ_RANGE_ROWS) || 100_000;
const minRanges = 16;
const maxRanges = 256;

/** Both tables, cut into as many ranges. */
export interface Split {
  count: number;
  /** The rows of the larger table, roughly. */
  rows: number;
  /** Set if both sides are cut at the same values, so that most rows meet their partners in their own range. */
  byValue: boolean;
  /** Changes when the same filters would select other rows, although none was written. */
  version: string;
  /** The filters for the ranges from `from` up to `to`, which is left out. */
  filters(from: number, to: number): Both<Sql[]>;
}

/** One side's ranges: what they are ranges of, and where the second and later ones start, in rising order. */
interface Cut {
  value: Sql;
  starts: Sql[];
  nullable?: boolean;
  version?: string;
}

/** How many pairs of connections the limits allow. */
export function laneCount({ tables }: RowsPlan): number {
  const limits = sides.map((side) => tables[side].database.server?.maxConnections ?? 1);
  const oneServer = tables.source.database.server === tables.target.database.server;
  return Math.max(1, Math.floor(Math.min(...limits) / (oneServer ? 2 : 1)));
}

const leadsKey = ({ key, database: { dialect } }: Table, column: Column): boolean =>
  key?.enforced === true && column.sql.render(dialect) === dialect.quote(present(key.columns[0]));

/** The first column of a primary key, or else the first that can be cut at all. */
function chooseColumn({ tables, columns }: RowsPlan): ComparedColumn | undefined {
  const usable = columns.filter((column) => sides.every((side) => canBound(tables[side], column[side])));
  const leading = sides.flatMap((side) => usable.filter((column) => leadsKey(tables[side], column[side])));
  return leading[0] ?? usable[0];
}

/** The first range has no lower end and takes the NULLs, and the last has no upper end. */
function between({ value, starts, nullable }: Cut, from: number, to: number): Sql[] {
  const low = starts[from - 1];
  const high = starts[to - 1];
  if (low) return high ? [sql`${value} >= ${low}`, sql`${value} < ${high}`] : [sql`${value} >= ${low}`];
  if (!high) return [];
  return [nullable ? sql`(${value} < ${high} OR ${value} IS NULL)` : sql`${value} < ${high}`];
}

/** The rows that will be read, if both tables are stored ones on servers, and cutting them pays. */
async function rowsToSplit({ tables }: RowsPlan): Promise<number | undefined> {
  // A view or a query has no estimate. It would be worked out anew for each range, and might give other rows.
  const sizes = sides.flatMap((side) => (tables[side].database.server && tables[side].estimatedRows) ?? []);
  const stored = Math.max(...sizes);
  if (sizes.length < sides.length || stored < 2 * rangeRows()) return undefined;
  const { source } = tables;
  if (source.where.length + source.conditions.length === 0) return stored;
  // Each range would look all of a narrow filter's rows up again.
  const kept = await countRows(source.database, source);
  return kept < 2 * rangeRows() || kept * minRanges < stored ? undefined : kept;
}

/** Whether a side is cut by its storage alone, because no index would find a range of values as cheaply. */
function ignoresValues(table: Table, column: Column | undefined, storage: Storage | undefined): boolean {
  if (!storage) return false;
  if (!column || !leadsKey(table, column)) return true;
  // Without statistics, numbers are taken to have been stored as they were handed out.
  return storage.order ? storage.order === 'none' : !isWhole(column.type);
}

async function cutByValues(table: Table, column: Column, bounds: Sql[], storage?: Storage): Promise<Cut> {
  const places = storage?.order === 'exact' ? await storage.locate(column.sql, bounds) : undefined;
  if (storage && places) return { value: storage.position, starts: places, version: storage.version };
  return { value: column.sql, starts: bounds, nullable: !leadsKey(table, column) };
}

async function cut(plan: RowsPlan, rows: number): Promise<Split | undefined> {
  const { tables } = plan;
  const column = chooseColumn(plan);
  const storage = await onBoth((side) => storageOf(tables[side]));
  const valued = sides.filter((side) => !ignoresValues(tables[side], column?.[side], storage[side]));
  // An estimate moves a little from run to run, and the bounds should not move with it.
  const roundRows = 2 ** Math.round(Math.log2(rows));
  let count = Math.max(minRanges, Math.min(maxRanges, Math.floor(roundRows / rangeRows())));
  let bounds: Partial<Both<Sql[]>> = {};
  if (valued.length > 0) {
    if (!column) return undefined;
    // Without an index each range is a scan, so there is one for each connection.
    if (valued.some((side) => !leadsKey(tables[side], column[side]))) count = laneCount(plan);
    if (count > 1) bounds = await findBounds(tables, column, valued, { count, rows: roundRows });
    count = 1 + Math.min(...valued.map((side) => bounds[side]?.length ?? 0));
  }
  if (count === 1) return undefined;
  const cuts = await onBoth(async (side): Promise<Cut> => {
    const own = bounds[side];
    if (own) return cutByValues(tables[side], present(column)[side], own.slice(0, count - 1), storage[side]);
    const { position, evenStarts, version } = present(storage[side]);
    return { value: position, starts: evenStarts(count), version };
  });
  return {
    count,
    rows,
    byValue: valued.length === sides.length,
    version: String(sides.map((side) => cuts[side].version)),
    filters: (from, to) => both((side) => between(cuts[side], from, to)),
  };
}

/** Cuts two large tables into ranges. Call it outside a snapshot, which a refused statement would end. */
export async function splitTables(plan: RowsPlan, { signal, log }: DiffContext): Promise<Split | undefined> {
  const rows = await rowsToSplit(plan);
  if (!rows) return undefined;
  try {
    return await cut(plan, rows);
  } catch (error) {
    if (signal.aborted || !mayLieInExpression(error) || error instanceof TypeError) throw error;
    // The engine's own words may quote a key.
    log(
      `The table is read whole, because an engine refused to cut it: ${messageOf(error).split(/["':]/)[0]}`,
    );
    return undefined;
  }
}

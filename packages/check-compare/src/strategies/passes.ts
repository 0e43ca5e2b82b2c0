import { exactOf, type Sql, sql, textOf } from '@dq/core';
import { type Both, both, onBoth, sides } from '@dq/equality';
import { createLineFile } from '../lines/line-file.js';
import { keyColumns, type RowsPlan } from '../rows/plan.js';
import type { Reading } from './contract.js';
import type { FileProof } from './files.js';
import { joinsByKey, keyedJoin, readGroups, readPairs } from './join.js';
import { isSliceable } from './positions.js';

/** DuckDB's join takes about 20 bytes for a cell of one side. */
const cellsInMemory = 60_000_000;

/** The filters of each pass, for each side. Every row meets those of exactly one. */
type Passes = Both<Sql>[];

/** Files that are in the order of such a key are read only once, since a pass skips the other row groups. */
async function rangesOfKey({ plan, readers }: Reading, count: number): Promise<Passes | undefined> {
  const [first] = plan.columns;
  if (!plan.keySize || !first?.equality.sameType || first.source.type.kind !== 'integer') return undefined;
  const shares = Array.from({ length: count - 1 }, (_, i) => (i + 1) / count);
  const found = await readers.source.query(sql`SELECT DISTINCT bound FROM (
    SELECT unnest(approx_quantile(${first.source.sql}, CAST([${sql.join(shares)}] AS FLOAT[]))) AS bound ${plan.tables.source.rows()})
    WHERE bound IS NOT NULL ORDER BY bound`);
  // Too few values to split by.
  if (found.length < shares.length) return undefined;
  const bounds = found.map(([bound]) => BigInt(String(bound)));
  return [...bounds, undefined].map((high, i) =>
    both((side) => {
      const key = first[side].sql;
      const low = bounds[i - 1];
      if (low === undefined) return sql`(${key} < ${high ?? null} OR ${key} IS NULL)`;
      return high === undefined ? sql`${key} >= ${low}` : sql`${key} >= ${low} AND ${key} < ${high}`;
    }),
  );
}

/** The hash only spreads the rows. Two that it parts go to the judge. */
const bucketsOfKey = (plan: RowsPlan, count: number): Passes =>
  Array.from({ length: count }, (_, i) =>
    both((side) => {
      const key = keyColumns(plan).map((column) =>
        (column.equality.sameType ? exactOf : textOf)(plan.tables[side], column[side]),
      );
      return sql`(hash(${sql.join(key)}) >> 32) % ${count} = ${i}`;
    }),
  );

/** The source's rows, and whether one of its keys repeats. */
async function countKeys({ plan, readers }: Reading): Promise<{ rows: number; repeats: boolean }> {
  const { source } = plan.tables;
  const key = keyColumns(plan).map((column) =>
    (column.source.text ? textOf : exactOf)(source, column.source),
  );
  const [[rows, most] = []] = await readers.source.query(
    sql`SELECT sum(n), max(n) FROM (SELECT count(*) AS n ${source.rows()} GROUP BY ${sql.join(key)})`,
  );
  return { rows: Number(rows), repeats: Number(most) > 1 };
}

/** Joins two Parquet files that are too large for memory in several passes. It gives up if the source repeats a key. */
export async function joinInPasses(
  reading: Reading,
  maxCells: number = cellsInMemory,
): Promise<FileProof | undefined> {
  const { plan, scratch, context } = reading;
  const counts = both((side) => Number(plan.tables[side].exactRows ?? Number.NaN));
  const count = Math.ceil((Math.max(counts.source, counts.target) * plan.columns.length) / maxCells);
  const isKeyed = joinsByKey(plan);
  const canSplit = sides.every((side) => plan.tables[side].portable && isSliceable(plan.tables[side]));
  if (!(count > 1) || !canSplit || (plan.keySize > 0 && !isKeyed)) return undefined;
  const passes = (await rangesOfKey(reading, count)) ?? bucketsOfKey(plan, count);
  const rest = both(() => createLineFile(scratch));
  let unseen = isKeyed ? counts.source : 0;
  for (const [i, filters] of passes.entries()) {
    context.progress(`joining, part ${i + 1} of ${passes.length}`);
    const tables = await onBoth((side) => plan.tables[side].narrow(filters[side]));
    const pass = { ...reading, plan: { ...plan, tables } };
    if (isKeyed) {
      const { rows, repeats } = await countKeys(pass);
      if (repeats) return undefined;
      unseen -= rows;
      await readPairs(pass, keyedJoin(pass.plan, counts.source), rest);
    } else {
      await readGroups(pass, rest);
    }
  }
  // A footer's bounds may be wrong, and a row may have been paired with several copies of its key.
  const addsUp = unseen === 0 && counts.source - rest.source.count() === counts.target - rest.target.count();
  return addsUp
    ? { strategy: 'join', counts, rest, provesUnique: async (side) => side === 'source' }
    : undefined;
}

import { type Column, type ColumnType, isExact, type Reader, type Sql, sql, type Table } from '@dq/core';
import { batches, isAmong } from '@dq/core/support';
import { type Both, both, type Side, sides } from '@dq/equality';
import { keyColumns, type RowsPlan } from '../rows/plan.js';
import type { RowHasher } from './hashing.js';

const rowsPerBucket = 128;
const minBuckets = 16;
const maxBuckets = 50_000;
/** Keys that lie further apart than this, on average, would leave ranges unevenly filled. */
const maxKeyGap = 64n;
const probedStretches = 4n;
const bucketsPerStretch = 32n;

export interface Buckets {
  of(side: Side): Sql;
  /** The filters of the statements that fetch these buckets. */
  fetch(buckets: string[]): Both<Sql[]>[];
  /** A filter for a few stretches of buckets, where an index finds them without a scan. */
  probe?(side: Side): Sql;
  /** With `probe`: this many buckets, spread evenly over the table. */
  spread?(count: number): string[];
}

export const bucketCount = (rows: number): number =>
  Math.max(minBuckets, Math.min(maxBuckets, Math.ceil(rows / rowsPerBucket)));

export const wholeType: ColumnType = { kind: 'integer', bits: 64, native: 'BIGINT' };

/** Some engines refuse bare digits beyond 64 bits. */
const whole = ({ tables }: RowsPlan, side: Side, value: bigint | string): Sql =>
  tables[side].database.dialect.typed(String(value), wholeType);

/** Fetches by the bucket's own expression: one scan, whatever the number of buckets. */
function scanned(plan: RowsPlan, of: Buckets['of']): Buckets {
  const filter = (side: Side, buckets: string[]): Sql => {
    const numbers = buckets.filter((bucket) => bucket !== 'null').map((bucket) => whole(plan, side, bucket));
    const listed = isAmong(of(side), numbers);
    return buckets.includes('null') ? sql.or([listed, sql`${of(side)} IS NULL`]) : listed;
  };
  return { of, fetch: (buckets) => [both((side) => [filter(side, buckets)])] };
}

export const hashBuckets = (plan: RowsPlan, hash: RowHasher, count: number): Buckets =>
  scanned(plan, (side) =>
    plan.tables[side].database.dialect.mod(hash(side, keyColumns(plan)), sql`${count}`),
  );

export const isWhole = (type: ColumnType): boolean =>
  isExact(type) && (type.kind === 'integer' || type.scale === 0);

/** Where the values of a whole-number column start and how far they reach, if they lie close together. */
export async function denseValues(
  reader: Reader,
  table: Table,
  column: Column,
  rows: number,
): Promise<{ low: bigint; span: bigint } | undefined> {
  const ends = ['MIN', 'MAX'].map((end) =>
    table.database.dialect.text(sql`${sql.raw(end)}(${column.sql})`, column.type),
  );
  const [found = []] = await reader.query(sql`SELECT ${sql.numbered('dq_', ends).list} ${table.rows()}`);
  if (!/^-?\d+,-?\d+$/.test(String(found))) return undefined;
  const [low = 0n, high = 0n] = found.map((text) => BigInt(text ?? 0));
  const span = high - low + 1n;
  return span > BigInt(rows) * maxKeyGap ? undefined : { low, span };
}

/** Whether both sides can find a range of the key's first column by their primary key. */
export function isIndexed({ tables, columns: [first], keySize }: RowsPlan): boolean {
  const leads = (side: Side): boolean =>
    tables[side].key?.enforced === true && tables[side].key.columns[0] === first?.[side].name;
  return keySize > 0 && sides.every(leads);
}

/** Ranges of a whole-number key, if its values lie close enough together to fill them evenly. */
export async function rangeBuckets(
  plan: RowsPlan,
  reader: Reader,
  rows: number,
): Promise<Buckets | undefined> {
  const [key] = plan.columns;
  if (!key || plan.keySize === 0 || !isWhole(key.equality.source) || !isWhole(key.equality.target))
    return undefined;
  const values = await denseValues(reader, plan.tables.source, key.source, rows);
  const count = BigInt(bucketCount(rows));
  if (!values || values.span * 8n < count) return undefined;
  const { low, span } = values;
  const width = span / count + 1n;
  const of = (side: Side): Sql =>
    sql`(${key[side].sql} - ${plan.tables[side].database.dialect.mod(key[side].sql, sql`${width}`)})`;
  if (!isIndexed(plan)) return scanned(plan, of);
  const between = (side: Side, from: bigint, to: bigint): Sql =>
    sql`${key[side].sql} BETWEEN ${whole(plan, side, from)} AND ${whole(plan, side, to)}`;
  // The remainder has the sign of the key, so buckets reach away from zero.
  const range = (side: Side, edge: bigint): Sql =>
    between(side, edge > 0n ? edge : edge - width + 1n, edge < 0n ? edge : edge + width - 1n);
  const starts = Array.from(
    { length: Number(probedStretches) },
    (_, i) => low + (span * (2n * BigInt(i) + 1n)) / (2n * probedStretches),
  );
  return {
    of,
    fetch: (buckets) =>
      batches(buckets).map((some) =>
        both((side) => [sql.or(some.map((bucket) => range(side, BigInt(bucket))))]),
      ),
    spread: (wanted) =>
      Array.from({ length: wanted }, (_, i) => {
        const value = low + (span * BigInt(i)) / BigInt(wanted);
        return String(value - (value % width));
      }),
    probe: (side) => sql.or(starts.map((start) => between(side, start, start + width * bucketsPerStretch))),
  };
}

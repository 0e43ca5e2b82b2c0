import { Decimal, decodeRows, type Sql, sql } from '@dq/core';
import { type Both, both, onBoth, type Side, sides } from '../pairing.js';
import type { Plan } from '../rows/plan.js';
import { type Buckets, bucketCount, hashBuckets, rangeBuckets, wholeType } from './buckets.js';
import type { Pass, Sifted } from './contract.js';
import type { RowHasher } from './hashing.js';
import { stream } from './stream.js';

const mostFetchedBuckets = 10_000;
const witnessBuckets = 8;
/** Below this, a wasted scan costs too little to probe for. */
const fewRows = 100_000;

type Sums = Both<Map<string, { rows: number; sum: string }>>;

export function checksumStatement(
  plan: Plan,
  side: Side,
  buckets: Buckets,
  hash: RowHasher,
  ...filters: Sql[]
): Sql {
  const table = plan.tables[side];
  const { dialect } = table.database;
  // A row that has no hash must not look like one that is the same.
  const hashed = sql`COALESCE(${hash(side, plan.columns)}, ${sides.indexOf(side)})`;
  const rows = sql`SELECT ${buckets.of(side)} AS dq_bucket, ${hashed} AS dq_hash ${table.rows(...filters)}`;
  return sql`SELECT dq_bucket, ${dialect.count(sql`*`)} AS dq_rows, ${dialect.sum(sql`dq_hash`, wholeType)} AS dq_sum FROM (${dialect.fence?.(rows) ?? rows}) dq_hashed GROUP BY dq_bucket`;
}

const plain = (text: string | null = null): string =>
  text === null || /^-?\d+$/.test(text) ? String(text) : Decimal(text).toFixed();

function sumBuckets(
  { plan, readers, signal }: Pass,
  buckets: Buckets,
  hash: RowHasher,
  filter?: (side: Side) => Sql,
): Promise<Sums> {
  return onBoth(async (side) => {
    const found: Sums[Side] = new Map();
    const statement = checksumStatement(plan, side, buckets, hash, ...(filter ? [filter(side)] : []));
    for await (const batch of decodeRows(readers[side].export(statement, signal))) {
      for (const [bucket, size, sum] of batch)
        found.set(plain(bucket), { rows: Number(size), sum: plain(sum) });
    }
    return found;
  });
}

function compareSums({ source, target }: Sums): { all: string[]; differing: string[] } {
  const all = [...new Set([...source.keys(), ...target.keys()])];
  const differs = (bucket: string): boolean =>
    source.get(bucket)?.rows !== target.get(bucket)?.rows ||
    source.get(bucket)?.sum !== target.get(bucket)?.sum;
  return { all, differing: all.filter(differs) };
}

async function estimateRows({ plan, readers }: Pass): Promise<number> {
  const { source } = plan.tables;
  if (source.estimatedRows && source.where.length + source.conditions.length === 0)
    return source.estimatedRows;
  const [row] = await readers.source.query(
    sql`SELECT ${source.database.dialect.count(sql`*`)} AS dq_rows ${source.rows()}`,
  );
  return Number(row?.[0]);
}

/**
 * One scan a side sums the rows' hashes by bucket, and only the buckets that differ are fetched. Dense
 * differences are streamed instead. With `onlyIfCheap`, so is any table that cannot be probed for them first.
 */
export async function checksum(pass: Pass, hash: RowHasher, onlyIfCheap: boolean): Promise<Sifted> {
  const { plan, readers } = pass;
  pass.progress('summing hashes');
  const rows = await estimateRows(pass);
  const buckets =
    (await rangeBuckets(plan, readers.source, rows)) ?? hashBuckets(plan, hash, bucketCount(rows));
  if (onlyIfCheap && !buckets.probe) return stream(pass);
  if (buckets.probe && rows > fewRows) {
    const { all, differing } = compareSums(await sumBuckets(pass, buckets, hash, buckets.probe));
    if (differing.length > all.length * (onlyIfCheap ? 0.15 : 0.6)) return stream(pass);
  }

  const sums = await sumBuckets(pass, buckets, hash);
  const { all, differing } = compareSums(sums);
  const rowsIn = (some: string[], side: Side): number =>
    some.reduce((total, bucket) => total + (sums[side].get(bucket)?.rows ?? 0), 0);
  const counts = both((side) => rowsIn(all, side));
  const fetched = rowsIn(differing, 'source') + rowsIn(differing, 'target');
  if (
    differing.length > mostFetchedBuckets ||
    (fetched > fewRows && fetched * 2 > counts.source + counts.target)
  )
    return stream(pass);

  const step = Math.ceil(all.length / witnessBuckets);
  const wanted = differing.length
    ? [...new Set([...differing, ...all.filter((_, i) => i % step === 0)])]
    : [];
  const sifted = await stream(pass, wanted.length ? buckets.fetch(wanted) : []);
  // Without a snapshot the table may have changed since it was summed.
  if (sides.some((side) => sifted.counts[side] !== rowsIn(wanted, side))) return stream(pass);
  return { strategy: 'checksum', counts, rest: sifted.rest };
}

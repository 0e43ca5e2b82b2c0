import { Decimal, type Sql, sql } from '@dq/core';
import { decodeRows } from '@dq/core/support';
import { type Both, both, onBoth, type Side, sides } from '@dq/equality';
import type { Matched } from '../lines/matcher.js';
import { passOver, type RangeReading } from '../ranges/passes.js';
import { laneCount } from '../ranges/split.js';
import type { RowsPlan } from '../rows/plan.js';
import { type Buckets, bucketCount, hashBuckets, rangeBuckets, wholeType } from './buckets.js';
import { countRows, type Proof, type Reading } from './contract.js';
import type { RowHasher } from './hashing.js';
import { stream, streamParts } from './stream.js';

const maxFetchedBuckets = 10_000;
/** Buckets that are fetched though they match, for a sample of the equal rows. */
const sampledBuckets = 8;
/** The share of the probed buckets that may differ, on a fast link and on a slow one. */
const maxDiffering = { fast: 0.15, slow: 0.6 };
/** Below this, a wasted scan costs too little to probe for. */
const fewRows = 100_000;

interface Total {
  rows: number;
  sum: bigint;
}

type Sums = Both<Map<string, Total>>;

/** A row that has no hash must not look like one that is the same. */
const hashOf = (plan: RowsPlan, side: Side, hash: RowHasher): Sql =>
  sql`COALESCE(${hash(side, plan.columns)}, ${sides.indexOf(side)})`;

export function checksumStatement(
  plan: RowsPlan,
  side: Side,
  buckets: Buckets,
  hash: RowHasher,
  ...filters: Sql[]
): Sql {
  const table = plan.tables[side];
  const { dialect } = table.database;
  const rows = sql`SELECT ${buckets.of(side)} AS dq_bucket, ${hashOf(plan, side, hash)} AS dq_hash ${table.rows(...filters)}`;
  return sql`SELECT dq_bucket, ${dialect.count(sql`*`)} AS dq_rows, ${dialect.sum(sql`dq_hash`, wholeType)} AS dq_sum FROM (${dialect.fence?.(rows) ?? rows}) dq_hashed GROUP BY dq_bucket`;
}

const plain = (text: string | null = null): string =>
  text === null || /^-?\d+$/.test(text) ? String(text) : Decimal(text).toFixed();

/** Adds to a bucket. A bucket's rows may lie in several ranges. */
function addTo(sums: Sums[Side], bucket: string, { rows, sum }: Total): void {
  const before = sums.get(bucket);
  sums.set(bucket, before ? { rows: before.rows + rows, sum: before.sum + sum } : { rows, sum });
}

function sumBuckets(
  { plan, signal }: Reading,
  { readers, filters }: Pick<RangeReading, 'readers' | 'filters'>,
  buckets: Buckets,
  hash: RowHasher,
): Promise<Sums> {
  return onBoth(async (side) => {
    const found: Sums[Side] = new Map();
    const statement = checksumStatement(plan, side, buckets, hash, ...filters[side]);
    for await (const batch of decodeRows(readers[side].export(statement, signal))) {
      for (const [bucket, size, sum] of batch)
        found.set(plain(bucket), { rows: Number(size), sum: BigInt(plain(sum)) });
    }
    await plan.tables[side].database.server?.pace(rowsIn(found), signal);
    return found;
  });
}

const rowsIn = (sums: Sums[Side], some: Iterable<string> = sums.keys()): number =>
  [...some].reduce((total, bucket) => total + (sums.get(bucket)?.rows ?? 0), 0);

/** One sum for a whole range, which costs a sixth less than one for each bucket. */
async function sumWhole({ plan, signal }: Reading, range: RangeReading, hash: RowHasher): Promise<Matched> {
  const { source, target } = await onBoth(async (side) => {
    const table = plan.tables[side];
    const { dialect, server } = table.database;
    const sum = dialect.sum(hashOf(plan, side, hash), wholeType);
    const [[rows, total] = []] = await range.readers[side].query(
      sql`SELECT ${dialect.count(sql`*`)} AS dq_rows, ${sum} AS dq_sum ${table.rows(...range.filters[side])}`,
    );
    await server?.pace(Number(rows), signal);
    return { rows: Number(rows), sum: plain(total) };
  });
  const equal = source.rows === target.rows && source.sum === target.sum;
  return { source: source.rows, target: target.rows, equal };
}

/** A range that is found equal as a whole adds nothing to `sums`. That is tried only while no row has differed. */
async function sumRanges(
  reading: Reading,
  buckets: Buckets,
  hash: RowHasher,
  looksEqual: boolean,
): Promise<{ counts: Both<number>; sums: Sums }> {
  const sums: Sums = both(() => new Map());
  const aligned = buckets.probe !== undefined && reading.split?.byValue === true;
  let tryWhole = aligned && looksEqual;
  const sumRange = async (range: RangeReading): Promise<Matched> => {
    const whole = tryWhole ? await sumWhole(reading, range, hash) : undefined;
    if (whole?.equal) return whole;
    tryWhole = false;
    const own = await sumBuckets(reading, range, buckets, hash);
    for (const side of sides) for (const [bucket, total] of own[side]) addTo(sums[side], bucket, total);
    return { ...both((side) => rowsIn(own[side])), equal: compareSums(own).differing.length === 0 };
  };
  // Unless the buckets lie within the ranges, each range has a line for every bucket.
  return { counts: await passOver(reading, sumRange, aligned ? Infinity : laneCount(reading.plan)), sums };
}

function compareSums({ source, target }: Sums): { all: string[]; differing: string[] } {
  const all = [...new Set([...source.keys(), ...target.keys()])];
  const differs = (bucket: string): boolean =>
    source.get(bucket)?.rows !== target.get(bucket)?.rows ||
    source.get(bucket)?.sum !== target.get(bucket)?.sum;
  return { all, differing: all.filter(differs) };
}

/**
 * One scan a side sums the rows' hashes by bucket, and only the buckets that differ are fetched. Dense
 * differences are streamed instead. With `onlyIfCheap`, so is any table that cannot be probed for them first.
 */
export async function checksum(
  reading: Reading,
  { hash, onlyIfCheap }: { hash: RowHasher; onlyIfCheap?: boolean },
): Promise<Proof> {
  const { plan, readers } = reading;
  reading.context.progress('summing hashes');
  const { source } = plan.tables;
  const isWhole = source.where.length + source.conditions.length === 0;
  const rows =
    (isWhole ? source.estimatedRows : reading.split?.rows) || (await countRows(readers.source, source));
  const buckets =
    (await rangeBuckets(plan, readers.source, rows)) ?? hashBuckets(plan, hash, bucketCount(rows));
  if (onlyIfCheap && !buckets.probe) return stream(reading);
  const { probe } = buckets;
  let looksEqual = true;
  if (probe && rows > fewRows) {
    const filters = both((side) => [probe(side)]);
    const { all, differing } = compareSums(await sumBuckets(reading, { readers, filters }, buckets, hash));
    if (differing.length > all.length * (onlyIfCheap ? maxDiffering.fast : maxDiffering.slow))
      return stream(reading);
    looksEqual = differing.length === 0;
  }

  const { sums, counts } = await sumRanges(reading, buckets, hash, looksEqual);
  const { all, differing } = compareSums(sums);
  const fetched = rowsIn(sums.source, differing) + rowsIn(sums.target, differing);
  if (
    differing.length > maxFetchedBuckets ||
    (fetched > fewRows && fetched * 2 > counts.source + counts.target)
  )
    return stream(reading);

  const step = Math.ceil(all.length / sampledBuckets);
  const skipped = counts.source - rowsIn(sums.source);
  const sampled =
    (skipped > 0 && buckets.spread?.(sampledBuckets)) || all.toSorted().filter((_, i) => i % step === 0);
  const wanted = differing.length ? [...new Set([...differing, ...sampled])] : [];
  const proof = await streamParts(reading, wanted.length ? buckets.fetch(wanted) : []);
  // Without a snapshot the table may have changed since it was summed. A bucket may also reach into a skipped range.
  const unsummed = both((side) => proof.counts[side] - rowsIn(sums[side], wanted));
  if (unsummed.source !== unsummed.target || unsummed.source < 0 || unsummed.source > skipped)
    return stream(reading);
  return { strategy: 'checksum', counts, rest: proof.rest, pairs: proof.pairs };
}

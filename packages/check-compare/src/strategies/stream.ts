import { availableParallelism } from 'node:os';
import type { Sql } from '@dq/core';
import { type Both, both, sides } from '@dq/equality';
import { eachLine } from '../lines/cursor.js';
import { createLineFile } from '../lines/line-file.js';
import { createMatcher, type Matched, type Matcher } from '../lines/matcher.js';
import { pairingOf } from '../lines/pairs.js';
import { inLanes } from '../ranges/lanes.js';
import { passOver, type RangeReading } from '../ranges/passes.js';
import { laneCount } from '../ranges/split.js';
import { selectCells } from '../rows/plan.js';
import type { Proof, Reading } from './contract.js';

/** Below this, a table is matched before threads would have started. */
const rowsForThreads = 1_000_000;
/** One core reads the connections, and one is left to the system and the judge. */
const otherCores = 2;

function threadCount({ plan, split }: Reading): number {
  if (!split) return 0;
  const spare = split.rows < rowsForThreads ? 0 : availableParallelism() - otherCores;
  return Math.min(Number(process.env.DQ_THREADS || spare), laneCount(plan));
}

function matchRange({ plan, signal }: Reading, matcher: Matcher, range: RangeReading): Promise<Matched> {
  const { readers, filters, onProgress } = range;
  const exports = both((side) => readers[side].export(selectCells(plan, side, ...filters[side]), signal));
  return matcher.match(exports, onProgress);
}

async function restOf({ scratch, signal }: Reading, matcher: Matcher): Promise<Proof['rest']> {
  const rest = both(() => createLineFile(scratch));
  await matcher.finish(rest, signal);
  return rest;
}

/** Exports both sides, a range at a time if they are large, and cancels identical lines. */
export async function stream(reading: Reading): Promise<Proof> {
  const { scratch, equalRows } = reading;
  const threads = threadCount(reading);
  const pairing = pairingOf(reading.plan.keySize, scratch);
  const threaded =
    threads > 0
      ? (await import('../lines/threads.js')).createThreadedMatcher(scratch, equalRows, threads, pairing)
      : undefined;
  const matcher = threaded ?? createMatcher(scratch, equalRows, { pairing });
  try {
    const counts = await passOver(reading, (range) => matchRange(reading, matcher, range));
    return { strategy: 'stream', counts, rest: await restOf(reading, matcher), pairs: pairing?.pairs };
  } finally {
    await threaded?.close();
  }
}

/** The same for some rows only. Each of `parts` filters one pair of exports. */
export async function streamParts(reading: Reading, parts: Both<Sql[]>[]): Promise<Proof> {
  const pairing = pairingOf(reading.plan.keySize, reading.scratch);
  const matcher = createMatcher(reading.scratch, reading.equalRows, { pairing });
  const counts = both(() => 0);
  await inLanes(reading, parts, async (readers, filters) => {
    const lines = await matchRange(reading, matcher, { readers, filters, onProgress() {} });
    for (const side of sides) counts[side] += lines[side];
  });
  return { strategy: 'stream', counts, rest: await restOf(reading, matcher), pairs: pairing?.pairs };
}

/** Hands every row to the judge. */
export async function streamAll({ plan, readers, scratch, signal }: Reading): Promise<Proof> {
  const rest = both(() => createLineFile(scratch));
  await Promise.all(
    sides.map((side) =>
      eachLine(readers[side].export(selectCells(plan, side), signal), (bytes, start, end) =>
        rest[side].add(1, bytes, start, end),
      ),
    ),
  );
  return { strategy: 'stream', counts: both((side) => rest[side].count()), rest };
}

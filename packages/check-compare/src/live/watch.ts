import { setTimeout } from 'node:timers/promises';
import { type CheckContext, countRows } from '@dq/core';
import { measureAll } from '@dq/core/check';
import { plural, type Scratch } from '@dq/core/support';
import type { Side } from '@dq/equality';
import { type Pending, type Settlement, settle } from '../judge/versions.js';
import { openLook, polling, type Watched } from './look.js';

export type RecheckContext = Pick<CheckContext, 'signal' | 'progress' | 'log' | 'wait' | 'samples'>;

/** How a watch ended. */
export interface Watch extends Settlement {
  /** From the end of the first reading to the look that last settled a row, in milliseconds. */
  longestLag: number;
  /** Set if rows settled only by leaving the source, and the target never changed. A stopped replica looks like that. */
  targetIdle?: boolean;
  /** Set if the source also had new rows all that time, which a replica that runs would have shown. */
  targetStopped?: boolean;
}

const minPause = 100;
const maxPause = 5000;
const minPollGap = 4;
/** Polls slow down to this share of the time spent so far. */
const pollGapShare = 0.002;

/** When the next look starts. Pauses grow with the time spent, and are never shorter than a look takes. */
export function nextLook(started: number, deadline: number, lastLookTook: number): number {
  const now = performance.now();
  const pause = Math.min(maxPause, Math.max(minPause, (now - started) / 2));
  return Math.min(deadline, now + Math.max(pause, lastLookTook));
}

/**
 * Counts the target's rows until their number changes, which shows that writes reach it, or until the deadline.
 * Meanwhile it sees whether the source always has more rows than it was left with once the `vanished` had gone.
 */
async function watchTarget(
  { plan, rows }: Watched,
  vanished: number,
  deadline: number,
  { signal }: RecheckContext,
): Promise<Pick<Watch, 'targetIdle' | 'targetStopped'>> {
  function count(side: Side): Promise<number> {
    const measure = countRows(plan.tables[side]);
    return polling(async () => Number((await measureAll([measure]))(measure)));
  }
  const hasNewRows = async (): Promise<boolean> => (await count('source')) > rows.source - vanished;
  const started = performance.now();
  const first = await count('target');
  // The `rows` of a shard or of some keys are not those of the table.
  let targetStopped = first === rows.target && (await hasNewRows());
  const took = performance.now() - started;
  while (performance.now() < deadline) {
    const now = performance.now();
    const gap = Math.max(minPollGap, (now - started) * pollGapShare, took * 2) * (0.5 + Math.random());
    await setTimeout(Math.min(gap, Math.max(0, deadline - now)), undefined, { signal });
    if ((await count('target')) !== first) return {};
    targetStopped &&= await hasNewRows();
  }
  return { targetIdle: true, targetStopped };
}

/** Looks at the pending rows until all have settled. The last look starts once `duration` has passed. */
export async function watch(
  watched: Watched,
  first: Pending,
  duration: number,
  context: RecheckContext,
  scratch: Scratch,
): Promise<Watch> {
  const { signal, samples } = context;
  const started = performance.now();
  const deadline = started + duration;
  const state: Watch = { pending: first, settled: { arrived: 0, deleted: 0, vanished: 0 }, longestLag: 0 };
  let lastDigest: string | undefined;
  let took = 0;
  while (state.pending.count > 0 && !state.rest) {
    const look = openLook(watched, state.pending);
    try {
      context.progress(`waiting for ${plural(state.pending.count, 'row')} to settle`);
      const pollGap = Math.max(minPollGap, (performance.now() - started) * pollGapShare);
      await context.wait(look.pollUntil(nextLook(started, deadline, took), pollGap));
      const lookedAt = performance.now();
      const sightings = await look.finish();
      took = performance.now() - lookedAt;
      const isLast = lookedAt >= deadline;
      if (sightings.digest === lastDigest && !isLast) continue;
      lastDigest = sightings.digest;
      const options = { scratch, signal, samples: isLast ? samples : undefined };
      const { pending, settled, rest } = await settle(watched.plan, state.pending, sightings, options);
      if (pending.count < state.pending.count) state.longestLag = lookedAt - started;
      state.settled.arrived += settled.arrived;
      state.settled.deleted += settled.deleted;
      state.settled.vanished += settled.vanished;
      state.pending = pending;
      state.rest = rest;
    } finally {
      look.close();
    }
  }
  const { arrived, deleted, vanished } = state.settled;
  if (vanished === 0 || arrived + deleted > 0) return state;
  context.progress('waiting for a write to reach the target');
  const seen = watchTarget(watched, vanished, deadline, context);
  await context.wait(seen);
  return { ...state, ...(await seen) };
}

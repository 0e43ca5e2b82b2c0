import type { Decimal } from '@dq/core';
import type { Baseline } from './baseline.js';
import { median, type Sample, weekMs } from './forecast.js';

/** A forecast follows a slow change, so each day of it looks normal. A drift is such a change, seen week by week. */
export interface Drift {
  text: string;
  fails: boolean;
}

const tuning = {
  /** A season, such as August or Christmas, may bring three steps in one direction. Those are only told. */
  weeks: { told: 3, failing: 4 },
  /** Each week's level must differ from the one before by this factor. */
  step: 0.97,
  /** All the steps together must come to this factor. */
  total: 0.75,
};

/** The median of each seven days up to `end`, the latest first, as far as there are samples above zero. */
function weeklyLevels(samples: Sample[], end: number): number[] {
  const levels: number[] = [];
  for (let last = end; ; last -= weekMs) {
    const week = samples.filter(({ start }) => start <= last && start > last - weekMs);
    const level = median(week.map(({ value }) => value));
    if (level <= 0) return levels;
    levels.push(level);
  }
}

/**
 * The drift that leads up to `latest`, if it goes further than the band allows in a day. Growth is normal, so a rise
 * counts only for a check that fails nothing but rises. A level that was accepted, or has held, is a new start.
 */
export function driftOf(
  { normal, change }: Baseline,
  latest: Sample,
  { centre, low, high }: Record<'centre' | 'low' | 'high', Decimal>,
  isRise: boolean,
): Drift | undefined {
  const earlier = normal.filter(({ start }) => start >= (change?.since.start ?? -Infinity));
  const [now = 0, ...before] = weeklyLevels([...earlier, latest], latest.start);
  /** Below 1 for a change in the direction that counts. */
  const factor = (from: number, to: number): number => (isRise ? from / to : to / from);
  let first = now;
  let weeks = 0;
  for (const level of before) {
    if (factor(level, first) > tuning.step) break;
    first = level;
    weeks++;
  }
  const allowed = Math.min(tuning.total, factor(centre.toNumber(), (isRise ? high : low).toNumber()) || 0);
  if (weeks < tuning.weeks.told || factor(first, now) >= allowed) return undefined;
  const percent = Math.round(100 * Math.abs(now / first - 1));
  return {
    text: `it has ${isRise ? 'risen' : 'fallen'} for ${weeks} weeks running, by ${percent}% in all`,
    fails: weeks >= tuning.weeks.failing,
  };
}

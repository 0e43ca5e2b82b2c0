import type { Decimal } from '@dq/core';
import { hasFailed, type Known } from './baseline.js';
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

/** Below 1 for a change in the direction that counts. */
const factorOf = (from: number, to: number, isRise: boolean): number => (isRise ? from / to : to / from);

/** For how many weeks up to `end` the level has moved one way, and where it began. */
function slideTo(samples: Sample[], end: number, isRise: boolean): { weeks: number; first: number } {
  const [last = 0, ...before] = weeklyLevels(samples, end);
  const slide = { weeks: 0, first: last };
  for (const level of before) {
    if (factorOf(level, slide.first, isRise) > tuning.step) break;
    slide.first = level;
    slide.weeks++;
  }
  return slide;
}

/**
 * The drift that leads up to `latest`, if it goes further than the band allows in a day. Growth is normal, so a rise
 * counts only for a check that fails nothing but rises. A pause does not end a drift that is failing.
 */
export function driftOf(
  earlier: Known[],
  latest: Sample,
  { centre, low, high }: Record<'centre' | 'low' | 'high', Decimal>,
  isRise: boolean,
): Drift | undefined {
  const samples = [...earlier, latest];
  const failing = earlier.slice(earlier.findLastIndex((point) => !hasFailed(point)) + 1).at(0);
  const today = slideTo(samples, latest.start, isRise);
  const atFailure = failing && slideTo(samples, failing.start, isRise);
  const isPaused = atFailure && atFailure.weeks >= tuning.weeks.failing && atFailure.weeks > today.weeks;
  const { weeks, first } = isPaused ? atFailure : today;
  const [now = first] = weeklyLevels(samples, latest.start);
  const band = factorOf(centre.toNumber(), (isRise ? high : low).toNumber(), isRise) || 0;
  if (weeks < tuning.weeks.told || factorOf(first, now, isRise) >= Math.min(tuning.total, band))
    return undefined;
  const percent = Math.round(100 * Math.abs(now / first - 1));
  return {
    text: `it has ${isRise ? 'risen' : 'fallen'} for ${weeks} weeks running, by ${percent}% in all`,
    fails: weeks >= tuning.weeks.failing,
  };
}

import { Decimal, type Outcome, type Periods, type ScopeNote } from '@dq/core';
import { dayMs, formatShare, medianOf, plural } from '@dq/core/support';
import { type Measured, shortNumber } from '../common/statistic.js';
import {
  type Baseline,
  baselineOf,
  holdDays,
  type Known,
  pointsSince,
  type Rules,
  recurring,
} from './baseline.js';
import { driftOf } from './drift.js';
import { type Band, inStep, learn, weekMs } from './forecast.js';
import type { Options } from './options.js';

/** Eight weeks show a rhythm. A `tolerance` is a share of the median of the last 30 days. */
export const daysOf = ({ days, tolerance }: Options): number => days ?? (tolerance === undefined ? 56 : 30);

const isCount = ({ measure }: Options): boolean => measure === 'row_count' || measure === 'distinct_count';

/** The rhythms to try, the simplest first. */
function cyclesOf({ seasonality }: Options, length: number): number[] {
  if (seasonality !== 'auto') return [{ none: 0, hour_of_day: dayMs, day_of_week: weekMs }[seasonality]];
  return [0, ...[dayMs, weekMs].filter((cycle) => cycle > length && cycle % length === 0)];
}

const weekdayOf = (start: number): string =>
  ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'][
    new Date(start).getUTCDay()
  ] ?? '';

function slotOf({ start, length }: Periods, cycle: number): string {
  const time = length < dayMs ? ` at ${new Date(start).toISOString().slice(11, 16)}` : '';
  return cycle === weekMs ? ` in a run on a ${weekdayOf(start)}${time}` : cycle ? time : '';
}

interface Bounds {
  centre: Decimal;
  low: Decimal;
  high: Decimal;
}

/** A user's `tolerance` is exact, around the median. Otherwise the band is the learnt one. */
function boundsOf(band: Band, normal: Known[], start: number, given: Options): Bounds {
  if (given.tolerance === undefined) {
    const rounded = (value: number): Decimal => Decimal(value.toPrecision(6));
    const [centre, low, high] = [rounded(band.expected), rounded(band.low), rounded(band.high)];
    if (!isCount(given)) return { centre, low, high };
    // A small count that has ever moved may move by one.
    const step = normal.some(({ value }) => value !== normal[0]?.value) ? 1 : 0;
    const whole = centre.round();
    return {
      centre: whole,
      low: lesser(low.round(0, Decimal.roundUp), whole.minus(step)),
      high: greater(high.round(0, Decimal.roundDown), whole.plus(step)),
    };
  }
  const alike = normal.filter((point) => inStep(point.start, start, band.cycle));
  const centre = medianOf((alike.length > 0 ? alike : normal).map(({ measure }) => measure)) ?? Decimal(0);
  const reach = centre.abs().times(given.tolerance);
  return { centre, low: centre.minus(reach), high: centre.plus(reach) };
}

const lesser = (a: Decimal, b: Decimal): Decimal => (a.lt(b) ? a : b);
const greater = (a: Decimal, b: Decimal): Decimal => (a.gt(b) ? a : b);

/** Widens the bounds to the `margin`, and then cuts them to what the measure can be. */
function finalBounds({ centre, low, high }: Bounds, given: Options, minCount: number): Bounds {
  const least = isCount(given)
    ? minCount
    : ['null_share', 'stddev'].includes(String(given.measure))
      ? 0
      : null;
  const possible = (value: Decimal): Decimal => {
    const raised = least === null ? value : greater(value, Decimal(least));
    return given.measure === 'null_share' ? lesser(raised, Decimal(1)) : raised;
  };
  return {
    centre: possible(centre),
    low: possible(lesser(low, centre.minus(given.margin))),
    high: possible(greater(high, centre.plus(given.margin))),
  };
}

function changeNote({ change }: Baseline, { start }: Periods): string | undefined {
  if (!change || start - change.since.start > 2 * holdDays * dayMs) return undefined;
  const why = change.reason === 'held' ? `has held for ${holdDays} days` : 'was accepted';
  return `the level since ${change.since.at.slice(0, 10)} ${why}, and now counts as normal`;
}

/** What a pass lets through, if that is much. It is in steps, so that groups share a note. */
function widthNote({ centre, low }: Bounds): ScopeNote[] {
  if (centre.lte(0)) return [];
  const kept = low.div(centre).toNumber();
  if (kept > 0.75) return [];
  return [
    { kind: 'depth', text: `the band is wide, so a fall of ${kept > 0.5 ? 'a quarter' : 'a half'} may pass` },
  ];
}

/** The points that have a measure, from `baseline_from` on. */
function knownPoints({ points }: Periods, { baseline_from }: Options): Known[] {
  return pointsSince(points, baseline_from).flatMap(({ measure, ...point }) =>
    measure === null ? [] : { ...point, measure, value: Number(measure) },
  );
}

/** Having no rows is normal only on a weekday and at an hour for which the user accepted it. */
function isEmptyAccepted(points: Known[], start: number): boolean {
  const last = points.findLast((point) => inStep(point.start, start, weekMs));
  return last?.value === 0 && (last.accepted || (last.allowedZero && last.status === 'pass'));
}

/**
 * Judges a measure by its past. `needsRows` is set for the row count of a table, whose 0 is a fault whatever the
 * past was. It may well be normal that no row meets a condition.
 */
export function judgeStability(found: Measured, past: Periods, given: Options, needsRows: boolean): Outcome {
  const { measure, compare } = found;
  const { start, length } = past;
  const isShare = given.measure === 'null_share';
  const show = isShare ? formatShare : shortNumber;
  const statement = isShare ? `The share of NULLs is ${formatShare(measure)}` : found.statement;
  const cycles = cyclesOf(given, length);
  const rules: Rules = {
    length,
    weekly: cycles.includes(weekMs),
    mayLast: (value) => value !== 0 || given.measure !== 'row_count',
    learn: (normal) => learn(normal, cycles),
  };
  const known = knownPoints(past, given);
  const baseline = baselineOf(needsRows ? known.filter(({ value }) => value !== 0) : known, rules);
  const { normal } = baseline;
  const unit = isShare ? 'share' : given.measure === 'row_count' && 'rows';
  const details = { runs: normal.length, ...(unit && { unit }) };
  const runs = plural(normal.length, 'earlier run');
  const isEmpty = needsRows && measure === '0';
  if (isEmpty && isEmptyAccepted(known, start)) {
    const text = `having no rows${slotOf(past, weekMs)} was accepted`;
    const scope: ScopeNote[] = [{ kind: 'history', text }];
    return { status: 'pass', message: `${statement}; ${text}.`, measure, threshold: '0..0', details, scope };
  }
  if (normal.length < given.min_runs) {
    if (isEmpty) return { status: 'fail', message: 'There are no rows.', measure, details, empty: true };
    if (!Number.isFinite(Number(measure)))
      return { status: 'fail', message: `${statement}.`, measure, details };
    const message = `${statement}. There is too little history to judge it: ${runs}, of the ${given.min_runs} needed.`;
    return { status: 'skipped', message, measure, details };
  }

  const band = rules.learn(normal)(start);
  const bounds = finalBounds(boundsOf(band, normal, start, given), given, needsRows ? 1 : 0);
  const { centre, low, high } = bounds;
  const direction = given.direction ?? (isShare ? 'up' : 'both');
  // History holds a quotient as it was rounded, so that is what has to be equal to itself.
  const same = measure === centre.toFixed();
  const highEnough = direction === 'up' || compare(low.toFixed()) >= 0;
  const lowEnough = direction === 'down' || compare(high.toFixed()) <= 0;
  const range = {
    both: { words: `from ${show(low)} to ${show(high)}`, threshold: `${low.toFixed()}..${high.toFixed()}` },
    up: { words: `at most ${show(high)}`, threshold: `..${high.toFixed()}` },
    down: { words: `at least ${show(low)}`, threshold: `${low.toFixed()}..` },
  }[direction];
  const basis = given.tolerance === undefined ? `going by ${runs}` : `around the median, going by ${runs}`;
  const outcome = (status: Outcome['status'], note?: string): Outcome => ({
    status,
    message: `${statement}; expected ${range.words}${slotOf(past, band.cycle)}, ${basis}${note ? `; ${note}` : ''}.`,
    measure,
    threshold: range.threshold,
    details: { ...details, median: centre.toFixed() },
    scope: note ? [{ kind: 'history', text: note }] : [],
  });
  const change = changeNote(baseline, past);
  if (isEmpty) return outcome('fail', change);
  const latest = { start, value: Number(measure) };
  if (same || (highEnough && lowEnough)) {
    const isLearnt = given.tolerance === undefined;
    // Failed points count too, or a drift would hide its own weeks. A new level is a new start.
    const earlier = known.filter((point) => point.start >= (baseline.change?.since.start ?? -Infinity));
    const drift = isLearnt ? driftOf(earlier, latest, bounds, direction === 'up') : undefined;
    if (drift?.fails) return { status: 'fail', message: `${statement}; ${drift.text}.`, measure, details };
    const passed = outcome('pass', drift?.text ?? change);
    if (isLearnt && direction !== 'up') passed.scope?.push(...widthNote(bounds));
    return passed;
  }

  const { length: times } = recurring(baseline, latest, rules);
  const weekday = weekdayOf(start);
  if (times === 0) return outcome('fail', change);
  if (times === 1)
    return outcome('skipped', `the only other ${weekday} was alike, so this may be its rhythm`);
  return outcome('pass', `this level has held on ${weekday}s for ${holdDays} days, and now counts as normal`);
}

import type { PeriodPoint } from '@dq/core';
import { dayMs, isoInstant } from '@dq/core/support';
import { type Band, inStep, median, type Sample, weekMs } from './forecast.js';

/** A point that has a measure. */
export interface Known extends Sample, Omit<PeriodPoint, 'measure'> {
  measure: string;
}

export interface Rules {
  /** The length of a period. */
  length: number;
  /** Whether weekdays may differ. */
  weekly: boolean;
  /** Whether a value may become normal by lasting. */
  mayLast(value: number): boolean;
  learn(normal: Known[]): (start: number) => Band;
}

export interface Baseline {
  /** The points that count as normal, oldest first. Those before a new level are moved to it. */
  normal: Known[];
  /** The failed points that a normal one has followed. */
  recovered: Known[];
  /** The latest new level: its first point, and why it counts. */
  change?: { since: Known; reason: 'accepted' | 'held' };
}

export const holdDays = 14;
/** A level has held if this share of its points are at it, and it has this many. */
const holding = { share: 0.8, points: 3 };
/** How near to each other failed points must be to have one level, however narrow the band is. */
const sameLevel = 0.1;

/** The points from `baseline_from` on. */
export function pointsSince(points: PeriodPoint[], from: string | undefined): PeriodPoint[] {
  if (!from) return points;
  const since = Date.parse(isoInstant(from));
  return points.filter(({ at }) => Date.parse(at) >= since);
}

export const hasFailed = ({ status }: Pick<PeriodPoint, 'status'>): boolean =>
  status === 'fail' || status === 'warn';

/** Whether `value` would be within a band as wide as `band`, around `centre`. */
function isNear(value: number, centre: number, { expected, low, high }: Band): boolean {
  const scale = expected > 0 && centre > 0 ? centre / expected : 1;
  return Math.abs(value - centre) <= Math.max(((high - low) / 2) * scale, sameLevel * Math.abs(centre));
}

/** The points of `streak` that are at the level of its last one, and the earlier points moved to that level. */
function newLevel(normal: Known[], streak: Known[], rules: Rules): { moved: Known[]; held: Known[] } {
  if (normal.length === 0) return { moved: [], held: streak.slice(-1) };
  const bandAt = rules.learn(normal);
  const judged = streak.map((point) => ({ point, band: bandAt(point.start) }));
  const byRatio = [...normal, ...streak].every(({ value }) => value > 0);
  const offsetOf = ({ point, band }: (typeof judged)[number]): number =>
    byRatio ? point.value / band.expected : point.value - band.expected;
  const move = (value: number, offset: number): number => (byRatio ? value * offset : value + offset);
  const latest = median(judged.slice(-1).map(offsetOf));
  const held = judged.filter(({ point, band }) => isNear(point.value, move(band.expected, latest), band));
  const offset = median(held.map(offsetOf));
  const moved = normal.map((point) => {
    const value = move(point.value, offset);
    return { ...point, value, measure: value.toPrecision(15) };
  });
  return { moved, held: held.map(({ point }) => point) };
}

/**
 * The failed points of a weekday that `sample` shows to be the series' rhythm: the last one if that weekday has no
 * normal point, and else the last two, which with it span 14 days.
 */
export function recurring({ normal, recovered }: Baseline, sample: Sample, rules: Rules): Known[] {
  if (!rules.weekly || normal.length === 0 || !rules.mayLast(sample.value)) return [];
  const onWeekday = ({ start }: Sample): boolean => inStep(start, sample.start, weekMs);
  const lastNormal = normal.findLast(onWeekday);
  const needed = lastNormal ? holdDays / 7 : 1;
  const failed = recovered
    .filter((point) => onWeekday(point) && point.start > (lastNormal?.start ?? -Infinity))
    .slice(-needed);
  if (failed.length < needed) return [];
  const band = rules.learn(normal)(sample.start);
  const isUsual = sample.value >= band.low && sample.value <= band.high;
  return !isUsual && failed.every(({ value }) => isNear(sample.value, value, band)) ? failed : [];
}

/** Goes through a series from its oldest point, and works out which points are normal by now. */
export function baselineOf(points: Known[], rules: Rules): Baseline {
  const baseline: Baseline = { normal: [], recovered: [] };
  let streak: Known[] = [];

  function addNormal(point: Known): void {
    baseline.recovered.push(...streak.filter(({ value }) => rules.mayLast(value)));
    streak = [];
    const rhythm = recurring(baseline, point, rules);
    if (rhythm.length > 0) {
      const others = baseline.normal.filter(({ start }) => !inStep(start, point.start, weekMs));
      baseline.normal = [...others, ...rhythm].sort((a, b) => a.start - b.start);
    }
    baseline.normal.push(point);
  }

  function addFailed(point: Known): void {
    streak.push(point);
    const from = point.start + rules.length - holdDays * dayMs;
    const first = streak.findLastIndex(({ start }) => start <= from);
    if (first < 0 && !point.accepted) return;
    const recent = streak.slice(Math.max(0, first));
    if (!point.accepted && !recent.every(({ value }) => rules.mayLast(value))) return;
    const { moved, held } = newLevel(baseline.normal, recent, rules);
    const hasHeld =
      held[0] === recent[0] && held.length >= Math.max(holding.points, holding.share * recent.length);
    if (!point.accepted && !hasHeld) return;
    baseline.normal = [...moved, ...held];
    baseline.recovered = [];
    baseline.change = { since: held[0] ?? point, reason: point.accepted ? 'accepted' : 'held' };
    streak = [];
  }

  for (const point of points) {
    if (hasFailed(point)) addFailed(point);
    else addNormal(point);
  }
  return baseline;
}

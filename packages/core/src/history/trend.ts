import type { Result, TrendPoint } from '../contracts/result.js';
import { type GroupPoint, hasFailed, numberOf, pointOfGroup } from './groups.js';
import type { PastPoint } from './periods.js';
import { unitOf } from './records.js';

export const trendRuns = 30;
const maxGroupTrends = 100;

type Judged = Omit<GroupPoint, 'threshold'> & { threshold?: string | null };

/** A threshold is a range such as `2..6` or `..6`, the largest share of rows that may fail, or one bound. */
export function boundsOf(
  threshold: string | null | undefined,
  unit?: TrendPoint['unit'],
): Pick<TrendPoint, 'low' | 'high' | 'threshold'> {
  const parts = threshold?.split('..') ?? [];
  const ends = parts.length === 2 ? parts : unit === 'share' ? ['', ...parts] : [];
  const [low, high] = ends.map((measure) => numberOf({ measure }));
  const single = ends.length === 0 && numberOf({ measure: threshold ?? null });
  if (single) return { threshold: single };
  return { ...(low && { low }), ...(high && { high }) };
}

/** Gives a result its trend, and so too its worst groups. `earlier` is oldest first, and `at` is the run's time. */
export function addTrends(result: Result, earlier: PastPoint[], at: string): void {
  const unit = unitOf(result);
  const pointOf = (time: string, judged: Judged | undefined): TrendPoint[] => {
    const measure = judged ? numberOf(judged) : null;
    if (!judged || measure === null) return [];
    return [
      {
        at: time,
        measure,
        status: judged.status,
        ...boundsOf(judged.threshold, unit),
        ...(unit && { unit }),
      },
    ];
  };
  const addTrend = (
    owner: Judged & { trend?: TrendPoint[] },
    find: (point: PastPoint) => Judged | undefined,
  ): void => {
    const [before, own] = [earlier.flatMap((point) => pointOf(point.at, find(point))), pointOf(at, owner)];
    if (before.length > 0 && own.length > 0) owner.trend = [...before, ...own];
  };
  addTrend(result, (point) => point);
  for (const group of (result.groups ?? []).filter(hasFailed).slice(0, maxGroupTrends))
    addTrend(group, ({ groups }) => groups && pointOfGroup(groups, group.id));
}

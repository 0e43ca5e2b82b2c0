import type { Outcome, PeriodPoint, Periods } from '@dq/core';
import { dayMs, groupBy, plural } from '@dq/core/support';
import { hasFailed, pointsSince } from './baseline.js';
import { inStep, weekMs } from './forecast.js';
import type { Options } from './options.js';

/** A group is usual if it has rows in this share of periods. */
const usualShare = 0.95;

const hadRows = (point: PeriodPoint): boolean =>
  point.measure !== null && !(point.measure === '0' && hasFailed(point));

/** An absence that did not fail, or that the user accepted. */
const wasExcused = (point: PeriodPoint): boolean =>
  point.measure === null ? point.accepted || !hasFailed(point) : point.accepted && !hadRows(point);

/** Whether each hour or weekday either always has the group or never does. */
function keepsTo(points: PeriodPoint[], cycle: number): boolean {
  const slots = [...groupBy(points, ({ start }) => String(start % cycle)).values()];
  const exceptions = slots.map((slot) =>
    Math.min(slot.filter(wasExcused).length, slot.filter(hadRows).length),
  );
  return exceptions.reduce((sum, count) => sum + count, 0) <= (1 - usualShare) * points.length;
}

function isUsual(points: PeriodPoint[], start: number): boolean {
  const lastSeen = points.findLast(hadRows)?.start ?? Infinity;
  const since = points.filter((point) => point.start > lastSeen);
  if (since.some(({ accepted }) => accepted)) return false;
  const onCycle = (cycle: number): PeriodPoint[] =>
    points.filter((point) => inStep(point.start, start, cycle));
  const weekday = onCycle(weekMs);
  // It has never had rows on this weekday, and came back all the same.
  if (!weekday.some(hadRows) && weekday.some((point) => point.start < lastSeen)) return false;
  if (weekday.at(-1)?.accepted && !weekday.slice(-1).some(hadRows)) return false;
  return [0, dayMs, weekMs].some((cycle) => {
    const alike = onCycle(cycle);
    const isRegular = cycle === 0 || (alike.filter(hadRows).length >= 2 && keepsTo(points, cycle));
    return isRegular && alike.filter(wasExcused).length <= (1 - usualShare) * alike.length;
  });
}

/** Fails a group that has no rows, if it usually has some at this time. */
export function judgeAbsence(past: Periods, given: Options): Outcome | undefined {
  const known = pointsSince(past.points, given.baseline_from);
  const points = known.slice(Math.max(0, known.findIndex(hadRows)));
  const runs = points.filter(hadRows).length;
  if (runs < given.min_runs || !isUsual(points, past.start)) return undefined;
  const countsRows = given.measure === 'row_count';
  return {
    status: 'fail',
    message: `There are no rows, though there were in ${plural(runs, 'earlier run')}.`,
    measure: countsRows ? '0' : null,
    details: { runs, ...(countsRows && { unit: 'rows' }) },
  };
}

import type { Point, Result } from '../contracts/result.js';
import type { Suite, SuiteCheck } from '../suite/types.js';
import { memoize } from '../support/async.js';
import { dayMs, isoInstant } from '../support/instants.js';
import { type Adoption, addAdoptions, listRuns, numberOf, readAdoptions, stamp } from './history.js';
import { type PastPoint, type Period, periodsOf, type SeriesKeys } from './periods.js';
import type { Moment } from './placeholders.js';
import { seriesOf, variablesOf } from './series.js';

/** A suite's history, as one run sees it. */
export interface Past {
  /** Serves `CheckContext.history`. */
  points(check: SuiteCheck, result: Result, days: number, baseline?: { period: number }): Promise<Point[]>;
  /** Gives each result its trend, or a note that it has none. */
  finish(results: Result[], dryRun: boolean): Promise<void>;
}

const trendRuns = 30;
/** How a series that the newest runs lack is looked for in the others, without keeping them in memory. */
const wholeHistory = Number.MAX_SAFE_INTEGER;

const plainPoint = ({ at, measure }: Point): Point => ({ at, measure });

/** Time spent failing does not count towards `span`, or a fault would outlive the baseline that shows it. */
async function baselineOf(
  periods: Period[],
  latest: (period: Period) => Promise<PastPoint | undefined>,
  start: number,
  span: number,
): Promise<Point[]> {
  const points: Point[] = [];
  let since = start - span;
  let newer = start;
  for (const period of periods.filter((each) => each.start < start)) {
    if (period.start < since) break;
    const point = await latest(period);
    if (!point) continue;
    if (point.status === 'fail' || point.status === 'warn') since -= newer - period.start;
    else points.unshift(plainPoint(point));
    newer = period.start;
  }
  return points;
}

export function openPast(folder: string, context: Moment & { suite: Suite }): Past {
  const { suite, taskTs, variables } = context;
  const now = Date.parse(isoInstant(taskTs));
  const checks = new Map(suite.tables.flatMap((table) => table.checks).map((check) => [check.id, check]));
  const adopting = new Map<string, Adoption>();
  const load = memoize(async () => {
    const names = (await listRuns(folder)).filter((name) => name < stamp(taskTs));
    const adoptions = await readAdoptions(folder);
    const formers = [...adoptions, ...[...checks.values()].flatMap(({ series }) => series?.former ?? [])];
    const periods = memoize((length) => periodsOf(folder, names, Number(length), formers));
    return { adoptions, periods: (length: number) => periods(String(length)) };
  });

  /** Gives a way to find a result's point in a period. */
  async function finderOf(check: SuiteCheck, result: Result) {
    const { adoptions } = await load('');
    const series = seriesOf(check, result, context);
    if (!series || !check.series) return async () => undefined;
    const { named, limits, former, varies } = check.series;
    const own = adoptions.filter((each) => each.series === series || (named && each.named === named));
    const adopted = own.find((each) => each.id !== each.series);
    const aliases = named ? [named, ...own.map((each) => each.series)] : [];
    const isSteady = !varies && variablesOf(check, variables).every((value) => value === '<date>');
    // By naming a series, the user vouches for its past.
    const mayAdopt = (isSteady || named !== undefined) && !adoptions.some(({ id }) => id === former.id);
    const keys: SeriesKeys = { series, aliases, limits, former: adopted ?? (mayAdopt ? former : undefined) };
    return async (period: Period): Promise<PastPoint | undefined> => {
      const point = await period.latest(keys);
      const isKnown = (id: string): boolean =>
        own.some((each) => each.id === id && (!named || each.named === named));
      if (!point || isKnown(point.series)) return point;
      if (point.series === keys.former?.id) adopting.set(point.series, { ...keys.former, series, named });
      else if (named && point.named !== named)
        adopting.set(point.series, { id: point.series, series: point.series, named });
      return point;
    };
  }

  async function addTrend(check: SuiteCheck, result: Result, measure: string): Promise<void> {
    const { periods } = await load('');
    const latest = await finderOf(check, result);
    const earlier: PastPoint[] = [];
    for (const period of periods(0).slice(0, trendRuns - 1))
      earlier.unshift(...[(await latest(period)) ?? []].flat());
    if (earlier.length > 0) {
      result.trend = [...earlier, { at: isoInstant(taskTs), measure, status: result.status }].map(
        ({ at, measure, status }) => ({ at, measure, status }),
      );
      return;
    }
    const [everyRun] = periods(wholeHistory);
    if (!everyRun || (await latest(everyRun))) return;
    result.scope.notes.push({ kind: 'history', text: 'history starts afresh' });
    if (check.check.needsHistory)
      result.message +=
        ' Its history starts afresh: no earlier run is known to have checked the same rows in the same place.';
  }

  return {
    async points(check, result, days, baseline) {
      const { periods } = await load('');
      const latest = await finderOf(check, result);
      if (baseline) {
        const start = Math.floor(now / baseline.period) * baseline.period;
        return baselineOf(periods(baseline.period), latest, start, days * dayMs);
      }
      const points: Point[] = [];
      for (const period of periods(0).filter(({ start }) => start >= now - days * dayMs)) {
        const point = await latest(period);
        if (point) points.unshift(plainPoint(point));
      }
      return points;
    },
    async finish(results, dryRun) {
      for (const result of results) {
        const check = checks.get(result.id);
        const measure = numberOf(result);
        if (check && measure !== null) await addTrend(check, result, measure);
      }
      if (adopting.size > 0 && !dryRun) await addAdoptions(folder, [...adopting.values()]);
    },
  };
}

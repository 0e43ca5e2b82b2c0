import type { PeriodPoint, Periods, Point, Result, Run } from '../contracts/result.js';
import type { Ledger } from '../data/meter.js';
import type { Databases } from '../run/databases.js';
import type { Moment } from '../run/placeholders.js';
import { ruleOf, seriesOf, variablesOf } from '../run/series.js';
import type { HistoryPlace } from '../suite/history.js';
import type { Suite, SuiteCheck } from '../suite/types.js';
import { memoize } from '../support/async.js';
import { dayMs, isoInstant } from '../support/instants.js';
import { groupBy } from '../support/lists.js';
import { audienceOf } from './audience.js';
import { type GroupPoint, hasFailed, listGroups, numberOf, pointOfGroup } from './groups.js';
import {
  onClocks,
  type PastPoint,
  type Period,
  periodsOf,
  type SeriesKeys,
  startOf,
  usualPeriod,
} from './periods.js';
import { addPrevious } from './previous.js';
import { type Acceptance, type Adoption, addNotes, type Contents, readContents, stamp } from './records.js';
import { openStore, withStore } from './store.js';
import { addTrends, boundsOf, trendRuns } from './trend.js';

/** A result's history, or with `group` that of the group with this id. */
interface Subject {
  check: SuiteCheck;
  result: Result;
  group?: string;
}

/** A suite's history, as one run sees it. */
export interface Past {
  /** Serves `CheckContext.history`. */
  points(subject: Subject, days: number): Promise<Point[]>;
  /** Serves `CheckContext.periods`. */
  periods(subject: Subject, days: number, length?: number): Promise<Periods>;
  /** The groups that a result has had of late. */
  groups(check: SuiteCheck, result: Result): Promise<{ id: string; name: string }[]>;
  /** Gives each result its previous status and its trend, or a note that it has none. */
  finish(results: Result[], failOn: Run['fail_on']): Promise<void>;
}

/** How a series that the newest runs lack is looked for in the others, without keeping them in memory. */
const wholeHistory = Number.MAX_SAFE_INTEGER;
/** Over how many days, up to a result's last run, its groups are remembered. */
const groupDays = 35;

interface Finder {
  latest(period: Period): Promise<PastPoint | undefined>;
  /** By the id of their group, which is empty where there is none. */
  acceptances: Map<string, Acceptance[]>;
}

const absent: GroupPoint = { status: 'skipped', measure: null };

function pointOf(point: PastPoint | undefined, group: string | undefined): GroupPoint | undefined {
  if (group === undefined) return point;
  return point?.groups && (pointOfGroup(point.groups, group) ?? absent);
}

export function openPast(
  place: HistoryPlace,
  context: Moment & { suite: Suite; databases: Databases; signal: AbortSignal; ledger: Ledger },
): Past {
  const { suite, taskTs, variables, timezone: zone, signal, ledger } = context;
  const writing = { writable: true, signal, ledger };
  const store = openStore(place, context.databases);
  const clockOf = (at: string): number => onClocks(Date.parse(at), zone);
  const now = clockOf(isoInstant(taskTs));
  const checks = new Map(suite.tables.flatMap((table) => table.checks).map((check) => [check.id, check]));
  const adopting = new Map<string, Adoption>();
  /** A database that is a file cannot be opened for reading until something has written to it. */
  async function emptyIfNew(error: unknown): Promise<Contents> {
    const made = await withStore(suite, writing, readContents).catch(() => undefined);
    if (made?.runs.length === 0) return made;
    throw error;
  }
  const load = memoize(async () => {
    const { runs, adoptions, acceptances } = await readContents(store).catch(emptyIfNew);
    const names = runs.filter((name) => name < stamp(taskTs));
    const formers = [...adoptions, ...[...checks.values()].flatMap(({ series }) => series?.former ?? [])];
    const periods = memoize((length) => periodsOf(store, names, Number(length), { formers, zone }));
    const usual = memoize(() => usualPeriod(names, now, zone));
    return { runs, adoptions, acceptances, usual, periods: (length: number) => periods(String(length)) };
  });

  async function openFinder(check: SuiteCheck, result: Result): Promise<Finder> {
    const { adoptions, acceptances } = await load('');
    const series = seriesOf(check, result, context);
    if (!series || !check.series) return { latest: async () => undefined, acceptances: new Map() };
    const { named, limits, former, varies } = check.series;
    const own = adoptions.filter((each) => each.series === series || (named && each.named === named));
    const adopted = own.find((each) => each.id !== each.series);
    const aliases = named ? [named, ...own.map((each) => each.series)] : [];
    const isSteady = !varies && variablesOf(check, variables).every((value) => value === '<date>');
    // By naming a series, the user vouches for its past.
    const mayAdopt = (isSteady || named !== undefined) && !adoptions.some(({ id }) => id === former.id);
    const keys: SeriesKeys = { series, aliases, limits, former: adopted ?? (mayAdopt ? former : undefined) };
    async function find(period: Period): Promise<PastPoint | undefined> {
      const point = await period.latest(keys);
      const isKnown = (id: string): boolean =>
        own.some((each) => each.id === id && (!named || each.named === named));
      if (!point || isKnown(point.series)) return point;
      if (point.series === keys.former?.id)
        adopting.set(point.series, { ...keys.former, series: keys.series, named });
      else if (named && point.named !== named)
        adopting.set(point.series, { id: point.series, series: point.series, named });
      return point;
    }
    const ids = [series, ...aliases, keys.former?.id];
    const accepted = acceptances.filter(
      (each) => (ids.includes(each.series) || (named && each.named === named)) && clockOf(each.at) <= now,
    );
    const found = new Map<Period, ReturnType<typeof find>>();
    return {
      acceptances: groupBy(accepted, ({ group }) => group ?? ''),
      latest(period) {
        const point = found.get(period) ?? find(period);
        found.set(period, point);
        return point;
      },
    };
  }

  const finders = new Map<Result, Promise<Finder>>();
  function finderOf(check: SuiteCheck, result: Result): Promise<Finder> {
    const finder = finders.get(result) ?? openFinder(check, result);
    finders.set(result, finder);
    return finder;
  }

  async function addTrend(check: SuiteCheck, result: Result): Promise<void> {
    const { periods } = await load('');
    const { latest } = await finderOf(check, result);
    const earlier: PastPoint[] = [];
    for (const period of periods(0).slice(0, trendRuns - 1))
      earlier.unshift(...[(await latest(period)) ?? []].flat());
    if (earlier.length > 0) return addTrends(result, earlier, isoInstant(taskTs));
    const [everyRun] = periods(wholeHistory);
    if (!everyRun || (await latest(everyRun))) return;
    result.scope.notes.push({ kind: 'history', text: 'history starts afresh' });
    if (check.check.needsHistory)
      result.message +=
        ' Its history starts afresh: no earlier run is known to have checked the same rows in the same place.';
  }

  return {
    async points({ check, result, group }, days) {
      const { periods } = await load('');
      const { latest } = await finderOf(check, result);
      const points: Point[] = [];
      for (const period of periods(0).filter(({ start }) => start >= now - days * dayMs)) {
        const found = await latest(period);
        const measure = pointOf(found, group)?.measure;
        if (found && measure) points.unshift({ at: found.at, measure });
      }
      return points;
    },
    async periods({ check, result, group }, days, given) {
      const { periods, usual } = await load('');
      const { latest, acceptances } = await finderOf(check, result);
      const length = given ?? usual('');
      const own = startOf(now, length);
      const points = new Map<number, PeriodPoint>();
      let since = own - days * dayMs;
      let newer = own;
      for (const period of periods(length)) {
        const { start } = period;
        if (start >= own) continue;
        if (start < since) break;
        const found = await latest(period);
        const point = pointOf(found, group);
        if (!found || !point) continue;
        const { status, measure, threshold } = point;
        const allowedZero = measure === '0' && boundsOf(threshold).low === '0';
        points.set(start, { at: found.at, start, status, measure, accepted: false, allowedZero });
        // Time spent failing does not count towards `days`, or a fault would outlive the baseline that shows it.
        if (hasFailed(point)) since -= newer - start;
        newer = start;
      }
      // An accepted point stands for its period, whatever was run after it.
      for (const { at, measure } of acceptances.get(group ?? '')?.toReversed() ?? []) {
        const start = startOf(clockOf(at), length);
        if (start >= since)
          points.set(start, { at, start, status: 'fail', measure, accepted: true, allowedZero: false });
      }
      return { length, start: own, points: [...points.values()].sort((a, b) => a.start - b.start) };
    },
    async groups(check, result) {
      const { periods, usual } = await load('');
      const { latest } = await finderOf(check, result);
      const lists = new Map<string, NonNullable<PastPoint['groups']>>();
      let since = -Infinity;
      for (const period of periods(usual(''))) {
        if (period.start < since) break;
        const { groups } = (await latest(period)) ?? {};
        if (groups && lists.size === 0) since = period.start - groupDays * dayMs;
        if (groups && !lists.has(groups.ids)) lists.set(groups.ids, groups);
      }
      const all = [...lists.values()].flatMap(listGroups);
      return [...new Map(all.map((group) => [group.id, group])).values()];
    },
    async finish(results, failOn) {
      const pairs = results.flatMap((result) => {
        const check = checks.get(result.id);
        if (!check || !result.series) return [];
        return {
          check,
          result,
          audience: audienceOf(suite, result, failOn),
          rule: ruleOf(check, result, suite),
        };
      });
      const runs = (await load('')).runs.filter((name) => name < `${stamp(taskTs)}~`);
      const alertsOnChange = pairs.some(({ audience }) => audience);
      await addPrevious(store, alertsOnChange ? runs : runs.slice(-trendRuns), pairs);
      for (const { check, result } of pairs)
        if (numberOf(result) !== null || result.groups?.length) await addTrend(check, result);
      if (adopting.size === 0) return;
      await withStore(suite, writing, (own) => addNotes(own, 'adopted', [...adopting.values()]));
    },
  };
}

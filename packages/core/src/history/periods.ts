import pLimit from 'p-limit';
import type { FormerSeries } from '../suite/series.js';
import { dayMs } from '../support/instants.js';
import { groupBy } from '../support/lists.js';
import { textOfSeconds, toLocal } from '../support/zones.js';
import { type HistoryEntry, isCertain, readRun } from './records.js';
import type { Store } from './store.js';

/** What a result's earlier points are found by. */
export interface SeriesKeys {
  series: string;
  limits: string;
  /** The id of its name, and of what it was before it had one. */
  aliases: string[];
  former?: FormerSeries;
}

/** `series` is the id that it was saved under. */
export type PastPoint = Pick<
  HistoryEntry,
  'at' | 'measure' | 'status' | 'series' | 'named' | 'threshold' | 'groups'
>;

/** The runs of one stretch of time, which gives a series one point. */
export interface Period {
  /** In milliseconds since 1970, on the suite's clocks. */
  start: number;
  latest(keys: SeriesKeys): Promise<PastPoint | undefined>;
}

const stampLength = 23;
const hourMs = 3_600_000;

const timeOf = (name: string): number =>
  Date.parse(name.replace(/^(.{4})(..)(..)(..)(..)(..)(...).*/, '$1-$2-$3T$4:$5:$6.$7Z'));

/** Reads its runs from the newest, and only as far as it must. It keeps one point for each key. */
function openPeriod(store: Store, names: string[], start: number, formers: FormerSeries[]): Period {
  const points = new Map<string, PastPoint & { run: number }>();
  const oneAtATime = pLimit(1);

  async function readNext(name: string): Promise<void> {
    const entries = await readRun(store, name);
    const ids = new Set(entries.map(({ series }) => series));
    const certain = groupBy(
      formers.filter((former) => ids.has(former.id) && isCertain(former, ids)),
      ({ id }) => id,
    );
    for (const { series, named, limits, at, measure, status, threshold, groups } of entries) {
      if (measure === null && !groups) continue;
      const own = [series, named ?? []].flat().flatMap((id) => [id, `${id} ${limits}`]);
      const keys = limits === undefined ? (certain.get(series) ?? []).map(formerKey) : own;
      const point = { at, measure, status, series, named, threshold, groups, run: names.length };
      for (const key of keys) if (!points.has(key)) points.set(key, point);
    }
  }

  /** In one run, the point that was judged by the same limits comes first. */
  function find({ series, aliases, limits, former }: SeriesKeys): PastPoint | undefined {
    const own = [series, ...aliases].flatMap((id) => [`${id} ${limits}`, id]);
    const found = [...own, ...(former ? [formerKey(former)] : [])].flatMap((key) => points.get(key) ?? []);
    return found.sort((a, b) => b.run - a.run)[0];
  }

  return {
    start,
    latest: async (keys) =>
      find(keys) ??
      oneAtATime(async () => {
        while (!find(keys)) {
          const name = names.pop();
          if (name === undefined) break;
          await readNext(name);
        }
        return find(keys);
      }),
  };
}

const formerKey = ({ id, last }: FormerSeries): string => `${id} of ${last}`;

/** What a zone's clocks show at a time, as if they were UTC's. Days and weeks then all have one length. */
export function onClocks(time: number, zone: string | undefined): number {
  if (!zone) return time;
  const seconds = Math.floor(time / 1000);
  return Date.parse(`${toLocal(textOfSeconds(seconds), zone).replace(' ', 'T')}Z`) + time - seconds * 1000;
}

export const startOf = (time: number, length: number): number =>
  length ? Math.floor(time / length) * length : time;

/** Groups runs into periods of `length` milliseconds, newest first. With 0, each `task_ts` is a period. */
export function periodsOf(
  store: Store,
  names: string[],
  length: number,
  { formers, zone }: { formers: FormerSeries[]; zone?: string },
): Period[] {
  const startOfRun = (name: string): number => startOf(onClocks(timeOf(name), zone), length);
  const groups = groupBy(names, (name) => (length ? String(startOfRun(name)) : name.slice(0, stampLength)));
  return [...groups.values()]
    .map((group) => openPeriod(store, group, startOfRun(String(group[0])), formers))
    .reverse();
}

/**
 * An hour if the suite is run at several set hours a day, and else a day. Reruns do not make it an hour: the hours
 * must recur on most of the last seven days that had runs, or fill half of the last one.
 */
export function usualPeriod(names: string[], now: number, zone: string | undefined): number {
  const hours = new Set(names.map((name) => startOf(onClocks(timeOf(name), zone), hourMs)));
  const earlier = [...hours].filter((hour) => hour < startOf(now, dayMs));
  const days = [...groupBy(earlier, (hour) => String(startOf(hour, dayMs))).values()].slice(-7);
  const byHour = groupBy(days.flat(), (hour) => String(hour % dayMs));
  const set = [...byHour.values()].filter(({ length }) => length >= 3 && length > days.length / 2);
  return set.length >= 2 || (days.at(-1)?.length ?? 0) >= 12 ? hourMs : dayMs;
}

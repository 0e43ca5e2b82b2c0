import { basename, join, resolve } from 'node:path';
import { selectableNames, selectionMatcher } from '../suite/select.js';
import type { Suite } from '../suite/types.js';
import { DqError } from '../support/errors.js';
import { groupPoints, hasFailed, pointOfGroup } from './groups.js';
import {
  type Acceptance,
  addNotes,
  type HistoryEntry,
  isCertain,
  isNote,
  isRun,
  readContents,
  readRun,
} from './records.js';
import { folderStore, type Store, withStore } from './store.js';

/** An entry of a result, or of one of its groups. */
export type SeriesEntry = Omit<HistoryEntry, 'groups'> & { group?: { id: string; name: string } };

export interface HistoryQuery {
  /** How many of the latest runs to read. */
  runs?: number;
  /** Patterns as `--select` takes them. A group is also found by its name, as in `country=FR`. */
  select?: string[];
  signal?: AbortSignal;
}

const defaultRuns = 30;

/** The entries of the newest runs, oldest first, each under the id of its series as it is now. */
async function readEntries(store: Store, runs: number): Promise<{ id: string; entry: HistoryEntry }[]> {
  const contents = await readContents(store);
  const adoptions = new Map(contents.adoptions.map((adoption) => [adoption.id, adoption]));
  const entries: HistoryEntry[] = [];
  for (const name of contents.runs.slice(-runs)) {
    const run = await readRun(store, name);
    const ids = new Set(run.map(({ series }) => series));
    for (const entry of run) {
      const adoption = adoptions.get(entry.series);
      entries.push(adoption && isCertain(adoption, ids) ? { ...entry, series: adoption.series } : entry);
    }
  }
  const names = new Map(entries.flatMap(({ series, named }) => (named ? [[series, named]] : [])));
  return entries.map((entry) => ({ id: entry.named ?? names.get(entry.series) ?? entry.series, entry }));
}

function groupEntries({ groups, ...entry }: HistoryEntry): SeriesEntry[] {
  return (groups ? groupPoints(groups) : []).map(({ id, name, ...point }) => ({
    ...entry,
    ...point,
    group: { id, name },
  }));
}

function chooser(select: string[] = []): (entry: SeriesEntry) => boolean {
  const matchers = select.map(selectionMatcher);
  return (entry) =>
    select.length === 0 ||
    matchers.some((matches) => [...selectableNames(entry), entry.group?.name ?? []].flat().some(matches));
}

/** A grouped check lists its groups where they are this few, and else the failed ones and those that were named. */
const maxListedGroups = 50;

const byName = (a: SeriesEntry, b: SeriesEntry): number =>
  String(a.group?.name).localeCompare(String(b.group?.name));

/** The entries of each chosen series, oldest first. Of several with one `task_ts`, the last one run counts. */
export async function readSeries(suite: Suite, query: HistoryQuery): Promise<SeriesEntry[][]> {
  const entries = await withStore(suite, query, (store) => readEntries(store, query.runs ?? defaultRuns));
  const isChosen = chooser(query.select);
  const bySeries = new Map<string, Map<string, HistoryEntry>>();
  for (const { id, entry } of entries) {
    const byTime = bySeries.get(id) ?? new Map<string, HistoryEntry>();
    const kept = byTime.get(entry.at);
    if (entry.measure !== null || entry.groups || !(kept?.measure || kept?.groups))
      byTime.set(entry.at, entry);
    bySeries.set(id, byTime);
  }
  return [...bySeries.values()].flatMap((byTime) => {
    const own = [...byTime.values()];
    const last = own.at(-1);
    const whole = last !== undefined && isChosen(last);
    const latest = own.findLast(({ groups }) => groups);
    const groups = latest ? groupEntries(latest) : [];
    const listed = groups.filter((each) =>
      whole ? groups.length <= maxListedGroups || hasFailed(each) : isChosen(each),
    );
    const entriesOf = ({ group }: SeriesEntry): SeriesEntry[] =>
      own.flatMap(({ groups: stored, ...entry }) => {
        const point = stored && group && pointOfGroup(stored, group.id);
        return point ? { ...entry, ...point, group } : [];
      });
    return [...(whole ? [own] : []), ...listed.sort(byName).map(entriesOf)];
  });
}

/** The notes that accept an entry: one for its level, or one for each table or column that has gone. */
function notesOf({ series, named, at, measure, group, gone }: SeriesEntry): Acceptance[] {
  if (!gone) return [{ series, named, group: group?.id, at, measure }];
  return gone.map(({ match, name }) => ({ series: match, group: name, at, measure: null }));
}

/** What a pattern missed the last time that it was run. A table that is back may have other series than its failure. */
function stillGone(entries: HistoryEntry[]): HistoryEntry[] {
  const isLater = (other: HistoryEntry, { rule, table, at }: HistoryEntry): boolean =>
    other.rule === rule && other.table === table && Date.parse(other.at) > Date.parse(at);
  return entries.filter((entry) => entry.gone && !entries.some((other) => isLater(other, entry)));
}

const keyOf = ({ series, at, measure, group }: Acceptance): string => [series, at, measure, group].join();

/**
 * Takes the level of each chosen `stable` check or group that failed in its last run as normal, and so too a table or
 * a column that a pattern missed. It returns them.
 */
export function acceptLevels(suite: Suite, query: HistoryQuery): Promise<SeriesEntry[]> {
  return withStore(suite, { ...query, writable: true }, async (store) => {
    const latest = new Map<string, Map<string | undefined, HistoryEntry>>();
    for (const { id, entry } of await readEntries(store, query.runs ?? defaultRuns)) {
      if (entry.status === 'error') continue;
      // Checks that differ only in their limits share a series, and so a run has an entry for each.
      const before = [...(latest.get(id) ?? [])].filter(([, { at }]) => at === entry.at);
      latest.set(id, new Map([...before, [entry.limits, entry]]));
    }
    const entries = [...latest.values()].flatMap((byLimits) => [...byLimits.values()]);
    const levels = entries
      .filter(({ check }) => check === 'stable')
      .flatMap((entry): SeriesEntry[] =>
        entry.groups ? groupEntries(entry) : entry.measure === null ? [] : [entry],
      );
    const failed = [...levels, ...stillGone(entries)].filter(hasFailed).filter(chooser(query.select));
    const known = new Set((await readContents(store)).acceptances.map(keyOf));
    const accepted: SeriesEntry[] = [];
    for (const entry of failed) {
      const keys = notesOf(entry).map(keyOf);
      if (keys.some((key) => !known.has(key))) accepted.push(entry);
      for (const key of keys) known.add(key);
    }
    if (accepted.length > 0) await addNotes(store, 'accepted', accepted.flatMap(notesOf));
    return accepted;
  });
}

/** Copies a folder's history into the suite's own. `from` is `.dq`, or any folder down to that of the suite's runs. */
export async function importHistory(
  suite: Suite,
  from: string = resolve(suite.folder, '.dq'),
  signal?: AbortSignal,
): Promise<{ runs: number; present: number }> {
  const name = basename(suite.file ?? 'suite');
  for (const folder of [join(from, 'history', name), join(from, name), from]) {
    const source = folderStore(folder);
    const names = (await source.list()).filter((each) => isRun(each) || isNote(each));
    if (names.length === 0) continue;
    return withStore(suite, { writable: true, signal }, async (store) => {
      const present = new Set(await store.list());
      const wanted = names.filter((each) => !present.has(each));
      for (const each of wanted) {
        signal?.throwIfAborted();
        const text = await source.read(each);
        if (text.trim()) await store.write(each, text);
      }
      const runs = wanted.filter(isRun).length;
      return { runs, present: names.filter(isRun).length - runs };
    });
  }
  throw new DqError(`${from} has no history of ${name}. Name the folder that holds its runs.`);
}

import type { Result } from '../contracts/result.js';
import type { SuiteCheck } from '../suite/types.js';
import { groupBy } from '../support/lists.js';
import { groupPoints, hasFailed } from './groups.js';
import { byStart, type HistoryEntry, readRun } from './records.js';
import type { Store } from './store.js';

interface Subject {
  result: Result;
  check: SuiteCheck;
  /** Set where an alert on a change watches it. */
  audience?: string;
  rule: string;
}

/**
 * Whether an entry is of a run that stopped before it knew the result's series: the database was down, or a pattern
 * was not resolved. The entry then has the names as the suite writes them.
 */
function stoodFor({ result }: Subject, { status, gone, table, columns }: HistoryEntry): boolean {
  const hasPattern = (names: string[]): boolean => names.some((name) => name.includes('%'));
  return (
    (status === 'error' || gone !== undefined) &&
    (hasPattern([table]) || table === result.table) &&
    (hasPattern(columns) || columns.join() === result.columns.join())
  );
}

/**
 * A failure is old news only if these alerts heard it of this check. An error must also be from the very last run:
 * one that stands for a pattern's tables has no entry in the runs that went well.
 */
function wasHeard({ result, check, audience }: Subject, entry: HistoryEntry, isLastRun: boolean): boolean {
  if (audience === undefined || result.status === 'pass' || result.status === 'skipped') return true;
  if (entry.status === 'pass') return true;
  if (result.status === 'error' && entry.status === 'error' && !isLastRun) return false;
  return entry.audience === audience && entry.limits === check.series?.limits;
}

const isOfGoneTable = ({ gone, table }: HistoryEntry): boolean => gone?.[0]?.name === table;

/** Each subject's last entry. It reads the runs from the end, and only as far as it must. */
async function lastEntries(
  store: Store,
  runs: string[],
  subjects: Subject[],
): Promise<Map<Subject, HistoryEntry>> {
  const found = new Map<Subject, HistoryEntry>();
  const laterRules = new Set<string | undefined>();
  const laterTables = new Set<string>();
  const tableOf = ({ rule, table }: HistoryEntry): string => `${rule} ${table}`;
  let isLastRun = true;
  for (const name of runs.toReversed()) {
    if (found.size === subjects.length) break;
    const heard = (await readRun(store, name)).filter(({ silent }) => !silent);
    // A table that had gone, and came back, has since had its results under other series.
    const entries = heard.filter((entry) => !(isOfGoneTable(entry) && laterTables.has(tableOf(entry))));
    const bySeries = groupBy(entries, ({ series }) => series);
    const byName = groupBy(entries, ({ named }) => named ?? '');
    const byRule = groupBy(entries, ({ rule }) => rule ?? '');
    for (const subject of subjects.filter((each) => !found.has(each))) {
      const { named, limits } = subject.check.series ?? {};
      const ofRule = laterRules.has(subject.rule) ? [] : (byRule.get(subject.rule) ?? []);
      const alike =
        (named ? byName.get(named) : undefined) ??
        bySeries.get(subject.result.series ?? '') ??
        ofRule.filter((each) => subject.result.status !== 'error' && stoodFor(subject, each));
      const own = alike.filter((each) => wasHeard(subject, each, isLastRun));
      const entry = own.find((each) => each.limits === limits) ?? own[0];
      if (entry && entry.status !== 'skipped') found.set(subject, entry);
    }
    for (const entry of heard) {
      laterRules.add(entry.rule);
      laterTables.add(tableOf(entry));
    }
    isLastRun = false;
  }
  return found;
}

function setPrevious(result: Result, { status, groups }: HistoryEntry): void {
  result.previous = status;
  if (!groups) return;
  const failing = new Set(result.groups?.filter((group) => group.status === 'fail').map(({ id }) => id));
  result.previous_failed_groups = groupPoints(groups)
    .filter((point) => hasFailed(point) && !(point.status === 'warn' && failing.has(point.id)))
    .map(({ id }) => id);
}

/** Sets each result's `previous`, from runs in the order of their `task_ts`. */
export async function addPrevious(store: Store, runs: string[], subjects: Subject[]): Promise<void> {
  for (const [{ result }, entry] of await lastEntries(store, runs, subjects)) setPrevious(result, entry);
  // A rerun of an earlier day may since have told the alerts something else.
  const asRun = runs.toSorted(byStart);
  if (asRun.every((name, i) => name === runs[i])) return;
  const unchanged = subjects.filter(({ result, audience }) => audience && result.previous === result.status);
  for (const [{ result }, entry] of await lastEntries(store, asRun, unchanged))
    if (entry.status !== result.status) setPrevious(result, entry);
}

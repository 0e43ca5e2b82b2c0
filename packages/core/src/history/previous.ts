import type { Result } from '../contracts/result.js';
import type { SuiteCheck } from '../suite/types.js';
import { groupBy } from '../support/lists.js';
import { groupPoints, hasFailed } from './groups.js';
import { readRun } from './records.js';
import type { Store } from './store.js';

/** Sets each result's `previous`, from these runs. It reads them from the newest, and only as far as it must. */
export async function addPrevious(
  store: Store,
  runs: string[],
  results: { result: Result; check: SuiteCheck }[],
): Promise<void> {
  const open = new Set(results);
  for (const name of runs.toReversed()) {
    if (open.size === 0) return;
    const entries = (await readRun(store, name)).filter(({ silent }) => !silent);
    const bySeries = groupBy(entries, ({ series }) => series);
    const byName = groupBy(entries, ({ named }) => named ?? '');
    for (const pair of open) {
      const { result, check } = pair;
      const { named, limits } = check.series ?? {};
      const own = (named ? byName.get(named) : undefined) ?? bySeries.get(result.series ?? '') ?? [];
      const entry = own.find((each) => each.limits === limits) ?? own[0];
      if (!entry || entry.status === 'skipped') continue;
      open.delete(pair);
      result.previous = entry.status;
      if (!entry.groups) continue;
      const failed = groupPoints(entry.groups).filter(hasFailed);
      result.previous_failed_groups = failed.map(({ id }) => id);
    }
  }
}

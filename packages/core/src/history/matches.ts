import type { Database } from '../contracts/table.js';
import type { Databases } from '../run/databases.js';
import { placeOf } from '../run/series.js';
import { seriesId } from '../suite/series.js';
import type { Suite } from '../suite/types.js';
import { hasDate, undated } from '../suite/undated.js';
import { memoize } from '../support/async.js';
import { isoInstant } from '../support/instants.js';
import { type Match, readContents, readMatches, stamp } from './records.js';
import { openStore } from './store.js';

/** A name is usual if it matched on each of these last days that had a run. A week and a day has every weekday. */
const usualDays = 8;
/** How many days that had a run are searched for those. */
const searchedDays = 35;

const dayOf = (run: string): string => run.slice(0, 8);

const namesIn = ({ found, missed }: Match): string[] => [...found, ...missed.map(({ name }) => name)];

/** Tables such as `events_20260314` come and go, so one is not missed while another of its kind is there. */
const wasRotated = (name: string, found: string[]): boolean =>
  hasDate(name) && found.some((other) => undated(other) === undated(name));

/** Compares what a pattern has `found` with its past. `pattern` tells it from the others on its database. */
export type Recall = (database: Database, pattern: unknown[], found: string[]) => Promise<Match>;

/** What a suite's patterns matched up to `taskTs`. Without history, nothing is ever missed. */
export function openMatches(suite: Suite, databases: Databases, taskTs: string): Recall {
  const store = suite.history && openStore(suite.history, databases);
  const now = isoInstant(taskTs);
  const load = memoize(async () => {
    const { runs, acceptances } = store ? await readContents(store) : { runs: [], acceptances: [] };
    const earlier = runs.filter((run) => run < `${stamp(taskTs)}~`).reverse();
    const days = [...new Set(earlier.map(dayOf))].slice(0, searchedDays);
    return { runs: earlier.filter((run) => days.includes(dayOf(run))), acceptances };
  });
  const matchesOf = memoize(async (run) => {
    const matches = store ? await readMatches(store, run) : [];
    return new Map(matches.map((match) => [match.id, match]));
  });

  /** The last match of each day, the newest first. */
  async function pastOf(id: string): Promise<Match[]> {
    const byDay = new Map<string, Match>();
    for (const run of (await load('')).runs) {
      if (byDay.size === usualDays) break;
      const match = byDay.has(dayOf(run)) ? undefined : (await matchesOf(run)).get(id);
      if (match) byDay.set(dayOf(run), match);
    }
    return [...byDay.values()];
  }

  return async ({ name: connection, origin }, pattern, found) => {
    const id = seriesId(JSON.stringify([placeOf(connection, [origin], suite), pattern]));
    const [last, ...before] = await pastOf(id);
    if (!last) return { id, found, missed: [] };
    const { acceptances } = await load('');
    const accepted = acceptances.filter(({ series }) => series === id);
    const present = new Set(found);
    const newlyMissed = last.found
      .filter((name) => !present.has(name) && before.every((match) => namesIn(match).includes(name)))
      .map((name) => ({ name, since: now }));
    const missed = [...last.missed, ...newlyMissed].filter(
      ({ name, since }) =>
        !present.has(name) &&
        !wasRotated(name, found) &&
        !accepted.some(({ group, at }) => group === name && Date.parse(at) >= Date.parse(since)),
    );
    return { id, found, missed };
  };
}

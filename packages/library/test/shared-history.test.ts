import { duckdb, folderWith, mysql, onEachEngine, postgres } from '@dq/fixtures';
import { acceptHistory, importHistory, run } from '@dq/library';
import { useTables } from '@dq/testkit';
import { expect, it } from 'vitest';

const rows = (count: number) => ({ 'orders.csv': `id\n${'1\n'.repeat(count)}` });

/** The name needs escaping, and makes a run longer than one row of the table. */
const suiteOf = (results: unknown, history: unknown) => ({
  connections: { data: 'orders.csv', results },
  history,
  tables: [
    { connection: 'data', checks: [{ type: 'stable', name: "it's \\ 😀 ".repeat(300), min_runs: 2 }] },
  ],
});

/** Each run has a folder of its own, as on a CI runner. */
const night = async (suite, day: number, count: number, folder = folderWith(rows(count))) =>
  (await run(suite, { folder, taskTs: `2026-01-0${day}` })).results[0];

onEachEngine(
  'history in a table',
  (engine) => {
    const results = useTables(engine, []);
    const shared = (table: string) => suiteOf(results(), { connection: 'results', table });

    it("takes a folder's runs once, judges by them, and keeps what is accepted", async () => {
      const [folder, suite] = [folderWith(rows(10)), shared('imported')];
      for (const day of [1, 2]) await night(suiteOf(results(), true), day, 10, folder);
      expect(await importHistory(suite, { folder })).toEqual({ runs: 2, present: 0 });
      expect(await importHistory(suite, { folder })).toEqual({ runs: 0, present: 2 });
      expect((await night(suite, 3, 30)).status).toBe('fail');
      await acceptHistory(suite, { folder });
      expect(await night(suite, 4, 30)).toMatchObject({ status: 'pass', previous: 'fail' });
    });

    it.skipIf(engine === duckdb)('loses none of the runs that start at once', async () => {
      const suite = shared('concurrent');
      await Promise.all([1, 2, 3, 4, 5].map((day) => night(suite, day, 10)));
      expect((await night(suite, 6, 10)).details.runs).toBe(5);
    });
  },
  [duckdb, postgres, mysql],
);

it('makes a DuckDB file that does not exist yet', async () => {
  const [folder, suite] = [
    folderWith(rows(10)),
    suiteOf('new.duckdb', { connection: 'results', table: 'dq.history' }),
  ];
  const statuses = [];
  for (const day of [1, 2, 3]) statuses.push((await night(suite, day, 10, folder)).status);
  expect(statuses).toEqual(['skipped', 'skipped', 'pass']);
});

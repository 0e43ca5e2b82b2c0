import checks from '@dq/check-quality';
import { deliverRun, parseSuite, runSuites } from '@dq/core/host';
import { folderWith, onEachEngine } from '@dq/fixtures';
import { runOn, useTables } from '@dq/testkit';
import { expect, it } from 'vitest';
import { type CheckInput, single, verdictOf } from './cases.js';

onEachEngine('stable', (engine) => {
  const connection = useTables(engine, [single('readings', 'int', [10, 10, 10, 10, null, 1000])]);

  /** Each run sees the first `rows` rows. */
  function nightly(check: Omit<CheckInput, 'type'>) {
    const history = folderWith();
    return async (taskTs: string, rows: number): Promise<string> => {
      const tables = [
        {
          table: 'readings',
          where: 'id <= {{rows}}',
          checks: [{ type: 'stable', series: 'readings', min_runs: 2, ...check }],
        },
      ];
      const suite = await parseSuite({
        plugins: [...engine.plugins, ...checks],
        connections: { test: connection() },
        history,
        tables,
      });
      const run = await runSuites([suite], { taskTs, variables: { rows } });
      await deliverRun(run, [suite]);
      return run.results.map(verdictOf).join();
    };
  }

  it('waits for history, then holds a measure near its median', async () => {
    const run = nightly({ tolerance: '25%' });
    expect(await run('2024-01-01', 4)).toBe('skipped 4');
    expect(await run('2024-01-01', 4)).toBe('skipped 4');
    expect(await run('2024-01-02', 4)).toBe('skipped 4');
    expect(await run('2024-01-03', 5)).toBe('pass 5');
    expect(await run('2024-01-04', 6)).toBe('fail 6');
    expect(await run('2024-01-05', 0)).toBe('fail 0');
    // A backfill sees nothing later than itself.
    expect(await run('2023-12-31', 1)).toBe('skipped 1');
  });

  it('sees no more than 56 days', async () => {
    const run = nightly({ min_runs: 1 });
    expect([await run('2024-01-01', 4), await run('2024-02-27', 1)]).toEqual(['skipped 4', 'skipped 1']);
  });

  it('follows a statistic, which leaves NULLs out', async () => {
    const run = nightly({ measure: 'mean', columns: ['v'], min_runs: 1 });
    expect(await run('2024-01-01', 4)).toBe('skipped 10');
    expect(await run('2024-01-02', 5)).toBe('pass 10');
    expect(await run('2024-01-03', 6)).toBe('fail 208');
    expect(await run('2024-01-04', 0)).toBe('fail');
  });

  it('allows a margin around a median of zero', async () => {
    const run = nightly({ measure: 'null_share', columns: ['v'], min_runs: 1, margin: 0.2 });
    expect([await run('2024-01-01', 4), await run('2024-01-02', 5)]).toEqual(['skipped 0', 'pass 0.2']);
  });

  it('is an error in a suite that keeps no history', async () => {
    const { results } = await runOn([engine], {
      connections: { test: connection() },
      tables: [{ checks: [{ type: 'stable' }] }],
    });
    expect(results.map(verdictOf).join()).toMatch(/^error .*history: true/);
  });
});

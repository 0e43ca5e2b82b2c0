import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { duckdb, faultyLink, mysql, onEachEngine, postgres } from '@dq/fixtures';
import { useTables } from '@dq/testkit';
import { describe, expect, it } from 'vitest';
import { eventually, expectError, leftovers, siteWith, start, tidyEnd } from './aftermath.js';

const checks = [{ type: 'not_null', columns: ['id'] }];
const suite = (more) => ({ connections: { file: 't.csv' }, tables: [{ checks }], ...more });
const files = (more) => ({ 'dq.yaml': suite(more), 't.csv': 'id\n1\n2\n' });
const reports = [{ path: 'out.json' }];

describe('a run that goes wrong', () => {
  it('shares its history, report and result table with seven others at once', async () => {
    const folder = siteWith(
      files({
        connections: { file: 't.csv', store: 'store.duckdb' },
        tables: [{ connection: 'file', checks }],
        reports: [...reports, { type: 'database', connection: 'store', table: 'results' }],
      }),
    );
    const runs = await Promise.all(Array.from({ length: 8 }, () => start(['run'], folder)));
    expect(runs.map(({ code, stderr }) => [code, stderr])).toEqual(runs.map(() => [0, '']));
    expect(JSON.parse(readFileSync(join(folder, 'out.json'), 'utf8')).summary.pass).toBe(1);
    expect(readdirSync(folder).sort()).toEqual([
      '.dq',
      'dq.yaml',
      'out.json',
      'store.duckdb',
      't.csv',
      'tmp',
    ]);
    expect(leftovers(folder)).toEqual([]);
    expect(readdirSync(join(folder, '.dq/history/dq.yaml'))).toHaveLength(8);
    expect((await start(['history'], folder)).code).toBe(0);
  });

  it('exits 2 when a report has nowhere to go, and still writes the others', async () => {
    const folder = siteWith(files({ reports: [{ path: 't.csv/out.json' }, ...reports] }));
    const { code, stderr } = await tidyEnd(start(['run'], folder), folder);
    expect([code, stderr]).toEqual([2, expect.stringMatching(/^dq: .*Cannot write .*\n$/)]);
    expect(existsSync(join(folder, 'out.json'))).toBe(true);
  });

  it.each(['SIGINT', 'SIGTERM'])('stops the embedded engine at %s, and removes its files', async (signal) => {
    const endless = { query: `SELECT (${duckdb.slowQuery}) AS id` };
    const diff = { type: 'rows_match', key: ['id'], strategy: 'stream', target: endless, out: 'out.csv' };
    const folder = siteWith(files({ tables: [{ checks: [diff] }] }));
    const running = start(['run', '--verbose'], folder);
    let log = '';
    running.child.stderr.on('data', (text) => {
      log += text;
    });
    await eventually(() =>
      expect([log, leftovers(folder).length > 0]).toEqual([expect.stringContaining('range('), true]),
    );
    running.child.kill(signal);
    await expectError(running, folder, `Cancelled by ${signal}`);
  });

  it('exits 2 when nobody reads its output', async () => {
    const folder = siteWith(files());
    const running = start(['run'], folder);
    running.child.stdout.destroy();
    const { code, stderr } = await tidyEnd(running, folder);
    expect([code, stderr]).toEqual([2, 'dq: The output was closed.\n']);
  });
});

onEachEngine(
  'a check on a failing link',
  (engine) => {
    const connection = useTables(engine, [{ name: 't', columns: { id: 'int' }, rows: [[1]] }]);

    it.each([
      ['cut', /Connection terminated|Connection lost/],
      ['stall', /stalled/],
    ])('is an error at a %s', async (fault, message) => {
      const { url } = await faultyLink(connection(), fault, 'AS dq_0');
      const tables = [{ table: 't', checks }];
      const folder = siteWith({ 'dq.yaml': { connections: { db: url }, tables, reports } });
      await expectError(start(['run'], folder, { DQ_SILENCE_MS: '700' }), folder, message);
    });
  },
  [postgres, mysql],
);

import { join } from 'node:path';
import discover from '@dq/check-discover';
import { readYaml } from '@dq/core/host';
import { dq, folderWith, inDuckdb, inPostgres, onEachEngine, postgres } from '@dq/fixtures';
import { runOn, useTables } from '@dq/testkit';
import { describe, expect, it } from 'vitest';

const discovery = ['profile', 'keyfinder', 'nullcheck'].map((type) => ({ type }));

const runWith = (engine, suite) => runOn([engine], { plugins: [...discover], ...suite });

const statuses = (run) => run.results.map(({ status, message }) => (status === 'error' ? message : status));

onEachEngine('awkward names', (engine) => {
  const names = ['x.y', 'a "b"', "it's `c`", 'two words', ...(/mysql|maria/.test(engine.name) ? [] : ['😀'])];
  const columns = Object.fromEntries(names.map((name) => [name, 'int']));
  const table = (name, last) => ({
    name,
    columns,
    rows: [names.map(() => 1), names.map((_, i) => (i ? last : 2))],
  });
  const connection = useTables(engine, [table(`a.b "c" it's`, 2), table('é copy', 3)]);

  it('are checked and compared', async () => {
    const compare = (type, more) => ({ type, target: { table: 'é copy' }, ...more });
    const diffs = ['join', 'stream', 'checksum'].map((strategy) =>
      compare('rows_match', { key: ['x.y'], strategy }),
    );
    const checks = [
      { type: 'unique_together', columns: names },
      compare('schema_matches'),
      compare('aggregates_match'),
      ...diffs,
    ];
    const run = await runWith(engine, {
      connections: { db: connection() },
      tables: [{ table: `"a.b ""c"" it's"`, checks }],
    });
    expect(statuses(run)).toEqual(['pass', 'pass', 'fail', 'fail', 'fail', 'fail']);
    for (const { details } of run.results.slice(3))
      expect(Object.keys(details.by_column)).toEqual(names.slice(1));
  });

  it('are discovered', async () => {
    const tables = [{ table: `"a.b ""c"" it's"`, checks: [...discovery, { type: 'suggest' }] }];
    const { results } = await runWith(engine, { connections: { db: connection() }, tables });
    expect(statuses({ results })).toEqual(['pass', 'pass', 'pass', 'pass']);
    expect(results[1].details.keys).toEqual(names.map((name) => [name]));
  });

  if (engine !== postgres) return;
  it('survive being written into a suggested suite', async () => {
    const folder = folderWith({ 'dq.yaml': { connections: { db: connection() } } });
    expect((await dq(['suggest', 'db', '--out', 'new.yaml'], folder)).code).toBe(0);
    const env = { DQ_DB_PASSWORD: new URL(connection()).password };
    const { code, stdout, stderr } = await dq(['run', 'new.yaml', '--format', 'json'], folder, env);
    expect([code, stderr]).toEqual([0, '']);
    expect(JSON.parse(stdout).summary).toMatchObject({ pass: 8, error: 0 });
    const [{ types }] = (await readYaml(join(folder, 'new.yaml'))).value.tables[0].checks;
    expect(Object.keys(types)).toEqual(names);
  });
});

describe.skipIf(postgres.skip)('large shapes', () => {
  const connection = useTables(postgres, []);
  const diff = async (folder, ...args) =>
    JSON.parse((await dq(['diff', ...args, '--format', 'json'], folder, { XDG_STATE_HOME: folder })).stdout);

  it('has 1,000 columns checked, profiled and compared', async () => {
    const names = Array.from({ length: 1000 }, (_, i) => `c${i}`);
    const select = `SELECT ${names.map((name, i) => `n + ${i} AS ${name}`)} FROM generate_series(1, 20) n`;
    await inPostgres(
      connection(),
      `CREATE TABLE wide AS ${select}`,
      'CREATE TABLE copy AS TABLE wide',
      'UPDATE copy SET c999 = 0 WHERE c0 = 7',
    );
    const diffs = ['join', 'stream', 'checksum'].map((strategy) => ({
      type: 'rows_match',
      key: ['c0'],
      strategy,
      target: { table: 'copy' },
    }));
    const checks = [...diffs, { type: 'gt', columns: names, value: 0 }, ...discovery];
    const run = await runWith(postgres, {
      connections: { db: connection() },
      tables: [{ table: 'wide', checks }],
    });
    expect(statuses(run)).toEqual(['fail', 'fail', 'fail', ...[...names, ...discovery].map(() => 'pass')]);
    expect(run.results.at(-3).findings[0].rows).toHaveLength(1000);
    for (const { details } of run.results.slice(0, 3))
      expect(details).toMatchObject({ equal: 19, by_column: { c999: 1 } });
  });

  it('has the last byte of a 50 MB cell compared and checked', async () => {
    const folder = folderWith();
    const cell = (last) => `SELECT 1 AS id, repeat('x', 50000000) || '${last}' AS v`;
    await inPostgres(connection(), `CREATE TABLE big AS ${cell(1)}`);
    await inDuckdb(`COPY (${cell(2)}) TO '${join(folder, 'big.parquet')}'`);
    const { results } = await diff(folder, connection(), 'big.parquet', '--key', 'id');
    expect(results[0].details, results[0].message).toMatchObject({ changed: 1 });
    expect(JSON.stringify(results).length).toBeLessThan(10_000);
    const checks = [
      ...['1$', '2$'].map((pattern) => ({ type: 'matches', columns: ['v'], pattern })),
      ...discovery,
    ];
    const run = await runWith(postgres, {
      connections: { db: connection() },
      tables: [{ table: 'big', checks }],
    });
    expect(statuses(run).slice(0, 4)).toEqual(['pass', 'fail', 'pass', 'pass']);
    expect(run.summary.error).toBe(0);
    expect(JSON.stringify(run).length).toBeLessThan(30_000);
  });

  it.runIf(process.env.DQ_TEST_HUGE)('has 5,000 tables compared, checked and searched for keys', async () => {
    const create = (from) =>
      `DO $$ BEGIN FOR i IN ${from}..${from + 499} LOOP EXECUTE format('CREATE VIEW many.t%s AS SELECT 1 AS id; CREATE VIEW copy.t%s AS SELECT 1 AS id', i, i); END LOOP; END $$`;
    await inPostgres(
      connection(),
      'CREATE SCHEMA many',
      'CREATE SCHEMA copy',
      ...Array.from({ length: 10 }, (_, i) => create(i * 500)),
    );
    const { summary } = await diff(
      folderWith(),
      connection(),
      connection(),
      '--schema',
      'many=copy',
      '--level',
      'counts',
    );
    // Schemas, counts, structure and sequences of each, and the routines of all.
    expect(summary).toMatchObject({ pass: 20_001, error: 0 });
    const checks = [{ type: 'not_null', columns: ['id'] }, { type: 'keyfinder' }];
    const tables = Array.from({ length: 5000 }, (_, i) => ({ table: `many.t${i}`, checks }));
    const run = await runWith(postgres, { connections: { db: connection() }, tables });
    expect(run.summary).toMatchObject({ pass: 10_000, error: 0 });
  });
});

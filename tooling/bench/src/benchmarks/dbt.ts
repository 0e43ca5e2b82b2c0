import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Benchmark, Workbench } from '../benchmark.js';
import { countries, orders, statuses } from '../data/orders.js';
import { dqEntry } from '../paths.js';
import { dq } from '../tools/dq.js';
import { install, programFolder } from '../venv.js';

const version = '1.10.23';
const venv = { name: 'dbt', requirements: [`dbt-core==${version}`, 'dbt-postgres==1.10.2'] };
const quiet = ['--no-send-anonymous-usage-stats', '--no-version-check'];
const names = Array.from({ length: 10 }, (_, i) => `orders${i}`);

/** Twenty tests, of which the one on `email` fails. */
function testsOf(position: number): object[] {
  const on = (test: string, column_name: string, rest = {}, where?: string): object => ({
    [test]: { column_name, ...rest, config: { where } },
  });
  const columns = orders(1)
    .columns.map(({ name }) => name)
    .filter((name) => name !== 'note');
  const quantities = Array.from({ length: 20 }, (_, i) => i + 1);
  const tests = [
    on('unique', 'id'),
    on('relationships', 'id', {
      to: `source('shop', '${names[(position + 1) % names.length]}')`,
      field: 'id',
    }),
    on('accepted_values', 'status', { values: statuses }),
    on('accepted_values', 'country', { values: countries }),
    on('accepted_values', 'quantity', { values: quantities }),
    ...columns.map((name) => on('not_null', name)),
    ...columns
      .filter((name) => name !== 'email')
      .map((name) => on('not_null', name, {}, `status = '${statuses[0]}'`)),
  ];
  return tests.slice(0, 20).map((test, i) => {
    const [[name, keys] = []] = Object.entries(test);
    return { [String(name)]: { ...keys, name: `t${position}_${i}` } };
  });
}

async function writeProject(workbench: Workbench): Promise<void> {
  const tables = names.map((name) => orders(workbench.rows, name));
  const {
    hostname: host,
    port,
    pathname,
    username: user,
    password,
  } = new URL(await workbench.postgres('dbt', tables));
  const dev = {
    type: 'postgres',
    host,
    port: Number(port),
    dbname: pathname.slice(1),
    schema: 'public',
    user,
    password,
  };
  mkdirSync(join(workbench.folder, 'models'), { recursive: true });
  workbench.writeJson('dbt_project.yml', { name: 'shop', profile: 'shop' });
  workbench.writeJson('profiles.yml', { shop: { target: 'dev', outputs: { dev } } });
  workbench.writeJson('models/sources.yml', {
    sources: [
      { name: 'shop', schema: 'public', tables: names.map((name, i) => ({ name, data_tests: testsOf(i) })) },
    ],
  });
  await install(venv);
  rmSync(join(workbench.folder, 'dq.yaml'), { force: true });
  const there = { cwd: workbench.folder, stdio: 'pipe' } as const;
  execFileSync(join(programFolder(venv), 'dbt'), ['parse', ...quiet], there);
  execFileSync(process.execPath, [dqEntry, 'import', 'dbt'], there);
  process.env.DQ_DBT_PASSWORD = password;
}

export const benchmarks: Benchmark[] = [2, 4, 8].map((threads) => ({
  name: `dbt-threads-${threads}`,
  about: `200 tests on 10 PostgreSQL tables, beside dbt test with ${threads} threads`,
  rows: 1_000_000,
  target: { speedup: 4 },
  async prepare(workbench) {
    await writeProject(workbench);
    return {
      dq: dq(['run', 'dq.yaml'], (results) => {
        assert.equal(results.length, 200);
        assert.equal(results.filter(({ status }) => status !== 'pass').length, names.length);
      }),
      peer: {
        label: `dbt ${version}`,
        venv,
        command: ['dbt', 'test', '--threads', String(threads), ...quiet],
        verify: ({ stdout }) => assert.match(stdout, /PASS=190 WARN=0 ERROR=10 /),
      },
    };
  },
}));

import { execFile } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dq, folderWith, postgres } from '@dq/fixtures';
import { run } from '@dq/library';
import { expect, it, onTestFinished } from 'vitest';
import { builtInCases, packageCases, projectFiles, testedModels } from './project.js';

const program = join(process.env.DQ_ENGINES ?? '/opt/dq-engines', 'dbt/bin/dbt');
const isMissing = !existsSync(program) && !process.env.DQ_REQUIRE_ENGINES;

/** A folder with dbt_utils, dbt_expectations and dbt_date, which no registry of Python or npm has. */
const packages = process.env.DQ_DBT_PACKAGES;
const cases = packages ? [...builtInCases, ...packageCases] : builtInCases;

const password = 'DQ_TEST_DBT_PASSWORD';

async function outputOn(adapter: string) {
  if (adapter === 'duckdb') return { output: { type: 'duckdb', path: 'shop.duckdb' }, env: {} };
  const { connection, drop } = await postgres.load([]);
  onTestFinished(drop);
  const url = new URL(typeof connection === 'string' ? connection : String(connection.url));
  const place = {
    host: url.hostname,
    port: Number(url.port),
    dbname: url.pathname.slice(1),
    schema: 'marts',
  };
  return {
    output: { type: 'postgres', ...place, user: url.username, password: `{{ env_var('${password}') }}` },
    env: { [password]: url.password },
  };
}

const read = (folder: string, name: string) => JSON.parse(readFileSync(join(folder, 'target', name), 'utf8'));

it.skipIf(isMissing || postgres.skip).each(['duckdb', 'postgres'])(
  "gives dbt's verdicts on %s",
  { timeout: 400_000 },
  async (adapter) => {
    const { output, env } = await outputOn(adapter);
    const folder = folderWith(projectFiles(cases, { dev: output }));
    const dbt = (...args: string[]) =>
      new Promise<string>((resolve) => {
        const quiet = ['--no-send-anonymous-usage-stats', '--no-version-check'];
        const own = { ...process.env, ...env, TZ: 'UTC' };
        execFile(program, [...args, ...quiet], { cwd: folder, env: own }, (_, printed) => resolve(printed));
      });
    if (packages) cpSync(packages, join(folder, 'dbt_packages'), { recursive: true });
    expect(await dbt('run')).toContain('Completed successfully');
    await dbt('source', 'freshness');
    const sources = read(folder, 'sources.json').results;
    await dbt('test');
    const { nodes } = read(folder, 'manifest.json');
    const theirs = Object.fromEntries(
      read(folder, 'run_results.json').results.map(({ unique_id, status }) => [
        nodes[unique_id].name,
        status,
      ]),
    );
    expect(cases.map((_, i) => testedModels.map((model) => theirs[`${model}_${i}`]).join(' '))).toEqual(
      cases.map((each) => each[4]),
    );
    expect(theirs.unique_caseless_v).toBe('fail');

    const imported = await dq(['import', 'dbt'], folder);
    expect(imported.stderr).toMatch(/^(Not carried over: .*frozen_.*\n){4}Wrote \d+ checks/);
    const { results } = await run('dq.yaml', { folder, env });
    const statusOf = (name: string) => {
      const own = results.filter((result) => [name, `${name}_warning`].includes(result.name));
      const worst = ['error', 'fail', 'warn', 'pass'].flatMap((status) =>
        own.filter((each) => each.status === status),
      )[0];
      return worst?.status === 'error' ? worst.message : worst?.status;
    };
    const frozen = results.filter(({ check }) => check === 'not_checked').map(({ name }) => name);
    expect(frozen.sort()).toEqual(['clock', 'columns', 'ephemeral', 'query'].map((kind) => `frozen_${kind}`));
    const kept = Object.entries(theirs).filter(([name]) => !frozen.includes(name));
    expect(Object.fromEntries(kept.map(([name]) => [name, statusOf(name)]))).toEqual(
      Object.fromEntries(kept),
    );
    expect(sources).toHaveLength(6);
    expect(sources.map(({ unique_id }) => statusOf(`freshness_raw_${unique_id.split('.').at(-1)}`))).toEqual(
      sources.map(({ status }) => status.replace('error', 'fail')),
    );
    expect(
      results.filter(({ tags }) => tags?.includes('contract')).map(({ name, status }) => `${name} ${status}`),
    ).toEqual([
      'contract pass',
      'not_null(id) pass',
      'unique(id) pass',
      'expression pass',
      'references(id) pass',
      'not_null(note) fail',
    ]);
  },
);

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openEngine } from '@dq/connector-duckdb';
import { duckdb, folderWith, inMysql, inPostgres, inSqlite, postgres, sqlite } from '@dq/fixtures';
import { run } from '@dq/library';
import { findPostgresProgram, findProgram } from '@dq/servers';
import { expect, onTestFinished } from 'vitest';

async function inDuckdbFile(path, ...statements) {
  const engine = await openEngine({ path });
  await engine.execute(statements, new AbortController().signal).finally(engine.close);
}

export function execute({ engine, connection }, ...statements) {
  if (engine === postgres) return inPostgres(connection, ...statements);
  if (engine === sqlite) return inSqlite(connection, ...statements);
  if (engine === duckdb) return inDuckdbFile(connection, ...statements);
  return inMysql(connection, "SET sql_mode = ''", ...statements);
}

/** A database made with the engine's own SQL. */
export async function database(engine, ...statements) {
  const { connection, drop } = await engine.load([]);
  onTestFinished(drop);
  await execute({ engine, connection }, ...statements);
  return { engine, connection };
}

function clientOf(engine, url) {
  if (engine === postgres) return [findPostgresProgram('psql'), '-Xq', '-v', 'ON_ERROR_STOP=1', url];
  const { hostname, port, username, pathname } = new URL(url);
  const program = findProgram(engine.name, 'mysql') ?? findProgram(engine.name, 'mariadb');
  return [program, '--no-defaults', '-h', hostname, '-P', port, '-u', username, pathname.slice(1)];
}

/** Applies a script with the engine's own client, in a session whose defaults differ from dq's. DuckDB's is its library. */
export async function apply({ engine, connection }, script) {
  if (engine === duckdb) return inDuckdbFile(connection, "SET TimeZone = 'Asia/Tokyo'", script);
  if (engine === sqlite) return inSqlite(connection, script);
  const [program, ...args] = clientOf(engine, connection);
  const env = {
    ...process.env,
    MYSQL_PWD: new URL(connection).password,
    PGTZ: 'Asia/Tokyo',
    PGDATESTYLE: 'German',
    PGCLIENTENCODING: 'LATIN1',
  };
  const { status, stderr } = spawnSync(program, args, { input: script, env, encoding: 'utf8' });
  expect(status, stderr).toBe(0);
}

/** Runs a plan with these options. */
export const diff = (source, target, options = {}) =>
  run({
    connections: { source: source.connection, target: target.connection },
    samples: 0,
    compare: { source: 'source', target: 'target', structure: 'skip', ...options },
  });

export const rowResults = ({ results }) => results.filter(({ check }) => check === 'rows_match');

export async function writeFix(source, target, options = {}) {
  const path = join(folderWith({}), 'fix.sql');
  const { results } = await diff(source, target, { ...options, fix_sql: path });
  expect(results.filter(({ status }) => status === 'error').map(({ message }) => message)).toEqual([]);
  return { path, results, script: readFileSync(path, 'utf8') };
}

export const listedIn = (script) => script.split('-- Not mended:\n')[1]?.trimEnd().split('\n') ?? [];

export async function expectEqual(source, target, options) {
  const results = rowResults(await diff(source, target, options));
  expect(results.length).toBeGreaterThan(0);
  expect(
    results.filter(({ status }) => status !== 'pass').map(({ table, message }) => `${table}: ${message}`),
  ).toEqual([]);
}

/** The script lists nothing, and after it has been applied twice no row differs. */
export async function expectMended(source, target, options) {
  const { script } = await writeFix(source, target, options);
  expect(listedIn(script)).toEqual([]);
  await apply(target, script);
  await apply(target, script);
  await expectEqual(source, target, options);
  return script;
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dq, folderWith, inDuckdb } from '@dq/fixtures';
import { describe, expect, it } from 'vitest';

const connections = { old: 'old.duckdb', new: 'new.duckdb' };
const plan = { source: 'old', target: 'new', zero_dates: null };

/** Runs a plan that is in a folder below the current one. */
async function runPlan(compare: object, ...flags: string[]) {
  const cwd = folderWith({ 'plans/dq.json': { connections, compare } });
  await inDuckdb(
    ...['old', 'new'].map((name) => `ATTACH '${join(cwd, 'plans', name)}.duckdb' AS ${name}_db`),
    'CREATE TABLE old_db.a AS SELECT 1 AS id',
    'CREATE TABLE new_db.a (id int)',
    "CREATE TABLE old_db.b AS SELECT DATE '2026-01-01' AS born",
    "CREATE TABLE new_db.b AS SELECT '2026-01-01' AS born",
  );
  const { stdout } = await dq(['run', 'plans/dq.json', ...flags, '--format', 'json'], cwd);
  return { cwd, results: JSON.parse(stdout).results };
}

describe("dq run, with flags in place of a plan's options", () => {
  it("replaces a table's level too, and sets the files of rows aside", async () => {
    const own = { accept: 'none.jsonl', tables: { a: { level: 'rows' } } };
    const { results } = await runPlan({ ...plan, ...own }, '--level', 'fit');
    expect(results.map(({ check, status }) => `${check} ${status}`)).toEqual(['fits pass', 'fits pass']);
  });

  it('writes to the current folder, and names zero_dates only for a table with dates', async () => {
    const { cwd, results } = await runPlan([plan], '--fix-sql', 'fix.sql');
    expect(readFileSync(join(cwd, 'fix.sql'), 'utf8')).toContain('-- a: 1 insert');
    const lenient = results.filter(({ scope }) =>
      scope.notes.some(({ text }) => text.includes('zero dates')),
    );
    expect(lenient.map(({ table, check }) => `${table} ${check}`).sort()).toEqual([
      'b rows_match',
      'b schema_matches',
    ]);
  });

  it('refuses them for a suite that has no plan', async () => {
    const suite = {
      connections: { a: 'a.csv' },
      tables: [{ checks: [{ type: 'not_null', columns: ['id'] }] }],
    };
    const cwd = folderWith({ 'dq.json': suite, 'a.csv': 'id\n1\n' });
    const { code, stderr } = await dq(['run', 'dq.json', '--recheck', '5s'], cwd);
    expect([code, stderr]).toEqual([2, expect.stringContaining('no suite has a compare key')]);
  });
});

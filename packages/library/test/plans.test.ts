import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, inDuckdb } from '@dq/fixtures';
import { compare, defineReporter, HardFailError, run, z } from '@dq/library';
import { describe, expect, it, onTestFinished, vi } from 'vitest';

function desk(more = {}) {
  const folder = folderWith({
    'a/users.csv': 'id,fname,city,pw\n1,Ada,Rome,x\n',
    'b/accounts.csv': 'id,first_name,city,pw\n1,Ada,Rome,y\n',
    'a/orders.csv': 'id,total,pw\n1,5,p\n2,6,q\n',
    'b/orders.csv': 'id,total,pw\n1,5,p\n2,6,q\n',
    'a/tmp_1.csv': 'id\n1\n',
    ...more,
  });
  vi.stubEnv('XDG_STATE_HOME', join(folder, 'state'));
  onTestFinished(() => void vi.unstubAllEnvs());
  return folder;
}

const connections = { old: 'a', new: 'b' };
const users = { to: 'accounts', rename: { fname: 'first_name' }, exclude: ['pw'], reason: 'hashed anew' };
const plan = { source: 'old', target: 'new', skip: { 'tmp_%': 'scratch' }, tables: { users } };
const runPlan = (folder, changes = {}, options = {}) =>
  run({ connections, compare: [{ ...plan, ...changes }] }, { folder, ...options });

const notes = ({ scope }) => scope.notes.map(({ text }) => text);
const faults = ({ results }) =>
  results.filter(({ status }) => status !== 'pass').map(({ table, check }) => `${table} ${check}`);
const tablesOf = ({ results }) => [...new Set(results.map(({ table }) => table))].sort();

describe('a plan', () => {
  it('passes a faithful migration, and gives its reasons', async () => {
    const results = await runPlan(desk());
    expect([results.ok, tablesOf(results)]).toEqual([true, ['orders', 'users']]);
    expect(notes(results)).toEqual(
      expect.arrayContaining([
        'table left out (scratch): tmp_1',
        'table renamed: users=accounts',
        'column left out (hashed anew): users.pw',
      ]),
    );
  });

  it("keeps one table's exclusion from the others", async () => {
    const folder = desk({ 'b/orders.csv': 'id,total,pw\n1,5,p\n2,6,other\n' });
    expect(faults(await runPlan(folder))).toEqual(['orders rows_match']);
  });

  it('compares a table that appears on both sides', async () => {
    const folder = desk({ 'a/late.csv': 'id\n1\n', 'b/late.csv': 'id\n' });
    expect(faults(await runPlan(folder))).toEqual(['late counts_match', 'late rows_match']);
  });

  it('fails on a table that is dropped', async () => {
    const folder = desk();
    rmSync(join(folder, 'b/orders.csv'));
    expect(faults(await runPlan(folder))).toEqual(['orders table_exists']);
  });

  it('takes a level under a table', async () => {
    const results = await runPlan(desk(), { tables: { users, orders: { level: 'schema' } } });
    expect(results.filter({ table: 'orders' }).map(({ check }) => check)).toEqual(['schema_matches']);
  });

  it('leaves out one-sided tables with only_common, and names them', async () => {
    const results = await runPlan(desk(), { tables: {}, only_common: true });
    expect([results.ok, tablesOf(results)]).toEqual([true, ['orders']]);
    expect(notes(results)).toContain('table left out (only in the target): accounts');
  });

  it('leaves out views with views: false, but not one that stands for a table', async () => {
    const folder = desk();
    const made = (file, ...statements) =>
      inDuckdb(
        `ATTACH '${join(folder, file)}' AS d`,
        'USE d',
        'CREATE VIEW v AS SELECT 1 AS id',
        ...statements,
      );
    await made('a.duckdb', 'CREATE TABLE t AS SELECT 1 AS id');
    await made('b.duckdb', 'CREATE VIEW t AS SELECT 2 AS id');
    const results = await compare('a.duckdb', 'b.duckdb', { folder, views: false });
    expect(faults(results)).toEqual(['t rows_match']);
    expect(notes(results)).toContain('view left out: v');
  });

  it('pairs a table that it names with its default schema', async () => {
    const folder = desk();
    await inDuckdb(`ATTACH '${join(folder, 'a.duckdb')}' AS d`, 'CREATE TABLE d.t AS SELECT 1 AS id');
    await inDuckdb(`ATTACH '${join(folder, 'b.duckdb')}' AS d`, 'CREATE TABLE d.u AS SELECT 1 AS id');
    const map = [{ source: 'main.t', target: 'main.u' }];
    expect(faults(await compare('a.duckdb', 'b.duckdb', { folder, map }))).toEqual([]);
  });

  it('is narrowed by select', async () => {
    const results = await runPlan(desk(), {}, { select: ['orders.counts_match'] });
    expect(results.results.map(({ table, check }) => [table, check])).toEqual([['orders', 'counts_match']]);
  });

  it.each([
    ['skp: [x]', /dq.yaml:5:\d+: .*Did you mean skip\?/],
    ['tables: { userz: { trim: true } }', /dq.yaml:5:\d+: .*no table userz. Did you mean users\?/],
    ['tables: { users: { to: acounts } }', /dq.yaml:5:\d+: .*Did you mean accounts\?/],
    ['tables: { orders: { key: idd } }', /dq.yaml:5:\d+: .*Did you mean id\?/],
    ['tables: { orders: { exclud: id } }', /dq.yaml:5:\d+: .*Did you mean exclude\?/],
    ['threshold: 1', /dq.yaml:5:\d+: .*1 is ambiguous/],
  ])('is refused with its line for %s', async (line, message) => {
    const text = `connections: { old: a, new: b }\ncompare:\n  - source: old\n    target: new\n    ${line}\n`;
    await expect(run('dq.yaml', { folder: desk({ 'dq.yaml': text }) })).rejects.toThrow(message);
  });

  it.each([
    ['a side cannot be listed', { ...connections, new: 'gone.duckdb' }, plan],
    ['a table that it names is gone', connections, { ...plan, tables: { gone: {} } }],
  ])('still sends its reports when %s', async (_, connections, entry) => {
    const deliver = vi.fn();
    const plugins = [defineReporter({ type: 'spy', description: 'Listens', options: z.object({}), deliver })];
    await run({ plugins, connections, compare: [entry], reports: [{ type: 'spy' }] }, { folder: desk() });
    expect(deliver.mock.calls[0][0].results).toMatchObject([
      { status: 'error', message: expect.stringContaining('gone') },
    ]);
  });
});

describe('a choice of tables', () => {
  it.each([
    [{ tables: ['orders', 'usrs%'] }, 'No table matches usrs%. Did you mean users?'],
    [{ tables: ['ord%', 'usrs'] }, 'no table usrs. Did you mean users?'],
    [{ map: [{ source: 'usrs', target: 'accounts' }] }, 'no table usrs. Did you mean users?'],
    [{ tables: ['orders'], map: [{ source: 'ordrs', target: 'x' }] }, 'Did you mean orders?'],
    [{ schema: 'nope' }, 'no table in a schema nope'],
    [{ tables: ['orders'], exclude_tables: ['ord%'] }, 'no table to compare'],
    [
      { rename: { fnam: 'first_name' }, map: [{ source: 'users', target: 'accounts' }] },
      'Did you mean fname?',
    ],
  ])('is an error with %j', async (options, message) => {
    await expect(compare('a', 'b', { folder: desk(), ...options })).rejects.toThrow(message);
  });

  it('is an error where it names neither of two files', async () => {
    const comparing = compare('a/orders.csv', 'b/orders.csv', { folder: desk(), tables: ['ordrs'] });
    await expect(comparing).rejects.toThrow('Did you mean orders?');
  });

  it.each([
    [{ tables: ['orders'] }, 'any table but orders left out'],
    [{ tables: ['ord%'] }, '3 tables left out (not chosen): tmp_1, users, accounts'],
    [{ tables: ['orders', { source: 'users', target: 'accounts' }] }, 'table left out (not chosen): tmp_1'],
    [{ exclude_tables: ['tpm%'] }, 'table named but not found (the exclusion matched nothing): tpm%'],
  ])('is in the scope with %j', async (options, note) => {
    expect(notes(await compare('a', 'b', { folder: desk(), ...options }))).toContain(note);
  });

  it('hints at the table that an unpaired one looks like', async () => {
    const results = await compare('a', 'b', { folder: desk() });
    expect(results.get('table_exists', undefined, 'users').message).toContain('It looks like accounts');
    expect(results.get('table_exists', undefined, 'tmp_1').message).toBe('tmp_1 is only in source.');
  });
});

describe('an option among many tables', () => {
  const all = { exclude_tables: ['tmp%'], map: [{ source: 'users', target: 'accounts' }] };
  const sound = { ...all, rename: { fname: 'first_name' }, exclude: ['users.pw'] };
  const changed = { 'b/orders.csv': 'id,total,pw\n1,5,p\n2,6,other\n' };

  it('applies to the table that its name starts with', async () => {
    expect(faults(await compare('a', 'b', { folder: desk(changed), ...sound }))).toEqual([
      'orders rows_match',
    ]);
  });

  it('applies to every table that has the column', async () => {
    expect((await compare('a', 'b', { folder: desk(changed), ...sound, exclude: ['pw'] })).ok).toBe(true);
  });

  it('filters the tables that have the columns, and lists the rest', async () => {
    const results = await compare('a', 'b', { folder: desk(changed), ...sound, where: 'total < 6' });
    expect([results.ok, results.get('counts_match', undefined, 'users').details.source_rows]).toEqual([
      true,
      1,
    ]);
    expect(notes(results)).toContain(
      'where total < 6 not applied to the tables that lack its columns: users',
    );
  });

  it('allows new columns, and names them', async () => {
    const folder = desk({ 'b/orders.csv': 'id,total,pw,extra\n1,5,p,e\n2,6,q,e\n' });
    const results = await compare('a', 'b', { folder, ...sound, allow_new_columns: true });
    expect([results.ok, notes(results)]).toEqual([
      true,
      expect.arrayContaining(['column left out (new in the target): orders.extra']),
    ]);
  });

  it('does not take a lost column for a new one', async () => {
    const folder = desk({ 'b/orders.csv': 'id,pw\n1,p\n2,q\n' });
    expect((await compare('a', 'b', { folder, ...sound, allow_new_columns: true })).ok).toBe(false);
  });
});

it('fails the table_exists of an earlier --save once the table appears', async () => {
  const checks = [{ type: 'table_exists', target: { connection: 'target', table: 'orders' } }];
  const tables = [{ connection: 'source', table: 'orders', checks }];
  const results = await run({ connections: { source: 'a', target: 'b' }, tables }, { folder: desk() });
  expect(results.results).toMatchObject([
    { status: 'fail', message: expect.stringContaining('nothing compares') },
  ]);
});

describe('resume', () => {
  async function resumedAfter(text) {
    const folder = desk({ 'a/bad.csv': 'id,v\n1,x\n', 'b/bad.csv': 'id,v\n1\n' });
    const options = { folder, tables: ['orders', 'bad'] };
    expect((await compare('a', 'b', options)).exitCode).toBe(2);
    if (text) writeFileSync(join(folder, 'b/orders.csv'), text);
    return (await compare('a', 'b', { ...options, resume: true })).get('rows_match', undefined, 'orders');
  }

  it.each([
    ['was emptied', 'id,total,pw\n'],
    ['had a value changed', 'id,total,pw\n1,5,p\n2,7,q\n'],
    ['lost a column', 'id,total\n1,5\n2,6\n'],
  ])('redoes a finished table that %s', async (_, text) => {
    expect((await resumedAfter(text)).status).toBe('fail');
  });

  it.each([
    ['was taken out of the file', (file) => writeFileSync(file, '')],
    ['has expired', () => vi.setSystemTime('2999-01-02')],
  ])('redoes a finished table whose accepted difference %s', async (_, change) => {
    onTestFinished(() => void vi.useRealTimers());
    const folder = desk({
      'a/bad.csv': 'id,v\n1,x\n',
      'b/bad.csv': 'id,v\n1\n',
      'b/orders.csv': 'id,total,pw\n1,5,p\n2,7,q\n',
    });
    const file = join(folder, 'ok.jsonl');
    async function orders(more) {
      const results = await compare('a', 'b', { folder, tables: ['orders', 'bad'], ...more });
      return results.get('rows_match', undefined, 'orders').status;
    }
    await orders({ save_accepted: file });
    writeFileSync(file, readFileSync(file, 'utf8').replace('{', '{"until":"2999-01-01",'));
    expect(await orders({ accept: file })).toBe('pass');
    change(file);
    expect(await orders({ accept: file, resume: true })).toBe('fail');
  });

  it('redoes a finished table whose file of keys has changed', async () => {
    const folder = desk({
      'a/bad.csv': 'id,v\n1,x\n',
      'b/bad.csv': 'id,v\n1\n',
      'b/orders.csv': 'id,total,pw\n1,5,p\n2,7,q\n',
      'keys.bad.csv': 'id\n1\n',
    });
    async function orders(id, resume) {
      writeFileSync(join(folder, 'keys.orders.csv'), `id\n${id}\n`);
      const options = { folder, tables: ['orders', 'bad'], key: 'id', keys_from: 'keys.csv', resume };
      return (await compare('a', 'b', options)).get('rows_match', undefined, 'orders').status;
    }
    expect([await orders(1, false), await orders(2, true)]).toEqual(['pass', 'fail']);
  });

  it('says in the scope when a kept result was taken', async () => {
    const kept = await resumedAfter();
    expect(notes(kept)).toContain(`kept from an earlier run, taken at ${kept.details.taken_at}`);
  });
});

describe('failOn', () => {
  const suite = (more) => ({
    connections: { a: 'a' },
    tables: [{ table: 'orders', checks: [{ type: 'row_count', min: 9, severity: 'warn', ...more }] }],
  });

  it.each([
    ['fail', 0],
    ['warn', 1],
  ])('%s gives a warning the exit code %i', async (failOn, exitCode) => {
    expect(await run(suite(), { folder: desk(), failOn })).toMatchObject({ exitCode, ok: exitCode === 0 });
  });

  it('warn makes a warning with hard_fail throw', async () => {
    await expect(run(suite({ hard_fail: true }), { folder: desk(), failOn: 'warn' })).rejects.toThrow(
      HardFailError,
    );
  });
});

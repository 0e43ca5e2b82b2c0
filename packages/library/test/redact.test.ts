import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { defineCheck, rowCheck, sql, task, z } from '@dq/core';
import { dq, folderWith, onEachEngine } from '@dq/fixtures';
import { compare, diff, run } from '@dq/library';
import { runOn, useTables } from '@dq/testkit';
import { describe, expect, it } from 'vitest';

/** Every secret text holds the first, and every secret number the second. */
const canary = /canary|7391/i;

const csv = (header, row, count = 60) =>
  `${[header, ...Array.from({ length: count }, (_, i) => row(i + 1))].join('\n')}\n`;

const user = (i) => `${i},${i % 2 ? 'Rome' : 'Oslo'},canary${i % 30},${i === 60 ? 73919999 : 739100 + i}`;
const account = (i) =>
  i > 54 ? `${i + 100},Rome,canary-new,739100` : i % 9 ? user(i) : `${i},Rome,CANARY,73910`;

const desk = (more = {}) =>
  folderWith({
    'a/users.csv': csv('id,city,pw,pin', user),
    'b/users.csv': csv('id,city,pw,pin', account),
    'c/accounts.csv': csv('id,city,secret,pin', account),
    ...more,
  });

const redact = ['pw', 'pin'];
const connections = { a: 'a', b: 'b', c: 'c' };

function written(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return paths
    .filter((path) => !/[\\/][abc][\\/]\w+\.csv$/.test(path))
    .map((path) => readFileSync(path, 'utf8'));
}

/** Times, ids and temporary names are random, so they may hold any digits. */
const withoutNoise = (text) =>
  text.replace(/[\da-f]{8}-[\da-f-]{27}|[\da-f]{12,}|\/tmp\/\S+|id: '[\da-f-]+'/g, '');

async function everything(check, { table = {}, plugins = [], folder = desk(), hide = redact } = {}) {
  const lines = [];
  const side = table.query ? table : { table: 'users', ...table };
  const suite = {
    connections,
    plugins,
    history: true,
    tables: [{ connection: 'a', ...side, checks: [check] }],
  };
  const options = { folder, redact: hide, verbose: true, logger: (line) => lines.push(line) };
  const { results } = await run(suite, { ...options, failedRows: { folder: 'failed' } });
  const shown = inspect(results, { depth: null, maxArrayLength: null, maxStringLength: null });
  return { result: results[0], text: withoutNoise([shown, ...lines, ...written(folder)].join('\n')) };
}

const b = { connection: 'b' };
const c = { connection: 'c', table: 'accounts' };
const rows = { type: 'rows_match', target: b, key: ['id'], out: 'out.csv' };
const failures = (query) => ({ type: 'sql', only_failures_mode: true, sql: query });

const cases = [
  ['fail', { type: 'matches', columns: ['pw'], pattern: '^x' }],
  ['fail', { type: 'eq', columns: ['city'], value: 'Rome' }],
  ['fail', { type: 'format', columns: ['pw'], format: 'email' }],
  ['fail', { type: 'unique', columns: ['pw'] }],
  ['fail', { type: 'determines', columns: ['city'], dependents: ['pw'] }],
  ['fail', { type: 'max', columns: ['pin'], max: 5 }],
  ['pass', { type: 'median', columns: ['pin'], min: 5 }],
  ['fail', { type: 'sum', columns: ['pw'], min: 5 }],
  ['fail', { type: 'outliers', columns: ['pin'] }],
  ['skipped', { type: 'stable', columns: ['pin'], measure: 'max' }, 'error'],
  ['fail', { type: 'references', columns: ['pw'], target: b, target_columns: ['city'] }],
  ['fail', { type: 'expression', sql: 'length(pw) > 50' }],
  ['error', { type: 'expression', sql: 'error(pw)' }],
  ['error', { type: 'expression', sql: 'CAST(pin AS TINYINT) > 0' }],
  ['fail', failures('SELECT id, upper(pw) AS shout FROM {{table_fullname}}')],
  ['fail', failures('SELECT * FROM (SELECT pw AS city FROM users) t')],
  ['fail', failures('SELECT * FROM users t(a, b, c, d)')],
  ['fail', failures('SELECT id, to_json(u) AS j FROM users u')],
  ['fail', failures('SELECT #3 AS x FROM users')],
  ['fail', failures('SELECT pw AS x, x AS y FROM users')],
  ['fail', failures('SELECT * RENAME (pw AS x) FROM users')],
  ['fail', failures('SELECT city FROM users UNION SELECT pw FROM users')],
  ['fail', { type: 'sql_result', sql: 'SELECT false AS result, max(pin) AS measure FROM users' }],
  ['pass', { type: 'profile', show_personal: true }],
  ['pass', { type: 'nullcheck', max_distinct: 20, condition: 'id < 4', show_personal: true }],
  ['fail', rows],
  ['error', { ...rows, calculated: { small: 'CAST(pin AS TINYINT)' } }],
  ['fail', { ...rows, strategy: 'checksum', key: ['pw'] }],
  ['fail', { ...rows, key: [] }],
  ['fail', { ...rows, key: ['pin'], recheck: '1ms' }],
  ['fail', { ...rows, target: c, rename: { pw: 'secret' } }],
  ['fail', { ...rows, calculated: { shout: 'upper(pw)' } }],
  ['fail', { type: 'aggregates_match', target: b, min: ['pin'], max: ['pin'] }],
  ['fail', { type: 'aggregates_match', target: b, group_by: ['pw'] }],
];

describe.each(cases)('%s: %j', (status, check, redactedStatus = status) => {
  it('shows a value only without redact, and has the same verdict', async () => {
    const [plain, hidden] = await Promise.all([everything(check, { hide: [] }), everything(check)]);
    expect([plain.result.status, hidden.result.status]).toEqual([status, redactedStatus]);
    expect(plain.text).toMatch(canary);
    expect(hidden.text).not.toMatch(canary);
  });
});

it("a plugin's row check keeps its counts and its other columns", async () => {
  const never = rowCheck({
    type: 'never',
    description: '',
    rule: () => ({ passes: sql`1 = 0`, fault: 'are bad' }),
  });
  const { result, text } = await everything({ type: 'never', columns: ['pw'] }, { plugins: [never] });
  expect(result.message).toMatch(/^60 of 60 rows .*are bad/);
  expect(result.findings[0].rows[0]).toEqual(['1', 'Rome', '***', 'users.csv', '2']);
  expect(text).not.toMatch(canary);
});

it("a plugin's own measure, message and findings are hidden", async () => {
  const tells = defineCheck({
    type: 'tells',
    description: '',
    options: z.strictObject({}),
    plan: (_, { table }) =>
      task({
        measures: { top: { table, input: table.column('pw').sql, aggregate: (input) => sql`max(${input})` } },
        judge: ({ top }) => ({
          status: 'fail',
          message: top,
          measure: top,
          details: { top },
          outputs: [{ kind: 'top', value: top }],
          findings: [{ title: 'Top', columns: ['top'], rows: [[top]] }],
        }),
      }),
  });
  const { result, text } = await everything({ type: 'tells' }, { plugins: [tells] });
  expect(result.status).toBe('fail');
  expect(text).not.toMatch(canary);
});

it('a query keeps the columns that are proved clean', async () => {
  const table = { query: 'SELECT u.id, upper(city) AS town, pw AS word FROM users u' };
  const { result } = await everything({ type: 'eq', columns: ['town'], value: 'x' }, { table, hide: ['pw'] });
  expect(result.findings[0].rows[0]).toEqual(['1', 'ROME', '***']);
});

it('a changed cell shows that it changed', async () => {
  const { result } = await everything(rows);
  const { rows: lines } = result.findings.find(({ id }) => id === 'differing_rows');
  expect(lines.slice(0, 2)).toEqual([
    ['source', '9', 'Rome', '***', '***'],
    ['target', '9', 'Rome', '*** (changed)', '*** (changed)'],
  ]);
});

it.each([['users.pw'], ['%w'], ['us%.PW']])('%s names the column', async (name) => {
  const { result } = await everything({ type: 'unique', columns: ['pw'] }, { hide: [name] });
  expect(result.findings[0].rows[0]).toEqual(['***', '2']);
});

it.each([
  [{ hide: ['pww'] }, /redact names pww, which matches no column\. Did you mean pw\?/],
  [{ hide: ['user.pw'] }, /Did you mean users\.pw\?/],
  [{ table: { redact: ['pinn'] } }, /Did you mean pin\?/],
])('a name that matches nothing stops the run: %j', async (given, message) => {
  await expect(everything({ type: 'unique', columns: ['pw'] }, given)).rejects.toThrow(message);
});

it('a plan takes it at its top and under a table', async () => {
  const tables = { users: { to: 'accounts', rename: { pw: 'secret' }, redact: ['secret'] } };
  const plan = { source: 'a', target: 'c', redact: ['pin'], tables };
  const { results, ok } = await run({ connections, compare: [plan] }, { folder: desk() });
  expect(ok).toBe(false);
  expect(withoutNoise(inspect(results, { depth: null }))).not.toMatch(canary);
});

it('compare() takes it', async () => {
  const { results, ok } = await compare('a/users.csv', 'b/users.csv', { folder: desk(), redact });
  expect(ok).toBe(false);
  expect(withoutNoise(inspect(results, { depth: null }))).not.toMatch(canary);
});

it('diff() takes it', async () => {
  const found = [];
  for await (const row of diff('a/users.csv', 'b/users.csv', { folder: desk(), key: ['id'], redact }))
    found.push(row);
  expect(found[0]).toMatchObject({
    key: { id: '9' },
    target: { pw: '*** (changed)' },
    columns: ['pw', 'pin'],
  });
  expect(JSON.stringify(found)).not.toMatch(canary);
});

it.each([
  [1, ['diff', 'a', 'b', '--verbose', '--out', 'out.csv', '--report', 'r.html', '--report', 'r.md']],
  [0, ['profile', 'a', '--verbose']],
  [0, ['suggest', 'a', '--out', 'new.yaml']],
  [0, ['query', 'a', 'SELECT id, pw AS x, pin + 1 FROM users']],
  [2, ['query', 'a', 'SELECT pw, CAST(pin AS TINYINT) FROM users']],
  [2, ['query', 'a', 'SELECT error(pw), pin FROM users']],
  [1, ['validate', 'row', '-sc', 'a', '-tc', 'b', '-tbls', 'users', '-pk', 'id', '-hash', '*']],
])('exits with %i and shows no value: dq %j', async (code, args) => {
  const folder = desk();
  const ran = await dq([...args, '--redact', 'pw,pin'], folder);
  expect(ran).toMatchObject({ code, stderr: expect.not.stringMatching(/unknown|matches no/i) });
  expect(withoutNoise([ran.stdout, ran.stderr, ...written(folder)].join('\n'))).not.toMatch(canary);
});

onEachEngine('redact', (engine) => {
  const columns = { id: 'int', pw: 'varchar(20)' };
  const connection = useTables(engine, [
    {
      name: 'users',
      columns,
      rows: [
        [1, 'canary "a"'],
        [2, "it's canary"],
      ],
    },
    {
      name: 'copies',
      columns,
      rows: [
        [1, 'canary "a"'],
        [3, 'canary b'],
      ],
    },
  ]);

  it.each([
    ['fail', { type: 'one_of', columns: ['pw'], values: ['x'] }],
    ['fail', { type: 'rows_match', target: { table: 'copies' }, key: ['pw'], recheck: '1ms' }],
    [expect.stringMatching(/error|fail/), { type: 'expression', sql: 'CAST(pw AS DECIMAL) > 0' }],
  ])('shows no value: %#', async (status, check) => {
    const tables = [{ table: 'users', redact: ['pw'], checks: [check] }];
    const { results } = await runOn([engine], { connections: { test: connection() }, tables });
    expect(results[0].status).toEqual(status);
    expect(inspect(results, { depth: null })).not.toMatch(/canary/);
  });
});

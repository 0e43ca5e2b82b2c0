import { dq, folderWith, onEachEngine } from '@dq/fixtures';
import { run } from '@dq/library';
import { runOn, type TestTable, useTables } from '@dq/testkit';
import { expect, it } from 'vitest';
import { type Case, type CheckInput, single, testCases, typed, untyped, verdictOf } from './cases.js';

const v = { columns: ['v'] };

const tables: TestTable[] = [
  single('missing', 'int', [null, null]),
  single('dated', 'date', ['2024-05-02', '2020-01-01', null]),
  single('words', 'varchar(10)', ["it's", 'b', null]),
  single('days', 'date', ['2024-05-02', '2999-01-01']),
  {
    name: 'spans',
    columns: { v: 'int', lo: 'int' },
    rows: [
      [5, 1],
      [5, null],
      [50, null],
      [null, 1],
    ],
  },
];

const cases: Case[] = [
  ['missing', { type: 'gt', ...v, value: 0 }, 'warn'],
  ['missing', { type: 'unique', ...v }, 'warn'],
  ['missing', { type: 'format', ...v, format: 'email' }, 'warn'],
  ['missing', { type: 'gt', ...v, value: 0, nulls: 'fail' }, 'fail 1'],
  ['words', { type: 'expression', sql: 'v <> NULL' }, 'warn'],
  ['spans', { type: 'outliers', ...v, method: 'zscore' }, 'warn 0'],
  ['spans', { type: 'outliers', ...v }, 'warn 0'],
  ['dated', { type: 'not_null', ...v, time_filter: { column: 'v', since: '2024-01-01' } }, 'fail 0.5'],
  ['missing', { type: 'sum', ...v, max: 5 }, 'warn'],
  ['missing', { type: 'sum', ...v, min: 5 }, 'fail'],
  ['spans', { type: 'gt', ...v, value: 0, condition: 'v > 99' }, 'warn'],
  ['spans', { type: 'mean', ...v, min: 5, condition: 'v > 99' }, 'fail'],

  ['spans', { type: 'lt', ...v, value: 9, threshold: '1 row' }, 'pass 0.25'],
  ['spans', { type: 'gt', ...v, value: 9, threshold: { v: '1 row' } }, 'fail 0.5'],
  ['spans', { type: 'gt', ...v, value: 9, threshold: '50%', warn_threshold: { v: '1 row' } }, 'warn 0.5'],
  [
    'spans',
    {
      type: 'references',
      ...v,
      target: { table: 'words' },
      target_columns: 'id',
      threshold: '3 rows',
      warn_threshold: 0,
    },
    'warn 0.75',
  ],
  ['spans', { type: 'unique_together', ...v, threshold: '2 rows', warn_threshold: 0 }, 'warn 0.25'],
  ['spans', { type: 'expression', sql: 'v < 9', threshold: '2 rows', warn_threshold: 0 }, 'warn 0.25'],
  [
    'spans',
    { type: 'determines', ...v, dependents: 'lo', threshold: '2 rows', warn_threshold: 0 },
    'warn 0.25',
  ],

  ['words', { type: 'eq', ...v, value: { column: 'V' } }, /compared with itself/],
  ['words', { type: 'gte', ...v, value: { sql: 'v' } }, /compared with itself/],
  ['spans', { type: 'between', ...v, min: { column: 'v' }, max: 99 }, /compared with itself/],

  ['spans', { type: 'between', ...v, min: { column: 'lo' }, max: 10 }, 'fail 0.25'],
  ['spans', { type: 'between', ...v, min: { column: 'lo' }, max: 10, nulls: 'fail' }, 'fail 0.75'],
  ['days', { type: 'lte', ...v, value: 'now()' }, /cannot be compared with now\(\)/],
  ['spans', { type: 'lt', ...v, value: 'ten' }, /cannot be compared with ten/],
  ['spans', { type: 'lt', ...v, value: { literal: 'ten' } }, 'pass 0', untyped],

  ['words', { type: 'matches', ...v, pattern: '[A-Z]*' }, /nothing could fail/],
  ['words', { type: 'matches', ...v, pattern: '^\\d*' }, /nothing could fail/],
  ['words', { type: 'matches', ...v, pattern: '^x$|\\d?$' }, /nothing could fail/],
  ['words', { type: 'matches', ...v, pattern: '^[a-z]*$', condition: 'id < 3' }, 'fail 0.5'],
  ['words', { type: 'none_of', ...v, values: ['{{quote}}'], condition: 'id < 3' }, 'fail 0.5'],

  ['words', { type: 'not_blank', ...v }, 'pass 0', typed],
  ['words', { type: 'not_blank', ...v, nulls: 'ignore' }, 'pass 0'],

  ['words', { type: 'sql', sql: 'SELECT id FROM {{table_fullname}} WHERE id = 1' }, /only_failures_mode/],
  ['words', { type: 'sql', sql: 'SELECT COUNT(*) FROM {{table_fullname}} WHERE id = 1' }, /true or false/],
  ['words', { type: 'sql', sql: 'SELECT 1 FROM {{table_fullname}} WHERE id = 1' }, /true or false/],
  ...[
    '-- bad rows\nSELECT COUNT(*) FROM {{table_fullname}} WHERE id = 1',
    'SELECT COUNT(DISTINCT (id)) AS n FROM {{table_fullname}} WHERE id = 1',
    'WITH bad AS (SELECT id FROM {{table_fullname}} WHERE id = 1) SELECT COUNT(*) FROM bad',
    'SELECT COUNT(*) AS n, v FROM {{table_fullname}} WHERE id = 1 GROUP BY v',
  ].map((sql): Case => ['words', { type: 'sql', sql }, /true or false/]),
  [
    'words',
    { type: 'sql', sql: 'SELECT 1 AS ok FROM words WHERE id = 1 UNION ALL SELECT 0 FROM words WHERE id = 2' },
    'fail 0.5',
  ],
  ...[
    'SELECT lo FROM {{table_fullname}} WHERE lo < 2',
    'SELECT (lo + 0) AS ok FROM {{table_fullname}} WHERE lo < 2',
    'SELECT MAX(lo) FROM {{table_fullname}} WHERE lo < 2',
    'SELECT CASE WHEN lo < 2 THEN lo END FROM {{table_fullname}}',
    'SELECT SUM(CASE WHEN v > 9 THEN 1 ELSE 0 END) FROM {{table_fullname}}',
    'SELECT * FROM (SELECT lo FROM {{table_fullname}} WHERE lo < 2) bad',
    'SELECT ok FROM (SELECT lo AS ok FROM {{table_fullname}} WHERE lo < 2) bad',
  ].map((sql): Case => ['spans', { type: 'sql', sql }, /no test gave/]),
  ...[
    'SELECT CASE WHEN v < 9 THEN 1 WHEN v >= 9 THEN 0 END AS ok FROM {{table_fullname}}',
    'SELECT (v < 9) ok, v FROM {{table_fullname}}',
    'SELECT COALESCE(v IN (1, 5), TRUE) FROM {{table_fullname}}',
    'WITH t AS (SELECT v, v < 9 AS ok FROM {{table_fullname}}) SELECT t.ok FROM t',
    'SELECT * FROM (SELECT v < 9 AS ok FROM {{table_fullname}}) t',
  ].map((sql): Case => ['spans', { type: 'sql', sql }, 'fail 0.25']),
  ...[
    ['SELECT COUNT(*) FROM {{table_fullname}} WHERE v > 0', /one row whatever/],
    ['SELECT COALESCE(SUM(v), 0) AS n FROM {{table_fullname}}', /one row whatever/],
    ['WITH bad AS (SELECT COUNT(*) AS n FROM {{table_fullname}}) SELECT n FROM bad', /one row whatever/],
    ['SELECT (SELECT COUNT(*) FROM {{table_fullname}}) AS n', /one row whatever/],
    ['SELECT lo, COUNT(*) AS n FROM {{table_fullname}} GROUP BY lo', /too few failures/],
    ['SELECT DISTINCT lo FROM {{table_fullname}}', /too few failures/],
    ['SELECT v FROM {{table_fullname}} LIMIT 1', /too few failures/],
    ['SELECT n FROM (SELECT COUNT(*) AS n FROM {{table_fullname}}) c WHERE n > 0', /too few failures/],
    [
      'WITH c AS (SELECT COUNT(*) AS n FROM {{table_fullname}}) SELECT n FROM c WHERE n > 0',
      /too few failures/,
    ],
    ['SELECT n FROM words w JOIN (SELECT COUNT(*) AS n FROM spans) c ON w.id = 1', /too few failures/],
    ['SELECT id FROM words WHERE id = 1 AND EXISTS (SELECT 1 FROM {{table_fullname}})', /too few failures/],
    ['SELECT s.v FROM (SELECT MAX(v) AS m FROM spans) c JOIN spans s ON s.v = c.m', 'pass 0.25'],
    ['WITH c AS (SELECT v FROM {{table_fullname}}) SELECT v FROM c WHERE v > 0', 'fail 0.75'],
    ['SELECT v, COUNT(*) OVER () AS n FROM {{table_fullname}} WHERE v > 0', 'fail 0.75'],
    ['SELECT v FROM {{table_fullname}} WHERE v = (SELECT MAX(v) FROM spans)', 'pass 0.25'],
  ].map(
    ([sql, verdict]): Case => [
      'spans',
      { type: 'sql', sql, only_failures_mode: true, threshold: '50%' },
      verdict,
    ],
  ),
  [
    'spans',
    {
      type: 'sql',
      sql: 'SELECT v FROM {{table_fullname}} GROUP BY v HAVING COUNT(*) > 1',
      only_failures_mode: true,
    },
    'fail 0.25',
  ],
  [
    'spans',
    {
      type: 'sql',
      sql: 'SELECT COUNT(*) AS n FROM spans HAVING COUNT(*) > 0',
      only_failures_mode: true,
      threshold: '2 rows',
    },
    /too few failures/,
  ],
  ['spans', { type: 'sql', sql: 'SELECT v FROM {{table_fullname}}' }, /true or false/],
  ['words', { type: 'sql', sql: 'SELECT COUNT(*) = 3 FROM {{table_fullname}}' }, 'pass 0'],
  [
    'words',
    { type: 'sql', sql: 'SELECT id > 0 FROM words -- {{table_fullname}}', condition: 'id > 1' },
    /does not read/,
  ],
];

testCases('checks that could pass without checking', tables, cases);

const onCsv = (check: CheckInput, text = 'id,v\n1,a\n2,""\n') =>
  run(
    { connections: { a: 'a.csv' }, tables: [{ checks: [check] }] },
    { folder: folderWith({ 'a.csv': text }) },
  );

it('fails not_blank where an empty cell cannot be told from NULL', async () => {
  expect((await onCsv({ type: 'not_blank', ...v })).results.map(verdictOf)).toEqual(['fail 0.5']);
});

it.each([
  ['id,v\n1,"$4,000"\n2,5\n', '1 of 2 rows (50%) are not a number.'],
  ['id,v\n1,"$4,000"\n2,-5\n', '2 of 2 rows (100%) are not above 0, or are not a number (1).'],
])('says which cells of %j are not numbers', async (text, message) => {
  expect((await onCsv({ type: 'gt', ...v, value: 0 }, text)).results[0]?.message).toBe(
    `${message} To read a number with a currency sign, list the sign in currency.`,
  );
});

it.each([
  ['0.0', '-0.0', 'fail 0.5'],
  ['2024-01-01T01:00:00+01:00', '2024-01-01T00:00:00Z', 'fail 0.5'],
  ['6.50', '6.5', 'fail 0.5'],
  ['6.50', '7.50', 'pass 0'],
  ['01', '1.0', 'pass 0'],
])('finds whether the cells %s and %s are one value', async (first, second, verdict) => {
  const { results } = await onCsv({ type: 'unique', ...v }, `id,v\n1,${first}\n2,${second}\n`);
  expect(results.map(verdictOf)).toEqual([verdict]);
});

it('has a threshold and ignored NULLs in its scope', async () => {
  const { results } = await onCsv({ type: 'unique', ...v, threshold: '250 rows' });
  expect(results[0]?.threshold).toBe('250 rows');
  expect(results[0]?.scope.notes).toEqual(
    expect.arrayContaining([
      { kind: 'leniency', name: 'threshold', text: 'up to 250 rows may fail' },
      { kind: 'leniency', name: 'nulls', default: true, text: 'NULLs not checked' },
    ]),
  );
});

it("keeps a row's text out of the measure of sql_result", async () => {
  const sql = 'SELECT true AS result, MAX(v) AS measure FROM {{table_fullname}}';
  const shown = async (samples: number) => (await onCsv({ type: 'sql_result', sql, samples })).results[0];
  expect(await shown(0)).toMatchObject({ measure: null, findings: [] });
  expect(await shown(5)).toMatchObject({ measure: null, findings: [{ rows: [['a', null]] }] });
});

it.each([
  [{ type: 'not_null', ...v, threshold: 1 }, 'Write 1 row or 100%'],
  [{ type: 'not_null', ...v, threshold: { v: 1 } }, 'Write 1 row or 100%'],
  [{ type: 'not_null', ...v, threshold: '1%', warn_threshold: { v: '2%' } }, 'must be below threshold'],
  [{ type: 'not_null', ...v, threshold: '9%', warn_threshold: { w: '2%' } }, 'w is not one of'],
  [{ type: 'not_null', ...v, threshold: 'many', warn_threshold: '2%' }, 'Expected a share'],
  [{ type: 'percentile', ...v, percentile: 1, max: 5 }, 'Write 1% or 100%'],
  [{ type: 'not_matches', ...v, pattern: '{{banned}}' }, 'takes no variables'],
  [{ type: 'sql', columns: ['id', 'v'], sql: 'SELECT id > 0 FROM {{table_fullname}}' }, 'reads none'],
  [{ type: 'sql_result', columns: ['id', 'v'], sql: 'SELECT true AS result' }, 'reads none'],
])('refuses %j', async (check, reason) => {
  await expect(onCsv(check)).rejects.toThrow(reason);
});

onEachEngine("a query's label", (engine) => {
  const connection = useTables(engine, [single('numbers', 'int', [1, 2])]);
  it('qualifies its columns in any letter case', async () => {
    const checks = ['Recent', 'recent'].map((name) => ({
      type: 'sql',
      sql: `SELECT ${name}.v > 1 FROM {{table_fullname}}`,
    }));
    const { results } = await runOn([engine], {
      connections: { test: connection() },
      tables: [{ table: 'Recent', query: 'SELECT v FROM numbers', checks }],
    });
    expect(results.map(verdictOf)).toEqual(['fail 0.5', 'fail 0.5']);
  });
});

it('reads what YAML takes for a number as it was typed, beside text', async () => {
  const suite = `
connections: { a: { type: duckdb, path: ':memory:' } }
tables:
  - query: SELECT * FROM (VALUES ('1.0', 1), ('0x1F', 31), ('1e3', 1000), ('TRUE', 2), ('+1', 3)) t(v, n)
    checks:
      - &all { type: none_of, column: v, values: [1.0, 0x1F, 1e3, TRUE, +1, 1.5] }
      - { <<: *all, type: one_of }
      - { type: not, column: v, value: 1.0 }
      - { type: not, column: v, value: { literal: 1e3 } }
      - { type: none_of, column: v, values: [1, 31, true] }
      - { type: none_of, column: n, values: [1.0, 0x1F, 1e3] }
`;
  const { stdout } = await dq(['run', '--format', 'json'], folderWith({ 'dq.yaml': suite }));
  const verdicts = ['fail 1', 'pass 0', 'fail 0.2', 'fail 0.2', 'pass 0', 'fail 0.6'];
  expect(JSON.parse(stdout).results.map(verdictOf)).toEqual(verdicts);
});

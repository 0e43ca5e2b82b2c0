import { readFileSync } from 'node:fs';
import checks from '@dq/check-quality';
import type { TestTable } from '@dq/testkit';
import { expect, it } from 'vitest';
import { type Case, type CheckInput, testCases } from './cases.js';

const columns = { id: 'int', n: 'int', s: 'varchar(20)', at: 'timestamp' };

/** `nulls` is `good` with two more rows, which are NULL in every column but `id`. */
const good: TestTable['rows'] = [
  [1, 1, 'a@b.co', '2024-06-02 11:00:00'],
  [2, 2, 'c@d.co', '2024-06-02 10:00:00'],
  [3, 3, 'e@f.co', '2024-06-02 09:00:00'],
];

const tables: TestTable[] = [
  { name: 'good', columns, rows: good },
  { name: 'nulls', columns, rows: [...good, [4, null, null, null], [5, null, null, null]] },
  {
    name: 'bad',
    columns,
    rows: [
      [1, 1, 'a@b.co', '2024-05-30 12:00:00'],
      [2, 1, 'a@b.co', '2024-05-29 12:00:00'],
      [3, 1, 'e@f.co', null],
      [4, 1, ' ', '2024-05-28 12:00:00'],
      [5, 101, 'c@d.co', '2024-05-27 12:00:00'],
    ],
  },
  { name: 'empty', columns, rows: [] },
];

const n = { columns: ['n'] };
const s = { columns: ['s'] };

/** The verdict on `good`, `bad`, `nulls` and `empty`. */
const catalogue: [CheckInput, string, string, string, string][] = [
  [{ type: 'row_count', min: 1, max: 3 }, 'pass 3', 'fail 5', 'fail 5', 'fail 0'],
  [{ type: 'not_null', columns: ['at'] }, 'pass 0', 'fail 0.2', 'fail 0.4', 'fail'],
  [{ type: 'not_blank', ...s, nulls: 'ignore' }, 'pass 0', 'fail 0.2', 'pass 0', 'fail'],
  [{ type: 'freshness', columns: ['at'], max_age: '1h' }, 'pass 3600', 'fail 259200', 'pass 3600', 'fail'],
  [
    { type: 'has_columns', columns: ['id'], types: { n: 'integer', at: 'timestamp' } },
    'pass 0',
    'pass 0',
    'pass 0',
    'pass 0',
  ],
  [{ type: 'has_columns', columns: ['id', 'gone'] }, 'fail 1', 'fail 1', 'fail 1', 'fail 1'],
  [{ type: 'unique', ...n }, 'pass 0', 'fail 0.6', 'pass 0', 'fail'],
  [{ type: 'unique_together', columns: ['n', 's'] }, 'pass 0', 'fail 0.2', 'fail 0.2', 'fail'],
  [{ type: 'gt', columns: ['at'], value: '2024-05-28 12:00:00' }, 'pass 0', 'fail 0.4', 'pass 0', 'fail'],
  [{ type: 'gte', ...n, value: { column: 'id' } }, 'pass 0', 'fail 0.6', 'pass 0', 'fail'],
  [{ type: 'lt', ...n, value: 101 }, 'pass 0', 'fail 0.2', 'pass 0', 'fail'],
  [{ type: 'lte', ...n, value: { sql: 'id * 2' } }, 'pass 0', 'fail 0.2', 'pass 0', 'fail'],
  [{ type: 'eq', ...n, value: { column: 'id' } }, 'pass 0', 'fail 0.8', 'fail 0.4', 'fail'],
  [{ type: 'not', ...n, value: 101 }, 'pass 0', 'fail 0.2', 'pass 0', 'fail'],
  [{ type: 'between', ...n, min: 1, max: 3 }, 'pass 0', 'fail 0.2', 'pass 0', 'fail'],
  [{ type: 'one_of', ...n, values: [1, 2, 3] }, 'pass 0', 'fail 0.2', 'pass 0', 'fail'],
  [{ type: 'none_of', ...s, values: [' ', 'A@B.CO'] }, 'pass 0', 'fail 0.2', 'pass 0', 'fail'],
  [{ type: 'matches', ...s, pattern: '@' }, 'pass 0', 'fail 0.2', 'pass 0', 'fail'],
  [{ type: 'not_matches', ...s, pattern: '^ ' }, 'pass 0', 'fail 0.2', 'pass 0', 'fail'],
  [{ type: 'format', ...s, format: 'email' }, 'pass 0', 'fail 0.2', 'pass 0', 'fail'],
  [{ type: 'length', ...s, min: 6, max: 6 }, 'pass 0', 'fail 0.2', 'pass 0', 'fail'],
  [
    { type: 'min', columns: ['at'], min: '2024-06-01' },
    'pass 2024-06-02 09:00:00',
    'fail 2024-05-27 12:00:00',
    'pass 2024-06-02 09:00:00',
    'fail',
  ],
  [{ type: 'max', ...n, max: 3 }, 'pass 3', 'fail 101', 'pass 3', 'fail'],
  [{ type: 'sum', ...n, min: 6, max: 6 }, 'pass 6', 'fail 105', 'pass 6', 'fail'],
  [{ type: 'mean', ...n, max: 2 }, 'pass 2', 'fail 21', 'pass 2', 'fail'],
  [{ type: 'stddev', ...n, max: 1 }, 'pass 1', 'fail 44.72135955', 'pass 1', 'fail'],
  [{ type: 'median', ...n, min: 2 }, 'pass 2', 'fail 1', 'pass 2', 'fail'],
  [{ type: 'percentile', ...n, percentile: '90%', max: 3 }, 'pass 2.8', 'fail 61', 'pass 2.8', 'fail'],
  [{ type: 'distinct_count', ...n, min: 3 }, 'pass 3', 'fail 2', 'pass 3', 'fail'],
  [{ type: 'outliers', ...n }, 'warn 0', 'fail 0.2', 'warn 0', 'fail'],
  [{ type: 'outliers', ...n, factor: 0.9 }, 'pass 0', 'fail 0.2', 'pass 0', 'fail'],
  [{ type: 'outliers', ...n, method: 'zscore', factor: 1 }, 'pass 0', 'fail 0.2', 'pass 0', 'fail'],
  [
    { type: 'references', ...n, target: { table: 'nulls' }, target_columns: ['id'] },
    'pass 0',
    'fail 0.2',
    'pass 0',
    'fail',
  ],
  [{ type: 'divisible_by', ...n, value: 0.5 }, 'pass 0', 'pass 0', 'pass 0', 'fail'],
  [{ type: 'divisible_by', columns: ['id'], value: 5 }, 'fail 1', 'fail 0.8', 'fail 0.8', 'fail'],
  [{ type: 'shape', ...s, is: 'array' }, 'fail 1', 'fail 1', 'fail 0.6', 'fail'],
  [{ type: 'metric', outside: [4, 6] }, 'pass 3', 'fail 5', 'fail 5', 'pass 0'],
  [
    { type: 'metric', failing: { type: 'not_null', columns: ['at'] }, unit: 'percent', below: 40 },
    'pass 0',
    'pass 20',
    'fail 40',
    'fail',
  ],
  [
    { type: 'metric', sql: 'SELECT MAX(n) AS n FROM {{table_fullname}}', not: 101 },
    'pass 3',
    'fail 101',
    'pass 3',
    'fail',
  ],
  [
    { type: 'not_checked', rule: 'taste', reason: 'it is in words' },
    'skipped',
    'skipped',
    'skipped',
    'skipped',
  ],
  [{ type: 'determines', ...n, dependents: ['s'] }, 'pass 0', 'fail 0.4', 'pass 0', 'fail'],
  [{ type: 'expression', sql: 'n <= id' }, 'pass 0', 'fail 0.2', 'pass 0', 'fail'],
  [{ type: 'sql', sql: 'SELECT n < 100 FROM {{table_fullname}}' }, 'pass 0', 'fail 0.2', 'pass 0', 'fail'],
  [
    { type: 'sql', sql: 'SELECT * FROM {{table_fullname}} WHERE n > 100', only_failures_mode: true },
    'pass 0',
    'fail 0.2',
    'pass 0',
    'fail',
  ],
  [
    {
      type: 'sql_result',
      ...n,
      threshold: 3,
      sql: 'SELECT MAX({column}) <= {threshold} AS result, MAX({column}) AS measure FROM {{table_fullname}}',
    },
    ...(['pass 3', 'fail 101', 'pass 3', 'fail'] as const),
  ],
];

const takesNulls =
  /^(not_blank|unique|gt|gte|lt|lte|not|between|one_of|none_of|matches|not_matches|format|length|outliers|references|determines|expression|sql)$/;

const cases = catalogue.flatMap(([check, ...verdicts]): Case[] => [
  ...['good', 'bad', 'nulls', 'empty'].map((table, i): Case => [table, check, verdicts[i] ?? '']),
  ...(takesNulls.test(check.type) && !check.only_failures_mode
    ? [['nulls', { ...check, nulls: 'fail' }, 'fail 0.4'] satisfies Case]
    : []),
]);

testCases('the catalogue', tables, cases);

it('has cases and an entry in the docs for every check', () => {
  const docs = readFileSync(new URL('../../../docs/checks.md', import.meta.url), 'utf8');
  const types = checks.map(({ type }) => type);
  // `stable` needs several runs, and has a file of its own.
  expect(new Set([...catalogue.map(([{ type }]) => type), 'stable'])).toEqual(new Set(types));
  expect(types.filter((type) => !new RegExp(`^(\\||#).*\`${type}\``, 'm').test(docs))).toEqual([]);
  const manifest = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  expect(manifest.dq.provides).toEqual(types);
});

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import catalogue from '@dq/check-quality';
import { csv, duckdb, mysql, parquet, postgres } from '@dq/fixtures';
import { runOn, type TestEngine, type TestTable, useTables } from '@dq/testkit';
import { beforeAll, describe, expect, it } from 'vitest';
import { type CheckInput, verdictOf } from './cases.js';

/** Each column's type, and the awkward values that its rows are drawn from. */
const pools: Record<string, [type: string, values: string[]]> = {
  whole: ['bigint', ['0', '-1', '7', '9007199254740992', '9007199254740993']],
  money: ['decimal(12,3)', ['0.000', '6.5', '6.500', '-0.25', '40.000', '0.1']],
  real: ['double', ['0.0', '-0.0', '0.5', '1e3', '1000', '-2.25']],
  odd: ['double', ['1', '5', 'NaN', 'Infinity', '-Infinity']],
  word: ['varchar(20)', ['a', 'A', 'á', 'a ', ' ', '10', '9', "it's", 'a@b.co', '😀', 'x,"y"', '\\']],
  code: ['varchar(20)', ['001', '01', '1', '7', '1.0']],
  blank: ['varchar(20)', ['', 'a', ' ']],
  day: ['date', ['2024-02-29', '2024-06-01', '1999-12-31', '2999-01-01']],
  at: ['timestamp', ['2024-03-10 02:30:00', '2024-06-02 11:00:00.5', '2024-06-01 00:00:00']],
  flag: ['boolean', ['1', '0']],
};

const seed = 20240229;
const rowCount = 60;

function draw(names: string[]): TestTable['rows'] {
  let state = seed;
  const below = (limit: number): number => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  return Array.from({ length: rowCount }, (_, i) => [
    String(i + 1),
    ...names.map((name) => [...pools[name][1], null][below(pools[name][1].length + 1)]),
  ]);
}

const tableOf = (name: string, names: string[]): TestTable => ({
  name,
  columns: { id: 'int', ...Object.fromEntries(names.map((each) => [each, pools[each][0]])) },
  rows: draw(names),
});

const main = tableOf(
  'main_rows',
  Object.keys(pools).filter((name) => name !== 'odd'),
);
const odd = tableOf('odd_rows', ['odd']);

function toJson(value: unknown, type: string): string {
  if (value !== null && type === 'boolean') return String(value === '1');
  return value !== null && /int|decimal|double/.test(type) ? String(value) : JSON.stringify(value);
}

const jsonLines: TestEngine = {
  ...csv,
  name: 'jsonl',
  emptyIsNull: false,
  finiteFloats: true,
  async load(tables) {
    const folder = mkdtempSync(join(tmpdir(), 'test-dq-'));
    for (const { name, columns, rows } of tables) {
      const lines = rows.map((row) =>
        Object.entries(columns).map(([key, type], i) => `"${key}":${toJson(row[i], type)}`),
      );
      writeFileSync(join(folder, `${name}.jsonl`), lines.map((line) => `{${line}}\n`).join(''));
    }
    return { connection: folder, drop: async () => rmSync(folder, { recursive: true }) };
  },
};

const comparisons = ['gt', 'gte', 'lt', 'lte', 'eq', 'not'];
const against = (value: unknown) => comparisons.map((type) => ({ type, value }));
const listed = (values: unknown[]) => ['one_of', 'none_of'].map((type) => ({ type, values }));

const ofAnyType = [
  { type: 'not_null' },
  { type: 'unique' },
  { type: 'distinct_count', max: 4 },
  { type: 'eq', value: null },
];
const ofNumbers = [
  { type: 'divisible_by', value: 0.5 },
  { type: 'divisible_by', value: 2 },
  ...against(0),
  ...against('1'),
  ...against({ column: 'id' }),
  ...listed([0, 6.5, 1000]),
  { type: 'between', min: -1, max: 6.5 },
  { type: 'between', min: 0, max: { column: 'id' } },
  ...['min', 'max', 'sum', 'mean', 'stddev', 'median'].map((type) => ({ type, min: 0 })),
  { type: 'percentile', percentile: '90%', max: 100 },
  { type: 'outliers' },
  { type: 'outliers', method: 'zscore', factor: 1 },
];
// A CSV has no types, so it is put in order by a quoted number as a column of numbers is.
const ofText = [
  { type: 'shape', is: 'array' },
  ...['eq', 'not'].map((type) => ({ type, value: '1' })),
  ...against('1a'),
  ...against('a'),
  ...listed(['a', '1', "it's"]),
  { type: 'between', min: '1a', max: '9a' },
  { type: 'not_blank', nulls: 'fail' },
  { type: 'length', min: 1, max: 1 },
  { type: 'matches', pattern: '^\\w+$' },
  { type: 'not_matches', pattern: '(?i)^a$' },
  ...['email', 'integer', 'number'].map((format) => ({ type: 'format', format })),
];
const ofTimes = [
  ...against('2024-06-01'),
  ...listed(['2024-06-01']),
  { type: 'between', min: '2024-02-29', max: '2024-06-02 11:00:00' },
  { type: 'min', min: '2000-01-01' },
  { type: 'max', max: '2025-01-01' },
  { type: 'freshness', max_age: '2h' },
];

const on = (columns: string[], checks: object[]): CheckInput[] =>
  columns.flatMap((column) => [...ofAnyType, ...checks].map((check) => ({ type: '', ...check, column })));

const mainChecks: CheckInput[] = [
  ...on(['whole', 'money', 'real'], ofNumbers),
  ...on(['word', 'code', 'blank'], ofText),
  ...on(['day', 'at'], ofTimes),
  ...on(['flag'], [{ type: 'eq', value: true }, ...listed([false])]),
  { type: 'eq', column: 'whole', value: 9007199254740993n },
  { type: 'lt', column: 'day', value: { column: 'at' } },
  { type: 'not_blank', column: 'blank' },
  { type: 'row_count', min: 1, condition: 'money > 0.1' },
  { type: 'row_count', min: 1, time_filter: { column: 'at', days: 2 } },
  { type: 'has_columns', types: { whole: 'integer', money: 'number', day: 'date', flag: 'boolean' } },
  { type: 'unique_together', columns: ['money', 'real'] },
  { type: 'unique_together', columns: ['word', 'flag'] },
  { type: 'metric', failing: { type: 'unique', columns: ['word'] }, unit: 'percent', below: 50 },
  { type: 'determines', columns: ['real'], dependents: ['money'] },
  { type: 'determines', columns: ['word'], dependents: ['day'] },
  ...['whole', 'money', 'real'].map((column) => ({
    type: 'references',
    column,
    target: { table: main.name },
    target_columns: ['id'],
  })),
  { type: 'references', column: 'code', target: { table: main.name }, target_columns: ['word'] },
  { type: 'expression', sql: 'money * 2 >= whole OR flag' },
  { type: 'sql', sql: 'SELECT money > 0 FROM {{table_fullname}}' },
  { type: 'sql', sql: 'SELECT id FROM {{table_fullname}} WHERE whole > 7', only_failures_mode: true },
  {
    type: 'sql_result',
    sql: 'SELECT SUM(money) > 0 AS result, SUM(money) AS measure FROM {{table_fullname}}',
  },
];

const oddChecks = [...on(['odd'], ofNumbers), { type: 'row_count', min: 1, condition: 'odd > 5' }];

const cases = [
  ...mainChecks.map((check) => ({ table: main, check })),
  ...oddChecks.map((check) => ({ table: odd, check })),
];

/** MySQL and JSON have no NaN or infinity. */
const tablesOf = (engine: TestEngine) => (engine.finiteFloats ? [main] : [main, odd]);

/** A CSV's empty cell is NULL, so it cannot hold both NULL and empty text. */
const canHold = (engine: TestEngine, { table, check }: (typeof cases)[number]) =>
  tablesOf(engine).includes(table) && !(engine.emptyIsNull && check.column === 'blank');

/** Neither of two columns in files declares a type, so they are paired as text: `40.000` is not `40`. */
const pairsAsText = (engine: TestEngine, { check }: (typeof cases)[number]) =>
  engine === csv && check.type === 'references' && check.column === 'money';

describe('the same data in every engine and format', () => {
  const engines = [duckdb, postgres, mysql, parquet, csv, jsonLines].filter(({ skip }) => !skip);
  const verdicts = new Map<TestEngine, Map<string, string>>();
  for (const engine of engines) {
    const connection = useTables(engine, tablesOf(engine));
    beforeAll(async () => {
      const tables = tablesOf(engine).map((table) => ({
        table: table.name,
        checks: cases.flatMap((each, i) => (each.table === table ? { ...each.check, name: `${i}` } : [])),
      }));
      const suite = { connections: { test: connection() }, samples: 0, tables };
      const { results } = await runOn([engine], suite, { taskTs: '2024-06-02 12:00:00' });
      verdicts.set(engine, new Map(results.map((result) => [result.name, verdictOf(result)])));
    }, 120_000);
  }

  for (const [i, each] of cases.entries()) {
    const title = JSON.stringify(each.check, (_, value) => (typeof value === 'bigint' ? `${value}` : value));
    it(`gives one verdict for ${title}`, () => {
      const expected = verdicts.get(duckdb)?.get(`${i}`);
      expect(expected).toMatch(/^(pass|fail)/);
      const others = engines
        .filter((engine) => canHold(engine, each) && !pairsAsText(engine, each))
        .map((engine) => [engine.name, verdicts.get(engine)?.get(`${i}`)])
        .filter(([, verdict]) => verdict !== expected);
      expect(others.join('; '), expected).toBe('');
    });
  }

  it('is tried with every check that needs no history', () => {
    const types = catalogue.filter(({ needsHistory }) => !needsHistory).map(({ type }) => type);
    // `not_checked` reads no data, and gives no verdict.
    expect(new Set([...cases.map(({ check }) => check.type), 'not_checked'])).toEqual(new Set(types));
  });
});

import { fitOutput } from '@dq/check-fit';
import { outputOf } from '@dq/core';
import { duckdb, inSqlite, sqlite } from '@dq/fixtures';
import { run } from '@dq/library';
import { useTables } from '@dq/testkit';
import { beforeAll, describe, expect, it } from 'vitest';

/** Each case is a table of one row, so that one run, and few processes, judge them all. */
function useResults(cases, tableOf, target = () => undefined) {
  const source = useTables(sqlite, []);
  let results = [];
  beforeAll(async () => {
    inSqlite(
      source(),
      ...cases.map(
        ([declared, stored], i) =>
          `CREATE TABLE t${i} (id INTEGER PRIMARY KEY, v ${declared}); INSERT INTO t${i} VALUES (1, ${stored})`,
      ),
    );
    const connections = { source: source(), target: (await target(source())) ?? source() };
    const tables = cases.map((each, i) => ({
      connection: 'source',
      table: `t${i}`,
      checks: [tableOf(each, i)],
    }));
    ({ results } = await run({ connections, tables, max_workers: 1 }));
  });
  return (each) => results[cases.indexOf(each)];
}

const against = (type) => (_, i) => ({ type, target: { connection: 'target', table: `t${i}` } });

const typedTables = (cases) =>
  cases.map(([, , type, value], i) => ({
    name: `t${i}`,
    columns: { id: 'int', v: type },
    rows: [[1, value]],
  }));

describe('against a typed column', () => {
  const cases = [
    ['INTEGER', '9007199254740993', 'bigint', '9007199254740993', 'pass'],
    ['INTEGER', '9007199254740993', 'bigint', '9007199254740992', 'fail'],
    ['INTEGER', "'12abc'", 'int', '12', 'fail'],
    ['INTEGER', "'abc'", 'int', '0', 'fail'],
    ['INTEGER', "''", 'int', null, 'fail'],
    ['INTEGER', "'abc'", 'text', 'abc', 'pass'],
    ['INTEGER', '1.5', 'int', '1', 'fail'],
    ['INTEGER', '1.5', 'decimal(4,2)', '1.5', 'pass'],
    ['INTEGER', "x'12'", 'int', '12', 'fail'],
    ['INTEGER', "x'3132'", 'int', '12', 'fail'],
    ['REAL', "'abc'", 'double', '0', 'fail'],
    ['REAL', "'NaN'", 'double', 'NaN', 'fail'],
    ['REAL', "'1_000'", 'double', '1000', 'fail'],
    ['REAL', '9e999', 'double', 'Infinity', 'pass'],
    ['REAL', '0.1 + 0.2', 'double', '0.3', 'fail'],
    ['REAL', '1700000000123000000', 'bigint', '1700000000123000000', 'fail'],
    ['REAL', '1700000000123000000', 'bigint', '1700000000123000064', 'pass'],
    ['NUMERIC(9,2)', '0.99', 'decimal(9,2)', '0.99', 'pass'],
    ['NUMERIC(9,2)', '0.994', 'decimal(9,2)', '0.99', 'fail'],
    ['BOOLEAN', '1', 'boolean', '1', 'pass'],
    ['BOOLEAN', '2', 'boolean', '1', 'fail'],
    ['BOOLEAN', "'true'", 'boolean', '1', 'fail'],
    ['INTEGER', '0', 'boolean', '0', 'pass'],
    ['TEXT', "'2024-01-31'", 'date', '2024-01-31', 'pass'],
    ['TEXT', "'2024-01-31T08:00:00.50Z'", 'timestamp', '2024-01-31 08:00:00.5', 'pass'],
    ['DATETIME', "'2024-01-31T10:00:00.500+02:00'", 'timestamptz', '2024-01-31 08:00:00.5', 'pass'],
    ['DATETIME', "'2024-01-31'", 'timestamp', '2024-01-31 00:00:00', 'pass'],
    ['DATETIME', "'2024-01-31 08:00:00.0000001'", 'timestamp', '2024-01-31 08:00:00', 'fail'],
    ['DATETIME', '0', 'timestamp', '1970-01-01 00:00:00', 'fail'],
    ['DATE', "'2024-01-31 08:00:00'", 'date', '2024-01-31', 'fail'],
    ['DATE', "'2023-02-29'", 'date', '2023-03-01', 'fail'],
    ['DATE', "'2024-01-31' || char(0) || 'x'", 'date', '2024-01-31', 'fail'],
    ['DATETIME', "'2023-02-29 08:00:00'", 'timestamp', '2023-03-01 08:00:00', 'fail'],
    ['TIME', "'08:00'", 'time', '08:00:00', 'pass'],
    ['TEXT COLLATE NOCASE', "'abc'", 'text', 'ABC', 'fail'],
    ['TEXT COLLATE RTRIM', "'abc '", 'text', 'abc', 'fail'],
    ['TEXT', "x'616263'", 'text', 'abc', 'fail'],
    ['TEXT', "x'616263'", 'text', '616263', 'fail'],
    ['TEXT', "'a' || char(0) || 'b'", 'text', 'a\0b', 'pass'],
    ['TEXT', "'a' || char(0) || 'b'", 'text', 'a', 'fail'],
    ['TEXT', "CAST(x'61e9' AS TEXT)", 'text', 'a\ufffd', 'fail'],
    ['TEXT', `'{"a": 1}'`, 'json', '{"a":1}', 'pass'],
    ['BLOB', "x''", 'binary', '', 'pass'],
    ['BLOB', "'cafe'", 'binary', 'cafe', 'fail'],
    ['BLOB', '12', 'binary', '12', 'fail'],
    ['', '7', 'int', '7', 'pass'],
  ];
  const target = useTables(duckdb, typedTables(cases));
  const resultOf = useResults(cases, against('rows_match'), target);
  for (const each of cases)
    it(`judges ${JSON.stringify(each)}`, () =>
      expect(resultOf(each).status, resultOf(each).message).toBe(each[4]));
});

describe.each(['join', 'checksum'])('against another table of the file, by %s', (strategy) => {
  const cases = [
    ['TEXT COLLATE NOCASE', "'a'", "'A'"],
    ['TEXT COLLATE RTRIM', "'a'", "'a '"],
    ['INTEGER COLLATE NOCASE', "'a'", "'A'"],
    ['TEXT', "CAST(x'e8' AS TEXT)", "CAST(x'e9' AS TEXT)"],
    ['TEXT', "char(0) || 'a'", "char(0) || 'b'"],
    ['TEXT', "x'61'", "'blob (bytes 61)'"],
    ['DATETIME', "'soon'", "'later'"],
    ['', '1', "'1'"],
  ];
  const copies = (path) =>
    inSqlite(
      path,
      ...cases.map(
        ([declared, , stored], i) =>
          `CREATE TABLE u${i} (id INTEGER PRIMARY KEY, v ${declared}); INSERT INTO u${i} VALUES (1, ${stored})`,
      ),
    );
  const resultOf = useResults(
    cases,
    (_, i) => ({ type: 'rows_match', strategy, target: { table: `u${i}` } }),
    copies,
  );
  for (const each of cases)
    it(`tells apart ${JSON.stringify(each)}`, () =>
      expect(resultOf(each).details, resultOf(each).message).toMatchObject({ changed: 1 }));
});

describe('aggregates of a value of another type', () => {
  const cases = ['sum', 'max'].map((name) => ['INTEGER', "'abc'", 'int', '0', name]);
  const target = useTables(duckdb, typedTables(cases));
  const check = (each, i) => ({ ...against('aggregates_match')(each, i), [each[4]]: ['v'] });
  const resultOf = useResults(cases, check, target);
  for (const each of cases)
    it(`have no ${each[4]}`, () =>
      expect(resultOf(each)).toMatchObject({
        status: 'error',
        message: expect.stringContaining('A column of numbers holds'),
      }));
});

describe('fits', () => {
  const cases = [
    ['INTEGER', "'abc'", 'bigint', null, 'wrong_type'],
    ['INTEGER', '1.5', 'bigint', null, 'wrong_type'],
    ['INTEGER', '3000000000', 'int', null, 'out_of_range'],
    ['INTEGER', "'abc'", 'text', null, undefined],
    ['REAL', "''", 'double', null, 'wrong_type'],
    ['REAL', '0.1 + 0.2', 'float', null, 'digits_lost'],
    ['NUMERIC(4,2)', '123.5', 'decimal(4,2)', null, 'out_of_range'],
    ['NUMERIC(4,2)', '1.005', 'decimal(4,2)', null, 'digits_lost'],
    ['NUMERIC(4,2)', '0.99', 'decimal(4,2)', null, undefined],
    ['NUMERIC', '9007199254740993', 'decimal(20,2)', null, undefined],
    ['BOOLEAN', '2', 'boolean', null, 'wrong_type'],
    ['DATE', "'2023-02-29'", 'date', null, 'wrong_type'],
    ['DATE', "'2024-01-31 08:00'", 'date', null, 'time_lost'],
    ['DATETIME', '1706688000', 'timestamp', null, 'wrong_type'],
    ['DATETIME', "'2024-01-31T08:00:00.1234567Z'", 'timestamp', null, 'seconds_lost'],
    ['DATETIME', "'2024-01-31 08:00:00+02:00'", 'timestamp', null, 'zone_lost'],
    ['TIMESTAMPTZ', "'2024-01-31T08:00-0030'", 'timestamp', null, 'zone_lost'],
    ['DATE', "'2024-01-31 22:00-02'", 'date', null, 'zone_lost'],
    ['DATETIME', "'2024-01-31 08:00:00.5+00:00'", 'timestamp', null, undefined],
    ['DATETIME', "'2024-01-31 08:00:00+02:00'", 'timestamptz', null, undefined],
    ['TEXT', "'2024-01-31 08:00:00'", 'timestamp', null, undefined],
    ['TEXT', "'31/01/2024'", 'date', null, 'unreadable'],
    ['TEXT', "x'61'", 'text', null, 'wrong_type'],
    ['TEXT', "CAST(x'e9' AS TEXT)", 'text', null, 'wrong_type'],
    ['BLOB', "'a'", 'binary', null, 'wrong_type'],
    ['JSON', "'{a: 1}'", 'json', null, 'wrong_type'],
    ['UUID', "'none'", 'uuid', null, 'wrong_type'],
  ];
  const target = useTables(
    duckdb,
    typedTables(cases).map((table) => ({ ...table, rows: [] })),
  );
  const resultOf = useResults(cases, against('fits'), target);
  for (const each of cases)
    it(`finds ${each[4] ?? 'nothing'} in ${JSON.stringify(each.slice(0, 3))}`, () => {
      const { message } = resultOf(each);
      expect(
        outputOf(resultOf(each), fitOutput)?.misfits.map(({ cause }) => cause),
        message,
      ).toEqual(each[4] ? [each[4]] : []);
    });
});

describe('a check on a value of another type', () => {
  const cases = [
    ['INTEGER', "'abc'", { type: 'gt', value: 0 }, 'fail'],
    ['INTEGER', "'abc'", { type: 'between', min: -1, max: 1 }, 'fail'],
    ['INTEGER', "'abc'", { type: 'not_null' }, 'pass'],
    ['REAL', "'abc'", { type: 'mean', min: -1, max: 1 }, 'error'],
    ['INTEGER', "'abc'", { type: 'median', min: -1, max: 1 }, 'error'],
    ['DATE', "'soon'", { type: 'gt', value: '2024-01-01' }, 'fail'],
    ['DATETIME', "'2024-01-01 24:00:00'", { type: 'gt', value: '2024-01-01' }, 'fail'],
    ['DATE', '5', { type: 'lt', value: '2024-01-01' }, 'fail'],
    ['DATE', "'2024-02-30'", { type: 'between', min: '2024-01-01', max: '2024-12-31' }, 'fail'],
    ['DATETIME', "'2024-01-01T08:00'", { type: 'lt', value: '2024-01-01 09:00:00' }, 'pass'],
    ['TEXT COLLATE NOCASE', "'a'", { type: 'one_of', values: ['A'] }, 'fail'],
    ['TEXT', "'a' || char(0) || 'b'", { type: 'length', max: 2 }, 'fail'],
    ['TEXT', "'a' || char(0) || 'b'", { type: 'matches', pattern: '^a$' }, 'fail'],
  ];
  const resultOf = useResults(cases, ([, , check]) => ({ ...check, columns: ['v'] }));
  for (const each of cases)
    it(`judges ${JSON.stringify(each)}`, () =>
      expect(resultOf(each).status, resultOf(each).message).toBe(each[3]));
});

import { type Cell, type Database, Decimal, type Sql, sql, textOf } from '@dq/core';
import { probeDatabase } from '@dq/core/host';
import { dialect } from '@dq/dialect-trino';
import { runOn, type TestEngine, useTables, withDatabase } from '@dq/testkit';
import { describe, expect, it } from 'vitest';

const nines = '9'.repeat(36);

const texts: [expression: string, text: Cell][] = [
  ["TIMESTAMP '2024-01-01 01:00:00.123456789012 +05:30'", '2023-12-31 19:30:00.123456789012'],
  ["TIMESTAMP '2024-01-01 00:00:10'", '2024-01-01 00:00:10'],
  ["CAST('a\n' AS CHAR(4))", 'a\n'],
  ['-infinity()', '-Infinity'],
  ['CAST(NULL AS REAL)', null],
  ['CAST(0 AS DECIMAL(38, 20))', '0'],
  ["ARRAY[X'fe', NULL]", '["\\\\xfe",null]'],
  ['ARRAY[ARRAY[nan(), 1.5e0], ARRAY[], NULL]', '[["NaN",1.5],[],null]'],
  ["MAP(ARRAY[2, 1], ARRAY['\"', NULL])", '{"1":null,"2":"\\""}'],
  [
    `CAST(ROW(9007199254740993, TIMESTAMP '2024-01-01 01:00:00 +01:00', true, NULL) AS ROW("a b" BIGINT, "date" TIMESTAMP WITH TIME ZONE, c BOOLEAN, d ROW(e DECIMAL(9, 2))))`,
    '{"a b":9007199254740993,"date":"2024-01-01T00:00:00","c":true,"d":null}',
  ],
];

export function testDialect(engine: TestEngine, probe: boolean): void {
  describe.skipIf(engine.skip)(`${engine.name} dialect`, () => {
    const connection = useTables(engine, []);
    const using = (work: (database: Database) => Promise<void>): Promise<void> =>
      withDatabase(engine, connection(), work);

    it('writes canonical text for nested and extreme values, in a query without aliases', () =>
      using(async (database) => {
        const table = await database.open({
          query: `SELECT ${texts.map(([expression]) => expression).join(', ')}`,
        });
        const list = sql.join(table.columns.map((column) => textOf(table, column)));
        expect(await database.query(sql`SELECT ${list} ${table.rows()}`)).toEqual([
          texts.map(([, text]) => text),
        ]);
      }));

    if (!probe) return;

    it('passes the probes', () =>
      using(async (database) => {
        expect((await probeDatabase(database)).filter(({ status }) => status !== 'pass')).toEqual([]);
      }));

    it('sums past 38 digits, whatever the signs', () =>
      using(async (database) => {
        const groups = [
          [`${nines}.99`, `${nines}.99`],
          [`-${nines}.99`, `-${nines}`],
          [nines, '-0.01'],
          [`-${nines}`, '0.01'],
          ['-0.25'],
          ['1', '-1'],
        ];
        const type = dialect.columnType('decimal(38,2)');
        const values = groups.flatMap((group, i) =>
          group.map((value) => sql`(${i}, CAST(${value} AS DECIMAL(38, 2)))`),
        );
        const sums = await database.query(
          sql`SELECT ${dialect.sum(sql`v`, type)} FROM (VALUES ${sql.join(values)}, (99, NULL)) t (g, v) GROUP BY g ORDER BY g`,
        );
        expect(sums.map(([total]) => total && Decimal(total).toFixed())).toEqual([
          ...groups.map((group) => group.reduce((total, value) => total.plus(value), Decimal(0)).toFixed()),
          null,
        ]);
      }));

    it('estimates, samples and joins hundreds of texts', () =>
      using(async (database) => {
        const { estimates, sample, concat, length } = dialect;
        const many: Sql[] = Array.from({ length: 300 }, () => sql`'ab'`);
        const from = sample?.(sql`(VALUES 1, 2, 2, 9) t (v)`, 100) ?? null;
        const list = [
          estimates?.distinct(sql`v`) ?? null,
          estimates?.percentile(sql`v`, 0.5) ?? null,
          length(concat(many)),
        ];
        expect(await database.query(sql`SELECT ${sql.join(list)} FROM ${from}`)).toEqual([['3', '2', '600']]);
      }));

    it.each([
      ['s.a.b', -3],
      ['j.a.b', '0.12345678901234567890'],
      ['j.at', '2024-01-01 23:00:00'],
    ])('reaches %s', async (name, value) => {
      const query = `SELECT CAST(ROW(ROW(-2)) AS ROW(a ROW(b INT))) AS s,
        '{"a":{"b":0.12345678901234567891},"at":"2024-01-01T22:30:00-01:00"}' AS j`;
      const checks = ['gt', 'lte'].map((type) => ({ type, columns: [name], value }));
      const { results } = await runOn([engine], {
        connections: { db: connection() },
        tables: [{ query, checks }],
      });
      expect(results.map(({ status }) => status)).toEqual(['pass', 'fail']);
    });

    it('refuses a member that an object has twice', async () => {
      const query = `SELECT '{"a":1,"a":-1,"b":{"c":1},"b":{"c":-1},"d":{"z":1.50,"e":2}}' AS j`;
      const checks = ['j.a', 'j.b.c', 'j.d.e'].map((name) => ({ type: 'gt', columns: [name], value: 0 }));
      const { results } = await runOn([engine], {
        connections: { db: connection() },
        tables: [{ query, checks }],
      });
      expect(results.map(({ message }) => message)).toEqual(
        [/two values/, /two values/, /No failures/].map((pattern) => expect.stringMatching(pattern)),
      );
    });
  });
}

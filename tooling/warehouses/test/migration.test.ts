import { sql } from '@dq/core';
import { folderWith, postgres } from '@dq/fixtures';
import { run } from '@dq/library';
import { runOn, type TestTable, type TestValue, useTables, withDatabase } from '@dq/testkit';
import { useBigquery, useSnowflake } from '@dq/warehouses';
import { describe, expect, it } from 'vitest';

/** Each column's type, its usual value, and the nearest value that differs. */
const kinds: Record<string, [type: string, usual: TestValue, changed: TestValue]> = {
  flag: ['boolean', true, null],
  big: ['bigint', '9007199254740993', '9007199254740992'],
  amount: ['decimal(38,10)', '-0.25', '-0.2500000001'],
  ratio: ['double', '0.3333333333333333', '0.33333333333333337'],
  label: ['varchar(20)', "crème\\ '😀\n", "crème\\ '😀\n "],
  note: ['text', '', null],
  day: ['date', '1969-12-31', '1970-01-01'],
  clock: ['time', '23:59:50', '23:59:50.000001'],
  seen: ['timestamp', '2024-03-10 02:30:00', '2024-03-10 02:30:00.000001'],
  sent: ['timestamptz', '2023-07-10 08:15:00.1239', '2023-07-10 08:15:00.123'],
  ref: ['uuid', '00aa00aa-00aa-40aa-80aa-00aa00aa00aa', '00aa00aa-00aa-40aa-80aa-00aa00aa00ab'],
  bytes: ['binary', 'fe', 'ff'],
};

const names = Object.keys(kinds);
const columns = {
  id: 'int',
  ...Object.fromEntries(Object.entries(kinds).map(([name, [type]]) => [name, type])),
};
const row = (id: number, changed?: string): TestValue[] => [
  id,
  ...Object.entries(kinds).map(([name, kind]) => kind[name === changed ? 2 : 1]),
];
const ids = Array.from({ length: 40 }, (_, id) => id);

const orders: TestTable = { name: 'orders', columns, key: ['id'], rows: ids.map((id) => row(id)) };
const damaged: TestTable = {
  ...orders,
  name: 'damaged',
  rows: [...ids.slice(0, -1).map((id) => row(id, names[id])), row(100)],
};

const planted = {
  ...{ equal: 39 - names.length, changed: names.length, only_source: 1, only_target: 1 },
  by_column: Object.fromEntries(names.map((name) => [name, 1])),
};

for (const engine of [useSnowflake(), useBigquery()]) {
  describe.skipIf(engine.skip ?? postgres.skip)(`a migration from PostgreSQL to ${engine.name}`, () => {
    const [source, target] = [useTables(postgres, [orders]), useTables(engine, [orders, damaged])];
    async function compare(from: string, table: string, options: object) {
      const statements: string[] = [];
      const checks = [{ type: 'rows_match', target: { connection: 'new', table }, ...options }];
      const suite = {
        connections: { old: source(), new: target() },
        tables: [{ connection: from, table: 'orders', checks }],
      };
      const { results } = await runOn([postgres, engine], suite, { log: (line) => statements.push(line) });
      return { ...results[0], statements };
    }

    it.each([
      ['old', 'stream'],
      ['old', 'checksum'],
      ['new', 'join'],
      ['new', 'checksum'],
    ])('finds the planted changes and nothing else, from %s by %s', async (from, strategy) => {
      const result = await compare(from, 'damaged', { strategy });
      expect(result, result.message).toMatchObject({ status: 'fail', details: { ...planted, strategy } });
    });

    it('proves a faithful copy by checksums, and downloads no row', async () => {
      const result = await compare('old', 'orders', { strategy: 'checksum' });
      expect(result, result.message).toMatchObject({
        status: 'pass',
        details: { equal: 40, strategy: 'checksum' },
      });
      const reads = result.statements.filter((statement) => statement.includes('bytes'));
      expect(reads.map((statement) => statement.includes('dq_hash'))).toEqual([true, true]);
    });

    it('agrees with PostgreSQL on every aggregate', async () => {
      const each = {
        count: '*',
        sum: ['big', 'amount', 'ratio', 'day', 'sent'],
        min: ['day', 'seen', 'sent'],
        std: 'id',
        bit_xor: 'id',
      };
      const same = await compare('old', 'orders', { type: 'aggregates_match', ...each });
      expect(same.status, same.message).toBe('pass');
      expect((await compare('old', 'damaged', { type: 'aggregates_match', ...each })).status).toBe('fail');
    });

    it('gives the verdicts of PostgreSQL on checks that need SQL of their own', async () => {
      const id = { columns: ['id'] };
      const checks = [
        ...['sum', 'stddev', 'median', 'distinct_count'].map((type) => ({ type, ...id, max: 20 })),
        { type: 'outliers', ...id, factor: 0.25 },
        { type: 'references', ...id, target: { connection: 'old', table: 'orders', where: 'id < 30' } },
        { type: 'determines', columns: ['day'], dependents: ['id'] },
        { type: 'format', columns: ['ref'], format: 'uuid' },
        { type: 'not_blank', columns: ['note'] },
        { type: 'freshness', columns: ['sent'], max_age: '1d' },
      ];
      const tables = ['old', 'new'].map((connection) => ({ connection, table: 'orders', checks }));
      const { results } = await runOn(
        [postgres, engine],
        { connections: { old: source(), new: target() }, tables },
        { taskTs: '2024-06-02' },
      );
      const verdicts = results.map(({ check, status, measure, message }) => [
        check,
        status,
        measure ?? message,
      ]);
      expect(verdicts.slice(checks.length)).toEqual(verdicts.slice(0, checks.length));
      expect(new Set(results.map(({ status }) => status))).toEqual(new Set(['pass', 'fail']));
    });

    it('reaches into a struct, or says that it cannot', async () => {
      const isBigquery = engine.name === 'bigquery';
      const query = `SELECT ${isBigquery ? 'STRUCT(STRUCT(-2 AS b) AS a)' : `PARSE_JSON('{"a":{"b":-2}}')`} AS s`;
      const checks = [{ type: 'gt', columns: ['s.a.b'], value: 0 }];
      const { results } = await run({ connections: { new: target() }, tables: [{ query, checks }] });
      expect(results[0].message).toMatch(isBigquery ? /^1 of 1 row/ : /^dq cannot reach into S/);
    });

    it.each(['contessa', 'dvt'])('takes a result table in the %s layout', async (layout) => {
      const checks = [{ type: 'not_null', columns: ['id', 'flag'] }];
      const reports = [{ type: 'database', connection: 'new', table: `stored.${layout}`, layout }];
      for (const _ of [1, 2]) {
        const suite = { connections: { new: target() }, tables: [{ table: 'damaged', checks }], reports };
        const { results } = await run(suite, { folder: folderWith(), taskTs: '2024-06-02 12:00:00' });
        expect(results.map(({ status }) => status)).toEqual(['pass', 'fail']);
      }
      const rows = await withDatabase(engine, target(), async (database) => {
        const table = await database.open({
          table: layout === 'dvt' ? 'stored.dvt' : 'stored.quality_check_contessa',
        });
        return database.query(sql`SELECT COUNT(*) ${table.rows()}`);
      });
      // The second run replaces the rows of the first, which has the same task time.
      expect(rows).toEqual([['2']]);
    });
  });
}

import connector from '@dq/connector-oracle';
import { type Database, sql, textOf } from '@dq/core';
import { portableRegex } from '@dq/core/check';
import { probeDatabase } from '@dq/core/host';
import { runOn, type TestTable, useTables, withDatabase } from '@dq/testkit';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { oracle, translated } from './engines.js';

const { dialect } = connector;
const symbols = [...'[]^-\\,.Z_a'];

const notes: TestTable = {
  name: 'notes',
  columns: { id: 'int', body: 'text', seen: 'timestamp' },
  rows: [
    [1, 'a😀', '2024-03-10 02:30:00.000001'],
    [2, 'a😀', null],
    [3, null, null],
    [4, 'x'.repeat(40_000), null],
  ],
  key: ['id'],
};
const tables: TestTable[] = [
  notes,
  { ...notes, name: 'copied' },
  { name: 'files', columns: { v: 'binary' }, rows: [['00ff1234']] },
  { name: 'symbols', columns: { id: 'int', v: 'varchar(5)' }, rows: symbols.map((symbol, i) => [i, symbol]) },
];

for (const engine of [oracle, translated('latin')]) {
  describe.skipIf(engine.skip)(engine.name, () => {
    const connection = useTables(engine, tables);
    const using = <T>(work: (database: Database) => Promise<T>): Promise<T> =>
      withDatabase(engine, connection(), work);

    it('passes the probes', async () => {
      const probes = await using(probeDatabase);
      expect(
        probes.filter(({ status }) => status !== 'pass').map(({ name, status }) => `${name} ${status}`),
      ).toEqual(['date skipped', 'time skipped', 'uuid skipped']);
    });

    it('checks a CLOB, and errs on one that is too long to compare', async () => {
      const checks = [
        { type: 'not_null', columns: ['body'] },
        { type: 'length', columns: ['body'], max: 2 },
        { type: 'unique', columns: ['body'], condition: '"id" < 4' },
        { type: 'unique', columns: ['body'] },
      ];
      const run = await runOn([engine], {
        connections: { test: connection() },
        tables: [{ table: 'notes', checks }],
      });
      expect(run.results).toMatchObject([
        { details: { failed: 1 } },
        { details: { failed: 1 } },
        { details: { failed: 1 }, findings: [{ rows: [['a😀', '2']] }] },
        { status: 'error', message: expect.stringContaining('above 4,000 bytes') },
      ]);
    });

    it('sums the lengths of a CLOB', async () => {
      const checks = [
        { type: 'aggregates_match', sum: ['body'], target: { table: 'copied', where: '"id" > 1' } },
      ];
      const run = await runOn([engine], {
        connections: { test: connection() },
        tables: [{ table: 'notes', where: '"id" >= 2', checks }],
      });
      expect(run.results.map(({ status, message }) => (status === 'pass' ? status : message))).toEqual([
        'pass',
      ]);
    });

    it('takes the checksum of short CLOBs', async () => {
      const where = '"id" < 4';
      const checks = [
        { type: 'rows_match', strategy: 'checksum', target: { table: 'copied', where: '"id" <= 3' } },
      ];
      const run = await runOn([engine], {
        connections: { test: connection() },
        tables: [{ table: 'notes', where, checks }],
      });
      expect(run.results[0], run.results[0]?.message).toMatchObject({
        status: 'pass',
        details: { equal: 3 },
      });
    });

    it('measures and cuts a BLOB as its hex', () =>
      using(async (database) => {
        const table = await database.open({ table: 'files' });
        const text = textOf(table, table.column('v'));
        const { list } = sql.numbered('n', [
          database.dialect.length(text),
          database.dialect.substring(text, 2, 4),
        ]);
        expect(await database.query(sql`SELECT ${list} ${table.rows()}`)).toEqual([['8', '0ff1']]);
      }));

    it('never hashes text that was cut short', () =>
      using(async (database) => {
        const grown = sql`REPLACE(${'~'.repeat(3000)}, '~', ${'~'.repeat(11)})`;
        const hash = database.dialect.hashes?.md5?.(grown) ?? null;
        await expect(database.query(sql`SELECT ${hash} AS h FROM DUAL`)).rejects.toThrow(/ORA-01489/);
      }));

    it('reads a selected timestamp as text, whatever the zone of the client', () =>
      using(async (database) => {
        const table = await database.open({ table: 'notes' });
        expect(table.key).toEqual({ columns: ['id'], enforced: true });
        expect(await database.query(sql`SELECT "id", "seen" FROM ${table.from} WHERE "id" = 1`)).toEqual([
          ['1', '2024-03-10 02:30:00.000001'],
        ]);
      }));

    it('writes character classes without escapes', () =>
      using(async (database) => {
        const table = await database.open({ table: 'symbols' });
        const escaped = (symbol: string): string => `\\u{${symbol.charCodeAt(0).toString(16)}}`;
        const member = fc
          .array(fc.constantFrom(...symbols), { minLength: 1, maxLength: 2 })
          .map((ends) => ends.sort().map(escaped).join('-'));
        const classes = fc.tuple(fc.constantFrom('', '^'), fc.array(member, { minLength: 1, maxLength: 3 }));
        const patterns = fc
          .sample(classes, { seed: 7, numRuns: 80 })
          .map(([not, members]) => `[${not}${members.join('')}]`);
        const { flavour, matches } = database.dialect.regex ?? expect.unreachable();
        const tests = patterns.map(
          (pattern) =>
            sql`CASE WHEN ${matches(textOf(table, table.column('v')), portableRegex(pattern, flavour))} THEN 1 ELSE 0 END`,
        );
        expect(
          await database.query(sql`SELECT ${sql.numbered('n', tests).list} ${table.rows()} ORDER BY "id"`),
        ).toEqual(
          symbols.map((symbol) =>
            patterns.map((pattern) => (new RegExp(pattern, 'u').test(symbol) ? '1' : '0')),
          ),
        );
      }));
  });
}

it('refuses a word boundary and a long pattern', () => {
  const { flavour, matches, accepts } = dialect.regex ?? expect.unreachable();
  expect([512, 513].map((size) => accepts?.('a'.repeat(size)))).toEqual([true, false]);
  expect(() => matches(sql`v`, portableRegex('\\ba', flavour))).toThrow(/Oracle has no \\b/);
  expect(matches(sql`v`, portableRegex('\\\\b$', flavour)).render(dialect)).toBe(
    "REGEXP_LIKE(v, '\\\\b\\z', 'c')",
  );
});

it.each([
  ['NUMBER(9,0)', { kind: 'integer', bits: 32 }],
  ['NUMBER(19,0)', { kind: 'decimal', precision: 19, scale: 0 }],
  ['NUMBER(18,-2)', { kind: 'decimal', precision: 20, scale: 0 }],
  ['NUMBER(2,5)', { kind: 'decimal', precision: 5, scale: 5 }],
  ['FLOAT', { kind: 'decimal' }],
  ['NCHAR(3)', { kind: 'text', length: 3, fixed: true, emptyIsNull: true }],
  ['DATE', { kind: 'timestamp', precision: 0 }],
  ['TIMESTAMP(3) WITH LOCAL TIME ZONE', { kind: 'timestamp', precision: 3, zoned: true }],
  ['INTERVAL DAY(2) TO SECOND(6)', { kind: 'interval' }],
])('reads the type %s', (native, shape) => {
  expect(dialect.columnType(native)).toEqual({ ...shape, native });
});

import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { duckdb, mysql, onEachEngine, postgres } from '@dq/fixtures';
import { checkRows, run } from '@dq/library';
import { useTables } from '@dq/testkit';
import { describe, expect, it } from 'vitest';

const temporary = () => mkdtempSync(join(tmpdir(), 'dq-split-'));
const positive = { type: 'gt', columns: 'n', value: 0 };

async function split(files, checks, { read = {}, table = {}, out = temporary() } = {}) {
  const folder = temporary();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const connections = { db: { type: 'files', path: folder, ...read } };
  const ran = await run({ connections, tables: [{ table: 't', checks, ...table }] }, { split: out });
  const text = (part) => ran.splits[0] && readFileSync(ran.splits[0].paths[part], 'utf8');
  const places = ran.results[0].findings.at(-1)?.rows.map((row) => row.slice(-2).join(':'));
  return { ...ran, good: text('good'), bad: text('bad'), places, last: ran.results.at(-1).message };
}

describe('a split of text', () => {
  it.each([
    {
      about: 'quotes, blank lines and markers',
      files: { 't.csv': 'id,note,n\r\n007,"a\r\nb",1.50\r\n\r\n,,\r\n2,NA,-1\r\n3,"=1",2' },
      read: { null_values: 'NA' },
      good: 'id,note,n\r\n007,"a\r\nb",1.50\r\n3,"=1",2\r\n',
      bad: 'id,note,n,dq_failed_checks\r\n2,NA,-1,gt(n)\r\n',
      places: ['t.csv:6'],
    },
    {
      about: 'other quotes',
      files: { 't.csv': "note;n\n'a\n;b';1\n'é';0\n" },
      read: { quote: "'" },
      good: "note;n\n'a\n;b';1\n",
      bad: "note;n;dq_failed_checks\n'é';0;gt(n)\n",
      places: ['t.csv:4'],
    },
    {
      about: 'several files',
      files: { 't/part-1.csv': 'id,n\n1,1\n2,0\n', 't/part-2.csv': 'id,n\n3,0\n4,1\n' },
      good: 'id,n\n1,1\n4,1\n',
      bad: 'id,n,dq_failed_checks\n2,0,gt(n)\n3,0,gt(n)\n',
      places: ['part-1.csv:3', 'part-2.csv:2'],
    },
    {
      about: 'JSON Lines',
      files: { 't.jsonl': '{"n": 1.10, "s": "\\u00e9"}\n\n{"n": -12345678901234567890123}\n' },
      good: '{"n": 1.10, "s": "\\u00e9"}\n',
      bad: '{"n": -12345678901234567890123,"dq_failed_checks":"gt(n)"}\n',
      places: ['t.jsonl:3'],
    },
  ])('keeps the spelling and finds the lines of $about', async ({ about: _, files, read, ...expected }) => {
    const ran = await split(files, [positive], { read });
    expect(ran, ran.last).toMatchObject(expected);
  });

  it('keeps the first of several copies, and names every failed check', async () => {
    const files = { 't.csv': 'id,n\n1,9\n1,0\n1,9\n2,7\n', 'u.csv': 'id\n1\n' };
    const references = { type: 'references', columns: 'id', target: { table: 'u' } };
    const { good, bad } = await split(files, [positive, { type: 'unique', columns: 'id' }, references]);
    expect(good).toBe('id,n\n1,9\n');
    expect(bad).toBe('id,n,dq_failed_checks\n1,0,gt(n); unique(id)\n1,9,unique(id)\n2,7,references(id)\n');
  });

  it('calls no row good that a filter kept from the checks', async () => {
    const { good, bad } = await split({ 't.csv': 'id,n\n1,1\n2,0\n' }, [positive], {
      table: { where: 'id = 1' },
    });
    expect([good, bad]).toEqual(['id,n\n1,1\n', expect.stringContaining('2,0,not checked')]);
  });

  it("names the files after a connection's only table", async () => {
    const { splits } = await split({ 'u.csv': 'id,n\n1,1\n' }, [positive], { table: { table: undefined } });
    expect(splits[0].paths.good).toMatch(/u\.good\.csv$/);
  });

  it('leaves no file, not even an old one, where a check ends in error', async () => {
    const out = temporary();
    writeFileSync(join(out, 't.good.csv'), 'old');
    const ran = await split({ 't.csv': 'id,n\n1,1\n' }, [positive, { type: 'not_null', columns: 'x' }], {
      out,
    });
    expect(ran.last).toBe('The table was not split: not_null(x) could not be checked.');
    expect(existsSync(join(out, 't.good.csv'))).toBe(false);
  });

  it.each([
    [{ table: { redact: 'id' } }, positive, /id is redacted/],
    [{}, { type: 'row_count', min: 1 }, /none of its checks tests rows/],
    [{}, { type: 'sql', sql: 'SELECT id FROM t WHERE n < 1', only_failures_mode: true }, /not whole rows/],
    [{}, { type: 'outliers', columns: 'id' }, /before it tested every row/],
    [{}, { type: 'not_checked', rule: 'r', reason: 'unknown' }, /--exclude not_checked/],
  ])('is refused with %j for %j', async (options, check, reason) => {
    const ran = await split({ 't.csv': 'id,n\n1,1\nx,0\n' }, [check], options);
    expect([ran.exitCode, ran.good, ran.last]).toEqual([2, undefined, expect.stringMatching(reason)]);
  });
});

onEachEngine(
  'a split of a table',
  (engine) => {
    const columns = { id: 'bigint', n: 'int', s: 'text', at: 'timestamp' };
    const rows = [
      ['9007199254740993', 1, 'a\t"b', '2024-01-01 10:00:00.123456'],
      ['2', 0, '', null],
    ];
    const connection = useTables(engine, [{ name: 'sales', columns, rows }]);

    it('is Parquet with the same values, and so is a split of that', async () => {
      const [first, second] = [temporary(), temporary()];
      const splitInto = (db, table, out) =>
        run({ connections: { db }, tables: [{ table, checks: [positive] }] }, { split: out });
      const { splits } = await splitInto(connection(), 'sales', first);
      expect(splits).toMatchObject([{ good: 1, bad: 1, as_text: [] }]);
      const again = await splitInto(splits[0].paths.good, undefined, second);
      const connections = { db: connection(), good: again.splits[0].paths.good };
      const checks = [{ type: 'rows_match', key: 'id', target: { connection: 'good' } }];
      const { results } = await run({
        connections,
        tables: [{ connection: 'db', table: 'sales', where: 'n > 0', checks }],
      });
      expect(results[0].status, results[0].message).toBe('pass');
    });

    it.each([{ where: 'n > 0' }, { time_filter: { column: 'at', since: '2024-01-01' } }])(
      'has the rows that %j leaves out among the bad ones',
      async (filter) => {
        const tables = [{ table: 'sales', checks: [positive], ...filter }];
        const { splits } = await run({ connections: { db: connection() }, tables }, { split: temporary() });
        expect(splits).toMatchObject([{ good: 1, bad: 1 }]);
      },
    );
  },
  [duckdb, postgres, mysql],
);

describe('rows in memory', () => {
  const rows = [
    { id: 2n ** 70n, n: 1, at: new Date(0) },
    { id: 2n ** 70n + 1n, n: Number.NaN },
    { id: 3, n: 2 },
  ];

  it('come back as the objects that were given', async () => {
    const { good, bad } = await checkRows(rows, [positive, { type: 'unique', column: 'id' }], {
      split: true,
    });
    expect(good[0]).toBe(rows[0]);
    expect([good.length, bad]).toEqual([2, [{ ...rows[1], dq_failed_checks: 'gt(n)' }]]);
  });

  it('may come from an async iterable', async () => {
    async function* source() {
      yield* rows;
    }
    expect((await checkRows(source(), [{ type: 'not_null', column: 'at' }])).results[0].tally.failed).toBe(2);
  });

  it.each([
    [[], /no rows/],
    [[[1]], /Row 1 is not an object/],
  ])('are refused as %j', async (given, reason) => {
    await expect(checkRows(given, [positive])).rejects.toThrow(reason);
  });
});

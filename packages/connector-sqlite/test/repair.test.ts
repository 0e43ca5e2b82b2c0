import { duckdb, sqlite } from '@dq/fixtures';
import { describe, expect, it } from 'vitest';
import { database, expectMended, listedIn, writeFix } from '../../repair/test/support.js';

describe.skipIf(sqlite.skip)('a repair', () => {
  it('finds rows by values of any type and spelling, and keeps the order of foreign keys', async () => {
    const schema = `
      CREATE TABLE parent (id INTEGER PRIMARY KEY, n INTEGER, at DATETIME, note TEXT COLLATE NOCASE, bytes BLOB, ok BOOLEAN, twice INT AS (id * 2));
      CREATE TABLE child (name TEXT PRIMARY KEY, parent INT REFERENCES parent ON DELETE CASCADE) WITHOUT ROWID;
      CREATE TABLE log (line TEXT COLLATE NOCASE)`;
    const source = await database(
      sqlite,
      schema,
      `INSERT INTO parent VALUES (1, 1, '2024-01-31', 'a' || char(0, 13, 10) || '§', x'', 1), (2, 2, '2024-01-31 08:00:00.5', 'b', x'00', 0), (5, 5, NULL, NULL, NULL, NULL)`,
      "INSERT INTO child VALUES ('new', 5); INSERT INTO log VALUES ('a'), ('B')",
    );
    const target = await database(
      sqlite,
      schema,
      `INSERT INTO parent VALUES (1, 'abc', 1706688000, x'61', 'text', 't'), (2, x'12', '2024-01-31T10:00:00.500+02:00', CAST(x'e9' AS TEXT), 12, 2),
        (3, 1.5, 'soon', 'a' || char(0), 1.5, '')`,
      "INSERT INTO child VALUES ('old', 3); INSERT INTO log VALUES ('a'), ('A'), ('a'), ('b')",
    );
    expect(await expectMended(source, target, { tables: { log: { key: [] } } })).toContain(
      'BEGIN IMMEDIATE;',
    );
  });

  it('lists a decimal that a float would round', async () => {
    const table = 'CREATE TABLE t (id INT PRIMARY KEY, v DECIMAL(30, 10))';
    const source = await database(duckdb, table, 'INSERT INTO t VALUES (1, 1234567890.0123456789)');
    const { script } = await writeFix(source, await database(sqlite, table));
    expect(listedIn(script)).toEqual([expect.stringContaining('the value of v does not fit')]);
  });

  it.each([
    ['TEXT', "x'61'"],
    ['BOOLEAN', "'t'"],
  ])('never writes what stands for a %s of %s as text', async (type, value) => {
    const table = (v) => `CREATE TABLE t (id INT PRIMARY KEY, v ${v})`;
    const source = await database(sqlite, table(type), `INSERT INTO t VALUES (1, ${value})`);
    const { script } = await writeFix(source, await database(duckdb, table('TEXT')));
    expect(listedIn(script)).toEqual([expect.stringContaining('the value of v does not fit')]);
  });
});

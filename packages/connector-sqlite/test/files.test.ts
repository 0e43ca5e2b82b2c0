import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from '@dq/core';
import { probeDatabase } from '@dq/core/host';
import { folderWith, inDuckdb, inSqlite, sqlite } from '@dq/fixtures';
import { run } from '@dq/library';
import { withDatabase } from '@dq/testkit';
import { describe, expect, it, onTestFinished } from 'vitest';

function fileWith(name, ...statements) {
  const path = join(folderWith({}), name);
  inSqlite(path, ...statements);
  return path;
}

const oneRow = 'CREATE TABLE t (id INTEGER PRIMARY KEY); INSERT INTO t VALUES (1)';
const count = async (connection, suite = {}) => {
  const tables = [{ table: 't', checks: [{ type: 'row_count', min: 1 }] }];
  return (await run({ connections: { app: connection }, tables, ...suite })).results[0];
};

it('passes every probe, and skips that of wide decimals', async () => {
  const probes = await withDatabase(sqlite, fileWith('app.sqlite', oneRow), probeDatabase);
  expect(probes.filter(({ status }) => status !== 'pass')).toMatchObject([
    { name: 'wide decimal', status: 'skipped' },
  ]);
});

describe('a file', () => {
  it.each(['app.db', 'History'])('named %s is known by its first bytes', async (name) => {
    expect(await count(fileWith(name, oneRow))).toMatchObject({ status: 'pass' });
  });

  it("that is DuckDB's stays so", async () => {
    const path = join(folderWith({}), 'app.db');
    await inDuckdb(`ATTACH '${path}' AS app`, 'CREATE TABLE app.t AS SELECT 1 AS id');
    expect(await count(path)).toMatchObject({ status: 'pass' });
  });

  it('that is no database says so', async () => {
    const path = join(folderWith({ 'app.sqlite': 'id\n1\n'.repeat(200) }), 'app.sqlite');
    expect((await count(path)).message).toMatch(/app.sqlite is not a SQLite database, or it is encrypted/);
  });

  it('is read with what its log has committed, and is not changed', async () => {
    const path = fileWith('app.sqlite', 'PRAGMA journal_mode = WAL', oneRow);
    const writer = spawn('sqlite3', [path]);
    onTestFinished(() => writer.kill());
    writer.stdin.write('INSERT INTO t VALUES (2); BEGIN; INSERT INTO t VALUES (3); SELECT 1;\n');
    await once(writer.stdout, 'data');
    const before = readFileSync(path);
    expect(await count(`sqlite://${path}`)).toMatchObject({ measure: '2' });
    expect((await count(`${path}?immutable=true`)).message).toMatch(/app.sqlite-wal would not be seen/);
    expect(readFileSync(path)).toEqual(before);
  });

  it('gives every row of a long result, while its process collects garbage', () =>
    withDatabase(sqlite, fileWith('app.sqlite', oneRow), async (database) => {
      const numbers = sql`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 60000)`;
      const rows = await database.query(sql`${numbers} SELECT i, zeroblob(200) FROM n`);
      expect([rows.length, rows.at(-1)[0]]).toEqual([60000, '60000']);
    }));

  it('in UTF-16 is read and ordered by code point', async () => {
    const path = fileWith(
      'app.sqlite',
      "PRAGMA encoding = 'UTF-16le'",
      "CREATE TABLE t (v TEXT); INSERT INTO t VALUES ('Ā😀')",
    );
    const checks = [
      { type: 'gt', columns: ['v'], value: 'z' },
      { type: 'length', columns: ['v'], min: 2, max: 2 },
      { type: 'matches', columns: ['v'], pattern: '^Ā😀$' },
    ];
    const { results } = await run({ connections: { path }, tables: [{ checks }] });
    expect(results.map(({ status }) => status)).toEqual(['pass', 'pass', 'pass']);
  });

  it("puts a time with an offset on the clocks of the connection's zone", async () => {
    const [local, utc] = [
      "('2024-01-31 09:00'), ('2024-01-31T10:00+02:00')",
      "('2024-01-31 08:00'), ('2024-01-31 08:00')",
    ].map((rows) => fileWith('app.sqlite', `CREATE TABLE t (at DATETIME); INSERT INTO t VALUES ${rows}`));
    const checks = [{ type: 'rows_match', key: [], target: { connection: 'utc', table: 't' } }];
    const connections = { local: `${local}?timezone=Europe/Paris`, utc };
    const { results } = await run({ connections, tables: [{ connection: 'local', checks }] });
    expect(results[0].status, results[0].message).toBe('pass');
  });
});

describe("a user's own sqlite plugin wins", () => {
  const plugin = `export default ({ defineConnector, z }) => defineConnector({
    type: 'sqlite', aliases: ['.sqlite'], options: z.any(), connect: async () => { throw new Error('my own plugin') } });`;

  it.each([
    ['dq-connector-sqlite', { provides: ['sqlite', '.sqlite'] }],
    ['@acme/dq-connector-lite', undefined],
  ])('as the package %s', async (name, dq) => {
    const folder = folderWith({
      'package.json': { dependencies: { [name]: '1.0.0' } },
      [`node_modules/${name}/package.json`]: { name, type: 'module', exports: './index.js', dq },
      [`node_modules/${name}/index.js`]: plugin,
      'dq.yaml': {
        connections: { app: 'app.sqlite' },
        tables: [{ checks: [{ type: 'row_count', min: 1 }] }],
      },
    });
    expect((await run(join(folder, 'dq.yaml'))).results[0].message).toContain('my own plugin');
  });
});

describe('the catalogue', () => {
  const schema = `
    CREATE TABLE parent (id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT COLLATE NOCASE UNIQUE) STRICT;
    INSERT INTO parent VALUES (9, 'a'); DELETE FROM parent;
    CREATE TABLE child (
      name TEXT PRIMARY KEY, owner INT REFERENCES PARENT, -- CHECK (not one)
      n INT DEFAULT 1 CONSTRAINT [is positive] CHECK (n > (0)), twice INT AS (n * 2)) WITHOUT ROWID;
    CREATE UNIQUE INDEX by_name ON child (lower(name) DESC, n) WHERE n > 1;
    CREATE TRIGGER "on insert" AFTER UPDATE OF n ON Child BEGIN SELECT 1; END;
    CREATE TABLE open_key (name TEXT PRIMARY KEY);
    CREATE TABLE null_key (name TEXT PRIMARY KEY); INSERT INTO null_key VALUES (NULL), (NULL);
    CREATE VIRTUAL TABLE notes USING fts5(body)`;

  it('gives tables, keys and structure', () =>
    withDatabase(sqlite, fileWith('app.sqlite', schema), async (database) => {
      const { read } = database.structure;
      const describe = async (table) => {
        const { columns, key } = await database.open({ table });
        return [columns.map(({ name }) => name).join(), key?.enforced];
      };
      expect((await database.listTables()).map(({ name }) => name.join())).toEqual([
        'child',
        'notes',
        'null_key',
        'open_key',
        'parent',
      ]);
      expect(await database.leftOut()).toMatchObject([{ names: expect.arrayContaining(['notes_data']) }]);
      expect(await describe('child')).toEqual(['name,owner,n,twice', true]);
      expect(await describe('open_key')).toEqual(['name', false]);
      expect(await describe('null_key')).toEqual(['name', undefined]);
      expect(await describe('notes')).toEqual(['body', undefined]);
      expect(await read('indexes', 'child')).toMatchObject([
        { kind: 'unique', parts: [{ expression: 'lower(name)' }, { column: 'n' }], where: 'n > 1' },
        { kind: 'primary', parts: [{ column: 'name' }] },
      ]);
      expect(await read('indexes', 'parent')).toMatchObject([
        { kind: 'unique', parts: [{ column: 'code', ignoresCase: true }] },
        { kind: 'primary', parts: [{ column: 'id' }] },
      ]);
      expect(await read('foreignKeys', 'child')).toMatchObject([
        { columns: ['owner'], references: { table: ['main', 'parent'], columns: ['id'] }, enforced: true },
      ]);
      expect(await read('fills', 'child')).toEqual([
        { column: 'n', kind: 'default', expression: '1' },
        { column: 'twice', kind: 'generated' },
      ]);
      expect(await read('checks', 'child')).toEqual([
        { name: 'is positive', expression: 'n > (0)', enforced: true },
      ]);
      expect(await read('triggers', 'child')).toEqual([
        { name: 'on insert', event: 'after update', enforced: true },
      ]);
      expect(await read('sequences', 'parent')).toMatchObject([{ column: 'id', state: { next: 10n } }]);
      expect(await database.query(sql`SELECT json('[1]'), 1e21, x'00'; `)).toEqual([
        ['[1]', `1${'0'.repeat(21)}`, '00'],
      ]);
    }));
});

import { existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { duckdb, folderWith, mysql, onEachEngine, postgres } from '@dq/fixtures';
import { compare } from '@dq/library';
import { describe, expect, it } from 'vitest';
import {
  apply,
  database,
  diff,
  execute,
  expectEqual,
  expectMended,
  listedIn,
  rowResults,
  writeFix,
} from './support.js';

const plain = 'CREATE TABLE t (id int PRIMARY KEY, a varchar(5), b int)';
const family = (action = '') => [
  'CREATE TABLE parent (id int PRIMARY KEY, code varchar(9) UNIQUE)',
  `CREATE TABLE child (id int PRIMARY KEY, parent_id int, FOREIGN KEY (parent_id) REFERENCES parent (id) ${action})`,
];

/** Two databases with the same tables, and each its own rows. */
const pairOf = (engine, tables, source, target) =>
  Promise.all([source, target].map((rows) => database(engine, ...[tables, rows].flat())));

const details = async (source, target, options) =>
  rowResults(await diff(source, target, options)).map((result) => result.details);

describe('a script', () => {
  const rows = [
    "INSERT INTO t VALUES (1, 'x', 1), (2, 'x', 2)",
    "INSERT INTO t VALUES (2, 'y', 2), (3, 'y', 3)",
  ];

  it('is private, has a header, and sets only what changed', async () => {
    const [source, target] = await pairOf(duckdb, plain, ...rows);
    const { path, script, results } = await writeFix(source, target);
    if (process.platform !== 'win32') expect(statSync(path).mode & 0o777).toBe(0o600);
    expect(script).toMatch(
      /^-- Source: DuckDB .*\n-- Target: DuckDB .*\n-- In all: 1 insert, 1 update, 1 delete\.$/m,
    );
    expect(script).toContain(`UPDATE "t" SET "a" = 'x' WHERE "id" = 2 AND`);
    expect(rowResults({ results })[0].details.fix_sql).toEqual({
      inserts: 1,
      updates: 1,
      deletes: 1,
      listed: 0,
    });
  });

  it('leaves accepted rows alone', async () => {
    const [source, target] = await pairOf(duckdb, plain, ...rows);
    const accept = join(folderWith({}), 'accepted.jsonl');
    await diff(source, target, { save_accepted: accept });
    await execute(target, "INSERT INTO t VALUES (4, 'z', 4)");
    expect(await expectMended(source, target, { accept })).toContain(
      'In all: 0 inserts, 0 updates, 1 delete.',
    );
  });

  it('holds no redacted value', async () => {
    const [source, target] = await pairOf(duckdb, plain, ...rows);
    const { script } = await writeFix(source, target, { redact: ['a'] });
    expect(script).not.toMatch(/['"][xy]['"]/);
    expect(listedIn(script)).toEqual([
      '-- t, insert of id = "1": a is redacted.',
      '-- t, update of id = "2": a is redacted.',
    ]);
  });

  it('replaces an earlier one when nothing differs', async () => {
    const [source, target] = await pairOf(duckdb, plain, rows[0], rows[0]);
    expect((await writeFix(source, target)).script).toMatch(/^(-- .*\n)+$/);
  });

  it('is refused for a target that is a file', async () => {
    const folder = folderWith({ 'a.csv': 'id\n1\n', 'b.csv': 'id\n2\n' });
    const { results } = await compare('a.csv', 'b.csv', { folder, fix_sql: 'fix.sql' });
    expect(results[0]).toMatchObject({
      status: 'error',
      message: expect.stringContaining('cannot write SQL for the target'),
    });
    expect(existsSync(join(folder, 'fix.sql'))).toBe(false);
  });
});

onEachEngine(
  'a repair',
  (engine) => {
    it('leaves alone the rows that have changed since', async () => {
      const [source, target] = await pairOf(
        engine,
        plain,
        "INSERT INTO t VALUES (1, 'x', 1), (2, 'x', 2), (4, 'x', 4)",
        "INSERT INTO t VALUES (2, 'y', 2), (3, 'y', 3)",
      );
      const { script } = await writeFix(source, target);
      await execute(target, "UPDATE t SET a = 'Y'", "INSERT INTO t VALUES (1, 'Y', 1)");
      await apply(target, script);
      expect(await details(source, target)).toMatchObject([{ equal: 1, changed: 2, only_target: 1 }]);
    });

    it('orders new rows after those that they refer to, and after those that free their values', async () => {
      const tree = 'CREATE TABLE tree (id int PRIMARY KEY, up int, FOREIGN KEY (up) REFERENCES tree (id))';
      const [source, target] = await pairOf(
        engine,
        [...family(), tree],
        [
          "INSERT INTO parent VALUES (1, 'a'), (2, 'b')",
          'INSERT INTO child VALUES (1, 2), (2, 1)',
          ...['3, NULL', '2, 3', '1, 2'].map((row) => `INSERT INTO tree VALUES (${row})`),
        ],
        ["INSERT INTO parent VALUES (1, 'a'), (9, 'b')", 'INSERT INTO child VALUES (1, 1)'],
      );
      await expectMended(source, target);
    });

    it('deletes a row after those that refer to it', async () => {
      const [source, target] = await pairOf(
        engine,
        family(),
        ["INSERT INTO parent VALUES (1, 'a')", 'INSERT INTO child VALUES (1, 1)'],
        ["INSERT INTO parent VALUES (1, 'a'), (2, 'b')", 'INSERT INTO child VALUES (1, 2), (2, 2)'],
      );
      if (engine === duckdb) {
        const { script } = await writeFix(source, target);
        expect(listedIn(script)).toEqual([expect.stringContaining('run dq again')]);
        await apply(target, script);
      }
      await expectMended(source, target);
    });

    it('lists what it cannot mend, and mends the rest', async () => {
      const source = await database(
        engine,
        'CREATE TABLE t (id int, a varchar(50), b decimal(20,1))',
        "INSERT INTO t VALUES (1, 'x', 1.5), (2, 'x', 9999999999), (3, NULL, 3), (4, 'x', 4), (4, 'y', 4), (5, 'x', 5)",
      );
      const target = await database(
        engine,
        'CREATE TABLE t (id int PRIMARY KEY, a varchar(5) NOT NULL, b int)',
      );
      const { script } = await writeFix(source, target);
      const reasons = ['b does not fit', 'b does not fit', 'a cannot be NULL', 'key repeats', 'key repeats'];
      expect(listedIn(script)).toEqual(reasons.map((reason) => expect.stringContaining(reason)));
      await apply(target, script);
      expect(await details(source, target)).toMatchObject([{ equal: 1, target_rows: 1 }]);
    });

    it('writes no generated column', async () => {
      const stored = engine === duckdb ? '' : 'STORED';
      const table = `CREATE TABLE t (id int PRIMARY KEY, a int, b int GENERATED ALWAYS AS (a * 2) ${stored})`;
      await expectMended(
        ...(await pairOf(
          engine,
          table,
          'INSERT INTO t (id, a) VALUES (1, 1), (2, 2)',
          'INSERT INTO t (id, a) VALUES (1, 5)',
        )),
      );
    });
  },
  [postgres, mysql, duckdb],
);

onEachEngine(
  'a cascade',
  (engine) => {
    const withOrphan = (rows) =>
      pairOf(engine, family('ON DELETE CASCADE'), "INSERT INTO parent VALUES (1, 'a')", [
        "INSERT INTO parent VALUES (1, 'a'), (2, 'b')",
        ...rows,
      ]);

    it('into a table that was not compared is listed', async () => {
      const { script } = await writeFix(...(await withOrphan(['INSERT INTO child VALUES (1, 2)'])), {
        include: ['parent'],
      });
      expect(listedIn(script)).toEqual(['-- parent, delete of id = "2": other rows still refer to it.']);
      expect(script).not.toContain('DELETE');
    });

    it('does not reach a row that came later', async () => {
      const [source, target] = await withOrphan([]);
      const { script } = await writeFix(source, target);
      await execute(target, 'INSERT INTO child VALUES (1, 2)');
      await apply(target, script);
      expect(await details(source, target)).toMatchObject([{ target_rows: 2 }, { target_rows: 1 }]);
    });

    it('within one table is avoided by the order', async () => {
      const tree =
        'CREATE TABLE t (id int PRIMARY KEY, up int, FOREIGN KEY (up) REFERENCES t (id) ON DELETE CASCADE)';
      await expectMended(
        ...(await pairOf(
          engine,
          tree,
          'INSERT INTO t VALUES (3, NULL)',
          'INSERT INTO t VALUES (1, NULL), (2, 1), (3, 2)',
        )),
      );
    });
  },
  [postgres, mysql],
);

describe.skipIf(postgres.skip)('on PostgreSQL, a repair', () => {
  it('writes every type back', async () => {
    const values = {
      'int[]': "'{{1,NULL},{3,4}}'",
      'text[]': String.raw`ARRAY['a"b', 'c\d', NULL, 'NULL', '']`,
      'bytea[]': String.raw`ARRAY['\x00ff'::bytea]`,
      'timestamptz[]': "ARRAY['2024-01-01 00:00:00.5+02'::timestamptz]",
      'numeric[]': "'{12345678901234567890.123456789}'",
      pair: "ROW(1, 'x y')",
      mood: "'sad'",
      numeric: "'NaN'",
      real: "'-Infinity'",
      float8: "'1e-320'",
      money: '12.5',
      interval: "'-1 year 2 days -03:00:00.5'",
      date: "'0044-03-15 BC'",
      timestamp: "'infinity'",
      timetz: "'08:00+02'",
      'char(4)': "'a'",
      'bit(3)': "B'101'",
      inet: "'10.0.0.1'",
      json: `'{"b": 1,  "a": 1.10}'`,
      point: "'(1,2)'",
      tstzrange: "'[2024-01-01 00:00+02,)'",
      xml: "'<a/>'",
    };
    const columns = Object.keys(values).map((type, i) => `c${i} ${type}`);
    const tables = [
      "CREATE TYPE mood AS ENUM ('sad')",
      'CREATE TYPE pair AS (n int, s text)',
      `CREATE TABLE t (id int PRIMARY KEY, ${columns})`,
    ];
    const full = (id) => `INSERT INTO t VALUES (${id}, ${Object.values(values)})`;
    await expectMended(
      ...(await pairOf(postgres, tables, [full(1), full(2)], ['INSERT INTO t VALUES (2)', full(3)])),
    );
  });

  it('sets identities, moves their sequences, and fires no trigger', async () => {
    const table = 'CREATE TABLE t (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, a text)';
    const [source, target] = await pairOf(postgres, table, "INSERT INTO t (a) VALUES ('x'), ('y')", [
      "CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.a = ''stamped''; RETURN NEW; END'",
      'CREATE TRIGGER stamp BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION stamp()',
    ]);
    await expectMended(source, target);
    expect(await execute(target, "INSERT INTO t (a) VALUES ('z') RETURNING id, a")).toEqual([
      { id: 3, a: 'stamped' },
    ]);
  });

  it('neither deletes nor inserts a row that a filter hides on the other side', async () => {
    const [source, target] = await pairOf(
      postgres,
      plain,
      "INSERT INTO t VALUES (1, 'in', 1), (2, 'out', 2)",
      "INSERT INTO t VALUES (1, 'out', 1), (2, 'in', 2), (3, 'in', 3)",
    );
    const { script } = await writeFix(source, target, { where: "a = 'in'" });
    expect(listedIn(script)).toEqual(Array(2).fill(expect.stringContaining('outside the filter')));
    expect(script).toContain('In all: 0 inserts, 0 updates, 1 delete;');
  });

  it('lists rows that swap a unique value', async () => {
    const [source, target] = await pairOf(
      postgres,
      family(),
      "INSERT INTO parent VALUES (1, 'a'), (2, 'b')",
      "INSERT INTO parent VALUES (1, 'b'), (2, 'a')",
    );
    expect(listedIn((await writeFix(source, target)).script)).toEqual(
      Array(2).fill(expect.stringContaining('rows that wait for it')),
    );
  });

  it('keeps the only version of a keyless row', async () => {
    const source = await database(postgres, 'CREATE TABLE t (a text)', "INSERT INTO t VALUES ('too long')");
    const target = await database(postgres, 'CREATE TABLE t (a varchar(3))', "INSERT INTO t VALUES ('too')");
    const { script } = await writeFix(source, target, { key: [] });
    expect(script).toContain('0 inserts, 0 updates, 0 deletes; 2 not mended');
  });

  it('keeps a listed key inside its comment', async () => {
    const source = await database(
      postgres,
      'CREATE TABLE t (id text)',
      String.raw`INSERT INTO t VALUES (E'\n;DROP TABLE t;\r')`,
    );
    const target = await database(postgres, 'CREATE TABLE t (id varchar(3) PRIMARY KEY)');
    expect((await writeFix(source, target)).script).toMatch(/^((-- .*)?\n)+$/);
  });
});

describe.skipIf(mysql.skip || postgres.skip)('with MySQL, a repair', () => {
  it('keeps ON UPDATE columns, a 0 in a counter, and a key that differs only in case', async () => {
    const table = `CREATE TABLE t (id varchar(9) COLLATE utf8mb4_unicode_ci PRIMARY KEY, n int AUTO_INCREMENT UNIQUE, a int,
      at timestamp DEFAULT '2020-01-01' ON UPDATE CURRENT_TIMESTAMP)`;
    const [source, target] = await pairOf(
      mysql,
      table,
      [
        "INSERT INTO t (id, n, a) VALUES ('a', 1, 1), ('b', 2, 2)",
        "UPDATE t SET n = 0, at = at WHERE id = 'a'",
      ],
      "INSERT INTO t (id, n, a) VALUES ('A', 1, 1), ('b', 2, 9)",
    );
    await expectMended(source, target);
  });

  it('writes every type back', async () => {
    const values = {
      'bigint unsigned': '18446744073709551615',
      float: '0.1',
      'bit(9)': "b'100000001'",
      year: '2024',
      "set('a','b')": "'a,b'",
      "enum('2','1')": "'1'",
      'time(3)': "'-100:00:00.5'",
      'binary(2)': "X'0001'",
      'varchar(9) CHARSET latin1': "'é'",
      text: String.raw`'a\0b'`,
      point: 'POINT(1, 2)',
      'decimal(65,30)': '0.5',
    };
    const table = `CREATE TABLE t (id int PRIMARY KEY, ${Object.keys(values).map((type, i) => `c${i} ${type}`)})`;
    const full = (id) => `INSERT INTO t VALUES (${id}, ${Object.values(values)})`;
    await expectMended(
      ...(await pairOf(mysql, table, [full(1), full(2)], ['INSERT INTO t (id) VALUES (2)', full(3)])),
    );
  });

  it('lists a change that would fire a trigger', async () => {
    const [source, target] = await pairOf(
      mysql,
      plain,
      "INSERT INTO t VALUES (1, 'x', 1)",
      'CREATE TRIGGER stamp BEFORE INSERT ON t FOR EACH ROW SET NEW.b = 0',
    );
    expect(listedIn((await writeFix(source, target)).script)).toEqual([
      expect.stringContaining('the trigger stamp would fire'),
    ]);
  });

  it('follows rename, values, zero_dates and timezone', async () => {
    const source = await database(
      mysql,
      'CREATE TABLE t (id int PRIMARY KEY, flag char(1), day date, at datetime)',
      "INSERT INTO t VALUES (1, 'Y', '0000-00-00', '2024-07-01 08:00:00'), (2, 'N', '2024-01-01', '2024-01-01 19:00:00')",
    );
    const target = await database(
      postgres,
      'CREATE TABLE t (id int PRIMARY KEY, active boolean, day date, at timestamp)',
      'INSERT INTO t VALUES (2)',
    );
    const inZone = (side, timezone) => ({
      ...side,
      connection: { type: side.engine.name, url: side.connection, timezone },
    });
    const zoned = [inZone(source, 'America/New_York'), inZone(target, 'Europe/Paris')];
    const options = { rename: { flag: 'active' }, values: { flag: { Y: true, N: false } }, zero_dates: null };
    await apply(target, (await writeFix(...zoned, options)).script);
    await expectEqual(...zoned, options);
    expect(
      await execute(target, "SELECT active, day::text, to_char(at, 'HH24:MI') AS at FROM t WHERE id = 1"),
    ).toEqual([{ active: true, day: null, at: '14:00' }]);
  });
});

describe('on DuckDB, a repair', () => {
  it('writes nested values back', async () => {
    const values = {
      'DECIMAL(38,10)[]': '[1234567890123456789012345678.0123456789, NULL]',
      'STRUCT(a FLOAT, t TIMESTAMPTZ, s VARCHAR[])':
        "{a: 0.1, t: '2024-01-01 00:00:00.5+02', s: ['1', '\"']}",
      'MAP(INT, DOUBLE)': "MAP {1: 'nan'::DOUBLE}",
      'BLOB[]': String.raw`['\x00\xFF'::BLOB]`,
      HUGEINT: '170141183460469231731687303715884105727',
      TIMESTAMP_NS: "'2024-01-01 00:00:00.123456789'",
      INTERVAL: "'1 month 2 days 03:00:00'",
      VARCHAR: "'a' || chr(0)",
    };
    const table = `CREATE TABLE t (id int PRIMARY KEY, ${Object.keys(values).map((type, i) => `c${i} ${type}`)})`;
    const full = (id) => `INSERT INTO t VALUES (${id}, ${Object.values(values)})`;
    await expectMended(
      ...(await pairOf(duckdb, table, [full(1), full(2)], ['INSERT INTO t (id) VALUES (2)', full(3)])),
    );
  });

  it('lists an update that the engine would refuse for a row that is referred to', async () => {
    const rows = (a, b) => [
      `INSERT INTO parent VALUES (1, '${a}'), (2, '${b}')`,
      'INSERT INTO child VALUES (1, 1)',
    ];
    const [source, target] = await pairOf(duckdb, family(), rows('a', 'b'), rows('x', 'y'));
    const { script } = await writeFix(source, target);
    expect(listedIn(script)).toEqual(['-- parent, update of id = "1": other rows still refer to it.']);
    await apply(target, script);
  });

  it('does not choose among copies that differ in a column that is not compared', async () => {
    const sides = await pairOf(
      duckdb,
      'CREATE TABLE t (a int, b int)',
      'INSERT INTO t VALUES (1, 1)',
      'INSERT INTO t VALUES (1, 1), (1, 2)',
    );
    const { script } = await writeFix(...sides, { key: [], exclude: ['b'] });
    expect(listedIn(script)).toEqual([expect.stringContaining('which of its copies')]);
  });

  it('reads a file as the comparison does', async () => {
    const connection = join(folderWith({}), 't.csv');
    writeFileSync(connection, 'id,n,at,tags\n1,1.50,2024-01-01T02:00:00+02:00,"{a,""b c""}"\n2,02134,,\n');
    const target = await database(
      duckdb,
      'CREATE TABLE t (id int PRIMARY KEY, n decimal(9,1), "at" timestamptz, tags varchar[])',
    );
    const { script } = await writeFix({ connection }, target);
    expect(listedIn(script)).toEqual([expect.stringContaining('n does not fit')]);
    await apply(target, script);
    expect(await details({ connection }, target)).toMatchObject([{ equal: 1, target_rows: 1 }]);
  });
});

describe('a sample', () => {
  const rows = ['i', '-i'].map((b) => `INSERT INTO t SELECT i, 'x', ${b} FROM range(1, 41) r(i)`);

  it.each([
    ['with a key is mended', ['id'], { inserts: 0, updates: 7, deletes: 0, listed: 0 }],
    ['without a key is only listed', [], { inserts: 0, updates: 0, deletes: 0, listed: 7 }],
  ])('%s', async (_, key, counts) => {
    const [source, target] = await pairOf(duckdb, plain, ...rows);
    const written = await writeFix(source, target, { sample: 7, tables: { t: { key } } });
    expect(rowResults(written)[0].details.fix_sql).toEqual(counts);
  });
});

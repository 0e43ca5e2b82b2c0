import { randomBytes } from 'node:crypto';
import fit from '@dq/check-fit';
import { sql } from '@dq/core';
import { faultyLink, inPostgres, postgres } from '@dq/fixtures';
import { runOn, useTables, withDatabase } from '@dq/testkit';
import { beforeAll, describe, expect, it } from 'vitest';
import { useClickhouse } from './engine.js';

const { engine, create, execute } = useClickhouse();
const stored = 'ENGINE = MergeTree ORDER BY id';

async function check(connection, subject, ...checks) {
  const table = subject.startsWith('SELECT') ? { query: subject } : { table: subject };
  const { results } = await runOn([engine], {
    connections: { test: connection },
    tables: [{ ...table, checks }],
  });
  return results;
}
const count = async (connection, subject) =>
  (await check(connection, subject, { type: 'row_count', min: 0 }))[0];
const notesOf = (result) => result.scope.notes.map(({ text }) => text);

describe.skipIf(engine.skip)('ClickHouse', () => {
  let url = '';
  beforeAll(async () => {
    url = await create(
      `CREATE TABLE plain (id Int32, v String, twice Int32 MATERIALIZED id * 2, raw Int8 EPHEMERAL) ${stored}`,
      "INSERT INTO plain (id, v) VALUES (1, 'a'), (1, 'b'), (0, '')",
      'CREATE TABLE latest (id Int32, v String) ENGINE = ReplacingMergeTree ORDER BY (id)',
      'CREATE TABLE signed (id Int32, sign Int8) ENGINE = CollapsingMergeTree(sign) ORDER BY id',
      'SYSTEM STOP MERGES latest',
      'SYSTEM STOP MERGES signed',
      "INSERT INTO latest VALUES (1, 'old'), (2, 'b')",
      "INSERT INTO latest VALUES (1, 'new')",
      'INSERT INTO signed VALUES (1, 1), (2, 1)',
      'INSERT INTO signed VALUES (1, -1)',
      'CREATE VIEW of_latest AS SELECT * FROM latest',
      'CREATE VIEW by_plain AS SELECT * FROM latest WHERE id IN (SELECT id FROM plain)',
      'CREATE TABLE spread AS latest ENGINE = Distributed(two_shards, currentDatabase(), latest)',
      'CREATE TABLE spread_plain (id Int32) ENGINE = Distributed(one_shard, currentDatabase(), plain)',
      'CREATE TABLE in_log (id Int32) ENGINE = Log',
      'CREATE DICTIONARY lookup (id UInt64, v String) PRIMARY KEY id SOURCE(NULL()) LAYOUT(FLAT()) LIFETIME(0)',
    );
  });

  /** The URL of a new account. `$user` in a statement is its name. */
  async function account(settings = '', ...statements) {
    const user = `u${randomBytes(4).toString('hex')}`;
    const grant = `GRANT SELECT ON ${new URL(url).pathname.slice(1)}.* TO $user`;
    const all = [`CREATE USER $user ${settings && `SETTINGS ${settings}`}`, grant, ...statements];
    await execute(url, ...all.map((statement) => statement.replaceAll('$user', user)));
    return url.replace('//default:', `//${user}:`);
  }

  describe('tables', () => {
    it.each([
      ['latest', '2', 'ReplacingMergeTree read as merged (FINAL)'],
      ['signed', '1', 'CollapsingMergeTree read as merged (FINAL)'],
      ['of_latest', '2', 'ReplacingMergeTree read as merged (FINAL)'],
      ['SELECT v FROM latest', '2', 'ReplacingMergeTree read as merged (FINAL)'],
      ['spread', '4', 'one replica of every shard read, each merged on its own'],
    ])('reads %s as merged, and says so', async (subject, rows, note) => {
      const result = await count(url, subject);
      expect([result.measure, notesOf(result)]).toEqual([rows, expect.arrayContaining([note])]);
    });

    it('reads rows as stored with final: false', async () => {
      const result = await count(`${url}?final=false`, 'latest');
      expect([result.measure, notesOf(result).join()]).toEqual(['3', expect.stringContaining('as stored')]);
    });

    it('takes a sorting key for a key only where it replaces rows', () =>
      withDatabase(engine, url, async (database) => {
        expect((await database.open({ table: 'plain' })).key).toBeUndefined();
        expect((await database.open({ table: 'latest' })).key).toEqual({ columns: ['id'], enforced: false });
      }));

    it('has the materialised columns, and not the ephemeral ones', () =>
      withDatabase(engine, url, async (database) => {
        const { columns } = await database.open({ table: 'plain' });
        expect(columns.map(({ name }) => name)).toEqual(['id', 'v', 'twice']);
      }));

    it('finds a row that two shards both have', async () => {
      const [result] = await check(url, 'latest', { type: 'rows_match', target: { table: 'spread' } });
      expect(result.status, result.message).toBe('fail');
      expect(notesOf(result)).toContainEqual(expect.stringContaining('read without a snapshot'));
    });

    it('does not take a missing row for one of defaults in a join', async () => {
      const target = { query: "SELECT id, v FROM plain WHERE v = 'a'" };
      const source = "SELECT id, v FROM plain WHERE v <> 'b'";
      const [result] = await check(url, source, {
        type: 'rows_match',
        key: ['id'],
        strategy: 'join',
        target,
      });
      expect(result.details).toMatchObject({ strategy: 'join', equal: 1, only_source: 1, changed: 0 });
    });
  });

  describe('checks', () => {
    const values = `SELECT toInt32(1) AS i, toDecimal32('0.3', 1) AS d, toDate('1970-01-01') AS day, nan AS f,
      toDateTime('2024-01-01 09:00:00', 'Asia/Tokyo') AS at, 'é😀' AS s, CAST((1, 'x') AS Tuple(a Int8, b String)) AS t,
      '{"n": 12345678901234567890.123, "at": "2024-01-01T01:00:00+01:00"}' AS j, map('k', 5) AS m`;
    const cases = [
      [{ type: 'one_of', columns: ['i'], values: [1.5, 4294967297] }, 'fail'],
      [{ type: 'one_of', columns: ['i'], values: [1.5, 1] }, 'pass'],
      [{ type: 'one_of', columns: ['d'], values: [0.31, 2] }, 'fail'],
      [{ type: 'one_of', columns: ['d'], values: [0.3, 2] }, 'pass'],
      [{ type: 'one_of', columns: ['day'], values: ['1960-01-01', '1970-01-01 10:00:00'] }, 'fail'],
      [{ type: 'one_of', columns: ['at'], values: ['2024-01-01 00:00:00.5', '2000-01-01'] }, 'fail'],
      [{ type: 'one_of', columns: ['at'], values: ['2024-01-01', '2000-01-01'] }, 'pass'],
      [{ type: 'divisible_by', columns: ['d'], value: 0.1 }, 'pass'],
      [{ type: 'divisible_by', columns: ['i'], value: 0.3 }, 'fail'],
      [{ type: 'lte', columns: ['day'], value: '1960-01-01' }, 'fail'],
      [{ type: 'lt', columns: ['at'], value: '9999-12-31' }, 'pass'],
      [{ type: 'max', columns: ['f'], max: 1 }, 'fail'],
      [{ type: 'min', columns: ['i'], min: 0, condition: 'i > 1' }, 'fail'],
      [{ type: 'length', columns: ['s'], min: 2, max: 2 }, 'pass'],
      [{ type: 'eq', columns: ['t.b'], value: 'x' }, 'pass'],
      [{ type: 'eq', columns: ['m.k'], value: 5 }, 'pass'],
      [{ type: 'eq', columns: ['j.n'], value: '12345678901234567890.123' }, 'pass'],
      [{ type: 'eq', columns: ['j.n'], value: '12345678901234567890.124' }, 'fail'],
      [{ type: 'lte', columns: ['j.at'], value: '2024-01-01' }, 'pass'],
    ];
    let results = [];
    beforeAll(async () => {
      await execute(url, `CREATE TABLE samples ENGINE = MergeTree ORDER BY () AS ${values}`);
      results = await check(url, 'samples', ...cases.map(([each]) => each));
    });

    it.each(cases.map(([each, status], i) => [each, status, i]))('judges %j to %s', (_, status, i) => {
      expect(results[i].status, results[i].message).toBe(status);
    });

    it('refuses a sum that would wrap around', async () => {
      const largest = `SELECT toInt256('5${'0'.repeat(76)}') AS n FROM numbers(2)`;
      const [result] = await check(url, largest, { type: 'sum', columns: ['n'], max: 0 });
      expect(result).toMatchObject({ status: 'error', message: expect.stringContaining('76 digits') });
    });
  });

  describe('accounts', () => {
    it.each([
      'limit = 1, offset = 1',
      "max_result_rows = 1, result_overflow_mode = 'break', max_block_size = 1",
      "max_rows_to_read = 1, read_overflow_mode = 'break'",
      "readonly = 2, format_tsv_null_representation = 'none'",
    ])('gives all rows or an error under %s', async (settings) => {
      const read = withDatabase(engine, await account(settings), (database) =>
        database.query(sql`SELECT NULL FROM plain WHERE v <> 'x'`),
      );
      if (settings.startsWith('max_')) await expect(read).rejects.toThrow(/TOO_MANY_ROWS/);
      else expect(await read).toEqual([[null], [null], [null]]);
    });

    it('is read-only, whatever the account may do', () =>
      withDatabase(engine, url, async (database) => {
        await expect(database.query(sql`TRUNCATE TABLE plain`)).rejects.toThrow('READONLY');
      }));

    it('says what an account that may change no setting needs', async () => {
      const { message } = await count(await account('readonly = 1'), 'plain');
      expect(message).toMatch(/readonly = 2.*join_use_nulls = '1'/);
    });

    it.each(['plain', 'in_log', 'by_plain', 'spread_plain', 'SELECT (SELECT count() FROM plain) AS n'])(
      'refuses %s under a row policy',
      async (subject) => {
        const policies = ['plain', 'in_log'].map(
          (name) => `CREATE ROW POLICY $user ON ${name} USING id = 0 TO $user`,
        );
        const { message } = await count(await account('', ...policies), subject);
        expect(message).toMatch(/has a row policy.*row_security: true/);
      },
    );

    it.each([
      ['spread', "other servers' row policies not checked"],
      [
        'SELECT * FROM cluster(one_shard, currentDatabase(), latest)',
        "other servers' row policies not checked",
      ],
      ['lookup', 'row policies behind a dictionary not checked'],
      ["SELECT dictHas('lookup', 1) AS found", 'row policies behind a dictionary not checked'],
    ])('says that it cannot see every policy of %s', async (subject, note) => {
      const result = await count(url, subject);
      expect(notesOf(result), result.message).toContain(note);
    });

    it('reads what a policy shows with row_security: true, and says so', async () => {
      const limited = await account('', 'CREATE ROW POLICY $user ON plain USING id = 0 TO $user');
      const result = await count(`${limited}?row_security=true`, 'plain');
      expect([result.measure, notesOf(result).join()]).toEqual([
        '1',
        expect.stringContaining('row security'),
      ]);
    });

    it.each(['additional_result_filter', 'filter'])(
      'takes a %s in the profile for a policy',
      async (name) => {
        const { message } = await count(await account(`${name} = '1'`), 'plain');
        expect(message).toContain('has a row policy');
      },
    );

    it('reads a view without a grant on its table', async () => {
      const limited = await account(
        '',
        'CREATE VIEW shown DEFINER = default SQL SECURITY DEFINER AS SELECT id FROM latest',
        'REVOKE ALL ON *.* FROM $user',
        'GRANT SELECT ON shown TO $user',
      );
      const result = await count(limited, 'shown');
      expect(result.measure, result.message).toBe('2');
    });

    it('reads a view with parameters', async () => {
      await execute(url, 'CREATE VIEW one AS SELECT * FROM latest WHERE id = {id:Int32}');
      const result = await count(url, 'SELECT * FROM one(id = 1)');
      expect(result.measure, result.message).toBe('1');
    });

    it('refuses a table of which only some columns are granted', async () => {
      const partial = await account(
        '',
        'REVOKE ALL ON *.* FROM $user',
        'GRANT SELECT(id) ON latest TO $user',
      );
      expect((await count(partial, 'latest')).message).toContain('ACCESS_DENIED');
    });

    it('says that a password is wrong, and does not show it', async () => {
      const { message } = await count(url.replace(/:[^:]*@/, ':mistaken@'), 'plain');
      expect(message).toMatch(/^(?!.*mistaken).*Check the user and password/);
    });
  });

  describe('faults', () => {
    const drain = (connection, statement) =>
      withDatabase(engine, connection, async (database) => {
        for await (const _ of database.export(statement));
      });

    it('reports an error that follows the first rows', async () => {
      const late = sql`SELECT throwIf(number = 200000, 'Too late') FROM numbers(300000)`;
      await expect(drain(url, late)).rejects.toThrow('Too late');
    });

    it('reports a link that is cut within a result', async () => {
      const link = await faultyLink(url, 'cut', 'numbers(', 100_000);
      await expect(drain(link.url, sql`SELECT number FROM numbers(1000000)`)).rejects.toThrow(
        'connection was lost',
      );
    });
  });

  describe.skipIf(postgres.skip)('as the target of a fit', () => {
    const source = useTables(postgres, []);
    const cases = [
      ['date', "'1969-12-31'", 'Date', 'fail'],
      ['date', "'2149-06-06'", 'Date', 'pass'],
      ['timestamp', "'2106-02-08'", 'DateTime', 'fail'],
      ['timestamp', "'2263-01-01'", 'DateTime64(9)', 'fail'],
      ['varchar(2)', "'éé'", 'FixedString(2)', 'fail'],
      ['numeric', "'NaN'", 'Decimal(9, 2)', 'fail'],
      ['text', 'NULL', 'String', 'fail'],
      ['text', "'c'", "Enum8('a' = 1)", 'fail'],
      ['int', '-1', 'UInt32', 'fail'],
    ];
    let results = [];
    beforeAll(async () => {
      await inPostgres(
        source(),
        ...cases.map(([type, value], i) => `CREATE TABLE t${i} AS SELECT CAST(${value} AS ${type}) AS v`),
      );
      const target = await create(
        ...cases.map(([, , own], i) => `CREATE TABLE t${i} (v ${own}, added Int8) ENGINE = Memory`),
      );
      const tables = cases.map((_, i) => ({
        connection: 'source',
        table: `t${i}`,
        checks: [{ type: 'fits', target: { connection: 'target', table: `t${i}` } }],
      }));
      ({ results } = await runOn([engine, postgres], {
        plugins: fit,
        connections: { source: source(), target },
        tables,
      }));
    });

    it.each(cases.map((each, i) => [...each, i]))('judges %s %s into %s to %s', (_a, _b, _c, status, i) => {
      expect(results[i].status, results[i].message).toBe(status);
    });
  });
});

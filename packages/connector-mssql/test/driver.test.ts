import { once } from 'node:events';
import { createServer } from 'node:net';
import connector from '@dq/connector-mssql';
import { sql } from '@dq/core';
import { decodeRows } from '@dq/core/support';
import { dq } from '@dq/fixtures';
import { withDatabase } from '@dq/testkit';
import mssql from 'mssql';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { configOf } from '../src/config.js';
import { password, send } from './emulator/server.js';
import { bytesOf, done, encodeAnswer, errors, numberedErrors, result } from './emulator/tokens.js';
import { engine, row, serve } from './serve.js';

const bytes = (...parts: [value: bigint | number, width: number][]): Buffer =>
  Buffer.concat(parts.map(([value, width]) => bytesOf(value, width)));

/** The TYPE_INFO of a type that lives in an assembly. Its database, schema and assembly have no names here. */
const udt = (name: string): number[] => [
  0xf0,
  0xff,
  0xff,
  0,
  0,
  name.length,
  ...Buffer.from(name, 'utf16le'),
  0,
  0,
];

describe('values on the wire', () => {
  const values: [string, number[], Buffer, string][] = [
    [
      'decimal(38,10)',
      [0x6a, 17, 38, 10],
      bytes([17, 1], [0, 1], [10n ** 38n - 1n, 16]),
      `-${'9'.repeat(28)}.${'9'.repeat(10)}`,
    ],
    ['numeric(5,3)', [0x6c, 5, 5, 3], bytes([5, 1], [1, 1], [250, 4]), '0.25'],
    ['money', [0x6e, 8], bytes([8, 1], [-(2 ** 31), 4], [1, 4]), '-922337203685477.5807'],
    ['smallmoney', [0x7a], bytes([-1, 4]), '-0.0001'],
    ['real', [0x3b], Buffer.from(Float32Array.of(0.1).buffer), '0.1'],
    ['datetime', [0x3d], bytes([-53_690, 4], [2, 4]), '1753-01-01 00:00:00.007'],
    ['smalldatetime', [0x6f, 4], bytes([4, 1], [65_535, 2], [1439, 2]), '2079-06-06 23:59:00'],
    ['datetime2(7)', [0x2a, 7], bytes([8, 1], [863_999_999_999, 5], [0, 3]), '0001-01-01 23:59:59.9999999'],
    ['datetimeoffset(0)', [0x2b, 0], bytes([8, 1], [3600, 3], [719_162, 3], [540, 2]), '1970-01-01 01:00:00'],
    ['geography', udt('geography'), bytes([2, 8], [2, 4], [0xe610, 2], [0, 4]), '10e6'],
    [
      'sql_variant',
      [0x62, 0x50, 0x1f, 0, 0],
      bytes([13, 4], [0x6a, 1], [2, 1], [18, 1], [1, 1], [1, 1], [2n ** 53n + 1n, 8]),
      '900719925474099.3',
    ],
  ];

  it('reads each type without loss, and names it', async () => {
    const columns = values.map(([name, info, cell]) => ({ name, info, cells: [cell] }));
    const { using } = await serve(async () => Buffer.concat([result(columns), done()]));
    expect(await using((database) => database.read(sql`SELECT 1`))).toEqual({
      columns: values.map(([type]) => type),
      types: values.map(([type]) => type),
      rows: [values.map(([, , , text]) => text)],
    });
  });

  it("leaves the driver's other users alone", async () => {
    const { url, ask } = await serve(async () =>
      encodeAnswer({ columns: [{ name: 'c', type: 'DECIMAL(9,2)' }], rows: [['1.50']] }),
    );
    expect(await ask('SELECT 1')).toEqual([['1.5']]);
    const config = {
      ...configOf(connector.options.parse({ url }), '.'),
      stream: false,
      validateConnection: false,
    };
    const other = await new mssql.ConnectionPool(config).connect();
    onTestFinished(() => other.close());
    expect((await other.batch('SELECT 1')).recordset).toEqual([[1.5]]);
  });

  it('streams a large result in pieces, and cancels one that is abandoned', async () => {
    const rows = Array.from({ length: 600 }, (_, i) => [`${i}`.padEnd(2000, '.')]);
    const large = encodeAnswer({ columns: [{ name: 'c', type: 'VARCHAR' }], rows });
    const { using, heard } = await serve(async () => large);
    await using(async (database) => {
      const batches = [];
      for await (const batch of decodeRows(database.export(sql`SELECT 1`))) batches.push(batch);
      expect(batches.flat()).toEqual(rows);
      expect(batches.length).toBeGreaterThan(3);
      for await (const _ of database.export(sql`SELECT 1`)) break;
    });
    expect(heard).toContain('ATTENTION');
  });
});

describe('failures', () => {
  const partial = result([{ name: 'c', info: [0x30], cells: [Buffer.of(1)] }]);

  it('reports an error that follows rows, with every message', async () => {
    const { ask } = await serve(async () => Buffer.concat([partial, errors('Divide by zero.', 'Ended')]));
    await expect(ask('SELECT 1')).rejects.toThrow('Divide by zero. Ended.');
  });

  it('never takes a dropped connection for the end of the rows', async () => {
    const { ask } = await serve(async (_, __, socket) => {
      send(socket, partial, false);
      socket.end();
      return undefined;
    });
    await expect(ask('SELECT 1')).rejects.toThrow(/The connection was lost/);
  });

  it('does not go on in a new session when that of a snapshot is lost', async () => {
    const { using, logins } = await serve(async (batch, _, socket) =>
      batch === 'SELECT 1' ? void socket.end() : row('2'),
    );
    const reading = using((database) =>
      database.snapshot(async (inside) => {
        await inside.query(sql`SELECT 1`).catch(() => {});
        await expect(inside.query(sql`SELECT 2`)).rejects.toThrow(/The connection was lost/);
        return logins.length;
      }),
    );
    expect(await reading).toBe(1);
  });

  it('refuses several results', async () => {
    const { ask } = await serve(async () => Buffer.concat([partial, done(1), partial, done()]));
    await expect(ask('SELECT 1 SELECT 2')).rejects.toThrow(/several results/);
  });

  it('cancels a running statement on the server', async () => {
    const controller = new AbortController();
    const { using, heard } = await serve(async () => void controller.abort(new Error('Stopped.')));
    await expect(using((database) => database.query(sql`SELECT 1`), controller.signal)).rejects.toThrow(
      'Stopped.',
    );
    await vi.waitFor(() => expect(heard).toContain('ATTENTION'));
  });

  it('explains a failed login, and hides the password', async () => {
    const { url } = await serve();
    const { code, stderr } = await dq(['connections', 'test', url.replace(password, 'canary-0000')]);
    expect(stderr).toBe(
      "dq: Cannot connect to source: Login failed for user 'dq'. Check the user, the password and the database.\n",
    );
    expect(code).toBe(2);
  });

  it('sends no password to a server without encryption', async () => {
    const { url, logins, using } = await serve();
    await expect(withDatabase(engine, url.replace(/\?.*/, ''), async () => {})).rejects.toThrow(
      /offers no encryption/,
    );
    expect(logins).toEqual([]);
    await using(async () => {});
    expect(logins).toEqual(['shop']);
  });

  it('gives up on a server that is silent, or gone', async () => {
    const server = createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const connection = { type: 'mssql', host: '127.0.0.1', port: Object(server.address()).port, user: 'dq' };
    const attempt = (connect_timeout: string) =>
      withDatabase(engine, { ...connection, connect_timeout }, async () => {});
    await expect(attempt('200ms')).rejects.toThrow(/raise connect_timeout/);
    await once(server.close(), 'close');
    await expect(attempt('15s')).rejects.toThrow(/that the server accepts TCP/);
  });
});

describe('a table that refuses a transaction', () => {
  const withSnapshots = ['16', '3', '160', '1'];

  it.each([
    [3952, /LEVEL SNAPSHOT/, 'READ COMMITTED; BEGIN TRANSACTION; SELECT'],
    [41332, /BEGIN/, 'READ COMMITTED; SELECT'],
    [41368, /BEGIN/, 'READ COMMITTED; SELECT'],
  ])('is read after error %i', async (number, refused, accepted) => {
    const mode = () => heard.findLast((batch) => batch.includes('ISOLATION'));
    const { using, heard } = await serve(
      async () => (refused.test(mode()) ? numberedErrors(number, 'Refused.') : row('7')),
      withSnapshots,
    );
    expect(await using((database) => database.snapshot((inside) => inside.query(sql`SELECT 7`)))).toEqual([
      ['7'],
    ]);
    expect(mode()).toContain(accepted);
  });

  it('fails if it refuses every mode', async () => {
    const { ask } = await serve(async () => numberedErrors(41368, 'Refused.'));
    await expect(ask('SELECT 1')).rejects.toThrow('Refused.');
  });
});

describe('a read-only connection', () => {
  it.each([
    'sp_who',
    'SELECT 1 DELETE FROM t',
    'SELECT * INTO u FROM t',
    'WITH c AS (SELECT 1 AS n) UPDATE t SET n = 1',
    "SELECT 1 /* /* */ ' */ COMMIT --'",
    'SELECT NEXT VALUE FOR s',
  ])('refuses %s', async (statement) => {
    const { ask, heard } = await serve();
    await expect(ask(statement)).rejects.toThrow(/read-only/);
    expect(heard).not.toContain(statement);
  });

  it('takes those words in names, text, comments and hints', async () => {
    const { ask } = await serve();
    const statement = `(SELECT [a]] delete], "set", last_update, N'it''s drop' /* use */ FROM t) OPTION (MERGE JOIN) -- into`;
    expect(await ask(statement)).toEqual([['1']]);
  });
});

describe('servers', () => {
  it.each([
    ['2017', ['14', '3', '140', '0'], []],
    ['2019', ['15', '3', '150', '0'], ['hashes']],
    ['2025 with an old database', ['17', '3', '160', '0'], ['hashes', 'estimates']],
    ['Azure SQL', ['12', '5', '170', '1'], ['hashes', 'estimates', 'regex']],
  ])('offers what %s has', async (_, about, expected) => {
    const { using, heard } = await serve(undefined, about);
    const dialect = await using((database) => database.snapshot(async () => database.dialect));
    expect(['hashes', 'estimates', 'regex'].filter((name) => name in dialect)).toEqual(expected);
    expect(heard.some((batch) => batch.includes('LEVEL SNAPSHOT'))).toBe(about[3] === '1');
  });

  it('refuses 2014', async () => {
    const { ask } = await serve(undefined, ['12', '3', '120', '0']);
    await expect(ask('SELECT 1')).rejects.toThrow(/2016 or later/);
  });
});

describe('options', () => {
  it.each([
    [
      { url: 'mssql://u:p@db/shop' },
      { port: 1433, database: 'shop', encrypt: true, trustServerCertificate: false },
    ],
    [
      { server: 'db\\SALES', user: 'u', encrypt: 'no' },
      { instanceName: 'SALES', encrypt: false },
    ],
    [
      { server: 'tcp:db\\SALES,1444', user: 'u', encrypt: 'strict' },
      { port: 1444, encrypt: 'strict' },
    ],
    [
      { url: 'mssql+pyodbc://u:p@db/x?driver=ODBC+Driver+18&TrustServerCertificate=yes' },
      { trustServerCertificate: true },
    ],
  ])('gives the driver %j', (given, options) => {
    const config = new mssql.ConnectionPool(configOf(connector.options.parse(given), '.'))._config();
    expect(config).toMatchObject({ server: 'db', options: { ...options, requestTimeout: 0 } });
  });

  it('needs a way to sign in', () => {
    expect(() => connector.options.parse({ host: 'db' })).toThrow(/Give user and password/);
  });
});

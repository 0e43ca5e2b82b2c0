import { connect, createServer, type Socket } from 'node:net';
import { type Database, sql } from '@dq/core';
import { probeDatabase } from '@dq/core/host';
import { dq, folderWith, inPostgres } from '@dq/fixtures';
import { type Loaded, runOn, useTables, withDatabase, writeTo } from '@dq/testkit';
import { describe, expect, it, onTestFinished } from 'vitest';
import { h2, jars, newH2, postgresOverJdbc, skip } from './engines.js';

const ask = (connection: Loaded['connection'], statement: string): Promise<unknown> =>
  withDatabase(h2, connection, (database) => database.query(sql.raw(statement)));

async function h2With(...statements: string[]): Promise<ReturnType<typeof newH2>> {
  const connection = newH2();
  await writeTo(h2, connection, () => statements.map(sql.raw));
  return connection;
}

/** A TCP server on loopback. Gives its port. */
async function listen(accept: (socket: Socket) => void): Promise<number> {
  const server = createServer((socket) => {
    onTestEnd.push(socket.on('error', () => {}));
    accept(socket);
  });
  const onTestEnd: Socket[] = [];
  onTestFinished(() => {
    server.close();
    for (const socket of onTestEnd) socket.destroy();
  });
  await new Promise<void>((done) => server.listen(0, '127.0.0.1', done));
  const address = server.address();
  return typeof address === 'object' && address ? address.port : 0;
}

describe.skipIf(skip)('JDBC', () => {
  it.each([
    [{ jar: 'missing.jar' }, /missing\.jar does not exist/],
    [{ driver: 'org.example.Missing' }, /org\.example\.Missing did not load/],
    [{ url: 'jdbc:unknown:secret' }, /No driver in the jars accepts this jdbc:unknown URL\./],
  ])('explains %o', (change, message) =>
    expect(ask({ ...newH2(), ...change }, 'SELECT 1')).rejects.toThrow(message),
  );

  it('takes a bare URL, with the driver on CLASSPATH', async () => {
    const args = ['query', 'jdbc:h2:mem:', "SELECT 'é😀' AS v", '--format', 'csv'];
    expect(await dq(args, undefined, { CLASSPATH: jars.h2 })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('é😀'),
    });
  });

  it('says so when Java is missing', async () => {
    const empty = folderWith();
    const { code, stderr } = await dq(['query', 'jdbc:h2:mem:', 'SELECT 1'], empty, {
      CLASSPATH: jars.h2,
      JAVA_HOME: empty,
    });
    expect([code, stderr]).toEqual([2, expect.stringMatching(/JDBC needs Java 11 or later.*JAVA_HOME/s)]);
  });

  it('reads values that are easily spoiled', async () => {
    const list = [
      "'a' || CHAR(0) || '😀'",
      "TIMESTAMP WITH TIME ZONE '2024-01-01 01:00:00.123456789+05:30'",
      "TIMESTAMP '1500-01-01 00:00:10'",
      'CAST(1e-20 AS DECIMAL(38,30))',
      'CAST(0 AS DOUBLE)',
      "CAST('x' AS CHAR(4))",
    ];
    expect(await ask(newH2(), `SELECT ${list.join(', ')}`)).toEqual([
      ['a\0😀', '2023-12-31 19:30:00.123456789', '1500-01-01 00:00:10', '0.00000000000000000001', '0', 'x'],
    ]);
  });

  it('keeps NULL apart from empty and zero, over many batches', async () => {
    const cells = ["REPEAT('é', MOD(X, 300))", "X''", 'CAST(0 AS DOUBLE)'];
    const list = cells.map((cell) => `CASE WHEN MOD(X, 7) > 0 THEN ${cell} END`);
    expect(await ask(newH2(), `SELECT ${list} FROM SYSTEM_RANGE(0, 4999)`)).toEqual(
      Array.from({ length: 5000 }, (_, x) => (x % 7 ? ['é'.repeat(x % 300), '', '0'] : [null, null, null])),
    );
  });

  it('reads a row of 1,000 columns', async () => {
    const numbers = Array.from({ length: 1000 }, (_, i) => String(i));
    expect(await ask(newH2(), `SELECT ${numbers}`)).toEqual([numbers]);
  });

  it('refuses a write that follows a query', async () => {
    const connection = await h2With('CREATE TABLE t (id INT)');
    await expect(ask(connection, 'SELECT 1; DROP TABLE t')).rejects.toThrow(/only reads/);
    expect(await ask(connection, "SELECT COUNT(*), ';x' FROM t")).toEqual([['0', ';x']]);
  });

  it('does not take an underscore in a name for a wildcard, and reads the key', async () => {
    const connection = await h2With(
      'CREATE TABLE axb (x INT)',
      'CREATE TABLE c_d (a INT, b INT, c INT, PRIMARY KEY (b, a))',
    );
    await withDatabase(h2, connection, async (database) => {
      await expect(database.open({ table: 'A_B' })).rejects.toThrow(/has no table/);
      const { key, columns, scope } = await database.open({ table: 'public.c_d' });
      expect(key).toEqual({ columns: ['B', 'A'], enforced: true });
      expect(columns.map(({ nullable }) => nullable)).toEqual([false, false, true]);
      expect(scope).toMatchObject([{ text: 'masks and row policies not checked' }]);
    });
  });

  it('does not pass a check on the strength of a collation that ignores case', async () => {
    const connection = await h2With('CREATE TABLE t (v VARCHAR_IGNORECASE(9))', "INSERT INTO t VALUES ('A')");
    const tables = [
      {
        table: 't',
        checks: [
          { type: 'one_of', columns: ['v'], values: ['a'] },
          { type: 'not_null', columns: ['v'] },
        ],
      },
    ];
    const results = async (options: object) =>
      (await runOn([h2], { connections: { t: { ...connection, ...options } }, tables })).results;
    expect(await results({})).toMatchObject([
      { status: 'error', message: expect.stringContaining('loose_collation') },
      { status: 'pass' },
    ]);
    expect(await results({ loose_collation: 'accept' })).toMatchObject([
      { status: 'pass' },
      { status: 'pass' },
    ]);
  });

  it('gives up on a server that never answers', async () => {
    const url = `jdbc:postgresql://127.0.0.1:${await listen(() => {})}/none`;
    const connection = { type: 'jdbc', url, user: 'dq', jar: jars.postgres, connect_timeout: '500ms' };
    await expect(ask(connection, 'SELECT 1')).rejects.toThrow(/did not answer in 0.5 s/);
  });
});

for (const engine of [h2, postgresOverJdbc]) {
  describe.skipIf(engine.skip)(engine.name, () => {
    const connection = useTables(engine, []);
    it('finds a spelling for every expression, and passes the probes', () =>
      withDatabase(engine, connection(), async (database) => {
        const { regex, epoch, percentile, bitXor } = database.dialect;
        expect([regex, epoch, percentile, bitXor]).not.toContain(undefined);
        expect((await probeDatabase(database)).filter(({ status }) => status !== 'pass')).toMatchObject([
          { name: 'hash' },
        ]);
      }));
  });
}

describe.skipIf(postgresOverJdbc.skip)('padded text of no declared length', () => {
  const connection = useTables(postgresOverJdbc, []);

  it('is not cut short', async () => {
    const query = "SELECT CAST(REPEAT('x', 300) AS bpchar) AS v";
    const run = await runOn([postgresOverJdbc], {
      connections: { test: connection() },
      tables: [{ query, checks: [{ type: 'length', columns: ['v'], max: 299 }] }],
    });
    expect(run.results[0], run.results[0]?.message).toMatchObject({ status: 'fail' });
  });
});

describe.skipIf(postgresOverJdbc.skip)('a JDBC server in trouble', () => {
  const server = process.env.DQ_TEST_POSTGRES_URL ?? '';
  const options = (port?: number, password?: string): Loaded['connection'] => {
    const url = new URL(server);
    return {
      type: 'jdbc',
      url: `jdbc:postgresql://${url.hostname}:${port ?? url.port}${url.pathname}`,
      user: url.username,
      password: password ?? url.password,
      jar: jars.postgres,
    };
  };

  it('reports a refused password without a stack', () =>
    expect(ask(options(undefined, 'wrong'), 'SELECT 1')).rejects.toThrow(
      /: FATAL: password authentication failed for user "\w+"\.$/,
    ));

  it('fails an export whose connection drops', async () => {
    const sockets: Socket[] = [];
    const { hostname, port } = new URL(server);
    const proxy = await listen((socket) => {
      const upstream = connect(Number(port), hostname).on('error', () => {});
      sockets.push(socket, upstream);
      socket.pipe(upstream).pipe(socket);
    });
    const read = async (database: Database): Promise<void> => {
      for await (const _ of database.export(sql`SELECT generate_series(1, 100000)`))
        for (const socket of sockets) socket.destroy();
    };
    await expect(withDatabase(h2, options(proxy), read)).rejects.toThrow(/connection dropped/);
  });

  it('cancels on the server', async () => {
    const statement = `SELECT pg_sleep(100), ${process.pid}`;
    const running = (): Promise<unknown[]> =>
      inPostgres(server, `SELECT 1 FROM pg_stat_activity WHERE state = 'active' AND query = '${statement}'`);
    const controller = new AbortController();
    const slow = withDatabase(
      h2,
      options(),
      (database) => database.query(sql.raw(statement)),
      controller,
    ).catch(String);
    await expect.poll(running, { timeout: 60_000 }).toHaveLength(1);
    controller.abort(new Error('Stop.'));
    expect(await slow).toBe('Error: Stop.');
    await expect.poll(running, { timeout: 20_000 }).toHaveLength(0);
  });
});

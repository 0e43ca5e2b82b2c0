import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import {
  createServer,
  type IncomingMessage,
  type RequestListener,
  request,
  type ServerResponse,
} from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Plugin, sql } from '@dq/core';
import { csv, dq, folderWith, inDuckdb, onWindows, parquet } from '@dq/fixtures';
import { runOn, type TestEngine, testConnector, withDatabase } from '@dq/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { testFeatures } from '../../../tooling/fixtures/test/features.js';

/** An object store under test, with one bucket. */
export interface Store {
  plugin: Plugin;
  /** Where it listens, once the tests run. */
  endpoint(): string;
  put(key: string, content: string | Uint8Array): Promise<void>;
  /** A connection to a path in the bucket. */
  connection(path: string, endpoint: string): { type: string };
  /** The store's own answer to expired credentials, and to too many requests. */
  refusals: Record<'expired' | 'throttled', { status: number; body: string }>;
}

export async function listen(listener: RequestListener): Promise<{ endpoint: string; close(): void }> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const address = server.address();
  const endpoint = `http://127.0.0.1:${typeof address === 'object' ? address?.port : ''}`;
  return { endpoint, close: () => void server.close().closeAllConnections() };
}

/** `pass` forwards the request, and cuts the answer after `most` bytes. */
type Meddler = (incoming: IncomingMessage, outgoing: ServerResponse, pass: (most?: number) => void) => void;

/** A proxy in front of the store, for the length of a test. It counts the bytes that it forwards. */
export async function meddle(store: Store, meddler: Meddler): Promise<{ endpoint: string; bytes: number }> {
  const { endpoint, close } = await listen((incoming, outgoing) =>
    meddler(incoming, outgoing, (most = Infinity) => {
      const { method, headers, url: path } = incoming;
      request(store.endpoint(), { method, headers, path }, async (answer) => {
        const body = Buffer.concat(await answer.toArray());
        proxy.bytes += Math.min(body.length, most);
        outgoing.writeHead(answer.statusCode ?? 500, answer.headers);
        if (body.length <= most) outgoing.end(body);
        else outgoing.write(body.subarray(0, most), () => setTimeout(() => outgoing.destroy(), 20));
      }).end();
    }),
  );
  onTestFinished(close);
  const proxy = { endpoint, bytes: 0 };
  return proxy;
}

function engineOf(store: Store, local: TestEngine, options: object): TestEngine {
  return {
    ...local,
    name: `${store.plugin.type} ${local.name}`,
    plugins: [store.plugin],
    async load(tables) {
      const { connection, drop } = await local.load(tables);
      const folder = String(typeof connection === 'string' ? connection : connection.path);
      const prefix = randomUUID();
      for (const name of readdirSync(folder))
        await store.put(`${prefix}/${name}`, readFileSync(join(folder, name)));
      return { connection: { ...store.connection(prefix, store.endpoint()), ...options }, drop };
    },
  };
}

/** Declares the tests that every object store must pass. */
export function testStore(store: Store): void {
  testConnector(engineOf(store, parquet, {}));
  testConnector(engineOf(store, csv, { empty_rows: 'keep' }));
  testFeatures(engineOf(store, parquet, {}), store.plugin.type.toUpperCase());

  const engine = { ...csv, plugins: [store.plugin] };
  const sum = (path: string, endpoint = store.endpoint(), options = {}, table?: string): Promise<string> =>
    withDatabase(engine, { ...store.connection(path, endpoint), ...options }, async (database) => {
      const opened = await (await database.open({ table })).bind(['n']);
      return String(await database.query(sql`SELECT sum(n) ${opened.rows()}`));
    });
  const put = (files: Record<string, string | Uint8Array>): Promise<unknown> =>
    Promise.all(Object.entries(files).map(([key, content]) => store.put(key, content)));
  const isDownload = ({ headers }: IncomingMessage): boolean => headers.range !== undefined;

  test.each(['delta/t/day=1', 'delta/t/part-*.parquet', 'iceberg/t/data'])(
    '%s is refused below a log',
    async (path) => {
      const keys = [
        'delta/t/_delta_log/0.json',
        'delta/t/part-0.parquet',
        'delta/t/day=1/part-0.parquet',
        'iceberg/t/metadata/v1.metadata.json',
        'iceberg/t/data/part-0.parquet',
      ];
      await put(Object.fromEntries(keys.map((key) => [key, 'x'])));
      await expect(sum(path)).rejects.toThrow(/Delta, Iceberg or Hudi/);
    },
  );

  test('a key may hold what Windows forbids in the name of a file', async () => {
    await put({ 'odd/at=10:30/by=A Inc./a|b.csv': 'n\n1\n' });
    const rows = await withDatabase(engine, store.connection('odd', store.endpoint()), async (database) => {
      const opened = await database.open({});
      return database.query(sql`SELECT "at", "by" ${opened.rows()}`);
    });
    expect(rows).toEqual([['10:30', 'A Inc.']]);
  });

  test('an object is one table, by its key or by a pattern', async () => {
    await put({ 'twins/a.csv': 'n\n1\n', 'twins/b.csv': 'n\n1\n' });
    const identityOf = (path: string): Promise<string | undefined> =>
      withDatabase(
        engine,
        store.connection(path, store.endpoint()),
        async (database) => (await database.open({})).identity,
      );
    expect(await identityOf('twins/a*')).toBe(await identityOf('twins/a.csv'));
    expect(await identityOf('twins/b.csv')).not.toBe(await identityOf('twins/a.csv'));
  });

  test('a key, a folder, a pattern and a table named by its path', async () => {
    await put({
      'lake/t/day=1/a.csv': 'n\n1\n',
      'lake/t/day=2/b.csv.gz': gzipSync('n\n2\n'),
      'lake/t/_SUCCESS': new Uint8Array(),
      'lake/t_old/part-0.csv': 'n\n4\n',
      'lake/é (1)+%20#[x].jsonl': '{"n":8}',
    });
    expect(await sum('lake/t/day=1/a.csv')).toBe('1');
    expect(await sum('lake/t')).toBe('3');
    expect(await sum('lake/t/*/*.csv')).toBe('1');
    expect(await sum('lake/é (1)+%20#[x].jsonl')).toBe('8');
    expect(await sum('lake/', undefined, {}, 'T_OLD')).toBe('4');
    expect(await sum('', undefined, {}, 'lake/t/day=2/b.csv.gz')).toBe('2');
    expect(await sum('', undefined, {}, 'lake/t')).toBe('3');
    await expect(sum('lake/u')).rejects.toThrow(
      /no CSV, Parquet, JSON Lines or .xlsx file at \w+:\/\/lake\/lake\/u/,
    );
  });

  test('counts and schemas of Parquet cost only the footer, and rows one download', async () => {
    const path = join(folderWith(), 't.parquet');
    await inDuckdb(`COPY (SELECT i AS n, hash(i) AS noise FROM range(200000) t(i)) TO '${path}'`);
    const bytes = readFileSync(path);
    await put({ 'big/t.parquet': bytes });
    const proxy = await meddle(store, (_, __, pass) => pass());
    const connections = { lake: store.connection('big/', proxy.endpoint) };
    const run = async (...checks: { type: string }[]) =>
      (await runOn([engine], { connections, tables: [{ checks }] })).results;
    const [count, unique] = [
      { type: 'row_count', min: 1 },
      { type: 'unique', columns: ['n', 'noise'] },
    ];
    expect(await run(count)).toMatchObject([{ status: 'pass', measure: '200000' }]);
    expect(proxy.bytes).toBeLessThan(70_000);
    expect(await run(unique)).toMatchObject([{ status: 'pass' }, { status: 'pass' }]);
    expect(Math.floor(proxy.bytes / bytes.length)).toBe(1);
    const table = await withDatabase(engine, connections.lake, (database) => database.open({}));
    expect(table.portable).toBe(false);
  });

  test('a pattern beside a Delta log is refused', async () => {
    await put({ 'delta/a.parquet': 'x', 'delta/_delta_log/0.json': '{}' });
    await expect(sum('delta/*.parquet')).rejects.toThrow(/Delta, Iceberg or Hudi/);
  });

  test('a listing is read to its last page', async () => {
    const keys = Array.from({ length: 1001 }, (_, i) => `paged/${i < 1000 ? `_${i}` : 'z.csv'}`);
    for (let i = 0; i < keys.length; i += 50)
      await put(Object.fromEntries(keys.slice(i, i + 50).map((key) => [key, 'n\n5\n'])));
    expect(await sum('paged')).toBe('5');
  });

  const long = { 'long.csv': `n\n${'1\n'.repeat(5000)}` };

  test('a download that breaks off goes on where it stopped, and throttling passes', async () => {
    await put(long);
    const { status, body } = store.refusals.throttled;
    let downloads = 0;
    const proxy = await meddle(store, (incoming, outgoing, pass) =>
      isDownload(incoming) && ++downloads === 2 ? outgoing.writeHead(status).end(body) : pass(6000),
    );
    expect(await sum('long.csv', proxy.endpoint)).toBe('5000');
    expect(downloads).toBe(3);
  });

  const refusing =
    (kind: keyof Store['refusals'], when: (incoming: IncomingMessage) => boolean): Meddler =>
    (incoming, outgoing, pass) =>
      when(incoming)
        ? outgoing.writeHead(store.refusals[kind].status).end(store.refusals[kind].body)
        : pass();

  test.each<[string, Meddler, RegExp]>([
    ['expired credentials', refusing('expired', () => true), /^Cannot connect.*(?<!attempts): .*Renew/],
    [
      'credentials that expire midway',
      refusing('expired', isDownload),
      /^Cannot read \w+:\/\/\S+\/long\.csv: .*Renew/,
    ],
    ['throttling', refusing('throttled', () => true), /after 4 attempts: .*throttling/],
    [
      'a link that always drops',
      (incoming, _, pass) => pass(isDownload(incoming) ? 100 : Infinity),
      /after 4 attempts: The connection dropped/,
    ],
    [
      'a silent server',
      (incoming, _, pass) => isDownload(incoming) || pass(),
      /after 4 attempts: Nothing arrived/,
    ],
  ])('%s is a clear error', async (name, meddler, message) => {
    await put(long);
    const { endpoint } = await meddle(store, meddler);
    await expect(
      sum('long.csv', endpoint, name.includes('silent') ? { request_timeout: '500ms' } : {}),
    ).rejects.toThrow(message);
  });

  test('an object that is replaced during the run is refused', async () => {
    await put({ 'moving.csv': 'n\n1\n' });
    const { endpoint } = await meddle(store, async (incoming, _, pass) => {
      if (isDownload(incoming)) await put({ 'moving.csv': 'n\n2\n3\n' });
      pass();
    });
    await expect(sum('moving.csv', endpoint)).rejects.toThrow(/changed during the run/);
  });

  test.skipIf(onWindows)('Ctrl-C ends a download', async () => {
    await put(long);
    const { endpoint } = await meddle(store, (incoming, _, pass) =>
      isDownload(incoming) ? running.child.kill('SIGINT') : pass(),
    );
    const suite = {
      connections: { lake: store.connection('long.csv', endpoint) },
      tables: [{ checks: [{ type: 'row_count', min: 1 }] }],
    };
    const running = dq(['run', '--verbose'], folderWith({ 'dq.yaml': suite }));
    expect(await running).toEqual({
      code: 2,
      stdout: expect.stringContaining('Cancelled by SIGINT'),
      // Only the log of the connection's passes.
      stderr: expect.stringMatching(/^(lake: .*\n)*$/),
    });
  });
}

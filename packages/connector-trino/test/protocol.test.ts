import type { IncomingMessage, ServerResponse } from 'node:http';
import connector from '@dq/connector-trino';
import { type Cell, sql } from '@dq/core';
import { withDatabase } from '@dq/testkit';
import { serve } from '@dq/trino';
import { describe, expect, it, onTestFinished } from 'vitest';

type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

const stats = { state: 'RUNNING' };
const columns = [{ name: 'n', type: 'bigint' }];
const page = (response: ServerResponse, body: object): unknown =>
  response.end(JSON.stringify({ id: 'q', stats, ...body }));

/** A coordinator that accepts any statement, and leaves the pages of `SELECT n` to `handle`. */
async function ask(handle: Handler, signal?: AbortSignal): Promise<Cell[][]> {
  const server = await serve((request, body, response) => {
    if (request.method !== 'POST') return handle(request, response);
    // The connector must stay with the host that it was given. Nothing has this name.
    return page(response, body === 'SELECT n' ? { nextUri: 'http://coordinator.invalid/page/1' } : {});
  });
  onTestFinished(server.stop);
  const url = `trino://127.0.0.1:${server.port}?retry_timeout=500ms&request_timeout=2s`;
  return withDatabase({ plugins: [connector] }, url, (database) => database.query(sql`SELECT n`), { signal });
}

describe('a coordinator in trouble', () => {
  it.each<[string, Handler, RegExp]>([
    ['stays busy', (_, response) => response.writeHead(503).end(), /stays busy.*HTTP 503.*retry_timeout/],
    ['throttles', (_, response) => response.writeHead(429).end(), /stays busy.*HTTP 429/],
    ['drops the connection', (request) => request.socket.destroy(), /keeps dropping/],
    [
      'cuts an answer short',
      (request, response) => response.write('{"id":', () => request.socket.destroy()),
      /keeps dropping/,
    ],
    [
      'falls silent',
      (request, response) => request.method === 'DELETE' && response.end(),
      /did not answer in 2 s/,
    ],
    [
      'has restarted',
      (_, response) => response.writeHead(404).end('Query not found'),
      /does not know the query/,
    ],
    [
      'stops taking the credentials',
      (_, response) => response.writeHead(401).end(),
      /refused the credentials/,
    ],
    ['redirects', (_, response) => response.writeHead(302, { location: '/login' }).end(), /HTTP 302/],
    ['is a web page', (_, response) => response.end('<html>'), /not Trino's/],
    [
      'fails after some rows',
      (request, response) =>
        request.url === '/page/1'
          ? page(response, { columns, data: [[1]], nextUri: '/page/2' })
          : page(response, { error: { message: 'A worker is gone', errorName: 'REMOTE_HOST_GONE' } }),
      /A worker is gone \(REMOTE_HOST_GONE, query q\)/,
    ],
  ])('is an error when it %s', (_, handle, message) => expect(ask(handle)).rejects.toThrow(message));

  it('asks again for a page that failed, and takes each row once with all its digits', async () => {
    let failed = false;
    const rows = await ask((request, response) => {
      if (request.url === '/page/1') return page(response, { columns, data: [[1]], nextUri: '/page/2' });
      if (failed)
        return response.end(
          `{"id":"q","stats":{"state":"FINISHED"},"columns":${JSON.stringify(columns)},"data":[[9007199254740993]]}`,
        );
      failed = true;
      return response.writeHead(503).end();
    });
    expect(rows).toEqual([['1'], ['9007199254740993']]);
  });

  it('cancels a query that has given no rows yet', async () => {
    const controller = new AbortController();
    const methods: unknown[] = [];
    const queued: Handler = (request, response) => {
      methods.push(request.method);
      return request.method === 'DELETE'
        ? response.writeHead(204).end()
        : controller.abort(new Error('Stop.'));
    };
    await expect(ask(queued, controller.signal)).rejects.toThrow('Stop.');
    expect(methods).toEqual(['GET', 'DELETE']);
  });
});

describe('options', () => {
  it.each([
    ['trino://host/hive/sales', { catalog: 'hive', schema: 'sales', ssl: false, port: 8080 }],
    ['trino://ann:secret@host/hive', { user: 'ann', catalog: 'hive', ssl: true, port: 443 }],
    ['trino://host:8443?token=abc&catalog=lake', { catalog: 'lake', token: 'abc', ssl: true, port: 8443 }],
  ])('reads %s', (url, expected) => expect(connector.options.parse({ url })).toMatchObject(expected));

  it('never sends a password in the clear', () =>
    expect(() => connector.options.parse({ url: 'trino://ann:secret@host?ssl=false' })).toThrow(
      /only over HTTPS/,
    ));
});

it("asks for every digit of Hive's timestamps, unless `session` says otherwise", async () => {
  const rows = (names: string[], data: string[][]): object => ({
    columns: names.map((name) => ({ name, type: 'varchar' })),
    data,
  });
  const server = await serve(({ headers }, body, response) => {
    if (body.includes('catalogs')) return page(response, rows(['connector_name'], [['hive']]));
    const settings = ['lake', 'old'].map((catalog) => [`${catalog}.timestamp_precision`, 'MILLISECONDS']);
    if (body.startsWith('SHOW SESSION')) return page(response, rows(['Name', 'Value'], settings));
    return page(response, rows(['session'], [[String(headers['x-trino-session'])]]));
  });
  onTestFinished(server.stop);
  const session = { 'old.timestamp_precision': 'MILLISECONDS' };
  const connection = { type: 'trino', host: '127.0.0.1', port: server.port, session };
  expect(
    await withDatabase({ plugins: [connector] }, connection, (database) => database.query(sql`SELECT 1`)),
  ).toEqual([['lake.timestamp_precision=NANOSECONDS,old.timestamp_precision=MILLISECONDS']]);
});

it.each([{ table: 'lake.shop.orders' }, { query: 'SELECT 1 AS n' }])(
  'says that the policies of %j are not checked',
  async (subject) => {
    const listed = ['lake.shop', 'orders', 'n', 'bigint', 'YES', '1'];
    const server = await serve((_, body, response) =>
      body.includes('information_schema')
        ? page(response, { columns: listed.map((name) => ({ name, type: 'varchar' })), data: [listed] })
        : page(response, { columns }),
    );
    onTestFinished(server.stop);
    const url = `trino://127.0.0.1:${server.port}`;
    const { scope } = await withDatabase({ plugins: [connector] }, url, (database) => database.open(subject));
    expect(scope).toMatchObject([{ text: 'masks and row policies not checked' }]);
  },
);

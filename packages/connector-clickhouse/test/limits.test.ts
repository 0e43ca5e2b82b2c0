import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { runOn } from '@dq/testkit';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { useClickhouse } from './engine.js';

const { engine, create } = useClickhouse();

/** A way to the server that counts the sockets which are open at once. */
async function counted(url) {
  const { port } = new URL(url);
  const sockets = { open: 0, most: 0 };
  const proxy = createServer((client) => {
    sockets.open++;
    // A socket that was closed to make room may be heard of after its successor.
    client.once('data', () => {
      sockets.most = Math.max(sockets.most, sockets.open);
    });
    const server = connect(Number(port), '127.0.0.1').on('error', () => {});
    client.on('error', () => {}).on('close', () => server.destroy());
    client.once('end', () => sockets.open--);
    client.pipe(server).pipe(client);
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => void proxy.close());
  return { url: url.replace(`:${port}/`, `:${proxy.address().port}/`), sockets };
}

describe.skipIf(engine.skip)('the limits of a ClickHouse server', () => {
  let url = '';
  beforeAll(async () => {
    const table = (name, value) =>
      `CREATE TABLE ${name} ENGINE = MergeTree ORDER BY id AS SELECT number AS id, ${value} AS v FROM numbers(400)`;
    url = await create(table('old', 'number'), table('new', 'number + (number IN (0, 399))'));
  });

  async function diffs(connection, strategies, max_connections) {
    const target = { connection: 'target', table: 'new' };
    const tables = strategies.map((strategy) => ({
      connection: 'source',
      table: 'old',
      checks: [{ type: 'rows_match', target, key: ['id'], strategy }],
    }));
    const connections = { source: connection, target: connection };
    return (await runOn([engine], { connections, tables, max_connections })).results.map(
      ({ message }) => message,
    );
  }
  const twoChanged = expect.stringContaining('398 equal, 2 changed');

  it('hold across tables and connections', async () => {
    const way = await counted(url);
    expect(await diffs(way.url, ['stream', 'checksum', 'stream'], 2)).toEqual(Array(3).fill(twoChanged));
    expect(way.sockets.most).toBe(2);
  });

  it('leave room to read a large table in ranges', async () => {
    vi.stubEnv('DQ_RANGE_ROWS', '50');
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await diffs(url, ['stream', 'checksum'], 4)).toEqual([twoChanged, twoChanged]);
  });
});

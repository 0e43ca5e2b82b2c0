import { once } from 'node:events';
import { createServer } from 'node:http';
import connector from '@dq/connector-clickhouse';
import { withDatabase } from '@dq/testkit';
import { describe, expect, it, onTestFinished } from 'vitest';
import { scopeOf } from '../src/reading.js';
import { linesOf } from '../src/response.js';

async function read(chunks: string[], isTagged = false) {
  async function* body() {
    for (const chunk of chunks) yield Buffer.from(chunk);
  }
  let text = '';
  for await (const lines of linesOf(body(), isTagged)) text += lines;
  return text;
}

async function connectTo(status: number, answer: string) {
  const server = createServer((_, response) => response.writeHead(status).end(answer)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return withDatabase(
    { plugins: [connector] },
    `clickhouse://127.0.0.1:${server.address().port}`,
    async () => {},
  );
}

const error =
  'Code: 241. DB::Exception: Out of memory. (MEMORY_LIMIT_EXCEEDED) (version 24.3.1.1 (official build))\n';

describe('a response', () => {
  it('keeps an escape that two chunks share', async () => {
    expect(await read(['a\\', "'b\\\\", '0\\0\n'])).toBe("a'b\\\\0\0\n");
  });

  it("fails on an older server's error, which ends the body as a row would", async () => {
    await expect(read(['1\n2\n', error.slice(0, 9), error.slice(9)])).rejects.toThrow('Out of memory');
  });

  it('gives the error of a server that marks it without a tag', async () => {
    await expect(read(['1\n2\n', `__exception__\r\n${error}`])).rejects.toThrow('Out of memory');
  });

  it('takes such a line for a row where the server marks its errors', async () => {
    expect(await read([error], true)).toBe(error);
  });

  it('fails if it ends within a row', async () => {
    await expect(read(['1\n2'])).rejects.toThrow('within a row');
  });
});

describe('connecting', () => {
  it('names the HTTP port when given the native one', async () => {
    const refusal = 'Port 9000 is for clickhouse-client program\r\nYou must use port 8123 for HTTP.\r\n';
    await expect(connectTo(400, refusal)).rejects.toThrow(/native protocol.*8123/);
  });

  it('says when the server is not ClickHouse', async () => {
    await expect(connectTo(200, 'Hello\n')).rejects.toThrow('did not answer as ClickHouse does');
  });

  it.each([
    [{}, { port: 8123, ssl: false }],
    [{ ssl: true }, { port: 8443, ssl: true }],
    [{ url: 'clickhouse://example.com:8443/shop' }, { ssl: true, database: 'shop' }],
  ])('completes the options %j', (given, expected) => {
    expect(connector.options.parse(given)).toMatchObject(expected);
  });
});

it("refuses a table with one of ClickHouse Cloud's masks", async () => {
  const ask = async (statement) =>
    statement.render(connector.dialect).includes('masking_policies')
      ? [["email = concat('x', 'y'), `a b` = ''"]]
      : [];
  const table = { database: 'shop', name: 'users', engine: 'SharedMergeTree', definition: '' };
  const from = { render: () => 'users' };
  await expect(scopeOf(ask, from, table, {})).rejects.toThrow('masked columns (email, a b)');
});

it.each([
  [true, ['masks not checked']],
  [false, []],
])('notes a refused list of masks only where there can be some (Cloud: %s)', async (isCloud, notes) => {
  const ask = async (statement) => {
    if (statement.render(connector.dialect).includes('masking_policies')) throw new Error('ACCESS_DENIED');
    return [];
  };
  const table = { database: 'shop', name: 'users', engine: 'SharedMergeTree', definition: '' };
  const scope = await scopeOf(ask, { render: () => 'users' }, table, { isCloud });
  expect(scope.map(({ text }) => text)).toEqual(notes);
});

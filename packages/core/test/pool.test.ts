import { createPool } from '@dq/core';
import { FullError, TableBusyError } from '@dq/core/connector';
import { expect, it, vi } from 'vitest';

const { signal } = new AbortController();

/** Each transaction sees the commits made before it began. The statement `slow` waits for `finish`. */
async function serve() {
  const server = { commits: 0, links: 0, finish: undefined };
  const pool = await createPool(async () => {
    let seen = 0;
    server.links++;
    return {
      async begin() {
        seen = server.commits;
        return '';
      },
      async query(statement) {
        if (statement === 'slow') await new Promise((finish) => Object.assign(server, { finish }));
        return { columns: ['seen'], rows: [[String(seen)]] };
      },
      async end(commit) {
        server.commits += Number(commit);
      },
      close: async () => void server.links--,
    };
  }, signal);
  const slow = pool.query('slow', signal);
  while (!server.finish) await new Promise(setImmediate);
  return { server, pool, slow };
}

it('closes a link whose statement outlives the pool', async () => {
  const { server, pool, slow } = await serve();
  await pool.close();
  server.finish();
  await slow;
  await vi.waitFor(() => expect(server.links).toBe(0));
});

it('does not read from a transaction that began before a write', async () => {
  const { server, pool, slow } = await serve();
  await pool.write(['insert'], signal);
  server.finish();
  await slow;
  expect((await pool.query('select', signal)).rows).toEqual([['1']]);
  await pool.close();
});

it('knows the errors of a connector that has its own copy of core', async () => {
  vi.resetModules();
  const copy = await import('../src/data/link.js');
  expect(copy.FullError).not.toBe(FullError);
  const errors = [new copy.FullError('Full.'), new copy.TableBusyError('Busy.')];
  expect(errors.map((error) => error instanceof FullError)).toEqual([true, false]);
  expect(errors.map((error) => error instanceof TableBusyError)).toEqual([false, true]);
});

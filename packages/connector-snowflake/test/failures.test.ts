import { type Cell, type Database, sql } from '@dq/core';
import { runOn, withDatabase } from '@dq/testkit';
import { type Fault, proxyTo, type Seen, useSnowflake, type Warehouse } from '@dq/warehouses';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';

vi.hoisted(() => vi.stubEnv('DQ_SILENCE_MS', '2000'));

const engine = useSnowflake();

describe.skipIf(engine.skip)('snowflake, failing', () => {
  let connection: Awaited<ReturnType<Warehouse['load']>>['connection'];
  beforeAll(async () => {
    const rows = Array.from({ length: 1500 }, (_, i) => [i]);
    ({ connection } = await engine.load([{ name: 'many', columns: { n: 'int' }, rows }]));
  });

  const using = <T>(work: (database: Database) => Promise<T>, options: object): Promise<T> =>
    withDatabase(engine, { ...connection, ...options }, work);
  const ask = (statement: string, options: object): Promise<Cell[][]> =>
    using(({ query }) => query(sql.raw(statement)), options);
  const through = (fault: (request: Seen) => Fault | false) => proxyTo(connection.endpoint, fault);
  const marked = ({ body }: Seen): boolean => body.includes('SELECT 42');

  /** Skips the driver's pauses between retries, which are whole or random seconds up to 16. */
  function skipPauses(): void {
    const real = setTimeout;
    const pause = /snowflake-sdk.*\n.*(axios_instance|Object\.sleep|new Promise)/;
    const spy = vi
      .spyOn(globalThis, 'setTimeout')
      .mockImplementation((work, time, ...rest) =>
        real(work, pause.test(new Error().stack ?? '') ? 0 : time, ...rest),
      );
    onTestFinished(() => spy.mockRestore());
  }

  it.each<[string, Fault, RegExp, number]>([
    ['throttling', { status: 429 }, /throttling requests.*max_workers/, 8],
    ['a dropped connection', 'drop', /cannot be reached.*network/, 8],
    [
      'an expired session',
      { status: 200, body: { success: false, code: '390114', message: 'Expired' } },
      /session has expired/,
      1,
    ],
  ])('gives up on %s, and sends nothing more', async (_, fault, message, attempts) => {
    skipPauses();
    const { endpoint, seen } = await through((request) => marked(request) && fault);
    await using(
      async (database) => {
        for (const _ of [1, 2]) await expect(database.query(sql`SELECT 42`)).rejects.toThrow(message);
      },
      { endpoint },
    );
    expect(seen.filter(marked)).toHaveLength(attempts);
  });

  it.each([
    [
      '000630',
      '57014',
      'Statement reached its statement or warehouse timeout of 10 second(s) and was canceled.',
    ],
    [
      '090073',
      '22000',
      "Warehouse 'W' cannot be resumed because resource monitor 'M' has exceeded its quota.",
    ],
    ['003001', '42501', "SQL access control error: Insufficient privileges to operate on table 'MANY'"],
  ])('does not split a shared scan after error %s', async (code, sqlState, message) => {
    const isScan = ({ body }: Seen): boolean => body.includes('COUNT(');
    const refusal = { status: 200, body: { success: false, code, message, data: { sqlState } } };
    const { endpoint, seen } = await through((request) => isScan(request) && refusal);
    const checks = [
      { type: 'row_count', min: 1 },
      { type: 'not_null', columns: ['n'] },
    ];
    const run = await runOn([engine], {
      connections: { test: { ...connection, endpoint } },
      tables: [{ table: 'many', checks }],
    });
    expect(run.summary.error).toBe(2);
    expect(seen.filter(isScan)).toHaveLength(1);
  });

  it('rides out one lost answer', async () => {
    skipPauses();
    const { endpoint } = await through(
      (request) => marked(request) && !request.url.includes('retryCount') && 'lose',
    );
    expect(await ask('SELECT 42', { endpoint })).toEqual([['42']]);
  });

  it('gives up on a server that falls silent', async () => {
    skipPauses();
    const { endpoint } = await through(
      (request) => (marked(request) && 'hang') || (request.url.includes('heartbeat') && 'drop'),
    );
    await expect(ask('SELECT 42', { endpoint })).rejects.toThrow(/stalled/);
  });

  it('gives up on signing in', async () => {
    const { endpoint } = await through(() => 'hang');
    await expect(ask('SELECT 1', { endpoint, connect_timeout: '200ms' })).rejects.toThrow(
      /did not answer in time/,
    );
  });

  it.each<[string, (text: string) => string]>([
    ['short', (text) => text.slice(0, text.lastIndexOf(', ['))],
    ['cut', (text) => text.slice(0, -2)],
  ])('never takes a %s chunk for the whole result', async (_, rewrite) => {
    const { endpoint } = await through(({ url }) => url.includes('chunks') && { rewrite });
    await expect(ask('SELECT * FROM "many"', { endpoint })).rejects.toThrow(
      /part of the result|cannot be downloaded/,
    );
  });

  it('cancels on the server, and ends the session', async () => {
    const stop = new AbortController();
    const { endpoint, seen } = await through(({ body }) => {
      if (body.includes('range(')) setTimeout(() => stop.abort(new Error('Stop.')), 100);
      return false;
    });
    const slow = (database: Database): Promise<unknown> => database.query(sql.raw(engine.slowQuery ?? ''));
    await expect(withDatabase(engine, { ...connection, endpoint }, slow, stop)).rejects.toThrow('Stop.');
    expect(seen.map(({ url }) => url).join('\n')).toMatch(/abort-request.*\/session\?delete=true/s);
  });
});

import { type Cell, DqError, type Rows } from '@dq/core';
import { awaitSignIn, waitAtMost } from '@dq/core/connector';
import type * as mssql from 'mssql';
import { cellOf } from './cells.js';
import { explain } from './errors.js';
import { type DriverColumn, typeOfResult } from './types.js';

declare module 'mssql' {
  interface ConnectionPool {
    _poolCreate(): Promise<object>;
    _poolDestroy(connection: object): Promise<void>;
  }
}

export type Driver = Pick<typeof mssql, 'ConnectionPool' | 'Request'>;

/** One login to the server. */
export interface Session {
  /** Runs a user's or a check's query, with every value exact. */
  read(query: string): AsyncIterable<Rows>;
  /** Runs any batch. */
  run(batch: string): AsyncIterable<Rows>;
  close(): Promise<void>;
}

export interface DriverSession {
  /** That of the driver beneath `mssql`. */
  connection: object;
  /** `toCell` gets each value with its column's type and position. */
  run(batch: string, toCell?: (value: unknown, type: string, position: number) => Cell): AsyncIterable<Rows>;
  close(): Promise<void>;
}

/** The driver stops reading once about this many characters wait for the consumer. */
const batchSize = 1 << 18;
const cellOverhead = 8;
const maxCancelMs = 1000;

/**
 * The pool of `mssql` signs in twice at its start, and replaces a lost connection in silence, even in the middle of
 * a snapshot. So this one makes a single connection, and lends that to every request.
 */
export async function openSession(
  driver: Driver,
  config: mssql.config,
  signal: AbortSignal,
): Promise<DriverSession> {
  const pool = new driver.ConnectionPool(config);
  // A lost connection also fails the running statement, which is where it is reported.
  pool.on('error', () => {});
  const destroy = (made: object): Promise<void> => waitAtMost(maxCancelMs, pool._poolDestroy(made));
  const signingIn = pool._poolCreate().catch((error: unknown) => Promise.reject(explain(error)));
  const connection = await awaitSignIn(signingIn, { limitMs: undefined, silent: '', close: destroy }, signal);
  Object.assign(pool, {
    _connected: true,
    acquire: (_: unknown, lend: (...loan: unknown[]) => void) => lend(null, connection, config),
    release: () => {},
  });

  let running: { request: mssql.Request; finished: Promise<unknown> } | undefined;

  const run: DriverSession['run'] = async function* (batch, toCell = cellOf) {
    const request = new driver.Request(pool);
    const failures: unknown[] = [];
    let columns: string[] = [];
    let types: string[] = [];
    let waiting: Cell[][] = [];
    let size = 0;
    let done = false;
    let wake = (): void => {};
    const stop = (error: unknown): void => {
      failures.push(error);
      request.cancel();
    };
    request.on('error', (error) => failures.push(error));
    request.on('recordset', (described: DriverColumn[]) => {
      if (described.length === 0) return;
      if (types.length > 0) return stop(new DqError('The SQL gives several results. Write one query.'));
      columns = described.map(({ name }) => name);
      types = described.map(typeOfResult);
    });
    request.on('row', (values: unknown[]) => {
      if (failures.length > 0) return;
      try {
        const row = types.map((type, i) => toCell(values[i], type, i));
        waiting.push(row);
        for (const cell of row) size += cellOverhead + (cell?.length ?? 0);
      } catch (error) {
        return stop(error);
      }
      if (size < batchSize) return;
      request.pause();
      wake();
    });
    const finished = new Promise<void>((resolve) =>
      request.batch(batch, () => {
        done = true;
        running = undefined;
        // tedious throws if it goes on to parse the end of a reply whose connection is gone.
        if (failures.length > 0) request.pause();
        resolve();
        wake();
      }),
    );
    running = { request, finished };
    for (let last = false; !last; ) {
      if (!done && size < batchSize) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
      if (failures.length > 0) {
        if (!done) request.resume();
        await finished;
        throw explain(new AggregateError(failures));
      }
      const rows = waiting;
      [waiting, size, last] = [[], 0, done];
      request.resume();
      yield { columns, types, rows };
    }
  };

  return {
    connection,
    run,
    async close() {
      const { request, finished } = running ?? {};
      request?.cancel();
      if (finished) await waitAtMost(maxCancelMs, finished);
      await destroy(connection);
    },
  };
}

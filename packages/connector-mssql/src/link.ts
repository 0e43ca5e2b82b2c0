import { abortable, type Cell, DqError, encodeRows, type Link, type Rows } from '@dq/core';
import type { Connection, ConnectionConfiguration } from 'tedious';
import { cellOf, type DriverCell, readExactly } from './cells.js';
import { explain } from './errors.js';
import { requireQuery } from './read-only.js';
import { typeOfResult } from './types.js';

/** The driver stops reading once about this many characters wait for the consumer. */
const batchSize = 1 << 18;
const cancelTime = 1000;

type Header = Omit<Rows, 'rows'>;

/** The driver would send the login in the clear to a server that says it has no encryption. */
function requireTls(connection: Connection): void {
  const sendLogin = connection.sendLogin7Packet.bind(connection);
  let encrypted = false;
  connection.on('secure', () => {
    encrypted = true;
  });
  connection.sendLogin7Packet = () => {
    if (!encrypted)
      throw new DqError('The server offers no encryption. To do without, set encrypt to false.');
    // A redirection or a retry logs in again, on a new socket.
    encrypted = false;
    sendLogin();
  };
}

/** `hasSnapshots` tells whether the database allows snapshot isolation. */
export async function openLink(
  config: ConnectionConfiguration,
  hasSnapshots: () => boolean,
  signal: AbortSignal,
): Promise<Link> {
  const tedious = await import('tedious');
  const connection = new tedious.Connection(config);
  await readExactly(connection.config.options);
  // A lost connection also fails the running statement, which is where it is reported.
  connection.on('error', () => {});
  if (config.options?.encrypt === true) requireTls(connection);
  const connected = new Promise<void>((resolve, reject) =>
    connection.connect((error) => (error ? reject(explain(error)) : resolve())),
  );
  try {
    await abortable(connected, signal);
  } catch (error) {
    connection.close();
    connected.then(
      () => connection.close(),
      () => {},
    );
    throw error;
  }

  let writable = false;
  let finished: Promise<void> = Promise.resolve();

  /** Yields at least once, and fills in `header` before that. */
  async function* run(batch: string, header: Header): AsyncGenerator<Cell[][]> {
    let waiting: Cell[][] = [];
    let size = 0;
    let done = false;
    let failure: unknown;
    let wake = (): void => {};
    let finish = (): void => {};
    finished = new Promise((resolve) => {
      finish = resolve;
    });
    const request = new tedious.Request(batch, (error) => {
      failure ??= error ?? undefined;
      done = true;
      // The driver throws if it goes on to parse the end of a reply whose connection is gone.
      if (error) request.pause();
      finish();
      wake();
    });
    const stop = (error: unknown): void => {
      failure ??= error;
      request.cancel();
    };
    request.on('columnMetadata', (described) => {
      if (header.types) return stop(new DqError('The SQL gives several results. Write one query.'));
      header.columns = Object.values(described).map(({ colName }) => colName);
      header.types = Object.values(described).map(typeOfResult);
    });
    request.on('row', (cells: DriverCell[]) => {
      try {
        const row = cells.map(cellOf);
        waiting.push(row);
        for (const cell of row) size += 8 + (cell?.length ?? 0);
      } catch (error) {
        return stop(error);
      }
      if (size < batchSize) return;
      request.pause();
      wake();
    });
    connection.execSqlBatch(request);
    for (let last = false; !last; ) {
      if (!done && size < batchSize) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
      if (failure) throw explain(failure);
      const rows = waiting;
      [waiting, size, last] = [[], 0, done];
      request.resume();
      yield rows;
    }
  }

  async function collect(batch: string): Promise<Rows> {
    const result: Rows = { columns: [], rows: [] };
    for await (const rows of run(batch, result)) for (const row of rows) result.rows.push(row);
    return result;
  }

  return {
    async begin(access) {
      writable = access === 'write';
      const level = access === 'snapshot' && hasSnapshots() ? 'SNAPSHOT' : 'READ COMMITTED';
      const { rows } = await collect(
        `SET TRANSACTION ISOLATION LEVEL ${level}; BEGIN TRANSACTION; SELECT @@SPID`,
      );
      return String(rows[0]?.[0]);
    },
    async query(statement) {
      if (!writable) requireQuery(statement);
      return collect(statement);
    },
    async *export(statement) {
      requireQuery(statement);
      for await (const rows of run(statement, { columns: [] })) if (rows.length) yield encodeRows(rows);
    },
    // Some errors roll the transaction back by themselves.
    end: async (commit) => void (await collect(commit ? 'COMMIT' : 'IF @@TRANCOUNT > 0 ROLLBACK')),
    // `KILL` needs a server-wide permission, so a link cancels its own statement as it closes.
    cancel: async () => {},
    async isWaiting(id) {
      const { rows } = await collect(
        `SELECT 1 AS waiting FROM sys.dm_exec_sessions s LEFT JOIN sys.dm_exec_requests r ON r.session_id = s.session_id
        WHERE s.session_id = ${Number(id)} AND (s.status = 'sleeping' OR (r.wait_type = 'ASYNC_NETWORK_IO' AND r.wait_time > 10000))`,
      );
      return rows.length > 0;
    },
    async close() {
      if (connection.cancel()) await abortable(finished, AbortSignal.timeout(cancelTime)).catch(() => {});
      connection.close();
    },
  };
}

import pLimit from 'p-limit';
import type { SnapshotPair } from '../contracts/connector.js';
import type { Database, Reader, Table } from '../contracts/table.js';
import { takeTurn } from '../run/turns.js';
import { sql } from '../sql/tag.js';
import { DqError } from '../support/errors.js';
import { FullError, TableBusyError } from './link.js';

/** The `FROM …` clauses that a snapshot must lock. A column that a user calculated may read other tables. */
export function readsOf({ columns, rows, database: { dialect } }: Table): string[] {
  const calculated = columns
    .map((column) => column.sql)
    .filter((value) => value.render(dialect).startsWith('('));
  const others = calculated.map((value) => sql`FROM (SELECT ${value} AS dq_0 ${rows()}) dq_read`);
  return [rows(), ...others].map((read) => read.render(dialect));
}

/** Waits, with no lock or connection in hand, until the tables can be read. */
async function awaitTables(tables: Table[]): Promise<void> {
  for (const { database, rows } of tables)
    await database.query(database.dialect.limit(sql`SELECT 1 AS dq_0 ${rows()}`, 0));
}

/** Repeats `attempt` for as long as a table is busy before it calls `started`. */
export async function whenTablesFree<T>(
  tables: Table[],
  attempt: (started: () => void) => Promise<T>,
): Promise<T> {
  for (let started = false; ; await awaitTables(tables)) {
    try {
      return await attempt(() => {
        started = true;
      });
    } catch (error) {
      if (started || !(error instanceof TableBusyError)) throw error;
    }
  }
}

/** One pair at a time may wait for its second connection, or each could hold the one that another needs. */
const inTurn = pLimit(1);
const shortOfConnections = new WeakSet<Database>();

/**
 * Runs `work` with a snapshot of each table, on a session of its own. Use it instead of one `Database.snapshot`
 * inside another, which could wait for ever for a connection or a lock that the outer one holds up.
 */
export async function snapshotBoth<T>(
  { source, target }: { source: Table; target: Table },
  work: (readers: { source: Reader; target: Reader }) => Promise<T>,
): Promise<T> {
  const { server } = source.database;
  if (server?.maxConnections === 1 && server === target.database.server) {
    throw new DqError(
      'Both sides are on one server, and a diff reads them at once. Set max_connections (--max-connections) to 2 or more.',
    );
  }
  async function attempt(started: () => void): Promise<T> {
    const pair: SnapshotPair = { mayWait: shortOfConnections.has(target.database) };
    const endTurn = pair.mayWait ? await takeTurn(inTurn) : undefined;
    let working = false;
    const start = (readers: { source: Reader; target: Reader }): Promise<T> => {
      working = true;
      started();
      endTurn?.();
      return work(readers);
    };
    try {
      return await source.database.snapshot(
        (first) =>
          target.database.snapshot((second) => start({ source: first, target: second }), [target], pair),
        [source],
        pair,
      );
    } catch (error) {
      if (working || pair.mayWait || !(error instanceof FullError)) throw error;
    } finally {
      endTurn?.();
    }
    shortOfConnections.add(target.database);
    return attempt(started);
  }
  return whenTablesFree([source, target], attempt);
}

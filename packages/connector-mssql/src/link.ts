import type { Link, Rows } from '@dq/core';
import { fromPages } from '@dq/core/connector';
import { errorNumbers } from './errors.js';
import { requireQuery } from './read-only.js';
import type { Session } from './session.js';

const starts = {
  snapshot: 'SET TRANSACTION ISOLATION LEVEL SNAPSHOT; BEGIN TRANSACTION',
  committed: 'SET TRANSACTION ISOLATION LEVEL READ COMMITTED; BEGIN TRANSACTION',
  autocommit: 'SET TRANSACTION ISOLATION LEVEL READ COMMITTED',
};
type Mode = keyof typeof starts;

/** By the number of the error with which the server refuses a table: the mode in which it can be read. */
const fallbacks = new Map<unknown, Mode>([
  // The table's database does not allow snapshot isolation.
  [3952, 'committed'],
  // A memory-optimized table, in a snapshot and in any other transaction.
  [41332, 'autocommit'],
  [41368, 'autocommit'],
]);

/** Some errors roll the transaction back by themselves. */
const rollBack = 'IF @@TRANCOUNT > 0 ROLLBACK';

const namesDatabase = (from: string): boolean => /\]\.\[(?:[^\]]|\]\])*\]\.\[/.test(from);

/** `hasSnapshots` tells whether the login's database allows snapshot isolation. */
export function linkOver(session: Session, hasSnapshots: () => boolean, log?: (text: string) => void): Link {
  const collect = fromPages(session.run).query;
  let writable = false;
  let mode: Mode = 'committed';

  async function start(chosen: Mode): Promise<string> {
    mode = chosen;
    return String((await collect(`${starts[mode]}; SELECT @@SPID`)).rows[0]?.[0]);
  }

  /** Only the server knows which tables a view or a query reads, so its refusal chooses the mode. */
  async function* read(query: string): AsyncGenerator<Rows> {
    let begun = false;
    try {
      for await (const page of session.read(query)) {
        begun = true;
        yield page;
      }
    } catch (error) {
      const fallback = errorNumbers(error)
        .map((number) => fallbacks.get(number))
        .find(Boolean);
      if (!fallback || begun || mode === fallback || mode === 'autocommit') throw error;
      log?.(starts[fallback]);
      await collect(rollBack);
      await start(fallback);
      yield* read(query);
    }
  }

  return {
    begin(access, _, reads = []) {
      writable = access === 'write';
      // Another database may allow snapshots where the login's does not.
      const trySnapshot = access === 'snapshot' && (hasSnapshots() || reads.some(namesDatabase));
      return start(trySnapshot ? 'snapshot' : 'committed');
    },
    lacksSnapshot: () => mode !== 'snapshot',
    ...fromPages(async function* (statement: string) {
      if (writable) return yield* session.run(statement);
      requireQuery(statement);
      yield* read(statement);
    }),
    end: async (commit) => void (await collect(commit ? 'COMMIT' : rollBack)),
    // `KILL` needs a server-wide permission, so a link cancels its own statement as it closes.
    cancel: async () => {},
    async isWaiting(id) {
      const { rows } = await collect(
        `SELECT 1 AS waiting FROM sys.dm_exec_sessions s LEFT JOIN sys.dm_exec_requests r ON r.session_id = s.session_id
        WHERE s.session_id = ${Number(id)} AND (s.status = 'sleeping' OR (r.wait_type = 'ASYNC_NETWORK_IO' AND r.wait_time > 10000))`,
      );
      return rows.length > 0;
    },
    close: session.close,
  };
}

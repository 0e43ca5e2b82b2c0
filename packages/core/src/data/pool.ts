import { present } from '../connectors/catalog.js';
import type { Connection, Snapshot, SnapshotPlan } from '../contracts/connector.js';
import { abortable, linkedController } from '../support/async.js';
import { LinkError, messageOf } from '../support/errors.js';
import { type Access, FullError, type Link, TableBusyError } from './link.js';
import { createServer, type Server } from './server.js';
import { watchForStall } from './stalls.js';
import { createSupply, othersAtWork } from './supply.js';

export type { Link } from './link.js';

export type Pool = Required<Pick<Connection, 'query' | 'export' | 'snapshot' | 'write' | 'close'>> &
  Pick<Connection, 'server'>;

/** A link inside a transaction. */
interface Lease {
  session: Omit<Snapshot, 'share'>;
  share: Snapshot['share'];
  commit(): Promise<void>;
  /** Resolves to whether the link can be used again. */
  release(): Promise<boolean>;
}

/** What a snapshot starts from: its plan, or the id of another link's snapshot. */
type Start = Partial<SnapshotPlan> & { snapshotId?: string };

const maxCancelMs = 2_000;
/** A burst of statements shares a transaction. It ends after `maxBurstMs`, or at a pause of `burstPauseMs`. */
const maxBurstMs = 100;
const burstPauseMs = 10;

function countLines(chunk: Buffer): number {
  let count = 0;
  for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) count++;
  return count;
}

/**
 * Turns a driver's sessions into a connection's. No transaction outlasts a burst of statements; one that is
 * aborted or abandoned is cancelled on the server; a stalled link is an error, however long a query may take.
 * Where `open` throws a `FullError`, statements queue. It opens one link now, so that bad credentials fail here.
 * With `server`, it keeps to the run's limits, and a diff may read a large table on several links.
 *
 * @example await createPool((stop) => openLink(options, stop), context.signal, context.serverAt?.(host, port));
 */
export async function createPool(
  open: (signal: AbortSignal) => Promise<Link>,
  signal: AbortSignal,
  server?: Server,
): Promise<Pool> {
  const supply = createSupply(open, server ?? createServer({ maxConnections: Infinity }));
  await supply.giveBack((await supply.take(signal)).link, true);
  let closed = false;
  let writes = 0;
  const tidying = new Set<Promise<unknown>>();
  const tidy = (work: Promise<unknown>): void => {
    const done = work.catch(() => {}).finally(() => tidying.delete(done));
    tidying.add(done);
  };

  async function cancel(id: string): Promise<void> {
    const deadline = AbortSignal.timeout(maxCancelMs);
    const link = await abortable(supply.openSpare(deadline), deadline);
    await abortable(link.cancel(id), deadline).finally(() => link.close());
  }

  async function lease(access: Access, parent: AbortSignal, start: Start): Promise<Lease> {
    parent.throwIfAborted();
    const { link, reused } = await (start.extra ? supply.takeExtra(parent) : supply.take(parent, start.pair));
    let id: string | undefined;
    let running = false;
    let failed = false;
    const wait = async <T>(reply: Promise<T>, stop: AbortSignal): Promise<T> => {
      const controller = linkedController(stop);
      const endWatch = watchForStall(supply, link, id, (error) => controller.abort(error));
      try {
        return await abortable(reply, controller.signal);
      } catch (error) {
        failed = true;
        throw error;
      } finally {
        running ||= controller.signal.aborted;
        endWatch();
        controller.release();
      }
    };
    try {
      const beginning = wait(link.begin(access, start.snapshotId, start.reads), parent);
      id = await supply.begin(link, beginning, start.pair);
    } catch (error) {
      tidy(link.close());
      // Servers drop links that have been idle for long, and a pooler drops those that have queued for long.
      const dropped = reused || (error instanceof FullError && othersAtWork(start.pair));
      const gaveUp = running || !failed || error instanceof TableBusyError;
      if (dropped && !gaveUp) return lease(access, parent, start);
      throw error;
    }
    const session: Lease['session'] = {
      lacksSnapshot: link.lacksSnapshot?.bind(link),
      query: (statement, stop) => wait(link.query(statement), stop),
      async *export(statement, stop) {
        const chunks = link.export(statement)[Symbol.asyncIterator]();
        running = true;
        for (let next = await wait(chunks.next(), stop); !next.done; next = await wait(chunks.next(), stop)) {
          if (server?.maxRowsPerSecond) await server.pace(countLines(next.value), stop);
          yield next.value;
        }
        running = false;
      },
    };
    const release = (): Promise<boolean> => {
      const rolledBack = running
        ? Promise.resolve(false)
        : abortable(link.end(false), AbortSignal.timeout(maxCancelMs)).then(
            () => true,
            () => false,
          );
      // A server goes on with the statement of a link that was cut. An idle link's id may be another's by now.
      const giveBack = async (usable: boolean): Promise<void> => {
        if (!usable && (running || failed)) await cancel(present(id)).catch(() => {});
        await supply.giveBack(link, usable);
      };
      tidy(rolledBack.then(giveBack));
      return rolledBack;
    };
    const exportSnapshot = link.exportSnapshot?.bind(link);
    let exported: Promise<string> | undefined;
    const share: Snapshot['share'] =
      exportSnapshot &&
      (async (work, stop) => {
        // The request would wait behind the export, whose reader may be waiting for `work`.
        if (running && !exported) throw new TypeError('Share a snapshot before exporting from it.');
        exported ??= wait(exportSnapshot(), parent);
        // It asks for its locks briefly, or it could queue behind a writer that waits for this transaction.
        const shared = { snapshotId: await exported, reads: start.reads, extra: true };
        return within('snapshot', stop, (other) => work(other.session), shared);
      });
    return { session, share, release, commit: () => wait(link.end(true), parent) };
  }

  /** Read-only transactions that the next statement may still use, which spares it two round trips. */
  const bursts = new Map<Lease, number>();
  const endBurst = (held: Lease): void => void (bursts.delete(held) && held.release());
  const endBursts = (): void => {
    for (const held of bursts.keys()) endBurst(held);
  };
  const pauseTimer = setTimeout(endBursts, burstPauseMs).unref();

  async function acquire(access: Access, stop: AbortSignal, start: Start = {}): Promise<Lease> {
    endBursts();
    // A link that is still rolling back is ready sooner than a new one.
    if (!supply.hasIdle() && tidying.size > 0) await Promise.race(tidying);
    return lease(access, stop, start);
  }

  async function within<T>(
    access: Access,
    stop: AbortSignal,
    work: (held: Lease) => Promise<T>,
    start?: Start,
  ): Promise<T> {
    const held = await acquire(access, stop, start);
    return work(held).finally(() => void held.release());
  }

  return {
    server,
    async query(statement, stop) {
      stop.throwIfAborted();
      for (const [old, since] of bursts) if (Date.now() - since > maxBurstMs) endBurst(old);
      const lost = (error: unknown): never => {
        throw stop.aborted ? error : new LinkError(messageOf(error), { cause: error });
      };
      const writesBefore = writes;
      const [held, since] = bursts.entries().next().value ?? [
        await acquire('read', stop).catch(lost),
        Date.now(),
      ];
      bursts.delete(held);
      const rows = await held.session.query(statement, stop).catch(async (error: unknown) => {
        if (!(await held.release())) lost(error);
        throw error;
      });
      bursts.set(held, since);
      if (closed || writes > writesBefore) endBurst(held);
      else pauseTimer.refresh();
      return rows;
    },
    async *export(statement, stop) {
      const { session, release } = await acquire('read', stop);
      try {
        yield* session.export(statement, stop);
      } finally {
        release();
      }
    },
    snapshot: (work, stop, plan) =>
      within('snapshot', stop, ({ session, share }) => work({ ...session, share }), plan),
    write: (statements, stop) =>
      within('write', stop, async ({ session, commit }) => {
        for (const statement of statements) await session.query(statement, stop);
        await commit();
        writes++;
        // Their view of the data is now out of date.
        endBursts();
      }),
    async close() {
      closed = true;
      endBursts();
      while (tidying.size > 0) await Promise.all(tidying);
      await supply.close();
    },
  };
}

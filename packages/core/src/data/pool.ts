import type { Connection, Rows, Session } from '../contracts/connector.js';
import { abortable, linkedController } from '../support/async.js';
import { DqError, LinkError, messageOf } from '../support/errors.js';

export type Access = 'read' | 'snapshot' | 'write';

/** One session on a server: all that `createPool` needs from a driver. */
export interface Link {
  /** Starts a transaction, and returns the id by which another link can refer to this one. */
  begin(access: Access): Promise<string>;
  query(statement: string): Promise<Rows>;
  export(statement: string): AsyncIterable<Buffer>;
  /** Ends the transaction. */
  end(commit: boolean): Promise<void>;
  /** Stops what another link is running. */
  cancel(id: string): Promise<void>;
  /** Whether the server is waiting for another link's client. */
  isWaiting?(id: string): Promise<boolean>;
  /** Drops the link at once. It never rejects. */
  close(): Promise<void>;
}

export type Pool = Required<Pick<Connection, 'query' | 'export' | 'snapshot' | 'write' | 'close'>>;

/** In milliseconds: how long a server may be silent before it is probed, and how long a probe may take. */
const silence = Number(process.env.DQ_SILENCE_MS ?? 30_000);
const probeTime = Math.min(silence, 10_000);
const cancelTime = 2_000;
/** A burst of statements ends after this long, or at a pause of `pauseTime`. */
const warmTime = 100;
const pauseTime = 10;

const stalled =
  'The connection stalled: the server sends nothing and is not at work. Check the network, and run again.';

/**
 * Turns a driver's sessions into a connection's. No transaction outlasts a burst of statements; one that is
 * aborted or abandoned is cancelled on the server; a stalled link is an error, however long a query may take.
 * It opens one link now, so that bad credentials fail here.
 */
export async function createPool(
  open: (signal: AbortSignal) => Promise<Link>,
  signal: AbortSignal,
): Promise<Pool> {
  const idle = [await open(signal)];
  let closed = false;
  let writes = 0;
  const tidying = new Set<Promise<unknown>>();
  const later = (work: Promise<unknown>): void => {
    const done = work.catch(() => {}).finally(() => tidying.delete(done));
    tidying.add(done);
  };

  async function aside<T>(time: number, work: (link: Link) => Promise<T> | T): Promise<T> {
    const deadline = AbortSignal.timeout(time);
    const link = await abortable(open(deadline), deadline);
    return abortable(Promise.resolve(work(link)), deadline).finally(() => link.close());
  }

  /** A server that refuses the probe is alive, so only a probe that times out counts against it. */
  const looksStalled = (id: string | undefined): Promise<boolean> =>
    aside(probeTime, (link) => id === undefined || (link.isWaiting?.(id) ?? false)).catch(
      (error: unknown) => error instanceof Error && error.name === 'TimeoutError',
    );

  async function lease(access: Access, parent: AbortSignal) {
    parent.throwIfAborted();
    let id: string | undefined;
    let running = false;
    let failed = false;
    const wait = async <T>(reply: Promise<T>, stop: AbortSignal): Promise<T> => {
      const controller = linkedController(stop);
      let strikes = 0;
      const timer = setInterval(async () => {
        strikes = (await looksStalled(id)) ? strikes + 1 : 0;
        if (strikes === 2) controller.abort(new DqError(stalled));
      }, silence);
      try {
        return await abortable(reply, controller.signal);
      } catch (error) {
        failed = true;
        throw error;
      } finally {
        running ||= controller.signal.aborted;
        clearInterval(timer);
        controller.release();
      }
    };
    const reused = idle.pop();
    const link = reused ?? (await open(parent));
    try {
      id = await wait(link.begin(access), parent);
    } catch (error) {
      later(link.close());
      // Servers drop links that have been idle for long.
      if (reused && !running) return lease(access, parent);
      throw error;
    }
    const session: Session = {
      query: (statement, stop) => wait(link.query(statement), stop),
      async *export(statement, stop) {
        const chunks = link.export(statement)[Symbol.asyncIterator]();
        running = true;
        for (let next = await wait(chunks.next(), stop); !next.done; next = await wait(chunks.next(), stop)) {
          yield next.value;
        }
        running = false;
      },
    };
    /** Resolves to whether the link can be used again. */
    const release = (): Promise<boolean> => {
      const stop = (): Promise<void> =>
        aside(cancelTime, (other) => other.cancel(id ?? '')).finally(() => link.close());
      const rolledBack = running
        ? Promise.resolve(false)
        : abortable(link.end(false), AbortSignal.timeout(cancelTime)).then(
            () => true,
            () => false,
          );
      // A server goes on with the statement of a link that was cut. An idle link's id may be another's by now.
      const drop = (): Promise<void> => (running || failed ? stop() : link.close());
      const keep = async (): Promise<unknown> => (closed ? link.close() : idle.push(link));
      later(rolledBack.then((usable) => (usable ? keep() : drop())));
      return rolledBack;
    };
    return { session, release, commit: () => wait(link.end(true), parent) };
  }

  type Lease = Awaited<ReturnType<typeof lease>>;

  /** Read-only transactions that the next statement may still use, which spares it two round trips. */
  const warm = new Map<Lease, number>();
  const cool = (held: Lease): void => void (warm.delete(held) && held.release());
  const coolAll = (): void => {
    for (const held of warm.keys()) cool(held);
  };
  const quiet = setTimeout(coolAll, pauseTime).unref();

  async function acquire(access: Access, stop: AbortSignal): Promise<Lease> {
    coolAll();
    // A link that is still rolling back is ready sooner than a new one.
    if (idle.length === 0 && tidying.size > 0) await Promise.race(tidying);
    return lease(access, stop);
  }

  async function within<T>(access: Access, stop: AbortSignal, work: (held: Lease) => Promise<T>): Promise<T> {
    const held = await acquire(access, stop);
    return work(held).finally(() => void held.release());
  }

  return {
    async query(statement, stop) {
      stop.throwIfAborted();
      for (const [old, since] of warm) if (Date.now() - since > warmTime) cool(old);
      const lost = (error: unknown): never => {
        throw stop.aborted ? error : new LinkError(messageOf(error));
      };
      const writesBefore = writes;
      const [held, since] = warm.entries().next().value ?? [
        await acquire('read', stop).catch(lost),
        Date.now(),
      ];
      warm.delete(held);
      const rows = await held.session.query(statement, stop).catch(async (error: unknown) => {
        if (!(await held.release())) lost(error);
        throw error;
      });
      warm.set(held, since);
      if (closed || writes > writesBefore) cool(held);
      else quiet.refresh();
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
    snapshot: (work, stop) => within('snapshot', stop, ({ session }) => work(session)),
    write: (statements, stop) =>
      within('write', stop, async ({ session, commit }) => {
        for (const statement of statements) await session.query(statement, stop);
        await commit();
        writes++;
        // Their view of the data is now out of date.
        coolAll();
      }),
    async close() {
      closed = true;
      coolAll();
      while (tidying.size > 0) await Promise.all(tidying);
      await Promise.all(idle.splice(0).map((link) => link.close()));
    },
  };
}

import { setTimeout as sleep } from 'node:timers/promises';
import { present } from '../connectors/catalog.js';
import { closeOnError, silenceMs } from '../connectors/waiting.js';
import type { SnapshotPair } from '../contracts/connector.js';
import { takeTurn } from '../run/turns.js';
import { abortable } from '../support/async.js';
import { LinkError } from '../support/errors.js';
import { FullError, type Link } from './link.js';
import { isFull, type Server, type Stock } from './server.js';

// Two connections may share one limit, and nothing tells which do. So all pools of the process share this state.

/** The links that are in a transaction, and the pair of snapshots that each belongs to. */
const inUse = new Map<Link, SnapshotPair | undefined>();
/** The idle links of each pool. */
const idleLists = new Set<Link[]>();
const idleSince = new WeakMap<Link, number>();
const waiters = new Set<() => void>();

/** How long to wait for a connection that only another program can free. */
const maxWaitMs = Math.max(silenceMs / 3, 2_000);
/** Once that was in vain, the next table does not wait as long again. */
const maxRepeatedWaitMs = 500;
const firstPauseMs = 20;
const maxPauseMs = 1_000;
/** A transaction that takes longer to begin is taken to be in a pooler's queue. */
const maxBeginMs = 2_000;

/** Another pool's link must have been idle for this long, or two busy pools would keep closing each other's. */
const graceMs = 250;

const needsOne = 'Close other sessions of this account, or raise its limit.';
const needsTwo = 'A diff reads both sides at once, so allow dq two connections, or a pool of two.';
const inQueue = 'The server started no second transaction, as when a pooler has none to spare.';

/** Whether a link is in use that will be freed without the help of `pair`. */
export const othersAtWork = (pair?: SnapshotPair): boolean =>
  [...inUse.values()].some((owner) => !pair || owner !== pair);

const holdsLink = (pair: SnapshotPair | undefined): pair is SnapshotPair =>
  pair !== undefined && [...inUse.values()].includes(pair);

/** Resolves when any link is freed, or after `ms`. */
function nextChance(ms: number): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      waiters.delete(wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    waiters.add(wake);
  });
}

/** Closes an idle link of any pool, and says whether there was one. */
async function makeRoom(): Promise<boolean> {
  const link = [...idleLists].find((idle) => idle.length > 0)?.shift();
  await link?.close();
  return link !== undefined;
}

export interface Taken {
  link: Link;
  reused: boolean;
}

/** Where one pool gets its links. It queues when the server, or the run's limit for it, allows no more. */
export interface Supply {
  take(signal: AbortSignal, pair?: SnapshotPair): Promise<Taken>;
  /** For work that can do without it: waits until nothing else wants a link, and gives up if the server refuses. */
  takeExtra(signal: AbortSignal): Promise<Taken>;
  hasIdle(): boolean;
  /** Whether `openSpare` can stay within the limit. */
  hasRoom(): boolean;
  /** A link outside the pool, to ask about one inside. Close it soon. */
  openSpare(signal: AbortSignal): Promise<Link>;
  /** Waits for a link's transaction to begin, and from then on counts the link as in use. */
  begin(link: Link, beginning: Promise<string>, pair?: SnapshotPair): Promise<string>;
  giveBack(link: Link, usable: boolean): Promise<void>;
  close(): Promise<void>;
}

export function createSupply(connect: (signal: AbortSignal) => Promise<Link>, server: Server): Supply {
  const idle: Link[] = [];
  const stock: Stock = { open: 0, idle };
  server.stocks.add(stock);
  let closed = false;
  let gaveUpAt = 0;

  /** Connects, and calls `onGone` once, when the link has closed or could not be opened. */
  async function watched(signal: AbortSignal, onGone: () => void): Promise<Link> {
    const link = await closeOnError(onGone, () => connect(signal));
    const close = link.close.bind(link);
    let closing: Promise<void> | undefined;
    link.close = () => (closing ??= close().finally(onGone));
    return link;
  }

  function open(signal: AbortSignal): Promise<Link> {
    stock.open++;
    return watched(signal, () => stock.open--);
  }

  /** A pool with an idle link that may be closed for one of this pool's. */
  const findDonor = (urgent: boolean): Stock | undefined =>
    [...server.stocks].find(({ idle: [oldest], open: theirs }) => {
      if (!oldest) return false;
      const isForgotten = Date.now() - present(idleSince.get(oldest)) > graceMs;
      return urgent || isForgotten || stock.open === 0 || theirs > stock.open + 1;
    });

  /** A link within the limit, if there is one now. */
  async function tryTake(signal: AbortSignal, urgent: boolean): Promise<Taken | undefined> {
    for (;;) {
      const link = idle.pop();
      if (link) return { link, reused: true };
      if (!isFull(server)) return { link: await open(signal), reused: false };
      const unused = findDonor(urgent)?.idle.shift();
      if (!unused) return undefined;
      await unused.close();
    }
  }

  async function openSpare(signal: AbortSignal): Promise<Link> {
    if (isFull(server)) await findDonor(true)?.idle.shift()?.close();
    if (!isFull(server)) return open(signal);
    return watched(signal, await takeTurn(server.overflow));
  }

  /** Gives a function that throws once waiting makes no more sense. */
  function patience(pair: SnapshotPair | undefined): (reason: string) => void {
    let since = Date.now();
    const limitMs = since - gaveUpAt < maxWaitMs ? maxRepeatedWaitMs : maxWaitMs;
    return (reason) => {
      if (holdsLink(pair) && !pair.mayWait) throw new FullError(reason);
      if (othersAtWork(pair)) since = Date.now();
      if (Date.now() - since < limitMs) return;
      gaveUpAt = Date.now();
      throw new LinkError(`${reason} ${holdsLink(pair) ? needsTwo : needsOne}`);
    };
  }

  return {
    async take(signal, pair) {
      const check = patience(pair);
      for (let pauseMs = firstPauseMs; ; pauseMs = Math.min(2 * pauseMs, maxPauseMs)) {
        let refusal: FullError | undefined;
        try {
          const taken = await tryTake(signal, pair !== undefined);
          if (taken) return taken;
        } catch (error) {
          if (!(error instanceof FullError)) throw error;
          refusal = error;
        }
        if (idle.length > 0) continue;
        if (refusal && (await makeRoom())) pauseMs = firstPauseMs;
        else if (refusal) check(refusal.message);
        // Whoever has the links will give them back, unless they wait for this pair's, here or in a pooler's queue.
        else if (holdsLink(pair)) check(pair.mayWait ? inQueue : 'max_connections is reached.');
        server.waiting++;
        await abortable(nextChance(refusal ? pauseMs : graceMs), signal).finally(() => server.waiting--);
      }
    },
    async takeExtra(signal) {
      for (;;) {
        const taken = server.waiting === 0 && (await tryTake(signal, true));
        if (taken) return taken;
        await abortable(sleep(firstPauseMs), signal);
      }
    },
    hasIdle: () => idle.length > 0,
    hasRoom: () => !isFull(server) || findDonor(true) !== undefined,
    openSpare: (signal) =>
      openSpare(signal).catch(async (error: unknown) => {
        if (!(error instanceof FullError && (await makeRoom()))) throw error;
        await nextChance(firstPauseMs);
        return openSpare(signal);
      }),
    async begin(link, beginning, pair) {
      let timer: NodeJS.Timeout | undefined;
      const queued = new Promise<never>((_, reject) => {
        if (!holdsLink(pair)) return;
        const check = patience(pair);
        const look = async (): Promise<void> => check(inQueue);
        timer = setInterval(() => look().catch(reject), pair.mayWait ? maxRepeatedWaitMs : maxBeginMs);
      });
      const id = await Promise.race([beginning, queued]).finally(() => clearInterval(timer));
      inUse.set(link, pair);
      return id;
    },
    async giveBack(link, usable) {
      if (usable && !closed) {
        idle.push(link);
        idleSince.set(link, Date.now());
        idleLists.add(idle);
      } else await link.close();
      inUse.delete(link);
      for (const wake of waiters) wake();
    },
    async close() {
      closed = true;
      idleLists.delete(idle);
      await Promise.all(idle.splice(0).map((link) => link.close()));
    },
  };
}

import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { abortable, memoize } from '../support/async.js';
import type { Link } from './link.js';

/** What a run may ask of each server. */
export interface ServerLimits {
  maxConnections: number;
  maxRowsPerSecond?: number;
}

/** The links of one pool. `open` counts the idle ones too, and those that are still connecting. */
export interface Stock {
  open: number;
  idle: Link[];
}

/** One server's limits, shared by all the connections of a run that lead to it. */
export interface Server extends ServerLimits {
  stocks: Set<Stock>;
  /** How many statements wait for a link. */
  waiting: number;
  /** Links that cancel a statement or ask about a stall go one at a time past `maxConnections`. */
  overflow: LimitFunction;
  /** Counts rows that were read, and waits for as long as they take at `maxRowsPerSecond`. */
  pace(rows: number, signal: AbortSignal): Promise<void>;
}

/** Time in which nothing was read counts towards the next rows, up to this much. */
const maxCreditMs = 250;

export function createServer({ maxConnections, maxRowsPerSecond }: ServerLimits): Server {
  let paidUntil = 0;
  return {
    maxConnections,
    maxRowsPerSecond,
    stocks: new Set(),
    waiting: 0,
    overflow: pLimit(1),
    async pace(rows, signal) {
      if (!maxRowsPerSecond) return;
      const now = performance.now();
      paidUntil = Math.max(paidUntil || now, now - maxCreditMs) + (rows * 1000) / maxRowsPerSecond;
      if (paidUntil > now) await abortable(sleep(paidUntil - now, undefined, { signal }), signal);
    },
  };
}

export const isFull = ({ stocks, maxConnections }: Server): boolean =>
  [...stocks].reduce((sum, { open }) => sum + open, 0) >= maxConnections;

const thisMachine = /^(localhost|127\.0\.0\.1|\[?::1\]?|\/.*)$/;

/** Finds a run's servers by their address. */
export function createServers(limits: ServerLimits): (host: string, port?: number | string) => Server {
  const at = memoize(() => createServer(limits));
  return (host, port) => at(`${host.toLowerCase().replace(thisMachine, 'localhost')}:${port}`);
}

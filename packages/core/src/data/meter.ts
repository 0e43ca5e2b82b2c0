import pLimit from 'p-limit';
import type { Charge, Meter } from '../contracts/connector.js';
import type { NamedOrigin } from '../contracts/scope.js';
import { takeTurn } from '../run/turns.js';
import { abortable } from '../support/async.js';
import { EngineError } from '../support/errors.js';
import { formatBytes } from '../support/numbers.js';

type Cost = Pick<NamedOrigin, 'bytes_billed' | 'bytes_estimated'>;

/** What the connections of one run have cost. */
export interface Ledger {
  /** A meter for one more connection. */
  openMeter(): Meter & { bytes?: number };
  add(origin: NamedOrigin, key: keyof Cost, bytes: number): void;
  /** The origin, with what it has cost. */
  withCost(origin: NamedOrigin): NamedOrigin;
}

const advice = 'Raise it, or read less with `where`.';

/** Connections that have a limit share one total, and take turns, so that each statement knows what is left. */
export function createLedger(): Ledger {
  const costs = new Map<string, Cost>();
  const oneAtATime = pLimit(1);
  let spent = 0;
  let isUnknown = false;

  /** Resolves to the function that ends the turn. */
  async function awaitTurn(signal: AbortSignal): Promise<() => void> {
    const turn = takeTurn(oneAtATime);
    return abortable(turn, signal).catch((error: unknown) => {
      void turn.then((end) => end());
      throw error;
    });
  }

  function refusal(limit: number): EngineError {
    const option = `max_bytes_scanned (${formatBytes(limit)})`;
    const message = isUnknown
      ? `The cost of an earlier statement is unknown, so ${option} cannot be kept. Run again. If a table has a row policy, which hides its cost, remove the limit.`
      : `The run needs more than ${option}. ${advice}`;
    return new EngineError(message, { final: true });
  }

  function openMeter(): ReturnType<Ledger['openMeter']> {
    const meter: ReturnType<Ledger['openMeter']> = {
      async begin(limit, signal): Promise<Charge> {
        const endTurn = limit === undefined ? undefined : await awaitTurn(signal);
        if (limit !== undefined && (isUnknown || spent >= limit)) {
          endTurn?.();
          throw refusal(limit);
        }
        let isOpen = true;
        return {
          allowance: limit === undefined ? undefined : { bytes: limit - spent, refusal: refusal(limit) },
          end(bytes) {
            if (!isOpen) return;
            isOpen = false;
            meter.bytes = (meter.bytes ?? 0) + (bytes ?? 0);
            if (!endTurn) return;
            spent += bytes ?? 0;
            isUnknown ||= bytes === undefined;
            endTurn();
          },
        };
      },
    };
    return meter;
  }

  return {
    openMeter,
    add(origin, key, bytes) {
      const cost = costs.get(JSON.stringify(origin));
      costs.set(JSON.stringify(origin), { ...cost, [key]: (cost?.[key] ?? 0) + bytes });
    },
    withCost: (origin) => ({ ...origin, ...costs.get(JSON.stringify(origin)) }),
  };
}

/** The meter of a connection that is opened outside a run. */
export const createMeter = (): Meter => createLedger().openMeter();

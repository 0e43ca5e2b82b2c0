import type { Suite } from '../suite/types.js';
import { linkedController } from '../support/async.js';
import { DqError, messageOf } from '../support/errors.js';
import { redact } from '../support/secrets.js';
import { type Databases, openDatabases } from './databases.js';
import { startTimer } from './runner.js';

/** `timeout` is in milliseconds. */
interface Limits {
  signal?: AbortSignal;
  timeout?: number;
}

/** Gives `work` a signal that also aborts at the timeout. */
export async function withTimeout<T>(
  { signal, timeout }: Limits,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = linkedController(signal);
  const timer = startTimer(controller, timeout);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    controller.release();
  }
}

/** Opens a suite's connections for work outside a run, and hides their secrets in errors. */
export function withDatabases<T>(
  suite: Suite,
  limits: Limits,
  work: (databases: Databases, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  return withTimeout(limits, async (signal) => {
    const databases = openDatabases(suite, { signal });
    try {
      return await work(databases, signal);
    } catch (error) {
      throw new DqError(redact(messageOf(error), suite.secrets));
    } finally {
      await databases.close();
    }
  });
}

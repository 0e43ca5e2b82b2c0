import {
  type Databases,
  DqError,
  fields,
  linkedController,
  messageOf,
  openDatabases,
  redact,
  type Suite,
  startTimer,
} from '@dq/core';
import { parseFlag } from './values.js';

/** Gives `work` a signal that also aborts at `--timeout`. */
export async function withTimeout<T>(
  { timeout }: { timeout?: string },
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const limit = parseFlag('timeout', fields.duration, timeout);
  const controller = linkedController(signal);
  const timer = startTimer(controller, limit);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    controller.release();
  }
}

/** Opens a suite's connections for work outside a run. It obeys `--timeout`, and hides secrets in errors. */
export function withDatabases<T>(
  suite: Suite,
  flags: { timeout?: string },
  parent: AbortSignal,
  work: (databases: Databases, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  return withTimeout(flags, parent, async (signal) => {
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

import type { Suite } from '../suite/types.js';
import { linkedController } from '../support/async.js';
import { DqError, messageOf } from '../support/errors.js';
import { redact } from '../support/secrets.js';
import { type Databases, openDatabases } from './databases.js';
import { startTimer } from './runner.js';

/** Opens a suite's connections for work outside a run, and hides their secrets in errors. `timeout` is in milliseconds. */
export async function withDatabases<T>(
  suite: Suite,
  { signal, timeout }: { signal?: AbortSignal; timeout?: number },
  work: (databases: Databases) => Promise<T>,
): Promise<T> {
  const controller = linkedController(signal);
  const timer = startTimer(controller, timeout);
  const databases = openDatabases(suite, { signal: controller.signal });
  try {
    return await work(databases);
  } catch (error) {
    throw new DqError(redact(messageOf(error), suite.secrets));
  } finally {
    clearTimeout(timer);
    controller.release();
    await databases.close();
  }
}

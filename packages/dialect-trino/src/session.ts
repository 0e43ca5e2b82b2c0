import { DqError, type Rows, type Session } from '@dq/core';
import { fromPages } from '@dq/core/connector';
import { abortable, standardLexicon, withoutComments } from '@dq/core/support';

/** A statement that the server has accepted. */
export interface Started {
  /** Ends only when the server has said that the result is whole. */
  pages(signal: AbortSignal): AsyncIterable<Rows>;
  cancel(signal: AbortSignal): Promise<unknown>;
}

/** `submission` outlives `signal`, which only a wait before anything is sent should follow. */
export type Start = (statement: string, submission: AbortSignal, signal: AbortSignal) => Promise<Started>;

const maxCancelMs = 2_000;
const reading = /^\s*(explain\s+(analyze\s+)?)?(\(|(select|with|values|table|show|describe)\b)/i;

/** Runs statements, which only read unless it is `writable`. It cancels one that is aborted or abandoned. */
export function createSession(start: Start, { writable = false } = {}): Session {
  async function* run(statement: string, signal: AbortSignal): AsyncGenerator<Rows> {
    // A request holds one statement, and in Trino's grammar its first word tells whether it can write.
    if (!writable && !reading.test(withoutComments(statement, standardLexicon)))
      throw new DqError('This connection only reads. Start with SELECT, WITH, VALUES, SHOW or DESCRIBE.');
    signal.throwIfAborted();
    // Submission outlives `signal`, because only its answer names the query to cancel.
    const submission = new AbortController();
    const starting = start(statement, submission.signal, signal);
    let finished = false;
    try {
      yield* (await abortable(starting, signal)).pages(signal);
      finished = true;
    } catch (error) {
      signal.throwIfAborted();
      throw error;
    } finally {
      if (!finished) {
        const deadline = AbortSignal.timeout(maxCancelMs);
        const cancelling = starting.then((started) => started.cancel(deadline));
        await abortable(cancelling, deadline).catch(() => submission.abort());
      }
    }
  }

  return fromPages(run);
}

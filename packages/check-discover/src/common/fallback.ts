import { mayLieInExpression } from '@dq/core/support';

/** A `catch` for a statement that there is a way round. A refusal for cost, quota, rights or time has none. */
export function unlessFinal(signal: AbortSignal): (error: unknown) => undefined {
  return (error) => {
    signal.throwIfAborted();
    if (!mayLieInExpression(error)) throw error;
    return undefined;
  };
}

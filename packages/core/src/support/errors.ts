/** An error whose message is written for users: what went wrong, where, and what to do next. */
export class DqError extends Error {
  override name = 'DqError';
}

/** The connection failed, and not the statement, so a smaller statement would fare no better. */
export class LinkError extends DqError {}

export function messageOf(error: unknown): string {
  // A refused connection to a name with several addresses has its reasons only in `errors`.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

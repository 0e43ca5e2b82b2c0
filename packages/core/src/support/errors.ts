import { tmpdir } from 'node:os';

/** The variable that names the temporary folder. */
export const temporaryVariable: string = process.platform === 'win32' ? 'TEMP' : 'TMPDIR';

/** An error whose message is written for users: what went wrong, where, and what to do next. */
export class DqError extends Error {
  override name = 'DqError';
}

/** The connection failed, and not the statement, so a smaller statement would fare no better. */
export class LinkError extends DqError {}

/** A connector that was installed apart has its own copy of these classes, and its errors must count as ours. */
function shareAcrossCopies(errorClass: typeof DqError, name: string): void {
  const mark = Symbol.for(`dq.${name}`);
  Object.defineProperty(errorClass.prototype, mark, { value: true });
  Object.defineProperty(errorClass, Symbol.hasInstance, {
    value(this: typeof DqError, value: unknown): boolean {
      return this === errorClass
        ? mark in Object(value)
        : Object.prototype.isPrototypeOf.call(this.prototype, Object(value));
    },
  });
}

shareAcrossCopies(DqError, 'DqError');
shareAcrossCopies(LinkError, 'LinkError');

/** A statement's failure, from an engine that says why. */
export class EngineError extends DqError {
  /** Set for a refusal for cost, quota, rights or time, which is never tried again in parts or in another way. */
  final: boolean;
  constructor(message: string, { final, cause }: { final: boolean; cause?: unknown }) {
    super(message, { cause });
    this.final = final;
  }
}

export function messageOf(error: unknown): string {
  // A failed write does not say which file it was to.
  if (error instanceof Error && 'code' in error && error.code === 'ENOSPC')
    return `A disk is full. Free some space, or if it holds the temporary folder ${tmpdir()}, set ${temporaryVariable} to a larger one.`;
  // A refused connection to a name with several addresses has its reasons only in `errors`.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

/** Where an error was thrown, and where each of its causes was. It may hold a secret, so redact it. */
export function stackOf(error: unknown): string {
  const chain = new Set<unknown>();
  for (let link = error; link !== undefined && !chain.has(link); ) {
    chain.add(link);
    link = link instanceof Error ? link.cause : undefined;
  }
  return [...chain].map((link) => (link instanceof Error && link.stack) || String(link)).join('\nCaused by ');
}

import type { Rows } from '../contracts/connector.js';
import { LinkError } from '../support/errors.js';

export type Access = 'read' | 'snapshot' | 'write';

/** One session on a server: all that `createPool` needs from a driver. */
export interface Link {
  /**
   * Starts a transaction, and returns the id by which another link can refer to this one. With `snapshotId`, from
   * another link's `exportSnapshot`, it sees the same data as that link. `reads` are those of a `SnapshotPlan`.
   */
  begin(access: Access, snapshotId?: string, reads?: string[]): Promise<string>;
  /** Names the data that this transaction sees. It may overlap a `query`, so the driver must queue the two. */
  exportSnapshot?(): Promise<string>;
  /** Whether a transaction that was begun as a snapshot is none, or has ceased to be one. */
  lacksSnapshot?(): boolean;
  query(statement: string): Promise<Rows>;
  export(statement: string): AsyncIterable<Buffer>;
  /** Ends the transaction. */
  end(commit: boolean): Promise<void>;
  /** Stops what another link is running. */
  cancel(id: string): Promise<void>;
  /** Whether the server is waiting for another link's client. */
  isWaiting?(id: string): Promise<boolean>;
  /** Whether the link leads through a pooler, which may keep another link's statement waiting. */
  isPooled?(): boolean;
  /** Drops the link at once. It never rejects. */
  close(): Promise<void>;
}

/** A connector that was installed by itself has its own copy of core, whose errors are of other classes. */
const isMarked = (value: unknown, mark: string): boolean =>
  value instanceof Error && 'linkFault' in value && value.linkFault === mark;

/** The server has no connection to spare. The pool waits for one of its own. */
export class FullError extends LinkError {
  readonly linkFault = 'full';

  static override [Symbol.hasInstance](value: unknown): boolean {
    return isMarked(value, 'full');
  }
}

/** A snapshot could not begin, because a table is being truncated or altered. It is tried again afterwards. */
export class TableBusyError extends LinkError {
  readonly linkFault = 'busy';

  static override [Symbol.hasInstance](value: unknown): boolean {
    return isMarked(value, 'busy');
  }
}

import { listNames } from '../contracts/scope.js';
import { DqError } from '../support/errors.js';

/** A table or a column that a pattern used to match. `match` is the id of the pattern's history. */
export interface Gone {
  match: string;
  name: string;
}

/** Stops a check as an error does, but its verdict is a failure, which `dq history accept` can end. */
export class GoneError extends DqError {
  readonly gone: Gone[];

  constructor(noun: 'table' | 'column', gone: Gone[]) {
    const names = listNames(gone.map(({ name }) => name));
    const subject = gone.length > 1 ? `${noun}s ${names} have` : `${noun} ${names} has`;
    super(
      `The ${subject} gone since earlier runs. If that is right, run: dq history accept --select ${gone[0]?.name}`,
    );
    this.gone = gone;
  }
}

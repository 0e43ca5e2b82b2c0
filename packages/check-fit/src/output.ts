import { type Cell, defineOutput, type OutputKind } from '@dq/core';

/** Why a row does not fit, and the words for it. */
export const causes = {
  null: 'NULL into NOT NULL',
  no_source: 'required, and not in the source',
  no_target: 'no column in the target',
  wrong_type: 'not of its declared type',
  unreadable: 'not readable as the type',
  out_of_range: 'out of range',
  digits_lost: 'digits lost',
  nan: 'NaN',
  infinity: 'infinity',
  renumbered: '0 replaced by the next number',
  too_long: 'too long',
  padded: 'padded with zero bytes',
  nul: 'NUL character',
  character: 'character outside the character set',
  label: 'unknown label',
  label_order: 'labels reordered',
  zero_date: 'zero date',
  zero_in_date: 'zero month or day',
  zero_year: 'year zero',
  invalid_date: 'invalid date',
  beyond_day: 'time beyond a day',
  seconds_lost: 'fractional seconds lost',
  time_lost: 'time of day lost',
  zone_lost: 'time zone lost',
  collision: 'duplicate key',
  orphan: 'no parent row',
} as const;

export type Cause = keyof typeof causes;

export interface Example {
  /** A cell for each column of `FitOutput.key`. */
  key: Cell[];
  /** A cell for each of the misfit's columns that the source has. */
  values: Cell[];
}

export interface Misfit {
  /** By the source's names. There are several only for a key. */
  columns: string[];
  cause: Cause;
  /** What the target asks for, such as `varchar(20)`. */
  target: string;
  /** Of rows that collide, all but the first. */
  rows: number;
  examples: Example[];
}

export interface FitOutput {
  rows: number;
  /** The rows that the target would refuse or alter. */
  unfit: number;
  /** Set where `unfit` may count a row twice: for a value and for a key, or for two keys. */
  upperBound: boolean;
  /** The columns that name a row in examples. */
  key: string[];
  misfits: Misfit[];
}

export const fitOutput: OutputKind<FitOutput> = defineOutput('fits');

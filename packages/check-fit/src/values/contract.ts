import { type Column, type ColumnType, type Dialect, type Sql, sql } from '@dq/core';
import { portableRegex } from '@dq/core/check';
import type { ColumnLimits, Hazard, ValueProbes } from '@dq/core/connector';
import type { Cause } from '../output.js';

/** A column of the source on its way into one of the target. */
export interface Move {
  dialect: Dialect;
  source: Pick<Column, 'sql' | 'type' | 'hasOffset'>;
  /** The canonical text of the source's value. */
  text: Sql;
  type: ColumnType;
  limits: ColumnLimits;
}

export interface Test {
  cause: Cause;
  /** Absent where the source's engine cannot tell. */
  when: Sql | undefined;
  /** A rare condition that must hold too. It is worked out once for all the tests that share it. */
  given?: Sql;
}

export interface Fit {
  /** In order. Each sees only values that are not NULL, and that no earlier one has caught. */
  tests: Test[];
  /** Expressions that are all equal where the target's values would be, collations apart. */
  stored: Sql[];
  /** Set where values that differ in the source still differ in `stored`. */
  keepsApart?: boolean;
}

/** A test, or none if it does not apply. */
export const testIf = (applies: unknown, cause: Cause, when: () => Sql | undefined): Test[] =>
  applies ? [{ cause, when: when() }] : [];

/** A test for a hazard, if the target cannot hold it. */
export const hazardTest = ({ limits }: Move, hazard: Hazard, when: () => Sql | undefined): Test[] =>
  testIf(limits.cannotHold.includes(hazard), hazard, when);

/** `pattern` is a portable one. */
export function matches({ regex }: Dialect, text: Sql, pattern: string): Sql | undefined {
  return regex?.matches(text, portableRegex(pattern, regex.flavour));
}

export const not = (test: Sql | undefined): Sql | undefined => test && sql`NOT (${test})`;

/** The probes of an engine that can parse text, for which it needs patterns too. */
export const parserOf = ({ regex, probes }: Dialect): ValueProbes | undefined => regex && probes;

/** Tests that text has the form of `pattern`, in a spelling that the target reads. */
export function syntaxTests({ dialect, text, limits }: Move, pattern: string): Test[] {
  const { unreadable } = limits;
  return [
    { cause: 'unreadable', when: not(matches(dialect, text, `^ *(${pattern}) *$`)) },
    ...(unreadable ? [{ cause: 'unreadable', when: matches(dialect, text, unreadable) } as const] : []),
  ];
}

/** Whether canonical text, which has no final zeros, has more than so many digits after its point. */
export const hasMoreDecimals = (text: Sql, digits: number): Sql =>
  sql`${text} LIKE ${`%.${'_'.repeat(digits + 1)}%`}`;

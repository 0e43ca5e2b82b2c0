import { type ColumnInfo, listNames, type ScopeNote } from '@dq/core';
import type { Both } from '@dq/equality';
import { calculatedNotes, leniencyNote } from '../scope.js';
import { mayHoldDates } from './columns.js';
import type { Conversions } from './options.js';

/** Takes the tables as they are stored, since a converted date is text. */
export const hasDates = ({ source, target }: Both<{ columns: ColumnInfo[] }>): boolean =>
  [...source.columns, ...target.columns].some((column) => mayHoldDates({ source: column, target: column }));

/** A plan gives `zero_dates` to every table. One that is known to have no date gets no note of it. */
export function conversionNotes(
  { calculated, values, zero_dates }: Conversions,
  withDates = true,
): ScopeNote[] {
  const nullsZeros = zero_dates !== undefined && (withDates || Object.keys(calculated).length > 0);
  const mapped = Object.keys(values);
  return [
    ...calculatedNotes(calculated),
    ...leniencyNote(mapped.length > 0, 'values', `the source's values mapped in ${listNames(mapped)}`),
    ...leniencyNote(nullsZeros, 'zero_dates', 'zero dates taken as NULL'),
  ];
}

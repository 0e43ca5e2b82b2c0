import { type ColumnType, isTemporal, sql } from '@dq/core';
import type { ColumnLimits, Hazard, LimitsCatalog } from '@dq/core/connector';
import { present } from '@dq/core/support';
import { unwrap } from './types.js';

const offCalendar: Hazard[] = ['zero_date', 'zero_in_date', 'zero_year', 'invalid_date'];

/** ClickHouse takes a value beyond these without an error, and stores another. */
function rangeOf({ native, precision }: ColumnType, hasAllYears: boolean): ColumnLimits['range'] {
  const { name } = unwrap(native);
  const [first, last] = hasAllYears ? ['0001-01-01', '9999-12-31'] : ['1900-01-01', '2299-12-31'];
  if (name === 'Date') return { min: '1970-01-01', max: '2149-06-06 23:59:59.999999' };
  if (name === 'DateTime') return { min: '1970-01-01 00:00:00', max: '2106-02-07 06:28:15.999999' };
  if (precision === 9) return { min: '1900-01-01 00:00:00', max: '2262-04-11 23:47:16' };
  if (precision === 8) return { min: '1900-01-01 00:00:00', max: '2299-12-31 23:59:59.999999' };
  return { min: `${first} 00:00:00`, max: `${last} 23:59:59.999999` };
}

function limitsOf(type: ColumnType, hasAllYears: boolean): ColumnLimits {
  if (isTemporal(type))
    return {
      cannotHold: ['infinity', ...offCalendar],
      range: rangeOf(type, hasAllYears),
      truncatesSeconds: true,
    };
  if (type.kind === 'text') return { cannotHold: [], maxBytes: type.length };
  if (type.kind === 'time') return { cannotHold: [], truncatesSeconds: true };
  return { cannotHold: type.kind === 'float' ? [] : ['nan', 'infinity'] };
}

export const limits: LimitsCatalog = {
  // Newer versions have a wider calendar.
  statements: () => [sql`SELECT toString(toDate32OrNull('9999-12-31')) = '9999-12-31'`],
  read: ([calendar], columns) => ({
    columns: new Map(
      columns.map(({ name, type }) => [
        name,
        { ...limitsOf(type, present(calendar)[0]?.[0] === '1'), hasDefault: true },
      ]),
    ),
    otherRules: ['CHECK constraints', "rows that the table's engine merges or expires"],
  }),
};

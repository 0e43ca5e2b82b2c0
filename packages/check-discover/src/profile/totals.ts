import {
  type Cell,
  type Column,
  countValues,
  isNumeric,
  isTemporal,
  type Measure,
  type Sql,
  sql,
  sumOf,
  type Table,
  textOf,
} from '@dq/core';
import { divide, parseNumber } from '@dq/core/support';
import { countPresent } from '../common/select.js';

/** What one scan tells of a column, exactly. */
export interface Totals {
  present: number;
  /** Values that are NaN, or in an untyped column do not have the type of the rest. Ranges leave them out. */
  odd: number;
  min: Cell;
  max: Cell;
  mean: Cell;
  lengths?: { min: number; max: number; mean: number };
}

/** Longer text is cut, and then no longer counted exactly. */
export const maxLength = 1000;

type TotalMeasures = Record<
  'present' | 'usual' | 'min' | 'max' | 'sum' | 'shortest' | 'longest' | 'meanLength',
  Measure
>;

function meanOf(sum: Cell, count: number): Cell {
  if (sum === null || count === 0) return null;
  const total = parseNumber(sum);
  return typeof total === 'number' ? String(total) : divide(total, count).toFixed();
}

/** `typed` is the column as `stored`, or its reading as a type. */
export function measureTotals(table: Table, stored: Column, typed: Column): TotalMeasures {
  const { dialect } = table.database;
  const { type } = typed;
  const none: Measure = { known: null };
  const call = (name: Sql, input: Sql): Measure => ({ table, input, aggregate: (of) => sql`${name}(${of})` });
  const notNumber = dialect.isNaN?.(typed.sql, type);
  const value = notNumber ? sql`CASE WHEN NOT (${notNumber}) THEN ${typed.sql} END` : typed.sql;
  const text = textOf(table, typed);
  // Some engines cannot order a large object. One more character than is shown tells that it was cut.
  const mayBeLong = type.kind === 'text' && (type.length ?? Infinity) > maxLength;
  const cut = (whole: Sql): Sql => dialect.substring(whole, 1, maxLength + 1);
  const end = (name: Sql): Measure => {
    if (isNumeric(type) || isTemporal(type) || type.kind === 'time')
      return { table, input: value, aggregate: (of) => dialect.text(sql`${name}(${of})`, type) };
    // A file's cells can be ordered whole, which costs much less than cutting each.
    if (type.untyped) return { table, input: text, aggregate: (of) => cut(sql`${name}(${of})`) };
    return ['text', 'uuid', 'boolean'].includes(type.kind) ? call(name, mayBeLong ? cut(text) : text) : none;
  };
  const present = countPresent(table, stored);
  const length = type.kind === 'text' && dialect.length(text);
  return {
    present,
    usual: value === stored.sql ? present : countValues(table, value),
    min: end(sql`MIN`),
    max: end(sql`MAX`),
    sum: isNumeric(type) ? sumOf(table, { sql: value, type }) : none,
    shortest: length ? call(sql`MIN`, length) : none,
    longest: length ? call(sql`MAX`, length) : none,
    meanLength: length ? call(sql`AVG`, dialect.float(length)) : none,
  };
}

export function totalsOf(measures: TotalMeasures, read: (measure: Measure) => Cell): Totals {
  const number = (name: keyof TotalMeasures): number => Number(read(measures[name]));
  const lengths = { min: number('shortest'), max: number('longest'), mean: number('meanLength') };
  return {
    present: number('present'),
    odd: number('present') - number('usual'),
    min: read(measures.min),
    max: read(measures.max),
    mean: meanOf(read(measures.sum), number('usual')),
    lengths: read(measures.shortest) === null ? undefined : lengths,
  };
}

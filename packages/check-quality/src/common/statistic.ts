import {
  type Cell,
  type CheckContext,
  countValues,
  countWhere,
  Decimal,
  type Measure,
  type Outcome,
  type Sql,
  sql,
  sumOf,
  type Task,
  task,
} from '@dq/core';
import { nullsNote } from '@dq/core/check';
import { divide, parseNumber, plural } from '@dq/core/support';
import { storedNumber } from './numbers.js';
import { percentileQuery, percentilesOf } from './percentiles.js';
import { boundsOf, type Range } from './range.js';
import { type TypedValues, typedValues } from './typed-values.js';

/** A statistic's value, ready to be judged. */
export interface Measured {
  measure: string;
  /** As in "The mean is 3.5". */
  statement: string;
  /** The sign of the value minus a bound, or NaN, which is within no bound. */
  compare(bound: string): number;
}

/** A float stands for NaN or an infinity. A quotient is kept as a fraction, so that it compares exactly. */
type Value = Decimal | number | { sum: Decimal; count: number };

export interface Statistic {
  noun: string;
  /** How many values it takes. */
  minValues?: number;
  /** Set where an infinite value leaves it undefined. */
  finite?: boolean;
  measure(typed: TypedValues): Measure;
  read(cell: Cell, found: { typed: TypedValues; count: number; bounds: string[] }): Value | Promise<Value>;
}

/** Floats are added up in any order, so their last digits differ between engines and between runs. */
function numberIn(cell: Cell, floatDigits?: number): Decimal | number {
  const value = parseNumber(cell ?? 'NaN');
  return typeof value === 'number' || !floatDigits ? value : value.prec(floatDigits);
}

const totalIn = (cell: Cell, { column }: TypedValues): Decimal | number =>
  numberIn(cell, column.type.kind === 'float' ? 15 : undefined);

/** Whether a value is neither NaN nor infinite. Absent where the type has neither. */
function finiteTest({ table, column }: TypedValues): Sql | undefined {
  const { dialect } = table.database;
  const nan = dialect.isNaN?.(column.sql, column.type);
  if (!nan) return undefined;
  if (column.type.kind !== 'float' && column.type.precision) return sql`NOT ${nan}`;
  const largest = dialect.typed(String(Number.MAX_VALUE), { kind: 'float', native: '', bits: 64 });
  return sql`NOT ${nan} AND ABS(${dialect.float(column.sql)}) <= ${largest}`;
}

export const extreme = (
  name: 'MIN' | 'MAX',
  { table, column }: Pick<TypedValues, 'table' | 'column'>,
): Measure => ({
  table,
  input: column.sql,
  aggregate: (input) => table.database.dialect.text(sql`${sql.raw(name)}(${input})`, column.type),
});

export const percentile = (fraction: string, noun: string): Statistic => ({
  noun,
  finite: true,
  measure({ table, column }) {
    const query = percentileQuery(table, column, [fraction]);
    const { dialect } = table.database;
    const aggregate = dialect.percentile?.(sql`dq_each`, Number(fraction));
    if (!query || !aggregate) return { known: null };
    return {
      table,
      query,
      byGroup: ({ list, names }) =>
        sql`SELECT ${names}, ${aggregate} AS dq_value FROM (SELECT ${list}, ${dialect.float(column.sql)} AS dq_each ${table.rows()}) dq_values GROUP BY ${names}`,
    };
  },
  async read(cell, { typed: { table, column }, bounds }) {
    const [value = Number.NaN] = await percentilesOf(table, column, [fraction], [cell], bounds);
    return value;
  },
});

export const statistics: Record<'min' | 'max' | 'sum' | 'mean' | 'stddev' | 'median', Statistic> = {
  min: {
    noun: 'minimum',
    measure: (typed) => extreme('MIN', typed),
    read: (cell, { typed }) => storedNumber(cell, typed.column.type),
  },
  max: {
    noun: 'maximum',
    measure: (typed) => extreme('MAX', typed),
    read: (cell, { typed }) => storedNumber(cell, typed.column.type),
  },
  sum: {
    noun: 'sum',
    measure: ({ table, column }) => sumOf(table, column),
    read: (cell, { typed }) => totalIn(cell, typed),
  },
  mean: {
    noun: 'mean',
    measure: ({ table, column }) => sumOf(table, column),
    read(cell, { typed, count }) {
      const sum = totalIn(cell, typed);
      return typeof sum === 'number' ? sum : { sum, count };
    },
  },
  stddev: {
    noun: 'standard deviation',
    minValues: 2,
    finite: true,
    measure(typed) {
      const { table, column } = typed;
      const { float, stddev } = table.database.dialect;
      const finite = finiteTest(typed);
      // An infinity makes DuckDB fail the statement.
      const input = finite ? sql`CASE WHEN ${finite} THEN ${float(column.sql)} END` : float(column.sql);
      return { table, input, aggregate: stddev };
    },
    read: (cell) => numberIn(cell, 12),
  },
  median: percentile('0.5', 'median'),
};

export const shortNumber = (value: Decimal): string =>
  (value.abs().lt(1) ? value.prec(6) : value.round(4)).toFixed();

export function measured(value: Value, noun: string): Measured {
  if (typeof value === 'number')
    return { measure: String(value), statement: `The ${noun} is ${value}`, compare: () => value };
  const { sum, count } = 'sum' in value ? value : { sum: value, count: 1 };
  const quotient = count === 1 ? sum : divide(sum, count);
  const compare = (bound: string): number => sum.cmp(Decimal(bound).times(count));
  const shown = count === 1 && sum.c.length <= 12 ? sum.toFixed() : shortNumber(quotient);
  return { measure: quotient.toFixed(), statement: `The ${noun} is ${shown}`, compare };
}

export function countFinite(typed: TypedValues): Measure {
  const finite = finiteTest(typed);
  return finite ? countWhere(typed.table, finite) : countValues(typed.table, typed.column.sql);
}

/** No values at all cannot reach a `min`. */
export function tooFew(count: number, details: { rows: number }, noun: string, { min }: Range = {}): Outcome {
  const message = `There ${count === 1 ? 'is' : 'are'} ${plural(count, 'value')} in ${plural(details.rows, 'row')}, so there is no ${noun}.`;
  return { status: count === 0 && min !== undefined ? 'fail' : 'warn', message, details };
}

/** Measures a statistic of a column of numbers, and has `judge` decide on it if there is one. */
export function statisticTask(
  statistic: Statistic,
  name: string,
  context: CheckContext,
  judge: (found: Measured) => Outcome | Promise<Outcome>,
  range: Range = {},
): Task {
  const bounds = boundsOf(range);
  const typed = typedValues(name, 'number', context);
  const { noun, minValues = 1, finite } = statistic;
  return task<string>({
    measures: {
      ...typed.measures,
      value: statistic.measure(typed),
      ...(finite && { finite: countFinite(typed) }),
    },
    async judge(values) {
      const counts = typed.readCounts(values);
      const { count, details, nans } = counts;
      if (details.failed > 0) return typed.unreadable(counts, noun);
      if (count < minValues) return tooFew(count, details, noun, range);
      const undefinedHere = nans > 0 || (finite && Number(values.finite) < count);
      const value = undefinedHere
        ? Number.NaN
        : await statistic.read(values.value ?? null, { typed, count, bounds });
      const outcome = await judge(measured(value, noun));
      const scope = [...(outcome.scope ?? []), ...nullsNote(details.nulls), ...typed.scope];
      return { ...outcome, details: { ...details, ...outcome.details }, scope };
    },
  });
}

import {
  type CheckContext,
  Decimal,
  defineCheck,
  exactOf,
  fields,
  type Measure,
  sql,
  type Table,
  type Task,
  task,
  z,
} from '@dq/core';
import { nullsNote, onlyColumn, shareField, splitColumns } from '@dq/core/check';
import { looksLikeNumber, plural } from '@dq/core/support';
import { byValue } from '../common/by-value.js';
import { boundsOf, checkRange, judgeRange, type Range, rangeOptions } from '../common/range.js';
import {
  extreme,
  percentile as percentileAt,
  type Statistic,
  statistics,
  statisticTask,
  tooFew,
} from '../common/statistic.js';
import { columnsAs, typedValues } from '../common/typed-values.js';

type Options = Range & { columns: string[] };

const limits = ['min', 'max'];
const options = z.strictObject({ columns: fields.columns, ...rangeOptions }).superRefine(checkRange);

function rangeTask(statistic: Statistic, range: Options, context: CheckContext): Task {
  return statisticTask(
    statistic,
    onlyColumn(range),
    context,
    (found) => judgeRange(range, found.measure, found.statement, found.compare),
    range,
  );
}

function ranged<const Type extends keyof typeof statistics>(type: Type) {
  return defineCheck({
    type,
    description: `The ${statistics[type].noun} of the values is within a range`,
    options,
    limits,
    split: splitColumns,
    needs: (given) => columnsAs(given, 'number'),
    plan: (given, context) => rangeTask(statistics[type], given, context),
  });
}

export const sum = ranged('sum');
export const mean = ranged('mean');
export const stddev = ranged('stddev');
export const median = ranged('median');

export const percentile = defineCheck({
  type: 'percentile',
  description: 'A percentile of the values is within a range',
  options: z
    .strictObject({ columns: fields.columns, percentile: shareField, ...rangeOptions })
    .superRefine(checkRange),
  limits,
  split: splitColumns,
  needs: (given) => columnsAs(given, 'number'),
  plan: (given, context) =>
    rangeTask(
      percentileAt(given.percentile, `percentile at ${Decimal(given.percentile).times(100).toFixed()}%`),
      given,
      context,
    ),
});

/** Canonical text sorts as time does, except outside the years 1 to 9999. */
function compareInstants(value: string, bound: string): number {
  if (/^-|BC/.test(value)) return -1;
  if (!/^\d{4}-/.test(value)) return 1;
  const instant = value.length === 10 ? `${value} 00:00:00` : value;
  return Number(instant > bound) - Number(instant < bound);
}

function instantTask(type: 'min' | 'max', range: Options, context: CheckContext): Task {
  const typed = typedValues(onlyColumn(range), 'timestamp', context);
  const { noun } = statistics[type];
  return task<string>({
    measures: { ...typed.measures, value: extreme(type === 'min' ? 'MIN' : 'MAX', typed) },
    judge(values) {
      const counts = typed.readCounts(values);
      const { details } = counts;
      if (details.failed > 0) return typed.unreadable(counts, noun);
      const value = values.value?.replace(/ 00:00:00$/, '');
      if (value === undefined) return tooFew(0, details, noun, range);
      return {
        ...judgeRange(range, value, `The ${noun} is ${value}`, (bound) => compareInstants(value, bound)),
        details,
        scope: nullsNote(details.nulls),
      };
    },
  });
}

const bound = z
  .union([fields.number, fields.instant], { error: 'Expected a number, a date or a timestamp.' })
  .optional();

function checkBounds({ min, max }: Range, context: z.RefinementCtx): void {
  const given = boundsOf({ min, max });
  if (given.every(looksLikeNumber)) checkRange({ min, max }, context);
  else if (given.some(looksLikeNumber))
    context.addIssue({ code: 'custom', message: 'Give min and max both as numbers, or both as dates.' });
  else if (min && max && min > max)
    context.addIssue({ code: 'custom', path: ['min'], message: 'min is above max.' });
}

function extremeCheck<const Type extends 'min' | 'max'>(type: Type) {
  return defineCheck({
    type,
    description: `The ${statistics[type].noun} of numbers or timestamps is within a range`,
    options: z.strictObject({ columns: fields.columns, min: bound, max: bound }).superRefine(checkBounds),
    limits,
    split: splitColumns,
    needs: (given) => columnsAs(given, boundsOf(given).every(looksLikeNumber) ? 'number' : 'timestamp'),
    plan: (given, context) =>
      boundsOf(given).every(looksLikeNumber)
        ? rangeTask(statistics[type], given, context)
        : instantTask(type, given, context),
  });
}

export const min = extremeCheck('min');
export const max = extremeCheck('max');

/** `COUNT(DISTINCT …)` would keep PostgreSQL on one core. */
export function countDistinct(table: Table, name: string, column = table.column(name)): Measure {
  const values = sql`SELECT DISTINCT ${exactOf(table, column)} AS dq_value ${table.rows(sql`${column.sql} IS NOT NULL`)}`;
  return {
    table,
    query: sql`SELECT ${table.database.dialect.count(sql`*`)} AS dq_count FROM (${values}) dq_values`,
    byGroup: ({ list, names }) =>
      sql`SELECT ${names}, ${table.database.dialect.count(sql`dq_each`)} AS dq_value FROM (SELECT DISTINCT ${list}, ${exactOf(table, column)} AS dq_each ${table.rows()}) dq_values GROUP BY ${names}`,
  };
}

export const distinctCount = defineCheck({
  type: 'distinct_count',
  redacts: true,
  description: 'The number of different values is within a range',
  options,
  limits,
  split: splitColumns,
  plan: (range, { table }) =>
    byValue(table, [table.column(onlyColumn(range))], ([column]) =>
      task({
        measures: { count: countDistinct(table, onlyColumn(range), column) },
        judge: ({ count }) => ({
          ...judgeRange(range, String(count), plural(Number(count), 'different value')),
          details: { distinct: Number(count) },
          ...(Number(count) > 0 && { empty: false }),
        }),
      }),
    ),
});

import {
  countRows,
  countValues,
  countWhere,
  Decimal,
  defineCheck,
  fields,
  rowCheck,
  type Sql,
  sql,
  task,
  z,
} from '@dq/core';
import {
  checkThresholds,
  compareInstant,
  judgeShare,
  onlyColumn,
  rowOptions,
  rowsWhere,
  splitColumns,
  thresholdsOf,
} from '@dq/core/check';
import { isoInstant, parseInstant, plural, toUtc } from '@dq/core/support';
import { patternTask } from '../common/patterns.js';
import { checkRange, judgeRange, rangeOptions } from '../common/range.js';
import { extreme } from '../common/statistic.js';
import { columnsAs, typedValues } from '../common/typed-values.js';

export const rowCount = defineCheck({
  type: 'row_count',
  redacts: true,
  description: 'The number of rows is within a range',
  options: z.strictObject(rangeOptions).superRefine(checkRange),
  limits: ['min', 'max'],
  needsRows: () => false,
  plan: (range, { table }) =>
    task({
      measures: { rows: countRows(table) },
      judge: ({ rows }) => ({
        ...judgeRange(range, String(rows), plural(Number(rows), 'row')),
        details: { rows: Number(rows) },
      }),
    }),
});

export const notNull = rowCheck({
  type: 'not_null',
  description: 'Values are not NULL',
  failsNulls: true,
  rule(column, options, context) {
    const { table } = context;
    const { errors = [] } = column.type;
    const value = errors.reduce((rest, error) => sql`NULLIF(${rest}, ${error})`, column.sql);
    const fault = `are ${['NULL', ...errors].join(' or ')}`;
    return task({
      measures: { rows: countRows(table), present: countValues(table, value) },
      judge(values) {
        const rows = Number(values.rows);
        const nulls = rows - Number(values.present);
        const counts = { rows, nulls, failed: nulls, fault, ...thresholdsOf(options) };
        return judgeShare(counts, context, rowsWhere(table, sql`${value} IS NULL`, [column], nulls));
      },
    });
  },
});

/** Anything but Unicode's white space, a zero-width space or a byte order mark. */
const visible = '[^\\s\\v\\u0085\\u00a0\\u1680\\u2000-\\u200b\\u2028\\u2029\\u202f\\u205f\\u3000\\ufeff]';

export const notBlank = defineCheck({
  type: 'not_blank',
  description: 'Values are not empty text or only white space',
  options: z
    .strictObject({ ...rowOptions, nulls: rowOptions.nulls.unwrap().optional() })
    .superRefine(checkThresholds),
  split: splitColumns,
  plan({ nulls, ...options }, context) {
    // Text that sorts between these starts with a visible ASCII character.
    const shortcut = (text: Sql): Sql => sql`${text} BETWEEN '!' AND '~'`;
    const rule = { patterns: [visible], shortcut, fault: 'are blank' };
    // Where empty text is read as NULL, as in CSV, a NULL may be the very blank that the check looks for.
    const { emptyIsNull } = context.table.column(onlyColumn(options)).type;
    return patternTask(rule, { ...options, nulls: nulls ?? (emptyIsNull ? 'fail' : 'ignore') }, context);
  },
});

function secondsOf(canonical: string): Decimal {
  return Decimal(Date.parse(isoInstant(canonical.slice(0, 19))) / 1000).plus(`0${canonical.slice(19)}`);
}

function describeAge(seconds: Decimal): string {
  const units = Object.entries({ day: 86_400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, each]) => seconds.gte(each * 2) || seconds.eq(each)) ?? ['second', 1];
  const amount = seconds.div(size).round(1).toFixed();
  return `${amount} ${unit}${amount === '1' ? '' : 's'}`;
}

export const freshness = defineCheck({
  type: 'freshness',
  description: 'The newest timestamp is recent',
  options: z.strictObject({
    columns: fields.columns,
    max_age: fields.duration,
    count_future: fields.flag.optional(),
  }),
  limits: ['max_age'],
  split: splitColumns,
  needs: (options) => columnsAs(options, 'timestamp'),
  plan(options, context) {
    const typed = typedValues(onlyColumn(options), 'timestamp', context);
    const { table, column } = typed;
    // One wrong date in the future would keep a table fresh for ever, and a backfill must not see later loads.
    const past = compareInstant(table, column, '<=', context.taskTs);
    const newest = extreme('MAX', {
      table,
      column: options.count_future
        ? column
        : { ...column, sql: sql`CASE WHEN ${past} THEN ${column.sql} END` },
    });
    const allowed = Decimal(options.max_age).div(1000);
    return task<string>({
      measures: { ...typed.measures, newest, past: countWhere(table, past) },
      judge(values) {
        const counts = typed.readCounts(values);
        if (counts.details.failed > 0) return typed.unreadable(counts, 'newest value');
        const future = counts.count - Number(values.past);
        const common = {
          threshold: allowed.toFixed(),
          details: { ...counts.details, future, unit: 'seconds' },
        };
        const note = future
          ? ` ${plural(future, 'value')} after task_ts${options.count_future ? '' : ', not counted'}.`
          : '';
        const instant = values.newest && parseInstant(values.newest);
        if (!instant) {
          const message = `There is no real timestamp up to task_ts in ${plural(counts.details.rows, 'row')}.${note}`;
          return { status: 'fail', message, ...common };
        }
        const ageOf = (occurrence: 'first' | 'second'): Decimal =>
          secondsOf(context.taskTs).minus(secondsOf(toUtc(instant, column.type.zone, occurrence)));
        // The second of a repeated hour may be yet to come.
        const [first, second] = [ageOf('first'), ageOf('second')];
        const age = [second, first].find((each) => each.gte(0)) ?? Decimal(0);
        const message = `The newest value is ${describeAge(age)} old; expected at most ${describeAge(allowed)}.${note}`;
        return { status: age.gt(allowed) ? 'fail' : 'pass', message, measure: age.toFixed(), ...common };
      },
    });
  },
});

import {
  compareInstant,
  countRows,
  countValues,
  countWhere,
  Decimal,
  defineCheck,
  fields,
  isoInstant,
  parseInstant,
  plural,
  type Sql,
  sql,
  task,
  z,
} from '@dq/core';
import { amended } from '../common/amended.js';
import { rowsWhere } from '../common/evidence.js';
import { checkRange, judgeRange, rangeOptions } from '../common/range.js';
import { checkThresholds, judgeShare, rowOptions, splitColumns, thresholdOf } from '../common/share.js';
import { extreme } from '../common/statistic.js';
import { subjectOf } from '../common/subject.js';
import { textTask } from '../common/text-rule.js';

export const rowCount = defineCheck({
  type: 'row_count',
  description: 'The number of rows is within a range',
  options: z.strictObject(rangeOptions).superRefine(checkRange),
  limits: ['min', 'max'],
  plan: (range, { table }) =>
    task({
      measures: { rows: countRows(table) },
      judge: ({ rows }) => ({
        ...judgeRange(range, String(rows), plural(Number(rows), 'row')),
        details: { rows: Number(rows) },
      }),
    }),
});

export const notNull = defineCheck({
  type: 'not_null',
  description: 'Values are not NULL',
  options: z.strictObject(rowOptions).superRefine(checkThresholds),
  split: splitColumns,
  plan(options, context) {
    const { table } = context;
    const column = table.column(options.columns[0] ?? '');
    return task({
      measures: { rows: countRows(table), present: countValues(table, column.sql) },
      judge(values) {
        const rows = Number(values.rows);
        const nulls = rows - Number(values.present);
        const tally = { rows, nulls, failed: nulls, fault: 'are NULL', threshold: thresholdOf(options) };
        return judgeShare(tally, context, rowsWhere(table, sql`${column.sql} IS NULL`, [column], nulls));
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
    const work = textTask(rule, { ...options, nulls: nulls ?? 'ignore' }, context);
    if (nulls || !context.table.column(options.columns[0] ?? '').type.emptyIsNull) return work;
    return amended(work, (outcome) => {
      if (!outcome.details?.nulls) return outcome;
      const message = `${outcome.message} Empty text is NULL here, so those may be blank. Set nulls to fail or ignore.`;
      return { ...outcome, message, status: outcome.status === 'pass' ? 'warn' : outcome.status };
    });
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
  options: z.strictObject({ columns: fields.columns, max_age: fields.duration }),
  limits: ['max_age'],
  split: splitColumns,
  async plan({ columns: [name = ''], max_age }, context) {
    const subject = await subjectOf(name, 'timestamp', context);
    const { table, column } = subject;
    // One wrong date in the future would keep a table fresh for ever, and a backfill must not see later loads.
    const past = compareInstant(table, column, '<=', context.taskTs);
    const newest = extreme('MAX', {
      table,
      column: { ...column, sql: sql`CASE WHEN ${past} THEN ${column.sql} END` },
    });
    const allowed = Decimal(max_age).div(1000);
    return task<string>({
      measures: { ...subject.measures, newest, past: countWhere(table, past) },
      judge(values) {
        const census = subject.census(values);
        if (census.details.failed > 0) return subject.unreadable(census, 'newest value');
        const future = census.count - Number(values.past);
        const common = { threshold: allowed.toFixed(), details: { ...census.details, future } };
        const note = future ? ` ${plural(future, 'value')} after task_ts, not counted.` : '';
        const instant = parseInstant(values.newest ?? '');
        if (!instant) {
          const message = `There is no real timestamp up to task_ts in ${plural(census.details.rows, 'row')}.${note}`;
          return { status: 'fail', message, ...common };
        }
        const age = secondsOf(context.taskTs).minus(secondsOf(instant));
        const message = `The newest value is ${describeAge(age)} old; expected at most ${describeAge(allowed)}.${note}`;
        return { status: age.gt(allowed) ? 'fail' : 'pass', message, measure: age.toFixed(), ...common };
      },
    });
  },
});

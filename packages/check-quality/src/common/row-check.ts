import {
  type Check,
  type CheckContext,
  type Column,
  countRows,
  countValues,
  countWhere,
  defineCheck,
  type Sql,
  sql,
  type Table,
  type Task,
  task,
  type z,
} from '@dq/core';
import { rowsWhere } from './evidence.js';
import { checkThresholds, judgeShare, type RowOptions, splitColumns, thresholdOf } from './share.js';

/** What each row must meet. */
export interface Rule {
  /** True for a good row. False or NULL otherwise, and never true on a NULL unless `nullSafe`. */
  passes: Sql;
  /** Completes "3 of 10 rows …", as in "are not above 0". */
  fault: string;
  /** Set where `passes` judges NULLs itself. */
  nullSafe?: boolean;
  /** The other values that the rule reads. A NULL in one of them makes a NULL row. */
  others?: Column[];
  /** True for a row that is bad whatever its NULL might stand for, and so is no NULL row. */
  fails?: Sql;
  /** The table as bound to a user's SQL, if the rule has any. */
  table?: Table;
}

export function ruleTask(rule: Rule, column: Column, options: RowOptions, context: CheckContext): Task {
  const { table = context.table, others = [], nullSafe = false, fault } = rule;
  const hasNull = sql.or([column, ...others].map((each) => sql`${each.sql} IS NULL`));
  const isNull = rule.fails ? sql`(${hasNull} AND CASE WHEN ${rule.fails} THEN 0 ELSE 1 END = 1)` : hasNull;
  const strict = options.nulls === 'fail';
  const passes = nullSafe && strict ? sql`${rule.passes} AND NOT ${isNull}` : rule.passes;
  const nullsIgnored = !nullSafe && !strict;
  const spared = nullsIgnored ? sql`${isNull} OR ${passes}` : passes;
  const present = others.length ? countWhere(table, sql`NOT ${isNull}`) : countValues(table, column.sql);
  return task({
    measures: { rows: countRows(table), present, passed: countWhere(table, passes) },
    judge(values) {
      const rows = Number(values.rows);
      const nulls = rows - Number(values.present);
      const failed = rows - Number(values.passed) - (nullsIgnored ? nulls : 0);
      const shown = [
        column,
        ...others.filter((other) => table.columns.some(({ name }) => name === other.name)),
      ];
      const evidence = rowsWhere(table, sql`CASE WHEN ${spared} THEN 0 ELSE 1 END = 1`, shown, failed);
      const onNull = nullSafe ? undefined : options.nulls;
      return judgeShare(
        { rows, failed, nulls, fault, onNull, threshold: thresholdOf(options) },
        context,
        evidence,
      );
    },
  });
}

/** A check that tests every row of each of its columns, in the table's shared scan. */
export function rowCheck<Options extends RowOptions, const Type extends string, Input>(definition: {
  type: Type;
  description: string;
  options: z.ZodType<Options, Input>;
  rule(column: Column, options: Options, context: CheckContext): Rule | Promise<Rule>;
}): Check<Options, Type, Input> {
  const { rule, options, ...about } = definition;
  return defineCheck({
    ...about,
    options: options.superRefine(checkThresholds),
    split: splitColumns,
    async plan(given, context) {
      const column = context.table.column(given.columns[0] ?? '');
      return ruleTask(await rule(column, given, context), column, given, context);
    },
  });
}

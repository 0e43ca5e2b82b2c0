import { z } from 'zod';
import type { Check, CheckContext, NeedsContext, Task } from '../contracts/check.js';
import type { Needs } from '../contracts/connector.js';
import type { Column } from '../contracts/table.js';
import { countRows, countValues, countWhere } from '../data/measures.js';
import { type Sql, sql } from '../sql/tag.js';
import { formatCount } from '../support/numbers.js';
import { rowsWhere } from './evidence.js';
import { interpretationOf, requireTyped } from './needs.js';
import {
  checkThresholds,
  judgeShare,
  onlyColumn,
  type RowOptions,
  rowOptions,
  splitColumns,
  thresholdsOf,
} from './share.js';

/** What each row must meet. */
export interface RowRule {
  /** True for a good row. False or NULL otherwise. */
  passes: Sql;
  /** Completes "3 of 10 rows …", as in "are not above 0". */
  fault: string;
  /** Set where `passes` judges NULLs itself. */
  nullSafe?: boolean;
  /** The other values that the rule reads. A NULL in one of them makes a NULL row. */
  others?: Column[];
  /** True for a row that is bad whatever its NULL might stand for, and so is no NULL row. */
  fails?: Sql;
  /** The column as the rule reads it, if that is a file's text read as another type. A cell that does not parse must fail `passes`. */
  read?: Column;
}

/** Says "are not a number" of the rows that are none, in place of the rule's own fault. */
function withUnreadable(fault: string, failed: number, unreadable: number, read: Column | undefined): string {
  if (!read || !unreadable) return fault;
  const noun = `a ${interpretationOf(read.type)}`;
  return unreadable >= failed
    ? `are not ${noun}`
    : `${fault}, or are not ${noun} (${formatCount(unreadable)})`;
}

/** Counts the rows that break a rule in the table's shared scan, and judges their share. `column` is as stored. */
export function ruleTask(rule: RowRule, column: Column, options: RowOptions, context: CheckContext): Task {
  const { table } = context;
  const { others = [], nullSafe = false, read } = rule;
  const hasNull = sql.or([column, ...others].map((each) => sql`${each.sql} IS NULL`));
  const isNull = rule.fails ? sql`(${hasNull} AND CASE WHEN ${rule.fails} THEN 0 ELSE 1 END = 1)` : hasNull;
  const strict = options.nulls === 'fail';
  // A NULL row that also passed would be counted twice, and hide a failing one.
  const meets = nullSafe && !strict ? rule.passes : sql`(${rule.passes}) AND NOT ${hasNull}`;
  // A spreadsheet's error is no value, so it fails wherever NULL does.
  const errors = strict ? (column.type.errors ?? []) : [];
  const passes = errors.length ? sql`${meets} AND ${column.sql} NOT IN (${sql.join(errors)})` : meets;
  const nullsIgnored = !nullSafe && !strict;
  const spared = nullsIgnored ? sql`${isNull} OR ${passes}` : passes;
  const present =
    others.length || rule.fails ? countWhere(table, sql`NOT ${isNull}`) : countValues(table, column.sql);
  return {
    measures: {
      rows: countRows(table),
      present,
      passed: countWhere(table, passes),
      ...(read && { cells: countValues(table, column.sql), parsed: countValues(table, read.sql) }),
    },
    async judge(values) {
      const rows = Number(values.rows);
      const nulls = rows - Number(values.present);
      const failed = rows - Number(values.passed) - (nullsIgnored ? nulls : 0);
      const unreadable = Number(values.cells) - Number(values.parsed);
      const fault = withUnreadable([rule.fault, ...errors].join(' or '), failed, unreadable, read);
      const stored = others.filter(
        (other) => other.memberOf || table.columns.some(({ name }) => name === other.name),
      );
      const failing = sql`CASE WHEN ${spared} THEN 0 ELSE 1 END = 1`;
      const onNull = nullSafe ? undefined : options.nulls;
      const counts = { rows, failed, nulls, fault, onNull, ...thresholdsOf(options) };
      const outcome = await judgeShare(
        counts,
        context,
        rowsWhere(table, failing, [column, ...stored], failed),
      );
      return unreadable && read?.advice
        ? { ...outcome, message: `${outcome.message} ${read.advice}` }
        : outcome;
    },
  };
}

export interface RowCheckDefinition<Type extends string, Shape extends z.ZodRawShape, Options> {
  type: Type;
  description: string;
  /** Set where a NULL fails whatever `nulls` says. */
  failsNulls?: boolean;
  /** The check's own keys, besides `columns`, `threshold` and `nulls`. */
  options?: Shape;
  /** Tests the options together. */
  refine?(options: Options, context: z.RefinementCtx): void;
  /** The type that the column must have. A file's text is read as that, and a cell that does not parse fails. */
  as?: 'number' | 'timestamp' | 'boolean';
  /** What the rule needs besides. */
  needs?(column: Column, options: Options, context: NeedsContext): Needs;
  /** A test of one row, or a whole task for what SQL cannot say of one row. */
  rule(column: Column, options: Options, context: CheckContext): RowRule | Task | Promise<RowRule | Task>;
}

type RowSchema<Shape extends z.ZodRawShape> = z.ZodObject<typeof rowOptions & Shape, z.core.$strict>;

/**
 * A check that tests every row of each of its columns. It gets `threshold`, `nulls`, samples, `--failed-rows` and
 * the typing of files, and joins the table's shared scan.
 *
 * @example
 * rowCheck({
 *   type: 'below_limit',
 *   description: 'Numbers are below a limit',
 *   options: { limit: fields.count },
 *   as: 'number',
 *   rule: (column, { limit }) => ({ passes: sql`${column.sql} < ${limit}`, fault: `are ${limit} or more` }),
 * });
 */
export function rowCheck<const Type extends string, Shape extends z.ZodRawShape = Record<never, never>>(
  definition: RowCheckDefinition<Type, Shape, RowOptions & z.output<RowSchema<Shape>>>,
): Check<RowOptions & z.output<RowSchema<Shape>>, Type, z.input<RowSchema<Shape>>>;
export function rowCheck(
  definition: RowCheckDefinition<string, z.ZodRawShape, RowOptions>,
): Check<RowOptions> {
  const { type, description, as, refine = () => {} } = definition;
  return {
    kind: 'check',
    type,
    description,
    options: z
      .strictObject({ ...rowOptions, ...definition.options })
      .superRefine(checkThresholds)
      .superRefine(refine),
    split: splitColumns,
    testsRows: true,
    needs(options, context) {
      const column = context.table.column(onlyColumn(options));
      const { columns = [], sql: written } = definition.needs?.(column, options, context) ?? {};
      const nullsOf = definition.failsNulls || options.nulls === 'fail' ? column.name : undefined;
      return { columns: as ? [...columns, { name: column.name, as }] : columns, sql: written, nullsOf };
    },
    async plan(options, context) {
      const stored = context.table.column(onlyColumn(options));
      const column = as ? requireTyped(context.table, stored.name, as) : stored;
      const rule = await definition.rule(column, options, context);
      if ('judge' in rule) return rule;
      if (typeof rule.passes !== 'object')
        throw new TypeError(
          `The rule of ${type} must return { passes, fault }, with passes built by the sql tag.`,
        );
      const read = column === stored ? rule.read : column;
      const unreadable = read ? [sql`(${stored.sql} IS NOT NULL AND ${read.sql} IS NULL)`] : [];
      // Some engines sort NaN above every number, so it would meet a lower limit.
      const nan = as === 'number' && context.table.database.dialect.isNaN?.(column.sql, column.type);
      const hasOthers = Boolean(rule.others?.length);
      const bad = [...(as || hasOthers ? unreadable : []), ...(nan ? [nan] : [])];
      const passes = bad.length
        ? sql`(${rule.passes}) AND CASE WHEN ${sql.or(bad)} THEN 0 ELSE 1 END = 1`
        : rule.passes;
      const fails = hasOthers && bad.length ? sql.or([bad, rule.fails ?? []].flat()) : rule.fails;
      return ruleTask({ ...rule, passes, fails, read }, stored, options, context);
    },
  };
}

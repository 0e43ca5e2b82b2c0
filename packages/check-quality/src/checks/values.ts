import {
  type CheckContext,
  type Column,
  type RowRule,
  rowCheck,
  type Sql,
  sql,
  type Table,
  z,
} from '@dq/core';
import { fillText } from '@dq/core/check';
import { isAmong } from '@dq/core/support';
import { equalityOption, isLeftToEngine } from '../common/equality.js';
import { canonicalLiteral, type Literal, literal } from '../common/literals.js';
import { compareWith, type Operand, operand, operandNeeds } from '../common/operands.js';
import { checkRange, describeRange } from '../common/range.js';

function ordering<const Type extends string>(type: Type, operator: string, words: string) {
  return rowCheck({
    type,
    description: `Values are ${words} a value, a column or an expression`,
    options: { value: operand },
    needs: (column, { value }, context) => operandNeeds(context, column, [value], true),
    async rule(column, { value }, context): Promise<RowRule> {
      const { left, rights, labels, guards, others, read } = await compareWith(
        context,
        column,
        [value],
        true,
      );
      const passes = sql.and([sql`${left} ${sql.raw(operator)} ${sql.join(rights)}`, ...guards]);
      return { others, read, passes, fault: `are not ${words} ${labels}` };
    },
  });
}

export const gt = ordering('gt', '>', 'above');
export const gte = ordering('gte', '>=', 'at least');
export const lt = ordering('lt', '<', 'below');
export const lte = ordering('lte', '<=', 'at most');

/** YAML reads `1.0` as the number 1, but beside text it can only mean those three characters. */
function asWritten(
  value: Literal,
  path: (string | number)[],
  { type }: Column,
  context: CheckContext,
): Literal {
  const isText = !type.untyped && (type.kind === 'text' || type.kind === 'binary');
  return isText && typeof value !== 'string' ? (context.spelling(path) ?? value) : value;
}

function operandAsWritten(value: Operand, column: Column, context: CheckContext): Operand {
  if (typeof value === 'string' || value instanceof Date) return value;
  if (typeof value !== 'object') return { literal: asWritten(value, ['value'], column, context) };
  return 'literal' in value
    ? { literal: asWritten(value.literal, ['value', 'literal'], column, context) }
    : value;
}

function equality<const Type extends string>(type: Type, equal: boolean) {
  return rowCheck({
    type,
    description: `Values ${equal ? 'equal' : 'differ from'} a value, a column or an expression`,
    options: { value: operand.nullable() },
    needs: (column, { value }, context) =>
      value === null ? {} : operandNeeds(context, column, [value], false),
    async rule(column, { value }, context): Promise<RowRule> {
      const fault = (label: string): string => (equal ? `differ from ${label}` : `equal ${label}`);
      const isNull = sql`${column.sql} IS NULL`;
      if (value === null)
        return { nullSafe: true, passes: equal ? isNull : sql`NOT ${isNull}`, fault: fault('NULL') };
      const written = operandAsWritten(value, column, context);
      const { left, rights, labels, guards, others, read } = await compareWith(
        context,
        column,
        [written],
        false,
      );
      const alsoNull = sql.or(others.map((other) => sql`${other.sql} IS NULL`));
      // NaN equals NaN, which not every engine agrees with. A loose column's guard finds other values too.
      const isLoose = [column, ...others].some(({ type }) => type.loose);
      const bothNaN = guards.length === 2 && !isLoose ? [sql`NOT (${sql.or(guards)})`] : [];
      const same = sql.or([sql`${left} = ${sql.join(rights)}`, ...bothNaN]);
      const passes = equal
        ? sql`(${same} OR ${isNull} AND ${alsoNull})`
        : sql`(NOT (${same}) OR ${isNull} AND NOT ${alsoNull} OR NOT ${isNull} AND ${alsoNull})`;
      return { others, read, passes, nullSafe: true, fault: fault(String(labels)) };
    },
  });
}

export const eq = equality('eq', true);
export const not = equality('not', false);

export const between = rowCheck({
  type: 'between',
  description: 'Values are from min to max, both included',
  options: { min: operand, max: operand },
  refine({ min, max }, context) {
    if (typeof min === 'number' && typeof max === 'number') checkRange({ min, max }, context);
  },
  needs: (column, { min, max }, context) => operandNeeds(context, column, [min, max], true),
  async rule(column, { min, max }, context): Promise<RowRule> {
    const { left, rights, labels, guards, others, read } = await compareWith(
      context,
      column,
      [min, max],
      true,
    );
    const within = sql`${left} BETWEEN ${sql.join(rights, ' AND ')}`;
    const fault = `are not ${describeRange({ min: labels[0], max: labels[1] })}`;
    // A NaN is above every literal, so it fails without a guard.
    if (others.length === 0) return { others, read, passes: within, fault };
    return { others, read, passes: sql.and([within, ...guards]), fails: sql`NOT (${within})`, fault };
  },
});

const filled = (value: Literal, { template }: Pick<CheckContext, 'template'>): { literal: Literal } => ({
  literal: typeof value === 'string' ? fillText(value, template) : value,
});

/** The list as it would be written in SQL, so that the column's own type and collation apply. */
function amongInEngine({ database }: Table, column: Column, values: Literal[]): Sql {
  const written = values.map((value) => {
    if (typeof value === 'number') return sql`${value}`;
    const { text, type } = canonicalLiteral(value, column);
    return database.dialect.typed(text, type);
  });
  return isAmong(column.sql, written);
}

/** A message names no more values than this. */
const maxLabels = 6;

function membership<const Type extends string>(type: Type, member: boolean) {
  return rowCheck({
    type,
    description: `Values are ${member ? '' : 'not '}in a list`,
    options: { values: z.array(literal).min(1), equality: equalityOption },
    needs: (column, { values }, context) =>
      operandNeeds(
        context,
        column,
        values.map((value) => filled(value, context)),
        false,
      ),
    async rule(column, { values, equality }, context): Promise<RowRule> {
      const literals = values.map((value, i) =>
        filled(asWritten(value, ['values', i], column, context), context),
      );
      const { left, rights, labels, read } = await compareWith(context, column, literals, false);
      const isText = column.type.kind === 'text' && !column.type.untyped;
      const { among, looseIn } = context.table.database.dialect;
      const exactly =
        looseIn && !isText
          ? sql.or(rights.map((right) => sql`${left} = ${right}`))
          : (isText && among?.(left, rights)) || isAmong(left, rights);
      // Numbers and times are compared as they are stored in any case.
      const listed =
        isLeftToEngine(column, equality) && left !== column.sql
          ? amongInEngine(
              context.table,
              column,
              values.map((value) => filled(value, context).literal),
            )
          : exactly;
      return {
        read,
        passes: member ? listed : sql`NOT ${listed}`,
        fault: `are ${member ? 'not ' : ''}one of ${labels.length > maxLabels ? `the ${labels.length} listed values` : labels.join(', ')}`,
      };
    },
  });
}

export const oneOf = membership('one_of', true);
export const noneOf = membership('none_of', false);

import {
  type CheckContext,
  type Column,
  type ColumnType,
  DqError,
  exactOf,
  exactText,
  fields,
  fillSql,
  fillText,
  type Interpretation,
  isNumeric,
  isTemporal,
  looksLikeNumber,
  type Sql,
  sql,
  type Table,
  z,
} from '@dq/core';
import { canonicalLiteral, type Literal, literal, literalText, looksLikeDate } from './literals.js';

/** What a column is compared with. */
export const operand = z.union(
  [
    literal,
    z.strictObject({ column: fields.name }),
    z.strictObject({ sql: fields.sql }),
    z.strictObject({ literal }),
  ],
  {
    error: (issue) =>
      issue.input === undefined ? undefined : 'Expected a value, {column: x}, {sql: x} or {literal: x}.',
  },
);

export type Operand = z.output<typeof operand>;

/** A column and its operands, as SQL that compares alike on every engine. */
export interface Comparison {
  table: Table;
  left: Sql;
  rights: Sql[];
  /** The operands as a message names them. */
  labels: string[];
  /** The operands that can be NULL, as they are stored. */
  others: Column[];
  /** Tests that no side is NaN, which engines sort above every number. */
  guards: Sql[];
}

export function familyOf(type: ColumnType): Interpretation | undefined {
  if (isNumeric(type)) return 'number';
  if (isTemporal(type)) return 'timestamp';
  return type.kind === 'boolean' ? 'boolean' : undefined;
}

/** The type that an operand asks of an untyped column. */
function familyAskedBy(value: Literal | Column, ordering: boolean): Interpretation | undefined {
  if (isColumn(value)) return value.type.untyped ? 'evident' : familyOf(value.type);
  if (typeof value === 'boolean') return 'boolean';
  if (looksLikeDate(value)) return 'timestamp';
  if (typeof value !== 'string') return 'number';
  // A suite keeps a decimal that is too long for a JavaScript number as text.
  return looksLikeNumber(value) && (ordering || /^-?\d+\.\d{12,}$/.test(value)) ? 'number' : undefined;
}

const isColumn = (value: Literal | Column): value is Column => typeof value === 'object' && 'sql' in value;

/** Contessa's rules write a value as SQL. Text in SQL's quotes is read as that; other SQL must say that it is. */
function readBare(text: string, table: Table): string {
  const isName = (word: string): boolean =>
    table.columns.some(({ name }) => name.toLowerCase() === word.toLowerCase());
  if (isName(text))
    throw new DqError(`${text} is also a column's name. Write {column: ${text}} or {literal: ${text}}.`);
  if (/^'([^']|'')*'$/.test(text)) return text.slice(1, -1).replaceAll("''", "'");
  if (text === 'NULL')
    throw new DqError('NULL in quotes is text. Write null without them, or {literal: "NULL"}.');
  if (/\w\(.*\)|\|\||::/.test(text) && text.split(/\W+/).some(isName)) {
    throw new DqError(`${text} looks like SQL. Write {sql: "${text}"} or {literal: "${text}"}.`);
  }
  return text;
}

/** Fills `task_ts` and variables into an operand. */
function fill(given: Operand, { table, template }: CheckContext): Operand {
  if (typeof given === 'string') return fillText(given, template);
  return typeof given === 'object' && 'sql' in given
    ? { sql: fillSql(given.sql, template, table.database.dialect) }
    : given;
}

async function resolve(given: Operand, table: Table): Promise<Literal | Column> {
  if (typeof given === 'string') return readBare(given, table);
  if (typeof given !== 'object' || given instanceof Date) return given;
  if ('literal' in given) return given.literal;
  if ('column' in given) return table.column(given.column);
  const value = sql.user(given.sql);
  const query = sql`SELECT ${value} AS dq_value ${table.rows()}`.render(table.database.dialect);
  const { type } = (await table.database.open({ query })).column('dq_value');
  return { name: given.sql, type: { ...type, untyped: false }, sql: value };
}

function requireComparable(left: Column, right: Literal | Column, ordering: boolean): void {
  const refuse = (why: string): never => {
    throw new DqError(`${left.name} is ${left.type.native}, ${why}. Cast it in a query, and check that.`);
  };
  if (ordering && ['json', 'nested', 'interval', 'other'].includes(left.type.kind))
    refuse('which has no order here');
  if (!isColumn(right)) {
    if (ordering && left.type.kind === 'text' && /number|bigint/.test(typeof right)) refuse('not a number');
  } else if ((familyOf(left.type) ?? left.type.kind) !== (familyOf(right.type) ?? right.type.kind)) {
    refuse(`but ${right.name} is ${right.type.native}`);
  }
}

function refuseItself({ name }: Column, values: (Literal | Column)[]): void {
  if (values.some((value) => isColumn(value) && value.name.trim() === name))
    throw new DqError(`${name} is compared with itself, which checks nothing. Name another column.`);
}

/** `ordering` is set for `<` and `>`, and unset for `=`. */
export async function compareWith(
  context: CheckContext,
  column: Column,
  operands: Operand[],
  ordering: boolean,
): Promise<Comparison> {
  const base = context.table;
  const given = operands.map((each) => fill(each, context));
  const written = given.flatMap((each) => (typeof each === 'object' && 'sql' in each ? each.sql : []));
  const table = written.length ? await base.bind(written) : base;
  const { dialect } = table.database;
  const stored = await Promise.all(given.map((each) => resolve(each, table)));
  refuseItself(column, stored);
  const [asked, ...conflicting] = new Set(stored.map((value) => familyAskedBy(value, ordering)));
  const wanted = ordering
    ? [asked, ...conflicting].find((family) => family && family !== 'evident')
    : undefined;
  const family = wanted ?? (conflicting.length ? undefined : asked);
  // A file's numbers and dates all sort before bare text such as `today`, so they keep their type and refuse it.
  const reading =
    family ?? (ordering && given.some((each) => typeof each === 'string') ? 'evident' : undefined);
  let left = reading ? await table.interpret(column, reading) : column;
  const read = (as: Interpretation | undefined): Promise<(Literal | Column)[]> =>
    Promise.all(stored.map((value) => (as && isColumn(value) ? table.interpret(value, as) : value)));
  let values = await read(familyOf(left.type));
  if (family === 'evident' && !ordering) {
    // Two untyped columns are equal or not as text, unless both hold the same type.
    const alike = (await read('evident')).every(
      (v) => isColumn(v) && familyOf(v.type) === familyOf(left.type),
    );
    if (!alike) [left, values] = [column, stored];
  }
  const rights = values.map((value) => {
    requireComparable(left, value, ordering);
    if (isColumn(value)) return exactOf(table, value, ordering);
    const { text, type } = canonicalLiteral(value, left);
    return exactOf(table, left, ordering) === left.sql
      ? dialect.typed(text, type)
      : exactText(table, sql`${text}`, type, ordering);
  });
  return {
    table,
    left: exactOf(table, left, ordering),
    rights,
    labels: values.map((value) => (isColumn(value) ? value.name : literalText(value))),
    others: stored.filter(isColumn),
    guards: [left, ...values.filter(isColumn)]
      .flatMap(({ sql: value, type }) => dialect.isNaN?.(value, type) ?? [])
      .map((test) => sql`NOT ${test}`),
  };
}

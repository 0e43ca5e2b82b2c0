import { Decimal, z } from '@dq/core';
import type { CheckInput } from '@dq/core/host';
import { allOf, columnIn, withoutVariables } from './checks.js';

// The generic tests that have a check of dq's with the same verdict. One whose arguments do not fit runs as its SQL.

export interface Translated {
  check: CheckInput;
  /** Set where dbt counts the same failing rows. `unique`, for one, counts values. */
  countsRows?: boolean;
}

export interface Surroundings {
  /** The table that a `ref(…)` or `source(…)` names. */
  tableNamed(text: string): string | undefined;
  compiled: string | undefined;
  adapter: string | undefined;
}

type Translator = (args: Record<string, unknown>, surroundings: Surroundings) => Translated | undefined;

function translator<Shape extends z.ZodRawShape>(
  shape: Shape,
  translate: (args: z.output<z.ZodObject<Shape>>, surroundings: Surroundings) => Translated | undefined,
): Translator {
  return (args, surroundings) => {
    const { data } = z.strictObject(shape).safeParse(args);
    return data && translate(data, surroundings);
  };
}

/** Jinja in an argument is filled in only when dbt compiles. */
const sql = z.string().refine((text) => !/\{[{%#]|^\s*(ref|source|var|env_var|doc)\s*\(/.test(text));
const column = sql.transform(columnIn).pipe(z.string());
/** JSON has lost the last digits of a larger number. */
const number = z.number().refine((value) => Math.abs(value) <= Number.MAX_SAFE_INTEGER);
const operand = z.union([sql, number.transform(String)]);
const flag = (value: boolean) => z.boolean().default(value);
const noGroups = z.array(z.never()).nullish();

/** Text that an engine reads as a boolean or a date if the column is one, and dq does not. */
const looseSpelling = /^(t|f|y|n|yes|no|on|off|\d{8}|\d+[/.]\d+[/.]\d+)$/i;

/** dbt pastes each value into its SQL, in quotes or not. A bare fraction may equal no 32-bit float there. */
function listed(values: unknown[], quoted: boolean): unknown[] | undefined {
  const text = sql.refine((each) => !/['\\]/.test(each));
  const item = quoted ? z.union([text, z.int().transform(String)]) : z.union([z.int(), z.boolean()]);
  if (values.every((value) => looseSpelling.test(String(value)))) return undefined;
  return z.array(item).min(1).safeParse(values).data;
}

function membership(
  type: string,
  name: string,
  values: unknown[],
  quoted: boolean,
  keys = {},
): CheckInput | undefined {
  const own = listed(values, quoted);
  return own && { type, columns: [name], values: own, ...keys };
}

const byRows = (check: CheckInput | undefined): Translated | undefined =>
  check && { check, countsRows: true };
const byOther = (check: CheckInput | undefined): Translated | undefined => check && { check };
const expression = (text: string): Translated | undefined =>
  byRows({ type: 'expression', sql: withoutVariables(text.trim()) });

function range(
  value: string,
  min: string | null | undefined,
  max: string | null | undefined,
  inclusive: boolean,
): Translated | undefined {
  const equal = inclusive ? '=' : '';
  const tests = [
    min == null ? [] : `${value} >${equal} ${min}`,
    max == null ? [] : `${value} <${equal} ${max}`,
  ].flat();
  return tests.length ? expression(tests.join(' AND ')) : undefined;
}

const bounds = { min_value: operand.nullish(), max_value: operand.nullish() };
const valueList = { column_name: column, values: z.array(z.unknown()), quote: flag(true) };
const reference = { column_name: column, to: z.string(), field: column };

function references(
  args: { column_name: string; to: string; field: string; from_condition?: string; to_condition?: string },
  { tableNamed }: Surroundings,
): Translated | undefined {
  const table = /^[\s{]*(ref|source)\([^()]*\)[\s}]*$/.test(args.to) ? tableNamed(args.to) : undefined;
  if (!table) return undefined;
  const target = { table, where: allOf(args.to_condition) };
  return byRows({
    type: 'references',
    columns: [args.column_name],
    target,
    target_columns: [args.field],
    condition: args.from_condition,
  });
}

const builtIn: Record<string, Translator> = {
  not_null: translator({ column_name: sql }, ({ column_name }) => {
    const name = columnIn(column_name);
    return name ? byRows({ type: 'not_null', columns: [name] }) : expression(`NOT (${column_name} IS NULL)`);
  }),
  unique: translator({ column_name: column }, ({ column_name }) =>
    byOther({ type: 'unique', columns: [column_name] }),
  ),
  accepted_values: translator(valueList, (args) =>
    byOther(membership('one_of', args.column_name, args.values, args.quote)),
  ),
  relationships: translator(reference, references),
};

const utils: Record<string, Translator> = {
  expression_is_true: translator({ expression: sql, column_name: sql.nullish() }, (args) =>
    expression(`${args.column_name ?? ''} ${args.expression}`),
  ),
  accepted_range: translator({ column_name: sql, ...bounds, inclusive: flag(true) }, (args) =>
    range(args.column_name, args.min_value, args.max_value, args.inclusive),
  ),
  not_accepted_values: translator(valueList, (args) =>
    byOther(membership('none_of', args.column_name, args.values, args.quote)),
  ),
  unique_combination_of_columns: translator(
    { combination_of_columns: z.array(column).min(1), quote_columns: flag(false) },
    (args) => byOther({ type: 'unique_together', columns: args.combination_of_columns }),
  ),
  not_empty_string: translator({ column_name: sql, trim_whitespace: flag(true) }, (args) =>
    expression(`${args.trim_whitespace ? `TRIM(${args.column_name})` : args.column_name} <> ''`),
  ),
  not_null_proportion: translator(
    { column_name: column, at_least: z.number().gt(0).lte(1), group_by_columns: noGroups },
    (args) =>
      byOther({
        type: 'not_null',
        columns: [args.column_name],
        threshold: `${Decimal(1).minus(args.at_least).times(100).toFixed()}%`,
      }),
  ),
  relationships_where: translator(
    { ...reference, from_condition: sql.optional(), to_condition: sql.optional() },
    references,
  ),
  at_least_one: translator({ column_name: sql, group_by_columns: noGroups }, (args) =>
    byOther({
      type: 'metric',
      sql: `SELECT COUNT(${args.column_name}) AS present FROM {{table_fullname}}`,
      above: 0,
    }),
  ),
  not_constant: translator({ column_name: sql, group_by_columns: noGroups }, (args) =>
    byOther({
      type: 'metric',
      sql: `SELECT COUNT(DISTINCT ${args.column_name}) AS different FROM {{table_fullname}}`,
      not: 1,
    }),
  ),
};

const valueSet = { column_name: column, value_set: z.array(z.unknown()), quote_values: flag(true) };
const strictBounds = { ...bounds, strictly: flag(false) };
const pair = { column_A: sql, column_B: sql };

/** Each adapter has its own SQL for a pattern or a length, so the test of a row is taken from what dbt compiled. */
const compiledExpression: Translator = (_, { compiled }) => {
  const [, test, other] =
    compiled?.split(/^\s*with grouped_expression as \(\s*select\s|\sas expression\s+from\s/) ?? [];
  return test && other && /where\s+not\(expression = true\)/.test(other)
    ? expression(test.replace(/^\s+/gm, ''))
    : undefined;
};

/** Words of dbt's adapters for many types at once. */
const vagueTypes = ['array', 'user-defined'];

/** Types that a macro lists are taken from what dbt compiled. */
function ofTypes(name: string, given: unknown, { compiled, adapter }: Surroundings): Translated | undefined {
  const filledIn = /relation_column_type not in \('(.+)'\)/.exec(compiled ?? '')?.[1]?.split("', '");
  const written = z.array(sql).min(1).safeParse([given].flat()).data ?? filledIn;
  const types = written?.map((type) => type.toLowerCase());
  if (!types || types.some((type) => vagueTypes.includes(type))) return undefined;
  // Snowflake's catalogue has TEXT where dbt reads VARCHAR.
  if (adapter === 'snowflake' && types.includes('varchar')) types.push('text');
  return byOther({ type: 'has_columns', types: { [name]: types }, native: true });
}

const columnSet = { column_list: z.array(column).min(1), transform: z.enum(['upper', 'lower']).optional() };

const compiledByRow =
  `value_lengths_to_be_between value_lengths_to_equal values_to_match_regex values_to_not_match_regex
  values_to_match_regex_list values_to_not_match_regex_list values_to_match_like_pattern values_to_not_match_like_pattern
  values_to_match_like_pattern_list values_to_not_match_like_pattern_list`.split(/\s+/);

/** Each of these also takes `row_condition`, which `translateGeneric` sees to. */
const expectations: Record<string, Translator> = {
  ...Object.fromEntries(compiledByRow.map((name) => [`expect_column_${name}`, compiledExpression])),
  expect_column_values_to_not_be_null: translator({ column_name: column }, (args) =>
    byRows({ type: 'not_null', columns: [args.column_name] }),
  ),
  expect_column_values_to_be_null: translator({ column_name: sql }, (args) =>
    expression(`${args.column_name} IS NULL`),
  ),
  expect_column_values_to_be_unique: translator({ column_name: column }, (args) =>
    byOther({ type: 'unique', columns: [args.column_name] }),
  ),
  expect_column_values_to_be_in_set: translator(valueSet, (args) =>
    byRows(membership('one_of', args.column_name, args.value_set, args.quote_values, { nulls: 'fail' })),
  ),
  expect_column_values_to_not_be_in_set: translator(valueSet, (args) =>
    byOther(membership('none_of', args.column_name, args.value_set, args.quote_values)),
  ),
  expect_column_values_to_be_between: translator({ column_name: sql, ...strictBounds }, (args) =>
    range(args.column_name, args.min_value, args.max_value, !args.strictly),
  ),
  expect_column_pair_values_A_to_be_greater_than_B: translator({ ...pair, or_equal: flag(false) }, (args) =>
    expression(`${args.column_A} ${args.or_equal ? '>=' : '>'} ${args.column_B}`),
  ),
  expect_column_pair_values_to_be_equal: translator(pair, (args) =>
    expression(`${args.column_A} = ${args.column_B}`),
  ),
  expect_compound_columns_to_be_unique: translator(
    { column_list: z.array(sql.refine(columnIn)).min(1) },
    ({ column_list }) =>
      byOther({
        type: 'unique_together',
        columns: column_list.map(columnIn),
        condition: column_list.map((name) => `${name} IS NOT NULL`).join(' OR '),
      }),
  ),
  expect_column_to_exist: translator({ column_name: column }, (args) =>
    byOther({ type: 'has_columns', columns: [args.column_name] }),
  ),
  expect_column_values_to_be_of_type: translator(
    { column_name: column, column_type: z.unknown() },
    (args, surroundings) => ofTypes(args.column_name, args.column_type, surroundings),
  ),
  expect_column_values_to_be_in_type_list: translator(
    { column_name: column, column_type_list: z.unknown() },
    (args, surroundings) => ofTypes(args.column_name, args.column_type_list, surroundings),
  ),
  expect_table_columns_to_contain_set: translator(columnSet, (args) =>
    byOther({ type: 'has_columns', columns: args.column_list }),
  ),
  expect_table_columns_to_match_set: translator(columnSet, (args) =>
    byOther({ type: 'has_columns', columns: args.column_list, only: true }),
  ),
  expect_table_row_count_to_equal: translator({ value: number }, ({ value }) =>
    byOther({ type: 'row_count', min: value, max: value }),
  ),
  expect_table_row_count_to_be_between: translator(
    { min_value: number.nullish(), max_value: number.nullish(), strictly: flag(false) },
    (args) => {
      const [min, max] = [args.min_value ?? undefined, args.max_value ?? undefined];
      return byOther(
        args.strictly ? { type: 'metric', above: min, below: max } : { type: 'row_count', min, max },
      );
    },
  ),
};

const packages = new Map([
  ['dbt', builtIn],
  ['dbt_utils', utils],
  ['dbt_expectations', expectations],
]);

export function translateGeneric(
  test: { owner: string; name: string; args: Record<string, unknown>; where: string | null | undefined },
  surroundings: Surroundings,
): Translated | undefined {
  const known = packages.get(test.owner) ?? {};
  const { row_condition, ...others } = test.args;
  const condition = sql.nullish().safeParse(row_condition);
  if (!Object.hasOwn(known, test.name) || !condition.success) return undefined;
  const translated = known[test.name]?.(known === expectations ? others : test.args, surroundings);
  if (!translated) return undefined;
  const own = z.string().optional().parse(translated.check.condition);
  // These tests paste a condition beside an AND without brackets, so an OR in it reaches further than it looks.
  const isPastedBare =
    /unique|relationships/.test(test.name) &&
    /\bor\b/i.test(condition.data ?? String(test.args.from_condition));
  if (isPastedBare) return undefined;
  return { ...translated, check: { ...translated.check, condition: allOf(test.where, condition.data, own) } };
}

import {
  type Check,
  type CheckContext,
  countRows,
  Decimal,
  DqError,
  defineCheck,
  fields,
  isNumeric,
  type Outcome,
  sql,
  type Task,
  task,
  textOf,
  z,
} from '@dq/core';
import { formatShare, looksLikeNumber, plainNumber, plural } from '@dq/core/support';
import { onlyRow, openUserQuery, queryTask, userSqlNeeds } from '../common/user-sql.js';
import { notBlank, notNull } from './completeness.js';
import { expression } from './custom.js';
import { format, length, matches, notMatches } from './format.js';
import { unique, uniqueTogether } from './uniqueness.js';
import { between, eq, gt, gte, lt, lte, noneOf, not, oneOf } from './values.js';

/** The checks that count failing rows. */
const counting: Check[] = [
  ...[notNull, notBlank, unique, uniqueTogether, expression],
  ...[gt, gte, lt, lte, eq, not, between, oneOf, noneOf, matches, notMatches, format, length],
];

const checkOf = (type: string): Check | undefined => counting.find((each) => each.type === type);

const counted = z
  .looseObject({ type: z.enum(counting.map(({ type }) => type)) })
  .transform((written, context) => {
    const { type, ...own } = written;
    const check = checkOf(type);
    const parsed = check?.options.safeParse(own);
    for (const { path, message } of parsed?.error?.issues ?? [])
      context.addIssue({ code: 'custom', path, message });
    if (!check || !parsed?.success) return z.NEVER;
    if ((check.split?.(parsed.data).length ?? 1) > 1)
      context.addIssue({ code: 'custom', message: 'Name one column.' });
    return { type, options: parsed.data };
  });

const bound = fields.number.optional();

const bounds = {
  min: bound,
  max: bound,
  above: bound,
  below: bound,
  not: bound,
  outside: z.tuple([fields.number, fields.number]).optional(),
};

const metricOptions = z
  .strictObject({
    failing: counted.optional(),
    unit: z.enum(['rows', 'percent']).default('rows'),
    sql: fields.sql.optional(),
    columns: fields.list(fields.name).default([]),
    ...bounds,
  })
  .refine(({ failing, sql: text }) => !(failing && text), 'Give failing or sql, not both.')
  .refine(({ failing, unit }) => failing || unit === 'rows', 'unit: percent needs failing.')
  .refine(({ columns, sql: text }) => columns.length <= (text ? 1 : 0), 'columns names one column, for sql.')
  .refine((given) => testsOf(given).length > 0, `Give one or more of ${Object.keys(bounds).join(', ')}.`);

type Options = z.output<typeof metricOptions>;
type Bounds = z.output<z.ZodObject<typeof bounds>>;

/** `compare` gives the sign of the measure minus a bound. */
interface Test {
  words: string;
  holds(compare: (limit: string) => number): boolean;
}

function testsOf({ min, max, above, below, not: other, outside }: Bounds, unit = ''): Test[] {
  const test = (limit: string | undefined, words: string, signs: number[]): Test[] =>
    limit === undefined
      ? []
      : [{ words: `${words} ${limit}${unit}`, holds: (compare) => signs.includes(compare(limit)) }];
  const range =
    min === max
      ? test(min, 'exactly', [0])
      : [...test(min, 'at least', [0, 1]), ...test(max, 'at most', [-1, 0])];
  const tests = [
    ...range,
    ...test(above, 'above', [1]),
    ...test(below, 'below', [-1]),
    ...test(other, 'other than', [-1, 1]),
  ];
  if (!outside) return tests;
  const [low, high] = outside;
  const words = `below ${low}${unit} or above ${high}${unit}`;
  return [...tests, { words, holds: (compare) => compare(low) < 0 || compare(high) > 0 }];
}

function judge(
  options: Options,
  measure: string,
  statement: string,
  compare = (limit: string): number => Decimal(measure).cmp(limit),
): Outcome {
  const tests = testsOf(options, options.unit === 'percent' ? '%' : '');
  return {
    status: tests.every(({ holds }) => holds(compare)) ? 'pass' : 'fail',
    message: `${statement}; expected ${tests.map(({ words }) => words).join(' and ')}.`,
    measure,
  };
}

function failingTask(options: Options, inner: Task): Task {
  return {
    ...inner,
    async judge(...values) {
      const outcome = await inner.judge(...values);
      if (!outcome.tally?.total) return outcome;
      const { failed, total } = outcome.tally;
      const share = Decimal(failed).div(total);
      const statement = failed
        ? outcome.message.replace(/\.$/, '')
        : `None of ${plural(total, 'row')} fails ${options.failing?.type}`;
      const own =
        options.unit === 'rows'
          ? judge(options, String(failed), statement)
          : judge(options, share.times(100).toFixed(), statement, (limit) =>
              Decimal(failed).times(100).cmp(Decimal(limit).times(total)),
            );
      const text = `${plural(failed, 'failing row')} (${formatShare(share.toFixed())}) allowed`;
      const isLenient = failed > 0 && own.status === 'pass';
      const scope = [
        ...(outcome.scope ?? []),
        ...(isLenient ? [{ kind: 'leniency' as const, name: 'metric', text }] : []),
      ];
      return { ...outcome, ...own, threshold: null, scope };
    },
  };
}

const notNumber = 'The first column of the query must be a number, or true or false.';

async function valueTask(options: Options & { sql: string }, context: CheckContext): Promise<Task> {
  const { result, unfiltered } = await openUserQuery(options, context);
  const { database } = result;
  const [column] = result.columns;
  if (!column) throw new DqError(notNumber);
  const statement = database.dialect.limit(
    sql`SELECT ${textOf(result, column)} AS dq_value ${result.rows()}`,
    2,
  );
  const work: Task = {
    explain: async () => [{ database, statement }],
    async judge() {
      const [value] = onlyRow(await database.query(statement));
      if (value !== null && !isNumeric(column.type) && column.type.kind !== 'boolean')
        throw new DqError(notNumber);
      if (!value || !looksLikeNumber(value))
        return {
          status: 'fail',
          message: `The query gave ${value ?? 'NULL'}, which is within no bounds.`,
          empty: false,
        };
      const measure = plainNumber(value);
      return judge(options, measure, `The query gave ${measure}`);
    },
  };
  return queryTask(work, unfiltered);
}

export const metric = defineCheck({
  type: 'metric',
  description: "The number of rows, or of a check's failing rows, or a query's value, is within bounds",
  options: metricOptions,
  limits: Object.keys(bounds),
  needsRows: ({ failing, sql: text }) => Boolean(failing ?? text),
  needs({ failing, sql: text, columns }, context) {
    if (text) return userSqlNeeds({ sql: text, columns }, context);
    return (failing && checkOf(failing.type)?.needs?.(failing.options, context)) ?? {};
  },
  async plan(options, context) {
    const { failing, sql: text } = options;
    if (text) return valueTask({ ...options, sql: text }, context);
    const spelling: CheckContext['spelling'] = (path) => context.spelling(['failing', ...path]);
    const inner = failing && (await checkOf(failing.type)?.plan(failing.options, { ...context, spelling }));
    if (inner) return failingTask(options, inner);
    return task({
      measures: { rows: countRows(context.table) },
      judge: ({ rows }) => judge(options, String(rows), plural(Number(rows), 'row')),
    });
  },
});

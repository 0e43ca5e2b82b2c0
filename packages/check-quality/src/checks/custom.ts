import {
  type Cell,
  type CheckContext,
  type Column,
  countRows,
  countValues,
  countWhere,
  DqError,
  defineCheck,
  fields,
  fillText,
  findByName,
  isExact,
  looksLikeNumber,
  type Outcome,
  type Placeholder,
  placeholderOf,
  plainNumber,
  type Sql,
  sql,
  type Table,
  type Task,
  task,
  textOf,
  z,
} from '@dq/core';
import { withNote } from '../common/amended.js';
import { rowsWhere } from '../common/evidence.js';
import {
  checkThresholds,
  judgeShare,
  type RowOptions,
  rowOptions,
  thresholdOf,
  wholeRowOptions,
} from '../common/share.js';
import { columnPlaceholder, fillUserSql, openUserQuery } from '../common/user-sql.js';

const optionalColumns = fields.list(fields.name).default([]);

function perColumn<Options extends { columns: string[] }>(options: Options): Options[] {
  return options.columns.length
    ? options.columns.map((column) => ({ ...options, columns: [column] }))
    : [options];
}

/** A query that never names its column would give each of them the same verdict, without reading any. */
function checkColumnsAreRead(options: { sql: string; columns: string[] }, context: z.RefinementCtx): void {
  if (options.columns.length < 2 || /\{\{\s*target_column\s*\}\}|\{column\}/.test(options.sql)) return;
  const message = 'The query runs once for each column, but reads none. Put {{target_column}} in it.';
  context.addIssue({ code: 'custom', path: ['columns'], message });
}

/** `verdict` is 1 on a row that passes, 0 on one that fails, and NULL otherwise. */
function verdictTask(
  table: Table,
  verdict: Sql,
  about: string[],
  options: RowOptions,
  fault: string,
  context: CheckContext,
): Task {
  const strict = options.nulls === 'fail';
  return task({
    measures: {
      rows: countRows(table),
      known: countValues(table, verdict),
      passed: countWhere(table, sql`${verdict} = 1`),
    },
    judge(values) {
      const rows = Number(values.rows);
      const nulls = rows - Number(values.known);
      const failed = rows - Number(values.passed) - (strict ? 0 : nulls);
      const evidence = rowsWhere(
        table,
        sql`COALESCE(${verdict}, ${strict ? 0 : 1}) = 0`,
        about.map(table.column),
        failed,
      );
      return judgeShare(
        { rows, nulls, failed, fault, threshold: thresholdOf(options), onNull: options.nulls },
        context,
        evidence,
      );
    },
  });
}

export const expression = defineCheck({
  type: 'expression',
  description: 'A SQL condition is true on every row',
  options: z.strictObject({ sql: fields.sql, ...wholeRowOptions }),
  async plan({ sql: written, ...options }, context) {
    const { table, text } = await fillUserSql(written, [], context);
    const test = sql.user(text);
    const words = new Set(text.toLowerCase().split(/[^\p{L}\p{N}_]+/u));
    const about = table.columns.map(({ name }) => name).filter((name) => words.has(name.toLowerCase()));
    const verdict = sql`CASE WHEN ${test} THEN 1 WHEN NOT ${test} THEN 0 END`;
    const fault = written.length > 80 ? 'fail the expression' : `fail ${written.replace(/\s+/g, ' ')}`;
    return verdictTask(table, verdict, about, { ...options, columns: [] }, fault, context);
  },
});

const notBoolean =
  'The first column of the query must be true or false, or 1 or 0. If it returns just the failing rows, set only_failures_mode: true.';

const countOrOne = /^\s*(distinct\s+)?(count(_big)?\s*@|1\b)\s*(as\s+)?([\w"`]+\s*)?(,|\bfrom\b)/i;

/** Whether each outermost SELECT starts with a bare count or a bare 1. */
function selectsCountOrOne(written: string): boolean {
  let depth = 0;
  // An @ stands for whatever was in parentheses.
  const outermost = written.replace(/'[^']*'|--.*|\/\*[\s\S]*?\*\/|[\s\S]/g, (token) => {
    if (token === '(') return depth++ ? '' : '@';
    if (token === ')') depth--;
    if (depth) return '';
    return token.length > 1 || token === ')' ? ' ' : token;
  });
  const lists = outermost.split(/\bselect\b/i).slice(1);
  return lists.length > 0 && lists.every((list) => countOrOne.test(list));
}

/** A query for the failing rows, or for their number, would pass whenever it returned the number 1. */
function isVerdict({ name, type }: Column, written: string, { key }: Table): boolean {
  const identifies = /^id$/i.test(name) || (key?.columns.length === 1 && key.columns[0] === name);
  return type.kind === 'boolean' || (isExact(type) && !identifies && !selectsCountOrOne(written));
}

function booleansTask(result: Table, options: RowOptions & { sql: string }, context: CheckContext): Task {
  const [first] = result.columns;
  if (!first || !isVerdict(first, options.sql, context.table)) throw new DqError(notBoolean);
  const is = (digit: string): Sql => sql`${first.sql} = ${result.database.dialect.typed(digit, first.type)}`;
  const verdict = sql`CASE WHEN ${is('1')} THEN 1 WHEN ${is('0')} THEN 0 END`;
  const work = verdictTask(
    result,
    verdict,
    result.columns.map(({ name }) => name),
    options,
    'fail the query',
    context,
  );
  return {
    measures: { ...work.measures, present: countValues(result, first.sql) },
    judge(values) {
      if (values.present !== values.known) throw new DqError(notBoolean);
      return work.judge(values);
    },
  };
}

function failuresTask(result: Table, options: RowOptions, context: CheckContext): Task {
  return task({
    measures: { rows: countRows(context.table), failed: countRows(result) },
    judge(values) {
      const failed = Number(values.failed);
      // A join may return more rows than the table has.
      const tally = {
        rows: Math.max(failed, Number(values.rows)),
        failed,
        nulls: 0,
        threshold: thresholdOf(options),
      };
      return judgeShare(
        { ...tally, fault: 'fail the query' },
        context,
        rowsWhere(result, sql`1 = 1`, result.columns, failed),
      );
    },
  });
}

export const rowQuery = defineCheck({
  type: 'sql',
  description: 'A query returns true for every row, or returns no failing rows',
  options: z
    .strictObject({
      ...rowOptions,
      columns: optionalColumns,
      sql: fields.sql,
      only_failures_mode: fields.flag.default(false),
      value: z.union([z.string(), z.number(), z.bigint(), z.boolean()]).optional(),
    })
    .superRefine(checkThresholds)
    .superRefine(checkColumnsAreRead),
  split: perColumn,
  async plan(options, outer) {
    const values = new Map(outer.template.values);
    if (options.value !== undefined) values.set('value', placeholderOf(options.value));
    const context = { ...outer, template: { values } };
    const { result, note } = await openUserQuery(options.sql, options.columns, context);
    return withNote(
      (options.only_failures_mode ? failuresTask : booleansTask)(result, options, context),
      note,
    );
  },
});

const resultOptions = z
  .strictObject({
    sql: fields.sql,
    columns: optionalColumns,
    threshold: z.union([fields.number, z.record(z.string(), fields.number)]).optional(),
  })
  .superRefine(checkColumnsAreRead)
  .superRefine(({ sql: text, columns, threshold }, context) => {
    const refuse = (message: string): void => context.addIssue({ code: 'custom', message });
    if (text.includes('{column}') && columns.length === 0) refuse('The query has {column}, so give columns.');
    if (text.includes('{threshold}') && threshold === undefined)
      refuse('The query has {threshold}, so give a threshold.');
    if (typeof threshold !== 'object') return;
    checkThresholds({ columns, threshold }, context);
    if (columns.length === 0 || !columns.every((name) => Object.hasOwn(threshold, name)))
      refuse('Give each column a threshold.');
  });

type ResultOptions = z.output<typeof resultOptions>;

const limitOf = ({ columns: [name = ''], threshold }: ResultOptions): string | undefined =>
  typeof threshold === 'object' ? threshold[name] : threshold;

function singles(options: ResultOptions, column: (name: string) => Placeholder): Map<string, Placeholder> {
  const [limit, name] = [limitOf(options), options.columns[0]];
  const values = new Map<string, Placeholder>();
  if (name !== undefined) values.set('column', column(name));
  if (limit !== undefined) values.set('threshold', placeholderOf(limit));
  return values;
}

const verdicts = new Map<unknown, Outcome['status']>([
  ...['test_pass', 'pass', 'true', '1'].map((word) => [word, 'pass'] as const),
  ...['test_fail', 'fail', 'false', '0'].map((word) => [word, 'fail'] as const),
]);

function judgeResult([row, second]: Cell[][], limit: string | undefined, samples: number): Outcome {
  if (!row || second)
    throw new DqError(`The query returned ${row ? 'several rows' : 'no row'}. It must return one.`);
  const [result, ...figures] = row.map((cell) => (cell && looksLikeNumber(cell) ? plainNumber(cell) : cell));
  // Other text might be a row's value, which only a finding may hold.
  const isText = (cell: Cell): boolean => cell !== null && !looksLikeNumber(cell);
  const [measure = null, own] = figures.map((cell) => (isText(cell) ? null : cell));
  const threshold = own ?? limit ?? null;
  const findings =
    samples && figures.some(isText)
      ? [{ title: 'Returned', columns: ['measure', 'threshold'], rows: [figures] }]
      : [];
  const common = { measure, threshold, findings };
  if (result === null)
    return { status: 'warn', message: 'The result is NULL, so nothing was decided.', ...common };
  const status = verdicts.get(result?.toLowerCase());
  if (!status) throw new DqError("The query's result must be test_pass or test_fail, or true or false.");
  const shown = Object.entries({ measure, threshold }).filter(([, value]) => value);
  const said = shown.length ? ` with ${shown.map((pair) => pair.join(' ')).join(' and ')}` : '';
  return { status, message: `The query ${status}ed${said}.`, ...common };
}

export const resultQuery = defineCheck({
  type: 'sql_result',
  description: 'A query returns its own verdict, measure and threshold',
  options: resultOptions,
  split: perColumn,
  describe: (description, options) =>
    fillText(description, { values: new Map(), single: singles(options, placeholderOf), lenient: true }),
  async plan(options, context) {
    const single = singles(options, (name) => columnPlaceholder(context.table, name));
    const { result, note } = await openUserQuery(options.sql, options.columns, context, single);
    const { database } = result;
    const texts = ['result', 'measure', 'threshold'].map((name) => {
      const column = findByName(result.columns, name, (each) => each.name);
      if (!column && name === 'result') throw new DqError('The query must return a column named result.');
      return column ? textOf(result, column) : sql`NULL`;
    });
    const statement = database.dialect.limit(
      sql`SELECT ${sql.numbered('dq_', texts).list} ${result.rows()}`,
      2,
    );
    const judge = async (): Promise<Outcome> =>
      judgeResult(await database.query(statement), limitOf(options), context.samples);
    return withNote({ explain: async () => [{ database, statement }], judge }, note);
  },
});

import { type Cell, DqError, defineCheck, fields, type Outcome, sql, type Table, textOf, z } from '@dq/core';
import { checkColumnKeys, fillText, onlyColumn, type Placeholder, placeholderOf } from '@dq/core/check';
import { findByName, looksLikeNumber, plainNumber } from '@dq/core/support';
import {
  columnPlaceholder,
  onlyRow,
  openUserQuery,
  queryTask,
  type UserSql,
  userSqlNeeds,
} from '../common/user-sql.js';

import { checkColumnsAreRead, optionalColumns, perColumn } from './custom.js';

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
    checkColumnKeys('threshold', Object.keys(threshold), columns, context);
    if (columns.length === 0 || !columns.every((name) => Object.hasOwn(threshold, name)))
      refuse('Give each column a threshold.');
  });

type ResultOptions = z.output<typeof resultOptions>;

const limitOf = ({ columns, threshold }: ResultOptions): string | undefined =>
  typeof threshold === 'object' ? threshold[onlyColumn({ columns })] : threshold;

function singles(options: ResultOptions, column: (name: string) => Placeholder): Map<string, Placeholder> {
  const [limit, name] = [limitOf(options), options.columns[0]];
  const values = new Map<string, Placeholder>();
  if (name !== undefined) values.set('column', column(name));
  if (limit !== undefined) values.set('threshold', placeholderOf(limit));
  return values;
}

const withSingles = (options: ResultOptions, table: Table): UserSql => ({
  ...options,
  single: singles(options, (name) => columnPlaceholder(table, name)),
});

const verdicts = new Map<unknown, Outcome['status']>([
  ...['test_pass', 'pass', 'true', '1'].map((word) => [word, 'pass'] as const),
  ['warn', 'warn'],
  ...['test_fail', 'fail', 'false', '0'].map((word) => [word, 'fail'] as const),
]);

function judgeResult(row: Cell[], limit: string | undefined, samples: number): Outcome {
  const [result, ...figures] = row.map((cell) => (cell && looksLikeNumber(cell) ? plainNumber(cell) : cell));
  // Other text might be a row's value, which only a finding may hold.
  const isText = (cell: Cell): boolean => cell !== null && !looksLikeNumber(cell);
  const [measure = null, own] = figures.map((cell) => (isText(cell) ? null : cell));
  const threshold = own ?? limit ?? null;
  const findings =
    samples && figures.some(isText)
      ? [
          {
            id: 'returned',
            title: 'Returned',
            row_values: true,
            columns: ['measure', 'threshold'],
            rows: [figures],
          },
        ]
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
  redacts: true,
  description: 'A query returns its own verdict, measure and threshold',
  options: resultOptions,
  split: perColumn,
  describe: (description, options) =>
    fillText(description, { values: new Map(), single: singles(options, placeholderOf), lenient: true }),
  needs: (options, context) => userSqlNeeds(withSingles(options, context.table), context),
  async plan(options, context) {
    const { result, unfiltered } = await openUserQuery(withSingles(options, context.table), context);
    const { database } = result;
    const texts = ['result', 'measure', 'threshold'].map((name) => {
      const column = findByName(result.columns, name, (each) => each.name);
      if (!column && name === 'result') throw new DqError('The query must return a column named result.');
      const isShown = name === 'result' || !column?.redacted;
      return column && isShown ? textOf(result, column) : sql`NULL`;
    });
    const statement = database.dialect.limit(
      sql`SELECT ${sql.numbered('dq_', texts).list} ${result.rows()}`,
      2,
    );
    const judge = async (): Promise<Outcome> =>
      judgeResult(onlyRow(await database.query(statement)), limitOf(options), context.samples);
    return queryTask({ explain: async () => [{ database, statement }], judge }, unfiltered);
  },
});

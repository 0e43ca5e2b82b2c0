import {
  type Cell,
  type CheckContext,
  countRows,
  DqError,
  type Outcome,
  sql,
  type Task,
  task,
} from '@dq/core';
import { readsRedacted } from '@dq/core/check';
import { lexiconOf, looksLikeNumber, parseNumber, plural, withoutComments } from '@dq/core/support';
import { extreme, type Measured, measured } from '../common/statistic.js';
import { fillUserSql, openUserQuery, queryTask, type UserSql } from '../common/user-sql.js';

type Judge = (found: Measured) => Promise<Outcome>;

const redacted = "The measure's SQL reads a redacted column, so history cannot keep its value.";

async function judgeCell(cell: Cell, judge: Judge): Promise<Outcome> {
  if (cell === null)
    return { status: 'fail', message: "The measure's SQL gave NULL. If that means 0, use COALESCE." };
  if (!looksLikeNumber(cell) && !/^(nan|[+-]?inf(inity)?)$/i.test(cell))
    throw new DqError("The measure's SQL must give a number.");
  return judge(measured(parseNumber(cell), 'measure'));
}

async function statementTask(given: UserSql, context: CheckContext, judge: Judge): Promise<Task> {
  const { result, unfiltered } = await openUserQuery(given, context);
  const [column, other] = result.columns;
  if (!column || other) throw new DqError("The measure's query must return one column.");
  if (column.redacted) throw new DqError(redacted);
  const work = task({
    measures: { rows: countRows(result), value: extreme('MAX', { table: result, column }) },
    judge({ rows, value }) {
      if (rows === '1') return judgeCell(value, judge);
      throw new DqError(`The measure's query returned ${plural(Number(rows), 'row')}. It must return one.`);
    },
  });
  return queryTask(work, unfiltered);
}

/** Measures a user's aggregate, such as `sum(price * quantity)`, or the one cell of a query. */
export async function sqlTask(given: UserSql, context: CheckContext, judge: Judge): Promise<Task> {
  const { table } = context;
  if (/^\s*(select|with)\b/i.test(withoutComments(given.sql, lexiconOf(table.database.dialect))))
    return statementTask(given, context, judge);
  const text = fillUserSql(given, context);
  if (readsRedacted(table, text)) throw new DqError(redacted);
  const value = sql.user(text);
  const columns = sql.join(table.columns.map(({ name }) => sql.id(name)));
  return task({
    measures: {
      value: {
        table,
        // The count makes the engine refuse an expression that is no aggregate.
        query: sql`SELECT ${value} AS dq_value, COUNT(*) AS dq_rows ${table.rows()}`,
        byGroup: ({ list, names }) =>
          sql`SELECT ${names}, ${value} AS dq_value FROM (SELECT ${list}, ${columns} ${table.rows()}) dq_rows GROUP BY ${names}`,
      },
    },
    judge: (values) => judgeCell(values.value, judge),
  });
}

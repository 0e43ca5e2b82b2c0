import {
  type Cell,
  type CheckContext,
  DqError,
  type Needs,
  type NeedsContext,
  type Sql,
  sql,
  type Table,
  type Task,
} from '@dq/core';
import { fillSql, type Placeholder, type Placeholders } from '@dq/core/check';
import { lexiconOf, withoutComments } from '@dq/core/support';

/** The words that may follow a table in `FROM`, and are no alias. */
const clauses =
  /^(where|join|inner|left|right|full|cross|natural|outer|anti|semi|asof|positional|straight_join|on|using|group|order|having|window|qualify|limit|offset|fetch|for|union|except|intersect|minus|with|tablesample|pivot|unpivot)\b/i;

function startsWithAlias(rest: string, table: Table): boolean {
  const next = withoutComments(rest, lexiconOf(table.database.dialect)).trimStart();
  return /^[\p{L}_"`[]/u.test(next) && !clauses.test(next);
}

/** The table's own name as the engine stores it, which is what an unquoted name in a query folds to. */
function storedName(table: Table): string {
  const typed = table.name.replace(/^.*\./, '');
  const names: string[] = [];
  const quote = (name: string): string => {
    names.push(name);
    return name;
  };
  (table.reference ?? table.from).render({ quote, literal: String });
  const last = names.at(-1);
  const same = last !== undefined && last.toLowerCase() === typed.replaceAll('"', '').toLowerCase();
  return same ? last : typed;
}

/** A query's label is stored nowhere, so it is spelt as the user's SQL spells it, and both fold alike. */
function aliasOf(table: Table, written: string): Sql {
  const name = storedName(table).replace(/[^\p{L}\p{N}_]/gu, '_') || 'dq_table';
  const unquoted = new RegExp(`(?<![\\p{L}\\p{N}_.'])${name}(?=\\.)`, 'iu');
  const spelt = table.reference ? undefined : unquoted.exec(written)?.[0];
  return spelt && /^\p{L}/u.test(spelt) ? sql.raw(spelt) : sql.id(name);
}

/** How a query can name the whole table, unless that takes a subquery. */
function directName({ reference, from, database }: Table): Sql | undefined {
  const whole = reference ?? from;
  return whole.render(database.dialect).startsWith('(') ? undefined : whole;
}

/** A filtered table becomes a subquery, so that `where`, `condition` and `time_filter` reach a user's query. */
function fullName(table: Table, written: string): Placeholder {
  const filtered = table.where.length + table.conditions.length > 0;
  const direct = filtered ? undefined : directName(table);
  const alias = aliasOf(table, written);
  const columns = sql.join(table.columns.map(({ name }) => sql.id(name)));
  return {
    text: table.name,
    sql(rest): Sql {
      if (direct) return direct;
      if (rest.startsWith('.')) return alias;
      return sql`(SELECT ${columns} ${table.rows()})${startsWithAlias(rest, table) ? sql`` : sql` ${alias}`}`;
    },
  };
}

/** The column may be one of another table that the query reads. */
export function columnPlaceholder(table: Table, written: string): Placeholder {
  const column = table.find(written);
  const name = column?.name ?? written;
  return { text: name, sql: () => (column?.memberOf ? column.sql : sql.id(name)) };
}

/** The SQL of a check, and the values of its own placeholders. */
export interface UserSql {
  sql: string;
  columns?: string[];
  values?: Placeholders;
  single?: Placeholders;
}

function fillWith(
  name: Placeholder,
  given: UserSql,
  { table, template }: CheckContext | NeedsContext,
): string {
  const { columns: [column] = [], values: own = [], single } = given;
  const values = new Map([...template.values, ...own, ['table_fullname', name]]);
  if (column !== undefined) values.set('target_column', columnPlaceholder(table, column));
  return fillSql(given.sql, { values, single }, table.database.dialect);
}

const standIn = (name: Sql): Placeholder => ({ text: '', sql: () => name });

/** The subquery of a filtered table names every column, so a plain name stands in for it. */
export function userSqlNeeds(given: UserSql, context: NeedsContext): Needs {
  const direct = context.filtered ? undefined : directName(context.table);
  return { sql: [fillWith(standIn(direct ?? sql`dq_table`), given, context)] };
}

/** The query with a plain name for the table, so that all that is left in it is the user's. */
export const ownSql = (given: UserSql, context: CheckContext): string =>
  fillWith(standIn(sql`dq_table`), given, context);

export const fillUserSql = (given: UserSql, context: CheckContext): string =>
  fillWith(fullName(context.table, given.sql), given, context);

/** Opens the result of a user's query as a table. `unfiltered` is set if the table's `where` cannot reach it. */
export async function openUserQuery(
  given: UserSql,
  context: CheckContext,
): Promise<{ result: Table; unfiltered: boolean }> {
  const { table } = context;
  const readsTable = fillWith(standIn(sql`a`), given, context) !== fillWith(standIn(sql`b`), given, context);
  if (!readsTable && table.conditions.length > 0) {
    throw new DqError(
      'condition, time_filter and group_by apply to {{table_fullname}}, which this query does not read. Put that in place of the table.',
    );
  }
  const result = await table.database.open({ query: fillUserSql(given, context) });
  return { result, unfiltered: !readsTable && table.where.length > 0 };
}

export function onlyRow([row, second]: Cell[][]): Cell[] {
  if (row && !second) return row;
  throw new DqError(`The query returned ${row ? 'several rows' : 'no row'}. It must return one.`);
}

/** Finishes the work on a user's query. A query can return rows from an empty table, so only a failure stands then. */
export function queryTask(work: Task, unfiltered: boolean): Task {
  const note = unfiltered ? ' The query does not read {{table_fullname}}, so where was not applied.' : '';
  return {
    ...work,
    async judge(values) {
      const outcome = await work.judge(values);
      const empty = outcome.status === 'fail' ? false : undefined;
      return { ...outcome, message: outcome.message + note, empty };
    },
  };
}

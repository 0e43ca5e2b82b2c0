import {
  type CheckContext,
  DqError,
  fillSql,
  findByName,
  type Placeholder,
  type Placeholders,
  type Sql,
  sql,
  type Table,
} from '@dq/core';

const clauses =
  'where|join|inner|left|right|full|cross|natural|outer|anti|semi|asof|positional|straight_join|on|using|group|order|having|window|qualify|limit|offset|fetch|for|union|except|intersect|minus|with|tablesample|pivot|unpivot';
const ownAlias = new RegExp(`^(\\s|--.*|/\\*[^]*?\\*/)*(?!(${clauses})\\b)[\\p{L}_"\`[]`, 'iu');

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

/** A filtered table becomes a subquery, so that `where`, `condition` and `time_filter` reach a user's query. */
function fullName(table: Table, written: string): Placeholder {
  const whole = table.reference ?? table.from;
  const filtered = table.where.length + table.conditions.length > 0;
  const direct = !filtered && !whole.render(table.database.dialect).startsWith('(');
  const alias = aliasOf(table, written);
  const columns = sql.join(table.columns.map(({ name }) => sql.id(name)));
  return {
    text: table.name,
    sql(rest): Sql {
      if (direct) return whole;
      if (rest.startsWith('.')) return alias;
      return sql`(SELECT ${columns} ${table.rows()})${ownAlias.test(rest) ? sql`` : sql` ${alias}`}`;
    },
  };
}

/** The column may be one of another table that the query reads. */
export function columnPlaceholder(table: Table, written: string): Placeholder {
  const name = findByName(table.columns, written, (column) => column.name)?.name ?? written;
  return { text: name, sql: () => sql.id(name) };
}

interface UserSql {
  text: string;
  /** Whether it reads `{{table_fullname}}`, outside quotes and comments. */
  reached: boolean;
  /** The table, bound to the SQL. */
  table: Table;
}

/** Fills in the SQL of a check. */
export async function fillUserSql(
  written: string,
  columns: string[],
  context: CheckContext,
  single?: Placeholders,
): Promise<UserSql> {
  const fill = (table: Table, name: Placeholder): string => {
    const values = new Map([...context.template.values, ['table_fullname', name]]);
    if (columns[0] !== undefined) values.set('target_column', columnPlaceholder(table, columns[0]));
    return fillSql(written, { values, single }, table.database.dialect);
  };
  const bare = fill(context.table, { text: '', sql: () => sql`` });
  const reached = bare !== fill(context.table, { text: '', sql: () => sql`dq_table` });
  const table = await context.table.bind([bare]);
  return { table, reached, text: fill(table, fullName(table, written)) };
}

/** Opens the result of a user's query as a table. `note` says so if the table's `where` cannot reach it. */
export async function openUserQuery(
  written: string,
  columns: string[],
  context: CheckContext,
  single?: Placeholders,
): Promise<{ result: Table; note: string }> {
  const { table, text, reached } = await fillUserSql(written, columns, context, single);
  if (!reached && table.conditions.length > 0) {
    throw new DqError(
      'condition and time_filter apply to {{table_fullname}}, which this query does not read. Put that in place of the table.',
    );
  }
  const note =
    !reached && table.where.length > 0
      ? ' The query does not read {{table_fullname}}, so where was not applied.'
      : '';
  return { result: await table.database.open({ query: text }), note };
}

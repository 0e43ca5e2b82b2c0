import {
  type CheckContext,
  type Column,
  DqError,
  defineCheck,
  exactOf,
  fields,
  type GroupColumns,
  type Sql,
  sql,
  type Table,
  type Task,
  textOfExact,
  z,
} from '@dq/core';
import {
  checkWarnThreshold,
  type Evidence,
  namedColumns,
  streamRows,
  wholeRow,
  wholeRowOptions,
} from '@dq/core/check';
import { byValue } from '../common/by-value.js';
import { allPresent, countedValues, type KeyTerms, keyTask } from '../common/keys.js';

function exactList(prefix: string, table: Table, columns: Column[]) {
  const values = columns.map((column) => exactOf(table, column));
  const { list, names } = sql.numbered(prefix, values);
  const texts = columns.map((column, i): Sql => textOfExact(table, column, names[i] ?? column.sql));
  return { list, names: sql.join(names), texts };
}

function dissentTask(columns: Column[], dependents: Column[], terms: KeyTerms, context: CheckContext): Task {
  const { table } = context;
  const { database } = table;
  const [keys, values] = [exactList('dq_key', table, columns), exactList('dq_value', table, dependents)];
  const both = sql`${keys.names}, ${values.names}`;
  const count = database.dialect.count(sql`*`);
  const pairsOf = (list: Sql, names: Sql): Sql =>
    sql`(SELECT ${names}, ${count} AS dq_rows FROM (SELECT ${list} ${table.rows(allPresent(columns))}) dq_table GROUP BY ${names}) dq_pairs`;
  const pairs = pairsOf(sql`${keys.list}, ${values.list}`, both);
  const odd = sql`SUM(dq_rows) - MAX(dq_rows) AS dq_odd`;
  /** `FROM …`: the rows that differ from the commonest, with the cells of `list`, which has these `names`. */
  const dissenting = (list: Sql, names: Sql): Sql => {
    const whole = sql`SELECT ${list}, ${keys.list}, ${values.list}, CASE WHEN ${allPresent(columns)} THEN 1 ELSE 0 END AS dq_whole ${table.rows()}`;
    const counted = sql`SELECT ${names}, ${both}, dq_whole, ${count} OVER (PARTITION BY ${both}) AS dq_rows FROM (${whole}) dq_table`;
    const rank = sql`DENSE_RANK() OVER (PARTITION BY ${keys.names} ORDER BY dq_rows DESC, ${values.names})`;
    const failing =
      terms.onNull === 'fail' ? sql`dq_rank > 1 OR dq_whole = 0` : sql`dq_rank > 1 AND dq_whole = 1`;
    return sql`FROM (SELECT ${names}, dq_whole, ${rank} AS dq_rank FROM (${counted}) dq_counted) dq_ranked WHERE ${failing}`;
  };
  const named = namedColumns(table);
  const evidence: Evidence = {
    async sample(limit) {
      const counted = sql`SELECT ${both}, dq_rows, ${count} OVER (PARTITION BY ${keys.names}) AS dq_kinds FROM ${pairs}`;
      const { list } = sql.numbered('dq_', [...keys.texts, ...values.texts]);
      const conflicts = sql`SELECT ${list}, dq_rows FROM (${counted}) dq_counted WHERE dq_kinds > 1 ORDER BY ${keys.names}, dq_rows DESC, ${values.names}`;
      const rows = await database.query(database.dialect.limit(conflicts, limit));
      return rows.length
        ? {
            id: 'conflicting_values',
            ...countedValues('Conflicting values', [...columns, ...dependents], 'rows', rows),
          }
        : undefined;
    },
    all() {
      const { list, names } = wholeRow(table);
      return streamRows(table, sql.join(names), dissenting(list, sql.join(names)));
    },
    failing: { query: sql`SELECT ${named.names}\n${dissenting(named.list, named.names)}` },
  };
  const query = sql`SELECT SUM(dq_odd) AS dq_total FROM (SELECT ${odd} FROM ${pairs} GROUP BY ${keys.names}) dq_groups`;
  const byGroup = ({ list, names }: GroupColumns): Sql => {
    const grouped = pairsOf(sql`${list}, ${keys.list}, ${values.list}`, sql`${names}, ${both}`);
    return sql`SELECT ${names}, SUM(dq_odd) AS dq_value FROM (SELECT ${names}, ${odd} FROM ${grouped} GROUP BY ${names}, ${keys.names}) dq_odds GROUP BY ${names}`;
  };
  return keyTask(columns, { table, query, byGroup }, terms, evidence, context);
}

const itself = 'A column always determines itself. Name other columns.';

export const determines = defineCheck({
  type: 'determines',
  description: 'Rows that agree in some columns also agree in others',
  options: z
    .strictObject({ columns: fields.columns, dependents: fields.columns, ...wholeRowOptions })
    .superRefine(checkWarnThreshold)
    .refine(({ columns, dependents }) => !dependents.some((name) => columns.includes(name)), {
      path: ['dependents'],
      message: itself,
    }),
  plan({ threshold, warn_threshold, nulls: onNull, ...names }, context) {
    const { table } = context;
    const [columns, dependents] = [names.columns.map(table.column), names.dependents.map(table.column)];
    // Names in another letter case find the same column.
    if (dependents.some(({ name }) => columns.some((column) => column.name === name)))
      throw new DqError(itself);
    const fault = `differ from the commonest ${names.dependents.join(', ')} for their ${names.columns.join(', ')}`;
    return byValue(table, [...columns, ...dependents], (read) =>
      dissentTask(
        read.slice(0, columns.length),
        read.slice(columns.length),
        { threshold, warn_threshold, onNull, fault },
        context,
      ),
    );
  },
});

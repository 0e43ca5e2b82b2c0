import { type Cell, type Sql, sql } from '@dq/core';
import { present } from '@dq/core/support';
import { comparesExactly, storedOf } from './guards.js';
import type { Target, TargetColumn } from './target.js';

/** One row of an `INSERT`. */
export interface NewRow {
  /** Its values, as a select list. */
  values: string;
  /** Set for a row that a key finds: the literal by which an index does, or else empty. */
  lookUp?: string;
}

export interface Inserts {
  /** The columns that get a value. */
  columns: TargetColumn[];
  /** `values` is SQL for each of `columns`. */
  row(cells: Cell[], values: string[]): NewRow;
  /** How many copies of each row the target has now. */
  countCopies(rows: NewRow[]): Promise<number[]>;
  /** The row, to be inserted only while the target has at most this many copies of it. */
  counted(row: NewRow, maxCopies: number): NewRow;
  /** Inserts those that are still missing. Either all the rows have a `lookUp`, or all are counted. */
  statement(rows: NewRow[]): string;
}

export function createInserts({ table, repair, render, key, columns: all }: Target): Inserts {
  const { database, from } = table;
  const columns = all.filter(({ derived }) => !derived);
  const nameOf = (column: TargetColumn): Sql => sql.id(storedOf(column).name);
  const newValue = (column: TargetColumn): Sql => sql.raw(`dq_new.dq_${columns.indexOf(column)}`);
  const oldValue = (column: TargetColumn): Sql => sql`dq_old.${nameOf(column)}`;
  function isSame(column: TargetColumn): Sql {
    const stored = storedOf(column);
    if (repair.comparisons) return repair.comparisons.same(oldValue(column), newValue(column), stored.type);
    const form = (value: Sql): Sql =>
      comparesExactly(stored) ? value : database.dialect.text(value, stored.type);
    return sql`${form(oldValue(column))} = ${form(newValue(column))}`;
  }
  const isSameOrNull = (column: TargetColumn): Sql =>
    sql`(${isSame(column)} OR ${oldValue(column)} IS NULL AND ${newValue(column)} IS NULL)`;
  const storedKey = key.filter(({ derived }) => !derived);
  const identifying = key.length > 0 ? storedKey : columns;
  const copies = render(
    sql`(SELECT COUNT(*) FROM ${from} dq_old WHERE ${sql.and(identifying.map(isSameOrNull))})`,
  );
  const sameKey = render(sql`SELECT 1 FROM ${from} dq_old WHERE ${sql.and(storedKey.map(isSame))}`);
  const indexed = storedKey.find((column) => storedOf(column).type.kind === 'text');

  // The first branch has no row. It names the columns, and gives them their types.
  const nulls = columns.map((column) => present(repair.value(null, storedOf(column).type)));
  const heading = render(sql.numbered('dq_', nulls).list);
  const relation = (rows: NewRow[], extra: string): string =>
    `(SELECT ${heading}${extra} WHERE 1 = 0\n${rows.map(({ values }) => `UNION ALL SELECT ${values}\n`).join('')}) dq_new`;
  const override = columns.some(({ fill }) => fill === 'identity always') && repair.overrideIdentity;
  const start = render(
    sql`INSERT INTO ${from} (${sql.join(columns.map(nameOf))})${sql.raw(override ? ` ${override}` : '')}\nSELECT ${sql.join(columns.map(newValue))} FROM `,
  );
  const counted = ({ values }: NewRow, number: number): NewRow => ({ values: `${values}, ${number}` });

  return {
    columns,
    counted,
    row(cells, values) {
      const hasKey = key.length > 0 && key.every(({ position }) => cells[position] !== null);
      const lookUp = indexed ? values[columns.indexOf(indexed)] : '';
      return { values: values.join(', '), lookUp: hasKey ? lookUp : undefined };
    },
    async countCopies(rows) {
      const statement = `SELECT ${copies} FROM ${relation(rows.map(counted), ', 0 AS dq_place')} ORDER BY dq_place`;
      return (await database.query(sql.unlogged(sql.raw(statement)))).map(([count]) => Number(count));
    },
    statement(rows) {
      if (rows[0]?.lookUp === undefined)
        return `${start}${relation(rows, ', 0 AS dq_copies')} WHERE ${copies} <= dq_copies`;
      const among = indexed
        ? ` AND ${render(oldValue(indexed))} IN (${rows.map(({ lookUp }) => lookUp).join(', ')})`
        : '';
      return `${start}${relation(rows, '')} WHERE NOT EXISTS (${sameKey}${among})`;
    },
  };
}

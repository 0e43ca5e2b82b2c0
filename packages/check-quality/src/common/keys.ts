import {
  type Cell,
  type CheckContext,
  type Column,
  countRows,
  countValues,
  countWhere,
  type Finding,
  type Measure,
  type Sql,
  sql,
  type Table,
  type Task,
} from '@dq/core';
import { displayCell, type Evidence, judgeShare, type RowCounts } from '@dq/core/check';

export const allPresent = (columns: Column[]): Sql =>
  sql.and(columns.map((column) => sql`${column.sql} IS NOT NULL`));

/** Counts the rows that have a value in each of the columns. */
export function countComplete(table: Table, columns: Column[]): Measure {
  const [only, second] = columns;
  return only && !second ? countValues(table, only.sql) : countWhere(table, allPresent(columns));
}

/** Rows that hold the canonical text of each column, and then a count. */
export function countedValues(title: string, columns: Column[], count: string, rows: Cell[][]): Finding {
  return {
    title,
    columns: [...columns.map(({ name }) => name), count],
    kinds: [...columns.map(() => null), 'count'],
    row_values: true,
    rows: rows.map((row) => row.map((cell, i) => (columns[i] ? displayCell(cell, columns[i].type) : cell))),
  };
}

export type KeyTerms = Omit<RowCounts, 'rows' | 'failed' | 'nulls'>;

/** Judges the rows that `found` counts, among those that have a value in each of the columns. */
export function keyTask(
  columns: Column[],
  found: Measure,
  terms: KeyTerms,
  evidence: Evidence,
  context: CheckContext,
): Task {
  const { table } = context;
  return {
    measures: { rows: countRows(table), present: countComplete(table, columns), found },
    judge(values) {
      const rows = Number(values.rows);
      const nulls = rows - Number(values.present);
      const failed = Number(values.found) + (terms.onNull === 'fail' ? nulls : 0);
      return judgeShare({ rows, nulls, failed, ...terms }, context, evidence);
    },
  };
}

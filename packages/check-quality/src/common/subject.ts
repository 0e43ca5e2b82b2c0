import {
  type Cell,
  type CheckContext,
  type Column,
  countRows,
  countValues,
  countWhere,
  DqError,
  isNumeric,
  isTemporal,
  type Measure,
  type Outcome,
  plural,
  sql,
  type Table,
} from '@dq/core';
import { gather, rowsWhere } from './evidence.js';

/** A column that a statistic reads as numbers or as timestamps. */
export interface Subject {
  table: Table;
  column: Column;
  /** The counts that `census` needs. */
  measures: Record<string, Measure>;
  census(values: Record<string, Cell>): Census;
  /** The outcome when some cells do not parse, since a statistic of the rest would hide them. */
  unreadable(census: Census, noun: string): Promise<Outcome>;
}

interface Census {
  details: { rows: number; nulls: number; failed: number };
  /** How many values there are. */
  count: number;
  nans: number;
}

export async function subjectOf(
  name: string,
  as: 'number' | 'timestamp',
  context: CheckContext,
): Promise<Subject> {
  const { table } = context;
  const stored = table.column(name);
  const column = await table.interpret(stored, as);
  if (!(as === 'number' ? isNumeric : isTemporal)(column.type)) {
    throw new DqError(
      `${column.name} is ${column.type.native}, not a ${as}. Cast it in a query, and check that.`,
    );
  }
  const nan = table.database.dialect.isNaN?.(column.sql, column.type);
  const nans: Measure = nan ? countWhere(table, nan) : { known: '0' };
  return {
    table,
    column,
    measures: {
      rows: countRows(table),
      present: countValues(table, stored.sql),
      count: countValues(table, column.sql),
      nans,
    },
    census(values) {
      const [rows, present, count] = [Number(values.rows), Number(values.present), Number(values.count)];
      return {
        details: { rows, nulls: rows - present, failed: present - count },
        count,
        nans: Number(values.nans),
      };
    },
    async unreadable({ details }, noun) {
      const filter = sql`${stored.sql} IS NOT NULL AND ${column.sql} IS NULL`;
      const findings = await gather(
        rowsWhere(table, filter, [stored], details.failed, `Not ${as}s`),
        true,
        context,
      );
      const message = `${plural(details.failed, 'cell is', 'cells are')} not a ${as}, so there is no ${noun}.`;
      return { status: 'fail', message, details, findings };
    },
  };
}

import {
  type Cell,
  type CheckContext,
  type Column,
  countRows,
  countValues,
  countWhere,
  type Measure,
  type Needs,
  type Outcome,
  type ScopeNote,
  sql,
  type Table,
} from '@dq/core';
import { gatherEvidence, requireTyped, rowsWhere } from '@dq/core/check';
import { plural } from '@dq/core/support';

/** A column that a statistic reads as numbers or as timestamps. */
export interface TypedValues {
  table: Table;
  column: Column;
  /** What reading a file's text as this type may have rounded. */
  scope: ScopeNote[];
  /** What `readCounts` reads. */
  measures: Record<string, Measure>;
  readCounts(values: Record<string, Cell>): ValueCounts;
  /** The outcome when some cells do not parse, since a statistic of the rest would hide them. */
  unreadable(counts: ValueCounts, noun: string): Promise<Outcome>;
}

interface ValueCounts {
  details: { rows: number; nulls: number; failed: number };
  /** How many values there are. */
  count: number;
  nans: number;
}

type ValueType = 'number' | 'timestamp';

/** Declares what `typedValues` needs. */
export const columnsAs = ({ columns = [] }: { columns?: string[] }, as: ValueType): Needs => ({
  columns: columns.map((name) => ({ name, as })),
});

function roundingNote({ name, type }: Column): ScopeNote[] {
  if (type.kind !== 'float' && type.kind !== 'timestamp') return [];
  const text = `${name} is read ${type.kind === 'float' ? 'as floats' : 'to the microsecond'}`;
  return [{ kind: 'leniency', name: 'rounding', default: true, text }];
}

export function typedValues(name: string, as: ValueType, context: CheckContext): TypedValues {
  const { table } = context;
  const stored = table.column(name);
  const column = requireTyped(table, name, as);
  const nan = table.database.dialect.isNaN?.(column.sql, column.type);
  const nans: Measure = nan ? countWhere(table, nan) : { known: '0' };
  return {
    table,
    column,
    scope: stored.type.untyped ? roundingNote(column) : [],
    measures: {
      rows: countRows(table),
      present: countValues(table, stored.sql),
      count: countValues(table, column.sql),
      nans,
    },
    readCounts(values) {
      const [rows, present, count] = [Number(values.rows), Number(values.present), Number(values.count)];
      return {
        details: { rows, nulls: rows - present, failed: present - count },
        count,
        nans: Number(values.nans),
      };
    },
    async unreadable({ details }, noun) {
      const filter = sql`${stored.sql} IS NOT NULL AND ${column.sql} IS NULL`;
      const evidence = rowsWhere(table, filter, [stored], details.failed, `Not ${as}s`);
      const findings = await gatherEvidence(evidence, true, context);
      const message = `${plural(details.failed, 'cell is', 'cells are')} not a ${as}, so there is no ${noun}.`;
      const advice = column.advice ? ` ${column.advice}` : '';
      return { status: 'fail', message: message + advice, details, findings, failing: evidence.failing };
    },
  };
}

import {
  type Cell,
  type Result,
  type Run,
  type Sql,
  sql,
  type Table,
  type TableName,
  type TypeShape,
  textOf,
} from '@dq/core';
import { parseInstant, shorten } from '@dq/core/support';
import { describeOrigin, describeScope } from '@dq/presentation';

export const text: TypeShape = { kind: 'text' };
export const integer: TypeShape = { kind: 'integer', bits: 64 };
export const float: TypeShape = { kind: 'float', bits: 64 };
export const instant: TypeShape = { kind: 'timestamp', precision: 6, zoned: true };

/** Canonical text by column. A column that is left out is NULL. */
export type Row = Record<string, Cell | undefined>;

/** How a run is laid out as rows. */
export interface Layout {
  tableName(given: TableName): TableName;
  columns: Record<string, TypeShape>;
  key?: string[];
  /** The columns by which a new row replaces stored ones. */
  replacedBy: string[];
  rows(run: Run, stored: Table): Row[] | Promise<Row[]>;
  /** Stored rows that the run replaces, though 0.1.0 gave them other keys. */
  formerRows(run: Run, stored: Table): Row[] | Promise<Row[]>;
  /** Moves a row's `scope` into another column, for a table that cannot be given that one. */
  withoutScope(row: Row): Row;
}

export async function readRows(stored: Table, names: string[], ...filters: Sql[]): Promise<Row[]> {
  const { list } = sql.numbered(
    'dq_',
    names.map((name) => textOf(stored, stored.column(name))),
  );
  const found = await stored.database.query(sql`SELECT ${list} ${stored.rows(...filters)}`);
  return found.map((cells) => Object.fromEntries(names.map((name, i) => [name, cells[i]])));
}

/** Fits the narrowest text column of any engine, even at four bytes a character. */
const maxScopeLength = 900;

export function scopeText(result: Result): string {
  const whole = [...result.scope.connections.map(describeOrigin), describeScope(result)]
    .filter(Boolean)
    .join('; ');
  return shorten(whole, maxScopeLength);
}

/** Canonical text, cut to the microseconds that a column holds. */
export const instantOf = (iso: string): string => (parseInstant(iso) ?? iso).slice(0, 26);

export const taskTsOf = (run: Run): string => instantOf(run.task_ts ?? run.started_at);

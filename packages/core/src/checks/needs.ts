import { type ColumnType, isNumeric, isTemporal } from '../contracts/column-type.js';
import type { Interpretation } from '../contracts/connector.js';
import type { Column, Table } from '../contracts/table.js';
import { DqError } from '../support/errors.js';

/** How text is read to compare with a value of this type. Absent where it stays text. */
export function interpretationOf(type: ColumnType): Interpretation | undefined {
  if (isNumeric(type)) return 'number';
  if (isTemporal(type)) return 'timestamp';
  return type.kind === 'boolean' ? 'boolean' : undefined;
}

/** A declared column, which must have that type: a database's own text is never read as another. */
export function requireTyped(table: Table, name: string, as: Exclude<Interpretation, 'evident'>): Column {
  const column = table.typed(name);
  if (interpretationOf(column.type) === as) return column;
  const advice = (as === 'timestamp' && column.advice) || 'Cast it in a query, and check that.';
  throw new DqError(`${column.name} is ${column.type.native}, not a ${as}. ${advice}`);
}

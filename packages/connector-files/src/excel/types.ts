import { dialect } from '@dq/connector-duckdb';
import { sql } from '@dq/core';
import type { Relation } from '../relation.js';
import { numberType } from '../typing/numbers.js';
import type { TextRow } from './scan.js';

/** What the cells of a column are. `mixed` stands for text, and for more than one type. */
export interface Contents {
  type?: 'number' | 'BOOLEAN' | 'DATE' | 'TIMESTAMP' | 'TIME' | 'mixed';
  /** The most digits before the decimal mark, and after it. */
  whole: number;
  scale: number;
  errors: string[];
}

const number = /^-?(0|[1-9]\d*)(?:[.,](\d+))?$/;
const date = String.raw`(?!1900-01-00|1900-02-29)\d{4}-\d\d-\d\d`;
const time = String.raw`([01]\d|2[0-3]):\d\d:\d\d(\.\d{1,6})?`;
const otherTypes = [
  ['DATE', new RegExp(`^${date}$`)],
  ['TIMESTAMP', new RegExp(`^${date} ${time}$`)],
  ['TIME', new RegExp(`^${time}$`)],
  ['BOOLEAN', /^(TRUE|FALSE)$/],
] as const;

function commonType(a: Contents['type'], b: Contents['type']): Contents['type'] {
  if (!a || !b || a === b) return a ?? b;
  return [a, b].every((type) => type === 'DATE' || type === 'TIMESTAMP') ? 'TIMESTAMP' : 'mixed';
}

/** Widens `contents` to hold a cell that is not stored as text. */
function addValue(contents: Contents, text: string): void {
  const [, whole, fraction = ''] = number.exec(text) ?? [];
  const type = whole ? 'number' : otherTypes.find(([, pattern]) => pattern.test(text))?.[0];
  contents.type = commonType(contents.type, type ?? 'mixed');
  contents.whole = Math.max(contents.whole, whole?.length ?? 0);
  contents.scale = Math.max(contents.scale, fraction.length);
}

/** Widens the contents of each column, by its number in the sheet, to hold a row. */
export function addRow(columns: Map<number, Contents>, row: TextRow, markers: string[]): void {
  for (const [i, text] of row.texts.entries()) {
    const contents = columns.get(row.columns[i] ?? 0);
    if (!contents || contents.type === 'mixed' || markers.includes(text)) continue;
    if (row.stored[i] === 't') contents.type = 'mixed';
    else addValue(contents, text);
  }
}

/**
 * A number, date or boolean in a sheet has no spelling: 9.5 is also 9.50. So a column of only one of these gets
 * that type. Any other stays untyped, as in CSV. `parts` has the column's contents in each file.
 */
export function withType(
  column: Relation['columns'][number],
  parts: Contents[],
): Relation['columns'][number] {
  const type = parts.map((part) => part.type).reduce(commonType);
  const most = (key: 'whole' | 'scale'): number => Math.max(...parts.map((part) => part[key]));
  const native = type === 'number' ? numberType(most('whole'), most('scale')) : type;
  const errors = [...new Set(parts.flatMap((part) => part.errors))];
  if (native === 'mixed' && errors.length > 0) return { ...column, type: { ...column.type, errors } };
  if (!native || native === 'mixed' || native === 'DOUBLE') return column;
  return {
    name: column.name,
    type: { ...dialect.columnType(native), guessed: true, emptyIsNull: true },
    sql: sql`CAST(replace(${column.sql}, ',', '.') AS ${sql.raw(native)})`,
  };
}

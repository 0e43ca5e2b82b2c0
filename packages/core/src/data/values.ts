import { type ColumnType, isNumeric, isTemporal } from '../contracts/column-type.js';
import type { Cell } from '../contracts/connector.js';
import type { Finding } from '../contracts/result.js';
import type { TableFiles } from '../contracts/split.js';
import type { Column, Table } from '../contracts/table.js';
import { mask, maskCell } from '../redaction/mask.js';
import { type Sql, sql } from '../sql/tag.js';
import { shorten } from '../support/text.js';
import { fromWhere } from './table.js';

const maxCellLength = 1000;

/** The column's canonical text. */
export function textOf(table: Table, column: Column): Sql {
  return column.text ?? table.database.dialect.text(column.sql, column.type);
}

/**
 * The cheapest expression that compares and groups exactly, whatever the column's collation. It is either
 * `column.sql` or an `exactText`. Set `ordering` for `<` and `>`.
 */
export function exactOf(table: Table, { sql: value, type }: Column, ordering = false): Sql {
  const { dialect } = table.database;
  // SQL Server sorts a UUID by its last group first.
  const uuid = type.kind === 'uuid' && !(ordering && dialect.exact?.ordered);
  const native = isNumeric(type) || isTemporal(type) || uuid || ['boolean', 'time'].includes(type.kind);
  return native ? value : exactText(table, dialect.text(value, type), type, ordering);
}

/** Canonical text, such as a literal, in the form that compares with `exactOf` a column of `type`. */
export function exactText(table: Table, text: Sql, type: ColumnType, ordering = false): Sql {
  const { exact } = table.database.dialect;
  if (!exact) return text;
  return ordering && exact.ordered ? exact.ordered(text) : exact.key(text, type);
}

/** The canonical text of `value`, which holds what `exactOf` gave for `column`, as a group's key does. */
export function textOfExact(table: Table, column: Column, value: Sql): Sql {
  const { dialect } = table.database;
  if (exactOf(table, column) === column.sql) return dialect.text(value, column.type);
  return dialect.exact?.text(value) ?? value;
}

/** Canonical text as people expect to read it, cut to a length that a report can hold. */
export function displayCell(cell: Cell, type: ColumnType): Cell {
  if (cell === null) return null;
  if (type.kind === 'boolean' && (cell === '1' || cell === '0')) return String(cell === '1');
  return shorten(cell, maxCellLength);
}

/** `displayCell`, or the mask if the column is redacted. */
export const shownCell = (cell: Cell, { type, redacted }: Column): Cell =>
  redacted ? maskCell(cell) : displayCell(cell, type);

/** How many columns stand in for a key, in a table that has none. */
const leadingColumns = 3;

/** The names of the columns by which a reader can find a row. */
export function identifyingColumns({ sampleColumns, key, columns }: Table): string[] {
  return sampleColumns ?? key?.columns ?? columns.slice(0, leadingColumns).map(({ name }) => name);
}

/** Like `table.rows`. The rows of a file also have `dq_place`, their place in it. */
export function placedRows(table: Table, ...filters: Sql[]): Sql {
  const { files, from, where, conditions } = table;
  if (!files) return table.rows(...filters);
  const placed = sql`(SELECT *, ROW_NUMBER() OVER () AS dq_place FROM ${from}) AS ${sql.id(files.alias)}`;
  return fromWhere(placed, [...where, ...conditions, ...filters]);
}

/** The file and the line of each row. A folder may be named after a column's value, as in `country=FR`. */
export async function locate({ columns }: Table, files: TableFiles, places: number[]): Promise<Cell[][]> {
  const isRevealing = (file: string): boolean =>
    columns.some(({ name, redacted }) => redacted && file.toLowerCase().includes(`${name.toLowerCase()}=`));
  return (await files.locate(places)).map((found) =>
    found ? [isRevealing(found.file) ? mask : found.file, String(found.at)] : [null, null],
  );
}

/** The first rows that meet `filter`, showing `about` beside the columns that identify a row. */
export const sampleRows: typeof sampleLocatedRows = (table, ...rest) =>
  sampleLocatedRows({ ...table, files: undefined }, ...rest);

/** Like `sampleRows`. The rows of a file also show its name, and their line. */
export async function sampleLocatedRows(
  table: Table,
  filter: Sql,
  about: Column[],
  limit: number,
): Promise<Pick<Finding, 'columns' | 'kinds' | 'rows' | 'marks'>> {
  const { database, files } = table;
  const names = [...new Set([...identifyingColumns(table), ...about.map((column) => column.name)])];
  const columns = names.map((name) => table.column(name));
  const texts = columns.map((column) => textOf(table, column));
  const { list } = sql.numbered('dq_', files ? [...texts, sql`dq_place`] : texts);
  const found = await database.query(
    database.dialect.limit(sql`SELECT ${list} ${placedRows(table, filter)}`, limit),
  );
  const rows = found.map((row) => columns.map((column, i) => shownCell(row[i] ?? null, column)));
  const marked = about.map((column) => names.indexOf(column.name));
  const marks = rows.map(() => marked);
  if (!files) return { columns: names, rows, marks };
  const places = await locate(
    table,
    files,
    found.map((row) => Number(row.at(-1))),
  );
  const headings = ['file', files.unit].map((word) => (names.includes(word) ? `dq_${word}` : word));
  return {
    columns: [...names, ...headings],
    kinds: [...names.map(() => null), 'place', 'place'],
    rows: rows.map((row, i) => [...row, ...(places[i] ?? [])]),
    marks,
  };
}

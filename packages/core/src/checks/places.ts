import type { RowStream } from '../contracts/connector.js';
import type { Table } from '../contracts/table.js';
import { decodeRows, encodeRows } from '../data/lines.js';
import { locate, placedRows, textOf } from '../data/values.js';
import { type Sql, sql } from '../sql/tag.js';

// The failing rows of a workbook end with their sheet and their row's number.

const placeColumns = ['dq_sheet', 'dq_row'];

/** Like `table.rows`, with all that `failedRow` reads. */
export function failedRowsFrom(table: Table, ...filters: Sql[]): Sql {
  return table.files?.locatesFailedRows ? placedRows(table, ...filters) : table.rows(...filters);
}

/** Like `wholeRow`, with the last cell that `withPlaces` reads. */
export function failedRow(table: Table): { list: Sql; names: Sql[] } {
  const place = table.files?.locatesFailedRows ? [sql`CAST(dq_place AS VARCHAR)`] : [];
  return sql.numbered('dq_text', [...table.columns.map((column) => textOf(table, column)), ...place]);
}

/** Takes rows that have the cells of `failedRow`. */
export function withPlaces(table: Table, { columns, lines }: RowStream): RowStream {
  const { files } = table;
  if (!files?.locatesFailedRows) return { columns, lines };
  const placesOf = (places: number[]): ReturnType<typeof locate> => locate(table, files, places);
  async function* placed(): AsyncGenerator<Buffer> {
    // Asking past the end has the files read once, and not again for each batch.
    await placesOf([Number.MAX_SAFE_INTEGER]);
    for await (const rows of decodeRows(lines)) {
      const places = await placesOf(rows.map((row) => Number(row.at(-1))));
      yield encodeRows(rows.map((row, i) => [...row.slice(0, -1), ...(places[i] ?? [])]));
    }
  }
  const unused = (name: string): string =>
    columns.some((each) => each.toLowerCase() === name) ? unused(`${name}_`) : name;
  return { columns: [...columns, ...placeColumns.map(unused)], lines: placed() };
}

/** Undoes `withPlaces`. Other rows stay as they are. */
export function withoutPlaces(table: Table, { columns, lines }: RowStream): RowStream {
  const added = columns.slice(table.columns.length);
  if (added.map((name) => name.replace(/_+$/, '')).join() !== placeColumns.join()) return { columns, lines };
  async function* bare(): AsyncGenerator<Buffer> {
    for await (const rows of decodeRows(lines))
      yield encodeRows(rows.map((row) => row.slice(0, -added.length)));
  }
  return { columns: columns.slice(0, -added.length), lines: bare() };
}

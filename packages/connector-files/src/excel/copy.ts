import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { ScopeNote } from '@dq/core';
import { localFile } from '../local.js';
import { type ReadContext, requireDistinctNames } from '../relation.js';
import { copyPath, type DataFile, withFolder } from '../store.js';
import { maxUnpackedBytes, tooLarge } from './archive.js';
import { csvLine, findHeader, type Header, textsAt } from './header.js';
import { lesserNotes, weightyNotes } from './notes.js';
import { columnLetters } from './range.js';
import { type Area, scanArea, type TextRow } from './scan.js';
import { findTotals } from './totals.js';
import { addRow, type Contents } from './types.js';

/** An area's table as a CSV file. Its first line has the columns' letters. */
export interface Copy extends Area {
  csv: DataFile;
  header: Header;
  /** Of each of the header's columns. */
  contents: Contents[];
  keepsEmptyRows: boolean;
  /** The numbers of the rows that are passed over as totals. */
  totals: Set<number>;
  /** The sheet's number for each row of the table. */
  rowNumbers(): AsyncGenerator<number[]>;
  weighty: ScopeNote[];
  lesser: ScopeNote[];
}

/** Returns a function that gives the rows of the table among the next of the sheet's. */
export function createRowPicker<Row extends { number: number }>(
  { header, keepsEmptyRows, totals }: Pick<Copy, 'header' | 'keepsEmptyRows' | 'totals'>,
  emptyRow: (number: number) => Row,
): (rows: Row[]) => Row[] {
  let last = header.row;
  return (rows) =>
    rows.flatMap((row) => {
      if (row.number <= header.row) return [];
      const first = last + 1;
      last = row.number;
      if (totals.has(row.number)) return [];
      if (!keepsEmptyRows) return row;
      return [...Array.from({ length: row.number - first }, (_, i) => emptyRow(first + i)), row];
    });
}

/** The header with its columns in the order of `names`, if it has the same ones. */
function inOrderOf(names: string[], header: Header): Header {
  const own = header.names.map((name) => name.toLowerCase());
  const columns = names.flatMap((name) => header.columns[own.indexOf(name.toLowerCase())] ?? []);
  return new Set(columns).size === own.length && names.length === own.length
    ? { ...header, names, columns }
    : header;
}

/** `order` has the names of the table's first file. */
export async function copyArea(
  area: Area,
  file: DataFile,
  context: ReadContext,
  order: string[] = [],
): Promise<Copy> {
  const { options, scratch, signal } = context;
  context.log(`Copy ${area.label} as CSV`);
  const scan = await scanArea(area, context);
  const header = inOrderOf(order, findHeader(area, scan, options));
  const { columns, names } = header;
  const name = `${file.name}[${area.sheet.name}]`;
  const skip = header.row - area.range.top + 1;
  requireDistinctNames(names, { ...file, name }, `Rename one, or set fieldnames with skip: ${skip}.`);
  const totals = await findTotals(area, scan, header, context);
  // As in a CSV file, an empty row is the only way to write NULL in a table of one column.
  const keepsEmptyRows = (options.empty_rows ?? (names.length === 1 ? 'keep' : 'skip')) === 'keep';
  const span = Math.max(0, (scan.lastRows.at(-1)?.number ?? 0) - header.row);
  if ((keepsEmptyRows ? span : scan.count) * columns.length > maxUnpackedBytes) throw tooLarge(area.label);

  async function* tableRows(): AsyncGenerator<TextRow[]> {
    const pick = createRowPicker<TextRow>({ header, keepsEmptyRows, totals }, (number) => ({
      number,
      columns: [],
      texts: [],
      stored: '',
    }));
    for await (const rows of scan.rows()) yield pick(rows);
  }
  const errorsIn = (column: number): string[] =>
    [...(scan.errors.get(column) ?? [])].filter((error) => !options.null_values?.includes(error));
  const contents = new Map<number, Contents>(
    columns.map((column) => [column, { whole: 0, scale: 0, errors: errorsIn(column) }]),
  );
  let written = 0;
  async function* lines(): AsyncGenerator<string> {
    yield csvLine(columns.map(columnLetters));
    for await (const rows of tableRows()) {
      written += rows.length;
      for (const row of rows) addRow(contents, row, options.null_values ?? []);
      yield rows.map((row) => csvLine(textsAt(row, columns))).join('');
    }
  }
  const path = await withFolder(copyPath(file.name, scratch));
  await pipeline(lines, createWriteStream(path), { signal });
  return {
    ...area,
    csv: { ...localFile(path), name },
    header,
    contents: [...contents.values()],
    keepsEmptyRows,
    totals,
    async *rowNumbers() {
      for await (const rows of tableRows()) yield rows.map(({ number }) => number);
    },
    weighty: weightyNotes(area, scan, header, span - written - totals.size, totals),
    lesser: lesserNotes(area, scan, header, totals),
  };
}

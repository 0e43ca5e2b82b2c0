import { present } from '@dq/core/support';
import { generalFormat, type NumberFormat, readFormats } from './formats.js';
import { columnNumber, parseRange, type Range, wholeSheet } from './range.js';
import { sharedStringsOf } from './strings.js';
import type { Sheet, Workbook } from './workbook.js';
import {
  type Attributes,
  collectRichText,
  decodeEscapes,
  isTrue,
  parseInPieces,
  type XmlListener,
} from './xml.js';

/** A cell as it is stored. A `date` is in ISO 8601, and an `uncalculated` formula has no value. */
export interface SheetCell {
  column: number;
  type: 'number' | 'text' | 'boolean' | 'error' | 'date' | 'uncalculated';
  value: string;
  format: NumberFormat;
  /** Empty where the cell shares another's formula. */
  formula?: string;
  /** Excel takes only 15 digits, so a longer fraction in such a cell is a formula's value that was pasted. */
  isSavedByExcel?: boolean;
}

export interface SheetRow {
  number: number;
  isHidden: boolean;
  /** Only those that hold something, from left to right. */
  cells: SheetCell[];
}

/** What a sheet says beside its rows. It is whole once they are all read. */
export interface SheetExtras {
  merged: Range[];
  hiddenColumns: Pick<Range, 'left' | 'right'>[];
}

const cellTypes: Record<string, SheetCell['type']> = {
  n: 'number',
  s: 'text',
  str: 'text',
  inlineStr: 'text',
  b: 'boolean',
  e: 'error',
  d: 'date',
};

/** Ten times Excel's limit. It bounds the empty rows between two others. */
const maxRowNumber = 10_485_760;

async function listenForRows(
  workbook: Workbook,
  rows: SheetRow[],
  extras: SheetExtras,
): Promise<XmlListener> {
  const strings = await sharedStringsOf(workbook);
  const formats = await readFormats(workbook);
  const { isSavedByExcel } = workbook;
  const rich = collectRichText();
  let row: SheetRow = { number: 0, isHidden: false, cells: [] };
  let column = 0;
  let cell: Attributes | undefined;
  let stored: string | undefined;
  let formula: string | undefined;
  let inside = '';
  let inData = false;

  function startRow({ r: written, hidden }: Attributes): void {
    const number = written === undefined ? row.number + 1 : Number(written);
    if (!(number > row.number && number <= maxRowNumber)) throw new Error(`row ${written} is out of place`);
    row = { number, isHidden: isTrue(hidden), cells: [] };
    column = 0;
  }

  function startCell(attributes: Attributes): void {
    const next = attributes.r === undefined ? column + 1 : columnNumber(attributes.r);
    if (next <= column || next > wholeSheet.right)
      throw new Error(`a cell of row ${row.number} is out of place`);
    column = next;
    cell = attributes;
    stored = undefined;
    formula = undefined;
  }

  function storedValue(type: string): string {
    const inline = rich.take();
    if (inline || !stored) return inline;
    if (type === 'str' || type === 'inlineStr') return decodeEscapes(stored);
    if (type !== 's') return stored.trim();
    const shared = strings(Number(stored));
    if (shared === undefined) throw new Error(`a text of row ${row.number} is missing`);
    return shared;
  }

  function endCell({ t: written = 'n', s: style }: Attributes): void {
    const value = storedValue(written);
    const type = cellTypes[written] ?? 'text';
    const format = formats[Number(style ?? 0)] ?? generalFormat;
    // A formula may give the empty text.
    const lacksValue =
      formula !== undefined && (type !== 'text' || (stored === undefined && written === 'str'));
    if (value !== '') row.cells.push({ column, type, value, format, formula, isSavedByExcel });
    else if (lacksValue) row.cells.push({ column, type: 'uncalculated', value, format, formula });
    cell = undefined;
  }

  function noteExtra(tag: string, attributes: () => Attributes): void {
    const merged = tag === 'mergeCell' && parseRange(attributes().ref ?? '');
    if (merged && merged.bottom < Infinity) extras.merged.push(merged);
    if (tag === 'col' && isTrue(attributes().hidden))
      extras.hiddenColumns.push({ left: Number(attributes().min), right: Number(attributes().max) });
  }

  return {
    open(tag, attributes) {
      inside = tag;
      if (tag === 'sheetData') inData = true;
      else if (!inData) noteExtra(tag, attributes);
      else if (tag === 'c') startCell(attributes());
      else if (tag === 'v') stored = '';
      else if (tag === 'f') formula = '';
      else if (tag === 'row') startRow(attributes());
      else rich.open(tag, attributes);
    },
    text(text) {
      if (!cell) return;
      if (inside === 'v') stored += text;
      else if (inside === 'f') formula += text;
      else rich.text(text);
    },
    close(tag) {
      inside = '';
      if (tag === 'sheetData') inData = false;
      else if (!inData) return;
      else if (tag === 'c') endCell(present(cell));
      else if (tag === 'row') rows.push(row);
      else rich.close(tag);
    },
  };
}

/** The rows that hold something, some at a time. */
export async function* readRows(
  workbook: Workbook,
  sheet: Sheet,
  extras: SheetExtras = { merged: [], hiddenColumns: [] },
): AsyncGenerator<SheetRow[]> {
  const rows: SheetRow[] = [];
  const listener = await listenForRows(workbook, rows, extras);
  for await (const _ of parseInPieces(workbook.archive, sheet.part, listener))
    yield rows.splice(0).filter(({ cells }) => cells.length > 0);
}

/** The cells of a row that lie in the range. */
export function cellsIn({ top, bottom, left, right }: Range, { number, cells }: SheetRow): SheetCell[] {
  if (number < top || number > bottom) return [];
  return cells.filter(({ column }) => column >= left && column <= right);
}

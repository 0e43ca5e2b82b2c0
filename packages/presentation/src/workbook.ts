import type { Cell, Finding } from '@dq/core';
import writeXlsxFile, { type CellObject, type Row } from 'write-excel-file/universal';
import { columnKind, inert, showCell } from './text.js';

export interface Block extends Pick<Finding, 'columns' | 'kinds' | 'rows' | 'marks'> {
  caption?: string;
  /** A line under the rows. */
  note?: string;
}

export interface Sheet {
  name: string;
  /** Set where the cells are dq's own words, and not data in which NULL and blanks matter. */
  own?: boolean;
  blocks: Block[];
}

// Excel's limits.
const maxCellLength = 32_767;
const maxNameLength = 31;
const maxRows = 1_048_576;

function textCell(text: string): CellObject {
  const cut = text.length > maxCellLength ? `${inert(text.slice(0, maxCellLength - 20))}… (cut short)` : text;
  // XLSX reads _x0041_ as an escape for "A". The text format stops an edited cell from becoming a formula.
  return { type: String, value: cut.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_'), format: '@' };
}

/** Only where a spreadsheet keeps every digit, and shows the very same ones. */
function numberCell(text: string): CellObject | undefined {
  const match = /^-?(?:0|[1-9]\d*|[1-9]\d{0,2}((?:,\d{3})+))(?:\.(\d+))?$/.exec(text);
  if (!match || text.replace(/\D/g, '').length > 15 || /^-[0.]+$/.test(text)) return undefined;
  const [, grouped, fraction] = match;
  const format = (grouped ? '#,##0' : '0') + (fraction ? `.${'0'.repeat(fraction.length)}` : '');
  return { type: Number, value: Number(text.replaceAll(',', '')), format };
}

/** `6.8%` is the number 0.068. An estimate is a number too, whose format shows the `≈`. */
function figureCell(text: string): CellObject | undefined {
  const [, estimate, digits = '', percent] = /^(≈)?(.*?)(%)?$/.exec(text) ?? [];
  const cell = numberCell(digits);
  if (!cell) return undefined;
  return {
    ...cell,
    ...(percent && { value: Number(`${digits.replaceAll(',', '')}e-2`) }),
    format: `${estimate ? '"≈"' : ''}${cell.format}${percent ?? ''}`,
  };
}

function rowsOf(block: Block, own: boolean): Row[] {
  const { caption, columns, rows, marks, note } = block;
  const kinds = columns.map((_, index) => columnKind(block, index));
  const numeric = kinds.map((kind) => kind === 'number');
  const align = (index: number): CellObject => ({ align: numeric[index] ? 'right' : 'left' });
  const dataCell = (cell: Cell, index: number): CellObject => {
    if (showCell(cell, kinds[index]) === '' || (own && !cell)) return {};
    if (cell === null) return { ...textCell('NULL'), fontStyle: 'italic', textColor: '#6b7280' };
    // A user's own `5%` is text.
    const isFigure = ['share', 'estimate'].includes(block.kinds?.[index] ?? '') || cell.startsWith('≈');
    const number = numeric[index] && (isFigure ? figureCell(cell) : numberCell(cell));
    return number || textCell(own ? inert(cell) : showCell(cell));
  };
  const header = columns.map(
    (name, index): CellObject => ({
      ...textCell(inert(name)),
      ...align(index),
      fontWeight: 'bold',
      backgroundColor: '#e8eaee',
    }),
  );
  const body = rows.map((row, r) =>
    row.map((cell, index) => ({
      ...dataCell(cell, index),
      ...align(index),
      ...(marks?.[r]?.includes(index) && { backgroundColor: '#ffe9a8' }),
    })),
  );
  const above: Row[] = caption ? [[{ ...textCell(inert(caption)), fontWeight: 'bold' }]] : [];
  const below: Row[] = note ? [[{ ...textCell(note), fontStyle: 'italic' }]] : [];
  return [...above, header, ...body, ...below];
}

function widthsOf({ blocks }: Sheet): { width: number }[] {
  const widths: number[] = [];
  for (const row of blocks.flatMap(({ columns, rows }) => [columns, ...rows.slice(0, 200)])) {
    for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 6, cell?.length ?? 0);
  }
  return widths.map((width) => ({ width: Math.min(width + 3, 80) }));
}

/** Names are short, lack some characters and differ in more than case. Excel keeps "History" for itself. */
function createNamer(): (title: string) => string {
  const taken = new Set(['history']);
  return (title) => {
    const base = title.replace(/[\p{C}\\/?*:[\]'"<>&\u{10000}-\u{10ffff}]+/gu, ' ').trim() || 'Findings';
    for (let copy = 1; ; copy++) {
      const suffix = copy > 1 ? ` ${copy}` : '';
      const name = base.slice(0, maxNameLength - suffix.length).trim() + suffix;
      if (taken.has(name.toLowerCase())) continue;
      taken.add(name.toLowerCase());
      return name;
    }
  };
}

/** An XLSX file. No cell of it is a formula. */
export function writeWorkbook(sheets: readonly Sheet[]): Promise<Blob> {
  const nameOf = createNamer();
  const written = sheets.map((sheet) => {
    const [first, second] = sheet.blocks;
    const rows = sheet.blocks.flatMap((block, i) => [
      ...(i ? [[]] : []),
      ...rowsOf(block, sheet.own ?? false),
    ]);
    const overflow = [textCell('Capped: a sheet holds no more rows.')];
    return {
      sheet: nameOf(sheet.name),
      data: rows.length > maxRows ? [...rows.slice(0, maxRows - 1), overflow] : rows,
      columns: widthsOf(sheet),
      stickyRowsCount: second ? undefined : first?.caption ? 2 : 1,
    };
  });
  return writeXlsxFile(written).toBlob();
}

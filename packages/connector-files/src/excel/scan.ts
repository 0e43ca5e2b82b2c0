import { createReadStream, createWriteStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { DqError } from '@dq/core';
import { leadingRows, type ReadContext } from '../relation.js';
import { maxUnpackedBytes, tooLarge } from './archive.js';
import { columnLetters, type Range } from './range.js';
import { cellsIn, readRows, type SheetCell, type SheetExtras, type SheetRow } from './rows.js';
import { sumsRowsAbove } from './totals.js';
import { mayBeTotal } from './typed-totals.js';
import { cellText, type Spelling } from './values.js';
import type { Sheet, Workbook } from './workbook.js';

/** A sheet, or a part of it, that is read as a table. */
export interface Area {
  workbook: Workbook;
  sheet: Sheet;
  range: Range;
  /** `orders.xlsx[Sheet1]` */
  label: string;
}

/** The cells of a row that hold something. */
export interface TextRow {
  number: number;
  columns: number[];
  texts: string[];
  /** A letter for each cell: `t` if it is stored as text, else `v`. */
  stored: string;
}

/** How often something was seen, and the first place. */
export interface Sighting {
  count: number;
  first: string;
}

type Topic = 'error' | 'percent' | 'hidden row' | 'outside' | 'formula' | 'calculated';

/** What one pass over an area found. */
export interface Scan extends SheetExtras {
  rows(): AsyncGenerator<TextRow[]>;
  firstRows: TextRow[];
  /** The last two. */
  lastRows: SheetRow[];
  count: number;
  /** For each column that holds something, the last row in which it does. */
  columnEnds: Map<number, number>;
  /** The errors in each column, such as `#N/A`. */
  errors: Map<number, Set<string>>;
  /** The rows that only add up those above them. */
  sums: Set<number>;
  /** The rows that may be typed totals, and whether each has a label. */
  possibleTotals: Map<number, boolean>;
  seen: Map<Topic, Sighting>;
  rounded: Set<'number' | 'time'>;
}

/** As many as the search for a header looks at. */
const layoutRows = 200;

/** Excel has some twenty. Any other text could be a value, which no message may hold. */
const isErrorName = (text: string): boolean => /^#[A-Z/0_]{3,12}[!?]?$/.test(text);

const recalculate = 'Open the workbook in Excel, and save it';

async function* readSpool(path: string): AsyncGenerator<TextRow[]> {
  const input = createReadStream(path);
  try {
    for await (const line of createInterface({ input })) yield JSON.parse(line);
  } finally {
    input.destroy();
  }
}

/** XlsxWriter stores 0 for every formula, and asks Excel to calculate them. */
function refusePlaceholders({ workbook, label }: Area, { seen }: Scan): void {
  const formulas = seen.get('formula');
  if (!workbook.awaitsCalculation || !formulas || seen.has('calculated')) return;
  throw new DqError(
    `The formulas of ${label}, such as that in ${formulas.first}, were never calculated: each has 0 as its stored value. ${recalculate}, or leave them out with range.`,
  );
}

/** Reads the area once. Its texts wait in a temporary file, since only the last row settles how wide it is. */
export async function scanArea(area: Area, { options, scratch, dryRun, signal }: ReadContext): Promise<Scan> {
  const { workbook, sheet, range, label } = area;
  const spool = scratch.path();
  const scan: Scan = {
    rows: () => readSpool(spool),
    firstRows: [],
    lastRows: [],
    count: 0,
    columnEnds: new Map(),
    errors: new Map(),
    sums: new Set(),
    possibleTotals: new Map(),
    seen: new Map(),
    rounded: new Set(),
    merged: [],
    hiddenColumns: [],
  };
  const spelling: Spelling = {
    date1904: workbook.date1904,
    decimalMark: options.decimal_mark ?? '.',
    onRounded: (what) => scan.rounded.add(what),
  };

  function see(topic: Topic, row: number, column = 0): void {
    const sighting = scan.seen.get(topic);
    if (sighting) sighting.count++;
    else scan.seen.set(topic, { count: 1, first: columnLetters(column) + row });
  }

  function readCell(cell: SheetCell, row: number): string {
    const { column, type, formula } = cell;
    if (type === 'uncalculated')
      throw new DqError(
        `The formula in ${columnLetters(column)}${row} of ${label} has no stored value. ${recalculate}, or leave the cell out with range.`,
      );
    if (type === 'error') see('error', row, column);
    if (type === 'error' && isErrorName(cell.value))
      scan.errors.set(column, (scan.errors.get(column) ?? new Set<string>()).add(cell.value));
    if (type === 'number' && cell.format.kind === 'percent') see('percent', row, column);
    if (formula !== undefined) see('formula', row, column);
    if (formula !== undefined && cell.value !== '0') see('calculated', row, column);
    scan.columnEnds.set(column, row);
    return cellText(cell, spelling);
  }

  let previous: TextRow | undefined;
  function readRow(row: SheetRow): TextRow | [] {
    const { number } = row;
    const cells = cellsIn(range, row);
    if (number > range.bottom) see('outside', number);
    if (cells.length === 0) return [];
    if (row.isHidden) see('hidden row', number);
    if (sumsRowsAbove(cells, number)) scan.sums.add(number);
    const texts = cells.map((cell) => readCell(cell, number));
    const stored = cells.map(({ type }) => (type === 'text' ? 't' : 'v')).join('');
    const read = { number, columns: cells.map(({ column }) => column), texts, stored };
    if (mayBeTotal(read, previous)) scan.possibleTotals.set(number, stored.includes('t'));
    previous = read;
    const isWanted = scan.firstRows.length < layoutRows + (options.skip ?? 0);
    if (isWanted) scan.firstRows.push(read);
    scan.lastRows = [...scan.lastRows.slice(-1), { ...row, cells }];
    scan.count++;
    return read;
  }

  async function* lines(): AsyncGenerator<string> {
    let length = 0;
    for await (const rows of readRows(workbook, sheet, scan)) {
      const line = `${JSON.stringify(rows.flatMap(readRow))}\n`;
      // Many cells may share one long text.
      length += line.length;
      if (length > maxUnpackedBytes) throw tooLarge(label);
      yield line;
      if (dryRun && scan.count > leadingRows) return;
    }
    refusePlaceholders(area, scan);
  }
  await pipeline(lines, createWriteStream(spool), { signal });
  return scan;
}

import { DqError, type ScopeNote } from '@dq/core';
import { findLayout, isValue } from '../csv/layout.js';
import type { ReadOptions } from '../options.js';
import { columnLetters } from './range.js';
import type { Area, Scan, TextRow } from './scan.js';

/** Where an area's table is. */
export interface Header {
  /** The last row above the data. */
  row: number;
  /** The sheet's column for each of `names`. */
  columns: number[];
  names: string[];
  scope: ScopeNote[];
}

/** With more empty rows than this at the top, the first row that holds something is the header. */
const maxLeadingEmptyRows = 100;
/** How far below a doubtful header the true one is looked for. */
const maxTitleRows = 20;

export const textsAt = (row: TextRow | undefined, columns: number[]): string[] =>
  columns.map((column, i) => row?.texts[row.columns[i] === column ? i : row.columns.indexOf(column)] ?? '');

const csvCell = (text: string): string => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

export const csvLine = (texts: string[]): string => `${texts.map(csvCell).join(',')}\n`;

/** The columns that hold something in this row or below it. */
const columnsFrom = ({ columnEnds }: Scan, row: number): number[] =>
  [...columnEnds].flatMap(([column, end]) => (end >= row ? column : [])).sort((a, b) => a - b);

/** Has the CSV reader find the header among the rows below `top`. Empty rows keep their place, for `skip`. */
function findHeaderRow(
  area: Area,
  scan: Scan,
  top: number,
  skip: number | undefined,
): Pick<Header, 'row' | 'scope'> {
  const columns = columnsFrom(scan, top);
  let text = '';
  let next = top;
  const rows = scan.firstRows.filter(({ number }) => number >= top);
  for (const row of rows) {
    const gap = Math.min(row.number - next, (skip ?? 0) + maxLeadingEmptyRows);
    // A title may start in any column, and the CSV reader knows one that starts in the first.
    const standsApart =
      rows[1]?.number !== row.number + 1 || scan.merged.some((each) => each.top === row.number);
    const isLone = row === rows[0] && row.texts.length === 1 && standsApart;
    const texts = isLone ? columns.map((_, i) => row.texts[i] ?? '') : textsAt(row, columns);
    text += '\n'.repeat(gap) + csvLine(texts);
    next = row.number + 1;
  }
  const bytes = Buffer.from(text);
  const head = { text, bytes, size: bytes.length, complete: true };
  const { above, scope } = findLayout(head, area.label, { delimiter: ',', skip });
  return { row: top + above - 1, scope };
}

/** A header that lacks names may be a title of several cells, or the upper of two rows of headings. */
function refuseDoubtfulHeader({ label }: Area, scan: Scan, { row, columns }: Header): void {
  const [header, ...below] = scan.firstRows.filter(
    ({ number }) => number >= row && number < row + maxTitleRows,
  );
  if (header?.columns.length === columns.length) return;
  const isMerged = scan.merged.some(({ top, left, right }) => top === row && left < right);
  const better = below.find(({ number, texts }, i) => {
    const followsGap = number - 1 > (below[i - 1]?.number ?? row);
    const isFuller = texts.length > (header?.texts.length ?? 0);
    const namesValues =
      below[i + 1]?.stored.includes('v') && !below.slice(0, i + 1).some(({ stored }) => stored.includes('v'));
    return !texts.some(isValue) && ((isMerged && i === 0) || (isFuller && (followsGap || namesValues)));
  });
  if (better)
    throw new DqError(
      `The header of ${label} may be in row ${row} or in row ${better.number}. Set skip: ${row - 1} or skip: ${better.number - 1}.`,
    );
}

function givenHeader({ label, range }: Area, scan: Scan, names: string[], skip = 0): Header {
  const row = skip ? range.top - 1 + skip : (scan.firstRows[0]?.number ?? 1) - 1;
  const used = columnsFrom(scan, row);
  const left = range.left > 1 || (used.at(-1) ?? 0) <= names.length ? range.left : (used[0] ?? 1);
  const columns = names.map((_, i) => left + i);
  const unnamed = columnsFrom(scan, row + 1).find((column) => !columns.includes(column));
  if (unnamed)
    throw new DqError(
      `${label} has values in column ${columnLetters(unnamed)}, for which fieldnames has no name. Add one, or set range.`,
    );
  const text = `passed over ${skip} rows at the top of ${label}`;
  const scope: ScopeNote[] =
    skip > 1 ? [{ kind: 'left_out', object: 'line', names: [`1-${skip}`], text }] : [];
  return { row, columns, names, scope };
}

export function findHeader(area: Area, scan: Scan, options: ReadOptions): Header {
  const { label, range } = area;
  const first = scan.firstRows.find(({ number }) => number >= range.top + (options.skip ?? 0));
  if (options.fieldnames) return givenHeader(area, scan, options.fieldnames, options.skip);
  if (!first)
    throw new DqError(
      `${label} is empty${scan.count || options.range ? ' where skip and range say to read' : ''}.`,
    );
  // A range starts with its header.
  const skip = options.skip ?? (options.range ? 0 : undefined);
  const isFar = first.number - range.top - (skip ?? 0) >= maxLeadingEmptyRows;
  const { row, scope } = isFar
    ? findHeaderRow(area, scan, first.number, 0)
    : findHeaderRow(area, scan, range.top, skip);
  const columns = columnsFrom(scan, row);
  const written = textsAt(
    scan.firstRows.find(({ number }) => number === row),
    columns,
  );
  const names = written.map((name, i) => name.trim() || `column_${i + 1}`);
  const header = { row, columns, names, scope };
  if (skip === undefined) refuseDoubtfulHeader(area, scan, header);
  return header;
}

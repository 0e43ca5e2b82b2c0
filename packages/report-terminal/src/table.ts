import type { Display, Finding } from '@dq/core';
import { plural } from '@dq/core/support';
import {
  columnKind,
  hasSides,
  inert,
  isHistogram,
  showCell,
  splitAtDifference,
  startsPair,
} from '@dq/presentation';
import stringWidth from 'fast-string-width';
import { wrapAnsi } from 'fast-wrap-ansi';
import picocolors from 'picocolors';
import { gap, layOut, type TableColumn } from './layout.js';
import { pad, truncate } from './text.js';

type Table = Pick<Finding, 'columns' | 'kinds' | 'rows' | 'marks'>;

const maxCellLines = 4;
/** A wider key would leave a band no room for anything else. */
const maxNamingColumns = 4;

/** Drops the start of a long text, so that the place where it departs from `other` is in view. */
function aroundDifference(text: string, other: string, width: number): string {
  if (Math.max(stringWidth(text), stringWidth(other)) <= width) return truncate(text, width);
  const [same, ...rest] = splitAtDifference(text, other);
  const lead = Math.floor(width / 3);
  if (stringWidth(same) < width - lead) return truncate(text, width);
  return truncate(`…${[...same].slice(-lead).join('')}${rest.join('')}`, width);
}

/** Words wrap, to a point. Other text is cut. */
function cellLines(text: string, width: number): string[] {
  if (stringWidth(text) <= width || !text.includes(' ') || isHistogram(text)) return [truncate(text, width)];
  const lines = wrapAnsi(text.slice(0, width * (maxCellLines + 2)), width, { hard: true }).split('\n');
  const last = lines.splice(maxCellLines - 1).join(' ');
  return last ? [...lines, truncate(last, width)] : lines;
}

/** Its longest word, and enough to leave a line to spare. */
function narrowestWrap(text: string): number {
  const least = Math.ceil(stringWidth(text) / (maxCellLines - 1));
  return isHistogram(text)
    ? text.length
    : text.split(' ').reduce((most, word) => Math.max(most, stringWidth(word)), least);
}

function sideBySide(
  cells: { column: TableColumn; lines: string[]; style(text: string): string }[],
): string[] {
  const height = Math.max(...cells.map(({ lines }) => lines.length));
  return Array.from({ length: height }, (_, i) =>
    cells
      .map(({ column, lines: { [i]: text }, style }) =>
        pad(text ? style(text) : '', column.width, column.numeric),
      )
      .join(gap),
  );
}

function renderBand(table: Table, band: TableColumn[], display: Display): string[] {
  const paint = picocolors.createColors(display.colour);
  const paired = hasSides(table);
  const body = table.rows.flatMap((row, r) => {
    const partner = startsPair(table, r) ? r + 1 : startsPair(table, r - 1) ? r - 1 : undefined;
    const cells = band.map((column) => {
      const { index, width, cells } = column;
      const text = cells[r] ?? '';
      const marked = table.marks?.[r]?.includes(index) ?? false;
      const flag = column.marked && !display.colour ? (marked ? '»' : ' ') : '';
      const other = marked && partner !== undefined ? cells[partner] : undefined;
      const room = width - flag.length;
      const lines =
        paired || flag ? [flag + aroundDifference(text, other ?? '', room)] : cellLines(text, room);
      const quiet = row[index] === null || (partner === r - 1 && index > 0);
      const style = marked ? (each: string) => paint.bold(paint.yellow(each)) : quiet ? paint.dim : String;
      return { column, lines, style };
    });
    return sideBySide(cells);
  });
  const header = sideBySide(
    band.map((column) => ({ column, lines: cellLines(column.header, column.width), style: paint.dim })),
  );
  const rule = paint.dim(band.map(({ width }) => '─'.repeat(width)).join(gap));
  return [...header, ...(display.colour ? [rule] : []), ...body].map((line) => line.trimEnd());
}

/** Lays rows out within the display's width. Without colour, a marked cell starts with `»`. */
export function renderTable(table: Table, display: Display): string[] {
  const { rows, marks = [] } = table;
  const all = table.columns.map((name, index): TableColumn => {
    const header = inert(name);
    const kind = columnKind(table, index);
    const cells = rows.map((row, r) =>
      showCell(row[index] ?? null, marks[r]?.includes(index) ? 'value' : kind),
    );
    const marked = marks.some((row) => row.includes(index));
    const flag = Number(marked && !display.colour);
    const widest = (measure: (text: string) => number): number =>
      cells.reduce((most, cell) => Math.max(most, measure(cell) + flag), measure(header));
    const width = widest(stringWidth);
    const wrapped = marked || hasSides(table) ? width : widest(narrowestWrap);
    return { index, header, cells, width, wrapped, marked, numeric: kind === 'number' };
  });
  const keyEnd = Math.min((table.kinds?.lastIndexOf('key') ?? -1) + 1, maxNamingColumns);
  const { bands, hidden } = layOut(all, Math.max(keyEnd, hasSides(table) ? 2 : 1), display.width);
  const lines = bands.flatMap((band, i) => [...(i ? [''] : []), ...renderBand(table, band, display)]);
  const note = picocolors.createColors(display.colour).dim(`${plural(hidden, 'more column')} did not fit.`);
  return hidden ? [...lines, note] : lines;
}

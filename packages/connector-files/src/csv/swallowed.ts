import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { DqError } from '@dq/core';
import type { Head } from '../text-file.js';
import { firstRecords, isValue, type Layout } from './layout.js';
import { asBytes, literally } from './records.js';
import type { Piece } from './skim.js';

/** A cell in quotes that is still open after so many bytes is not followed further. */
const maxOpenBytes = 16 << 20;

export interface SwallowWatcher {
  watch(piece: Piece): void;
  /** The first line of the first cell that seems to hold rows. */
  found(): string | undefined;
}

/** Stands for a cell in quotes that lies on one line. */
const quotedCell = '"_"';

const sampledRows = 200;

/** The places of the columns that hold numbers or dates in most of the first rows. */
function valueColumns(lines: string[][], { width }: Layout): number[] {
  const rows = lines.filter((cells) => cells.length === width);
  return Array.from({ length: width }, (_, at) => at).filter(
    (at) => rows.filter((cells) => isValue(cells[at])).length > rows.length / 2,
  );
}

/**
 * Whether the lines of a cell in quotes, with the cells around it, are too like rows for chance.
 * `isProse` is set if a space or a line break follows each delimiter inside the quotes.
 */
function areRows(
  lines: string[][],
  isProse: boolean,
  { width, spaced }: Layout,
  valuesAt: () => number[],
): boolean {
  if (!lines.every((cells) => cells.length === width)) return false;
  const [first = [], ...later] = lines;
  const hasValues = (at: number): boolean => lines.every((cells) => isValue(cells[at]?.replaceAll('"', '')));
  if (lines.length > 2 && hasValues(0)) return true;
  const filled = [...first.keys()].filter(hasValues);
  // The second line of an address may start with a number, but hardly with the next id.
  const countsUp = (at: number): boolean =>
    later.every((cells, i) => Number(cells[at]) === Number(first[at]) + i + 1);
  if (isProse && !spaced) return filled.length > 1 || filled.some(countsUp);
  if ((lines.length > 2 && width > 2) || filled.length > 0) return true;
  // Where every other cell of the row has quotes, those of swallowed rows would have them too.
  if (lines.flat().filter((cell) => cell === quotedCell).length === width - 1) return false;
  // A word in a column of numbers is the very fault that a check looks for, so it excuses only a weak likeness.
  if (!isProse && (width > 2 || valuesAt().some((at) => later.some((cells) => isValue(cells[at])))))
    return true;
  const isWord = (cell = ''): boolean => cell !== '' && !isValue(cell.replace(/^"|"$/g, ''));
  return !valuesAt().some((at) => lines.some((cells) => isWord(cells[at])));
}

/** In a table without numbers or dates, so many lines of the right width are no chance. */
const convincingLines = 10;
/** Fewer values in their right columns may be prose with a number such as 5,000. */
const convincingValues = 3;

/** Whether the lines are rows, though a few have the wrong width: rows that were mended by hand have other faults too. */
function areMostlyRows(lines: string[][], { width }: Layout, valuesAt: () => number[]): boolean {
  const rows = lines.filter((cells) => cells.length === width);
  if ((lines[0]?.length ?? 0) < width || rows.length === lines.length || rows.length <= lines.length / 2)
    return false;
  if (valuesAt().length === 0) return rows.length >= convincingLines;
  const hasValues = (cells: string[]): boolean =>
    valuesAt().every((at) => isValue(cells[at]?.replaceAll('"', '')));
  const alike = rows.filter(hasValues).length;
  return alike > lines.length / 2 && alike * valuesAt().length >= convincingValues;
}

/**
 * Even a file that quotes its cells may have been mended by hand, so that two stray quotes make one cell of several
 * rows. One pattern finds the cells in quotes that span lines, and only those are cut up.
 */
export function watchSwallowedRows(layout: Layout, head: Head): SwallowWatcher {
  const delimiter = asBytes(layout.delimiter);
  const mark = literally(delimiter);
  const opening = `(?:${mark}|\\n) ?"`;
  const spanning = new RegExp(
    `${opening}[^"\\n]*(?:""[^"\\n]*)*\\n[^"]*(?:""[^"]*)*"(?=${mark}|[\\r\\n])`,
    'g',
  );
  const hasEnoughCells = new RegExp(`^(?:(?:(?!${mark})[^])*${mark}){${layout.width - 1}}`);
  const endsInOpening = new RegExp(`${opening}$`);
  const wholeCell = new RegExp(`(?<=^|${mark}) ?"[^"]*(?:""[^"]*)*"(?=${mark}|$)`, 'g');
  const cellsOf = (line: string): string[] => line.replace(wholeCell, quotedCell).split(delimiter);
  let places: number[] | undefined;
  function valuesAt(): number[] {
    const firstRows = (): string[][] =>
      firstRecords(head, layout.delimiter, layout.above + sampledRows)
        .slice(layout.above)
        .map(({ text }) => cellsOf(asBytes(text)));
    places ??= valueColumns(firstRows(), layout);
    return places;
  }
  let found: string | undefined;
  /** Starts with a line break. */
  let rest = '\n';

  function holdRows(lines: string[], isProse: boolean): boolean {
    const cells = lines.map(cellsOf);
    if (areRows(cells, isProse, layout, valuesAt)) return true;
    if (isProse) return false;
    // A cell such as `"Acme, Inc"` that lost one of its quotes makes its line too wide. Prose is as likely.
    const withoutProse = lines.map((line) => cellsOf(line.replaceAll(`${delimiter} `, ' ')));
    return areRows(withoutProse, true, layout, valuesAt) || areMostlyRows(cells, layout, valuesAt);
  }

  function search(text: string): void {
    for (const { 0: cell, index } of text.matchAll(spanning)) {
      const start = text.lastIndexOf('\n', index) + 1;
      const end = text.indexOf('\n', index + cell.length);
      // Most cells of several lines are ruled out by their last line.
      if (!hasEnoughCells.test(text.slice(text.lastIndexOf('\n', end - 1), end))) continue;
      const lines = text
        .slice(start, end)
        .split(/\r*\n/)
        .map((line) => line.replace(/\r$/, ''));
      const inside = cell.slice(cell.indexOf('"')).split(delimiter).slice(1);
      const isProse = inside.every((part) => /^[ \r\n]/.test(part));
      if (holdRows(lines.filter(Boolean), isProse)) found ??= lines[0];
    }
  }

  /** Where the next search must start: at a line whose quote may still be open, or else at the last line. */
  function resumeAt(text: string): number {
    const quote = text.lastIndexOf('"');
    const before = text.slice(Math.max(0, quote - delimiter.length - 1), quote + 1);
    const isOpen = quote >= 0 && endsInOpening.test(before) && text.length - quote < maxOpenBytes;
    return text.lastIndexOf('\n', isOpen ? quote : text.length);
  }

  return {
    found: () => found,
    watch({ bytes: piece, last, mayHaveQuote }) {
      if (found || layout.width === 1) return;
      if (rest.length > 2 * maxOpenBytes) rest = '\n';
      if (!rest.includes('"') && !mayHaveQuote) {
        const lastBreak = piece.lastIndexOf(piece.includes('\n') ? '\n' : '\r');
        rest = lastBreak < 0 ? rest + piece.toString('latin1') : piece.toString('latin1', lastBreak);
        return;
      }
      // Joining texts of this size takes new pages of memory, and four times as long as joining bytes.
      const parts = [Buffer.from(rest, 'latin1'), piece, Buffer.from(last ? '\n' : '')];
      const read = Buffer.concat(parts).toString('latin1');
      const text = read.includes('\r') ? read.replace(/\r(?!\r?\n)/g, '\n') : read;
      const wholeLines = text.slice(0, text.lastIndexOf('\n') + 1);
      search(wholeLines);
      rest = text.slice(resumeAt(wholeLines));
    },
  };
}

/** The watchers count no lines, since that would slow every file. So the file is read again to find `firstLine`. */
export async function swallowedRowsError(path: string, name: string, firstLine: string): Promise<DqError> {
  const input = createReadStream(path, 'latin1');
  let line = 0;
  for await (const text of createInterface({ input, crlfDelay: Infinity })) {
    line++;
    if (text === firstLine) break;
  }
  input.destroy();
  return new DqError(
    `Line ${line} of ${name} starts a cell in quotes whose lines look like rows. Mend the stray quote, or set quote: none if quotes are just text in this file, or quote: '"' if that is one cell.`,
  );
}

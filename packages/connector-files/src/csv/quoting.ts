import type { Head } from '../text-file.js';
import { isValue, type Layout } from './layout.js';
import { asBytes, createSplitter, literally } from './records.js';
import { type CellSyntax, quotedPattern } from './requote.js';
import { type Piece, shortRowBytes } from './skim.js';

/** So many cells in quotes, with none stray, show that a file quotes its cells even where none needs it. */
const convincingCells = 1000;

const doubled = quotedPattern({ quote: '"', escape: '"' });
const wholeCell = new RegExp(`^ ?${doubled} *$`);
const openCell = /^ ?"[^"]*(?:""[^"]*)*$/;

/** What the quotes of a file have shown so far. */
interface Evidence {
  /** `stray` is a cell such as `"Big" Joe`. */
  use?: 'quoting' | 'stray';
  escape?: CellSyntax['escape'];
  quotedCells: number;
  /** The lines of a cell in quotes that is not closed yet. Each could be a row. */
  open?: string[][];
  /** The first line of the first closed cell that held only lines that could be rows. */
  swallows?: string[];
}

/** Whether the lines of one row, cut at every delimiter, look as much like rows of their own. */
function couldBeRows([first = [], ...others]: string[][]): boolean {
  // With one column, only a closing quote that may mean inches tells.
  if (first.length === 1) return /\d"$/.test(others.at(-1)?.[0] ?? '');
  return !isValue(first[0]) || others.some(([cell]) => isValue(cell));
}

/** Weighs one line, cut at every delimiter. */
function weigh(cells: string[], width: number, seen: Evidence): void {
  if (cells.length !== width) {
    seen.use = 'quoting';
  } else if (seen.open) {
    seen.open.push(cells);
    const closing = cells.find((cell) => cell.replaceAll('""', '').includes('"'));
    if (closing === undefined) return;
    if (!wholeCell.test(`"${closing}`)) seen.use = 'stray';
    else if (couldBeRows(seen.open)) seen.swallows ??= seen.open[0];
    else seen.use = 'quoting';
    seen.open = undefined;
  } else {
    for (const cell of cells.filter((each) => /^ ?"/.test(each))) {
      const text = wholeCell.exec(cell)?.[1];
      if (text === undefined && openCell.test(cell)) seen.open = [cells];
      else if (text === undefined) seen.use ??= 'stray';
      else if (text.includes('"') || (++seen.quotedCells > convincingCells && !seen.swallows))
        seen.use ??= 'quoting';
    }
  }
}

/** Returns a test of which escape a line uses, if it is a whole row with only one of them. */
function createEscapeTest(
  delimiter: string,
  width: number,
): (line: string) => CellSyntax['escape'] | undefined {
  const mark = literally(delimiter);
  const rows = (['"', '\\'] as const).map((style) => {
    const cell = `(?: ?${quotedPattern({ quote: '"', escape: style })}|(?:(?!${mark})[^"])*)`;
    return { style, row: new RegExp(`^${cell}(?:${mark}${cell}){${width - 1}}$`) };
  });
  return (line) => {
    const fitting = rows.filter(({ row }) => row.test(line));
    return fitting.length === 1 ? fitting[0]?.style : undefined;
  };
}

export interface QuoteWatcher {
  watch(piece: Piece): void;
  /** How the file uses quotes. */
  conclude(isQuoteGiven: boolean): Pick<CellSyntax, 'quote' | 'escape'>;
  /** If the file can be read both with and without quotes, the first line where that matters. */
  doubtfulLine(): string | undefined;
}

/** Learns whether `"` quotes a file's cells or is just text. It looks only at pieces that may yet tell. */
export function watchQuotes({ delimiter: mark, width, above }: Layout): QuoteWatcher {
  const delimiter = asBytes(mark);
  const escapeOf = createEscapeTest(delimiter, width);
  const seen: Evidence = { quotedCells: 0 };
  let rest = '';
  let linesAbove = above;
  return {
    watch({ bytes: piece, last, mayHaveQuote }) {
      const holds = (text: string): boolean => (mayHaveQuote && piece.includes(text)) || rest.includes(text);
      const mayEscape = !seen.escape && holds('\\"');
      const mayTell = mayEscape || (!seen.use && (seen.open || holds('"')));
      const lastBreak = piece.lastIndexOf(piece.includes('\n') ? '\n' : '\r');
      const end = last ? piece.length : lastBreak + 1;
      const lines = mayTell && end ? (rest + piece.toString('latin1', 0, end)).split(/\r{0,2}\n|\r/) : [];
      rest = (end || rest.length > shortRowBytes ? '' : rest) + piece.toString('latin1', end);
      if (lines.at(-1) === '') lines.pop();
      for (const line of lines) {
        if (--linesAbove === 0 && wholeCell.test(line.split(delimiter)[0] ?? '')) seen.use = 'quoting';
        if (linesAbove >= 0 || line === '') continue;
        if (mayEscape && line.includes('\\"')) seen.escape ??= escapeOf(line);
        if (!seen.use && (seen.open || line.includes('"'))) weigh(line.split(delimiter), width, seen);
        if (seen.use && !mayEscape) break;
      }
      // The header lies in the first piece.
      linesAbove = 0;
    },
    doubtfulLine: () => (seen.use ? undefined : seen.swallows?.join(delimiter)),
    conclude(isQuoteGiven) {
      if (seen.escape === '\\') return { quote: '"', escape: '\\' };
      if (isQuoteGiven) return { quote: '"', escape: '"' };
      const neverClosed = !seen.use && seen.open && seen.quotedCells === 0;
      if (delimiter === '\t' && (seen.use === 'stray' || neverClosed)) return { quote: '', escape: '"' };
      return { quote: '"', escape: '"' };
    },
  };
}

/** Whether every cell of the first rows is in quotes. */
export function quotesEveryCell(head: Head, { above }: Layout, syntax: CellSyntax): boolean {
  const mark = literally(syntax.delimiter);
  const row = new RegExp(`^(?: ?${quotedPattern(syntax)}(?:${mark}|$))*$`);
  const records = createSplitter(syntax.delimiter)(head.text, head.complete);
  return records.slice(above).every(({ text }) => row.test(text));
}

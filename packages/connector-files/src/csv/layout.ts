import { DqError, type ScopeNote } from '@dq/core';
import { plural } from '@dq/core/support';
import { parse } from 'csv-parse/sync';
import type { ReadOptions } from '../options.js';
import type { Head } from '../text-file.js';
import { createSplitter, type RawRecord } from './records.js';

/** Where a CSV file's table starts and how it is cut. Nothing here guesses a value's type. */
export interface Layout {
  delimiter: string;
  /** Rows above the data, the header included. */
  above: number;
  names: string[];
  /** Cells in a row. Those past the names are empty, as when every line ends with the delimiter. */
  width: number;
  /** Set where a space follows every delimiter. */
  spaced: boolean;
  scope: ScopeNote[];
}

interface Reading {
  delimiter: string;
  records: RawRecord[];
  rows: string[][];
  /** The first row that could be a header of several columns, or -1. */
  header: number;
  /** The share of the rows below it that have its width. */
  fit: number;
}

const delimiters = [',', '\t', ';', '|'];
const sampledRows = 200;
const pieceLength = 1 << 15;

const filled = (row: string[]): number => row.filter((cell) => cell.trim()).length;
const hasText = (row: string[]): boolean => row.some((cell) => cell.trim());
export const isValue = (cell: string | undefined): boolean => /^[-+]?\d[\d.,:/ -]*$/.test(cell?.trim() ?? '');

function cells(row: string, delimiter: string): string[] {
  if (!row.includes('"')) return row.split(delimiter);
  const options = { delimiter, record_delimiter: '\0\n', relax_quotes: true, skip_records_with_error: true };
  // DuckDB allows one space before an opening quote, and csv-parse does so only if it may trim.
  const found: string[][] = parse(row, {
    ...options,
    ltrim: row.includes(`${delimiter} "`) && delimiter !== '\t',
  });
  return found[0] ?? row.split(delimiter);
}

export function firstRecords({ text, complete }: Head, delimiter: string, count: number): RawRecord[] {
  const split = createSplitter(delimiter);
  const records: RawRecord[] = [];
  for (let at = 0; at < text.length && records.length < count; at += pieceLength) {
    records.push(...split(text.slice(at, at + pieceLength), complete && at + pieceLength >= text.length));
  }
  return records.slice(0, count);
}

function read(head: Head, delimiter: string, from: number): Reading {
  const records = firstRecords(head, delimiter, from + sampledRows);
  const rows = records.map((record, i) => (i < from ? [] : cells(record.text, delimiter)));
  const body = rows.slice(from).filter(hasText);
  const counts = new Map<number, number>();
  for (const { length } of body) counts.set(length, (counts.get(length) ?? 0) + 1);
  const [width = 0] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [];
  // A title has one cell, or a few in a wide table, though a spreadsheet pads it with delimiters.
  const isTitle = (row: string[]): boolean =>
    (filled(row) === 1 && Boolean(row[0]?.trim())) || filled(row) <= width / 3;
  const header = rows.findIndex((row, i) => i >= from && row.length > 1 && !isTitle(row));
  const below = rows.slice(header + 1).filter(hasText);
  const fitting = below.filter((row) => row.length === rows[header]?.length).length;
  return { delimiter, records, rows, header, fit: below.length ? fitting / below.length : 1 };
}

/** Prefers the delimiter that splits the earliest row, then the one that splits the rows evenly. */
function choose(readings: Reading[], file: string): Reading | undefined {
  const score = ({ fit, header }: Reading): number => (fit > 0.5 ? 1000 : 0) - header * 2 + fit;
  const [best, next] = readings.filter(({ header }) => header >= 0).sort((a, b) => score(b) - score(a));
  const width = ({ rows, header }: Reading): number => rows[header]?.length ?? 0;
  if (!best || !next || score(best) !== score(next)) return best;
  if (next.delimiter === '\t') return next;
  if (best.delimiter === '\t' || width(best) >= 2 * width(next)) return best;
  if (width(next) >= 2 * width(best)) return next;
  throw new DqError(
    `${file} could be separated by ${best.delimiter} or by ${next.delimiter}. Set delimiter.`,
  );
}

/** What speaks for the rows above `header` being a title. Without two signs, they may be a header and data. */
function signsOfTitle({ rows, header }: Reading, first: number, isUsualDelimiter: boolean): number {
  const above = rows.slice(first, header);
  const texts = above.flatMap((row) => row.find((cell) => cell.trim())?.trim() ?? []);
  const below = rows.slice(header + 1);
  const namesValues = (rows[header] ?? []).some((name, i) => {
    const column = below.map((row) => row[i]).filter(Boolean);
    return !isValue(name) && column.filter(isValue).length > column.length / 2;
  });
  const standsApart = !hasText(above.at(-1) ?? []);
  const isOneHeading = texts.length === 1 && /^\p{Lu}.{3}/u.test(texts[0] ?? '');
  const isProse = texts.every((text) => /[ :]/.test(text));
  return [
    namesValues,
    standsApart,
    isProse || (isOneHeading && (namesValues || standsApart)),
    isProse && /^\P{Ll}\S* \S+ \S/u.test(texts[0] ?? ''),
    // Neither a table of one column nor one of the header's width could hold all the rows.
    isUsualDelimiter && above.every((row) => row.length !== rows[header]?.length),
  ].filter(Boolean).length;
}

/** The row of the header, and whether those above it could still be data. */
function findHeader(
  reading: Reading,
  first: number,
  file: string,
  isUsualDelimiter: boolean,
): { skip: number; doubtful?: boolean } {
  const { rows, header, fit } = reading;
  const names = rows[header];
  if (header <= first || !names) return { skip: first };
  const wordy = !isValue(names[0]) && names.filter(isValue).length < names.length / 2;
  const hasRows = rows.slice(header + 1).some(hasText);
  if (!wordy || !hasRows || fit < 0.9) return { skip: first };
  const signs = signsOfTitle(reading, first, isUsualDelimiter);
  if (signs >= 2) return { skip: header, doubtful: signs === 2 };
  throw new DqError(
    `${file} may have a title above its header, or may start with its header. Set skip: ${header} for a title, or skip: ${first}.`,
  );
}

/** `doubtful` lines might have been data. */
function skippedNote(count: number, file: string, doubtful = false): ScopeNote {
  const text = `passed over ${plural(count, 'line')} above the header of ${file}`;
  return doubtful
    ? { kind: 'left_out', object: 'line', names: [count > 1 ? `1-${count}` : '1'], text }
    : { kind: 'leniency', name: 'skip', default: true, text };
}

function headerNames(row: string[], file: string): string[] {
  const names = row.map((cell) => cell.trim());
  if (isValue(names[0])) {
    throw new DqError(
      `${file} starts with values, not names. Name its columns with fieldnames, adding skip: 1 if that row is a header after all.`,
    );
  }
  return names.slice(0, names.findLastIndex(Boolean) + 1).map((name, i) => name || `column_${i + 1}`);
}

/** Empty cells past the last name are allowed only if every row has them. In one row, they hint at a shift. */
function widthOf(names: string[], below: string[][]): number {
  const rows = below.filter(hasText);
  const width = rows[0]?.length ?? 0;
  const padded = rows.every((row) => row.length === width && !row.slice(names.length).some(Boolean));
  return padded ? Math.max(width, names.length) : names.length;
}

export function findLayout(head: Head, file: string, options: ReadOptions): Layout {
  // Excel reads, and some exports write, a first line that names the delimiter.
  const declared = /^"?sep=(.)"?[\r\n]/i.exec(head.text)?.[1];
  const from = options.skip ?? (declared ? 1 : 0);
  const given = options.delimiter ?? declared;
  const usual = given || (/\.(tsv|tab)(\.gz)?$/i.test(file) ? '\t' : ',');
  const { fieldnames } = options;
  // A delimiter that the text lacks gives one column, which only fieldnames could ask for.
  const possible = delimiters.filter((each) => each === usual || fieldnames || head.text.includes(each));
  const readings = (given ? [given] : possible).map((delimiter) => read(head, delimiter, from));
  const plain = readings.find(({ delimiter }) => delimiter === usual);
  if (fieldnames) {
    const fits = readings.find(({ rows }) => rows.find(hasText)?.length === fieldnames.length);
    const { delimiter = ',', rows = [] } = fits ?? plain ?? {};
    return {
      delimiter,
      above: from,
      names: fieldnames,
      width: widthOf(fieldnames, rows),
      spaced: false,
      // One skipped line is the header that the names replace.
      scope: from > 1 ? [skippedNote(from, file, true)] : [],
    };
  }
  const first = plain?.rows.findIndex((row) => /[^\s,;|]/.test(row.join(''))) ?? -1;
  if (!plain || first < 0) {
    throw new DqError(
      head.complete
        ? `${file} is empty. A CSV file needs at least a header.`
        : `${file} has no whole header in its first megabyte. Look for a quote that is never closed, or set fieldnames.`,
    );
  }
  const best = choose(readings, file) ?? plain;
  const { skip, doubtful } =
    options.skip === undefined ? findHeader(best, first, file, best === plain) : { skip: first };
  const { delimiter, rows, records } = (best.rows[skip]?.length ?? 0) > 1 ? best : plain;
  const header = rows[skip] ?? [];
  const names = headerNames(header, file);
  if (header.some((cell) => /^ ?"[^"]*[\r\n]/.test(cell))) {
    throw new DqError(`The header of ${file} has a quote that is never closed.`);
  }
  const written = (records[skip]?.text ?? '').replace(/"[^"]*"/g, '_').split(delimiter);
  const spaced =
    !given && names.length > 1 && written.slice(1, names.length).every((cell) => /^ \S/.test(cell));
  // Values under a header that ends in delimiters are columns without names.
  const below = rows.slice(skip + 1);
  const used = Math.max(0, ...below.map((row) => row.slice(0, header.length).findLastIndex(Boolean) + 1));
  for (let i = names.length; i < used; i++) names.push(`column_${i + 1}`);
  const scope = skip > first || options.skip ? [skippedNote(skip, file, doubtful)] : [];
  if (spaced) {
    const text = `dropped the space after each delimiter in ${file}; set delimiter to keep it`;
    scope.push({ kind: 'leniency', name: 'delimiter', default: true, text });
  }
  return { delimiter, above: skip + 1, names, width: widthOf(names, below), spaced, scope };
}

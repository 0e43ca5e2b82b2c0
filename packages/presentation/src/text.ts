import type { Cell, Finding } from '@dq/core';

const named: Record<string, string> = { '\n': '\\n', '\t': '\\t', '\r': '\\r' };

/** A character by its number, as in `\u00ad`. */
export function spellOut(character: string): string {
  const digits = (character.codePointAt(0) ?? 0).toString(16).padStart(4, '0');
  return named[character] ?? (digits.length > 4 ? `\\u{${digits}}` : `\\u${digits}`);
}

/** Spells out control and invisible characters, so that data can neither move a cursor nor reorder a line. */
export const inert = (text: string): string =>
  text.replace(
    /[\p{Cc}\p{Cs}\u00a0\u00ad\u061c\u2000-\u200b\u200e\u200f\u2028-\u202f\u205f-\u2069\ufeff\ufffe\uffff]/gu,
    spellOut,
  );

/** An accent that stands apart from its letter looks like one that does not, so it is spelled out. */
const withAccentsShown = (text: string): string =>
  text.replace(/\p{L}[\u0300-\u036f]/gu, (pair) =>
    pair.normalize() === pair ? pair : pair.replace(/\p{M}/u, spellOut),
  );

/** Like `inert`, for text whose line breaks are its layout, such as SQL. */
export function inertLines(text: string): string {
  return text.replaceAll('\t', '  ').split(/\r?\n/).map(inert).join('\n');
}

export const bars = '▁▂▃▄▅▆▇█';

export function isHistogram(cell: Cell): boolean {
  return cell !== null && /^ *[▁-█][▁-█ ]*$/.test(cell);
}

export type ColumnKind = 'number' | 'histogram' | 'value';

/**
 * Quotes text that would otherwise look like NULL, like nothing, or like its trimmed self. Given its column's
 * `kind`, a cell that only lacks a number or a histogram is left blank.
 */
export function showCell(cell: Cell, kind: ColumnKind = 'value'): string {
  if ((kind === 'number' && cell === '') || (kind === 'histogram' && !cell?.trim())) return '';
  if (cell === null) return 'NULL';
  const text = withAccentsShown(inert(cell));
  return /^(NULL)?$|^ | $/.test(cell) && !isHistogram(cell) ? `"${text}"` : text;
}

export function isNumber(text: string): boolean {
  return /^[-+]?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?(e[-+]?\d+)?%?$/i.test(text);
}

/** How a column is laid out: as its finding declares, or else by the look of its cells. */
export function columnKind({ rows, kinds }: Pick<Finding, 'rows' | 'kinds'>, index: number): ColumnKind {
  const cells = rows.flatMap((row) => row[index] || []);
  if (cells.length === 0) return 'value';
  if (['count', 'share', 'estimate'].includes(kinds?.[index] ?? '')) return 'number';
  if (cells.every(isHistogram)) return 'histogram';
  return cells.every((cell) => isNumber(cell.replace(/^[~≈]/, ''))) ? 'number' : 'value';
}

/** Splits `text` into what it shares with `other` at its start, the rest, and what they share at their end. */
export function splitAtDifference(text: string, other: string): [string, string, string] {
  const [own, theirs] = [[...text], [...other]];
  const most = Math.min(own.length, theirs.length);
  let start = 0;
  while (start < most && own[start] === theirs[start]) start++;
  let tail = 0;
  while (tail < most - start && own.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
  const end = own.length - tail;
  return [own.slice(0, start).join(''), own.slice(start, end).join(''), own.slice(end).join('')];
}

/** Whether the first column says which side each row is from. */
export const hasSides = ({ kinds }: Pick<Finding, 'kinds'>): boolean => kinds?.[0] === 'side';

/** Whether the row at `index` and the next are one row's two sides. */
export function startsPair({ kinds = [], rows, marks }: Omit<Finding, 'title'>, index: number): boolean {
  const side = kinds.indexOf('side');
  const marked = Boolean(marks?.[index]?.length || marks?.[index + 1]?.length);
  return marked && rows[index]?.[side] === 'source' && rows[index + 1]?.[side] === 'target';
}

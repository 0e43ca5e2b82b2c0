import { type Cell, Decimal, type Result } from '@dq/core';
import { isNumber, showCell, tableLabel } from '@dq/presentation';

const collator = new Intl.Collator('en', { numeric: true });

export const wordsOf = (search: string): string[] => search.toLowerCase().split(/\s+/).filter(Boolean);

/** A cell is found both as it is and as it is shown. */
function textOf(cell: Cell | undefined): string {
  if (cell === undefined) return '';
  const shown = showCell(cell);
  return (cell === null || shown === cell ? shown : `${shown}\n${cell}`).toLowerCase();
}

export const searchText = (cells: (Cell | undefined)[]): string => cells.map(textOf).join('\n');

export const hasWords = (text: string, words: string[]): boolean =>
  words.every((word) => text.includes(word));

const resultTexts = new WeakMap<Result, string>();

/** All that the file holds of a result, its sample rows included. */
export function resultText(result: Result): string {
  const { name, message, description = '', findings, groups = [] } = result;
  const text =
    resultTexts.get(result) ??
    searchText([
      ...[tableLabel(result), name, message, description].filter(Boolean),
      ...groups.map((group) => group.name),
      ...findings.flatMap(({ rows }) => rows.flat()),
    ]);
  resultTexts.set(result, text);
  return text;
}

/** The digits of a number, an estimate or a share. */
function numberIn(text: string): string | undefined {
  const bare = text.replace(/^[~≈]/, '');
  return isNumber(bare) ? bare.replace(/^\+|[,%]/g, '') : undefined;
}

/** Floats order most numbers. Those that they cannot tell apart are compared exactly. */
const compareNumbers = (a: string, b: string): number =>
  Math.sign(Number(a) - Number(b)) || (a === b ? 0 : Decimal(a).cmp(b));

/** Numbers come in order of size, before any text. */
export function compareCells(a: Cell | undefined, b: Cell | undefined): number {
  if (!a || !b) return Number(Boolean(a)) - Number(Boolean(b));
  const [x, y] = [numberIn(a), numberIn(b)];
  if (x && y) return compareNumbers(x, y);
  if (x || y) return x ? -1 : 1;
  // To a collator, 00.5 seconds come before 00.25.
  return isDate(a) && isDate(b) ? Number(a > b) - Number(a < b) : collator.compare(a, b);
}

const isDate = (text: string): boolean => /^\d{4}-\d\d/.test(text);

const signs: Record<string, number[]> = {
  '<': [-1],
  '<=': [-1, 0],
  '=': [0],
  '>=': [0, 1],
  '>': [1],
  '!=': [-1, 1],
};

/** Nothing where the two have no order, as a number and a word. */
function orderOf(cell: Cell | undefined, bound: string): number | undefined {
  if (!cell) return cell !== undefined && showCell(cell).toLowerCase() === bound ? 0 : undefined;
  const text = cell.toLowerCase();
  // A date stands for its whole day, and a year for all its days.
  if (isDate(cell) && /^\d{4}(-|$)/.test(bound))
    return Math.sign(compareCells(text.replace('t', ' ').slice(0, bound.length), bound.replace('t', ' ')));
  if (Boolean(numberIn(cell)) !== Boolean(numberIn(bound))) return undefined;
  return Math.sign(compareCells(text, bound));
}

/** A column's filter is text to look for, or a comparison, such as `> 0`, `>= 2026-03-01` or `!= pass`. */
export function passesFilter(filter: string, cell: Cell | undefined): boolean {
  const wanted = filter.trim().toLowerCase();
  const [, operator, bound] = /^([<>!]?=|[<>])\s*(.*)$/.exec(wanted) ?? [];
  // A comparison that is still being typed hides nothing.
  if (bound === '' || textOf(cell).includes(wanted)) return true;
  if (!operator || !bound) return Boolean(cell && numberIn(cell)?.includes(wanted));
  const order = orderOf(cell, bound);
  return order === undefined ? operator === '!=' : (signs[operator]?.includes(order) ?? false);
}

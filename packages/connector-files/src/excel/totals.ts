import { DqError } from '@dq/core';
import type { ReadContext } from '../relation.js';
import type { Header } from './header.js';
import { columnLetters } from './range.js';
import type { SheetCell, SheetRow } from './rows.js';
import type { Area, Scan } from './scan.js';

const sumOfRange = /^\+?(?:SUM\(|SUBTOTAL\(\d+,)([A-Z]+)\d+:\1(\d+)\)$/i;

/** Whether a cell is nothing but the total of cells above it. */
function sumsCellsAbove({ formula = '', column }: SheetCell, row: number): boolean {
  const [, letters, bottom] = sumOfRange.exec(formula.replace(/[$\s]/g, '')) ?? [];
  return letters?.toUpperCase() === columnLetters(column) && Number(bottom) < row;
}

/** A row with more typed into it than a label may be data, beside the total of another table. */
export function sumsRowsAbove(cells: SheetCell[], row: number): boolean {
  if (!cells.some((cell) => cell.formula && sumsCellsAbove(cell, row))) return false;
  const typed = cells.filter(({ formula }) => formula === undefined);
  return typed.length <= 1 && typed.every(({ type }) => type === 'text');
}

/** This is what Excel writes in the total row of one of its tables. */
const totalsTable = ({ cells }: SheetRow): boolean =>
  cells.some(({ formula = '' }) => /^SUBTOTAL\(1\d\d,\s*[^[(]*\[[^@#[]+\]\)$/i.test(formula));

function looksLikeTotals({ cells }: SheetRow): boolean {
  const sumsColumn = /\b(SUBTOTAL\(|SUM\(\$?([A-Z]+)\$?\d+:\$?\2\$?\d+\)|SUM\(\w*\[[^@#[]+\]\))/i;
  const isLabelled = /^\s*((grand|sub) ?)?(totals?|sum)\b/i.test(cells[0]?.value ?? '');
  return isLabelled || cells.some(({ formula = '' }) => sumsColumn.test(formula));
}

/** The numbers of the rows to pass over. Without the option `totals`, only a formula proves that a row is one. */
export function findTotals(
  { label }: Area,
  scan: Scan,
  header: Header,
  { options, dryRun }: ReadContext,
): Set<number> {
  if (options.totals === 'keep') return new Set();
  const totals = new Set([...scan.sums].filter((row) => row > header.row));
  const [before, last] = scan.lastRows;
  // A dry run has not read to the end.
  if (dryRun || !before || !last || before.number <= header.row || totals.has(last.number)) return totals;
  if (!looksLikeTotals(last) || (looksLikeTotals(before) && !totals.has(before.number))) return totals;
  if (options.totals === 'skip' || totalsTable(last)) return totals.add(last.number);
  throw new DqError(
    `Row ${last.number} of ${label} looks like totals. Set totals: skip to pass over it, or totals: keep to count it as a row.`,
  );
}

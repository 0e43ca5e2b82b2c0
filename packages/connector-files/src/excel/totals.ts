import { DqError, listNames } from '@dq/core';
import type { ReadContext } from '../relation.js';
import type { Header } from './header.js';
import { columnLetters } from './range.js';
import type { SheetCell, SheetRow } from './rows.js';
import type { Area, Scan } from './scan.js';
import { findTypedTotals } from './typed-totals.js';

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

/** The last row, if it looks like totals and the row above it does not. */
function lastRowOfTotals({ lastRows }: Scan, header: Header, known: Set<number>): SheetRow | undefined {
  const [before, last] = lastRows;
  if (!before || !last || before.number <= header.row || !looksLikeTotals(last)) return undefined;
  return looksLikeTotals(before) && !known.has(before.number) ? undefined : last;
}

/** The numbers of the rows to pass over. Without the option `totals`, only a formula proves that a row is one. */
export async function findTotals(
  { label }: Area,
  scan: Scan,
  header: Header,
  { options, dryRun }: ReadContext,
): Promise<Set<number>> {
  if (options.totals === 'keep') return new Set();
  const proved = new Set([...scan.sums].filter((row) => row > header.row));
  // A dry run has not read to the end.
  if (dryRun) return proved;
  const mayHaveTyped = [...scan.possibleTotals.keys()].some((row) => row > header.row);
  const typed = mayHaveTyped ? await findTypedTotals(scan.rows(), header.row, proved) : [];
  const all = new Set([...proved, ...typed]);
  const last = lastRowOfTotals(scan, header, all);
  if (last) all.add(last.number);
  if (last && totalsTable(last)) proved.add(last.number);
  const totals = [...all].sort((a, b) => a - b);
  const doubtful = totals.filter((row) => !proved.has(row)).map(String);
  if (doubtful.length === 0 || options.totals === 'skip') return new Set(totals);
  throw new DqError(
    doubtful.length === 1
      ? `Row ${doubtful[0]} of ${label} looks like totals. Set totals: skip to pass over it, or totals: keep to count it as a row.`
      : `Rows ${listNames(doubtful)} of ${label} look like totals. Set totals: skip to pass over them, or totals: keep to count them as rows.`,
  );
}

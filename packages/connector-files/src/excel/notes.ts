import type { ScopeNote } from '@dq/core';
import { plural } from '@dq/core/support';
import type { Header } from './header.js';
import { columnLetters } from './range.js';
import type { SheetRow } from './rows.js';
import type { Area, Scan } from './scan.js';

const reading = (text: string): ScopeNote => ({ kind: 'reading', text });

const leftOut = (reason: string, text: string): ScopeNote => ({
  kind: 'left_out',
  object: 'line',
  names: [],
  reason,
  text,
});

/** Whether a row is labelled as a total, or adds up the cells above it. */
function looksLikeTotals({ cells }: SheetRow): boolean {
  const sumsColumn = /\b(SUBTOTAL\(|SUM\(\$?([A-Z]+)\$?\d+:\$?\2\$?\d+\)|SUM\(\w*\[[^@#[]+\]\))/i;
  const isLabelled = /^((grand|sub) ?)?(totals?|sum)\b/i.test(cells[0]?.value ?? '');
  return isLabelled || cells.some(({ formula = '' }) => sumsColumn.test(formula));
}

function totalsNotes({ lastRows: [before, last] }: Scan, { row, columns }: Header): ScopeNote[] {
  if (!before || !last || before.number <= row || !looksLikeTotals(last) || looksLikeTotals(before))
    return [];
  const range = `${columnLetters(Math.min(...columns))}${Math.max(row, 1)}:${columnLetters(Math.max(...columns))}${before.number}`;
  return [
    reading(`row ${last.number} looks like totals, and counts as a row; set range: ${range} to leave it out`),
  ];
}

/** What a verdict may turn on, so that its message says it too. */
export function weightyNotes({ workbook }: Area, scan: Scan, header: Header, emptyRows: number): ScopeNote[] {
  const notes = [...header.scope, ...totalsNotes(scan, header)];
  const [errors, outside] = [scan.seen.get('error'), scan.seen.get('outside')];
  const merged = scan.merged.filter(({ bottom }) => bottom > header.row);
  if (emptyRows)
    notes.push(
      leftOut(
        'empty',
        `passed over ${plural(emptyRows, 'empty row')}; set empty_rows: keep for rows of NULLs`,
      ),
    );
  if (outside) notes.push(leftOut('range', `passed over ${plural(outside.count, 'row')} below the range`));
  if (errors)
    notes.push(reading(`read ${plural(errors.count, 'error cell')} as text, the first in ${errors.first}`));
  if (merged[0]) {
    const first = columnLetters(merged[0].left) + merged[0].top;
    notes.push(reading(`merged cells, as at ${first}, have their value in the first cell only`));
  }
  if (workbook.awaitsCalculation && scan.seen.has('formula'))
    notes.push(
      reading('the workbook asks to be recalculated, so the stored values of formulas may be stale'),
    );
  return notes;
}

/** What only the scope says. */
export function lesserNotes({ sheet }: Area, scan: Scan, { columns }: Header): ScopeNote[] {
  const hiddenRows = scan.seen.get('hidden row')?.count;
  const hiddenColumns = columns.filter((column) =>
    scan.hiddenColumns.some(({ left, right }) => column >= left && column <= right),
  ).length;
  const texts = [
    sheet.isHidden && `read the hidden sheet ${sheet.name}`,
    hiddenRows && `read ${plural(hiddenRows, 'hidden row')} too`,
    hiddenColumns && `read ${plural(hiddenColumns, 'hidden column')} too`,
    scan.seen.has('formula') && 'formulas read as their stored values',
    scan.seen.has('percent') && 'percentages read as fractions of 1',
    scan.rounded.has('formula') && "formulas' values rounded to the 15 digits that Excel shows",
    scan.rounded.has('time') && 'times rounded to the millisecond',
  ];
  return texts.flatMap((text) => (text ? reading(text) : []));
}

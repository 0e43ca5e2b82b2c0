import { listNames, type ScopeNote } from '@dq/core';
import { plural } from '@dq/core/support';
import type { Header } from './header.js';
import { columnLetters } from './range.js';
import type { Area, Scan } from './scan.js';

const reading = (text: string): ScopeNote => ({ kind: 'reading', text });

const rowList = (rows: number[]): string =>
  `${rows.length > 1 ? 'rows' : 'row'} ${listNames(rows.map(String))}`;

const leftOut = (reason: string, text: string): ScopeNote => ({
  kind: 'left_out',
  object: 'line',
  names: [],
  reason,
  text,
});

/** What a verdict may turn on. These come first in the scope, and each names its file if there are several. */
export function weightyNotes(
  { workbook }: Area,
  scan: Scan,
  header: Header,
  emptyRows: number,
  totals: Set<number>,
): ScopeNote[] {
  const notes = [...header.scope];
  const [errors, outside] = [scan.seen.get('error'), scan.seen.get('outside')];
  const merged = scan.merged.filter(({ bottom }) => bottom > header.row);
  if (totals.size > 0)
    notes.push(
      leftOut('totals', `passed over the totals in ${rowList([...totals])}; set totals: keep to count them`),
    );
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

/** The rest of how a sheet was read. */
export function lesserNotes(
  { sheet }: Area,
  scan: Scan,
  { columns, row }: Header,
  totals: Set<number>,
): ScopeNote[] {
  const labelled = [...scan.possibleTotals].flatMap(([number, hasLabel]) =>
    hasLabel && number > row && !totals.has(number) ? number : [],
  );
  const hiddenRows = scan.seen.get('hidden row')?.count;
  const hiddenColumns = columns.filter((column) =>
    scan.hiddenColumns.some(({ left, right }) => column >= left && column <= right),
  ).length;
  const texts = [
    sheet.isHidden && `read the hidden sheet ${sheet.name}`,
    hiddenRows && `read ${plural(hiddenRows, 'hidden row')} too`,
    hiddenColumns && `read ${plural(hiddenColumns, 'hidden column')} too`,
    labelled.length > 0 && `read as data, despite a word such as Total: ${rowList(labelled)}`,
    scan.seen.has('formula') && 'formulas read as their stored values',
    scan.seen.has('percent') && 'percentages read as fractions of 1',
    scan.rounded.has('number') && 'calculated values rounded to the 15 digits that Excel shows',
    scan.rounded.has('time') && 'times rounded to the millisecond',
  ];
  return texts.flatMap((text) => (text ? reading(text) : []));
}

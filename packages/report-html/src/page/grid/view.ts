import type { Status } from '@dq/core';
import { statusOrder } from '@dq/presentation';
import { compareCells, hasWords, passesFilter, searchText } from '../query.js';
import type { GridData, GridRow } from './model.js';

/** How the reader has narrowed and ordered one grid. */
export interface View {
  /** By a column's position. */
  filters: Record<number, string>;
  status?: Status;
  sort?: { index: number; descending: boolean };
}

/** A heading sorts up, then down, and then not at all. */
export function nextSort({ sort }: View, index: number): View['sort'] {
  if (sort?.index !== index) return { index, descending: false };
  return sort.descending ? undefined : { index, descending: true };
}

const rankOf = ({ status }: GridRow): number => (status ? statusOrder.indexOf(status) : 0);

export const rowMatches = ({ cells, hiddenText }: GridRow, words: string[]): boolean =>
  words.length === 0 || hasWords(`${searchText(cells)}\n${hiddenText?.() ?? ''}`, words);

export function rowsInView<Row extends GridRow>(data: GridData<Row>, view: View, words: string[]): Row[] {
  const { filters, status, sort } = view;
  const kept = data.rows.filter(
    (row) =>
      (!status || row.status === status) &&
      Object.entries(filters).every(([index, filter]) => passesFilter(filter, row.cells[Number(index)])) &&
      rowMatches(row, words),
  );
  if (!sort) return kept;
  const { index, descending } = sort;
  const compare = (a: Row, b: Row): number =>
    data.columns[index]?.kind === 'status'
      ? rankOf(a) - rankOf(b)
      : compareCells(a.cells[index], b.cells[index]);
  return kept.sort((a, b) => (descending ? compare(b, a) : compare(a, b)));
}

import type { Cell, Sql, Table } from '@dq/core';
import { decodeRows } from '@dq/core/support';
import { select } from './select.js';

export const maxCharacters = 64 * 2 ** 20;
const maxFirstRows = 100;

/** How often each value occurs, column by column, in the rows that were read. */
export interface CountedRows {
  rows: number;
  /** Whether the rows ran out before a limit was reached. */
  complete: boolean;
  counts: Map<string, number>[];
  /** The row at which each of a column's first values was met, in the order of its `counts`. */
  firstRows: number[][];
}

export function sumOfCounts(counts: Map<string, number>): number {
  let sum = 0;
  for (const count of counts.values()) sum += count;
  return sum;
}

export function headStatement(table: Table, texts: Sql[], limit: number): Sql {
  return table.database.dialect.limit(select(table, texts), limit + 1);
}

/** Counts about `limit` rows at most, and fewer if their values are very long. */
export async function countCells(
  batches: AsyncIterable<Cell[][]> | Cell[][][],
  width: number,
  limit: number,
): Promise<CountedRows> {
  const counts = Array.from({ length: width }, () => new Map<string, number>());
  const firstRows = counts.map((): number[] => []);
  let rows = 0;
  let held = 0;
  function record(cell: Cell, column: number): void {
    const known = counts[column];
    if (cell === null || !known) return;
    const seen = known.get(cell) ?? 0;
    known.set(cell, seen + 1);
    if (seen) return;
    held += cell.length;
    if (known.size <= maxFirstRows) firstRows[column]?.push(rows);
  }
  for await (const batch of batches) {
    for (const row of batch) {
      row.forEach(record);
      rows++;
    }
    if (held > maxCharacters) return { rows, counts, firstRows, complete: false };
  }
  return { rows, counts, firstRows, complete: rows <= limit };
}

export function readCounts(table: Table, texts: Sql[], limit: number): Promise<CountedRows> {
  const lines = table.database.export(headStatement(table, texts, limit));
  return countCells(decodeRows(lines), texts.length, limit);
}

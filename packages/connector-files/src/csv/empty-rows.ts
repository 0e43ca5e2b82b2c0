import { open } from 'node:fs/promises';
import { type Sql, sql } from '@dq/core';
import type { ReadOptions } from '../options.js';
import type { Layout } from './layout.js';

const chunkBytes = 1 << 20;

async function containsAny(path: string, texts: string[]): Promise<boolean> {
  const wanted = texts.map((text) => Buffer.from(text));
  const overlap = Math.max(...wanted.map(({ length }) => length));
  const buffer = Buffer.allocUnsafe(chunkBytes + overlap);
  const file = await open(path);
  try {
    for (let position = 0; ; position += chunkBytes) {
      const { bytesRead } = await file.read(buffer, 0, buffer.length, position);
      if (bytesRead === 0) return false;
      if (wanted.some((bytes) => buffer.subarray(0, bytesRead).includes(bytes))) return true;
    }
  } finally {
    await file.close();
  }
}

/**
 * Whether `emptyRowFilter` is needed. It makes every scan build the cells of every column, which costs more than
 * one search of the file's bytes for a row that starts with an empty cell.
 */
export async function needsEmptyRowFilter(
  path: string,
  layout: Layout,
  options: ReadOptions,
): Promise<boolean> {
  if (options.empty_rows === 'keep') return false;
  if (layout.names.length === 1) return options.empty_rows === 'skip';
  if (layout.above === 0) return true;
  const starts = [layout.delimiter, '""', ' '];
  return containsAny(
    path,
    starts.flatMap((start) => [`\n${start}`, `\r${start}`]),
  );
}

/**
 * A line of nothing but delimiters is a spreadsheet's empty row or a database's row of NULLs. Dropping it could
 * pass a check wrongly and keeping it could fail one wrongly, so the user must say which.
 */
export function emptyRowFilter(cells: Sql[], file: string, options: ReadOptions): Sql {
  const empty = sql.and(cells.map((cell) => sql`${cell} = ''`));
  const message = `${file} has lines with only delimiters. Set empty_rows: skip to pass over them, or empty_rows: keep if they are rows of NULLs.`;
  return sql`CASE WHEN ${empty} THEN ${options.empty_rows ? sql`false` : sql`error(${message})`} ELSE true END`;
}

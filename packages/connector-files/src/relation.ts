import { type Cell, type ColumnInfo, DqError, type ScopeNote, type Sql, sql } from '@dq/core';
import type { StoredBlock } from '@dq/core/connector';
import type { Scratch } from '@dq/core/support';
import pLimit from 'p-limit';
import type { CsvRecords } from './csv/stored.js';
import type { ReadOptions } from './options.js';
import type { RowSource } from './sources/text.js';
import type { DataFile } from './store.js';

/** What a format's reader makes of a table's files. */
export interface Relation {
  /** Each column's `sql` reads it from `rows`. */
  columns: (ColumnInfo & { sql: Sql })[];
  /** `FROM …`. It has a column `dq_file` with each row's path, when the reader is asked for one. */
  rows: Sql;
  exactRows?: bigint;
  records?: CsvRecords;
  /** An expression for a row's position in `rows`, from 0. A filter on it spares reading the other rows. */
  position?: Sql;
  /** Where the file keeps a column. */
  blocksOf?(name: string): Promise<StoredBlock[]>;
  /** Where the rows are in the files. It is given the table's columns, with those that folders add. */
  source?(columns: Relation['columns']): RowSource;
  /** Set where every statement would have much text to parse. */
  isLargeText?: boolean;
  scope?: ScopeNote[];
  identity?: string;
  /** Set in a dry run where later rows may add columns, or change their types. */
  provisionalColumns?: boolean;
  /** Set where a comma is as likely a decimal mark as a point is. */
  commaMayMarkDecimals?: boolean;
}

export interface ReadContext {
  options: ReadOptions;
  scratch: Scratch;
  signal: AbortSignal;
  withFileName?: boolean;
  /** Set where only the start of a file may be read. */
  dryRun: boolean;
  /** Tells `--verbose` of a pass over a file that is no statement. */
  log(text: string): void;
  /** Runs and logs a statement that reads only the first rows. */
  query(statement: Sql): Promise<Cell[][]>;
  /** Runs and logs a statement that reads every row. A dry run only lists it, and gets no rows. */
  scan(statement: Sql): Promise<Cell[][]>;
  /** A list of paths for one of DuckDB's readers. Remote files are fetched when a statement first names them. */
  paths(files: DataFile[]): Promise<Sql>;
}

/** How many rows show what is usual in a table. They only ever spare work: every other row is still tested. */
export const leadingRows = 2048;

/** Below this many bytes, parsing a table again costs less than planning a shared read. */
export const largeTextBytes: number = 64 << 10;

/** How much of a file a dry run copies, where it must be unpacked or mended. */
export const dryRunBytes: number = 8 << 20;

/** Options that every reader takes. DuckDB would otherwise take columns from the folders above the table. */
export function commonOptions({ withFileName }: ReadContext): Sql {
  return withFileName ? sql`hive_partitioning = false, filename = 'dq_file'` : sql`hive_partitioning = false`;
}

/** DuckDB expands patterns in every path. */
export const literalPath = (path: string): string => path.replace(/[*?[]/g, '[$&]');

export const baseName = (file: DataFile): string => file.name.replace(/^.*\//s, '');

/** Works on several files at once, and starts no more once one has failed. */
export async function mapFiles<T>(files: DataFile[], work: (file: DataFile) => Promise<T>): Promise<T[]> {
  const limit = pLimit(16);
  return Promise.all(files.map((file) => limit(work, file))).finally(limit.clearQueue);
}

/** The cell, or NULL if it is one of `markers`. */
export const unlessMarker = (cell: Sql, markers: string[]): Sql =>
  sql`CASE WHEN ${cell} NOT IN (${sql.join(markers)}) THEN ${cell} END`;

/** An expression that fails, but only in a statement that reads it. */
export const failing = (value: Sql, message: string): Sql =>
  sql`CASE WHEN ${value} IS NOT NULL THEN error(${message}) ELSE ${value} END`;

/** SQL cannot tell apart names that differ only in letter case. */
export function requireDistinctNames(names: string[], file: DataFile, fix: string): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name.toLowerCase()))
      throw new DqError(`${baseName(file)} has two columns named ${name}. ${fix}`);
    seen.add(name.toLowerCase());
  }
}

/** `shapes` has, for each file, a map from each column's name to its type. */
export function requireSameColumns(files: DataFile[], shapes: Map<string, string>[]): void {
  const [first = new Map<string, string>()] = shapes;
  for (const [i, shape] of shapes.entries()) {
    const name = [...first.keys(), ...shape.keys()].find((key) => first.get(key) !== shape.get(key));
    if (name === undefined) continue;
    throw new DqError(
      `The files of one table disagree: ${name} is ${first.get(name) ?? 'missing'} in ${files[0]?.name} but ${shape.get(name) ?? 'missing'} in ${files[i]?.name}. Narrow the path to files with the same columns.`,
    );
  }
}

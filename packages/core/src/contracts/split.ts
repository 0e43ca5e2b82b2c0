import type { ColumnType } from './column-type.js';

/** The column that a file of bad rows gains. */
export const failedChecksColumn = 'dq_failed_checks';

export interface SplitPaths {
  good: string;
  bad: string;
}

/** The files behind a table. A statement that neither sorts nor groups reads their rows in order. */
export interface TableFiles {
  /** The name that `from` gives the table. */
  alias: string;
  /** What `locate` counts. */
  unit: 'line' | 'row';
  /** Of a file in the same format, with its dot. */
  extension: string;
  /** Set where a file of failing rows ends with the place of each. */
  locatesFailedRows?: boolean;
  /** Where the rows with these places in the table are. Both count from 1. */
  locate(places: number[]): Promise<({ file: string; at: number } | undefined)[]>;
  /** Copies each row to one file. `verdicts` has a line for each: a filler, and its failed checks or NULL. */
  split(verdicts: AsyncIterable<Buffer>, paths: SplitPaths, signal: AbortSignal): Promise<void>;
}

/** A test that the pass over a table has made of each row. */
export interface SplitMark {
  /** Set if a row that meets it is bad. */
  label?: string;
  /** How many rows met it when the table was checked. */
  expected?: number;
}

/** A table to split. Each line starts with a filler cell. */
export interface SplitJob {
  /** A line for each row: `1` or NULL for each of `marks`, and the canonical text of each of `columns`. */
  lines: AsyncIterable<Buffer>;
  marks: SplitMark[];
  /** Empty where the rows are in `files`, and no check has `listed` any. */
  columns: { name: string; type: ColumnType }[];
  /** The failing rows of checks that do not test a row by itself, as the canonical text of `columns`. */
  listed: { label: string; lines: AsyncIterable<Buffer> }[];
  /** Without them, the rows are written as Parquet. */
  files?: TableFiles;
  paths: SplitPaths;
}

export interface SplitCounts {
  good: number;
  bad: number;
  /** The columns that are written as text, since no type of Parquet's holds their values exactly. */
  as_text: string[];
}

/** What a run with `split` wrote for one table. */
export interface Split extends SplitCounts {
  connection: string;
  table: string;
  paths: SplitPaths;
}

import { type Cell, type Column, type ColumnInfo, defineOutput, type OutputKind, type Table } from '@dq/core';
import type { Both, Equality } from '@dq/equality';
import type { AggregateName } from './aggregates/options.js';
import type { TypeVerdict } from './schema/types.js';

export interface ColumnVerdict extends Partial<Both<ColumnInfo>> {
  /** A member of a nested column is `parent.member`. */
  name: string;
  verdict: TypeVerdict | 'only in source' | 'only in target' | 'nullability differs' | 'untyped';
}

/** Every column of `schema_matches`, and those that `rows_match` or `aggregates_match` found on one side only. */
export const columnsOutput: OutputKind<(ColumnVerdict & { fault: boolean })[]> =
  defineOutput('compare/columns');

/** Of `table_exists`. `onlyIn` names the one connection that has the table. */
export const tableOutput: OutputKind<{ onlyIn?: string }> = defineOutput('compare/table');

/** Of `counts_match`. `difference` is the target's rows less the source's. */
export const countsOutput: OutputKind<Both<number> & { difference: number; percentage: string }> =
  defineOutput('compare/counts');

/** One aggregate of one group, on both sides. */
export interface AggregateFigure extends Both<Cell> {
  /** A cell for each of `groupBy`. */
  group: Cell[];
  aggregate: AggregateName;
  /** Absent for the count of rows. */
  column?: string;
  /** What turned the column into a number first. */
  step?: 'length' | 'epoch';
  difference: Cell;
  percentage: Cell;
  status: 'matches' | 'differs' | 'only in source' | 'only in target';
}

export interface AggregatesOutput {
  groupBy: string[];
  /** As many as `samples` allows, with those that differ first. */
  figures: AggregateFigure[];
  total: number;
}

export const aggregatesOutput: OutputKind<AggregatesOutput> = defineOutput('compare/aggregates');

export type DifferenceKind = 'changed' | 'only_source' | 'only_target';

/** A row that differs, as text. A side that lacks the row has no cells. */
export interface DifferingRow extends Partial<Both<Cell[]>> {
  kind: DifferenceKind;
  /** More than 1 for a row that one side has several times. */
  copies: number;
  /** The positions of the cells that changed. */
  changed: number[];
}

export interface DifferenceCounts {
  changed: number;
  only: Both<number>;
  duplicateKeys: number;
  /** Changed cells, by the column's position. */
  byColumn: number[];
}

/** A key that pairs no rows. A side that has it once or not at all has no `copies`. */
export interface RepeatedKey {
  key: Cell[];
  copies: Partial<Both<number>>;
}

/** The changes of one column that have one cause. */
export interface ChangeCause {
  column: string;
  cause: string;
  rows: number;
  /** Set where `rows` is an estimate: how many of the column's changes were examined. */
  sampled?: number;
  /** The option that would accept them. */
  option?: string;
  /** `key` has a cell for each column of the key. */
  example?: Both<Cell> & { key: Cell[] };
}

/** What all the differing rows of a kind have, and the equal rows mostly do not, as in `day on 2024-03-01`. */
export interface Cluster {
  kind: DifferenceKind;
  rows: number;
  have: string;
}

/** A compared column under the source's name, with each side's own name and type. */
export interface ColumnPair extends Both<ColumnInfo> {
  name: string;
}

/** With `samples: 0`, it holds no value of any row. */
export interface RowsOutput extends DifferenceCounts {
  /** The key's come first. */
  columns: ColumnPair[];
  /** Empty when whole rows were compared. */
  key: string[];
  rows: Both<number>;
  equal: number;
  /** The first rows of each kind, in the key's order. They hold these `columns`, and long values are cut. */
  sampled: { columns: string[]; rows: DifferingRow[] };
  /** The most repeated of `duplicateKeys`. */
  repeatedKeys: RepeatedKey[];
  causes: ChangeCause[];
  clusters: Cluster[];
}

/**
 * Of `rows_match`.
 *
 * @example
 * const { changed, only } = outputOf(result, rowsOutput) ?? {};
 */
export const rowsOutput: OutputKind<RowsOutput> = defineOutput('compare/rows');

/** A compared column, as each side was read. */
export interface ColumnToMend extends Both<Column> {
  name: string;
  equality: Equality;
  redacted: boolean;
  /** Whether the target's value is an expression's. */
  calculated: boolean;
  /** The target's own column, if it has one of this name. */
  stored?: Column;
}

export interface RowToMend extends Omit<DifferingRow, 'source' | 'target'> {
  /** The values that the target lacks, in the form in which the pair compares. Other cells mean nothing. */
  source: Cell[];
  /** As they were read. They mean nothing if the target lacks the row. */
  target: Cell[];
  /** Its key is `repeated`, or the other side has it but `filtered` it out. */
  obstacle?: 'repeated' | 'filtered';
}

/** The differences of a check with `fix_sql`, without the accepted ones. Redacted cells are not masked. */
export interface Mendable {
  /** Absolute. */
  path: string;
  tables: Both<Table>;
  /** The key's come first. */
  columns: ColumnToMend[];
  keySize: number;
  uncompared: Both<Column[]>;
  /** Whether some of those are on one side only, and were not excluded. */
  oneSided: boolean;
  /** Whether only a sample of the rows was compared. */
  sampled: boolean;
  counts: DifferenceCounts;
  /** The differing rows that a recheck could not find again. */
  unverified: number;
  /** To be read before the host's `onRows` resolves. */
  rows(): AsyncIterable<RowToMend[]>;
}

export const mendableOutput: OutputKind<Mendable> = defineOutput('compare/mendable');

/** One row that differs. Values are exact text, under the source's column names. */
export interface Difference {
  kind: DifferenceKind;
  /** Empty when the table has no key. */
  key: Record<string, Cell>;
  source: Record<string, Cell> | null;
  target: Record<string, Cell> | null;
  /** The columns that changed. */
  columns: string[];
}

/**
 * What `rows_match` emits to a host: every row that differs, in the key's order, to be read before the host's
 * `onRows` resolves. It throws where the check fails or warns for another reason: a column on one side only,
 * filters that leave no rows, an equal sample of tables whose counts differ, or,
 * after the last row, a key that repeats.
 */
export const differencesOutput: OutputKind<AsyncIterable<Difference>> = defineOutput('compare/differences');

import type { Sql } from '../sql/tag.js';

/** A cell to take from each record. With `asBoolean`, `true` and `false` become 1 and 0. */
export interface RecordCell {
  position: number;
  asBoolean?: boolean;
  /** The cell is a time in UTC, so `2024-01-31 08:00:00+00` may lose its `+00`. */
  inUtc?: boolean;
}

/** One pass over the records. */
export interface RecordPass {
  /** Whole lines. */
  lines: AsyncIterable<Buffer>;
  /** Once `lines` has ended: whether the pass proved that its `key` never repeats. */
  provedUnique(): boolean;
}

export interface RecordRequest {
  /** Gives these cells in the line format. Without them, each line is a record as it is stored. */
  cells?: RecordCell[];
  /** The positions of a key to watch for repeats. */
  key?: number[];
  /** Set where each stored record will go through `toLines`, or is identical to one that was checked. */
  unchecked?: boolean;
}

/**
 * A table's rows as a file stores them, which a diff can read without an engine. Whatever only the engine can be
 * trusted to read, or to refuse, throws `IrregularRecords`.
 */
export interface StoredRecords {
  /** The `from` whose rows these are. */
  from: Sql;
  /** Where two tables have the same format, identical records have identical cells. */
  format: string;
  /** The cells in a record. */
  width: number;
  /** The position of the cell that this SQL reads, if it reads one as it is written. */
  positionOf(value: Sql): number | undefined;
  read(request: RecordRequest, signal: AbortSignal): RecordPass;
  /** Turns lines of stored records into the line format. */
  toLines(records: Buffer, cells: RecordCell[]): Buffer;
}

export class IrregularRecords extends Error {}

/** The bytes of a file that hold one column's values, from row `firstRow` to just before `endRow`. */
export interface StoredBlock {
  firstRow: number;
  endRow: number;
  path: string;
  start: number;
  end: number;
  /** Where two blocks have the same format, identical bytes are identical values. */
  format: string;
}

/** A table whose rows can be read by their position, without reading those before them. */
export interface RowSlices {
  /** The `from` whose rows these are. */
  from: Sql;
  /** Like `from`, with only the rows from `start`, which counts from 0, to just before `end`. */
  between(start: number, end: number): Sql;
  /** All the blocks of the column that this SQL reads, in order. There are none unless it reads one as it is stored. */
  blocksOf(value: Sql): Promise<StoredBlock[]>;
}

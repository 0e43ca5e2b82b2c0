import type { TableName } from '../sql/table-name.js';
import type { Sql } from '../sql/tag.js';
import type { ColumnType } from './column-type.js';
import type { Cell, ColumnInfo } from './connector.js';

/** Values that some engines hold and others do not. */
export type Hazard =
  /** The character U+0000; in JSON, its escape. */
  | 'nul'
  | 'nan'
  /** Of numbers, dates and timestamps. */
  | 'infinity'
  /** `0000-00-00` */
  | 'zero_date'
  /** `2024-00-10` */
  | 'zero_in_date'
  /** `0000-01-10` */
  | 'zero_year'
  /** `2024-02-30` */
  | 'invalid_date'
  /** A time below 0 or above 24 hours. */
  | 'beyond_day';

/** Which texts a key takes for equal. */
export interface Collation {
  name: string;
  ignoresFinalBlanks?: boolean;
  /**
   * A statement with a row for each code point: its number and its weight. Texts are equal if their weights,
   * joined, are. A character that is ignored has an empty weight. Absent where all characters differ.
   */
  weights?(codePoints: Sql[]): Sql;
  /** Set where a character's weight may depend on its neighbours. */
  contextual?: boolean;
}

export interface ColumnLimits {
  cannotHold: Hazard[];
  /** Set where a load may leave the column out, although it declares no default. */
  hasDefault?: boolean;
  /** Set where a 0 is replaced by the next number. */
  renumbersZero?: boolean;
  /** Canonical texts, where the type does not show them. A number may be 0 besides. */
  range?: { min: string; max: string };
  /** For text whose size is in bytes of UTF-8. It replaces the type's length. */
  maxBytes?: number;
  /** Set where a column of text takes only JSON. */
  onlyJson?: boolean;
  /** Set where shorter bytes are filled up to the type's length. */
  padsBytes?: boolean;
  /** The first and last code point of each run that the column holds. Absent where it holds all. */
  characters?: [first: number, last: number][];
  collation?: Collation;
  /** A portable pattern for spellings of the type that other engines read and this one does not. */
  unreadable?: string;
  /** Set where surplus fractional seconds are cut off, and not rounded. */
  truncatesSeconds?: boolean;
}

/** What `Connection.structure` does not tell. That has the keys, and what fills a column. Without it there are none. */
export interface TableLimits {
  columns: Map<string, ColumnLimits>;
  /** The table's other rules that may refuse or alter a row, such as `CHECK constraints`. */
  otherRules: string[];
}

/** Asks the catalogue what a table cannot hold. */
export interface LimitsCatalog {
  statements(table: TableName): Sql[];
  /** `answers` has the rows of each statement. */
  read(answers: Cell[][][], columns: ColumnInfo[]): TableLimits;
}

/** Expressions that look closely at a value. None may raise an error. */
export interface ValueProbes {
  /** The size of text in UTF-8. */
  bytes(text: Sql): Sql;
  /** A test for U+0000. Absent where text cannot hold it. */
  hasNul?(text: Sql): Sql;
  /** A test for a date or timestamp that the calendar lacks, as it does the year 0. Absent where there is none. */
  isOffCalendar?(value: Sql): Sql;
  /** A test for a value that is not NULL, and not of its column's `loose` type. */
  isStray?(value: Sql, type: ColumnType): Sql;
  isJson(text: Sql): Sql;
  /** The digits of a number's text, from the first to the last that is not 0. For an engine without `POSITION`. */
  significantDigits?(text: Sql): Sql;
  /**
   * The text of a finite number, rounded to a float or to a decimal's scale. It is NULL, or beyond the type's
   * range, if it is too large. A 32-bit float is given as the 64-bit one that has its shortest digits.
   */
  number(text: Sql, type: Pick<ColumnType, 'kind' | 'bits' | 'scale'>): Sql;
  /** The ISO text of a real date or timestamp, as a timestamp in UTC. */
  timestamp(text: Sql): Sql;
}

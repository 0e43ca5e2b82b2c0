import type { TableName } from '../sql/table-name.js';
import type { Sql } from '../sql/tag.js';
import type { ColumnType } from './column-type.js';
import type { Reader } from './table.js';

/** A foreign key that points at a table, from any table. */
export interface Referrer {
  /** With its schema. */
  table: TableName;
  columns: string[];
  /** The columns that they point at. */
  references: string[];
}

/** What a repair must know of a table, and `Connection.structure` does not tell. */
export interface RepairFacts {
  /** With its schema, as a `ForeignKey` would name it. */
  name: TableName;
  /** Why it must not be written to, as in `it is a view`. */
  obstacle?: string;
  referrers: Referrer[];
  /** Columns that the engine sets in every update, unless the update does. */
  setOnUpdate?: string[];
  /** Columns whose update the engine makes a delete and an insert, which a row that is referred to cannot have. */
  rewritesRow?: string[];
  /** Identity columns whose counter moves past an inserted value by itself. */
  selfAdvancing?: string[];
  /** Triggers of `structure` that need stop no change, such as one that only stands for `setOnUpdate`. */
  harmlessTriggers?: string[];
  /** Statements that stop its triggers inside the transaction. Without them, a change that would fire one is listed. */
  triggers?: { stop: Sql[]; restart: Sql[] };
}

/** How an engine spells a repair: a script that dq writes for the engine's own client, and never runs. */
export interface RepairDialect {
  /** Statements that start a transaction, in a session that reads and prints values as `target` does. */
  begin(target: Reader): Promise<Sql[]>;
  /** A text literal on one line, which the client passes on unchanged. All of the script's literals use it. */
  literal(text: string): string;
  /**
   * Canonical text that fits the type, or NULL, as a value to store in such a column or to compare with it. In a
   * `UNION ALL` that starts with the NULL, it must have the column's type. Nothing, if it cannot be written whole.
   */
  value(text: string | null, type: ColumnType): Sql | undefined;
  /** For an engine whose own client cannot run `Dialect.text`, or whose `=` is not exact. */
  comparisons?: {
    /** Whether a stored value equals one that `value` wrote. */
    same(stored: Sql, written: Sql, type: ColumnType): Sql;
    /** Whether a stored value has this text, which need not fit its type. */
    holds(stored: Sql, text: string, type: ColumnType): Sql;
  };
  describe(table: TableName, target: Reader): Promise<RepairFacts>;
  /** Deletes only `copies` of the rows that meet `filter`. */
  deleteCopies(table: Sql, filter: Sql, copies: number): Sql;
  /** What follows the columns of an `INSERT` that sets an `identity always`. */
  overrideIdentity?: string;
  /** Set where foreign keys still see the rows that the transaction has changed or deleted. */
  keepsReferences?: boolean;
}

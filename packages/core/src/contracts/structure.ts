import type { TableName } from '../sql/table-name.js';
import type { Sql } from '../sql/tag.js';

/** A column, the start of one, or an expression. */
export interface IndexPart {
  column?: string;
  /** In the engine's own SQL. Set where `column` is not. */
  expression?: string;
  /** How many characters of the column count, if not all. */
  prefix?: number;
  /** Whether its type or collation makes `a` and `A` equal. */
  ignoresCase: boolean;
}

/** A primary key, a unique constraint or an index. A `search` index is for words, shapes or members. */
export interface Index {
  name: string;
  kind: 'primary' | 'unique' | 'plain' | 'search';
  parts: IndexPart[];
  /** The condition of a partial index, in the engine's own SQL. */
  where?: string;
  /** Set where a unique key is declared to take two NULLs for equal. */
  nullsCollide?: boolean;
  /** False if it is invalid, disabled or invisible, or does not hold for all the table's rows. */
  enforced: boolean;
}

export interface ForeignKey {
  name: string;
  columns: string[];
  /** `table` has its schema, and `sameSchema` says whether that is the child's. */
  references: { table: TableName; columns: string[]; sameSchema: boolean };
  /** False if it is disabled, or was not validated. */
  enforced: boolean;
}

/** What the engine puts into a column. */
export interface ColumnFill {
  column: string;
  /** An `identity` takes a sequence's next number. An `identity always` also refuses any other. */
  kind: 'default' | 'generated' | 'identity' | 'identity always';
  /** Set on an identity that the engine gives to every such key, so that nothing may rely on it. */
  implicit?: boolean;
  /** Of a default, in the engine's own SQL. */
  expression?: string;
}

/** What numbers an identity column. */
export interface Sequence {
  column: string;
  /** Missing if the account may not read it. */
  state?: SequenceState;
}

export interface SequenceState {
  next: bigint;
  /** Negative if it descends. */
  step: bigint;
  /** How many values before `next` the server may still hand out from its memory. */
  cached: bigint;
  /** The last value that it can give. */
  limit?: bigint;
  /** The statement that makes it go on from this later value. */
  advanceTo(next: bigint): Sql;
}

export interface CheckConstraint {
  name: string;
  /** In the engine's own SQL. */
  expression: string;
  enforced: boolean;
}

/** A trigger on several events is listed once for each. */
export interface Trigger {
  name: string;
  /** In lower case, such as `before insert`. */
  event: string;
  enforced: boolean;
}

/** The kinds of thing that a table declares. */
export interface TableStructure {
  indexes: Index;
  foreignKeys: ForeignKey;
  fills: ColumnFill;
  sequences: Sequence;
  checks: CheckConstraint;
  triggers: Trigger;
}

export type StructureKind = keyof TableStructure;

/** The account may not see these, so there may be some or none. */
export type Hidden = 'hidden';

/** What belongs to no table: functions and procedures, and sequences that fill no column. */
export interface Standalone {
  routines: string[] | Hidden;
  sequences: string[];
}

export type StructureFeature =
  'partial indexes' | 'expression indexes' | 'search indexes' | 'checks' | 'triggers' | 'routines';

/** Each reads all these tables at once, by their exact names. A missing table has nothing. */
export type StructureReaders = {
  [Kind in StructureKind]: (
    names: TableName[],
    signal: AbortSignal,
  ) => Promise<(TableStructure[Kind][] | Hidden)[]>;
};

/** The part of a connection that tells what a database declares besides its columns. */
export interface StructureCatalog {
  /** What the engine has no counterpart of, for other engines' objects. */
  lacks: StructureFeature[];
  readers: StructureReaders;
  /** Those of `schema`, or else all that the connection is for. */
  standalone(schema: TableName | undefined, signal: AbortSignal): Promise<Standalone>;
}

/** A database's structure, as checks see it. */
export interface Structure extends Pick<StructureCatalog, 'lacks'> {
  /**
   * What a table declares, by the `name` that it was opened with. The first call for a kind reads it for all the
   * tables that are open, so that a run makes one query a kind.
   *
   * @example await table.database.structure?.read('foreignKeys', table.name)
   */
  read<Kind extends StructureKind>(kind: Kind, table: string): Promise<TableStructure[Kind][] | Hidden>;
  standalone(schema?: TableName): Promise<Standalone>;
}

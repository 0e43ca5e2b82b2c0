import type { Server } from '../data/server.js';
import type { TableName } from '../sql/table-name.js';
import type { Sql } from '../sql/tag.js';
import type {
  Cell,
  ColumnInfo,
  Guess,
  Interpretation,
  Interpreted,
  Needs,
  Rows,
  SnapshotPair,
  TableEntry,
  TableInfo,
} from './connector.js';
import type { Dialect } from './dialect.js';
import type { NamedOrigin, ScopeNote } from './scope.js';
import type { Structure } from './structure.js';

/** Runs SQL, logs it, and cancels it with the run. */
export interface Reader {
  query(statement: Sql): Promise<Cell[][]>;
  /** Streams rows in the line format. `signal` stops it early. */
  export(statement: Sql, signal?: AbortSignal): AsyncIterable<Buffer>;
  /** Present on a snapshot of a server that can be read on several connections. */
  branches?: Branches;
  /** On a snapshot: whether the engine has so far read without one after all, here or in a branch. */
  lacksSnapshot?(): boolean;
}

export interface Branches {
  /** Whether they see just the snapshot's data. Else each takes a snapshot of its own. */
  sameData: boolean;
  /**
   * One more reader, which lasts until `signal` aborts. It may never come, so go on without it meanwhile. Make the
   * first call while no export runs.
   */
  open(signal: AbortSignal): Promise<Reader>;
}

/** A table or a query, as a suite names it. With neither, the connection's only table. */
export interface TableReference {
  table?: string;
  query?: string;
  where?: string[];
}

/** An open connection, as checks see it. */
export interface Database extends Reader {
  name: string;
  /** The connector's type. */
  type: string;
  /** The same for two connections with the same options. It shows none of them. */
  fingerprint: string;
  origin: NamedOrigin;
  dialect: Dialect;
  warehouse: boolean;
  /** Whether the statements of a `snapshot` all see the same data. */
  hasSnapshots: boolean;
  /** The bytes that a statement would read, where the engine can tell. */
  estimateBytes?(statement: string): Promise<number | undefined>;
  /** The run's limits, where they apply. Two connections to one server have the same object. */
  server?: Server;
  /** Like `query`, with the names of the columns. */
  read(statement: Sql): Promise<Rows>;
  /** For the planner: replaces `query`, where statements of measures can share one read. */
  measure?(statement: Sql): Promise<Cell[][]>;
  /**
   * Runs `work` on one view of the data, where the engine has snapshots. Name the `tables` that it will read:
   * a `TRUNCATE` or the like that commits after a snapshot was taken would hide their rows from it. `pair` is for
   * `snapshotBoth` alone.
   */
  snapshot<T>(work: (reader: Reader) => Promise<T>, tables?: Table[], pair?: SnapshotPair): Promise<T>;
  listTables(schema?: TableName): Promise<TableEntry[]>;
  /** What `listTables` leaves out. Ask before a verdict on all tables: it rejects where grants hide some. */
  leftOut(schema?: TableName): Promise<ScopeNote[]>;
  open(reference: TableReference): Promise<Table>;
  /** Present where the connector can tell a table's keys, indexes, sequences and the like. */
  structure?: Structure;
  /** Present on a writable connection of an engine that can write. All or nothing. */
  write?(statements: Sql[]): Promise<void>;
  close(): Promise<void>;
}

export interface Column extends ColumnInfo {
  sql: Sql;
  /** Replaces the dialect's canonical text, on an interpreted column. */
  text?: Sql;
  /** Set by `redact`. It is compared and checked, and nothing may show its values or one made from them. */
  redacted?: boolean;
  /** On a member such as `properties.mag`: the column that holds it. */
  memberOf?: string;
  advice?: Interpreted['advice'];
}

/** The rows that a check looks at. */
export interface Table extends Omit<TableInfo, 'columns'> {
  name: string;
  database: Database;
  columns: Column[];
  /** Filters of the whole table. */
  where: Sql[];
  /** Filters of one check. A shared scan applies them inside its aggregates. */
  conditions: Sql[];
  /** The columns by which a sample names a row, in place of the key. */
  sampleColumns?: string[];
  /** Finds a column, in any letter case if that is unambiguous, or throws with the nearest name. */
  column(name: string): Column;
  /** Like `column`, but gives nothing where the table has no such column or member. */
  find(name: string): Column | undefined;
  /**
   * The table in which `column` also finds these members, such as `properties.mag`. With `listed`, they join
   * `columns`. It may scan the table. The runner has done this for every name in a check's options.
   */
  reach(names: string[], listed?: boolean): Promise<Table>;
  /** `FROM … WHERE …`, with every filter of the table and these. */
  rows(...filters: Sql[]): Sql;
  /** The table with one more condition. A string is a user's SQL. */
  narrow(condition: Sql | string): Promise<Table>;
  /** The table with more of a user's SQL in `where`. */
  filter(where: string[]): Promise<Table>;
  /** For `withGuessedTypes`. Absent where a guess would spare nothing. */
  guess(): Guess<Table> | undefined;
  /** A column as the check's `needs` last declared it. Any other comes back as it is stored. */
  typed(name: string): Column;
  /** The table made ready for needs that could not be declared. Take columns from the table that this returns. */
  prepare(needs: Needs): Promise<Table>;
  /** Reads the rows once for all these needs, so that preparing any of them reads none. */
  survey(needs: Needs): Promise<void>;
  /** Short for `prepare({ sql: expressions })`. */
  bind(expressions: string[]): Promise<Table>;
  /** Prepares one column. A typed column comes back unchanged. */
  interpret(column: Column, as: Interpretation): Promise<Column>;
}

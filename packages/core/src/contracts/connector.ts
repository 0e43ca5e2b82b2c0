import type { z } from 'zod';
import type { Server } from '../data/server.js';
import type { TableName } from '../sql/table-name.js';
import type { Sql } from '../sql/tag.js';
import type { ColumnType } from './column-type.js';
import type { Dialect } from './dialect.js';
import type { RowSlices, StoredRecords } from './records.js';
import type { Origin, ScopeNote } from './scope.js';
import type { SplitCounts, SplitJob, TableFiles } from './split.js';
import type { StructureCatalog } from './structure.js';

/** Every value travels as text, so that no digit is lost. */
export type Cell = string | null;

export interface Rows {
  columns: string[];
  /** The driver's account of each column's type, for the connector's own use. */
  types?: string[];
  rows: Cell[][];
}

export interface ColumnInfo {
  name: string;
  type: ColumnType;
  nullable?: boolean;
  /** Reads the column, where its quoted name does not. */
  sql?: Sql;
  /** Where `sql` applies the offset that a time was stored with: a test for one that is not 0. */
  hasOffset?: Sql;
}

export interface TableInfo {
  /** What follows `FROM`. */
  from: Sql;
  /** How a user's own query names the table, where `from` would not do. */
  reference?: Sql;
  /** Set where `from` works on any connection of the same dialect, as a file does. */
  portable?: boolean;
  columns: ColumnInfo[];
  /** The declared primary key, and whether the engine guarantees that it is unique in `from`. */
  key?: { columns: string[]; enforced: boolean };
  /** A column by which rows are stored, on an engine that gives them in that order only if asked. */
  sortedBy?: string;
  estimatedRows?: number;
  /** Only where it is known for certain without a scan. */
  exactRows?: bigint;
  /** Set where reading every row costs less than planning a statement. */
  isSmall?: boolean;
  /** Choices made in reading the table, which its results mention. */
  notes?: string[];
  /** What reading the table leaves out or lets through. */
  scope?: ScopeNote[];
  /**
   * Who the server or the file system says that this table is: the same by any name, address or link, and
   * another on a copy or a replica. It is never shown.
   */
  identity?: string;
  /**
   * What changes when the rows do, such as a file's size and time. It is taken before any row is read. A resumed
   * diff keeps nothing of another revision.
   */
  revision?: string;
  /** Where rows tell when they were written: `mark` stands for now, and `since` is true of a row written after one. */
  writes?: { mark: string; since(mark: string): Sql };
  /** Lets a diff read a text file's rows without an engine. */
  records?: StoredRecords;
  /** Lets a diff pair rows by their position. */
  slices?: RowSlices;
  files?: TableFiles;
  /** What a dry run left unread. */
  provisional?: {
    /** The scans that a real run would have made so far, to learn the table's columns and types. */
    scans: Sql[];
    /** Set where those scans might find other columns. */
    columns?: boolean;
  };
}

export interface TableEntry {
  /** The shortest name that finds the table. */
  name: TableName;
  view?: boolean;
  estimatedRows?: number;
}

/** `evident` is a timestamp if any cell is one, else a number if any cell is one, else the text. */
export type Interpretation = 'number' | 'timestamp' | 'boolean' | 'evident';

/** What must be made ready in a table whose format has no types, such as CSV. */
export interface Needs {
  /** Columns to read as a type. One that has a type already, or does not exist, is passed over. */
  columns?: { name: string; as: Interpretation }[];
  /** Users' expressions and queries, with their placeholders filled in. */
  sql?: string[];
}

/** An untyped column, read as a type. */
export interface Interpreted {
  type: ColumnType;
  /** NULL where the cell does not parse. */
  sql: Sql;
  /** The cell with a decimal point or an ISO date, and no digit lost. Unchanged where it does not parse. */
  text: Sql;
  /** A sentence that names the option with which the cells that do not parse might. */
  advice?: string;
}

/** A value inside a column, such as `properties.mag`. Its `sql` reads it from the table's `from`. */
export interface Member extends ColumnInfo {
  sql: Sql;
  /** Reads one that is untyped as a type. */
  interpret?(as: Interpretation): Promise<Interpreted>;
}

/** A table whose types are guessed. The next scan for its measures tests the guess on every row. */
export interface Guess<Guessed> {
  table: Guessed;
  /** Whether the guess held. If not, all that came of it is void, and the next guess will be right. */
  confirm(): Promise<boolean>;
}

/** Runs statements. When `signal` aborts, the statement is cancelled on the server and the call rejects. */
export interface Session {
  query(statement: string, signal: AbortSignal): Promise<Rows>;
  /** Streams rows in the line format (see `encodeRows`). Chunks may end anywhere, and are never reused. */
  export(statement: string, signal: AbortSignal): AsyncIterable<Buffer>;
}

/** A session whose statements, one at a time, all see the same data. */
export interface Snapshot extends Session {
  /** Runs `work` on one more session that sees that data too, where the engine can. Call it before any export. */
  share?<T>(work: (session: Session) => Promise<T>, signal: AbortSignal): Promise<T>;
  /** Asked after the last statement: whether the engine read without a snapshot after all. */
  lacksSnapshot?(): boolean;
}

/** Stands for two snapshots that are needed at once. See `snapshotBoth`. */
export interface SnapshotPair {
  /** Whether the second may wait for a connection while the first holds one. */
  mayWait: boolean;
}

export interface SnapshotPlan {
  /** A `FROM …` clause, with its filters, for each table that the snapshot is known to read. */
  reads: string[];
  pair?: SnapshotPair;
  /** Set if the work can do without this session, which then waits until nothing else wants a connection. */
  extra?: boolean;
}

export interface Connection extends Session {
  /** What the server says of itself. The rest is taken from the connector's type and options. */
  origin?: Partial<Origin>;
  /** The `revision` of every table and query that has none of its own, as in a database of one file. */
  revision?: string;
  /** Replaces the connector's dialect, where that depends on the server's version. */
  dialect?: Dialect;
  /** Set where every scan is billed or results are slow to fetch, so that diffs prefer checksums. */
  warehouse?: boolean;
  /** The limits that the connection keeps to. `createPool` sets it. */
  server?: Server;
  /** Tables and views of `schema`, in any letter case, or else all that the connection is for. */
  listTables(schema: TableName | undefined, signal: AbortSignal): Promise<TableEntry[]>;
  /**
   * What `listTables` leaves out, such as files in formats that dq does not read. It rejects where the account's
   * grants are known to hide tables, unless the options accept that.
   */
  leftOut?(signal: AbortSignal, schema?: TableName): Promise<ScopeNote[]>;
  /** Describes tables by their exact names, in one round trip. A missing one is `undefined`. */
  describe(names: TableName[], signal: AbortSignal): Promise<(TableInfo | undefined)[]>;
  /** Describes a relation without running it. */
  describeQuery(from: Sql, signal: AbortSignal): Promise<TableInfo>;
  /** Keys, indexes, defaults, sequences and the like, where the engine has a catalogue of them. */
  structure?: StructureCatalog;
  snapshot?<T>(work: (session: Snapshot) => Promise<T>, signal: AbortSignal, plan?: SnapshotPlan): Promise<T>;
  /** `false` where `snapshot` only keeps one session, whose statements may see different data. */
  hasSnapshots?: boolean;
  /** The bytes that a statement would read, for `--dry-run`. Asking must cost nothing. */
  estimateBytes?(statement: string, signal: AbortSignal): Promise<number | undefined>;
  /** Runs a statement of measures, whose rows have no order. Those that come together may share one read. */
  measure?(statement: string): Promise<Cell[][]>;
  /** For untyped formats: the table with types from its first rows, where that spares a scan. */
  guess?(table: TableInfo): Guess<TableInfo> | undefined;
  /** For untyped formats: learns in one scan what `bind` and `interpret` are about to be asked. */
  survey?(table: TableInfo, needs: Required<Needs>, signal: AbortSignal): Promise<void>;
  /** For untyped formats: the table, with the columns that users' SQL names given their evident types. */
  bind?(table: TableInfo, expressions: string[], signal: AbortSignal): Promise<TableInfo>;
  /** For untyped formats: reads a column as a type. */
  interpret?(table: TableInfo, column: string, as: Interpretation, signal: AbortSignal): Promise<Interpreted>;
  /** For untyped formats: the member, read by the same options as a column. */
  readMember?(table: TableInfo, member: Member): Member;
  /** Runs statements, all or none if the engine has transactions. Works only on a connection opened as `writable`. */
  write?(statements: string[], signal: AbortSignal): Promise<void>;
  close(): Promise<void>;
}

/** One statement's entry on a `Meter`. */
export interface Charge {
  /** Under a limit: the most that the statement may bill, and the error for one that needs more. */
  allowance?: { bytes: number; refusal: Error };
  /** Must be called once the bill is known, or with `undefined` if it cannot be. Only the first call counts. */
  end(bytes: number | undefined): void;
}

/** Counts the bytes that a run is billed for. */
export interface Meter {
  /** Call it before each statement. Under a `limit` it waits for earlier ones, and rejects if nothing is left. */
  begin(limit: number | undefined, signal: AbortSignal): Promise<Charge>;
}

export interface ConnectContext {
  /** Relative paths start here. */
  folder: string;
  signal: AbortSignal;
  /** Unless this is set, the connection is read-only where the engine allows. */
  writable?: boolean;
  /** Set where no verdict will be given, so that types may be guessed from the first rows. */
  dryRun?: boolean;
  /** The connection's `timezone`, unless that is UTC. Only a column whose times may or may not have an offset needs it. */
  timezone?: string;
  /** The run's limits for the server at an address, for `createPool`. */
  serverAt?(host: string, port?: number | string): Server;
  /** For an engine that bills by the byte. */
  meter?: Meter;
  /** Tells `--verbose` of a statement that the connection runs by itself, or of another pass over the data. */
  log?(text: string): void;
}

/** Rows in the line format. Each starts with one more cell than `columns`, so that no line is blank. */
export interface RowStream {
  columns: string[];
  lines: AsyncIterable<Buffer>;
}

export interface Connector<Options = unknown> {
  kind: 'connector';
  type: string;
  /** Other URL schemes and type names, and file extensions with their dot. */
  aliases?: string[];
  description: string;
  /** A URL in a suite arrives as `{ url }`, and a file path as `{ path }`. */
  options: z.ZodType<Options>;
  dialect: Dialect;
  connect(options: Options, context: ConnectContext): Promise<Connection>;
  /** The local files that these options read, which no output may overwrite. */
  inputs?(options: Options, folder: string): Promise<string[]>;
  /** For a connector of files: writes one, whole or not at all, in the format that its extension names. */
  writeRows?(rows: RowStream, path: string, signal: AbortSignal): Promise<void>;
  /** For the connector of files: writes a table's good rows to one file, and its bad ones to another. */
  splitRows?(job: SplitJob, signal: AbortSignal): Promise<SplitCounts>;
}

export function defineConnector<Options>(connector: Omit<Connector<Options>, 'kind'>): Connector<Options> {
  return { kind: 'connector', ...connector };
}

import type { Syntax } from '../sql/lexicon.js';
import type { RegexFlavour } from '../sql/regex.js';
import type { Sql, SqlValue } from '../sql/tag.js';
import type { ColumnType, TypeShape } from './column-type.js';
import type { LimitsCatalog, ValueProbes } from './limits.js';
import type { MembersDialect } from './members.js';
import type { RepairDialect } from './repair.js';

export type HashName = 'md5' | 'sha256';

/** A table to create. */
export interface TableDefinition {
  table: Sql;
  /** `native` is the type as `nativeType` gives it. */
  columns: { name: string; native: string; notNull?: boolean }[];
  /** The columns of the primary key. */
  key?: string[];
}

/** What every dialect has. `standardSql` gives all of it but `columnType` and `text`. */
export interface DialectBasics extends Syntax {
  columnType(native: string): ColumnType;
  /** A literal, given as canonical text, that compares correctly with a column of `type`. */
  typed(text: string, type: ColumnType): Sql;
  /** The canonical text of a value (see `Kind`). It compares and groups by code point, blanks included. */
  text(value: Sql, type: ColumnType): Sql;
  /** Counts code points, final blanks included. */
  length(text: Sql): Sql;
  /** Joins texts that are not NULL. */
  concat(texts: Sql[]): Sql;
  /** Characters from `start`, which counts from 1. */
  substring(text: Sql, start: number, length: number): Sql;
  /** A number as a 64-bit float. */
  float(value: Sql): Sql;
  /** `COUNT`, at least 64 bits wide. */
  count(value: Sql): Sql;
  /** A sum that neither overflows nor drops digits. It is only ever selected, so it may be text. */
  sum(value: Sql, type: ColumnType): Sql;
  /** The sample standard deviation of floats. */
  stddev(value: Sql): Sql;
  /** The remainder of a division of integers, with the sign of `value`. */
  mod(value: Sql, divisor: Sql): Sql;
  /** Where `mod` is right only for integers: a remainder, of either sign, of numbers with `scale` places. */
  decimalMod?(value: Sql, divisor: Sql, scale: number): Sql;
  /** Caps a statement that starts with `SELECT`. */
  limit(select: Sql, rows: number): Sql;
  createTable(definition: TableDefinition): Sql;
  /** As many statements as the engine needs to insert the rows. */
  insert(table: Sql, columns: Sql[], rows: SqlValue[][]): Sql[];
}

/** What only some engines can do, or need. Without a feature, dq takes another way or says that it cannot. */
export interface DialectFeatures {
  /** A statement that selects the query behind a view. A materialised view is a copy, and has none. */
  viewQuery?(view: string, schema: string | undefined): Sql;
  /** The native type that stores `type`, for creating tables. */
  nativeType?(type: TypeShape): string;
  /**
   * For an engine that cannot compare what `text` gives, because it ignores final blanks or refuses long
   * values. Checks reach it through `exactOf`, `exactText` and `textOfExact`.
   */
  exact?: {
    /** Rewrites canonical text so that it equals only itself. Ordinary text must stay as it is. */
    key(text: Sql, type: ColumnType): Sql;
    /** The inverse of `key`. */
    text(key: Sql): Sql;
    /** Replaces `key` on both sides of `<` and `>`. */
    ordered?(text: Sql): Sql;
  };
  /**
   * For a type whose canonical text does not suit a comparison with a column of type `other`: the text that does.
   * MySQL's set `a,b` is `["a", "b"]` against a list.
   */
  textAgainst?(value: Sql, own: ColumnType, other: ColumnType): Sql | undefined;
  /** Set where `text` is right only when it is selected, because the connector spells values as it reads them. */
  clientText?: boolean;
  /** Set where `IN` converts its list to the value's type, so that a date would be in a list of that day's times. */
  looseIn?: boolean;
  /** Whether the engine has `FULL JOIN`, and joins large tables without an index. */
  fullJoin: boolean;
  /** Whole seconds from 1970 in UTC to a date or timestamp, rounded down, as a 64-bit integer. */
  epoch?(value: Sql, type: ColumnType): Sql;
  /** An aggregate: the exact, interpolated percentile of floats. `fraction` is from 0 to 1. */
  percentile?(value: Sql, fraction: number): Sql;
  /** An aggregate: the exclusive or of 64-bit integers, signed or unsigned. */
  bitXor?(value: Sql): Sql;
  /** Aggregates that estimate, much more cheaply than the exact ones. */
  estimates?: { distinct(value: Sql): Sql; percentile(value: Sql, fraction: number): Sql };
  /** A test for NaN, on the types that can hold it. */
  isNaN?(value: Sql, type: ColumnType): Sql | undefined;
  /** A case-sensitive search. `pattern` is already written in `flavour`. */
  regex?: {
    flavour: RegexFlavour;
    matches(text: Sql, pattern: string): Sql;
    /** Whether `matches` can take this pattern, on an engine that cannot take every one. */
    accepts?(pattern: string): boolean;
  };
  /** The last 15 hex digits of the digest of the text's UTF-8 bytes, as an integer. */
  hashes?: Partial<Record<HashName, (text: Sql) => Sql>>;
  /** A relation with about `percent` of a table's rows, which is cheaper to read than the table. */
  sample?(table: Sql, percent: number): Sql;
  /** Reaches into JSON and struct columns. */
  members?: MembersDialect;
  /** What a table cannot hold although its types allow it, for a target of `fits`. */
  limits?: LimitsCatalog;
  /** Closer looks at values, for a source of `fits`. */
  probes?: ValueProbes;
  /** Loads what a target of `fix_sql` needs. Its connection must have `structure` too. */
  repair?(): Promise<RepairDialect>;
}

/** How to cut a stored table into ranges by a key of any type. `ORDER BY` and `<` must agree on each column. */
export interface Ranges {
  /** `FROM …` for about `share` of the rows, from 0 to 1. They are the same rows while the table does not change. */
  sample(table: Sql, share: number): Sql;
  /** For an engine that can read a stretch of a table's storage. */
  blocks?: {
    /**
     * Selects a table's blocks, a value that changes when it is rewritten, and the correlation of a column with the
     * order of storage. It gives no row for a table that cannot be read so. `table` is quoted.
     */
    describe(table: string, column: string | undefined): Sql;
    /** A row's place. It is never NULL, and its text has two numbers: the block, and the row in it. */
    position: Sql;
    literal(block: number, row: number): Sql;
  };
}

/** Faster ways to the same answers. Leaving one out changes no verdict. */
export interface DialectTuning {
  /**
   * Whether selecting a column of this type already gives its canonical text, so that `text` can be spared.
   * A decimal may keep the zeros of its declared scale.
   */
  plain?(type: ColumnType): boolean;
  /** An aggregate: a JSON array, with an array of these texts for each row. Many rows then travel as one cell. */
  rowsAsJson?(texts: Sql[]): Sql;
  /** The date of a timestamp, which is what its canonical text starts with. */
  day?(value: Sql): Sql;
  /** A count that is never below `length`, where the engine has a much cheaper one. */
  byteLength?(text: Sql): Sql;
  /** For some lists of text literals: a test that is faster than `IN`, and like it NULL for NULL. */
  among?(text: Sql, literals: Sql[]): Sql | undefined;
  /** Keeps the planner from merging a subquery into the query around it, where it then plans badly. */
  fence?(select: Sql, wishes?: { parallel: boolean }): Sql;
  /** Where `text` gives a float more digits than it needs: the fewest that read back, so that it hashes as elsewhere. */
  shortFloat?(value: Sql, type: ColumnType): Sql;
  /** A cheaper 64-bit hash of whole values, which only the same engine and types need reproduce. */
  rowHash?(values: Sql[], types: ColumnType[]): Sql;
  /** Without it, only a whole-number column can cut a large table into ranges. */
  ranges?: Ranges;
  /** For some types: a statement that counts the copies beyond the first faster than `GROUP BY`. `rows` has no NULLs. */
  countSurplus?(value: Sql, type: ColumnType, rows: Sql): Sql | undefined;
}

/**
 * How an engine spells things. It does no I/O. What an engine lacks is left out.
 *
 * @example
 * const dialect: Dialect = {
 *   ...standardSql,
 *   columnType: (native) => lookUpType(native, { varchar: { kind: 'text' } }),
 *   text: (value) => sql`CAST(${value} AS VARCHAR)`,
 * };
 */
export interface Dialect extends DialectBasics, DialectFeatures, DialectTuning {}

import { standardLexicon } from '../sql/lexicon.js';
import { tokenize, unquote } from '../sql/tokens.js';

/**
 * A family of types, and with it the canonical text of a value:
 *
 * | Kind | Canonical text |
 * |---|---|
 * | `boolean` | `1` or `0` |
 * | `integer`, `decimal` | `-0.25`: no exponent, no final zeros after the point |
 * | `float` | any text that reads back as the same value, or `NaN`, `Infinity`, `-Infinity` |
 * | `text` | the text; for `fixed` types, without the padding |
 * | `date`, `time`, `timestamp` | `2024-01-31 08:00:00.5`: UTC, no zone, no final zeros after the point |
 * | `uuid`, `binary` | lower-case hex, with dashes in a UUID |
 * | `json`, `nested` | JSON; in a nested value, a timestamp has a `T` and bytes are hex after `\x` |
 * | `interval`, `other` | the engine's own text, which must tell different values apart |
 *
 * A large float should have an exponent or a point, or it is taken to equal the whole number that its digits spell.
 */
export type Kind =
  | 'boolean'
  | 'integer'
  | 'decimal'
  | 'float'
  | 'text'
  | 'date'
  | 'time'
  | 'timestamp'
  | 'interval'
  | 'uuid'
  | 'binary'
  | 'json'
  | 'nested'
  | 'other';

/**
 * - `bits`: a string of bits. Its text is a number, or for the kind `other` its digits.
 * - `zerofill`: a number that is printed with leading zeros.
 * - `money`: a decimal that is printed as `$1,234.50`.
 * - `geometry`: bytes that hold a reference system's number in four, and then well-known binary.
 * - `coordinates`: a point, path or polygon, such as `(1,2)`.
 * - `instants`: ranges of timestamps with a zone.
 */
type Notation = 'bits' | 'zerofill' | 'money' | 'geometry' | 'coordinates' | 'instants';

type JsonKind = 'string' | 'number' | 'boolean' | 'nested';

export interface ColumnType {
  kind: Kind;
  /** The engine's own spelling. */
  native: string;
  /** Width of an integer or a float, or of the seconds of a timestamp that ends in 2038. */
  bits?: number;
  unsigned?: boolean;
  /** Digits of a decimal, or fractional digits of a time or timestamp. Absent when unbounded. */
  precision?: number;
  scale?: number;
  /** The most characters, or bytes of a binary. Absent when unbounded. */
  length?: number;
  /** The only texts that an enum can hold. */
  labels?: string[];
  /** The labels of a set. Its text lists some of them, with commas between. */
  setOf?: string[];
  /** How the engine writes values, where the kind does not say. */
  notation?: Notation;
  /** A time that may be negative or above 24 hours. */
  beyondDay?: boolean;
  /** The character set of text that cannot hold all of Unicode. */
  charset?: string;
  /** Text that is padded with blanks. */
  fixed?: boolean;
  /** Text that may hold any bytes. Against a binary column it is read as the kind `binary`. */
  holdsBytes?: boolean;
  /** A time or timestamp that has a zone. */
  zoned?: boolean;
  /** The connection's `timezone`, in which the value's times without a zone are read. Core sets it. */
  zone?: string;
  /** Text whose real type the format does not record, as in CSV. */
  untyped?: boolean;
  /** Untyped text that the format does mark as text, as JSON does. Its leading zeros are part of it. */
  quoted?: boolean;
  /** Of untyped text that was read from JSON, what its values are there. */
  jsonKinds?: JsonKind[];
  /** The texts that stand for a value which a spreadsheet could not work out, such as `#N/A`. */
  errors?: string[];
  /** A type that was worked out from the values, as in JSON Lines, and that nobody declared. */
  guessed?: boolean;
  /**
   * The engine does not enforce the type, so a value may exceed its sizes, or be of another type. Such a value's text
   * must equal no value of the type: text that would is put in single quotes. If it is not text either, it ends
   * in its bytes: `blob (bytes CAFE)`.
   */
  loose?: boolean;
  /** Set where the format writes NULL and empty text alike. Both are read as NULL. */
  emptyIsNull?: boolean;
  /** Members of a nested type. A list has `element`; a map has `key` and `value`. */
  fields?: { name: string; type: ColumnType }[];
}

/** A type without an engine's spelling. */
export type TypeShape = Omit<ColumnType, 'native'>;

export const isExact = (type: ColumnType): boolean => type.kind === 'integer' || type.kind === 'decimal';

export const isNumeric = (type: ColumnType): boolean => isExact(type) || type.kind === 'float';

/** Whether values are points in time. */
export const isTemporal = (type: ColumnType): boolean => type.kind === 'date' || type.kind === 'timestamp';

/** Splits `Timestamp(3) With Time Zone` into `timestamp with time zone` and `[3]`. */
export function splitNativeType(native: string): { name: string; sizes: number[] } {
  const sizes = /\(([-\d,\s]+)[^)]*\)/.exec(native)?.[1]?.split(',').map(Number) ?? [];
  const name = native.replace(/\(.*\)/s, ' ').replace(/\s+/g, ' ');
  return { name: name.trim().toLowerCase(), sizes };
}

/** The type that `enum('a', 'b')` spells. */
export function enumType(native: string): ColumnType {
  const labels = tokenize(native, standardLexicon).filter(({ kind }) => kind === 'text');
  return { kind: 'text', native, labels: labels.map(unquote) };
}

/**
 * Looks a native type up in an engine's table of names, and fills in the sizes from its parentheses.
 *
 * @example lookUpType('numeric(9,2)', { numeric: { kind: 'decimal' } })
 */
export function lookUpType(native: string, known: Record<string, TypeShape>): ColumnType {
  const { name, sizes } = splitNativeType(native);
  const type: ColumnType = { kind: 'other', ...(Object.hasOwn(known, name) && known[name]), native };
  const [size, scale = 0] = sizes;
  if (size === undefined) return type;
  if (type.kind === 'decimal') return { ...type, precision: size, scale };
  if (type.kind === 'time' || type.kind === 'timestamp') return { ...type, precision: size };
  return type.kind === 'text' || type.kind === 'binary' ? { ...type, length: size } : type;
}

/** The first of an engine's types that has this kind, and is wide enough. */
export function firstFittingType(
  { kind, bits = 64 }: TypeShape,
  known: Record<string, TypeShape>,
): string | undefined {
  return Object.entries(known).find(([, type]) => type.kind === kind && (type.bits ?? bits) >= bits)?.[0];
}

/** A `Dialect.nativeType` for an engine that gives sizes as standard SQL does. */
export function standardNativeType(type: TypeShape, known: Record<string, TypeShape>): string {
  const { kind, precision, length } = type;
  if (kind === 'decimal') return `decimal(${precision ?? 38},${type.scale ?? (precision ? 0 : 9)})`;
  if (kind === 'text' && length) return `${type.fixed ? 'char' : 'varchar'}(${length})`;
  if (kind === 'time' || kind === 'timestamp')
    return `${kind}(${precision ?? 6})${type.zoned ? ' with time zone' : ''}`;
  return firstFittingType(type, known) ?? 'varchar';
}

import { present } from '../connectors/catalog.js';
import type { ColumnType, TypeShape } from '../contracts/column-type.js';
import type { Cell, Interpretation, Interpreted } from '../contracts/connector.js';
import type { Dialect } from '../contracts/dialect.js';
import { portableRegex } from '../sql/regex.js';
import { type Sql, sql } from '../sql/tag.js';

const numberPattern = '^[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]{1,3})?$';

// Not every engine has a cast that gives NULL, so this lets only real days through.
const leapYear = '([0-9]{2}(0[48]|[2468][048]|[13579][26])|(0[48]|[2468][048]|[13579][26])00)';
const monthAndDay = '((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)';
const year = '([1-9][0-9]{3}|0[1-9][0-9]{2}|00[1-9][0-9]|000[1-9])';
const clock =
  '([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?(Z|[+-](0[0-9]|1[0-4])(:?[0-5][0-9])?)?)?';
const timePattern = `^(${year}-${monthAndDay}|${leapYear}-02-29)([ T]${clock})?$`;

/** Any number of this many digits fits in 64 bits. */
const bigintDigits = 18;

function matches({ regex }: Dialect, text: Sql, pattern: string): Sql {
  const { matches: test, flavour } = present(regex);
  return test(text, portableRegex(pattern, flavour));
}

function typeOf(dialect: Dialect, shape: TypeShape): ColumnType {
  return { ...shape, native: present(dialect.nativeType)(shape), guessed: true };
}

const countIf = (dialect: Dialect, test: Sql): Sql => dialect.count(sql`CASE WHEN ${test} THEN 1 END`);

/** What the rows hold under one member. */
export interface Contents {
  /** The rows that have the key, if only as `null`. */
  keys: number;
  /** The rows that have it twice. */
  repeats: number;
  values: number;
  strings: number;
  booleans: number;
  nested: number;
  /** The values that spell a number or a time, with quotes or without. */
  numbers: number;
  times: number;
  /** No number has more digits before the point, or after it. */
  whole: number;
  scale: number;
}

/** The aggregates that `readContents` reads. */
export function measureContents(dialect: Dialect, json: Sql, text: Sql, repeatFlag: Sql): Sql[] {
  const first = dialect.substring(json, 1, 1);
  const isNumber = matches(dialect, text, numberPattern);
  const ofNumbers = (digits: Sql): Sql => sql`MAX(CASE WHEN ${isNumber} THEN ${digits} END)`;
  const mark = sql`NULLIF(POSITION('e' IN LOWER(${text})), 0)`;
  const { native } = typeOf(dialect, { kind: 'decimal', precision: 4, scale: 0 });
  const exponent = sql`COALESCE(CAST(SUBSTR(${text}, ${mark} + 1) AS ${sql.raw(native)}), 0)`;
  const end = sql`COALESCE(${mark}, ${dialect.length(text)} + 1)`;
  const point = sql`NULLIF(POSITION('.' IN ${text}), 0)`;
  return [
    dialect.count(json),
    countIf(dialect, sql`${repeatFlag} = 1`),
    dialect.count(text),
    countIf(dialect, sql`${first} = '"'`),
    countIf(dialect, sql`${first} IN ('t', 'f')`),
    countIf(dialect, sql`${first} IN ('{', '[')`),
    countIf(dialect, isNumber),
    countIf(dialect, matches(dialect, text, timePattern)),
    ofNumbers(sql`COALESCE(${point}, ${end}) - 1 + ${exponent}`),
    ofNumbers(sql`COALESCE(${end} - ${point} - 1, 0) - ${exponent}`),
  ];
}

export function readContents(cells: Cell[]): Contents {
  const [keys = 0, repeats = 0, values = 0, ...byKind] = cells.map(Number);
  const [strings = 0, booleans = 0, nested = 0, numbers = 0, times = 0, ...digits] = byKind;
  const [whole = 0, scale = 0] = digits.map((count) => Math.max(count, 0));
  return { keys, repeats, values, strings, booleans, nested, numbers, times, whole, scale };
}

function readNumbers(dialect: Dialect, text: Sql, { whole, scale, numbers, values }: Contents): Interpreted {
  const { maxDigits, bigint = 'BIGINT' } = present(dialect.members?.json);
  const digits =
    values > 0 && numbers === values
      ? text
      : sql`CASE WHEN ${matches(dialect, text, numberPattern)} THEN ${text} END`;
  if (whole + scale > maxDigits.precision || scale > maxDigits.scale) {
    const type = typeOf(dialect, { kind: 'float', bits: 64 });
    return { type, sql: dialect.float(sql`CAST(${digits} AS ${sql.raw(type.native)})`), text };
  }
  const type = typeOf(dialect, { kind: 'decimal', precision: Math.max(whole + scale, bigintDigits), scale });
  const exact = sql`CAST(${digits} AS ${sql.raw(type.native)})`;
  if (scale > 0 || whole > bigintDigits) return { type, sql: exact, text };
  return {
    type: typeOf(dialect, { kind: 'integer', bits: 64 }),
    sql: sql`CAST(${exact} AS ${sql.raw(bigint)})`,
    text,
  };
}

function readBooleans(text: Sql): Interpreted {
  return {
    type: { kind: 'boolean', native: 'boolean', guessed: true },
    sql: sql`(CASE ${text} WHEN 'true' THEN TRUE WHEN 'false' THEN FALSE END)`,
    text: sql`CASE ${text} WHEN 'true' THEN '1' WHEN 'false' THEN '0' ELSE ${text} END`,
  };
}

function readTimes(dialect: Dialect, text: Sql): Interpreted {
  const valid = sql`CASE WHEN ${matches(dialect, text, timePattern)} THEN ${text} END`;
  const type = typeOf(dialect, { kind: 'timestamp', precision: 6 });
  return { type, sql: present(dialect.members?.json).timestamp(valid), text };
}

function jsonKindsOf({ values, strings, booleans, nested }: Contents): ColumnType['jsonKinds'] {
  const counts = { string: strings, number: values - strings - booleans - nested, boolean: booleans, nested };
  return (['string', 'number', 'boolean', 'nested'] as const).filter((kind) => counts[kind] > 0);
}

/** A member has a type where all its values do, and one holds them exactly. Any other is text, as in a file. */
export function typedMember(dialect: Dialect, text: Sql, contents: Contents): { type: ColumnType; sql: Sql } {
  const { values, strings, booleans, nested, numbers } = contents;
  const jsonKinds = jsonKindsOf(contents);
  if (strings === values)
    return { type: { kind: 'text', native: 'string', untyped: true, quoted: true, jsonKinds }, sql: text };
  if (nested === values) return { type: { kind: 'json', native: 'JSON', guessed: true }, sql: text };
  const asNumbers = strings === 0 && numbers === values ? readNumbers(dialect, text, contents) : undefined;
  const read = booleans === values ? readBooleans(text) : asNumbers;
  if (!read || read.type.kind === 'float')
    return { type: { kind: 'text', native: 'mixed', untyped: true, jsonKinds }, sql: text };
  return { type: read.type, sql: read.sql };
}

/** Reads a member that is text as a type. */
export function interpretMember(
  dialect: Dialect,
  text: Sql,
  contents: Contents,
  as: Interpretation,
): Interpreted {
  if (as === 'boolean') return readBooleans(text);
  if (as === 'timestamp' || (as === 'evident' && contents.times > 0)) return readTimes(dialect, text);
  if (as === 'number' || contents.numbers > 0) return readNumbers(dialect, text, contents);
  return { type: { kind: 'text', native: 'string' }, sql: text, text };
}

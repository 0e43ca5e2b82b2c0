import { type ColumnType, type Sql, sql } from '@dq/core';
import { isCell, isFloat32, wholeLimit } from './pair.js';

// Everything here is DuckDB's SQL on canonical text, and calls `equalityFunctions`.

export const matches = (text: Sql, pattern: string): Sql => sql`regexp_full_match(${text}, ${pattern})`;

function number(text: Sql): Sql {
  return sql`CASE WHEN ${matches(text, String.raw`0|-?[1-9]\d*|-?(0|[1-9]\d*)\.\d*[1-9]`)} THEN ${text}
    WHEN ${matches(text, String.raw`-?[1-9]\d*\.\d+|-?0\.0*[1-9]\d*|0\.0+`)} THEN rtrim(rtrim(${text}, '0'), '.')
    ELSE dq_number(${text}) END`;
}

const whole = String.raw`-?(0|[1-9]\d*)`;
const plain = String.raw`0|-?[1-9]\d*|${whole}\.\d*[1-9]`;
/** Engines and languages turn to an exponent only for very small or large floats. */
const scientific = String.raw`-?[1-9]((\.\d+)?[eE](-\d+|\+(0[6-9]|[1-9]\d+))|\.\d+[eE]([7-9]|[1-9]\d+)|e[1-9]\d+)`;

/** A pattern for the texts that a column of this type gives back: `6.5` and `6.50` for a scale of 2. */
export function printedAs({ kind, scale = 0, notation }: ColumnType): string {
  if (notation === 'zerofill') return String.raw`\d+(\.\d+)?`;
  if (kind === 'float') return String.raw`${plain}|-0|${whole}\.0|${scientific}|NaN|nan|-?Infinity|-?inf`;
  return scale > 0 ? String.raw`${plain}|${whole}\.\d{${Math.min(scale, 1000)}}` : plain;
}

/** How a code such as `02134` starts. */
export const leadingZero = '^ *[+-]?0[0-9]';

const isWritten = ({ kind }: ColumnType): boolean => kind === 'text' || kind === 'other';

/** Text that the `other` column could not give back stays as it is, and so equals no number. */
function numberFromText(text: Sql, own: ColumnType, other: ColumnType, read: (text: Sql) => Sql): Sql {
  // Against a number, a string of bits has already been read as one.
  if (own.notation === 'bits') return text;
  if (other.notation === 'bits') return sql`dq_bits(${`${other.bits ?? 1} `} || ${text})`;
  if (!isCell(own))
    return sql`CASE WHEN ${matches(text, printedAs(other))} THEN ${read(text)} ELSE ${text} END`;
  const number = read(sql`trim(${text})`);
  if (other.notation === 'zerofill') return number;
  const amount = read(sql`translate(${text}, '$,', '')`);
  const money = sql`WHEN ${matches(text, String.raw`-?\$\d{1,3}(,\d{3})*\.\d\d`)} THEN ${amount}`;
  return sql`CASE WHEN regexp_matches(${text}, ${leadingZero}) THEN ${text} ${other.notation === 'money' ? money : sql``} ELSE ${number} END`;
}

/** Against text, a decimal without a declared scale is its own digits: `1.10` is not `1.1`. */
const keepsZeros = (own: ColumnType, other: ColumnType): boolean =>
  own.kind === 'decimal' && own.scale === undefined && other.kind === 'text' && !isCell(other);

export function exactNumber(text: Sql, own: ColumnType, other: ColumnType): Sql {
  if (own.kind === 'integer' || keepsZeros(own, other) || keepsZeros(other, own)) return text;
  return isWritten(own) ? numberFromText(text, own, other, number) : number(text);
}

const printed = (text: Sql, type: 'FLOAT' | 'DOUBLE'): Sql =>
  sql`CAST(CAST(${text} AS ${sql.raw(type)}) AS VARCHAR)`;

/** A float's shortest digits. Text this short is already that; DuckDB does not always print longer ones so. */
function shortest(text: Sql, narrow: boolean): Sql {
  const [name, safeLength] = narrow ? ['dq_float32', 7] : ['dq_float64', 15];
  return sql`CASE WHEN strlen(${text}) <= ${safeLength} THEN ${number(text)} ELSE ${sql.raw(name)}(${text}) END`;
}

export function float(text: Sql, own: ColumnType, other: ColumnType): Sql {
  const asFloat = (digits: Sql): Sql => shortest(digits, isFloat32(other));
  if (isWritten(own)) return numberFromText(text, own, other, asFloat);
  if (own.kind !== 'float') return own.guessed ? asFloat(number(text)) : number(text);
  if (own.loose) {
    const isFloat = matches(text, String.raw`-?(\d+(\.\d+)?(e[+-]\d+)?|Infinity)`);
    return sql`CASE WHEN ${isFloat} THEN ${float(text, { ...own, loose: false }, other)} ELSE ${text} END`;
  }
  const digits = printed(text, isFloat32(own) ? 'FLOAT' : 'DOUBLE');
  if (other.kind === 'float' && isFloat32(own) === isFloat32(other)) {
    return sql`regexp_replace(${digits}, '^-(0\\.0|nan)$', '\\1')`;
  }
  const limit = wholeLimit(own, other);
  if (limit) {
    const value = sql`CAST(CAST(${text} AS ${sql.raw(isFloat32(own) ? 'FLOAT' : 'DOUBLE')}) AS DOUBLE)`;
    return sql`CASE WHEN abs(${value}) > ${limit} AND isfinite(${value}) THEN dq_whole(CAST(${value} AS VARCHAR)) ELSE ${shortest(digits, isFloat32(own))} END`;
  }
  if (!isFloat32(other)) return shortest(digits, isFloat32(own));
  // A double that a 32-bit float holds exactly is the same IEEE value as that float.
  const widened = sql`CAST(TRY_CAST(${text} AS FLOAT) AS DOUBLE) = CAST(${text} AS DOUBLE)`;
  return sql`CASE WHEN ${widened} THEN ${shortest(printed(text, 'FLOAT'), true)} ELSE ${shortest(digits, false)} END`;
}

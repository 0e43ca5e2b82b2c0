import { type ColumnType, type Dialect, isExact, type Sql, sql, standardSql } from '@dq/core';
import { hashMask, re2Flavour } from '@dq/core/connector';
import { limits } from './limits.js';
import { members } from './members.js';
import { concat, text } from './text.js';
import { columnType, lexicon, nativeType } from './types.js';

const placesOf = (value: string): number => value.split('.')[1]?.length ?? 0;

/** Bare digits are a float if they have a point, or need more than 64 bits. */
function exactNumber(value: string): Sql {
  if (value.includes('.')) return sql`toDecimal256(${value}, ${placesOf(value)})`;
  if (/^-?\d{1,18}$/.test(value)) return sql`${BigInt(value)}`;
  return value.startsWith('-') ? sql`toInt256(${value})` : sql`toUInt256(${value})`;
}

/** A literal takes the widest type of its kind, because a narrow one would cut it to its range. */
function typed(value: string, type: ColumnType): Sql {
  if (isExact(type)) return exactNumber(value);
  switch (type.kind) {
    case 'float':
      return type.bits === 32 ? sql`toFloat32(${value})` : sql`toFloat64(${value})`;
    case 'date':
      return sql`toDate32(${value})`;
    case 'time':
      return sql`toTime64(${value}, ${placesOf(value)})`;
    case 'timestamp':
      return sql`toDateTime64(${value}, ${placesOf(value)}, 'UTC')`;
    case 'uuid':
      return sql`toUUID(${value})`;
    case 'binary':
      return sql`unhex(${value})`;
    default:
      return standardSql.typed(value, type);
  }
}

/** A sum wraps around without an error, so it is taken in a wider type. The widest are watched with a float. */
function sum(value: Sql, type: ColumnType): Sql {
  if (!isExact(type)) return sql`sum(${value})`;
  const { kind, bits = 64, precision = 76, scale = 0 } = type;
  if (kind === 'integer' && bits <= 64) return sql`sum(toInt128(${value}))`;
  const wide = kind === 'integer' ? sql`toInt256(${value})` : sql`toDecimal256(${value}, ${scale})`;
  if (kind === 'integer' ? bits <= 128 : precision <= 38) return sql`sum(${wide})`;
  const overflows = sql`ifNull(abs(sum(toFloat64(${value}))) >= ${sql.raw(`1e${76 - scale}`)}, 0)`;
  return sql`(sum(${wide}) + throwIf(${overflows}, 'The sum has more than 76 digits'))`;
}

const last60Bits = (digest: Sql): Sql =>
  sql`bitAnd(reinterpretAsUInt64(reverse(substring(${digest}, -8))), ${hashMask})`;

const quoted = (content: string, quote: string): string =>
  quote + content.replaceAll('\\', '\\\\').replaceAll(quote, quote + quote) + quote;

export const dialect: Dialect = {
  ...standardSql,
  lexicon,
  quote: (name) => quoted(name, '"'),
  literal: (value) => quoted(value, "'"),
  viewQuery: (view, database) =>
    sql`SELECT as_select FROM system.tables
      WHERE database = ${database ?? sql`currentDatabase()`} AND name = ${view} AND engine = 'View'`,
  columnType,
  nativeType,
  typed,
  text: (value, type) => text(value, type),
  plain: ({ kind }) => ['integer', 'decimal', 'date', 'uuid'].includes(kind),
  length: (value) => sql`lengthUTF8(${value})`,
  byteLength: (value) => sql`length(${value})`,
  substring: (value, start, length) => sql`substringUTF8(${value}, ${start}, ${length})`,
  concat,
  float: (value) => sql`toFloat64(${value})`,
  sum,
  stddev: (value) => sql`if(count(${value}) > 1, stddevSampStable(${value}), NULL)`,
  // With an unsigned divisor, a negative value could be read as unsigned too.
  mod: (value, divisor) => sql`modulo(${value}, ${divisor} + toInt64(0))`,
  // It ignores the scales, so they must be equal.
  decimalMod: (value, divisor, scale) =>
    sql`modulo(toDecimal256(${value}, ${scale}), toDecimal256(${divisor}, ${scale}))`,
  epoch: (value) => sql`toInt64(floor(toDecimal128(toDateTime64(${value}, 6, 'UTC'), 6)))`,
  percentile: (value, fraction) => sql`quantileExactInclusive(${fraction})(${value})`,
  bitXor: (value) => sql`groupBitXor(${value})`,
  estimates: {
    distinct: (value) => sql`uniq(${value})`,
    percentile: (value, fraction) => sql`quantile(${fraction})(${value})`,
  },
  isNaN: (value, { kind }) => (kind === 'float' ? sql`isNaN(${value})` : undefined),
  // Unlike RE2 itself, ClickHouse lets a dot match a line break.
  regex: { flavour: re2Flavour, matches: (value, pattern) => sql`match(${value}, ${`(?-s)${pattern}`})` },
  hashes: {
    md5: (value) => last60Bits(sql`MD5(${value})`),
    sha256: (value) => last60Bits(sql`SHA256(${value})`),
  },
  looseIn: true,
  members,
  limits,
};

import { type ColumnType, type Dialect, isTemporal, type Sql, sql, standardSql } from '@dq/core';
import { re2Flavour, type ValueProbes } from '@dq/core/connector';
import { lexicon } from './definitions.js';
import { sortableInstant, strayMark } from './forms.js';
import { limits } from './limits.js';
import { literalWithout, storedLiteral } from './literals.js';
import { bytesOf, storedText } from './stored.js';
import { columnType, holdsNumbers, isRespelled, keepsAnyValue, nativeType } from './types.js';

// The `dq_` functions are in engine/.

const text = (value: Sql, { kind }: ColumnType): Sql =>
  isRespelled(kind) ? sql`dq_canonical(${value}, ${kind})` : storedText(value, kind);

/** Where neither column converts what it is given, the text `1` is not the number 1. */
function textAgainst(value: Sql, own: ColumnType, other: ColumnType): Sql | undefined {
  const keepsApart = own.kind === 'text' && keepsAnyValue(own) && keepsAnyValue(other);
  return keepsApart ? storedText(value, 'decimal') : undefined;
}

/** SQLite has no NaN. Values of another type stand in for it: they too sort last, and pass no comparison. */
function isUnordered(value: Sql, { kind, loose }: ColumnType): Sql | undefined {
  if (!loose) return undefined;
  if (isRespelled(kind)) return sql`(${value} >= ${strayMark})`;
  return holdsNumbers(kind) ? sql`(${value} > 9e999)` : undefined;
}

/** JavaScript lets only some punctuation be escaped, and the driver would cut the pattern at a NUL. */
const forJavaScript = (pattern: string): string =>
  pattern.replace(
    /\\([^A-Za-z0-9])|\0/g,
    (nul, escaped = nul) => `\\u{${escaped.charCodeAt(0).toString(16)}}`,
  );

const matches = (value: Sql, pattern: string): Sql =>
  sql`dq_matches(${bytesOf(value)}, ${forJavaScript(pattern)})`;

function isStray(value: Sql, type: ColumnType): Sql {
  switch (type.kind) {
    case 'boolean':
      return sql`${value} NOT IN (0, 1)`;
    case 'integer':
      return sql`typeof(${value}) <> 'integer'`;
    case 'binary':
      return sql`typeof(${value}) <> 'blob'`;
    case 'json':
      return sql`NOT ${isJson(text(value, type))}`;
    default:
      return isUnordered(value, type) ?? sql`0`;
  }
}

const isJson = (value: Sql): Sql => sql`(json_valid(${value}) AND NOT instr(${value}, char(0)))`;

const probes: ValueProbes = {
  bytes: (value) => sql`octet_length(${value})`,
  hasNul: (value) => sql`instr(${value}, char(0)) > 0`,
  isJson,
  isStray,
  number: (value, { kind, bits = 64, scale = 0 }) =>
    sql`dq_number(${value}, ${kind === 'float' ? bits : 0}, ${scale})`,
  significantDigits: (value) => sql`dq_digits(${value})`,
  timestamp: (value) => sql`dq_read(${value}, 0, 'timestamp')`,
};

const float = (value: Sql): Sql => sql`dq_float(${value})`;

export const dialect: Dialect = {
  ...standardSql,
  lexicon,
  literal: (value) => literalWithout('\0', value),
  columnType,
  nativeType,
  limits,
  probes,
  repair: async () => (await import('./repair.js')).repair,
  viewQuery: (view) =>
    sql`SELECT substr(sql, instr(upper(replace(sql, char(10), ' ')), ' AS ') + 4) FROM sqlite_schema WHERE type = 'view' AND name = ${view}`,
  typed: (value, type) => (isTemporal(type) ? sql`${sortableInstant(value)}` : storedLiteral(value, type)),
  text,
  textAgainst,
  length: (value) => sql`dq_length(${bytesOf(value)})`,
  byteLength: (value) => sql`octet_length(${value})`,
  float,
  sum: (value, { kind }) => (kind === 'float' ? sql`sum(${float(value)})` : sql`dq_sum(${value})`),
  stddev: (value) => sql`dq_stddev(${value})`,
  percentile: (value, fraction) => sql`percentile_cont(${value}, ${fraction})`,
  bitXor: (value) => sql`dq_xor(${value})`,
  mod: (value, divisor) => sql`((${value}) % (${divisor}))`,
  decimalMod: (value, divisor) => sql`dq_mod(${value}, ${divisor})`,
  epoch: (value) => sql`unixepoch(substr(${value}, 1, 19))`,
  // Without an index, its FULL JOIN reads one table again for each row of the other.
  fullJoin: false,
  isNaN: isUnordered,
  regex: { flavour: re2Flavour, matches },
  hashes: { md5: (value) => sql`dq_md5(${bytesOf(value)})` },
};

/** SQLite orders text by its stored bytes, which in UTF-16 is not the order of code points. */
export const utf16Dialect: Dialect = {
  ...dialect,
  probes: { ...probes, bytes: (value) => sql`(length(dq_utf8(${bytesOf(value)})) / 2)` },
  exact: { key: (value) => value, text: (key) => key, ordered: (value) => sql`dq_utf8(${bytesOf(value)})` },
};

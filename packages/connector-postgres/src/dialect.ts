import { type ColumnType, type Dialect, isNumeric, type Sql, sql, standardSql } from '@dq/core';
import { isJsonList, nullAmongJson, standardLexicon } from '@dq/core/support';
import { limits } from './limits.js';
import { members } from './members.js';
import { probes } from './probes.js';
import { ranges } from './ranges.js';
import { rowHash } from './row-hash.js';
import { columnType, nativeType } from './types.js';

/** JSON has no lower bounds, so an array that does not start at 1 has them in front, as in its own text. */
function arrayText(value: Sql, element: ColumnType): Sql {
  const bounds = sql`CASE WHEN array_lower(${value}, 1) = 1 AND array_ndims(${value}) = 1 THEN ''
    WHEN array_dims(${value}) ~ '[[](?!1:)' THEN array_dims(${value}) || '=' ELSE '' END`;
  return sql`(${bounds} || to_jsonb(${element.zoned ? sql`(${value})::timestamp[]` : value})::text)`;
}

function text(value: Sql, type: ColumnType): Sql {
  switch (type.kind) {
    case 'boolean':
      return sql`(${value})::int::text`;
    case 'decimal':
      return sql`trim_scale(${value})::text`;
    case 'timestamp':
      // The session's zone is UTC.
      return type.zoned ? sql`(${value})::timestamp::text` : sql`(${value})::text`;
    case 'binary':
      return sql`encode(${value}, 'hex')`;
    case 'nested':
      return type.fields?.[0] ? arrayText(value, type.fields[0].type) : sql`to_jsonb(${value})::text`;
    case 'other':
      // A cast would add `/32` to an inet address. `format` uses the type's own output.
      return sql`(CASE WHEN ${value} IS NOT NULL THEN format('%s', ${value}) END COLLATE "C")`;
    default:
      return sql`((${value})::text COLLATE "C")`;
  }
}

/** The number that `width` bits stand for. Bits of another width are no number. */
function bitsAsNumber(value: Sql, width: number): Sql {
  const signed = sql`lpad((${value})::text, 64, '0')::bit(64)::bigint`;
  return sql`CASE WHEN length(${value}) = ${Math.min(width, 64)} THEN ((${signed} + ${2n ** 64n}) % ${2n ** 64n})::text
    ELSE 'b' || (${value})::text END`;
}

function textAgainst(value: Sql, own: ColumnType, other: ColumnType): Sql | undefined {
  if (own.notation === 'bits' && (isNumeric(other) || other.kind === 'boolean')) {
    const varies = own.native.includes('varying');
    return bitsAsNumber(value, (varies ? other.bits : own.length) ?? 1);
  }
  // JSON has one null, so a NULL among JSON values needs a mark of its own.
  if ([own, other].every(isJsonList))
    return arrayText(
      sql`array_replace((${value})::jsonb[], NULL, ${nullAmongJson}::jsonb)`,
      columnType('jsonb'),
    );
  const isCell = other.untyped && !other.quoted;
  // Without a declared scale, each number keeps the final zeros that it was given.
  if (own.native === 'numeric' && other.kind === 'text' && !isCell) return sql`(${value})::text`;
  // As COPY writes it, which leaves out the names of a composite's members.
  return own.kind === 'nested' && isCell ? sql`(${value})::text` : undefined;
}

const last60Bits = (hex: Sql): Sql => sql`('x' || right(${hex}, 15))::bit(60)::bigint`;

export const dialect: Dialect = {
  ...standardSql,
  viewQuery: (view, schema) =>
    sql`SELECT pg_get_viewdef(oid) FROM pg_class
      WHERE relkind = 'v' AND oid = to_regclass(concat_ws('.', quote_ident(${schema ?? null}), quote_ident(${view})))`,
  lexicon: { ...standardLexicon, nestedComments: true, dollarQuotes: 'tagged', escapePrefix: true },
  columnType,
  nativeType,
  limits,
  members,
  probes,
  repair: async () => (await import('./repair.js')).repair,
  typed: (value, type) =>
    type.kind === 'binary' ? sql`decode(${value}, 'hex')` : standardSql.typed(value, type),
  text,
  textAgainst,
  plain: (type) => !['boolean', 'binary', 'nested'].includes(type.kind) && !type.zoned && !type.fixed,
  sum: (value, type) => (type.kind === 'float' ? sql`sum((${value})::float8)` : sql`sum(${value})`),
  day: (value) => sql`CAST(${value} AS DATE)`,
  epoch: (value) => sql`floor(extract(epoch FROM date_trunc('second', (${value})::timestamp)))::bigint`,
  percentile: (value, fraction) => sql`percentile_cont(${fraction}) WITHIN GROUP (ORDER BY ${value})`,
  bitXor: (value) => sql`bit_xor(${value})`,
  isNaN: (value, { kind }) => (kind === 'float' || kind === 'decimal' ? sql`(${value} = 'NaN')` : undefined),
  regex: {
    flavour: { end: '$', wordBoundary: '\\y', notWordBoundary: '\\Y' },
    matches: (value, pattern) => sql`(${value} ~ ${pattern})`,
  },
  hashes: {
    md5: (value) => last60Bits(sql`md5(convert_to(${value}, 'UTF8'))`),
    sha256: (value) => last60Bits(sql`encode(sha256(convert_to(${value}, 'UTF8')), 'hex')`),
  },
  byteLength: (value) => sql`octet_length(${value})`,
  rowHash,
  ranges,
  // Grouping by an expression of a unique column, the planner expects a group per row and sorts the whole table.
  // A bare 0 is cast to bigint too late for the planner to see that it skips no row, which rules out workers.
  fence: (select, wishes) => (wishes?.parallel ? sql`${select} OFFSET '0'` : sql`${select} OFFSET 0`),
  // Sorting whole numbers, or reading their index, beats hashing them.
  countSurplus: (value, type, rows) =>
    type.kind === 'integer'
      ? sql`SELECT count(${value}) - count(DISTINCT ${value}) AS dq_surplus ${rows}`
      : undefined,
  sample: (table, percent) => sql`${table} TABLESAMPLE SYSTEM (${percent}) REPEATABLE (1)`,
};

/** For a database that is not in UTF-8. The row hash reads stored bytes, which mean other text in another encoding. */
export const dialectWithoutRowHash: Dialect = { ...dialect, rowHash: undefined };

import { type ColumnType, type Dialect, isNumeric, type Sql, sql, standardSql } from '@dq/core';
import { isJsonList, nullAmongJson, standardLexicon } from '@dq/core/support';
import { limits } from './limits.js';
import { members } from './members.js';
import { probes } from './probes.js';
import { columnType, nativeType } from './types.js';

/** DuckDB writes 0.25 as `.25` when the type has no whole digits. */
const lacksZero = (type: ColumnType): boolean => type.kind === 'decimal' && type.precision === type.scale;

const asText = (value: Sql): Sql => sql`CAST(${value} AS VARCHAR)`;

/** A geometry's bytes are its WKB. */
const asBytes = (value: Sql): Sql => sql`CAST(${value} AS BLOB)`;

/** Respells the members of a nested value that `to_json` would write its own way. */
function forJson(value: Sql, type: ColumnType, depth = 0): Sql {
  if (type.kind === 'timestamp') return sql`replace(${text(value, type)}, ' ', 'T')`;
  if (type.kind === 'binary') return sql`('\\x' || ${text(value, type)})`;
  if (type.kind === 'float' && type.bits === 32) return sql`CAST(${asText(value)} AS DOUBLE)`;
  const { fields = [], native } = type;
  const [first, second] = fields;
  if (!first || !/TIMESTAMP|BLOB|FLOAT|GEO/.test(native)) return value;
  const item = sql.raw(`dq_item${depth}`);
  if (native.endsWith(']')) {
    return sql`list_transform(${value}, lambda ${item}: ${forJson(item, first.type, depth + 1)})`;
  }
  if (native.startsWith('MAP') && second) {
    const entry = sql`{'key': ${item}.key, 'value': ${forJson(sql`${item}.value`, second.type, depth + 1)}}`;
    return sql`map_from_entries(list_transform(map_entries(${value}), lambda ${item}: ${entry}))`;
  }
  const members = fields.map(
    (field) =>
      sql`${field.name}: ${forJson(sql`struct_extract(${value}, ${field.name})`, field.type, depth)}`,
  );
  return sql`CASE WHEN ${value} IS NOT NULL THEN {${sql.join(members)}} END`;
}

function text(value: Sql, type: ColumnType): Sql {
  switch (type.kind) {
    case 'boolean':
      return asText(sql`CAST(${value} AS TINYINT)`);
    case 'decimal': {
      if (!type.scale) return asText(value);
      const digits = lacksZero(type)
        ? sql`regexp_replace(${asText(value)}, '^(-?)\\.', '\\10.')`
        : asText(value);
      return sql`rtrim(rtrim(${digits}, '0'), '.')`;
    }
    case 'text':
      return sql`(${asText(value)} COLLATE "binary")`;
    case 'timestamp':
      // The session's zone is UTC.
      return type.zoned ? sql`replace(${asText(value)}, '+00', '')` : asText(value);
    case 'binary':
      return sql`lower(hex(${asBytes(value)}))`;
    case 'nested':
      return asText(sql`to_json(${forJson(value, type)})`);
    default:
      return asText(value);
  }
}

function textAgainst(value: Sql, own: ColumnType, other: ColumnType): Sql | undefined {
  // Bits of another width than the number's are no number.
  if (own.notation === 'bits' && (isNumeric(other) || other.kind === 'boolean')) {
    return sql`CASE WHEN bit_length(${value}) = ${Math.min(other.bits ?? 1, 64)} THEN ${asText(sql`CAST(${value} AS UBIGINT)`)}
      ELSE 'b' || ${asText(value)} END`;
  }
  if (![own, other].every(isJsonList)) return undefined;
  return asText(
    sql`to_json(list_transform(${value}, lambda dq_item: coalesce(dq_item, CAST(${nullAmongJson} AS JSON))))`,
  );
}

function typed(value: string, type: ColumnType): Sql {
  if (type.kind === 'binary') return sql`unhex(${value})`;
  if (type.kind === 'timestamp' && /\.\d{7}/.test(value)) return sql`CAST(${value} AS TIMESTAMP_NS)`;
  // No decimal has 39 whole digits. DuckDB would read such a literal as a BIGNUM, which it cannot compare with one.
  if (type.kind === 'decimal' && /^-?[1-9]\d{38}/.test(value))
    return sql.raw(value.startsWith('-') ? '(-1e39)' : '1e39');
  return standardSql.typed(value, type);
}

function sum(value: Sql, type: ColumnType): Sql {
  const wide =
    type.kind === 'decimal' ? (type.precision ?? 38) > 26 : type.kind === 'integer' && type.bits === 128;
  if (!wide) return sql`sum(${value})`;
  // 128 bits can overflow, so the digits are summed as an integer of any size.
  return sql`(${asText(sql`sum(CAST(replace(${asText(value)}, '.', '') AS BIGNUM))`)} || ${`e-${type.scale ?? 0}`})`;
}

/** Each group is a bitmap of 64 neighbouring values, so dense keys need few groups. */
function countSurplus(value: Sql, { kind, bits = 128, untyped }: ColumnType, rows: Sql): Sql | undefined {
  const surplus = (number: Sql, from: Sql, otherKeys: Sql[] = []): Sql =>
    sql`SELECT sum(n - bit_count(seen)) AS dq_surplus FROM (SELECT count(*) AS n, bit_or(1::UBIGINT << (${number} & 63)::UBIGINT) AS seen ${from} GROUP BY ${sql.join([sql`${number} >> 6`, ...otherKeys])})`;
  if (kind === 'integer' && bits <= 64) return surplus(value, rows);
  if (!untyped) return undefined;
  // A cell that is spelt just as its number prints stands for that number. Any other is a group of its own.
  const cells = sql`SELECT ${text(value, { kind: 'text', native: '' })} AS cell ${rows}`;
  const parsed = sql`SELECT cell, CASE WHEN strlen(cell) < 19 AND cell < ':' THEN TRY_CAST(cell AS BIGINT) END AS number FROM (${cells})`;
  const told = sql`SELECT cell, number, coalesce(CAST(number AS VARCHAR) = cell, false) AS plain FROM (${parsed})`;
  const keys = sql`SELECT CASE WHEN plain THEN number ELSE 0 END AS number, CASE WHEN NOT plain THEN cell END AS other FROM (${told})`;
  return surplus(sql`number`, sql`FROM (${keys})`, [sql`other`]);
}

const last60Bits = (hex: Sql): Sql => sql`CAST('0x' || right(${hex}, 15) AS BIGINT)`;

export const dialect: Dialect = {
  ...standardSql,
  viewQuery: (view, schema) =>
    sql`SELECT regexp_replace(sql, '^CREATE .*? AS ', '') FROM duckdb_views()
      WHERE database_name = current_database() AND schema_name = ${schema ?? 'main'} AND view_name = ${view}`,
  lexicon: { ...standardLexicon, nestedComments: true, dollarQuotes: 'tagged', escapePrefix: true },
  literal: (value) =>
    value.includes('\0')
      ? `(${value.split('\0').map(standardSql.literal).join(' || chr(0) || ')})`
      : standardSql.literal(value),
  columnType,
  nativeType,
  limits,
  members,
  probes,
  repair: async () => (await import('./repair.js')).repair,
  typed,
  text,
  textAgainst,
  plain: (type) => !['boolean', 'binary', 'nested'].includes(type.kind) && !type.zoned && !lacksZero(type),
  length: (value) => sql`length(${value})`,
  day: (value) => sql`CAST(CAST(${value} AS TIMESTAMP) AS DATE)`,
  epoch: (value) => sql`(epoch_ms(date_trunc('second', CAST(${value} AS TIMESTAMP))) // 1000)`,
  sum,
  percentile: (value, fraction) => sql`quantile_cont(${value}, ${fraction})`,
  countSurplus,
  // Unlike IN, this is worked out once for each entry of a column's dictionary. It searches the list in order.
  among: (value, literals) =>
    literals.length <= 12
      ? sql`(CASE WHEN ${value} IS NOT NULL THEN list_position([${sql.join(literals)}], ${value}) IS NOT NULL END)`
      : undefined,
  rowsAsJson: (texts) => asText(sql`to_json(list([${sql.join(texts)}]))`),
  byteLength: (value) => sql`strlen(${value})`,
  bitXor: (value) => sql`bit_xor(${value})`,
  estimates: {
    distinct: (value) => sql`approx_count_distinct(${value})`,
    percentile: (value, fraction) => sql`approx_quantile(${value}, ${fraction})`,
  },
  isNaN: (value, type) => (type.kind === 'float' ? sql`isnan(${value})` : undefined),
  regex: {
    flavour: { end: '$', wordBoundary: '\\b', notWordBoundary: '\\B' },
    matches: (value, pattern) => sql`regexp_matches(${value}, ${pattern})`,
  },
  hashes: {
    md5: (value) => last60Bits(sql`md5(${value})`),
    sha256: (value) => last60Bits(sql`sha256(${value})`),
  },
  sample: (table, percent) =>
    sql`(SELECT * FROM ${table} USING SAMPLE ${percent} PERCENT (system, 1)) dq_sample`,
};

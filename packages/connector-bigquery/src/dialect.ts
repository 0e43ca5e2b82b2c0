import { type ColumnType, type Dialect, DqError, type Sql, sql, standardSql } from '@dq/core';
import { createTableSql, re2Flavour, trimFraction } from '@dq/core/connector';
import { standardLexicon } from '@dq/core/support';
import { columnType, decimalName, nativeType } from './types.js';

const escapes: Record<string, string> = { '\n': 'n', '\r': 'r', '\0': 'x00' };

/** Literals and names share their backslash escapes, and neither may span lines. */
const enclose = (mark: string, text: string): string =>
  mark +
  text.replace(new RegExp(`[\\\\\n\r\0${mark}]`, 'g'), (found) => `\\${escapes[found] ?? found}`) +
  mark;

const asText = (value: Sql): Sql => sql`CAST(${value} AS STRING)`;

const float = (value: Sql): Sql => sql`CAST(${value} AS FLOAT64)`;

const unlessNull = (value: Sql, text: Sql): Sql => sql`IF(${value} IS NULL, NULL, ${text})`;

/** A bare `0.1` would be a float, and so would a whole number past 64 bits. */
function exact(value: string): Sql {
  if (/^-?\d+$/.test(value) && BigInt.asIntN(64, BigInt(value)) === BigInt(value))
    return sql`${BigInt(value)}`;
  const [whole = '', fraction = ''] = value.replace(/^-?0*/, '').split('.');
  const name = decimalName(whole.length, fraction.length);
  if (!name) throw new DqError(`${value} has more digits than BigQuery's BIGNUMERIC.`);
  return sql`${sql.raw(name)} ${value}`;
}

function typed(value: string, type: ColumnType): Sql {
  switch (type.kind) {
    case 'integer':
    case 'decimal':
      return exact(value);
    case 'float':
      return float(sql`${value}`);
    case 'timestamp':
      return type.zoned ? sql`TIMESTAMP ${`${value}+00`}` : sql`DATETIME ${value}`;
    case 'binary':
      return sql`FROM_HEX(${value})`;
    case 'json':
      return sql`PARSE_JSON(${value})`;
    case 'interval':
      return sql`CAST(${value} AS INTERVAL)`;
    default:
      return standardSql.typed(value, type);
  }
}

/** Spells a member of a nested value. TO_JSON_STRING would quote long numbers, and write bytes in base 64. */
function json(value: Sql, type: ColumnType, depth: number): Sql {
  const member = (of: Sql, as: ColumnType): Sql => sql`IFNULL(${json(of, as, depth + 1)}, 'null')`;
  const { kind, native, fields = [] } = type;
  const [first] = fields;
  if (first && native.startsWith('ARRAY')) {
    const [item, place] = [sql.raw(`dq_item${depth}`), sql.raw(`dq_place${depth}`)];
    const items = sql`ARRAY(SELECT ${member(item, first.type)} FROM UNNEST(${value}) ${item} WITH OFFSET ${place} ORDER BY ${place})`;
    return unlessNull(value, sql`CONCAT('[', ARRAY_TO_STRING(${items}, ','), ']')`);
  }
  if (first) {
    const members = fields.map(
      ({ name, type: own }, i) =>
        sql`${`${i ? ',' : '{'}${JSON.stringify(name)}:`}, ${member(sql`(${value}).${sql.id(name)}`, own)}`,
    );
    return unlessNull(value, sql`CONCAT(${sql.join(members)}, '}')`);
  }
  if (kind === 'integer' || kind === 'decimal') return asText(value);
  if (kind === 'timestamp') return sql`CONCAT('"', REPLACE(${text(value, type)}, ' ', 'T'), '"')`;
  if (kind === 'binary') return sql`CONCAT(${'"\\\\x'}, TO_HEX(${value}), '"')`;
  const direct = ['boolean', 'float', 'json', 'nested'].includes(kind);
  return unlessNull(value, sql`TO_JSON_STRING(${direct ? value : text(value, type)})`);
}

/** The shortest text that reads back the same, which is what other engines hash. A cast never gives 16 digits. */
function floatText(value: Sql): Sql {
  const spelled = (digits: number): Sql => sql`FORMAT(${`%.${digits}g`}, ${value})`;
  const shorter = [15, 16].map(
    (digits) => sql`WHEN SAFE_CAST(${spelled(digits)} AS FLOAT64) THEN ${spelled(digits)}`,
  );
  return sql`REPLACE(REPLACE(CASE ${value} ${sql.join(shorter, ' ')} ELSE ${spelled(17)} END, 'inf', 'Infinity'), 'nan', 'NaN')`;
}

function text(value: Sql, type: ColumnType): Sql {
  switch (type.kind) {
    case 'boolean':
      return asText(sql`CAST(${value} AS INT64)`);
    case 'float':
      return floatText(value);
    case 'text':
      return sql`COLLATE(${value}, '')`;
    case 'time':
      return trimFraction(sql`FORMAT_TIME('%H:%M:%E6S', ${value})`);
    case 'timestamp': {
      const format = `%E4Y-%m-%d %H:%M:%E${type.precision === 12 ? 12 : 6}S`;
      return trimFraction(
        type.zoned
          ? sql`FORMAT_TIMESTAMP(${format}, ${value}, 'UTC')`
          : sql`FORMAT_DATETIME(${format}, ${value})`,
      );
    }
    case 'binary':
      return sql`TO_HEX(${value})`;
    case 'json':
    case 'nested':
      return json(value, type, 0);
    default:
      // Well-known text rounds coordinates.
      return type.native === 'GEOGRAPHY' ? sql`TO_HEX(ST_ASBINARY(${value}))` : asText(value);
  }
}

/** TO_JSON_STRING writes a geography as well-known text, which rounds. */
const hashable = (value: Sql, type: ColumnType | undefined): Sql =>
  type?.native.includes('GEOGRAPHY') ? text(value, type) : value;

const last60Bits = (digest: Sql): Sql => sql`CAST(CONCAT('0x', RIGHT(TO_HEX(${digest}), 15)) AS INT64)`;

export const dialect: Dialect = {
  ...standardSql,
  lexicon: {
    ...standardLexicon,
    textQuotes: `'"`,
    nameQuotes: '`',
    backslashQuotes: '\'"`',
    lineComments: ['--', '#'],
    tripleQuotes: true,
  },
  quote: (name) => enclose('`', name),
  literal: (value) => enclose("'", value),
  columnType,
  nativeType,
  members: {
    field: (value, { native }, name) =>
      /^struct</i.test(native) ? sql`(${value}).${sql.id(name)}` : undefined,
  },
  typed,
  text,
  plain: ({ kind }) => ['integer', 'decimal', 'float', 'text', 'date'].includes(kind),
  float,
  epoch: (value) => sql`UNIX_SECONDS(CAST(${value} AS TIMESTAMP))`,
  sum: (value, { kind }) => (kind === 'float' ? sql`SUM(${value})` : sql`SUM(CAST(${value} AS BIGNUMERIC))`),
  // There is no `percentile`: PERCENTILE_CONT is only a window function here.
  bitXor: (value) => sql`BIT_XOR(${value})`,
  estimates: {
    distinct: (value) => sql`APPROX_COUNT_DISTINCT(${value})`,
    percentile: (value, fraction) =>
      sql`APPROX_QUANTILES(${value}, 1000)[SAFE_OFFSET(${Math.round(fraction * 1000)})]`,
  },
  isNaN: (value, { kind }) => (kind === 'float' ? sql`IS_NAN(${value})` : undefined),
  regex: {
    flavour: re2Flavour,
    matches: (value, pattern) => sql`REGEXP_CONTAINS(${value}, ${pattern})`,
  },
  hashes: {
    md5: (value) => last60Bits(sql`MD5(${value})`),
    sha256: (value) => last60Bits(sql`SHA256(${value})`),
  },
  rowHash(values, types) {
    // The flags tell NULL from JSON's null.
    const members = values.map(
      (value, i) =>
        sql`${hashable(value, types[i])} AS ${sql.raw(`v${i}`)}, (${value}) IS NULL AS ${sql.raw(`n${i}`)}`,
    );
    return sql`FARM_FINGERPRINT(TO_JSON_STRING(STRUCT(${sql.join(members)})))`;
  },
  // BigQuery refuses a standard primary key, which it could not enforce.
  createTable: (definition) => createTableSql(definition, ' NOT ENFORCED'),
  sample: (table, percent) => sql`${table} TABLESAMPLE SYSTEM (${percent} PERCENT)`,
};

import { type ColumnType, type Dialect, type Sql, sql, standardSql } from '@dq/core';
import { asciiBoundaries } from '@dq/core/connector';
import { createLimits, type Server } from './limits.js';
import { createMembers } from './members.js';
import { probes } from './probes.js';
import { columnType, nativeType } from './types.js';

const secondsTo1970 = 62_167_219_200;

/** A branch of IF or CASE prints as its own type, so 100 may have no point although the column has a scale. */
const withoutZeros = (value: Sql): Sql =>
  sql`IF(LOCATE('.', ${value}), TRIM(TRAILING '.' FROM TRIM(TRAILING '0' FROM CONCAT(${value}))), CONCAT(${value}))`;
const last60Bits = (hex: Sql): Sql => sql`CAST(CONV(RIGHT(${hex}, 15), 16, 10) AS UNSIGNED)`;

/**
 * A FLOAT prints only six digits, and a DOUBLE(m,d) only d places, so they become plain doubles. MySQL cuts the text of
 * such an expression to 22 characters, which is too few beside a long exponent. Its JSON keeps every digit.
 */
function floatText(value: Sql, { native }: ColumnType): Sql {
  const double = native === 'double' ? value : sql`${value} + 0e0`;
  const whole = sql`CAST(JSON_EXTRACT(JSON_ARRAY(${double}), '$[0]') AS CHAR)`;
  return sql`IF(${value} <> 0 AND ABS(${value}) NOT BETWEEN 1e-9 AND 1e99, ${whole}, CONCAT(${double}))`;
}

function spelled(value: Sql, type: ColumnType): Sql {
  switch (type.kind) {
    case 'decimal':
      return type.scale ? withoutZeros(value) : value;
    case 'time':
    case 'timestamp':
      return type.precision ? withoutZeros(value) : value;
    case 'float':
      return floatText(value, type);
    case 'binary':
      return sql`LOWER(HEX(${value}))`;
    default:
      return value;
  }
}

function typed(value: string, type: ColumnType): Sql {
  if (type.kind === 'float') return sql`CAST(${value} AS ${sql.raw(type.bits === 32 ? 'FLOAT' : 'DOUBLE')})`;
  return type.kind === 'binary' ? sql`UNHEX(${value})` : standardSql.typed(value, type);
}

/** A set is a list, and none of its labels can hold a comma. */
function textAgainst(value: Sql, own: ColumnType, other: ColumnType): Sql | undefined {
  if (!own.setOf || other.kind !== 'nested') return undefined;
  const items = sql`REPLACE(JSON_QUOTE(CONVERT(${value} USING utf8mb4)), ',', '", "')`;
  return sql`IF(CHAR_LENGTH(${value}) = 0, '[]', CONCAT('[', ${items}, ']'))`;
}

/** `collation` compares by code point and does not pad. MySQL and MariaDB name it differently. */
function createDialect(server: Server, collation: string): Dialect {
  return {
    ...standardSql,
    viewQuery: (view, schema) =>
      sql`SELECT view_definition FROM information_schema.views
        WHERE table_schema = ${schema ?? sql`DATABASE()`} AND table_name = ${view}`,
    lexicon: {
      textQuotes: `'"`,
      nameQuotes: '`',
      backslashQuotes: `'"`,
      lineComments: ['--', '#'],
      lineEnds: '\n',
    },
    quote: (name) => `\`${name.replaceAll('`', '``')}\``,
    literal: (text) => `'${text.replace(/[\\']/g, '$&$&').replaceAll('\0', '\\0')}'`,
    columnType,
    nativeType,
    limits: createLimits(server),
    members: createMembers(collation),
    probes,
    repair: async () => (await import('./repair.js')).repair,
    typed,
    textAgainst,
    text: (value, type) =>
      sql`(CONVERT(${spelled(value, type)} USING utf8mb4) COLLATE ${sql.raw(collation)})`,
    plain: (type) => type.kind !== 'float' || type.native === 'double',
    concat: (texts) => sql`CONCAT(${sql.join(texts)})`,
    float: (value) => sql`(${value} + 0e0)`,
    sum: (value, type) => (type.kind === 'float' ? sql`SUM(${value} + 0e0)` : sql`SUM(${value})`),
    day: (value) => sql`CAST(${value} AS DATE)`,
    epoch: (value) => sql`(TO_SECONDS(${value}) - ${secondsTo1970})`,
    bitXor: (value) => sql`BIT_XOR(${value})`,
    fullJoin: false,
    ranges: { sample: (table, share) => sql`FROM ${table} WHERE RAND(1) < ${share}` },
    regex: {
      flavour: { ...asciiBoundaries, end: '\\z' },
      matches: (text, pattern) => sql`(${text} REGEXP ${pattern})`,
    },
    hashes: {
      md5: (text) => last60Bits(sql`MD5(${text})`),
      sha256: (text) => last60Bits(sql`SHA2(${text}, 256)`),
    },
  };
}

export const dialect: Dialect = createDialect('MySQL', 'utf8mb4_0900_bin');
export const mariadbDialect: Dialect = createDialect('MariaDB', 'utf8mb4_nopad_bin');

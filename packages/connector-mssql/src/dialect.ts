import { type ColumnType, type Dialect, DqError, type Sql, sql, standardSql } from '@dq/core';
import { hashMask, re2Flavour } from '@dq/core/connector';
import { type Lexicon, standardLexicon } from '@dq/core/support';
import { sum } from './sum.js';
import { binaryText, shortFloat, text, utc, wide } from './text.js';
import { columnType, nativeType } from './types.js';

export const lexicon: Lexicon = { ...standardLexicon, nameQuotes: '"[', nestedComments: true };

/** The server drops a backslash and the line break after it, so a literal is cut between the two. */
function literal(value: string): string {
  const [first, ...rest] = value.split(/(?<=\\)(?=[\r\n])/).map((part) => `N${standardSql.literal(part)}`);
  return rest.length ? `(CAST(${first} AS NVARCHAR(MAX)) + ${rest.join(' + ')})` : `${first}`;
}

function typed(value: string, type: ColumnType): Sql {
  switch (type.kind) {
    case 'boolean':
      return sql`${value === '1' ? 1 : 0}`;
    case 'float':
      return sql`CAST(${value} AS ${sql.raw(type.bits === 32 ? 'REAL' : 'FLOAT')})`;
    case 'date':
      return sql`CAST(${value} AS DATE)`;
    case 'time':
    case 'timestamp':
      if (/\.\d{8}/.test(value))
        throw new DqError(`SQL Server keeps 7 digits of a second, and ${value} has more.`);
      if (type.kind === 'time') return sql`CAST(${value} AS TIME(7))`;
      // Text without an offset is read as UTC.
      return sql`CAST(${value} AS ${sql.raw(type.zoned ? 'DATETIMEOFFSET' : 'DATETIME2')}(7))`;
    case 'uuid':
      return sql`CAST(${value} AS UNIQUEIDENTIFIER)`;
    case 'binary':
      return sql`CONVERT(VARBINARY(MAX), ${value}, 2)`;
    default:
      return standardSql.typed(value, type);
  }
}

const concat = ([first = sql`N''`, ...rest]: Sql[]): Sql => sql`(${sql.join([wide(first), ...rest], ' + ')})`;

/** Under this collation, string functions count a surrogate pair as one character. */
const byCharacter = (value: Sql): Sql => sql`${wide(value)} COLLATE Latin1_General_100_CI_AS_SC`;

const lastUnit = (value: Sql): Sql => sql`UNICODE(RIGHT(${value}, 1))`;

/** Every collation pads the shorter of two texts with blanks, so an end mark has to protect final ones. */
const exact: Dialect['exact'] = {
  key: (value) =>
    sql`CASE WHEN ${lastUnit(value)} IN (1, 32) THEN ${concat([value, sql`N'!'`, sql`NCHAR(1)`])} ELSE ${value} END`,
  text: (key) => sql`CASE WHEN ${lastUnit(key)} = 1 THEN LEFT(${key}, LEN(${key}) - 2) ELSE ${key} END`,
  ordered: (value) => binaryText(concat([value, sql`NCHAR(1)`])),
};

function limit(select: Sql, rows: number): Sql {
  const head = /^\s*SELECT(\s+DISTINCT\b)?/i;
  return { render: (syntax) => select.render(syntax).replace(head, `$& TOP (${rows})`) };
}

/** What SQL Server 2016 can do. */
export const dialect: Dialect = {
  ...standardSql,
  lexicon,
  quote: (name) => `[${name.replaceAll(']', ']]')}]`,
  literal,
  columnType,
  nativeType,
  typed,
  text,
  shortFloat,
  exact,
  // The driver decodes a `varchar` itself, and would merge the bytes that its code page leaves undefined.
  plain: ({ kind, native }) =>
    kind === 'text' ? native.startsWith('nvarchar') : kind !== 'other' && kind !== 'json',
  // `LEN` leaves out final blanks.
  length: (value) => sql`(LEN(${byCharacter(value)} + N'.') - 1)`,
  concat,
  substring: (value, start, length) => binaryText(sql`SUBSTRING(${byCharacter(value)}, ${start}, ${length})`),
  float: (value) => sql`CAST(${value} AS FLOAT)`,
  // It counts the boundaries crossed, which rounds down on both sides of 1970.
  epoch: (value, type) => sql`DATEDIFF_BIG(SECOND, CAST('1970-01-01' AS DATETIME2(7)), ${utc(value, type)})`,
  count: (value) => sql`COUNT_BIG(${value})`,
  sum,
  stddev: (value) => sql`STDEV(${value})`,
  mod: (value, divisor) => sql`((${value}) % (${divisor}))`,
  limit,
  sample: (table, percent) => sql`${table} TABLESAMPLE SYSTEM (${percent} PERCENT) REPEATABLE (1)`,
};

/** A cast keeps the collation of its input, so the UTF-8 one has to go inside it. */
const hash =
  (algorithm: string, bytes: number) =>
  (value: Sql): Sql => {
    const utf8 = sql`CAST(${wide(value)} COLLATE Latin1_General_100_BIN2_UTF8 AS VARCHAR(MAX))`;
    const digest = sql`HASHBYTES('${sql.raw(algorithm)}', ${utf8})`;
    return sql`(CAST(SUBSTRING(${digest}, ${bytes - 7}, 8) AS BIGINT) & CAST(${hashMask} AS BIGINT))`;
  };

export const versions = { sql2016: 13, sql2019: 15, sql2022: 16 };
const levels = { sql2012: 110, sql2025: 170 };

/** `level` is the database's compatibility level. */
export function dialectFor(version: number, level: number): Dialect {
  return {
    ...dialect,
    ...(version >= versions.sql2019 && { hashes: { md5: hash('MD5', 16), sha256: hash('SHA2_256', 32) } }),
    ...(version >= versions.sql2022 &&
      level >= levels.sql2012 && {
        estimates: {
          distinct: (value) => sql`APPROX_COUNT_DISTINCT(${value})`,
          percentile: (value, fraction) =>
            sql`APPROX_PERCENTILE_CONT(${fraction}) WITHIN GROUP (ORDER BY ${value})`,
        },
      }),
    ...(level >= levels.sql2025 && {
      regex: {
        flavour: re2Flavour,
        matches: (value, pattern) => sql`REGEXP_LIKE(${value}, ${pattern})`,
      },
    }),
  };
}

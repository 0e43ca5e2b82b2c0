import { type ColumnType, type Dialect, isExact, type Sql, sql, standardSql } from '@dq/core';
import { hashMask, re2Flavour } from '@dq/core/connector';
import { present, standardLexicon } from '@dq/core/support';
import { bitXor, percentile, sum } from './aggregates.js';
import { members } from './members.js';
import { asText, concat, inUtc, text } from './text.js';
import { columnType, nativeType } from './types.js';

function typed(value: string, type: ColumnType): Sql {
  // A bare whole number must fit 64 bits.
  if (isExact(type) && !/^-?\d{1,18}$/.test(value)) return sql`DECIMAL ${value}`;
  if (type.kind === 'timestamp' && type.zoned) return sql`TIMESTAMP ${`${value} UTC`}`;
  if (type.kind === 'uuid') return sql`CAST(${value} AS UUID)`;
  if (type.kind === 'binary') return sql`from_hex(${value})`;
  if (type.kind === 'json') return sql`json_parse(${value})`;
  return standardSql.typed(value, type);
}

const last60Bits = (digest: Sql): Sql =>
  sql`bitwise_and(from_big_endian_64(substr(${digest}, -8)), ${hashMask})`;

/** Each text follows its length, so that no value can imitate a boundary or NULL. */
function rowHash(values: Sql[], types: ColumnType[]): Sql {
  const cells = values.map((value, i) => {
    const cell = text(value, present(types[i]));
    return sql`coalesce(concat(${asText(sql`length(${cell})`)}, ':', ${cell}), 'N')`;
  });
  return sql`from_big_endian_64(xxhash64(to_utf8(${concat(cells)})))`;
}

export const dialect: Dialect = {
  ...standardSql,
  lexicon: standardLexicon,
  columnType,
  nativeType,
  typed,
  text,
  plain: ({ kind, fixed }) => ['integer', 'text', 'date'].includes(kind) && !fixed,
  length: (value) => sql`length(${value})`,
  concat,
  epoch: (value, type) =>
    sql`date_diff('second', TIMESTAMP '1970-01-01 00:00:00', date_trunc('second', ${inUtc(value, type)}))`,
  sum,
  percentile,
  bitXor,
  estimates: {
    distinct: (value) => sql`approx_distinct(${value})`,
    percentile: (value, fraction) => sql`approx_percentile(${value}, CAST(${String(fraction)} AS DOUBLE))`,
  },
  isNaN: (value, { kind }) => (kind === 'float' ? sql`is_nan(${value})` : undefined),
  regex: {
    flavour: { ...re2Flavour, end: '\\z' },
    matches: (value, pattern) => sql`regexp_like(${value}, ${pattern})`,
  },
  hashes: {
    md5: (value) => last60Bits(sql`md5(to_utf8(${value}))`),
    sha256: (value) => last60Bits(sql`sha256(to_utf8(${value}))`),
  },
  rowHash,
  members,
  // Trino has no primary keys, and many catalogs refuse NOT NULL.
  createTable: ({ table, columns }) =>
    standardSql.createTable({ table, columns: columns.map(({ name, native }) => ({ name, native })) }),
  // SYSTEM keeps or drops whole splits, and many tables have only one.
  sample: (table, percent) => sql`${table} TABLESAMPLE BERNOULLI (${percent})`,
};

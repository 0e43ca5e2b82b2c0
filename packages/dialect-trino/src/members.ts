import { type Sql, sql } from '@dq/core';
import type { MembersDialect } from '@dq/core/connector';

/** A time that names no zone would take the session's. */
function timestamp(text: Sql): Sql {
  const local = sql`translate(${text}, 'TZ', ' ')`;
  const zoned = sql`IF(regexp_like(${text}, ':.*[+-]'), ${local}, ${local} || ' UTC')`;
  return sql`CAST(CAST(${zoned} AS TIMESTAMP(6) WITH TIME ZONE) AT TIME ZONE 'UTC' AS TIMESTAMP(6))`;
}

const pathOf = (keys: string[]): string =>
  `$${keys.map((key) => `["${key.replace(/["\\]/g, '\\$&')}"]`).join('')}`;

export const members: MembersDialect = {
  field(value, { native, fields = [] }, name) {
    const position = fields.findIndex((each) => each.name === name) + 1;
    return native.startsWith('row(') ? sql`(${value})[${position}]` : undefined;
  },
  json: {
    member(value, keys) {
      const path = pathOf(keys);
      const json = sql`json_format(json_extract(${value}, ${path}))`;
      // Only the scalar keeps a number as it is written.
      return { json, text: sql`coalesce(json_extract_scalar(${value}, ${path}), nullif(${json}, 'null'))` };
    },
    // Extraction stops at the first of two keys, and parsing keeps the last.
    isRepeated(value, keys) {
      const parsed = (json: Sql): Sql => sql`json_parse(json_format(${json}))`;
      const parent = sql`json_extract(${value}, ${pathOf(keys.slice(0, -1))})`;
      const last = sql`json_extract(${parsed(parent)}, ${pathOf(keys.slice(-1))})`;
      return sql`${parsed(sql`json_extract(${value}, ${pathOf(keys)})`)} <> ${parsed(last)}`;
    },
    maxDigits: { precision: 38, scale: 38 },
    timestamp,
  },
};

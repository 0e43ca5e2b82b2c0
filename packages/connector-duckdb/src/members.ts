import { type Sql, sql } from '@dq/core';
import type { MembersDialect } from '@dq/core/connector';

export const jsonString: string = String.raw`"(?:[^"\\]|\\.)*"`;

/** A number with more digits than a double is sure to keep, or near the end of a double's range. */
const longNumber = String.raw`-?\d(?:[\d.]{15,}(?:[eE][+-]?\d+)?|[\d.]*[eE][+-]?\d{3,})`;

export const hasLongNumber = (json: Sql): Sql =>
  sql`regexp_matches(${json}, ${String.raw`[:,\[]\s*${longNumber}`})`;

/** DuckDB reads JSON numbers as doubles, so long ones travel as strings that start with this. */
const mark = '\u{F8FF}dq\u{F8FF}';

export const protectNumbers = (json: Sql): Sql => sql`CASE WHEN ${hasLongNumber(json)}
  THEN replace(regexp_replace(${json}, ${`(${jsonString})|(${longNumber})`}, ${`\\1"${mark}\\2"`}, 'g'), ${`"${mark}"`}, '')
  ELSE CAST(${json} AS VARCHAR) END`;

/** The JSON text of a part of what `protectNumbers` gave. */
export const restoreNumbers = (part: Sql): Sql =>
  sql`regexp_replace(CAST(${part} AS VARCHAR), ${`"${mark}([^"]*)"`}, '\\1', 'g')`;

/** Like `restoreNumbers`, for a part that is not nested. A string loses its quotes. */
export const restoreScalar = (part: Sql): Sql => sql`replace(${part} ->> '$', ${mark}, '')`;

export const jsonPointer = (keys: string[]): string =>
  keys.map((key) => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');

const asJson = (value: Sql): Sql => sql`TRY_CAST(${value} AS JSON)`;

const quickText = (value: Sql, keys: string[]): Sql =>
  sql`json_extract_string(${value}, ${jsonPointer(keys)})`;

/** A double prints its shortest digits, so a short text may still be a long number that was rounded. */
function exactText(value: Sql, keys: string[]): Sql {
  const whole = sql`CAST(${value} AS VARCHAR)`;
  const part = sql`json_extract(${asJson(protectNumbers(whole))}, ${jsonPointer(keys)})`;
  const type = sql`json_type(${asJson(value)}, ${jsonPointer(keys)})`;
  return sql`CASE WHEN ${type} IN ('DOUBLE', 'OBJECT', 'ARRAY') THEN ${restoreNumbers(part)} ELSE ${quickText(asJson(value), keys)} END`;
}

export const members: MembersDialect = {
  field: (value, { native }, name) =>
    /^STRUCT\(.*\)$/s.test(native) ? sql`struct_extract(${value}, ${name})` : undefined,
  json: {
    member: (value, keys) => ({
      json: sql`CAST(json_extract(${asJson(value)}, ${jsonPointer(keys)}) AS VARCHAR)`,
      text: exactText(value, keys),
    }),
    isRepeated(value, keys) {
      const siblings = sql`json_keys(${asJson(value)}, ${jsonPointer(keys.slice(0, -1))})`;
      return sql`len(list_filter(${siblings}, lambda dq_key: dq_key = ${keys.at(-1) ?? ''})) > 1`;
    },
    quickText,
    maxDigits: { precision: 38, scale: 38 },
    timestamp: (text) => sql`CAST(CAST(${text} AS TIMESTAMPTZ) AS TIMESTAMP)`,
  },
};

import { type Sql, sql } from '@dq/core';
import type { MembersDialect } from '@dq/core/connector';
import { unwrap } from './types.js';

/** ClickHouse parses JSON's numbers into 64 bits, so each travels as a string that starts with this. */
const mark = '\u{F8FF}dq\u{F8FF}';
const stringOrNumber = String.raw`("(?:[^"\\]|\\.)*")|(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)`;

const protectNumbers = (json: Sql): Sql =>
  sql`replaceAll(replaceRegexpAll(${json}, ${stringOrNumber}, ${`\\1"${mark}\\2"`}), ${`"${mark}"`}, '')`;

function member(value: Sql, keys: string[]): { json: Sql; text: Sql } {
  const part = sql`JSONExtractRaw(${sql.join([protectNumbers(sql`toString(${value})`), ...keys])})`;
  const json = sql`nullIf(replaceRegexpAll(${part}, ${`"${mark}([^"]*)"`}, ${'\\1'}), '')`;
  return {
    json,
    text: sql`if(startsWith(${json}, '"'), JSONExtractString(${json}), nullIf(${json}, 'null'))`,
  };
}

export const members: MembersDialect = {
  field(value, { native, fields = [] }, name) {
    const position = fields.findIndex((field) => field.name === name) + 1;
    return unwrap(native).name === 'Tuple' ? sql`tupleElement(${value}, ${position})` : undefined;
  },
  json: {
    member,
    maxDigits: { precision: 76, scale: 76 },
    bigint: 'Nullable(Int64)',
    timestamp: (text) => sql`parseDateTime64BestEffort(${text}, 6, 'UTC')`,
  },
};

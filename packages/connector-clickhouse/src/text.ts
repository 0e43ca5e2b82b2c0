import { type ColumnType, isExact, type Sql, sql } from '@dq/core';
import { present } from '@dq/core/support';
import { unwrap } from './types.js';

/** Starts the hex of a string that is not UTF-8. Decoding it would make different bytes look alike. */
const bytesMark = '\uFFFDbytes:';

export const concat = (texts: Sql[]): Sql => sql`concat(${sql.join(texts)}, '')`;

const hex = (value: Sql): Sql => sql`lower(hex(${value}))`;

/** A `String` may hold any bytes. */
const validText = (string: Sql): Sql =>
  sql`if(isValidUTF8(${string}), ${string}, concat(${bytesMark}, ${hex(string)}))`;

const withoutZeros = (printed: Sql, { precision }: ColumnType): Sql =>
  precision === 0 ? printed : sql`trim(TRAILING '.' FROM trim(TRAILING '0' FROM ${printed}))`;

const timestampText = (value: Sql, type: ColumnType): Sql =>
  type.precision === 0
    ? sql`toString(${value}, 'UTC')`
    : withoutZeros(sql`toString(toDateTime64(${value}, ${type.precision ?? 6}, 'UTC'))`, type);

const jsonString = (string: Sql): Sql => sql`toJSONString(${string})`;

/** Written out member by member, because `toJSONString` has its own ways with times, NaN and bytes. */
function nestedJson(value: Sql, { native, fields }: ColumnType, depth: number): Sql {
  const members = present(fields);
  const member = (inner: Sql, position: number): Sql =>
    sql`ifNull(${json(inner, present(members[position]).type, depth + 1)}, 'null')`;
  const item = sql.raw(`dq_item${depth}`);
  const { name } = unwrap(native);
  if (name === 'Map') {
    const key = sql.raw(`dq_name${depth}`);
    const entry = sql`concat(${jsonString(text(key, present(members[0]).type, depth + 1))}, ':', ${member(item, 1)})`;
    const entries = sql`arrayMap((${key}, ${item}) -> ${entry}, mapKeys(${value}), mapValues(${value}))`;
    return sql`concat('{', arrayStringConcat(arraySort(${entries}), ','), '}')`;
  }
  if (name !== 'Tuple')
    return sql`concat('[', arrayStringConcat(arrayMap(${item} -> ${member(item, 0)}, ${value}), ','), ']')`;
  const isNamed = members[0]?.name !== '1';
  const parts = members.flatMap((field, i) => [
    sql`${`${i ? ',' : ''}${isNamed ? `${JSON.stringify(field.name)}:` : ''}`}`,
    member(sql`tupleElement(${value}, ${i + 1})`, i),
  ]);
  const whole = concat(isNamed ? [sql`'{'`, ...parts, sql`'}'`] : [sql`'['`, ...parts, sql`']'`]);
  return unlessNull(value, whole);
}

const unlessNull = (value: Sql, printed: Sql): Sql => sql`if(isNull(${value}), NULL, ${printed})`;

function json(value: Sql, type: ColumnType, depth: number): Sql {
  if (type.kind === 'boolean')
    return sql`CASE ${text(value, type)} WHEN '1' THEN 'true' WHEN '0' THEN 'false' END`;
  const own = text(value, type, depth);
  if (isExact(type) || type.kind === 'json' || type.kind === 'nested') return own;
  if (type.kind === 'float') return sql`if(isFinite(${value}), ${own}, ${jsonString(own)})`;
  return jsonString(type.kind === 'timestamp' ? sql`replaceOne(${own}, ' ', 'T')` : own);
}

/** From where a float skips whole numbers, its shortest digits get `e0`, or they would pass for one of those. */
function floatText(value: Sql, { bits }: ColumnType): Sql {
  const printed = sql`replaceOne(replaceOne(toString(${value}), 'inf', 'Infinity'), 'nan', 'NaN')`;
  const isBare = sql`abs(${value}) > ${2 ** (bits === 32 ? 24 : 53)} AND abs(${value}) < 1e21`;
  return sql`if(${isBare} AND position(${printed}, 'e') = 0, concat(${printed}, 'e0'), ${printed})`;
}

/** `depth` keeps apart the names of lambdas within lambdas. */
export function text(value: Sql, type: ColumnType, depth = 0): Sql {
  const printed = sql`toString(${value})`;
  switch (type.kind) {
    case 'boolean':
      return sql`toString(toUInt8(${value}))`;
    case 'float':
      return floatText(value, type);
    case 'time':
      return withoutZeros(printed, type);
    case 'timestamp':
      return timestampText(value, type);
    case 'binary':
      return hex(value);
    case 'text':
      // It drops the zero bytes that pad a `FixedString`, and gives an enum's label.
      return type.holdsBytes ? validText(printed) : printed;
    case 'json':
      // A member of a JSON value is text already.
      return type.guessed ? value : unlessNull(value, jsonString(value));
    case 'nested':
      return nestedJson(value, type, depth);
    case 'other':
      return unlessNull(value, validText(printed));
    default:
      return printed;
  }
}

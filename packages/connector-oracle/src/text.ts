import { type ColumnType, type Sql, sql } from '@dq/core';
import { trimFraction } from '@dq/core/connector';
import { nameOf } from './types.js';

/** Whether `text` gives a large object, which Oracle can return whole but cannot compare or group. */
export const isLarge = (type: ColumnType): boolean =>
  /^(n?clob|blob|long( raw)?|json|xmltype)$/.test(nameOf(type));

export const hex = (value: Sql): Sql => sql`LOWER(RAWTOHEX(${value}))`;

export const utc = (value: Sql, { zoned }: ColumnType): Sql =>
  zoned ? sql`SYS_EXTRACT_UTC(${value})` : value;

/** Oracle writes `.5` and `-.5`. The mark finds the start of the text without a slow regular expression. */
const numberText = (value: Sql): Sql =>
  sql`LTRIM(REPLACE(REPLACE('#' || TO_CHAR(${value}, 'TM9'), '#.', '0.'), '#-.', '-0.'), '#')`;

/** Without the `S`, a year BC would read like the same year AD. A DATE refuses `FF`. */
function timestampText(value: Sql, type: ColumnType): Sql {
  if (type.precision === 0) return sql`LTRIM(TO_CHAR(${utc(value, type)}, 'SYYYY-MM-DD HH24:MI:SS'))`;
  const stamp = sql`CAST(${utc(value, type)} AS TIMESTAMP(9))`;
  return trimFraction(sql`LTRIM(TO_CHAR(${stamp}, 'SYYYY-MM-DD HH24:MI:SS.FF9'))`);
}

/** By a float's bits: the digits that it may need, and from where other engines write it with an exponent. */
const floatForms = {
  single: { parse: 'TO_BINARY_FLOAT', lengths: [6, 7, 8, 9], maxPlain: '1E6', maxExponent: 37 },
  double: { parse: 'TO_BINARY_DOUBLE', lengths: [15, 16, 17], maxPlain: '1E15', maxExponent: 99 },
};

/**
 * Tries each number of digits until the text reads back as the same value. NaN and extreme values keep their long
 * text, since rounding one might overflow.
 */
export function shortFloat(value: Sql, type: ColumnType): Sql {
  const { parse, lengths, maxPlain, maxExponent } = floatForms[type.bits === 32 ? 'single' : 'double'];
  const read = (written: Sql | string): Sql => sql`${sql.raw(parse)}(${written})`;
  const tries = lengths.map((digits) => {
    const written = sql`LTRIM(TO_CHAR(TO_BINARY_DOUBLE(${value}), ${`9.${'9'.repeat(digits - 1)}EEEE`}))`;
    return sql`WHEN ${read(written)} = ${value} THEN ${written}`;
  });
  const scientific = sql`CASE ${sql.join(tries, ' ')} ELSE TO_CHAR(${value}) END`;
  const isWithin = (min: string, max: string): Sql =>
    sql`ABS(${value}) >= ${read(min)} AND ABS(${value}) < ${read(max)}`;
  return sql`CASE WHEN ${value} = 0 THEN '0'
    WHEN ${isWithin('1E-4', maxPlain)} THEN ${numberText(sql`TO_NUMBER(${scientific})`)}
    WHEN ${isWithin(`1E-${maxExponent}`, `1E${maxExponent}`)} THEN REGEXP_REPLACE(${scientific}, '[.]?0*E', 'e')
    ELSE ${text(value, type)} END`;
}

export function text(value: Sql, type: ColumnType): Sql {
  switch (type.kind) {
    case 'boolean':
      return sql`TO_CHAR(CAST(${value} AS NUMBER))`;
    case 'integer':
      return sql`TO_CHAR(${value}, 'TM9')`;
    case 'decimal':
      return numberText(value);
    case 'float':
      return sql`REPLACE(REPLACE(TO_CHAR(${value}), 'Inf', 'Infinity'), 'Nan', 'NaN')`;
    case 'date':
      return sql`LTRIM(TO_CHAR(${value}, 'SYYYY-MM-DD'))`;
    case 'timestamp':
      return timestampText(value, type);
    case 'binary':
      // SQL cannot turn more than 2,000 bytes into hex, so the link does it for a large object.
      return isLarge(type) ? value : hex(value);
    case 'json':
      return sql`JSON_SERIALIZE(${value} RETURNING CLOB)`;
    case 'text':
      return type.fixed ? sql`RTRIM(${value})` : value;
    default:
      return nameOf(type) === 'xmltype'
        ? sql`XMLSERIALIZE(CONTENT ${value} AS CLOB)`
        : sql`TO_CHAR(${value})`;
  }
}

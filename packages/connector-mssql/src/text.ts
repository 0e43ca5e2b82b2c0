import { type ColumnType, type Sql, sql } from '@dq/core';
import { splitNativeType } from '@dq/core/connector';

/** String functions cut anything narrower at 8,000 bytes, without an error. */
export const wide = (text: Sql): Sql => sql`CAST(${text} AS NVARCHAR(MAX))`;

/** The cast comes first, so that a `varchar` is read in its own code page. */
export const binaryText = (text: Sql): Sql => sql`(${wide(text)} COLLATE Latin1_General_100_BIN2)`;

/** `RTRIM` takes other characters only from 2022. The text must hold no blank. */
const trimEnd = (text: Sql, character: string): Sql =>
  sql`REPLACE(RTRIM(REPLACE(${text}, ${character}, N' ')), N' ', ${character})`;

const trimFraction = (text: Sql): Sql => trimEnd(trimEnd(text, '0'), '.');

const hex = (value: Sql): Sql => sql`LOWER(CONVERT(VARCHAR(MAX), CAST(${value} AS VARBINARY(MAX)), 2))`;

/** A timestamp in UTC. Three digits keep a `datetime` at .003, where seven would make it .0033333. */
export function utc(value: Sql, { zoned, precision = 7 }: ColumnType): Sql {
  return sql`CAST(${zoned ? sql`SWITCHOFFSET(${value}, 0)` : value} AS DATETIME2(${precision > 3 ? 7 : 3}))`;
}

function decimalText(value: Sql, { scale }: ColumnType): Sql {
  // Style 2 gives money all four places. Decimals ignore it.
  const digits = sql`CONVERT(VARCHAR(41), ${value}, 2)`;
  if (scale === 0) return digits;
  return sql`CASE WHEN ${digits} LIKE N'%.%' THEN ${trimFraction(digits)} ELSE ${digits} END`;
}

function otherText(value: Sql, { native }: ColumnType): Sql {
  const { name } = splitNativeType(native);
  if (name === 'xml' || name === 'hierarchyid') return wide(value);
  // The text of a variant rounds floats and times, and that of a shape leaves out its reference system.
  if (name !== 'sql_variant') return hex(value);
  const base = sql`CAST(SQL_VARIANT_PROPERTY(${value}, 'BaseType') AS VARCHAR(30)) COLLATE DATABASE_DEFAULT`;
  return sql`(${base} + ':' + ${hex(sql`CAST(${value} AS VARBINARY(8000))`)})`;
}

/** Tries each number of digits that a float may need, until the text reads back as the same value. */
export function shortFloat(value: Sql, type: ColumnType): Sql {
  const [name, lengths] = type.bits === 32 ? ['REAL', [6, 7, 8, 9]] : ['FLOAT', [15, 16, 17]];
  const tries = lengths.map((digits) => {
    const written = sql`FORMAT(CAST(${value} AS FLOAT), ${`g${digits}`}, 'en-US')`;
    return sql`WHEN TRY_CAST(${written} AS ${sql.raw(name)}) = ${value} THEN ${written}`;
  });
  return sql`CASE ${sql.join(tries, ' ')} ELSE ${text(value, type)} END`;
}

export function text(value: Sql, type: ColumnType): Sql {
  switch (type.kind) {
    case 'boolean':
    case 'integer':
      return sql`CAST(${value} AS VARCHAR(41))`;
    case 'decimal':
      return decimalText(value, type);
    case 'float':
      // Only style 3 keeps all 17 digits.
      return sql`CASE WHEN ${value} = 0 THEN '0' ELSE CONVERT(VARCHAR(30), CAST(${value} AS FLOAT), 3) END`;
    case 'date':
      return sql`CONVERT(VARCHAR(10), ${value}, 23)`;
    case 'time':
      return trimFraction(sql`CAST(CAST(${value} AS TIME(7)) AS VARCHAR(16))`);
    case 'timestamp': {
      const joined = sql`REPLACE(CONVERT(VARCHAR(27), ${utc(value, type)}, 121), N' ', N'T')`;
      return sql`REPLACE(${trimFraction(joined)}, N'T', N' ')`;
    }
    case 'uuid':
      return sql`LOWER(CAST(${value} AS VARCHAR(36)))`;
    case 'binary':
      return hex(value);
    case 'other':
      return binaryText(otherText(value, type));
    default:
      return binaryText(type.fixed ? sql`RTRIM(${value})` : value);
  }
}

import { type ColumnType, Decimal, isNumeric, type Sql, sql, standardSql } from '@dq/core';
import { looksLikeNumber } from '@dq/core/support';

/** The greatest power of ten that a float holds exactly. */
const maxExactPower = 22;
/** The greatest power of two that is an INTEGER. */
const maxShift = 62;

/** SQL ends at a NUL, and the `sqlite3` shell drops a carriage return. Each is written as a character that the text lacks. */
export function literalWithout(characters: string, text: string): string {
  const [found] = [...characters].filter((character) => text.includes(character));
  if (!found) return standardSql.literal(text);
  let code = '§'.charCodeAt(0);
  while (text.includes(String.fromCodePoint(code))) code++;
  const standIn = String.fromCodePoint(code);
  const rest = literalWithout(characters, text.replaceAll(found, standIn));
  return `replace(${rest}, '${standIn}', char(${found.charCodeAt(0)}))`;
}

function byPowersOfTwo(value: number): string {
  let mantissa = value;
  let shift = 0;
  for (; !Number.isInteger(mantissa); shift--) mantissa *= 2;
  for (; !Number.isSafeInteger(mantissa); shift++) mantissa /= 2;
  let text = `CAST(${mantissa} AS REAL)`;
  for (let left = Math.abs(shift); left > 0; left -= maxShift)
    text += ` ${shift < 0 ? '/' : '*'} ${2n ** BigInt(Math.min(left, maxShift))}`;
  return text;
}

/** SQLite may read a fraction's digits as a neighbouring float. Arithmetic on whole numbers gives the nearest. */
function realLiteral(value: number): string {
  if (!Number.isFinite(value)) return value > 0 ? '9e999' : '(-9e999)';
  const [whole, fraction = ''] = Decimal(value).toFixed().split('.');
  const digits = Number(`${whole}${fraction}`);
  const isShort = Number.isSafeInteger(digits) && fraction.length <= maxExactPower;
  return `(${isShort ? `${digits} / 1e${fraction.length}` : byPowersOfTwo(value)})`;
}

export function isInt64(text: string): boolean {
  return /^-?\d+$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text);
}

/** Canonical text as the value that SQLite stores for it. Text that is not of the type stays text. */
export function storedLiteral(text: string, type: ColumnType): Sql {
  if (type.kind === 'binary' && /^([\da-f]{2})*$/i.test(text)) return sql.raw(`x'${text}'`);
  if (!isNumeric(type) && type.kind !== 'boolean') return sql`${text}`;
  if (type.kind !== 'float' && isInt64(text)) return sql`${BigInt(text)}`;
  const isNumber = looksLikeNumber(text) || /^-?Infinity$/.test(text);
  return isNumber ? sql.raw(realLiteral(Number(text))) : sql`${text}`;
}

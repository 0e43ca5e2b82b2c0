import { DqError, type Sql, sql } from '@dq/core';
import type { ReadContext } from '../relation.js';
import { bigintDigits, type FloatReading, numberType } from './numbers.js';
import { anyOf, shapes } from './shapes.js';

/** Any number of this many digits comes back from a float, unless it is out of range. */
const floatDigits = 15;

export const wouldRound = (name: string): DqError =>
  new DqError(
    `${name} has a number that a float would round, and no exact type holds all its cells. Write CAST(${name} AS DOUBLE) to accept that, or use a check such as between, which keeps every digit.`,
  );

const mantissaOf = (text: Sql): Sql => sql`split_part(${text}, 'e', 1)`;
const significant = (text: Sql): Sql => sql`trim(replace(${mantissaOf(text)}, '.', ''), '0')`;

/** Whether a program could have printed the number from a float, in the fewest digits or in a set number. */
const isPrintedFloat = sql`isfinite(value) AND (digits = '' OR (length(digits) <= ${floatDigits} AND value > 1e-300)
  OR digits = ${significant(sql`CAST(value AS VARCHAR)`)}
  OR digits = ${significant(sql`printf('%.' || least(greatest(length(digits) - 1, 0), 800) || 'e', value)`)})`;

/** Finds the digits that a column needs once its exponents are written out. `text` has points as decimal marks. */
export async function findFloatReading(text: Sql, rows: Sql, { scan }: ReadContext): Promise<FloatReading> {
  const number = anyOf([shapes.zeroPadded, shapes.point, shapes.float]);
  const cells = sql`SELECT ltrim(lower(cell), '+-') AS number
    FROM (SELECT trim(${text}) AS cell ${rows}) WHERE regexp_full_match(cell, ${number})`;
  const parts = sql`SELECT contains(number, 'n') AS special, coalesce(TRY_CAST(number AS DOUBLE), 'inf') AS value,
    ${significant(sql`number`)} AS digits, coalesce(TRY_CAST(split_part(number, 'e', 2) AS INTEGER), 0) AS exponent,
    length(split_part(${mantissaOf(sql`number`)}, '.', 1)) AS whole,
    length(split_part(${mantissaOf(sql`number`)}, '.', 2)) AS scale FROM (${cells})`;
  const [found] =
    await scan(sql`SELECT max(whole + greatest(exponent, 0)), max(greatest(scale - exponent, 0)),
    bool_or(special), bool_or(NOT special AND NOT (${isPrintedFloat})) FROM (${parts})`);
  if (!found) return { native: 'DOUBLE', scale: 0, rounds: false };
  const [whole, places, hasSpecial, needsDigits] = found;
  const scale = Number(places);
  const native = hasSpecial === 'true' ? 'DOUBLE' : numberType(Number(whole), scale);
  if (needsDigits === 'true') return { native, scale, rounds: native === 'DOUBLE' };
  // These cells were floats, and as decimals their products would overflow.
  return { native: scale > bigintDigits ? 'DOUBLE' : native, scale, rounds: false };
}

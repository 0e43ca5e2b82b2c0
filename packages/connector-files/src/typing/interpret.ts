import { dialect } from '@dq/connector-duckdb';
import { type Interpretation, type Interpreted, type Sql, sql } from '@dq/core';
import { notationAdvice } from '../notations.js';
import { leadingRows, type ReadContext } from '../relation.js';
import { dateShapes, readDates } from './dates.js';
import { numberShapes, readNumbers, type UntypedColumn } from './numbers.js';
import { trimmed } from './shapes.js';

export function readBooleans(cell: Sql): Interpreted {
  const word = sql`lower(${trimmed(cell)})`;
  const value = sql`CASE WHEN ${word} IN ('true', 't', 'yes', 'y', '1') THEN true
    WHEN ${word} IN ('false', 'f', 'no', 'n', '0') THEN false END`;
  const text = sql`coalesce(CAST(CAST(${value} AS TINYINT) AS VARCHAR), ${cell})`;
  return { type: dialect.columnType('BOOLEAN'), sql: value, text };
}

function interpret(column: UntypedColumn, as: Exclude<Interpretation, 'boolean'>): Interpreted {
  if (as !== 'evident') return as === 'number' ? readNumbers(column) : readDates(column);
  const { survey, cell } = column;
  if (survey.has(...dateShapes, 'shortYear')) return readDates(column);
  if (survey.has(...numberShapes) && !survey.has('zeroPadded')) return readNumbers(column);
  return { type: dialect.columnType('VARCHAR'), sql: cell, text: cell };
}

/** Also names the option that the first rows seem to need. `cell` reads the column from `rows`. */
export async function interpretWithAdvice(
  column: UntypedColumn,
  as: Exclude<Interpretation, 'boolean'>,
  { cell, rows }: { cell: Sql; rows: Sql },
  { query }: ReadContext,
): Promise<Interpreted> {
  const read = interpret(column, as);
  const advice = await notationAdvice(column, as, async (pattern) => {
    const [found] = await query(sql`SELECT cell FROM (SELECT ${cell} AS cell ${rows} LIMIT ${leadingRows})
      WHERE regexp_full_match(cell, ${pattern}) LIMIT 1`);
    return found?.[0] ?? null;
  });
  return { ...read, advice };
}

/** The column as users' SQL sees it: typed only where every one of its cells has that type. */
export function evidentValue(column: UntypedColumn): Sql {
  const { cell, survey, options, name } = column;
  // Among other text, dates are still respelled, because only ISO dates sort as text.
  const asText = (): Sql =>
    survey.has(...dateShapes) || options.date_format ? readDates(column).text : cell;
  if (survey.blank) return asText();
  if (survey.only()) return sql`NULL`;
  if (survey.only('boolean')) return readBooleans(cell).sql;
  const strict = (read: Interpreted, noun: string): Sql =>
    sql`CASE WHEN ${cell} IS NOT NULL THEN coalesce(${read.sql}, error(${`A cell of ${name} is not ${noun}, so SQL cannot use the column. Mend the cell.`})) END`;
  if (survey.only(...numberShapes)) return strict(readNumbers(column), 'a number');
  if (survey.only(...dateShapes, 'shortYear')) return strict(readDates(column), 'a real date');
  return asText();
}

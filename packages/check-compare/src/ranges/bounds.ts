import { type Column, type Sql, sql, type Table } from '@dq/core';
import { present } from '@dq/core/support';
import type { Both, Side } from '@dq/equality';
import { denseValues, isWhole } from '../strategies/buckets.js';

const sampledRows = 20_000;
/** An engine may sort long texts by their start alone. */
const maxBoundLength = 200;
const boundKinds = ['integer', 'decimal', 'date', 'timestamp', 'uuid', 'binary', 'text'];

interface Wanted {
  count: number;
  /** The table's rows, roughly. */
  rows: number;
}

/** Whether a column sorts as it compares with a literal. MySQL's enums and sets do not. */
export function canBound({ database }: Table, { type, text }: Column): boolean {
  if (text || type.labels || type.setOf || type.notation) return false;
  return database.dialect.ranges ? boundKinds.includes(type.kind) : isWhole(type);
}

const literalOf = ({ database }: Table, { type }: Column, text: string): Sql =>
  sql.unlogged(database.dialect.typed(text, type));

/** Multiples of a power of two, which stay the same while a table grows. */
async function evenBounds(table: Table, column: Column, { count, rows }: Wanted): Promise<string[]> {
  const values = await denseValues(table.database, table, column, rows);
  if (!values) return [];
  const { low, span } = values;
  const width = 2n ** BigInt(Math.max(0, Math.round(Math.log2(Number(span) / count))));
  const first = (low / width + 1n) * width;
  const bounds: string[] = [];
  for (let bound = first; bound < low + span; bound += width) bounds.push(String(bound));
  return bounds;
}

/** Evenly spaced values of a sample that is the same each time. */
async function sampledBounds(table: Table, column: Column, { count, rows }: Wanted): Promise<string[]> {
  const { database } = table;
  const { dialect } = database;
  if (!dialect.ranges) return [];
  const sample = dialect.ranges.sample(table.from, Math.min(1, sampledRows / rows));
  const parts = sql`SELECT ${column.sql} AS dq_key, NTILE(${count}) OVER (ORDER BY ${column.sql}) AS dq_part ${sample}`;
  const steps = sql`SELECT dq_key, dq_part, ROW_NUMBER() OVER (PARTITION BY dq_part ORDER BY dq_key) AS dq_place FROM (${parts}) dq_parts`;
  const found = await database.query(
    sql`SELECT ${dialect.text(sql`dq_key`, column.type)} AS dq_start FROM (${steps}) dq_steps WHERE dq_place = 1 AND dq_part > 1`,
  );
  return found.flatMap(([text]) => (text != null && text.length <= maxBoundLength ? [text] : []));
}

/** Those of `texts` that the column holds, in the order of its own collation. Ranges between them cannot overlap. */
async function inOwnOrder(table: Table, column: Column, texts: string[]): Promise<string[]> {
  const { database, from } = table;
  if (texts.length === 0) return [];
  const literals = sql.join(texts.map((text) => literalOf(table, column, text)));
  const held = sql`SELECT DISTINCT ${column.sql} AS dq_key FROM ${from} WHERE ${column.sql} IN (${literals})`;
  const found = await database.query(
    sql`SELECT ${database.dialect.text(sql`dq_key`, column.type)} AS dq_start FROM (${held}) dq_held ORDER BY dq_key`,
  );
  return found.flatMap(([text]) => (text != null && texts.includes(text) ? [text] : []));
}

/** The values at which the second and later ranges start, in rising order for each of `wantedSides`. */
export async function findBounds(
  tables: Both<Table>,
  column: Both<Column>,
  wantedSides: Side[],
  wanted: Wanted,
): Promise<Partial<Both<Sql[]>>> {
  const first = present(wantedSides[0]);
  const isNumber = wantedSides.every((side) => isWhole(column[side].type));
  const even = isNumber ? await evenBounds(tables[first], column[first], wanted) : [];
  let lists = wantedSides.map(() => even);
  if (even.length === 0) {
    const sampled = await sampledBounds(tables[first], column[first], wanted);
    const held = await Promise.all(
      wantedSides.map((side) => inOwnOrder(tables[side], column[side], sampled)),
    );
    lists = held.map((texts) => texts.filter((text) => held.every((other) => other.includes(text))));
  }
  const literals = (side: Side, texts: string[] = []): Sql[] =>
    texts.map((text) => literalOf(tables[side], column[side], text));
  return Object.fromEntries(wantedSides.map((side, i) => [side, literals(side, lists[i])]));
}

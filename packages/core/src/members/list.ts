import type { Column, Table } from '../contracts/table.js';
import { formatTableName } from '../sql/table-name.js';
import { sql } from '../sql/tag.js';
import { groupBy } from '../support/lists.js';

export const listedRows = 1000;
const maxDepth = 4;
/** An object with more keys than this is a lookup table, and its keys are values. */
const maxKeys = 100;

const isObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function leavesOf(values: unknown[], path: string[]): string[][] {
  const objects = values.filter(isObject);
  if (objects.length === 0 || path.length === maxDepth) return path.length ? [path] : [];
  const byKey = groupBy(
    objects.flatMap((each): [string, unknown][] => Object.entries(each)),
    ([key]) => key,
  );
  if (byKey.size > maxKeys) return [];
  byKey.delete('');
  return [...byKey].flatMap(([key, entries]) =>
    leavesOf(
      entries.map(([, value]) => value),
      [...path, key],
    ),
  );
}

function parsed(text: string | null | undefined): unknown {
  try {
    return JSON.parse(text ?? 'null');
  } catch {
    return undefined;
  }
}

/** The names of the innermost members in a column's first rows. A redacted column has none, since a key may be a value. */
export async function listMembers({ database, rows }: Table, column: Column): Promise<string[]> {
  if (column.redacted) return [];
  const { dialect } = database;
  const select = sql`SELECT ${dialect.text(column.sql, column.type)} AS dq_text ${rows(sql`${column.sql} IS NOT NULL`)}`;
  const found = await database.query(dialect.limit(select, listedRows));
  const values = found.map(([text]) => parsed(text));
  return leavesOf(values, []).map((keys) => `${column.name}.${formatTableName(keys)}`);
}

import { type Sql, type SqlValue, sql } from '../sql/tag.js';

/** Oracle refuses longer lists. */
const longestList = 1000;

/** Cuts a list into lists that every engine accepts. */
export function batches<T>(items: readonly T[]): T[][] {
  return Array.from({ length: Math.ceil(items.length / longestList) }, (_, i) =>
    items.slice(i * longestList, (i + 1) * longestList),
  );
}

/** `value IN (…)`, for a list of any length, or of none. */
export function isAmong(value: Sql, list: readonly SqlValue[]): Sql {
  return sql.or(batches(list).map((some) => sql`${value} IN (${sql.join(some)})`));
}

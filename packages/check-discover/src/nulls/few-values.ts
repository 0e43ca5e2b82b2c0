import { type Column, countRows, exactOf, sql, type Table, textOfExact } from '@dq/core';
import { measureAll } from '@dq/core/check';
import { readCounts, sumOfCounts } from '../common/rows.js';
import { comparableText, select } from '../common/select.js';

export const headRows = 2000;
const maxGroups = 20_000;
const maxGroupedColumns = 64;

/** How often each value of a column occurs. NULL is left out. */
export interface ValueCounts {
  column: Column;
  counts: Map<string, number>;
}

/** Groups the table by all the columns at once. If there are too many groups, the counts are of only some. */
async function countGroups(
  table: Table,
  columns: Column[],
): Promise<{ found: ValueCounts[]; complete: boolean }> {
  const { database } = table;
  const values = columns.map((column) => exactOf(table, column));
  const { names } = sql.numbered('dq_', values);
  const texts = columns.map((column, i) => {
    const name = names[i] ?? column.sql;
    return column.type.kind === 'float'
      ? comparableText(table, { ...column, sql: name })
      : textOfExact(table, column, name);
  });
  const { list } = sql.numbered('dq_cell', [database.dialect.count(sql`*`), ...texts]);
  const grouped = sql`SELECT ${list} FROM (${select(table, values)}) dq_values GROUP BY ${sql.join(names)}`;
  const groups = await database.query(database.dialect.limit(grouped, maxGroups + 1));
  const found = columns.map((column, i) => {
    const counts = new Map<string, number>();
    for (const group of groups) {
      const value = group[i + 1];
      if (value != null) counts.set(value, (counts.get(value) ?? 0) + Number(group[0]));
    }
    return { column, counts };
  });
  return { found, complete: groups.length <= maxGroups };
}

/** The exact counts of those columns that have at most `max` values, usually in one scan. */
async function countFewValues(table: Table, columns: Column[], max: number): Promise<ValueCounts[]> {
  if (columns.length === 0) return [];
  const { found, complete } = await countGroups(table, columns);
  const few = found.filter(({ counts }) => counts.size <= max);
  if (complete) return few;
  const left = few.map(({ column }) => column);
  const half = left.length < columns.length ? left.length : left.length >> 1;
  const parts = [left.slice(0, half), left.slice(half)];
  return (await Promise.all(parts.map((part) => countFewValues(table, part, max)))).flat();
}

/** Packs columns so that, going by the sample, each pack's combinations fit in one answer. */
function pack(candidates: ValueCounts[], sampled: number): Column[][] {
  const packs: { columns: Column[]; groups: number }[] = [];
  for (const { column, counts } of candidates) {
    const size = counts.size + (sumOfCounts(counts) < sampled ? 1 : 0);
    const last = packs.at(-1);
    if (last && last.groups * size <= maxGroups && last.columns.length < maxGroupedColumns) {
      last.columns.push(column);
      last.groups *= size;
    } else packs.push({ columns: [column], groups: size });
  }
  return packs.map(({ columns }) => columns);
}

/** Finds, exactly, the columns that have at most `max` distinct values. The first rows rule out max others. */
export async function findFewValues(
  table: Table,
  columns: Column[],
  max: number,
): Promise<{ rows: number; few: ValueCounts[] }> {
  const texts = columns.map((column) => comparableText(table, column));
  const head = await readCounts(table, texts, headRows);
  const candidates = columns
    .map((column, i): ValueCounts => ({ column, counts: head.counts[i] ?? new Map() }))
    .filter(({ counts }) => counts.size <= max);
  if (head.complete) return { rows: head.rows, few: candidates };
  const counting = pack(candidates, head.rows).map((group) => countFewValues(table, group, max));
  const rows = countRows(table);
  const [read, ...found] = await Promise.all([measureAll([rows]), ...counting]);
  return { rows: Number(read(rows)), few: found.flat() };
}

import type { Table } from '@dq/core';
import { findByName, parseTableName } from '@dq/core/support';

const name = String.raw`(?:"[^"]+"|\x60[^\x60]+\x60|[\p{L}_][\p{L}\p{N}_$]*)`;
const path = String.raw`${name}(?:\.${name})*`;
const selectPattern = new RegExp(
  String.raw`^[\s(]*(?:select\s+(?<items>.+?)\s*\bfrom|from|table)\s+(?<table>${path})(?:\s+(?:as\s+)?${name})?` +
    String.raw`(?:\s+where\b(?<filter>.+?)|\s+limit\s+(?<limit>\d+))?` +
    String.raw`(?:\s+order\s+by\s+${path}(?:\s*,\s*${path})*(?:\s+(?:asc|desc))?)?[\s;)]*(?:dq_query)?$`,
  'isu',
);
const itemPattern = new RegExp(
  String.raw`^(?:${name}\.)*(?:\*|(?<column>${name})(?:\s+(?:as\s+)?(?<alias>${name}))?)$`,
  'iu',
);
/** After `WHERE`, these may bring in rows that the table lacks. */
const addsRows = /\b(?:union|group\s+by)\b/i;
const comments = /--.*|\/\*[\s\S]*?\*\//g;

const unquoted = (text: string): string => text.replace(/["`]/g, '').toLowerCase();

function isPlainColumn(item: string): boolean {
  const parts = itemPattern.exec(item.trim())?.groups;
  if (!parts) return false;
  return !parts.column || !parts.alias || unquoted(parts.column) === unquoted(parts.alias);
}

/** The pattern takes a filter's last parentheses for the query's. */
function closed(filter: string): string {
  const code = filter.replace(/'[^']*'/g, '');
  return filter + ')'.repeat(Math.max(0, code.split('(').length - code.split(')').length));
}

/**
 * The table that a query reads, if it changes no value or name, whether it may leave rows out, and its `WHERE`.
 *
 * @example plainlySelected('SELECT id, v FROM shop.t') // { table: 'shop.t', filters: false, where: [] }
 */
export function plainlySelected(
  query: string,
): { table: string; filters: boolean; where: string[] } | undefined {
  const parts = selectPattern.exec(query.replace(comments, ' '))?.groups;
  const isPlain = (parts?.items ?? '*').split(',').every(isPlainColumn);
  if (!isPlain || !parts?.table || addsRows.test(parts.filter ?? '')) return undefined;
  return {
    table: parts.table.replaceAll('`', '"'),
    filters: Boolean(parts.filter ?? parts.limit),
    where: parts.filter ? [closed(parts.filter)] : [],
  };
}

/** The query behind a view, where the engine shows it. */
export async function viewQueryOf({ name: written, database }: Table): Promise<string | undefined> {
  const { viewQuery } = database.dialect;
  if (!viewQuery) return undefined;
  const parts = parseTableName(written);
  const listed = await database.listTables(parts.length > 1 ? parts.slice(0, -1) : undefined);
  if (!listed.some(({ view }) => view)) return undefined;
  const candidates = listed.filter((entry) => parts.length > 1 || entry.name.length === 1);
  const entry = findByName(candidates, String(parts.at(-1)), (each) => String(each.name.at(-1)));
  if (!entry?.view) return undefined;
  const [row] = await database.query(viewQuery(String(entry.name.at(-1)), entry.name.at(-2)));
  return row?.[0] ?? undefined;
}

import { type Both, named, type Side } from '@dq/check-compare';
import type { ColumnInfo } from '@dq/core';
import { type Lexicon, lexiconOf, parseTableName } from '@dq/core/support';
import type { Place } from './listing.js';
import type { TablePair } from './tables.js';

/** A pair of tables, as far as a plan's options need to know it. */
export interface Described {
  pair: TablePair;
  /** The name in notes. */
  name: string;
  /** The names that may stand before a column's, each with its dot. */
  prefixes: string[];
  columns: Both<ColumnInfo[]>;
  lexicons: Both<Lexicon>;
}

/** Nothing if a side cannot be opened. The pair's checks then say why. */
export async function describePair(pair: TablePair, places: Both<Place>): Promise<Described | undefined> {
  const open = async (side: Side) => (await places[side].database()).open(pair[side]);
  const opened = await Promise.all([open('source'), open('target')]).catch(() => undefined);
  if (!opened) return undefined;
  const [source, target] = opened;
  const names = opened.flatMap(({ name }) => [name, ...parseTableName(name).slice(-1)]);
  return {
    pair,
    name: source.name,
    prefixes: [...names, pair.entry ?? []].flat().map((name) => `${name.toLowerCase()}.`),
    columns: { source: source.columns, target: target.columns },
    lexicons: { source: lexiconOf(source.database.dialect), target: lexiconOf(target.database.dialect) },
  };
}

export const columnNames = ({ columns }: Described, side?: Side): string[] =>
  (side ? columns[side] : [...columns.source, ...columns.target]).map(({ name }) => name);

/** Whether a side, or else either, has a column. `address.city` may be a member of `address`. */
export function hasColumn(table: Described, name: string, side?: Side): boolean {
  const { source, target } = table.columns;
  const isParent = (column: ColumnInfo): boolean =>
    ['nested', 'json'].includes(column.type.kind) && name.startsWith(`${column.name}.`);
  return (
    named(columnNames(table, side), name, (own) => [own]).length > 0 || [...source, ...target].some(isParent)
  );
}

/** `pw` for `users.pw`, in the table `users`. */
export function withoutTable({ prefixes }: Described, name: string): string | undefined {
  const prefix = prefixes.find((each) => name.toLowerCase().startsWith(each));
  return prefix && name.slice(prefix.length);
}

import { createHash } from 'node:crypto';
import { countRows, DqError, sql, type Table } from '@dq/core';
import { measureAll } from '@dq/core/check';
import { formatTableName } from '@dq/core/support';
import { type Both, both, onBoth, otherSide, type Side, sides } from '@dq/equality';
import { plainlySelected, viewQueryOf } from './plain-copy.js';

const tokens = /'(?:[^']|'')*'|"[^"]*"|`[^`]*`|--.*|\/\*[\s\S]*?\*\/|[\p{L}\p{N}_]+|\S/gu;

/** SQL without what cannot change its meaning: blanks, comments, letter case, quotes around names, outer parentheses. */
function spelling(text: string): string {
  const words = (text.match(tokens) ?? []).flatMap((token) => {
    if (/^(--|\/\*)/.test(token)) return [];
    if (/^["`]/.test(token)) return token.slice(1, -1);
    return token.startsWith("'") ? token : token.toLowerCase();
  });
  const first = words.findIndex((word) => word !== '(');
  return words.slice(first, words.findLastIndex((word) => word !== ')') + 1).join(' ');
}

const areSame = (texts: Both<string>): boolean => texts.source === texts.target;

/** The table or the query as a user would write it, before a file's columns are given types. */
const written = ({ reference, from, database }: Table): string =>
  (reference ?? from).render(database.dialect);

/** Core gives every user's query this alias. */
export const isQuery = (table: Table): boolean => /\bdq_query\b/.test(written(table));

/** Tells queries apart that have no name of their own. */
export const queryDigest = (table: Table): string =>
  createHash('sha256')
    .update(spelling(written(table)))
    .digest('hex')
    .slice(0, 12);

/** The identities of the tables that a query seems to name, if they all have one. */
async function identityOfQuery(query: Table): Promise<string | undefined> {
  const { database } = query;
  const words = ` ${spelling(written(query)).toLowerCase()} `;
  const named = (await database.listTables()).filter(({ name }) =>
    words.includes(` ${name.at(-1)?.toLowerCase()} `),
  );
  const tables = await Promise.all(named.map(({ name }) => database.open({ table: formatTableName(name) })));
  const identities = tables.map(({ identity }) => identity);
  return identities.every(Boolean) ? identities.sort().join('\n') : undefined;
}

/** Gives an identity to one query on two connections, which may lead to one place. */
export async function identifyQueries(tables: Both<Table>): Promise<Both<Table>> {
  const { source, target } = tables;
  const alike =
    sides.every((side) => isQuery(tables[side])) &&
    source.database.type === target.database.type &&
    source.database.fingerprint !== target.database.fingerprint &&
    spelling(written(source)) === spelling(written(target));
  if (!alike) return tables;
  // A word of the query may happen to be the name of a table that cannot be opened.
  return onBoth(async (side) => ({
    ...tables[side],
    identity: await identityOfQuery(tables[side]).catch(() => undefined),
  }));
}

/** Views may stand on views. A name that leads back to itself must not loop. */
const maxViewDepth = 8;

/** A table, and the filters of the views and queries that stand before it. */
interface Behind {
  table: Table;
  where: string[];
}

/** The table behind a view or a query that only repeats it, or with `pastFilters` some of its rows. */
async function tableBehind(table: Table, pastFilters: boolean, depth = 0): Promise<Behind> {
  const query = isQuery(table) ? written(table) : await viewQueryOf(table);
  const selected = query ? plainlySelected(query) : undefined;
  if (!selected || (selected.filters && !pastFilters) || depth === maxViewDepth) return { table, where: [] };
  const next = await tableBehind(
    await table.database.open({ table: selected.table }),
    pastFilters,
    depth + 1,
  );
  return { ...next, where: [...selected.where, ...next.where] };
}

/** The one table that is behind both sides, if there is one. */
async function sharedTable(tables: Both<Table>, pastFilters: boolean): Promise<Behind | undefined> {
  const [source, target] = [tables.source.database, tables.target.database];
  if (source.type !== target.type || source.origin.version !== target.origin.version) return undefined;
  // The account may be granted a view and not what is behind it.
  const behind = await onBoth((side) => tableBehind(tables[side], pastFilters).catch(() => undefined));
  if (!behind.source?.table.identity || behind.source.table.identity !== behind.target?.table.identity)
    return undefined;
  return { table: behind.source.table, where: [...behind.source.where, ...behind.target.where] };
}

/** Gives both sides one identity, if one table is behind them. */
export async function seeThroughViews(tables: Both<Table>): Promise<Both<Table>> {
  const shared = await sharedTable(tables, false);
  return shared ? both((side) => ({ ...tables[side], identity: shared.table.identity })) : tables;
}

/** Whether both sides read one table or one query, whatever their filters. */
export function isOneTable({ source, target }: Both<Table>): boolean {
  const share = (trait: (table: Table) => string): boolean => trait(source) === trait(target);
  const queried = isQuery(source) || isQuery(target);
  if (source.identity && source.identity === target.identity) return true;
  if (queried && !share((table) => spelling(written(table)))) return false;
  if (share(({ database }) => database.fingerprint) && (queried || share(written))) return true;
  if (source.identity && target.identity) return false;
  return (
    Boolean(source.portable && target.portable) &&
    share(({ from, database }) => from.render(database.dialect))
  );
}

const filtersOf = ({ where, conditions, database }: Table): string[] =>
  [...where, ...conditions].map((filter) => spelling(filter.render(database.dialect)));

/** Whether one side has every filter of the other. */
const hasFiltersOf = (tables: Both<Table>, side: Side): boolean =>
  filtersOf(tables[otherSide(side)]).every((filter) => filtersOf(tables[side]).includes(filter));

type Pairs = Both<{ name: string }>[];
type Expressions = Record<string, Partial<Both<string>>>;

/** Whether each of the `compared` pairs is one column or expression, twice. */
function pairsLikeWithLike(tables: Both<Table>, compared: Pairs, calculated: Expressions): boolean {
  const expressions = new Map(Object.entries(calculated));
  const expressionOf = (name: string, side: Side): string =>
    spelling(expressions.get(name)?.[side] ?? sql.id(name).render(tables[side].database.dialect));
  return compared.every((pair) => areSame(both((side) => expressionOf(pair[side].name, side))));
}

/**
 * A table always equals itself, so a pasted URL or a wrong variable would otherwise sign off a migration.
 * It may meet itself only under different filters, or if one of the `compared` pairs is two different columns.
 */
export function refuseSelfComparison(
  tables: Both<Table>,
  compared: Pairs = [],
  calculated: Expressions = {},
): void {
  if (!isOneTable(tables) || !sides.every((side) => hasFiltersOf(tables, side))) return;
  if (pairsLikeWithLike(tables, compared, calculated))
    throw new DqError('The target is the source itself. Give it another connection, table or query.');
}

async function countOf(table: Table): Promise<number> {
  const measure = countRows(table);
  return Number((await measureAll([measure]))(measure));
}

/** Counts the rows that both sides have. A filter may use names that hold only in its own query, and then none count. */
async function countCommon(tables: Both<Table>, { table, where }: Behind): Promise<number> {
  const own = sides.flatMap((side) => [...tables[side].where, ...tables[side].conditions]);
  const filters = [...where, ...own.map((filter) => filter.render(table.database.dialect))];
  return table
    .filter(filters)
    .then(countOf)
    .catch(() => 0);
}

/** Refuses a table that meets itself under filters that choose the same rows. Only then does it read any rows. */
export async function refuseIdleFilters(
  tables: Both<Table>,
  compared: Pairs = [],
  calculated: Expressions = {},
): Promise<void> {
  if (!pairsLikeWithLike(tables, compared, calculated)) return;
  const shared =
    (await sharedTable(tables, true)) ??
    (isOneTable(tables) ? { table: tables.source, where: [] } : undefined);
  if (!shared) return;
  const counts = await onBoth((side) => countOf(tables[side]));
  if (counts.source === 0 || counts.source !== counts.target) return;
  // Where one side's rows are among the other's, as many rows are the same rows.
  const isNested = isOneTable(tables) && sides.some((side) => hasFiltersOf(tables, side));
  const areSameRows =
    isNested ||
    counts.source === (await countCommon(tables, shared)) ||
    counts.source === (await countOf({ ...shared.table, where: [], conditions: [] }));
  if (areSameRows)
    throw new DqError(
      'The target is the source itself, since the filters that set them apart choose the same rows. Give it another connection, table or query.',
    );
}

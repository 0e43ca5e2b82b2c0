import { type Cell, listNames, type ScopeNote, type Sql, sql } from '@dq/core';
import { acceptPolicies } from '@dq/core/connector';
import { messageOf, present, splitList, tokenize, unquote } from '@dq/core/support';
import type { Options } from './options.js';
import { lexicon } from './types.js';

export type Ask = (statement: Sql) => Promise<Cell[][]>;

export interface Account extends Pick<Options, 'final' | 'row_security' | 'masked_columns'> {
  database: string;
  /** Whether its settings hide rows. */
  filtersRows: boolean;
  isCloud: boolean;
}

export interface StoredTable {
  database: string;
  name: string;
  engine: string;
  /** A view's query, or the arguments of an engine that reads other tables. */
  definition: string;
  rows: Cell;
  sortingKey: string;
}

/** Engines whose rows with one sorting key become one row, or none, at a time of the server's choosing. */
const merging = /(Replacing|Collapsing|Summing|Aggregating|Coalescing|Graphite)MergeTree$/;
/** How a plan shows a row policy, in an engine that filters as it reads and in any other. */
const rowFilter = /Row.level (security )?filter/;

/** A view that has one cannot be read by its name alone. */
const parameter = /\{\w+:/;

export async function findTables(ask: Ask, filter: Sql): Promise<StoredTable[]> {
  const definition = sql`multiIf(engine = 'View', as_select, engine IN ('Distributed', 'Buffer'), engine_full, '')`;
  const rows = await ask(
    sql`SELECT database, name, engine, ${definition}, total_rows, sorting_key FROM system.tables WHERE ${filter} ORDER BY 1, 2`,
  );
  return rows.map(([database, name, engine, text, count = null, sortingKey]) => ({
    database: present(database),
    name: present(name),
    engine: present(engine),
    definition: present(text),
    rows: count,
    sortingKey: present(sortingKey),
  }));
}

const wordsOf = (text: string): string[] =>
  tokenize(text, lexicon)
    .filter(({ kind }) => kind === 'word' || kind === 'name' || kind === 'text')
    .map(unquote);

/** A plan leaves out subqueries that give a value or a set. So any table whose name is in the SQL is taken to be read. */
async function tablesNamedIn(
  ask: Ask,
  text: string,
  home: string,
  seen: StoredTable[],
): Promise<StoredTable[]> {
  const words = [...new Set(wordsOf(text))];
  if (words.length === 0) return seen;
  const list = sql.join(words);
  const named = await findTables(ask, sql`database IN (${home}, ${list}) AND name IN (${list})`);
  const fresh = named.filter(
    (table) => !seen.some((old) => old.database === table.database && old.name === table.name),
  );
  return tablesNamedIn(ask, fresh.map(({ definition }) => definition).join('\n'), home, [...seen, ...fresh]);
}

/** For what the server may well refuse: the account lacks a grant, or the version a table. */
const orNothing = (error: unknown): undefined => {
  if (/ACCESS_DENIED|UNKNOWN_TABLE|QUERY_NOT_ALLOWED/.test(messageOf(error))) return undefined;
  throw error;
};

/** Only ClickHouse Cloud has masks. Without the list of them, the result is `undefined`. */
async function maskedColumns(ask: Ask, tables: StoredTable[]): Promise<string[] | undefined> {
  if (tables.length === 0) return [];
  const names = tables.map(({ database, name }) => sql`(database = ${database} AND table = ${name})`);
  const masks = await ask(
    sql`SELECT update_assignments FROM system.masking_policies WHERE ${sql.or(names)}`,
  ).catch(orNothing);
  return masks?.flatMap(([assignments]) =>
    assignments ? splitList(assignments, lexicon).map((each) => present(wordsOf(each)[0])) : [],
  );
}

function mergeNotes(tables: StoredTable[], plan: string, { final }: Account): ScopeNote[] {
  const engines = [...new Set(tables.flatMap(({ engine }) => merging.exec(engine)?.[0] ?? []))];
  if (engines.length === 0 && !/FINAL: 1/.test(plan)) return [];
  const subject = listNames(engines) || 'the table behind it';
  const how = final ? 'as merged (FINAL)' : 'as stored, with rows that are not merged yet';
  return [{ kind: 'reading', text: `${subject} read ${how}` }];
}

function shardNotes(tables: StoredTable[], { final }: Account): ScopeNote[] {
  if (!tables.some(({ engine }) => engine === 'Distributed')) return [];
  const merged = final ? ', each merged on its own' : '';
  return [{ kind: 'reading', text: `one replica of every shard read${merged}` }];
}

/** Rows that another server or a dictionary fetched went through policies that no plan here shows. */
function remoteNotes(tables: StoredTable[], query: string): ScopeNote[] {
  const text = [query, ...tables.map(({ definition }) => definition)].join('\n');
  const reads = (engines: RegExp, functions: RegExp): boolean =>
    tables.some(({ engine }) => engines.test(engine)) || functions.test(text);
  const isRemote = reads(
    /^(Distributed|MySQL|PostgreSQL|Proxy)$/,
    /\b(remote(Secure)?|cluster(AllReplicas)?|mysql|postgresql)\s*\(/i,
  );
  const usesDictionary = reads(/^Dictionary$/, /\b(dictGet\w*|dictHas|dictionary)\s*\(/i);
  return [
    ...(isRemote ? ["other servers' row policies"] : []),
    ...(usesDictionary ? ['row policies behind a dictionary'] : []),
  ].map((what) => ({ kind: 'leniency', name: 'row_security', default: true, text: `${what} not checked` }));
}

/** How a table or a query is read. It rejects where rows or values are hidden, unless the options accept that. */
export async function scopeOf(
  ask: Ask,
  from: Sql,
  subject: StoredTable | string,
  account: Account,
): Promise<ScopeNote[]> {
  const isQuery = typeof subject === 'string';
  const own = isQuery ? [] : [subject];
  const tables = await tablesNamedIn(ask, isQuery ? subject : subject.definition, account.database, own);
  // Any account may see its own plans, and few the list of policies.
  const explain = (relation: Sql): Promise<Cell[][]> =>
    ask(sql`EXPLAIN actions = 1, optimize = 0 SELECT 1 FROM ${relation}`);
  const plans = [await explain(from)];
  for (const { database, name, definition } of tables.slice(own.length))
    if (!parameter.test(definition))
      plans.push((await explain(sql.id(database, name)).catch(orNothing)) ?? []);
  const plan = plans.flat(2).join('\n');
  const masked = await maskedColumns(ask, tables);
  const policies = {
    masked: masked ?? [],
    unchecked: account.isCloud && !masked ? ['masks'] : [],
    filtersRows: account.filtersRows || rowFilter.test(plan),
  };
  return [
    ...acceptPolicies(isQuery ? 'A table in the query' : subject.name, policies, account),
    ...mergeNotes(tables, plan, account),
    ...shardNotes(tables, account),
    ...remoteNotes(tables, isQuery ? subject : ''),
  ];
}

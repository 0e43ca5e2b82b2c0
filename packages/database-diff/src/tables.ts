import { type Both, named, pairTables, type Side } from '@dq/check-compare';
import { listNames, type ScopeNote, type TableEntry } from '@dq/core';
import type { Path } from '@dq/core/host';
import { formatTableName, parseTableName, suggest, wildcardMatcher } from '@dq/core/support';
import {
  findLookalikes,
  findTable,
  fullName,
  listTables,
  outsideSchemas,
  type Place,
  qualified,
} from './listing.js';
import { asPair, flagOf, listOf, type Mistakes, type Plan, skipsOf } from './plan.js';

/** A side with neither a table nor a query is its connection's only table. */
export interface TablePair extends Both<{ table?: string; query?: string }> {
  /** Its key in the plan's `tables`. */
  entry?: string;
}

/** A table without a counterpart, and the name that one would have. */
export interface Unpaired {
  table: string;
  missing: string;
  /** Set when a table has that name, but is another table's counterpart. */
  taken?: true;
  looks_like?: string;
}

export interface TableSelection {
  pairs: TablePair[];
  only: Both<Unpaired[]>;
  /** Whether the tables were found by listing both databases. */
  whole: boolean;
  scope: ScopeNote[];
}

interface Choosing {
  plan: Plan;
  places: Both<Place>;
  mistakes: Mistakes;
  /** The plan's `include`. A pair that is not `typedAsPair` takes its target from `tables`. */
  names: (Both<string> & { typedAsPair: boolean })[];
  patterns: string[];
}

const sides: Side[] = ['source', 'target'];
const noTables = { source: [], target: [] };
const isFixed = ({ oneFile, query }: Place): boolean => oneFile || query !== undefined;
const lastPart = (name: string): string => formatTableName(parseTableName(name).slice(-1));

function pairOf(places: Both<Place>, names: Partial<Both<string>>, entry?: string): TablePair {
  const reference = (side: Side): TablePair[Side] => {
    const { query, oneFile } = places[side];
    if (query !== undefined) return { query };
    return names[side] === undefined || oneFile ? {} : { table: qualified(places[side], names[side]) };
  };
  return { source: reference('source'), target: reference('target'), entry };
}

async function listBoth({
  places,
  mistakes,
}: Pick<Choosing, 'places' | 'mistakes'>): Promise<Both<TableEntry[]>> {
  const list = (place: Place) => (isFixed(place) ? [] : listTables(place, mistakes));
  const [source, target] = await Promise.all([list(places.source), list(places.target)]);
  return { source, target };
}

/** The tables that the plan names. They are listed only if there are several, and only for the scope. */
async function selectNamed(choosing: Choosing): Promise<TableSelection> {
  const { plan, places, mistakes, names } = choosing;
  const entries = Object.keys(plan.tables ?? {});
  const chosen = names.flatMap(({ source, target, typedAsPair }) => {
    const [entry] = named(entries, source, (key) => [key, qualified(places.source, key)]);
    const targets = entry === undefined || typedAsPair ? [] : listOf(plan.tables?.[entry]?.to);
    return (targets.length ? targets : [target]).map((to) => ({ source, target: to, entry }));
  });
  const sources = names.map(({ source }) => source);
  for (const entry of entries.filter((key) => !chosen.some((pair) => pair.entry === key)))
    mistakes.add(['tables', entry], `${entry} is not among the chosen tables.${suggest(entry, sources)}`);
  mistakes.stop();

  // A table or connection that fails is an error of its own checks, which stops no other table.
  const quiet = { add() {}, stop() {} };
  const listed =
    names.length > 1 ? await listBoth({ places, mistakes: quiet }).catch(() => undefined) : undefined;
  const mappings = chosen.map(({ source, target }) => ({
    source: qualified(places.source, source),
    target: qualified(places.target, target),
  }));
  const asListed = async (side: Side, name: string): Promise<string> =>
    (listed && !isFixed(places[side]) && (await findTable(places[side], listed[side], name))) || name;
  for (const pair of mappings) for (const side of sides) pair[side] = await asListed(side, pair[side]);
  const { pairs, scope } = pairTables(listed ?? noTables, { mappings, include: [], skip: skipsOf(plan) });
  const paired = new Set(pairs.map(({ source }) => source));
  const isKept = (_: unknown, i: number): boolean =>
    paired.has(formatTableName(parseTableName(mappings[i]?.source ?? '')));
  if (!listed && sides.some((side) => !isFixed(places[side]))) {
    const text = `any table but ${listNames(sources)} left out`;
    scope.push({ kind: 'left_out', object: 'table', names: [], reason: 'not chosen', text });
  }
  const kept = chosen.filter(isKept).map((pair) => pairOf(places, pair, pair.entry));
  return { pairs: kept, only: noTables, whole: false, scope };
}

/** A file or a query against one table, where the plan names none. */
async function selectOne(choosing: Choosing): Promise<TableSelection> {
  const { plan, places, mistakes } = choosing;
  const file = sides.find((side) => places[side].oneFile);
  const hasQuery = sides.some((side) => places[side].query !== undefined);
  const [ownEntry] = file && !hasQuery ? await (await places[file].database()).listTables() : [];
  const listed = hasQuery ? noTables : await listBoth(choosing);
  const [only, second] = [...listed.source, ...listed.target];
  const own = ownEntry && fullName(ownEntry);
  const name = only && !second ? fullName(only) : own;

  const [entry] = named(Object.keys(plan.tables ?? {}), (file === 'source' ? own : name) ?? '', (key) => [
    key,
  ]);
  for (const key of Object.keys(plan.tables ?? {}).filter((each) => each !== entry))
    mistakes.add(['tables', key], `${key} is not the table that is compared.${suggest(key, listOf(own))}`);
  if (name === undefined) {
    const { scope } = pairTables(noTables, { skip: skipsOf(plan) });
    return { pairs: [pairOf(places, {})], only: noTables, whole: false, scope };
  }
  const [target = name] = listOf(entry === undefined ? undefined : plan.tables?.[entry]?.to);
  const mappings = [{ source: name, target }];
  const { pairs, scope } = pairTables(listed, { mappings, include: [], skip: skipsOf(plan) });
  return { pairs: pairs.map((pair) => pairOf(places, pair, entry)), only: noTables, whole: false, scope };
}

/** The pairs that the plan spells out, and the key in `tables` of each table, all under their listed names. */
async function findNamed({ plan, places, mistakes, names }: Choosing, listed: Both<TableEntry[]>) {
  const find = (side: Side, typed: string) => findTable(places[side], listed[side], typed);
  const require = async (side: Side, typed: string, path: Path): Promise<string> => {
    const found = await find(side, typed);
    if (found !== undefined) return found;
    mistakes.add(path, `The ${side} has no table ${typed}.${suggest(typed, listed[side].map(fullName))}`);
    return typed;
  };
  const mappings: Both<string>[] = [];
  const entries = new Map<string, string>();
  for (const [key, { to }] of Object.entries(plan.tables ?? {})) {
    const source = await require('source', key, ['tables', key]);
    const twin = entries.get(source);
    if (twin !== undefined) mistakes.add(['tables', key], `${key} and ${twin} are the same table.`);
    entries.set(source, key);
    for (const target of listOf(to))
      mappings.push({ source, target: await require('target', target, ['tables', key, 'to']) });
  }
  for (const name of names) {
    const source = await require('source', name.source, ['include']);
    if (!name.typedAsPair && mappings.some((pair) => pair.source === source)) continue;
    mappings.push({ source, target: await require('target', name.target, ['include']) });
  }
  return { mappings, entries };
}

function checkPatterns({ patterns, mistakes }: Choosing, listed: Both<TableEntry[]>): void {
  const all = [...new Set([...listed.source, ...listed.target].map(fullName))];
  for (const pattern of patterns) {
    const matches = wildcardMatcher(pattern, '%');
    if (all.some((name) => matches(name) || matches(parseTableName(name).slice(-1).join()))) continue;
    mistakes.add(['include'], `No table matches ${pattern}.${suggest(pattern.replaceAll('%', ''), all)}`);
  }
}

async function selectAll(choosing: Choosing): Promise<TableSelection> {
  const { plan, places, mistakes, patterns } = choosing;
  const listed = await listBoth(choosing);
  mistakes.stop();
  checkPatterns(choosing, listed);
  const { mappings, entries } = await findNamed(choosing, listed);
  mistakes.stop();
  const withinSchemas = plan.schema !== undefined;
  const { pairs, only, scope } = pairTables(listed, {
    include: patterns.length ? patterns : undefined,
    skip: skipsOf(plan),
    mappings,
    withinSchemas,
    views: flagOf(plan.views),
    onlyCommon: flagOf(plan.only_common),
  });
  const lookalikes = await findLookalikes(places, only);
  const unpaired = (side: Side, other: Side): Unpaired[] => {
    const names = new Set(listed[other].map((entry) => fullName(entry).toLowerCase()));
    return only[side].map((table) => {
      const missing = withinSchemas ? qualified(places[other], lastPart(table)) : table;
      const looks_like = lookalikes[side].get(table);
      return { table, missing, ...(names.has(missing.toLowerCase()) && { taken: true }), looks_like };
    });
  };
  return {
    pairs: pairs.map(({ source, target }) => ({
      source: { table: source },
      target: { table: target },
      entry: entries.get(source),
    })),
    only: { source: unpaired('source', 'target'), target: unpaired('target', 'source') },
    whole: true,
    scope: [...scope, ...(await outsideSchemas(places, listed))],
  };
}

/** A side that is a file or a query has no tables to choose from. */
async function checkFixedSides({ plan, places, mistakes, names, patterns }: Choosing): Promise<void> {
  const fixed = sides.filter((side) => isFixed(places[side]));
  if (fixed.length > 0 && patterns.length > 0)
    mistakes.add(
      ['include'],
      `A file or a query is compared with one table. Name it, in place of ${patterns[0]}.`,
    );
  if (fixed.length < sides.length) return;
  if (plan.schema !== undefined)
    mistakes.add(['schema'], 'Each side is a file or a query, which has no schema.');
  const files = names.length ? fixed.filter((side) => places[side].oneFile) : [];
  const own = await Promise.all(files.map(async (side) => (await places[side].database()).listTables()));
  const known = [...new Set(own.flat().map(fullName))];
  for (const { source } of names.filter((name) => named(known, name.source, (each) => [each]).length === 0))
    mistakes.add(
      ['include'],
      `Each side is a file or a query, and none is ${source}.${suggest(source, known)}`,
    );
}

/** Works out which tables a plan means now. It connects only if it has to. */
export async function selectTables(
  plan: Plan,
  places: Both<Place>,
  mistakes: Mistakes,
): Promise<TableSelection> {
  const include = [plan.include ?? []].flat();
  const isPattern = (name: unknown): name is string => typeof name === 'string' && name.includes('%');
  const patterns = include.filter(isPattern);
  const names = include
    .filter((name): boolean => !isPattern(name))
    .map((name) => ({ ...asPair(name), typedAsPair: typeof name === 'object' }));
  const choosing = { plan, places, mistakes, names, patterns };
  await checkFixedSides(choosing);
  mistakes.stop();
  if (names.length > 0 && patterns.length === 0) return selectNamed(choosing);
  return sides.some((side) => isFixed(places[side])) ? selectOne(choosing) : selectAll(choosing);
}

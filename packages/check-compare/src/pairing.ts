import { type Column, type ColumnInfo, type ColumnType, DqError, fields, sql, type Table, z } from '@dq/core';
import { readsRedacted } from '@dq/core/check';
import { groupBy, present, suggest } from '@dq/core/support';
import { type Both, both, onBoth, type Side, sides } from '@dq/equality';

/** A column of the source and its counterpart, under the source's name. */
export interface Pair extends Both<Column> {
  name: string;
}

export const namingOptions = {
  exclude: fields.list(fields.name).default([]),
  rename: z.record(z.string(), fields.name).default({}),
};

export const calculatedOption = z
  .record(
    z.string(),
    z.union([
      fields.sql.transform((text) => both(() => text)),
      z
        .strictObject({ source: fields.sql.optional(), target: fields.sql.optional() })
        .refine(({ source, target }) => source ?? target, 'Give source, target or both.'),
    ]),
  )
  .default({});

/** A side without an expression keeps its own column. */
export type Calculated = Record<string, Partial<Both<string>>>;

/** The names and expressions of one side's calculated columns. */
export const calculatedOn = (calculated: Calculated, side: Side): [string, string][] =>
  Object.entries(calculated).flatMap(([name, { [side]: expression }]) =>
    expression === undefined ? [] : [[name, expression]],
  );

/** A side's columns, with a stand-in that has no type for each calculated one. */
export function withStandIns(columns: ColumnInfo[], calculated: Calculated, side: Side): ColumnInfo[] {
  const added = calculatedOn(calculated, side).map(([name]): ColumnInfo => ({ name, type: standIn }));
  const replaced = added.flatMap(({ name }) => named(columns, name, (column) => [column.name]));
  return [...columns.filter((column) => !replaced.includes(column)), ...added];
}

export const standIn: ColumnType = { kind: 'other', native: 'calculated' };

const foldings = [
  (name: string): string => name,
  (name: string): string => name.toLowerCase(),
  (name: string): string => name.toLowerCase().replace(/[_\s]/g, ''),
];

/** Pairs equal names, then those that differ in case, then in underscores too, each only where it is unambiguous. */
export function pairByName<T>(
  items: Both<readonly T[]>,
  nameOf: (item: T) => string,
): { pairs: Both<T>[]; only: Both<T[]> } {
  const names = items.source.map(nameOf);
  const isCopy =
    names.length === items.target.length && items.target.every((item, i) => nameOf(item) === names[i]);
  if (isCopy && new Set(names).size === names.length) {
    const pairs = items.source.map((source, i) => ({ source, target: present(items.target[i]) }));
    return { pairs, only: both(() => []) };
  }
  const left = both((side) => new Set(items[side]));
  const partners = new Map<T, T>();
  for (const fold of foldings) {
    if (left.source.size === 0 || left.target.size === 0) break;
    const groups = both((side) => groupBy(left[side], (item) => fold(nameOf(item))));
    for (const [name, [source, ...rivals]] of groups.source) {
      const [target, ...others] = groups.target.get(name) ?? [];
      if (source === undefined || target === undefined || rivals.length + others.length > 0) continue;
      partners.set(source, target);
      left.source.delete(source);
      left.target.delete(target);
    }
  }
  const pairs = items.source.flatMap((source) => {
    const target = partners.get(source);
    return target === undefined ? [] : [{ source, target }];
  });
  return { pairs, only: both((side) => [...left[side]]) };
}

/** The items that a name typed by a user stands for: those of the strictest reading that finds any. */
export function named<T>(items: readonly T[], name: string, namesOf: (item: T) => string[]): T[] {
  const readings = foldings.map((fold) =>
    items.filter((item) => namesOf(item).some((own) => fold(own) === fold(name))),
  );
  return readings.find((found) => found.length > 0) ?? [];
}

export interface Pairing<C = Column> {
  pairs: (Both<C> & { name: string })[];
  only: Both<C[]>;
  /** The names of the columns that `exclude` left out. A pair has the source's. */
  excluded: string[];
  /** The names in `exclude` that no column has. */
  unmatched: string[];
  /** The source's names of the columns that `rename` paired. */
  renamed: string[];
}

/** Pairs columns, leaving out the excluded ones. An exclusion that names nothing is harmless, so it is allowed. */
export function pairColumns<C extends { name: string }>(
  columns: Both<readonly C[]>,
  { exclude = [], rename = {} }: { exclude?: string[]; rename?: Record<string, string> },
): Pairing<C> {
  const find = (side: Side, name: string): C => {
    const [found, second] = named(columns[side], name, (column) => [column.name]);
    if (found && !second) return found;
    const names = columns[side].map((column) => column.name);
    throw new DqError(`rename names ${name}, which is not one column of the ${side}.${suggest(name, names)}`);
  };
  const renamed = Object.entries(rename).map(([from, to]) => ({
    source: find('source', from),
    target: find('target', to),
  }));
  const twice = sides.find((side) => new Set(renamed.map((pair) => pair[side])).size < renamed.length);
  if (twice)
    throw new DqError(`rename pairs one column of the ${twice} twice. Use calculated for a copy of it.`);
  const rest = both((side) =>
    columns[side].filter((column) => !renamed.some((pair) => pair[side] === column)),
  );
  const { pairs, only } = pairByName(rest, (column) => column.name);
  const all = [...columns.source, ...columns.target];
  const meantBy = (name: string): C[] => named(all, name, (column) => [column.name]);
  const excluded = new Set(exclude.flatMap(meantBy));
  const isExcluded = (pair: Both<C>): boolean => excluded.has(pair.source) || excluded.has(pair.target);
  const leftOut = [
    ...[...renamed, ...pairs].filter(isExcluded).map((pair) => pair.source),
    ...[...only.source, ...only.target].filter((column) => excluded.has(column)),
  ];
  return {
    excluded: leftOut.map(({ name }) => name).sort(),
    unmatched: exclude.filter((name) => meantBy(name).length === 0),
    renamed: renamed.map((pair) => pair.source.name),
    pairs: [...renamed, ...pairs]
      .filter((pair) => !isExcluded(pair))
      .sort((a, b) => columns.source.indexOf(a.source) - columns.source.indexOf(b.source))
      .map((pair) => ({ source: pair.source, target: pair.target, name: pair.source.name })),
    only: both((side) => only[side].filter((column) => !excluded.has(column))),
  };
}

/** Finds a pair by either side's name, or says why there is none. */
export function findPair<C extends { name: string }>(
  { pairs, only }: Pairing<C>,
  name: string,
): Both<C> & { name: string } {
  const byName = (side: Side): typeof pairs => pairs.filter((pair) => pair[side].name === name);
  const [found, second] = byName('source').length
    ? byName('source')
    : named(pairs, name, (pair) => [pair.name, pair.target.name]);
  if (found && !second) return found;
  const side = sides.find((each) => named(only[each], name, (column) => [column.name]).length > 0);
  if (side) throw new DqError(`The column ${name} is only in the ${side}. Pair it with rename.`);
  throw new DqError(
    `There is no column ${name} on both sides.${suggest(
      name,
      pairs.map((pair) => pair.name),
    )}`,
  );
}

/** Adds calculated columns, whose SQL the check has declared. One that is named like a column replaces it. */
export function withCalculated(tables: Both<Table>, calculated: Calculated): Promise<Both<Table>> {
  return onBoth(async (side) => {
    const entries = calculatedOn(calculated, side);
    if (entries.length === 0) return tables[side];
    const table = tables[side];
    const values = entries.map(([, expression]) => sql.user(expression));
    const query = sql`SELECT ${sql.numbered('dq_', values).list} ${table.rows()}`.render(
      table.database.dialect,
    );
    const { columns: described } = await table.database.open({ query });
    const added = entries.flatMap(([name, expression], i): Column[] => {
      const [type, value] = [described[i]?.type, values[i]];
      const replacesRedacted = named(table.columns, name, (column) => [column.name]).some(
        (old) => old.redacted,
      );
      const redacted = replacesRedacted || readsRedacted(table, expression);
      return type && value ? [{ name, type: { ...type, untyped: false }, sql: value, redacted }] : [];
    });
    const replaced = new Set(
      entries.flatMap(([name]) => named(table.columns, name, (column) => [column.name])),
    );
    const keyIntact = ![...replaced].some(({ name }) => table.key?.columns.includes(name));
    const columns = [...table.columns.filter((column) => !replaced.has(column)), ...added];
    return {
      ...table,
      columns,
      key: table.key && { ...table.key, enforced: table.key.enforced && keyIntact },
    };
  });
}

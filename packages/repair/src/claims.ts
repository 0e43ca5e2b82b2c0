import { type Cell, type Sql, sql, type TableName } from '@dq/core';
import { groupBy, isAmong, present } from '@dq/core/support';
import { canonical, storedOf } from './guards.js';
import type { Change } from './statements.js';
import type { Target, TargetColumn } from './target.js';

/**
 * A change `frees` or `takes` a value of a unique key, and `refers` to one or `leaves` it. As the target is now, some
 * rows have `held` a value, and some have `referred` to it.
 */
type Role = 'frees' | 'takes' | 'refers' | 'leaves' | 'held' | 'referred';

/** `by` is a change's number, or says where rows were counted. `value` names the key too. */
export type Claim = [role: Role, value: string, rows: string, by: string];

/** Some columns of a table. */
interface Place {
  table: TableName;
  columns: string[];
}

/** Columns of the mended table that hold values of a unique key, which is `home`. */
interface Holder {
  columns: TargetColumn[];
  home: Place;
  /** Set if they are that key, and not a foreign key. */
  referrers?: Place[];
}

const valuesAtOnce = 2000;

/** Near enough to a collation to order changes by. Where it errs, a row is listed or the engine refuses the script. */
function fold({ limits: { collation } }: TargetColumn, text: string): string {
  const kept = collation?.ignoresFinalBlanks ? text.replace(/ +$/, '') : text;
  return collation?.weights ? kept.normalize('NFKD').replace(/\p{M}/gu, '').toUpperCase() : kept;
}

/** Puts columns in the order of the key's names, so that every table spells a value alike. */
function inOrderOf<T>(keyNames: string[], items: T[]): T[] {
  return keyNames.toSorted().map((name) => present(items[keyNames.indexOf(name)]));
}

function holdersOf({ columns, key, facts, uniqueKeys, foreignKeys }: Target): Holder[] {
  function holder(names: string[], home: Place, referrers?: Place[]): Holder[] {
    const found = names.flatMap(
      (name) => columns.find(({ stored, calculated }) => stored?.name === name && !calculated) ?? [],
    );
    if (found.length < names.length) return [];
    return [
      {
        columns: inOrderOf(home.columns, found),
        home: { ...home, columns: home.columns.toSorted() },
        referrers,
      },
    ];
  }
  const whole = uniqueKeys.filter(
    ({ where, parts }) => !where && parts.every(({ column, prefix }) => column && !prefix),
  );
  const declared = whole.map(({ parts }) => parts.map(({ column }) => present(column)));
  const idOf = (names: string[]): string => JSON.stringify(names.toSorted());
  const keys = groupBy([...declared, ...facts.referrers.map(({ references }) => references)], idOf);
  const own = [...keys].flatMap(([id, [names = []]]) => {
    const referrers = facts.referrers
      .filter(({ references }) => idOf(references) === id)
      .map((each) => ({ table: each.table, columns: inOrderOf(each.references, each.columns) }));
    return holder(names, { table: facts.name, columns: names }, referrers);
  });
  // The comparison has shown that no two rows want one value of its own key, unless the engine takes more for equal.
  const isSettled = (each: Holder): boolean =>
    each.referrers?.length === 0 &&
    key.length > 0 &&
    key.every((column) => each.columns.includes(column) && !column.limits.collation);
  return [
    ...own.filter((each) => !isSettled(each)),
    ...foreignKeys.flatMap((each) => holder(each.columns, each.references)),
  ];
}

/** A column by which other rows refer to this table's, and whose values are not known. */
export function unknownReference({ facts, columns }: Target): string | undefined {
  const isKnown = (name: string): boolean =>
    columns.some(({ stored, calculated }) => stored?.name === name && !calculated);
  return facts.referrers.flatMap(({ references }) => references).find((name) => !isKnown(name));
}

export interface Claims {
  /** Whether no change of this table can claim anything. */
  isIdle: boolean;
  add(change: Change, number: number, copies: number): void;
  /** Asks the target about the values that were claimed, if there are enough for a statement or this is the `last` call. */
  lookUp(last?: boolean): Promise<void>;
}

export function createClaims(target: Target, record: (claim: Claim) => void): Claims {
  const { database } = target.table;
  const holders = holdersOf(target).map((holder) => ({
    ...holder,
    name: JSON.stringify([holder.home.table, holder.home.columns]),
    wanted: { held: new Map<string, string[]>(), referred: new Map<string, string[]>() },
  }));
  const rewriting = target.columns.filter(
    ({ stored }) => stored && target.facts.rewritesRow?.includes(stored.name),
  );
  type Own = (typeof holders)[number];
  const spell = ({ name, columns }: Own, cells: string[]): string =>
    name + JSON.stringify(columns.map((column, i) => fold(column, present(cells[i]))));

  /** A NULL takes no value, and refers to none. */
  function cellsOf({ columns }: Own, row: Cell[]): string[] | undefined {
    const cells = columns.map((column) => {
      const cell = row[column.position] ?? null;
      return cell && canonical(column, cell);
    });
    return cells.every((cell) => cell !== null) ? cells : undefined;
  }

  async function count(
    holder: Own,
    role: 'held' | 'referred',
    place: Place,
    values: string[][],
  ): Promise<void> {
    const types = holder.columns.map((column) => storedOf(column).type);
    const names = place.columns.map((name) => sql.id(name));
    const filters = names.map((name, i): Sql => {
      const distinct = [...new Set(values.map((cells) => present(cells[i])))];
      return isAmong(
        name,
        distinct.flatMap((cell) => target.repair.value(cell, present(types[i])) ?? []),
      );
    });
    const texts = sql.join(names.map((name, i) => database.dialect.text(name, present(types[i]))));
    const rows = await database.query(
      sql`SELECT COUNT(*), ${texts} FROM ${sql.id(...place.table)} WHERE ${sql.unlogged(sql.and(filters))} GROUP BY ${texts}`,
    );
    for (const [copies, ...cells] of rows)
      record([
        role,
        spell(holder, cells.map(present)),
        present(copies),
        JSON.stringify([place.table, place.columns, cells]),
      ]);
  }

  return {
    isIdle: holders.length === 0,
    add({ action, row, after }, number, copies) {
      for (const holder of holders) {
        const touching = holder.referrers?.length ? [...holder.columns, ...rewriting] : holder.columns;
        if (action === 'update' && !touching.some(({ position }) => row.changed.includes(position))) continue;
        const old = action === 'insert' ? undefined : cellsOf(holder, row.target);
        const fresh = after && cellsOf(holder, after);
        const claim = (role: Role, cells: string[]): void =>
          record([role, spell(holder, cells), String(copies), String(number)]);
        if (old) claim(holder.referrers ? 'frees' : 'leaves', old);
        if (old && holder.referrers?.length) holder.wanted.referred.set(JSON.stringify(old), old);
        if (fresh) claim(holder.referrers ? 'takes' : 'refers', fresh);
        if (fresh) holder.wanted.held.set(JSON.stringify(fresh), fresh);
      }
    },
    async lookUp(last = false) {
      for (const holder of holders) {
        for (const role of ['held', 'referred'] as const) {
          const wanted = holder.wanted[role];
          if (wanted.size < (last ? 1 : valuesAtOnce)) continue;
          const places = role === 'held' ? [holder.home] : (holder.referrers ?? []);
          for (const place of places) await count(holder, role, place, [...wanted.values()]);
          wanted.clear();
        }
      }
    },
  };
}

import type { Cell, Table } from '@dq/core';
import { maskCell } from '@dq/core/check';
import { type Both, both, sides } from '@dq/equality';
import { isQuery, queryDigest } from '../itself.js';
import type { DifferenceSummary } from '../judge/identity.js';
import type { RowsOptions } from '../rows/options.js';
import type { RowsPlan } from '../rows/plan.js';
import { isRedacted } from '../rows/redaction.js';
import type { Entry } from './file.js';

/** Every query without a name is called `query`, so its entries are filed under its SQL. */
const nameOf = (table: Table): string =>
  table.name === 'query' && isQuery(table) ? `query ${queryDigest(table)}` : table.name;

const names = new WeakMap<RowsPlan, Both<string>>();

/** Worked out once, since every entry and difference asks. */
function namesOf(plan: RowsPlan): Both<string> {
  const known = names.get(plan) ?? both((side) => nameOf(plan.tables[side]));
  names.set(plan, known);
  return known;
}

export const namesQuery = (name: string): boolean => /^query [\da-f]+$/.test(name);

export function belongsTo(plan: RowsPlan, { table, target = table }: Entry): boolean {
  return table === namesOf(plan).source && target === namesOf(plan).target;
}

/** An entry's key as it may be shown. An older entry may be keyed by a column that is no longer compared. */
export function shownKey(plan: RowsPlan, key: Entry['key']): Entry['key'] {
  const isHidden = (name: string): boolean =>
    plan.columns.some((column) => column.name === name && isRedacted(column)) ||
    sides.some((side) => plan.tables[side].columns.some((column) => column.name === name && column.redacted));
  return Object.fromEntries(
    Object.entries(key).map(([name, cell]) => [name, isHidden(name) ? maskCell(cell) : cell]),
  );
}

export function entryOf(plan: RowsPlan, { id, kind, copies, key, changed }: DifferenceSummary): Entry {
  const { source, target } = namesOf(plan);
  const cells = plan.columns
    .slice(0, plan.keySize)
    .map(({ name }, i): [string, Cell] => [name, key[i] ?? null]);
  return {
    table: source,
    target: target === source ? undefined : target,
    key: shownKey(plan, Object.fromEntries(cells)),
    kind,
    columns: changed.flatMap((i) => plan.columns[i]?.name ?? []).sort(),
    copies: plan.keySize ? undefined : copies,
    digest: id,
  };
}

const keyCells = (plan: RowsPlan, { key }: Entry): [string, Cell][] =>
  Object.entries(shownKey(plan, key)).sort(([a], [b]) => (a < b ? -1 : 1));

/** The same for entries of one difference. It holds all that a reviewer reads, so a line accepts only what it says. */
export const identityOf = (plan: RowsPlan, entry: Entry): string =>
  JSON.stringify([entry.digest, entry.kind, entry.columns.toSorted(), keyCells(plan, entry)]);

/** Whether an entry's key says which row it is. */
export const namesRows = (plan: RowsPlan): boolean =>
  plan.keySize > 0 && !plan.columns.slice(0, plan.keySize).some(isRedacted);

/** The same for entries of one row, whatever its values, as far as that can be told. */
export const rowOf = (plan: RowsPlan, entry: Entry): string =>
  namesRows(plan) ? JSON.stringify(keyCells(plan, entry)) : entry.digest;

export const choosesKeys = ({ sample, shard, keys_from }: RowsOptions): boolean =>
  Boolean(sample || shard || keys_from);

/** Whether the comparison would have met this entry's difference, if it were still there. */
export function covers(plan: RowsPlan, options: RowsOptions, { columns }: Entry): boolean {
  const isFiltered = sides.some(
    (side) => plan.tables[side].where.length + plan.tables[side].conditions.length > 0,
  );
  const isCompared = (name: string): boolean => plan.columns.some((column) => column.name === name);
  return !isFiltered && !choosesKeys(options) && columns.every(isCompared);
}

/** What people wrote on the entries of one row. */
export const remarksOf = (entries: Entry[]): Pick<Entry, 'reason' | 'until'> => ({
  reason: entries.find(({ reason }) => reason)?.reason,
  until: entries.find(({ until }) => until)?.until,
});

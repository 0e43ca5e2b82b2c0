import type { ColumnToMend, Mendable } from '@dq/check-compare';
import type { ColumnFill, ForeignKey, Index, Sequence, Sql, Table } from '@dq/core';
import type { ColumnLimits, RepairDialect, RepairFacts } from '@dq/core/connector';
import { parseTableName, present } from '@dq/core/support';
import { type Fit, fitOf } from './values.js';

/** A compared column, and how the target takes it. */
export interface TargetColumn extends ColumnToMend {
  position: number;
  limits: ColumnLimits;
  fill?: ColumnFill['kind'];
  /** The engine or the comparison works it out from other columns, so it follows them. */
  derived: boolean;
  fit: Fit;
}

/** A table to mend. */
export interface Target {
  table: Table;
  repair: RepairDialect;
  facts: RepairFacts;
  columns: TargetColumn[];
  /** Empty if rows are compared whole. */
  key: TargetColumn[];
  uniqueKeys: Index[];
  foreignKeys: ForeignKey[];
  sequences: Sequence[];
  /** Whether rows have values that the comparison did not see as they are stored. */
  losesColumns: boolean;
  /** Why no row can have a change of this kind. */
  refusals: Record<Action, string | undefined>;
  /** What the reader of the script should know. */
  notes: string[];
  render(statement: Sql): string;
}

export const actions = ['delete', 'update', 'insert'] as const;
export type Action = (typeof actions)[number];

const names = (columns: { name: string }[]): string => columns.map(({ name }) => name).join(', ');

/** Why no statement may hold a value of this column. */
export function whyUnwritable({ name, redacted, calculated }: TargetColumn): string | undefined {
  if (redacted) return `${name} is redacted`;
  return calculated ? `${name} is calculated in the target` : undefined;
}

function refusalsOf(
  { tables, uncompared, sampled }: Mendable,
  { columns, key }: Pick<Target, 'columns' | 'key'>,
  fills: ColumnFill[],
): Target['refusals'] {
  const hiddenKey = (key.length > 0 ? key : columns).find(({ redacted }) => redacted);
  const unfindable = hiddenKey && whyUnwritable(hiddenKey);
  const required = uncompared.target.find(
    ({ name, nullable }) => nullable === false && !fills.some(({ column }) => column === name),
  );
  const unwritable = columns
    .filter((column) => !column.derived)
    .map(whyUnwritable)
    .find(Boolean);
  const derivedKey = key.find(({ derived }) => derived);
  const mayHideRows = tables.source.scope?.some(
    (note) => note.kind === 'leniency' && note.name === 'row_security',
  );
  // A changed row is then a delete and an insert, and the two are drawn apart.
  const half =
    sampled && key.length === 0 ? 'without a key, a sample may hold only half of a change' : undefined;
  return {
    update: unfindable,
    delete: half ?? unfindable ?? (mayHideRows ? 'row security may hide it in the source' : undefined),
    insert:
      half ??
      unwritable ??
      (derivedKey && `the key ${derivedKey.name} is worked out in the target`) ??
      (required && `${required.name} needs a value, and is not compared`),
  };
}

function notesOf({ uncompared, unverified }: Mendable): string[] {
  return [
    uncompared.source.length > 0 &&
      `not mended, since not compared: the source's ${names(uncompared.source)}`,
    uncompared.target.length > 0 &&
      `left as it is, or to its default in a new row: the target's ${names(uncompared.target)}`,
    unverified > 0 &&
      `not mended: ${unverified} of the rows differed, and the recheck could not find them again`,
  ].filter((note) => note !== false);
}

export async function describeTarget(mendable: Mendable): Promise<Target> {
  const table = mendable.tables.target;
  const { database } = table;
  const { dialect } = database;
  const structure = present(database.structure);
  const repair = present(await dialect.repair?.());
  const name = parseTableName(table.from.render(dialect));
  const notes = notesOf(mendable);
  function visible<T>(found: T[] | 'hidden', what: string): T[] {
    if (found === 'hidden') notes.push(`this account cannot see its ${what}, so check that it has none`);
    return found === 'hidden' ? [] : found;
  }
  const facts = await repair.describe(name, database);
  const answers = await Promise.all(
    (dialect.limits?.statements(name) ?? []).map((each) => database.query(each)),
  );
  const limits = dialect.limits?.read(
    answers,
    mendable.columns.flatMap(({ stored }) => stored ?? []),
  );
  const fills = visible(await structure.read('fills', table.name), 'generated columns');
  const indexes = visible(await structure.read('indexes', table.name), 'unique keys');
  const foreignKeys = visible(await structure.read('foreignKeys', table.name), 'foreign keys');
  const sequences = visible(await structure.read('sequences', table.name), 'sequences');
  const triggers = facts.triggers ? [] : visible(await structure.read('triggers', table.name), 'triggers');
  if (facts.triggers?.stop.length)
    notes.push("its triggers are stopped meanwhile, which takes the table's owner");

  const columns = mendable.columns.map((column, position): TargetColumn => {
    const { stored } = column;
    const own = (stored && limits?.columns.get(stored.name)) ?? { cannotHold: [] };
    const fill = fills.find((each) => each.column === stored?.name)?.kind;
    const fit = stored ? fitOf(column, stored.type, own) : () => undefined;
    return { ...column, position, limits: own, fill, derived: !stored || fill === 'generated', fit };
  });
  const key = columns.slice(0, mendable.keySize);
  const refusals = refusalsOf(mendable, { columns, key }, fills);
  for (const action of actions) {
    const trigger = triggers.find(
      ({ name, event, enforced }) =>
        enforced && event.endsWith(action) && !facts.harmlessTriggers?.includes(name),
    );
    if (trigger) refusals[action] ??= `the trigger ${trigger.name} would fire, and cannot be stopped`;
  }
  const syntax = { ...dialect, literal: repair.literal };
  const uniqueKeys = indexes.filter(({ kind }) => kind === 'primary' || kind === 'unique');
  const render = (statement: Sql): string => statement.render(syntax);
  const losesColumns =
    mendable.uncompared.target.length > 0 || columns.some(({ calculated, stored }) => calculated && stored);
  return {
    table,
    repair,
    facts,
    losesColumns,
    columns,
    key,
    uniqueKeys,
    foreignKeys,
    sequences,
    refusals,
    notes,
    render,
  };
}

import type { CheckNeeds } from '../contracts/check.js';
import type { Needs } from '../contracts/connector.js';
import type { Table } from '../contracts/table.js';
import { dottedNames } from '../members/names.js';
import type { SuiteCheck, SuiteTable } from '../suite/types.js';
import type { Databases } from './databases.js';
import { groupNeeds } from './groups/keys.js';
import { fillFilter, type Moment, templateOf } from './placeholders.js';
import { openTarget } from './target.js';
import { applyTimeFilter, windowNeeds } from './window.js';

type PrepareContext = Moment & { databases: Databases };

/** The tables of one check: filtered, and ready for all that it declared. */
export interface Prepared {
  table: Table;
  condition: string | undefined;
  target(): Promise<Table>;
  /** The table after `where` and `time_filter`, without the check's own `condition`. */
  unconditioned(): Promise<Table>;
}

interface Declared {
  needs: CheckNeeds;
  condition: string | undefined;
  /** What to survey for the check, its filters included. */
  surveys: [Table, Needs][];
}

const merge = (all: Needs[]): Needs => ({
  columns: all.flatMap(({ columns = [] }) => columns),
  sql: all.flatMap(({ sql = [] }) => sql),
});

/** A fault here comes up again when a check is prepared, and then fails only the checks that it concerns. */
const later = (): undefined => undefined;

const memberNames = new WeakMap<SuiteCheck, string[]>();

/** What may name a member of a column, such as `properties.mag`. Each step of a check asks for it. */
function membersIn(check: SuiteCheck): string[] {
  const { options, groupBy, timeFilter, sampleColumns } = check;
  const names = memberNames.get(check) ?? dottedNames([options, groupBy, timeFilter, sampleColumns]);
  memberNames.set(check, names);
  return names;
}

/** A comparison pairs the tables' columns, so the members that it names are listed among them. */
const withMembers = (table: Table, check: SuiteCheck): Promise<Table> =>
  table.reach(membersIn(check), check.target !== undefined);

async function declare(
  check: SuiteCheck,
  where: string[],
  table: Table,
  context: PrepareContext,
): Promise<Declared> {
  const { timeFilter, check: plugin } = check;
  const condition = check.condition && fillFilter(check.condition, context, table.database);
  const filters = { ...windowNeeds(timeFilter), sql: condition ? [condition] : [] };
  const target =
    check.target &&
    plugin.needs &&
    (await openTarget(check.target, table, context.databases, context, false)
      .then((opened) => withMembers(opened, check))
      .catch(later));
  const filtered = Boolean(where.length || condition || timeFilter);
  const known = {
    table: await withMembers(table, check),
    target,
    condition,
    filtered,
    template: templateOf(context, table.database.dialect),
  };
  const needs = (check.target && !target ? undefined : plugin.needs?.(check.options, known)) ?? {};
  const surveys: Declared['surveys'] = [
    [table, merge([{ sql: where }, filters, groupNeeds(check.groupBy), needs])],
  ];
  if (target) {
    const sql = check.target?.where?.map((text) => fillFilter(text, context, target.database));
    surveys.push([target, merge([{ sql }, plugin.looksUp ? {} : filters, needs.target ?? {}])]);
  }
  return { needs, condition, surveys };
}

interface PreparedTable {
  prepare(check: SuiteCheck): Promise<Prepared>;
  tables(check: SuiteCheck): Table[];
  /** Present where the table's types are guessed. */
  confirm?(): Promise<boolean>;
}

/** Ask once the measures are taken, and before any verdict. If a guess was wrong, the table is prepared again. */
export async function wasMisled(preparing: Promise<PreparedTable>): Promise<boolean> {
  const confirm = (await preparing.catch(later))?.confirm;
  return confirm !== undefined && !(await confirm());
}

/**
 * The stage before planning. It gathers what a table's checks and filters need, and has the table and each target
 * surveyed once for all of it. `opened` is the entry's table without its `where`.
 */
export async function prepareTable(
  entry: SuiteTable,
  opened: Table,
  context: PrepareContext,
): Promise<PreparedTable> {
  // A comparison has no scan for measures, in which a guess could be tested.
  const compares = entry.checks.some(({ target, check }) => target && !check.looksUp);
  const reached = await opened.reach(entry.checks.flatMap(membersIn));
  const guess = compares ? undefined : reached.guess();
  const unfiltered = guess?.table ?? reached;
  const { database } = unfiltered;
  const where = (entry.where ?? []).map((text) => fillFilter(text, context, database));
  const declared = new Map<SuiteCheck, Declared | undefined>(
    await Promise.all(
      entry.checks.map(
        async (check) => [check, await declare(check, where, unfiltered, context).catch(later)] as const,
      ),
    ),
  );
  const sound = [...declared.values()].flatMap((each) => each ?? []);

  const byTable = new Map<Table, Needs[]>();
  for (const [table, needs] of sound.flatMap(({ surveys }) => surveys))
    byTable.set(table, [...(byTable.get(table) ?? []), needs]);
  await Promise.all([...byTable].map(([table, needs]) => table.survey(merge(needs)).catch(later)));

  // Checks share a scan only if they read the same relation, so that is bound to the SQL of them all.
  const sql = sound.flatMap(({ condition, needs }) => [condition ?? [], needs.sql ?? []].flat());
  const filtered = where.length ? unfiltered.filter(where) : Promise.resolve(unfiltered);
  const shared = filtered.then((table) => table.prepare({ sql }).catch(() => table));
  shared.catch(later);

  async function prepare(check: SuiteCheck): Promise<Prepared> {
    const whole = await withMembers(await shared, check);
    if (check.failure) throw check.failure;
    const { needs, condition } = declared.get(check) ?? (await declare(check, where, unfiltered, context));
    const { timeFilter, check: plugin } = check;
    const narrowed = await applyTimeFilter(
      condition ? await whole.narrow(condition) : whole,
      timeFilter,
      context.taskTs,
      needs.nullsOf,
    );
    const ready = await narrowed.prepare(needs);
    const sampleColumns = check.sampleColumns?.map((name) => ready.column(name).name);
    const table = sampleColumns ? { ...ready, sampleColumns } : ready;
    async function target(): Promise<Table> {
      const opened = await withMembers(
        await openTarget(check.target, table, context.databases, context),
        check,
      );
      const within = plugin.looksUp ? opened : await applyTimeFilter(opened, timeFilter, context.taskTs);
      return within.prepare(needs.target ?? {});
    }
    const unconditioned = (): Promise<Table> => applyTimeFilter(whole, timeFilter, context.taskTs);
    return { table, condition, target, unconditioned };
  }
  const tables = (check: SuiteCheck): Table[] =>
    declared.get(check)?.surveys.map(([table]) => table) ?? [unfiltered];
  return { prepare, tables, confirm: guess?.confirm };
}

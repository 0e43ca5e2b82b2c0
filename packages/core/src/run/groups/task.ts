import { measureAll } from '../../checks/measure.js';
import type { CheckContext, Measure, Outcome, Task } from '../../contracts/check.js';
import type { Cell } from '../../contracts/connector.js';
import type { GroupResult } from '../../contracts/result.js';
import type { Table } from '../../contracts/table.js';
import { countValues, everyRow } from '../../data/measures.js';
import { identifyingColumns } from '../../data/values.js';
import type { Sql } from '../../sql/tag.js';
import type { GroupBy } from '../../suite/group-by.js';
import type { SuiteCheck } from '../../suite/types.js';
import { DqError } from '../../support/errors.js';
import { requireVerdict } from '../verdict.js';
import { judgeAbsent, unlessAlwaysNew } from './absent.js';
import { combineGroups, worstFirst } from './combine.js';
import { gatherFromGroups, type Present, type Wanted } from './evidence.js';
import { groupIdsOf } from './ids.js';
import { type GroupKey, groupKeysOf, groupName, inGroup, shownKey } from './keys.js';

export type Group = Pick<GroupResult, 'id' | 'name'>;

/** What grouping needs of the runner. */
export interface GroupHost {
  /** A new context for the check, for the whole table or for one group's history. */
  contextFor(group?: Group): CheckContext;
  /** The groups that history has seen of late. */
  knownGroups(): Promise<Group[]>;
  redact(outcome: Outcome): Outcome;
  /** The zone in which days begin. */
  zone?: string;
}

/** The name of the measure that finds the groups. */
const groupRows = 'dq rows of the group';

/** A warehouse bills each statement. */
const maxBilledGroups = 100;

/** SQL that tells when it is used. */
function watched(piece: Sql, onUse: () => void): Sql {
  return {
    render(syntax) {
      onUse();
      return piece.render(syntax);
    },
  };
}

/** Like `table.narrow`, but it shares the table's columns, which thousands of groups could not each copy. */
function narrowLightly(table: Table, condition: Sql): Table {
  // Unlike a spread, `assign` gives every copy one hidden class.
  return Object.assign({}, table, {
    conditions: [...table.conditions, condition],
    exactRows: undefined,
    guess: () => undefined,
    rows: (...filters) => table.rows(condition, ...filters),
    narrow: async (more) => narrowLightly(await table.narrow(more), condition),
    prepare: async (needs) => narrowLightly(await table.prepare(needs), condition),
    bind: async (expressions) => narrowLightly(await table.bind(expressions), condition),
  } satisfies Partial<Table>);
}

/** The measures of a check that one statement can take for all its groups. */
async function sharedMeasures(
  { check, options }: SuiteCheck,
  context: CheckContext,
  groupBy: GroupKey[],
): Promise<Record<string, Measure>> {
  let readsGroup = false;
  const anyGroup = watched({ render: () => '1 = 1' }, () => {
    readsGroup = true;
  });
  const table = narrowLightly(context.table, anyGroup);
  const { measures = {} } = await check.plan(options, { ...context, table });
  const shared: Record<string, Measure> = {};
  for (const [name, measure] of Object.entries(measures)) {
    if ('known' in measure || !measure.table.conditions.includes(anyGroup)) continue;
    const conditions = measure.table.conditions.filter((condition) => condition !== anyGroup);
    if ('input' in measure) measure.aggregate(measure.input).render(table.database.dialect);
    if ('input' in measure || measure.byGroup)
      shared[name] = { ...measure, table: { ...measure.table, conditions }, groupBy };
  }
  // A plan or an aggregate that reads the rows for itself differs from group to group.
  return readsGroup ? {} : shared;
}

/** Judges a task by the cells that are known, and takes its other measures. `vet` may refuse one. */
async function judgeTask(
  task: Task,
  known: Map<string, Cell>,
  vet: (measure: Measure) => void,
): Promise<Outcome> {
  const measures = Object.entries(task.measures ?? {});
  const rest = measures.filter(([name]) => !known.has(name)).map(([, measure]) => measure);
  rest.forEach(vet);
  const read = await measureAll(rest);
  const values = measures.map(([name, each]) => [name, known.has(name) ? known.get(name) : read(each)]);
  return task.judge(Object.fromEntries(values));
}

/** What is kept of a group's outcome. All then have one shape, which makes thousands quick to read. */
function uniform({ status, message, measure, threshold, details, scope, tally, failing }: Outcome): Outcome {
  return { status, message, measure, threshold, details, scope, tally, failing };
}

/** Why no statement may be run for each group, if none may. */
function obstacleTo(keys: GroupKey[], count: number, { database }: Table): string | undefined {
  const hidden = keys.find(({ redacted }) => redacted);
  if (hidden) return `would show values of ${hidden.name}, which is redacted. Group it by another column`;
  if (!database.warehouse || count <= maxBilledGroups) return undefined;
  return `${database.name} bills. Group it into at most ${maxBilledGroups}`;
}

/**
 * The task of a check with `group_by`. The check is planned and judged for each group, on a table narrowed to that
 * group, so it need not know of groups. Its aggregates come from one grouped scan. The outcome is redacted.
 */
export async function planGroups(own: SuiteCheck, groupBy: GroupBy[], host: GroupHost): Promise<Task> {
  const { check, options } = own;
  const whole = host.contextFor();
  const { table } = whole;
  const { dialect } = table.database;
  const keys = await groupKeysOf(table, groupBy, host.zone);
  const ids = groupIdsOf(keys, Boolean(check.needsHistory));
  const shared = await sharedMeasures(own, whole, keys);
  const sampled = {
    ...table,
    sampleColumns: [...identifyingColumns(table), ...keys.map(({ name }) => name)],
  };
  const refuse = (reason: string): never => {
    throw new DqError(`${check.type} cannot be grouped: ${reason}, or give it group_by: [].`);
  };
  const unread = 'it does not read just the rows that it is given. Check a query for each group';

  async function judgeGroup(cells: Cell[], known: Map<string, Cell>, obstacle?: string): Promise<Present> {
    const key = shownKey(keys, cells);
    const group = { id: ids.of(cells), name: groupName(keys, key) };
    const filter = inGroup(table, keys, cells);
    let isRead = Object.keys(shared).length > 0;
    const narrowing = watched(filter, () => {
      if (obstacle) refuse(`it needs a statement for each group, which ${obstacle}`);
      isRead = true;
    });
    const narrowed = narrowLightly(sampled, narrowing);
    const requireNarrowed = (measure: Measure): void => {
      if ('known' in measure) return;
      const read = 'query' in measure ? measure.query : measure.table.rows();
      if (!read.render(dialect).includes(filter.render(dialect))) refuse(unread);
    };
    async function again({ samples, failedRowsFile, saveFailedRows }: Wanted): Promise<Outcome> {
      whole.signal.throwIfAborted();
      const own = { table: narrowed, samples, failedRowsFile, saveFailedRows, emit: undefined };
      const task = await check.plan(options, Object.assign(host.contextFor(group), own));
      return judgeTask(task, known, requireNarrowed);
    }
    const outcome = await again({ samples: 0 });
    if (!isRead) refuse(unread);
    requireVerdict(outcome);
    const where = outcome.failing?.where?.table === narrowed ? outcome.failing.where : undefined;
    return {
      id: group.id,
      name: group.name,
      key,
      filter,
      where,
      again,
      outcome: uniform(host.redact(outcome)),
    };
  }

  return {
    measures: { ...shared, [groupRows]: { ...countValues(table, everyRow), groupBy: keys } },
    async judge(_, taken = {}) {
      // The scan may serve other checks, whose conditions leave other groups.
      const found = [...(taken[groupRows]?.values() ?? [])].filter(({ value }) => Number(value) > 0);
      for (const [name, measure] of Object.entries(shared)) {
        const queried = 'query' in measure ? [...(taken[name]?.keys() ?? [])] : [];
        if (!queried.every((id) => taken[groupRows]?.has(id)))
          throw new DqError('The groups changed while the table was being read. Run again.');
      }
      const obstacle = obstacleTo(keys, found.length, table);
      const judged: Present[] = [];
      for (const { key } of found) {
        const id = JSON.stringify(key);
        const cells = Object.keys(shared).map((name) => [name, taken[name]?.get(id)?.value ?? null] as const);
        judged.push(await judgeGroup(key, new Map(cells), obstacle));
      }
      const known = check.needsHistory || check.judgeAbsent ? await host.knownGroups() : [];
      const earlier = known.filter(({ id }) => ids.isOwn(id));
      const seen = new Set(judged.map(({ id }) => id));
      const gone = earlier.filter(({ id }) => !seen.has(id));
      const groups = worstFirst([...judged, ...(await judgeAbsent(own, gone, host))]);
      const present = groups.filter((group): group is Present => 'filter' in group);
      if (groups.length === 0) {
        const outcome = await judgeTask(await check.plan(options, whole), new Map(), () => {});
        return host.redact({ ...outcome, details: { ...outcome.details, groups: 0, failed_groups: 0 } });
      }
      const headings = keys.map(({ heading }) => heading);
      const outcome = unlessAlwaysNew(combineGroups(groups, headings), earlier, gone);
      const gathered = await gatherFromGroups(present, { ...whole, table: sampled }, !obstacle);
      const { findings = [], failing } = host.redact({ ...outcome, ...gathered });
      return { ...outcome, findings: [...(outcome.findings ?? []), ...findings], failing };
    },
  };
}

import type { Measure, Outcome, Task } from '../contracts/check.js';
import type { Result } from '../contracts/result.js';
import type { ScopeNote } from '../contracts/scope.js';
import type { Table } from '../contracts/table.js';
import { sql } from '../sql/tag.js';
import type { SuiteCheck, SuiteTable } from '../suite/types.js';
import { groupBy } from '../support/lists.js';
import type { Taken } from './planner.js';
import type { Prepared } from './prepare.js';

/** A check that is ready to be judged. */
export interface Planned {
  check: SuiteCheck;
  prepared: Prepared;
  task: Task;
}

const isComparison = ({ check }: SuiteCheck): boolean => Boolean(check.compares && !check.looksUp);

const needsRows = ({ check, options }: SuiteCheck): boolean => check.needsRows?.(options) ?? true;

const windowOf = ({ timeFilter }: SuiteCheck): string => JSON.stringify(timeFilter ?? null);

/** Whether one of the check's measures is a count of its table's rows that came out above 0. */
function countedRows({ task, prepared: { table } }: Planned, taken: Map<Measure, Taken>): boolean {
  return Object.values(task.measures ?? {}).some((measure) => {
    const isCount =
      'input' in measure && measure.table === table && measure.aggregate === table.database.dialect.count;
    const found = taken.get(measure);
    return isCount && found !== undefined && 'value' in found && Number(found.value) > 0;
  });
}

async function hasRows(table: Table): Promise<boolean> {
  if (table.exactRows !== undefined) return table.exactRows > 0;
  const { database } = table;
  const rows = await database.query(database.dialect.limit(sql`SELECT 1 AS dq_row ${table.rows()}`, 1));
  return rows.length > 0;
}

/** What stands in for a check's own outcome. Its message is the same for every check of the table. */
function emptyOutcome(check: SuiteCheck, own: Outcome, message: string): Outcome {
  const { onEmpty } = check;
  const allowed: ScopeNote = { kind: 'leniency', name: 'on_empty', text: 'having no rows is allowed' };
  return {
    ...own,
    status: onEmpty,
    message,
    measure: null,
    details: { ...own.details, empty: true },
    scope: [...(own.scope ?? []), ...(onEmpty === 'fail' ? [] : [allowed])],
  };
}

/** A check warns where its `condition`, or NULLs, leave it nothing. With `on_empty: pass`, that is allowed too. */
function unlessNothingChecked(check: SuiteCheck, outcome: Outcome): Outcome {
  const { status, tally, scope = [] } = outcome;
  if (check.onEmpty !== 'pass' || status !== 'warn' || !tally || tally.passed + tally.failed > 0)
    return outcome;
  const allowed: ScopeNote = {
    kind: 'leniency',
    name: 'on_empty',
    text: 'having nothing to check is allowed',
  };
  return { ...outcome, status: 'pass', scope: [...scope, allowed] };
}

/**
 * Gives the last word on the outcomes of one table's checks: one that had no rows to check takes `on_empty`.
 * The table is asked for a row only where nothing has shown that it has one, and once for each window of time.
 */
export function guardAgainstEmpty(
  all: Planned[],
  taken: Map<Measure, Taken>,
): (planned: Planned, outcome: Outcome) => Promise<Outcome> {
  const windows = new Map<string, Promise<boolean>>();
  for (const planned of all)
    if (countedRows(planned, taken)) windows.set(windowOf(planned.check), Promise.resolve(true));

  return async ({ check, prepared }, outcome) => {
    if (!(outcome.empty ?? needsRows(check))) return unlessNothingChecked(check, outcome);
    if (isComparison(check)) {
      if (!outcome.empty || outcome.status === 'fail') return outcome;
      return emptyOutcome(check, outcome, outcome.message);
    }
    const probe = windows.get(windowOf(check)) ?? prepared.unconditioned().then(hasRows);
    windows.set(windowOf(check), probe);
    if (await probe) return unlessNothingChecked(check, outcome);
    const filtered = prepared.table.where.length > 0 || check.timeFilter;
    const reason = filtered ? 'The filters leave 0 rows' : 'The table has 0 rows';
    return emptyOutcome(check, outcome, `${reason}, so nothing was checked.`);
  };
}

/** Whether a result's status is open until `settleEmptyComparisons` has seen the suite's other tables. */
export const isUnsettled = (check: SuiteCheck, result: Result): boolean =>
  isComparison(check) && result.details.empty === true;

/**
 * A filter that leaves every table empty is likely wrong, so those comparisons take `on_empty`. If it leaves some
 * table rows, the empty ones only warn. Returns the results that were open, a resumed run's kept ones included.
 */
export function settleEmptyComparisons(tables: SuiteTable[], results: Result[]): Result[] {
  const byId = new Map(results.map((result) => [result.id, result]));
  const comparisons = tables.flatMap((table) =>
    table.checks.flatMap((check) => {
      const result = byId.get(check.id);
      return result && isComparison(check) && needsRows(check) ? { table, check, result } : [];
    }),
  );
  const groups = groupBy(comparisons, ({ table, check: { target, condition, timeFilter } }) => {
    const sides = [table, target].map((side) => [side?.connection, side?.query, side?.where ?? []]);
    return JSON.stringify([sides, condition, timeFilter]);
  });
  return [...groups.values()].flatMap((group) => {
    const open = group.filter(({ check, result }) => isUnsettled(check, result));
    const emptyTables = new Set(open.map(({ table }) => table));
    const allEmpty = group.every(({ table }) => emptyTables.has(table));
    for (const { check, result } of open) {
      if (check.onEmpty !== 'fail') result.status = check.onEmpty;
      else result.status = allEmpty ? check.severity : 'warn';
    }
    return open.map(({ result }) => result);
  });
}

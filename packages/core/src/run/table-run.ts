import { AsyncLocalStorage } from 'node:async_hooks';
import pLimit, { type LimitFunction } from 'p-limit';
import { cellOf } from '../checks/measure.js';
import type { Checkpoints, GroupValue, Measure, Outcome, Task } from '../contracts/check.js';
import type { Cell } from '../contracts/connector.js';
import type { Output } from '../contracts/output.js';
import type { Result } from '../contracts/result.js';
import type { Table } from '../contracts/table.js';
import type { Past } from '../history/past.js';
import { redactError, redactOutcome } from '../redaction/outcome.js';
import { GoneError } from '../suite/gone.js';
import type { Suite, SuiteCheck, SuiteTable } from '../suite/types.js';
import { messageOf, stackOf } from '../support/errors.js';
import { redact } from '../support/secrets.js';
import type { Databases } from './databases.js';
import { guardAgainstEmpty, isUnsettled, type Planned } from './empty.js';
import { createJob, type Job, plan, record } from './job.js';
import type { Moment } from './placeholders.js';
import { planMeasures, statementOf, type Taken, takeMeasures } from './planner.js';
import { prepareTable, wasMisled } from './prepare.js';
import { addDepthNotes } from './run-scope.js';
import { seriesOf } from './series.js';
import type { Splitter } from './split/splitter.js';
import { follows, takeTurn } from './turns.js';
import { requireVerdict } from './verdict.js';

export interface RunContext extends Moment {
  history?: Past;
  failedRowsFiles?: Map<SuiteCheck, string>;
  splitter?: Splitter;
  suite: Suite;
  databases: Databases;
  /** Limits the checks that go on after a `wait`, so that they do not queue behind tables that have not begun. */
  resumed: LimitFunction;
  signal: AbortSignal;
  dryRun: boolean;
  /** Set where the suite has redacted columns. */
  redacting: boolean;
  /** Hides the suite's secrets. */
  log(line: string): void;
  onRows?(output: Output, result: Result): Promise<void>;
  onProgress(text: string, share?: number): void;
  checkpoints?(table: SuiteTable, check: SuiteCheck): Promise<Checkpoints>;
  onResult(result: Result): void;
}

/** The result whose own steps are running, so that their statements can be listed under it. */
export const runningResult: AsyncLocalStorage<Result> = new AsyncLocalStorage();

/** `text` must hold no secret. */
export function addStatement(result: Result, connection: string, text: string): void {
  result.statements.push({ connection, sql: text });
  result.sql.push(text);
}

function valuesOf(task: Task, taken: Map<Measure, Taken>): Record<string, Cell> {
  const entries = Object.entries(task.measures ?? {}).map(([name, measure]) => [
    name,
    cellOf(measure, taken),
  ]);
  return Object.fromEntries(entries);
}

function groupsOf(task: Task, taken: Map<Measure, Taken>): Record<string, Map<string, GroupValue>> {
  const entries = Object.entries(task.measures ?? {}).flatMap(([name, measure]) => {
    const found = taken.get(measure);
    return found && 'groups' in found ? [[name, found.groups]] : [];
  });
  return Object.fromEntries(entries);
}

/** Lists the scans that a dry run left out. Where they might find more columns, an error may be none. */
function noteUnread({ result, planned, tables = [] }: Job, { secrets }: Suite): void {
  for (const { database, provisional } of tables) {
    for (const scan of provisional?.scans ?? [])
      addStatement(result, database.name, redact(scan.render(database.dialect), secrets));
  }
  if (planned || !tables.some(({ provisional }) => provisional?.columns)) return;
  result.status = 'skipped';
  result.message = `Not planned, because a dry run sees only the first rows. In those: ${result.message}`;
}

/** Prepares, plans, measures and judges the checks of one table. Whatever goes wrong becomes an `error` result. */
export async function runTable(
  entry: SuiteTable,
  opening: Promise<Table>,
  context: RunContext,
  endTableTurn: () => void,
): Promise<Result[]> {
  const { signal, dryRun, suite } = context;
  const jobs = entry.checks.map((check) => createJob(entry, check, context));
  const fail = ({ result, check, tables = [] }: Job, error: unknown): void => {
    const hasGone = error instanceof GoneError;
    if (hasGone) result.status = check.severity;
    const hidden = context.redacting && !hasGone ? redactError(error, entry, check, tables) : undefined;
    result.message = redact(
      signal.aborted ? messageOf(signal.reason) : (hidden ?? messageOf(error)),
      suite.secrets,
    );
    if (!signal.aborted) context.log(`${result.table}: ${result.name}: ${hidden ?? stackOf(error)}`);
  };

  const preparing = opening.then((table) => prepareTable(entry, table, context));
  await Promise.all(
    jobs.map(async (job) => {
      try {
        const { prepare, tables } = await preparing;
        job.tables = tables(job.check);
        const prepared = await prepare(job.check);
        job.planned = { check: job.check, prepared, task: await plan(job, prepared, context) };
      } catch (error) {
        fail(job, error);
      }
    }),
  );
  if (dryRun) for (const job of jobs) noteUnread(job, suite);

  const followedBy = (planned: Planned): Job[] => jobs.filter((other) => follows(planned, other.planned));
  const measuresLater = ({ planned }: Job): boolean =>
    !dryRun && planned?.task.valuesFrom !== undefined && followedBy(planned).length > 0;
  const owners = new Map(
    jobs
      .filter((job) => !measuresLater(job))
      .flatMap((job) => Object.values(job.planned?.task.measures ?? {}).map((m) => [m, job] as const)),
  );
  const steps = planMeasures([...owners.keys()]);
  for (const step of steps) {
    const statement = redact(statementOf(step), suite.secrets);
    const served = new Set(
      step.columns.flatMap((column) => column.measures.map((measure) => owners.get(measure))),
    );
    for (const job of served) if (job) addStatement(job.result, step.database.name, statement);
  }
  const taken = new Map<Measure, Taken>();
  if (!dryRun) await Promise.all(steps.map((step) => takeMeasures(step, taken)));
  if (await wasMisled(preparing)) return runTable(entry, opening, context, endTableTurn);

  const oneAtATime = pLimit(1);
  const unlessEmpty = guardAgainstEmpty(
    jobs.flatMap((job) => job.planned ?? []),
    taken,
  );
  const judge = async (job: Job, planned: Planned): Promise<Outcome> => {
    const { task } = planned;
    if (dryRun) {
      for (const { database, statement } of (await task.explain?.()) ?? []) {
        addStatement(job.result, database.name, redact(statement.render(database.dialect), suite.secrets));
      }
      return { status: 'skipped', message: 'Not run, because this is a dry run.' };
    }
    // Each group's outcome has been redacted already.
    const finish = (outcome: Outcome) => {
      requireVerdict(outcome);
      return unlessEmpty(
        planned,
        job.check.groupBy ? outcome : redactOutcome(outcome, job.check, job.opened),
      );
    };
    if (task.measures) {
      const followed = followedBy(planned);
      await Promise.all(followed.map(completeOnce));
      const outputs = followed.flatMap(({ result }) => result.outputs);
      const found = measuresLater(job) ? task.valuesFrom?.(outputs) : undefined;
      if (measuresLater(job) && !found) {
        const late = planMeasures(Object.values(task.measures));
        await runningResult.run(job.result, () => Promise.all(late.map((step) => takeMeasures(step, taken))));
      }
      return finish(await task.judge(found ?? valuesOf(task, taken), groupsOf(task, taken), outputs));
    }
    job.endTurn = await takeTurn(oneAtATime);
    // Once each of these checks has ended or begun to wait, the next table can start.
    if (oneAtATime.pendingCount === 0) void oneAtATime(endTableTurn);
    signal.throwIfAborted();
    return finish(await runningResult.run(job.result, () => task.judge({})));
  };
  const complete = async (job: Job): Promise<void> => {
    try {
      if (job.planned) record(job, await judge(job, job.planned), suite);
    } catch (error) {
      fail(job, error);
    }
    job.endTurn?.();
    job.result.series = seriesOf(job.check, job.result, context);
    if (!isUnsettled(job.check, job.result)) context.onResult(job.result);
  };
  const completeOnce = (job: Job): Promise<void> => (job.completing ??= complete(job));
  await Promise.all(jobs.map(completeOnce));
  await context.splitter?.write(entry, jobs, context);
  const results = jobs.map((job) => job.result);
  addDepthNotes(results);
  return results;
}

import { AsyncLocalStorage } from 'node:async_hooks';
import pLimit, { type LimitFunction } from 'p-limit';
import { cellOf } from '../checks/measure.js';
import type { GroupValue, Measure, Outcome, Task } from '../contracts/check.js';
import type { Cell, RowStream } from '../contracts/connector.js';
import type { Output } from '../contracts/output.js';
import { completeFinding, type Result } from '../contracts/result.js';
import type { Table } from '../contracts/table.js';
import { maskRows } from '../redaction/mask.js';
import { hidesHeading, mayEmit, redactError, redactOutcome } from '../redaction/outcome.js';
import { withoutValues } from '../redaction/texts.js';
import { fillText } from '../sql/template.js';
import { describeTimeFilter } from '../suite/time-filter.js';
import type { Suite, SuiteCheck, SuiteTable } from '../suite/types.js';
import { DqError, messageOf, stackOf } from '../support/errors.js';
import { redact } from '../support/secrets.js';
import type { Databases } from './databases.js';
import { guardAgainstEmpty, isUnsettled, type Planned } from './empty.js';
import { writeRows } from './failed-rows.js';
import { outputPath } from './outputs.js';
import type { Past } from './past.js';
import { type Moment, templateOf } from './placeholders.js';
import { planMeasures, statementOf, type Taken, takeMeasures } from './planner.js';
import { type Prepared, prepareTable } from './prepare.js';
import { scopeOfResult } from './result-scope.js';
import { addDepthNotes } from './run-scope.js';
import { seriesOf } from './series.js';
import { follows, takeTurn, waited } from './turns.js';

export interface RunContext extends Moment {
  history?: Past;
  failedRowsFiles?: Map<SuiteCheck, string>;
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
  onProgress(text: string): void;
  onResult(result: Result): void;
}

interface Job {
  entry: SuiteTable;
  check: SuiteCheck;
  result: Result;
  /** Absent when planning failed. */
  planned?: Planned;
  notes: Set<string>;
  /** Its source and target. */
  tables?: Table[];
  /** The same, as the check was given them. */
  opened: Table[];
  /** Set once its own steps run. It lets the next check have its turn. */
  endTurn?(): void;
  completing?: Promise<void>;
}

/** The result whose own steps are running, so that their statements can be listed under it. */
export const runningResult: AsyncLocalStorage<Result> = new AsyncLocalStorage();

/** `text` must hold no secret. */
export function addStatement(result: Result, connection: string, text: string): void {
  result.statements.push({ connection, sql: text });
  result.sql.push(text);
}

function createJob(entry: SuiteTable, check: SuiteCheck, context: RunContext): Job {
  const table = entry.table ?? (entry.query ? 'query' : entry.connection);
  const result: Result = {
    id: check.id,
    check: check.check.type,
    name: check.name,
    description: check.description && fillText(check.description, { ...templateOf(context), lenient: true }),
    tags: check.tags,
    owner: check.owner,
    connection: entry.connection,
    table,
    target: check.target && { connection: check.target.connection, table: check.target.table ?? table },
    scope: scopeOfResult(entry, check, {}, context),
    columns: check.columns,
    status: 'error',
    measure: null,
    threshold: null,
    message: '',
    details: {},
    findings: [],
    outputs: [],
    statements: [],
    sql: [],
    time_filter: check.timeFilter && describeTimeFilter(check.timeFilter),
    hard_fail: check.hardFail,
  };
  return {
    entry,
    check,
    result,
    opened: [],
    notes: new Set(result.time_filter && [`Only rows with ${result.time_filter}.`]),
  };
}

async function plan(job: Job, prepared: Prepared, context: RunContext): Promise<Task> {
  const { entry, check, result, notes, opened } = job;
  const { suite, signal, taskTs, onRows } = context;
  const { table, condition } = prepared;
  const failedRowsFile = context.failedRowsFiles?.get(check);
  const save = (rows: RowStream, file: string): Promise<void> =>
    writeRows(suite, maskRows(rows, hidesHeading(check, opened)), file, signal);
  opened.push(table);
  result.table = table.name;
  result.scope = scopeOfResult(entry, check, { source: table }, context);
  for (const note of table.notes ?? []) notes.add(note);
  return check.check.plan(check.options, {
    table,
    condition,
    spelling: (path) => check.spelling?.(path),
    taskTs,
    template: templateOf(context, table.database.dialect),
    failedRowsFile,
    saveFailedRows: failedRowsFile ? (rows) => save(rows, failedRowsFile) : undefined,
    async history(days, baseline) {
      if (!context.history)
        throw new DqError('This check needs history, which the suite does not keep. Set history: true.');
      return context.history.points(check, result, days, baseline);
    },
    samples: check.samples,
    folder: suite.folder,
    signal,
    outputPath: (path) => outputPath(suite, path),
    progress: (text) => context.onProgress(`${table.name}: ${text}`),
    async wait(pause) {
      waited.add(result);
      job.endTurn?.();
      await pause;
      job.endTurn &&= await takeTurn(context.resumed);
    },
    log: (line) => context.log(`${table.name}: ${context.redacting ? withoutValues(line) : line}`),
    emit: onRows && (async (output) => (mayEmit(check, opened) ? onRows(output, result) : undefined)),
    async target() {
      const target = await prepared.target();
      opened.push(target);
      result.target = { connection: target.database.name, table: target.name };
      result.scope = scopeOfResult(entry, check, { source: table, target }, context);
      for (const note of target.notes ?? []) notes.add(note);
      return target;
    },
  });
}

function valuesOf(task: Task, taken: Map<Measure, Taken>): Record<string, Cell> {
  const entries = Object.entries(task.measures ?? {}).map(([name, measure]) => [
    name,
    cellOf(measure, taken),
  ]);
  return Object.fromEntries(entries);
}

function groupsOf(task: Task, taken: Map<Measure, Taken>): Record<string, GroupValue[]> {
  const entries = Object.entries(task.measures ?? {}).flatMap(([name, measure]) => {
    const found = taken.get(measure);
    return found && 'groups' in found ? [[name, found.groups]] : [];
  });
  return Object.fromEntries(entries);
}

function record({ check, result, notes }: Job, outcome: Outcome, { secrets }: Suite): void {
  if (!['pass', 'warn', 'fail', 'skipped'].includes(outcome.status))
    throw new Error('The check gave no verdict.');
  result.status = outcome.status === 'fail' ? check.severity : outcome.status;
  result.message = [outcome.message, ...notes].join(' ');
  result.measure = outcome.measure ?? null;
  result.threshold = outcome.threshold ?? null;
  result.details = outcome.details ?? {};
  for (const note of outcome.scope ?? [])
    result.scope.notes.push({ ...note, text: redact(note.text, secrets) });
  result.outputs = outcome.outputs ?? [];
  result.findings = (outcome.findings ?? []).map(completeFinding);
  result.tally = outcome.tally;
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
    const hidden = context.redacting ? redactError(error, entry, check, tables) : undefined;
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

  const owners = new Map(
    jobs.flatMap((job) => Object.values(job.planned?.task.measures ?? {}).map((m) => [m, job] as const)),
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
    const finish = (outcome: Outcome) => unlessEmpty(planned, redactOutcome(outcome, job.check, job.opened));
    if (task.measures) {
      const followed = jobs.filter((other) => follows(planned, other.planned));
      await Promise.all(followed.map(completeOnce));
      const outputs = followed.flatMap(({ result }) => result.outputs);
      return finish(await task.judge(valuesOf(task, taken), groupsOf(task, taken), outputs));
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
  const results = jobs.map((job) => job.result);
  addDepthNotes(results);
  return results;
}

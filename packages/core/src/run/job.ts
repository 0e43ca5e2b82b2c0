import { hasFailingRows } from '../checks/evidence.js';
import type { CheckContext, Outcome, Task } from '../contracts/check.js';
import { completeFinding, type Result, type Status } from '../contracts/result.js';
import type { Table } from '../contracts/table.js';
import { maskRows } from '../redaction/mask.js';
import { hidesHeading, mayEmit, redactOutcome } from '../redaction/outcome.js';
import { withoutValues } from '../redaction/texts.js';
import { fillText } from '../sql/template.js';
import { headingOf } from '../suite/group-by.js';
import { describeTimeFilter } from '../suite/time-filter.js';
import type { Suite, SuiteCheck, SuiteTable } from '../suite/types.js';
import { DqError } from '../support/errors.js';
import { redact } from '../support/secrets.js';
import type { Planned } from './empty.js';
import { writeRows } from './failed-rows.js';
import { planGroups } from './groups/task.js';
import { outputPath } from './outputs.js';
import { templateOf } from './placeholders.js';
import { planMeasures } from './planner.js';
import type { Prepared } from './prepare.js';
import { scopeOfResult } from './result-scope.js';
import type { KeptRows } from './split/pass.js';
import type { RunContext } from './table-run.js';
import { takeTurn, waited } from './turns.js';

function pastOf({ history }: RunContext): NonNullable<RunContext['history']> {
  if (history) return history;
  throw new DqError('This check needs history, which the suite does not keep. Set history: true.');
}

/** A check on its way to a result. */
export interface Job {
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
  /** Kept for a split. */
  failedRows?: KeptRows;
}

export function createJob(entry: SuiteTable, check: SuiteCheck, context: RunContext): Job {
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
    looks_up: check.check.looksUp,
    scope: scopeOfResult(entry, check, {}, context),
    columns: check.columns,
    group_by: check.groupBy?.map(headingOf),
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

export async function plan(job: Job, prepared: Prepared, context: RunContext): Promise<Task> {
  const { entry, check, result, notes, opened } = job;
  const { suite, signal, taskTs, onRows } = context;
  const { table, condition } = prepared;
  const { splitter } = context;
  const file = context.failedRowsFiles?.get(check);
  const failedRowsFile = file ?? splitter?.unusedPath();
  const save: CheckContext['saveFailedRows'] = async (given, failing) => {
    const rows = (await splitter?.keep(job, given, failing)) ?? given;
    if (file) await writeRows(suite, maskRows(rows, hidesHeading(check, opened)), file, signal);
  };
  let opening: Promise<Table> | undefined;
  opened.push(table);
  result.table = table.name;
  result.scope = scopeOfResult(entry, check, { source: table }, context);
  for (const note of table.notes ?? []) notes.add(note);
  const template = templateOf(context, table.database.dialect);
  const contextFor = (group?: CheckContext['group']): CheckContext => ({
    table,
    group,
    condition,
    spelling: (path) => check.spelling?.(path),
    taskTs,
    template,
    failedRowsFile,
    saveFailedRows: failedRowsFile ? save : undefined,
    history: async (days) => pastOf(context).points({ check, result, group: group?.id }, days),
    periods: async (days, length) =>
      pastOf(context).periods({ check, result, group: group?.id }, days, length),
    samples: check.samples,
    folder: suite.folder,
    signal,
    outputPath: (path) => outputPath(suite, path),
    progress: (text, share) => context.onProgress(`${table.name}: ${text}`, share),
    checkpoints: context.checkpoints?.bind(undefined, entry, check),
    async wait(pause) {
      waited.add(result);
      job.endTurn?.();
      await pause;
      job.endTurn &&= await takeTurn(context.resumed);
    },
    log: (line) => context.log(`${table.name}: ${context.redacting ? withoutValues(line) : line}`),
    emit: onRows && (async (output) => (mayEmit(check, opened) ? onRows(output, result) : undefined)),
    async target() {
      opening ??= prepared.target();
      const target = await opening;
      if (opened.includes(target)) return target;
      opened.push(target);
      result.target = { connection: target.database.name, table: target.name };
      result.scope = scopeOfResult(entry, check, { source: table, target }, context);
      for (const note of target.notes ?? []) notes.add(note);
      return target;
    },
  });
  const task = await (check.groupBy
    ? planGroups(check, check.groupBy, {
        contextFor,
        knownGroups: async () => (await context.history?.groups(check, result)) ?? [],
        redact: (outcome) => redactOutcome(outcome, check, opened),
        zone: suite.timezone,
      })
    : check.check.plan(check.options, contextFor()));
  // SQL that cannot be written must fail this check here, and not the scan that it would share.
  planMeasures(Object.values(task.measures ?? {}));
  return task;
}

export function record(
  { check, result, notes, opened: [table] }: Job,
  outcome: Outcome,
  { secrets }: Suite,
): void {
  const bySeverity = (status: Status): Status => (status === 'fail' ? check.severity : status);
  result.status = bySeverity(outcome.status);
  result.groups = outcome.groups;
  for (const group of result.groups ?? []) group.status = bySeverity(group.status);
  const query = hasFailingRows(outcome) ? outcome.failing?.query : undefined;
  result.failing_rows_sql = table && query && redact(query.render(table.database.dialect), secrets);
  result.message = [outcome.message, ...notes].join(' ');
  result.measure = outcome.measure ?? null;
  result.threshold = outcome.threshold ?? null;
  result.details = outcome.details ?? {};
  for (const note of outcome.scope ?? [])
    result.scope.notes.push({ ...note, text: redact(note.text, secrets) });
  result.outputs = outcome.outputs ?? [];
  result.findings = (outcome.findings ?? []).map(completeFinding);
  result.tally = outcome.tally;
  result.brief = outcome.brief;
}

import { randomUUID } from 'node:crypto';
import pLimit from 'p-limit';
import type { Output } from '../contracts/output.js';
import { type Result, type Run, summarise } from '../contracts/result.js';
import type { Table } from '../contracts/table.js';
import { createLedger, type Ledger } from '../data/meter.js';
import { openPast } from '../history/past.js';
import { withoutRows } from '../redaction/outcome.js';
import { type Redaction, resolveRedaction } from '../redaction/resolve.js';
import { createProblems } from '../suite/problems.js';
import { suiteSchema, variablesSchema } from '../suite/schema.js';
import type { Suite, SuiteSide, SuiteTable, Variable } from '../suite/types.js';
import { DqError, stackOf } from '../support/errors.js';
import { isoInstant } from '../support/instants.js';
import { redact, redactLabels } from '../support/secrets.js';
import { withTimeout } from '../support/timeout.js';
import { addEstimates, withCosts } from './cost.js';
import { type Connecting, openDatabases } from './databases.js';
import { isUnsettled, settleEmptyComparisons } from './empty.js';
import { claimFailedRowsFiles, type FailedRowsOptions } from './failed-rows.js';
import { outputPath } from './outputs.js';
import { openFilled, taskTsOf } from './placeholders.js';
import { addQualifiers } from './qualifiers.js';
import { scopeOfRun } from './run-scope.js';
import { openSplitter } from './split/splitter.js';
import { addStatement, type RunContext, runningResult, runTable } from './table-run.js';
import { takeTurn, waited } from './turns.js';

export interface Progress {
  done: number;
  total: number;
  /** What a long check is doing. */
  text?: string;
  /** How much of that is done, from 0 to 1, where it is known. */
  share?: number;
}

/** Opens a table or a target on the run's own connections. */
export type OpenSide = (side: SuiteSide) => Promise<Table>;

export interface RunOptions {
  /** The run's id. It is a new UUID by default. */
  id?: string;
  /** Cancels the running statements. Unfinished checks end in `error`. */
  signal?: AbortSignal;
  /** In milliseconds, for the whole run. Replaces the suites' own. */
  timeout?: number;
  labels?: Record<string, string>;
  /** With `warn`, a warning makes the run fail too. */
  failOn?: 'fail' | 'warn';
  /** The time that the run stands for, as an ISO date or timestamp. It is now by default. */
  taskTs?: string | Date;
  /** Added to the suites' own, and ahead of them. */
  variables?: Record<string, Variable>;
  /** Columns whose values are never shown, besides the suites' own. */
  redact?: string[];
  /** Writes every failing row of each check to a file. */
  failedRows?: FailedRowsOptions;
  /** A folder, for a file of each table's good rows and one of its bad rows. */
  split?: string;
  /** Lets several runs, or a run and its delivery, share one bill, and one `max_bytes_scanned`. */
  ledger?: Ledger;
  /** Fills each result's `sql` and takes no measure. */
  dryRun?: boolean;
  /** Hears of each statement. No line holds a secret. */
  log?(line: string): void;
  onProgress?(progress: Progress): void;
  onResult?(result: Result): void;
  /** Hears of each table that this run has finished, with a result for each of its checks. */
  onTable?(table: SuiteTable, results: Result[], open: OpenSide): void | Promise<void>;
  /** The results of a table that an earlier run finished, one for each check. The table is then not run. */
  earlier?(table: SuiteTable, open: OpenSide): Promise<Result[] | undefined> | Result[] | undefined;
  /** Keeps the finished parts of a long check, for a later run. */
  checkpoints?: RunContext['checkpoints'];
  /** Gets rows as a check finds them. The check waits until this resolves, and ends in `error` if it rejects. */
  onRows?(output: Output, result: Result): Promise<void>;
}

/** What a result lists of a check that runs its own steps. */
const maxStatements = 20;
const maxStatementLength = 20_000;

type Shared = Pick<RunContext, 'taskTs' | 'variables' | 'failedRowsFiles' | 'splitter'> & {
  redactions?: Map<Suite, Redaction>;
  ledger: Ledger;
};

const hasRedaction = (suite: Suite): boolean => [suite, ...suite.tables].some(({ redact }) => redact?.length);

function timeOfRun(suites: Suite[], given: string | Date): string {
  const [taskTs = '', other] = new Set(suites.map(({ timezone }) => taskTsOf(given, timezone)));
  if (other === undefined) return taskTs;
  throw new DqError(`The suites have different time zones, so give ${given} an offset, such as Z or +01:00.`);
}

async function share(suites: Suite[], options: RunOptions, now: string): Promise<Shared> {
  const problems = createProblems();
  const taskTs = timeOfRun(suites, options.taskTs ?? suites.find((suite) => suite.taskTs)?.taskTs ?? now);
  const variables = problems.parse(variablesSchema, options.variables ?? {}, ['variables']);
  if (!variables) throw problems.error();
  const hidden = problems.parse(suiteSchema.shape.redact, options.redact, ['redact']);
  if (problems.error()) throw problems.error();
  const redactions =
    hidden?.length || suites.some(hasRedaction)
      ? await resolveRedaction(suites, { ...options, redact: hidden }, { taskTs, variables })
      : undefined;
  const wanted = options.dryRun ? undefined : options.failedRows;
  const split = options.dryRun ? undefined : options.split;
  return {
    splitter: split === undefined ? undefined : await openSplitter(suites, split),
    taskTs,
    variables,
    redactions,
    ledger: options.ledger ?? createLedger(),
    failedRowsFiles: wanted && (await claimFailedRowsFiles(suites, wanted)),
  };
}

/** Looks a table and its targets up before their turn, so that all tables share a round trip. */
function openEarly(entry: SuiteTable, context: RunContext, failure: unknown): Promise<Table> {
  const { databases } = context;
  const connecting = failure ? Promise.reject(failure) : databases.get(entry.connection);
  const opening = connecting.then((database) => openFilled(database, { ...entry, where: [] }, context));
  const targets = entry.checks
    .flatMap(({ target }) => target ?? [])
    .map(async (target) => {
      const database = await databases.get(target.connection);
      const table = target.query === undefined ? (target.table ?? entry.table) : undefined;
      if (table) await database.open({ table });
    });
  // Each check meets these errors again, and reports them.
  void Promise.allSettled([opening, ...targets]);
  return opening;
}

function runTables(
  context: RunContext,
  options: RunOptions,
  unopened: Redaction['unopened'],
): Promise<Result[][]> {
  const limit = pLimit(context.suite.maxWorkers);
  const open: OpenSide = async (side) =>
    openFilled(await context.databases.get(side.connection), side, context);
  const run = async (entry: SuiteTable): Promise<Result[]> => {
    const earlier = await options.earlier?.(entry, open);
    const kept = earlier?.map((result, i) => ({
      ...(context.redacting ? withoutRows(result) : result),
      id: entry.checks[i]?.id ?? result.id,
    }));
    for (const [i, check] of entry.checks.entries()) {
      const result = kept?.[i];
      if (result && !isUnsettled(check, result)) context.onResult(result);
    }
    if (kept) return kept;
    const opening = openEarly(entry, context, entry.failure ?? unopened?.get(entry));
    const endTurn = await takeTurn(limit);
    const results = await runTable(entry, opening, context, endTurn).finally(endTurn);
    await options.onTable?.(entry, results, open);
    return results;
  };
  return Promise.all(context.suite.tables.filter((entry) => entry.checks.length > 0).map(run));
}

async function runSuite(
  suite: Suite,
  options: RunOptions & { signal: AbortSignal },
  shared: Shared,
  progress: Progress,
): Promise<Result[]> {
  const { signal } = options;
  const { ledger } = shared;
  const log = (line: string): void => options.log?.(redact(line, suite.secrets));
  const { rules = [], unopened } = shared.redactions?.get(suite) ?? {};
  const redacting = rules.length > 0;
  const connecting: Connecting = {
    signal,
    log,
    dryRun: options.dryRun,
    ledger,
    onStatement(connection, statement) {
      const result = runningResult.getStore();
      if (result && !waited.has(result) && result.statements.length < maxStatements)
        addStatement(result, connection, redact(statement.slice(0, maxStatementLength), suite.secrets));
      log(`${connection}: ${statement}`);
    },
  };
  const databases = openDatabases(suite, connecting, rules);
  const moment = {
    taskTs: shared.taskTs,
    variables: { ...suite.variables, ...shared.variables },
    timezone: suite.timezone,
  };
  const context: RunContext = {
    ...shared,
    ...moment,
    history: suite.history && openPast(suite.history, { ...moment, suite, databases, signal, ledger }),
    suite,
    databases,
    resumed: pLimit(suite.maxWorkers),
    redacting,
    signal,
    dryRun: options.dryRun ?? false,
    log,
    onRows: options.onRows,
    checkpoints: options.checkpoints,
    onProgress: (text, share) => options.onProgress?.({ ...progress, text, share }),
    onResult(result: Result): void {
      progress.done++;
      options.onResult?.(result);
      options.onProgress?.({ ...progress });
    },
  };
  try {
    const results = (await runTables(context, options, unopened)).flat();
    for (const result of settleEmptyComparisons(suite.tables, results)) context.onResult(result);
    if (context.dryRun) await addEstimates(results, databases, ledger);
    // A history that cannot be read costs the trends. The checks that need it have said so.
    const failOn = options.failOn === 'warn' ? 'warn' : undefined;
    if (!context.dryRun) await context.history?.finish(results, failOn).catch((error) => log(stackOf(error)));
    return results;
  } finally {
    await databases.close();
  }
}

/** Runs suites one after another, as one run. It prints nothing and delivers no report. */
export async function runSuites(suites: Suite[], options: RunOptions = {}): Promise<Run> {
  const tables = suites.flatMap((suite) => suite.tables);
  const total = tables.reduce((sum, table) => sum + table.checks.length, 0);
  if (total === 0) throw new DqError('The suite has no checks. List some under tables, in checks.');
  for (const suite of suites) {
    for (const { path } of suite.reports) if (path) await outputPath(suite, path);
  }
  const started_at = new Date().toISOString();
  const shared = await share(suites, options, started_at);
  const progress = { done: 0, total };
  options.onProgress?.({ ...progress });
  const results = await withTimeout(options, async (whole) => {
    const bySuite: Result[][] = [];
    for (const suite of suites) {
      const limits = { signal: whole, timeout: options.timeout === undefined ? suite.timeout : undefined };
      bySuite.push(
        await withTimeout(limits, (signal) => runSuite(suite, { ...options, signal }, shared, progress)),
      );
    }
    return [...bySuite.flat(), ...(shared.splitter?.failures ?? [])];
  }).finally(shared.splitter?.close);
  addQualifiers(tables, results);
  const labels = Object.assign({}, ...suites.map((suite) => suite.labels), options.labels);
  const ended_at = new Date().toISOString();
  const task_ts = isoInstant(shared.taskTs);
  const notes = suites.flatMap((suite) => suite.scope);
  return {
    id: options.id ?? randomUUID(),
    started_at,
    ended_at,
    task_ts,
    labels: redactLabels(labels),
    scope: withCosts(scopeOfRun(results, notes, task_ts), shared.ledger.withCost),
    ...(options.failOn === 'warn' && { fail_on: 'warn' }),
    summary: summarise(results),
    results,
    ...(shared.splitter && { splits: shared.splitter.written }),
  };
}

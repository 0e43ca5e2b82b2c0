import { existsSync } from 'node:fs';
import { DqError, exitCode, type Result, type Run, type SuiteInput } from '@dq/core';
import {
  createLedger,
  createReport,
  deliverRun,
  outputPath,
  type RunOptions,
  type Suite,
  type SuiteReport,
} from '@dq/core/host';
import { formatBytes, messageOf } from '@dq/core/support';
import { runWithRepairs } from '@dq/database-diff';
import { inert } from '@dq/presentation';
import type { ExitCode } from '../command.js';
import type { BuildFlags, RunFlags } from '../flags.js';
import { displayOf, log, print, printError, startProgress } from './output.js';
import { resolveBuilt } from './project.js';
import { parsePairs, timeoutOf } from './values.js';

function describeEstimate({ bytes_estimated: bytes }: Result['statements'][number]): string {
  if (bytes === undefined) return '';
  return bytes === null ? '-- No estimate, so not in the total\n' : `-- Reads about ${formatBytes(bytes)}\n`;
}

async function printStatements({ results, scope }: Run): Promise<void> {
  const users = new Map<string, string[]>();
  for (const { statements, connection, table, name, status, message } of results) {
    if (status === 'error') printError(`${table}: ${name}: ${message}`);
    for (const statement of statements) {
      const key = `${inert(`${connection}, ${table}`)}\0${describeEstimate(statement)}${statement.sql}`;
      users.set(key, [...(users.get(key) ?? []), inert(name)]);
    }
  }
  const blocks = [...users].map(([key, names]) => {
    const [place, statement] = key.split('\0');
    return `-- ${place}: ${names.join(', ')}\n${statement};\n`;
  });
  const totals = scope.connections.flatMap(({ name, bytes_estimated: bytes }) =>
    bytes === undefined ? [] : `-- ${inert(name)}: about ${formatBytes(bytes)} for the statements above\n`,
  );
  await print([...blocks, ...totals].join('\n') || '-- No statement is needed.\n');
}

/** Replaces the printed form of a run. `--format` is then the command's own business. */
interface Printing {
  render?(run: Run): string | Promise<string>;
}

async function choosePrinter(
  suite: Suite,
  flags: RunFlags,
): Promise<(run: Run) => Promise<string | Uint8Array>> {
  const { type, options, render } = await suite.plugins.get('reporter', flags.format ?? 'terminal');
  if (!render) throw new DqError(`${type} is not a format that can be printed.`);
  return async (run) => render(run, options.parse({}), displayOf(flags.verbose));
}

function firstPage(reports: SuiteReport[]): string {
  const page = reports.find(({ path = '' }) => /\.html?$/i.test(path))?.path;
  if (!page) throw new DqError('--open needs an HTML report. Add --report report.html.');
  return page;
}

/** A machine with no desktop changes no verdict. */
async function openPage(page: string): Promise<void> {
  const { openReport } = await import('@dq/library');
  await openReport(page).catch((error: unknown) => printError(`Cannot open ${page}: ${messageOf(error)}`));
}

/** A cancelled run is still reported, but its reports are stopped before the process is. */
const deliveryGraceMs = 5_000;

async function deliverWithin<T>(
  signal: AbortSignal | undefined,
  work: (stop: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const stopSoon = (): void =>
    void setTimeout(() => controller.abort(signal?.reason), deliveryGraceMs).unref();
  if (signal?.aborted) stopSoon();
  signal?.addEventListener('abort', stopSoon);
  return work(controller.signal).finally(() => signal?.removeEventListener('abort', stopSoon));
}

const manyTables = 100;

/**
 * Over many small tables, Node 20 optimises hundreds of functions that then hardly run, which nearly doubles the
 * CPU time. Hot loops still reach ten times its usual budget within milliseconds. Later versions lack the flag.
 */
async function optimiseLater(suites: Suite[]): Promise<void> {
  if (suites.flatMap(({ tables }) => tables).length < manyTables || !process.version.startsWith('v20.'))
    return;
  (await import('node:v8')).setFlagsFromString('--interrupt-budget=1500000');
}

/** The steps of a command that checks data. */
export interface Execution {
  /** Runs the suites with the flags, and shows progress. */
  run(options: RunOptions): Promise<Run>;
  /** Prints a run and delivers its reports. With `--dry-run`, prints its statements. */
  show(run: Run, signal?: AbortSignal): Promise<ExitCode>;
}

/** Finds every mistake in the flags, before anything runs. */
export async function prepare(suites: Suite[], flags: RunFlags, printing: Printing = {}): Promise<Execution> {
  const [first] = suites;
  if (!first) throw new DqError('There is no suite to run.');
  const render = printing.render ?? (await choosePrinter(first, flags));
  const reports = await Promise.all(
    (flags.report ?? []).map((path) => createReport({ path }, '.', first.plugins)),
  );
  for (const suite of suites) for (const { path = '' } of reports) await outputPath(suite, path);
  const page = flags.open ? firstPage([...reports, ...suites.flatMap((suite) => suite.reports)]) : undefined;
  await optimiseLater(suites);
  const fromFlags = {
    timeout: timeoutOf(flags),
    labels: parsePairs('label', flags.label),
    dryRun: flags.dryRun,
    redact: flags.redact,
    failOn: flags.failOn,
    log: flags.verbose ? log : undefined,
  };
  let ledger = createLedger();
  return {
    run(options) {
      ledger = options.ledger ?? createLedger();
      const progress = startProgress();
      return runWithRepairs(suites, {
        ...fromFlags,
        onProgress: progress.update,
        ...options,
        ledger,
      }).finally(progress.stop);
    },
    async show(run, signal) {
      if (flags.dryRun) return printStatements(run).then(() => exitCode(run));
      const failures: string[] = await print(await render(run)).then(
        () => [],
        (error: Error) => [error.message],
      );
      const delivery = await deliverWithin(signal, (stop) => deliverRun(run, suites, reports, stop, ledger));
      failures.push(...delivery.failures);
      for (const problem of [...delivery.warnings, ...failures]) printError(problem);
      if (page && existsSync(page)) await openPage(page);
      return failures.length ? 2 : exitCode(run);
    },
  };
}

/** Runs suites, and then shows the run. */
export async function execute(
  suites: Suite[],
  flags: RunFlags,
  options: RunOptions,
  printing: Printing = {},
): Promise<ExitCode> {
  const { run, show } = await prepare(suites, flags, printing);
  return show(await run(options), options.signal);
}

/** Runs a suite that a command built from its arguments, or with `--save` writes it instead. */
export async function executeBuilt(
  input: SuiteInput,
  flags: BuildFlags,
  options: RunOptions,
  printing?: Printing,
): Promise<ExitCode> {
  if (flags.save !== undefined) return (await import('./save.js')).saveBuilt(input, flags.save, flags);
  return execute([await resolveBuilt(input)], flags, options, printing);
}

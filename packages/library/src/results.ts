import { DqError, exitCode, type Result, type Run, titleOf } from '@dq/core';
import { deliverRun, type RunOptions, type Suite } from '@dq/core/host';
import { plural } from '@dq/core/support';
import type { SharedOptions } from './options.js';

/** Each part that is given must match. `check` is a check's type or its name. */
export interface Lookup {
  check?: string;
  /** One of the result's columns, or a list of exactly its columns. */
  column?: string | string[];
  table?: string;
  status?: Result['status'];
}

export interface FinishedRun extends Run {
  /** What `dq run` would exit with. */
  exitCode: 0 | 1 | 2;
  /** Whether no check failed, ended in `error` or, with `failOn: 'warn'`, warned, and every report was sent. */
  ok: boolean;
  /**
   * The one result of a check. Throws if there is none, or more than one.
   *
   * @example results.get('not_null', 'email', 'customers').measure
   */
  get(check: string, column?: Lookup['column'], table?: string): Result;
  filter(lookup: Lookup): Result[];
}

function matches(result: Result, { check, column, table, status }: Lookup): boolean {
  const { columns } = result;
  const hasColumn = Array.isArray(column)
    ? column.toSorted().join('\0') === columns.toSorted().join('\0')
    : columns.includes(column ?? '');
  return (
    (check === undefined || check === result.check || check === result.name) &&
    (column === undefined || hasColumn) &&
    (table === undefined || table === result.table) &&
    (status === undefined || status === result.status)
  );
}

function finish(run: Run, delivered: boolean): FinishedRun {
  const filter = (lookup: Lookup): Result[] => run.results.filter((result) => matches(result, lookup));
  const code = delivered ? exitCode(run) : 2;
  return {
    ...run,
    exitCode: code,
    ok: code === 0,
    filter,
    get(check, column, table) {
      const found = filter({ check, column, table });
      if (found[0] && found.length === 1) return found[0];
      const what = [check, column && `on ${column}`, table && `in ${table}`].filter(Boolean).join(' ');
      const fix = found.length ? ' Name a column or a table, or use filter.' : '';
      throw new DqError(`The run has ${plural(found.length, 'result')} of ${what}.${fix}`);
    },
  };
}

function describeResult(result: Result): string {
  return `${result.status.toUpperCase()} ${result.table}: ${titleOf(result)}. ${result.message}`;
}

/** A check with `hard_fail` failed, or could not be run. */
export class HardFailError extends DqError {
  override name = 'HardFailError';
  readonly run: FinishedRun;
  readonly failures: Result[];

  constructor(run: FinishedRun, failures: Result[], undelivered: string[]) {
    // The error of an engine may quote row values, and a thrown error ends up in logs and alerts.
    const lines = failures.map((result) =>
      describeResult(result.status === 'error' ? { ...result, message: 'It could not be checked.' } : result),
    );
    super([...lines, ...undelivered].join('\n'));
    this.run = run;
    this.failures = failures;
  }
}

/** The checks ran, but a report could not be written or sent. */
export class DeliveryError extends DqError {
  override name = 'DeliveryError';
  readonly run: FinishedRun;

  constructor(run: FinishedRun, reasons: string[]) {
    super(reasons.join('\n'));
    this.run = run;
  }
}

/** Delivers the reports of a run, logs its results, and throws if it is to stop a pipeline. */
export async function deliver(
  run: Run,
  suites: Suite[],
  { signal, dryRun, logger, ledger }: SharedOptions & Pick<RunOptions, 'ledger'>,
): Promise<FinishedRun> {
  signal?.throwIfAborted();
  const { failures, warnings } = dryRun
    ? { failures: [], warnings: [] }
    : await deliverRun(run, suites, [], signal, ledger);
  signal?.throwIfAborted();
  for (const line of [...run.results.map(describeResult), ...warnings, ...failures]) logger?.(line);
  const finished = finish(run, failures.length === 0);
  const failing = ['fail', 'error', run.fail_on];
  const fatal = run.results.filter(({ hard_fail, status }) => hard_fail && failing.includes(status));
  if (fatal.length) throw new HardFailError(finished, fatal, failures);
  if (failures.length) throw new DeliveryError(finished, failures);
  return finished;
}

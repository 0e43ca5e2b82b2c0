import type { Run } from '../contracts/result.js';
import { createLedger } from '../data/meter.js';
import { partOfRun } from '../run/deliver.js';
import { taskTsOf } from '../run/placeholders.js';
import { type RunOptions, runSuites } from '../run/runner.js';
import { timePlaceholder } from '../suite/time-filter.js';
import type { Suite, SuiteCheck } from '../suite/types.js';
import { DqError } from '../support/errors.js';
import { dayMs, instantBefore, isoInstant } from '../support/instants.js';
import { toJson } from '../support/text.js';
import { toLocal, toUtc } from '../support/zones.js';
import { saveHistory } from './records.js';

export interface Backfill {
  /** Oldest first. */
  runs: Pick<Run, 'task_ts' | 'summary'>[];
  /** The checks that were not run, because they would see today's rows on every day. */
  leftOut: string[];
  /** What ended in `error`, each cause once. */
  errors: string[];
}

const maxRuns = 10_000;

const checksOf = (suites: Suite[]): SuiteCheck[] =>
  suites.flatMap(({ tables }) => tables.flatMap(({ checks }) => checks));

/** Whether the rows that a check sees depend on the time that the run stands for. */
function followsTime(suite: Suite, { timeFilter, series }: SuiteCheck, inPath: boolean): boolean {
  const moves = timeFilter?.windows.some(
    ({ since, until }) => typeof since !== 'string' || typeof until !== 'string',
  );
  const subject = series?.subject ?? '';
  const used = Object.entries(suite.variables ?? {}).filter(([name]) => subject.includes(name));
  const texts = [
    subject,
    ...used.map(([, value]) => (typeof value === 'object' ? JSON.stringify(value) : '')),
  ];
  return Boolean(inPath || moves) || timePlaceholder.test(texts.join());
}

/** The shortest `period` that a check which learns from history asks for, and at most a day. */
function stepOf(suites: Suite[]): number {
  const periods = checksOf(suites).map(
    ({ check, options }) => check.needsHistory && Reflect.get(Object(options), 'period'),
  );
  return Math.min(dayMs, ...periods.filter((period) => typeof period === 'number'));
}

/**
 * Runs suites for each day of the `span` before `taskTs`, in milliseconds, and saves history. It delivers no report.
 * `load` gives the suites for one time, since their paths may depend on it.
 */
export async function backfill(
  load: (taskTs: string | Date) => Promise<Suite[]>,
  span: number,
  options: RunOptions,
): Promise<Backfill> {
  const { taskTs = new Date(), signal } = options;
  const today = await load(taskTs);
  const without = today.find(({ history }) => !history);
  if (without)
    throw new DqError(`${without.file ?? 'The suite'} keeps no history to fill. Set history: true.`);
  const step = stepOf(today);
  const count = Math.floor(span / step);
  if (count < 1 || count > maxRuns)
    throw new DqError(
      `That backfill has ${count} runs. Give a time that holds from 1 to ${maxRuns}, such as 60d.`,
    );
  const zone = today[0]?.timezone;
  const end = toLocal(taskTsOf(taskTs, zone), zone);
  const timeOf = (stepsBack: number): string => isoInstant(toUtc(instantBefore(end, stepsBack * step), zone));
  const placeOf = (suite: Suite | undefined, id: string): string => {
    const entry = suite?.tables.find(({ checks }) => checks.some((check) => check.id === id));
    const options = suite?.connections.get(entry?.connection ?? '')?.options;
    return toJson([entry?.table, options]);
  };
  const dayBefore = today.some((suite) => suite.taskTs) ? await load(timeOf(dayMs / step)) : today;

  const outcome: Backfill = { runs: [], leftOut: [], errors: [] };
  const still = new Set<string>();
  for (const [i, suite] of today.entries()) {
    for (const { table, checks } of suite.tables) {
      for (const check of checks) {
        if (followsTime(suite, check, placeOf(suite, check.id) !== placeOf(dayBefore[i], check.id))) continue;
        still.add(check.id);
        outcome.leftOut.push([table, check.name].filter(Boolean).join('.'));
      }
    }
  }
  if (still.size === checksOf(today).length) {
    throw new DqError(
      "No check depends on the time of the run, so each day would get today's measures. Add a time_filter, or put {{task_ts}} in where.",
    );
  }

  for (let back = count; back > 0; back--) {
    const time = timeOf(back);
    const suites = (await load(time)).map((suite) => ({
      ...suite,
      tables: suite.tables.map((table) => ({
        ...table,
        checks: table.checks.filter(({ id }) => !still.has(id)).map((check) => ({ ...check, samples: 0 })),
      })),
    }));
    const ledger = createLedger();
    const run = await runSuites(suites, { ...options, taskTs: time, ledger });
    signal?.throwIfAborted();
    for (const suite of suites)
      await saveHistory(partOfRun(run, suite), suite, { silent: true, signal, ledger });
    outcome.runs.push({ task_ts: run.task_ts, summary: run.summary });
    for (const { status, table, name, message } of run.results) {
      const error = `${table}: ${name}: ${message}`;
      if (status === 'error' && !outcome.errors.includes(error)) outcome.errors.push(error);
    }
  }
  return outcome;
}

import { exitCode, isLimit, type Run, type Status } from '@dq/core';
import { formatCount, plural } from '@dq/core/support';
import { describeOrigin } from './scope.js';

/** What needs attention comes first. */
export const statusOrder: readonly Status[] = ['fail', 'error', 'warn', 'skipped', 'pass'];

const counters: Record<Status, (count: number) => string> = {
  fail: (count) => `${formatCount(count)} failed`,
  error: (count) => plural(count, 'error'),
  warn: (count) => plural(count, 'warning'),
  skipped: (count) => `${formatCount(count)} skipped`,
  pass: (count) => `${formatCount(count)} passed`,
};

export interface RunVerdict {
  /** The status whose colour the verdict takes. */
  status: Status;
  word: string;
  /** Such as "2 of 40 checks failed, in 1 of 3 tables." */
  sentence: string;
  /** The statuses that occur, as "2 failed". */
  counts: { status: Status; count: number; text: string }[];
  duration: string;
}

function formatDuration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${(milliseconds / 1000).toFixed(1)} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function sentenceOf({ results, summary, fail_on }: Run): string {
  if (results.length === 0) return 'Nothing was checked.';
  const tablesOf = (chosen: Run['results']): number =>
    new Set(chosen.map(({ connection, table }) => `${connection}\0${table}`)).size;
  const tables = tablesOf(results);
  const all = results.length === 1 ? 'The check' : `All ${formatCount(results.length)} checks`;
  const share = (count: number): string =>
    count === results.length ? all : `${formatCount(count)} of ${plural(results.length, 'check')}`;
  const failing = tablesOf(results.filter(({ status }) => status === 'fail'));
  const where = tables > 1 ? `, in ${formatCount(failing)} of ${plural(tables, 'table')}` : '';
  const problems = [
    summary.fail ? `${share(summary.fail)} failed${where}.` : '',
    summary.error ? `${share(summary.error)} could not be run.` : '',
    summary.warn && fail_on ? `${share(summary.warn)} warned, which counts as a failure in this run.` : '',
  ];
  const others = [
    summary.pass
      ? `${share(summary.pass)} passed${tables > 1 ? `, on ${plural(tables, 'table')}` : ''}.`
      : 'Nothing failed.',
    summary.warn ? `${share(summary.warn)} gave a warning.` : '',
    summary.skipped ? `${share(summary.skipped)} ${summary.skipped === 1 ? 'was' : 'were'} skipped.` : '',
  ];
  return (problems.some(Boolean) ? problems : others).filter(Boolean).join(' ');
}

/** The verdict follows the exit code, and is a bare "Passed" only if the run left nothing out. */
export function verdictOf(run: Run): RunVerdict {
  const limited = run.summary.skipped > 0 || run.scope.notes.some(isLimit);
  const verdicts = [
    { status: 'pass', word: limited ? 'Passed with limits' : 'Passed' },
    { status: 'fail', word: 'Failed' },
    { status: 'error', word: 'Incomplete' },
  ] as const;
  return {
    ...verdicts[exitCode(run)],
    sentence: sentenceOf(run),
    counts: statusOrder
      .filter((status) => run.summary[status])
      .map((status) => ({ status, count: run.summary[status], text: counters[status](run.summary[status]) })),
    duration: formatDuration(Date.parse(run.ended_at) - Date.parse(run.started_at)),
  };
}

export const showTime = (time: string): string => time.replace(/T([\d:]+)(\.\d+)?Z$/, ' $1 UTC');

/** What a reader needs to tell this run from another, as names and values. */
export function factsOf(run: Run): [string, string][] {
  const { started_at, task_ts = started_at } = run;
  const facts: [string, string][] = [
    ['Started', showTime(started_at)],
    ['Stands for', showTime(task_ts) === showTime(started_at) ? '' : showTime(task_ts)],
    ['Took', verdictOf(run).duration],
    ['Connections', run.scope.connections.map(describeOrigin).join('; ')],
  ];
  return [...facts.filter(([, value]) => value), ...Object.entries(run.labels), ['Run', run.id]];
}

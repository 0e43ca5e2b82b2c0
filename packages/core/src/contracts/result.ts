import type { Brief } from './brief.js';
import type { Cell } from './connector.js';
import type { Output } from './output.js';
import type { RunNote, Scope } from './scope.js';
import type { Split } from './split.js';

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

export type Status = 'pass' | 'warn' | 'fail' | 'error' | 'skipped';

/**
 * What a column of a finding holds: a share (`6.8%`), a count, an estimate (`≈1,200`) or a time. A first column of
 * `side` says `source` and then `target` on the two lines of one changed row. A `key` tells which row it is. A
 * `source` column and the `target` after it hold the two sides of one value. A first column of `column` names the
 * column that each row describes, and a `category` is a value whose rows the next cell counts. A `place` is a
 * row's file or line.
 */
export type CellKind =
  | 'share'
  | 'count'
  | 'estimate'
  | 'time'
  | 'side'
  | 'key'
  | 'source'
  | 'target'
  | 'column'
  | 'category'
  | 'place';

/** The numbers behind a bar chart in a finding. Its bins are equally wide, in order, and may be empty. */
export interface Histogram {
  /** A bin takes in `from`. It takes in `to` if it is the last, or if the next starts above that. */
  bins: { from: Cell; to: Cell; rows: number }[];
  /** Set where `rows` are scaled up from a sample. */
  estimated: boolean;
}

/** A titled table of evidence, for people. Only reporters read one; programs read a result's `outputs`. */
export interface Finding {
  /** Tells it from the result's other findings, whatever its title. By default it is made from the title. */
  id?: string;
  title: string;
  columns: string[];
  /** By a column's position. */
  kinds?: (CellKind | null)[];
  rows: Cell[][];
  /** Set to false if no cell comes from a row of the table. Only such a finding is ever stored. */
  row_values?: boolean;
  /** How many rows there are in all, when `rows` shows only some. */
  total?: number;
  /** How many changed rows `total` counts twice, once for each side. */
  total_pairs?: number;
  /** Set where it only repeats the message. JSON has it, and reports for people leave it out. */
  redundant?: boolean;
  /** A sentence on how to get the rows that are not shown. */
  rest?: string;
  /** For each row, the positions of the cells to highlight. */
  marks?: number[][];
  /** For each row, what its cell of bars stands for. */
  histograms?: Histogram[];
}

/** Fills in what a check may leave out. */
export function completeFinding(finding: Finding): Finding {
  const { id = finding.title.toLowerCase().replaceAll(' ', '_'), row_values = true } = finding;
  return { ...finding, id, row_values };
}

export interface Statement {
  /** The name of the connection that it ran on. */
  connection: string;
  sql: string;
  /** In a dry run, on an engine that estimates: the bytes that it would read, or null if they are not known. */
  bytes_estimated?: number | null;
}

/** A measure in history. `at` is the run's `task_ts`, in ISO form. */
export interface Point {
  at: string;
  measure: string;
}

/** A point with its verdict, and the bounds that it was judged by. A `share` is from 0 to 1, and a `time` in seconds since 1970. */
export interface TrendPoint extends Point {
  status: Status;
  low?: string;
  high?: string;
  /** Stands for `low` and `high` where the check's threshold does not say which it is. */
  threshold?: string;
  unit?: 'rows' | 'share' | 'seconds' | 'time';
}

/** The latest point of an earlier period. */
export interface PeriodPoint extends Pick<TrendPoint, 'at' | 'status'> {
  /** NULL where a group had no rows, or the check no measure. */
  measure: string | null;
  /** The start of the period on the clocks of the suite's time zone, in milliseconds since 1970. */
  start: number;
  /** Set where the user has accepted it as normal. */
  accepted: boolean;
  /** Set where the band that it was judged by began at 0. */
  allowedZero: boolean;
}

/** What a check that learns from its past is given. */
export interface Periods {
  /** The length of a period, in milliseconds. */
  length: number;
  /** The start of the run's own period. */
  start: number;
  /** Oldest first, failed ones included. */
  points: PeriodPoint[];
}

/** The verdict on one group of a check with `group_by`. */
export interface GroupResult
  extends Pick<Result, 'status' | 'measure' | 'threshold' | 'message' | 'details' | 'trend'> {
  /** What history finds it by. It gives no redacted value away. */
  id: string;
  /** As in `country=FR`. */
  name: string;
  /** A value for each of `group_by`. Empty for a group that only history knows. */
  key: Cell[];
}

export interface Result {
  /** The id of its check in the suite. No two results of a suite share one. */
  id: string;
  /** The check's type. */
  check: string;
  name: string;
  description?: string;
  /** Those of the check and of its table. */
  tags?: string[];
  owner?: string;
  connection: string;
  table: string;
  target?: { connection: string; table: string };
  /** Set where the check looks values up in `target`, and does not compare the two tables. */
  looks_up?: boolean;
  /** What tells it from results that have the same table or name, such as its connection or its filter. */
  qualifier?: string;
  /** The start of `qualifier`, which tells its table from others of that name: the connection or the query. */
  table_qualifier?: string;
  scope: Scope;
  columns: string[];
  status: Status;
  measure: string | null;
  threshold: string | null;
  message: string;
  details: Record<string, Json>;
  brief?: Brief;
  findings: Finding[];
  outputs: Output[];
  /** What the check is grouped by, as in `country` or `date(created_at)`. */
  group_by?: string[];
  /** Every group, worst first. */
  groups?: GroupResult[];
  /** A query on `connection` that returns the failing rows. */
  failing_rows_sql?: string;
  /** The statements behind the result. */
  statements: Statement[];
  /** The text of each of them. */
  sql: string[];
  /** The latest measures in history, oldest first, ending with this one. */
  trend?: TrendPoint[];
  /**
   * Its status in the latest run that history has, other than `skipped` or that of a backfill. Where an alert on a
   * change watches it, a failure that this alert did not hear of is left out too.
   */
  previous?: Status;
  /** The ids of the groups that failed or warned in that run, and are no worse now. */
  previous_failed_groups?: string[];
  /** The id under which history keeps this check's measures. */
  series?: string;
  /** The window of time that was checked, in words that are the same on every run. */
  time_filter?: string;
  /** Set by a check that counts rows. A NULL that it lets through has neither passed nor failed. */
  tally?: { total: number; passed: number; failed: number };
  /** Set where the library is to throw if the check fails or cannot be run. */
  hard_fail?: boolean;
}

export interface Run {
  id: string;
  started_at: string;
  ended_at: string;
  /** The time that the run stands for, in ISO form. It is `started_at`, except in a backfill or a schedule. */
  task_ts?: string;
  labels: Record<string, string>;
  /** The notes of all its results, and what the run as a whole left out. */
  scope: Scope<RunNote>;
  /** Set where a warning counts as a failure. */
  fail_on?: 'warn';
  summary: Record<Status, number>;
  results: Result[];
  /** The tables that `split` wrote. */
  splits?: Split[];
}

/** A result's name, with its columns unless the name has them. */
export function titleOf({ name, columns }: Pick<Result, 'name' | 'columns'>): string {
  const words = new Set(name.split(/[(),] ?| /));
  const named = name.endsWith(`(${columns.join(', ')})`) || columns.every((column) => words.has(column));
  return named ? name : `${name} (${columns.join(', ')})`;
}

/** The results of these checks, such as those of one table of a suite. */
export function resultsOf({ results }: Pick<Run, 'results'>, checks: readonly { id: string }[]): Result[] {
  const ids = new Set(checks.map(({ id }) => id));
  return results.filter(({ id }) => ids.has(id));
}

export function summarise(results: readonly Pick<Result, 'status'>[]): Run['summary'] {
  const summary = { pass: 0, warn: 0, fail: 0, error: 0, skipped: 0 };
  for (const result of results) summary[result.status]++;
  return summary;
}

/** 2 if something could not be checked, or nothing was; else 1 if a check failed; else 0. */
export function exitCode({ summary, results, fail_on }: Run): 0 | 1 | 2 {
  if (summary.error > 0 || results.length === 0) return 2;
  return summary.fail > 0 || (fail_on === 'warn' && summary.warn > 0) ? 1 : 0;
}

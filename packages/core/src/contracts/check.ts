import type { z } from 'zod';
import type { Sql } from '../sql/tag.js';
import type { Template } from '../sql/template.js';
import type { Brief } from './brief.js';
import type { Cell, Needs, RowStream } from './connector.js';
import type { Output } from './output.js';
import type { Finding, Json, Periods, Point, Result } from './result.js';
import type { ScopeNote } from './scope.js';
import type { Column, Database, Table } from './table.js';

/** A value for the engine to work out. Equal measures are taken once. Only the runner sets `groupBy`. */
export type Measure =
  /** Joins the table's shared scan. `input` reaches `aggregate` as NULL on rows outside the condition. */
  | { table: Table; input: Sql; aggregate(input: Sql): Sql; groupBy?: Column[] }
  /**
   * The first cell of a statement of its own. Anything with `DISTINCT` belongs here. With `group_by`, it is run for
   * each group, unless it has `byGroup`: a statement with the `names` of a group, and its value as `dq_value`.
   * `list` gives a row those names. A group that it leaves out has NULL.
   */
  | { table: Table; query: Sql; byGroup?(groups: GroupColumns): Sql; groupBy?: Column[] }
  | { known: Cell };

/** What a statement is grouped by: a select list, and the names in it. */
export interface GroupColumns {
  list: Sql;
  names: Sql;
}

/** A grouped measure's value in one group. `key` has a cell for each column of `groupBy`. */
export interface GroupValue {
  key: Cell[];
  value: Cell;
}

/** How to find the rows that fail a check. */
export interface FailingRows {
  /** A statement that returns them, for people to run. */
  query: Sql;
  /** Set where a test of each row by itself finds them. It is `about` these columns. */
  where?: { table: Table; filter: Sql; about: Column[] };
}

/** A judgement. The runner turns `fail` into `warn` where the severity says so. */
export interface Outcome {
  status: 'pass' | 'warn' | 'fail' | 'skipped';
  /** Never holds a row's values, because it goes into history and alerts. */
  message: string;
  measure?: string | null;
  threshold?: string | null;
  details?: Record<string, Json>;
  /** What the check itself left out or let through. The runner adds filters, connections and how tables were read. */
  scope?: ScopeNote[];
  outputs?: Output[];
  /** Views of the outputs, for people. */
  findings?: Finding[];
  tally?: Result['tally'];
  brief?: Brief;
  /** It finds no row where `tally` counts no failure. */
  failing?: FailingRows;
  /** Only the runner sets this. */
  groups?: Result['groups'];
  /**
   * True asks the runner to apply `on_empty`, as a comparison does whose filters left both sides no rows. False
   * says that the check had something to judge, which spares the runner a look at whether the table has rows.
   */
  empty?: boolean;
}

/** The work behind one result. */
export interface Task<Name extends string = string> {
  /** Left out by a check that runs its own steps in `judge`. */
  measures?: Record<Name, Measure>;
  /** `groups` is for the runner: each grouped measure's values, by the JSON of their keys. */
  judge(
    values: Record<Name, Cell>,
    groups?: Partial<Record<Name, Map<string, GroupValue>>>,
    followed?: Output[],
  ): Outcome | Promise<Outcome>;
  /**
   * With `measures`: a type of check that runs its own steps. The table's checks of that type with the same target
   * and filters are judged first, wherever they are listed, and their outputs are `followed`.
   */
  follows?: string;
  /** With `follows`: the measures' values, if those checks found them too. The measures are taken only otherwise. */
  valuesFrom?(followed: Output[]): Record<Name, Cell> | undefined;
  /** The main statements of a check that runs its own steps, for `--dry-run`. */
  explain?(): Promise<{ database: Database; statement: Sql }[]>;
}

/** The parts of a long check that passed, by names that change whenever a part does. They outlive an interrupted run. */
export interface Checkpoints {
  /** What an earlier run kept, if this run resumes it. `at` is when, and `marks` are the tables' `writes.mark`. */
  earlier(name: string): { rows: number; at: string; marks?: (string | null)[] } | undefined;
  keep(name: string, rows: number, marks?: (string | null)[]): void;
  drop(name: string): void;
  /** Forgets them all, once the check has its verdict. */
  clear(): void;
}

export interface CheckContext {
  /** Already narrowed by `where`, `condition`, `time_filter` and its group, and prepared for the check's `needs`. */
  table: Table;
  /** With `group_by`, a check is planned and judged once for each group. */
  group?: { id: string; name: string };
  /** The check's own `condition`, with its variables filled in. */
  condition: string | undefined;
  /** How a suite file spells the number or boolean at this path in the check, if as `1.0`, `0x1F` or `TRUE`. */
  spelling(path: (string | number)[]): string | undefined;
  /** Opens the table in the check's `target`, within the check's `time_filter`. */
  target(): Promise<Table>;
  /** How many rows a finding may show. With 0, no row value may appear anywhere. */
  samples: number;
  /** Relative paths start here. */
  folder: string;
  signal: AbortSignal;
  /** Throws if writing to this path would replace one of the suite's inputs, else makes it absolute. */
  outputPath(path: string): Promise<string>;
  /** `share` is how much of the work is done, from 0 to 1. */
  progress(text: string, share?: number): void;
  /** Present if the host can resume a run. */
  checkpoints?(): Promise<Checkpoints>;
  /** For a check that runs its own steps: lets other checks and tables run until `pause` resolves. */
  wait(pause: Promise<unknown>): Promise<void>;
  /** Writes a line for `--verbose`. */
  log(line: string): void;
  /** Present if the host wants rows as they are found. The output stays open until this resolves. */
  emit?(output: Output): Promise<void>;
  /** The time that the run stands for, as canonical text. */
  taskTs: string;
  /** `task_ts` and the user's variables, for `fillSql`. */
  template: Template;
  /** This result's measures in the days before `taskTs`, oldest first. Throws if the suite keeps no history. */
  history(days: number): Promise<Point[]>;
  /**
   * Like `history`, with one point for each period, and its verdict. Time spent failing does not count towards
   * `days`. The `length` of a period is in milliseconds: by default a day, or an hour if the suite runs that often.
   */
  periods(days: number, length?: number): Promise<Periods>;
  /** Where to write every failing row, if the user asked for them. It ends in `.csv`, `.jsonl` or `.parquet`. */
  failedRowsFile?: string;
  /** Writes `failedRowsFile`. Present whenever that is. */
  saveFailedRows?(rows: RowStream, failing?: FailingRows): Promise<void>;
}

/** What a check can know before any row is read. The tables have their columns, and no filters yet. */
export interface NeedsContext extends Pick<CheckContext, 'table' | 'condition' | 'template'> {
  /** Present if the check has a `target`. */
  target?: Table;
  /** Whether `where`, `condition` or `time_filter` will narrow the table. */
  filtered: boolean;
}

export interface CheckNeeds extends Needs {
  target?: Needs;
  /** A column in which the check fails NULLs. A time window on that column then keeps the rows that have one. */
  nullsOf?: string;
}

export interface Check<Options = unknown, Type extends string = string, Input = unknown> {
  kind: 'check';
  type: Type;
  description: string;
  /** The check's own keys, as a strict object. `name`, `severity` and the like are the runner's. */
  options: z.ZodType<Options, Input>;
  /** Set on a check that takes a `target`. */
  compares?: boolean;
  /** Set where the `target` is a table to look values up in, which `time_filter` must not narrow. */
  looksUp?: boolean;
  /**
   * Set on a check that itself keeps the values of `redacted` columns out of its outcome and its files. Of any other
   * check on such a table, the runner hides what it cannot prove clean.
   */
  redacts?: boolean;
  /** Set on a check that cannot work unless history is saved. */
  needsHistory?: boolean;
  /** Gives false for a check that can judge a table with no rows, as `row_count` can. Any other then takes `on_empty`. */
  needsRows?(options: Options): boolean;
  /** Set on a check that tests each row, so that a failure without a `tally` means that none was tested. */
  testsRows?: boolean;
  /** Judges a group that history knows and that has no rows now. With no outcome, the group is not listed. */
  judgeAbsent?(options: Options, context: CheckContext): Promise<Outcome | undefined>;
  /** Options, besides `threshold`, that judge the measure and do not change it. History survives a change of one. */
  limits?: string[];
  /** Fills the check's own placeholders into a user's `description`. */
  describe?(description: string, options: Options): string;
  /** The options of each result, for a check that gives several. */
  split?(options: Options): Options[];
  /**
   * The types and the users' SQL that `plan` will use. Those of all a table's checks are prepared in one scan.
   *
   * @example needs: ({ of }) => ({ columns: [{ name: of, as: 'number' }] }) // and in plan: table.typed(of)
   */
  needs?(options: Options, context: NeedsContext): CheckNeeds;
  plan(options: Options, context: CheckContext): Task | Promise<Task>;
}

export function defineCheck<Options, const Type extends string, Input>(
  check: Omit<Check<Options, Type, Input>, 'kind'>,
): Check<Options, Type, Input> {
  return { kind: 'check', ...check };
}

/** Gives `judge` the names of the measures as types. */
export function task<Name extends string>(work: Task<Name>): Task {
  return work;
}

import type { Check, CheckContext } from '../contracts/check.js';
import type { Connector } from '../contracts/connector.js';
import type { Reporter } from '../contracts/reporter.js';
import type { ScopeNote } from '../contracts/scope.js';
import type { TableReference } from '../contracts/table.js';
import type { Match } from '../history/records.js';
import type { Registry } from '../plugins/registry.js';
import type { Limits } from '../support/timeout.js';
import type { GroupBy } from './group-by.js';
import type { HistoryPlace } from './history.js';
import type { Path } from './problems.js';
import type { Series } from './series.js';
import type { TimeFilter } from './time-filter.js';

export type Variable = string | number | bigint | boolean | { sql: string };

export interface SuiteConnection {
  name: string;
  connector: Connector;
  options: unknown;
  /** Where its relative paths start, if not at the suite's folder. */
  folder?: string;
}

export interface SuiteSide extends TableReference {
  connection: string;
}

/** The check behind one result. */
export interface SuiteCheck {
  /** Its result has the same id. */
  id: string;
  /** Where the suite has the check, and its table. */
  written?: { checkPath: Path; tablePath: Path };
  check: Check;
  options: unknown;
  spelling?: CheckContext['spelling'];
  name: string;
  description?: string;
  columns: string[];
  severity: 'fail' | 'warn';
  /** Its status where there are no rows to check. */
  onEmpty: 'fail' | 'warn' | 'pass';
  condition?: string;
  samples: number;
  /** The columns by which a sample names a row. */
  sampleColumns?: string[];
  /** Set where the runner groups the check. */
  groupBy?: GroupBy[];
  target?: SuiteSide;
  /** Set where the user chose `name`. */
  named?: boolean;
  /** The user's own name for its history, from the key `series`. */
  seriesName?: string;
  timeFilter?: TimeFilter;
  hardFail?: boolean;
  series?: Series;
  /** Its own and its table's. */
  tags?: string[];
  owner?: string;
  /** Why its columns could not be worked out. It ends in this error. */
  failure?: Error;
}

export interface SuiteTable extends SuiteSide {
  checks: SuiteCheck[];
  /** Columns of this table and its targets whose values are never shown. */
  redact?: string[];
  /** Set on a table that a section stands for: its entry, as a user would write it. */
  written?: object;
  /** Why a section or a pattern could not be worked out. The checks end in this error. */
  failure?: Error;
}

export interface SuiteReport {
  reporter: Reporter;
  options: unknown;
  /** Absolute. Set for a reporter that renders. */
  path?: string;
  /** It gets only the checks that have one of these tags, and this owner. */
  route?: Route;
}

export interface Route {
  tags?: string[];
  owner?: string;
}

/** A suite that has been validated, with its plugins loaded. */
export interface Suite {
  file?: string;
  /** The files under `include`. */
  included?: string[];
  folder: string;
  connections: Map<string, SuiteConnection>;
  tables: SuiteTable[];
  reports: SuiteReport[];
  labels: Record<string, string>;
  maxWorkers: number;
  /** For each server. */
  maxConnections: number;
  maxRowsPerSecond?: number;
  /** In milliseconds. */
  timeout?: number;
  variables?: Record<string, Variable>;
  /** Where days begin. Without one, that is in UTC. */
  timezone?: string;
  /** Set where its paths or patterns were worked out for a time. A run then stands for it, as ISO text. */
  taskTs?: string;
  /** Where it keeps history, if it does. */
  history?: HistoryPlace;
  /** What the suite as a whole leaves out, such as tables that were not chosen. */
  scope: ScopeNote[];
  /** Columns of any table whose values are never shown. */
  redact?: string[];
  /** What its patterns match now, for history. */
  matches?: Match[];
  secrets: string[];
  plugins: Registry;
  /** Set while `tables` lacks those that the suite's sections and patterns stand for. See `expandSuite`. */
  expand?(limits: Limits): Promise<Suite>;
}

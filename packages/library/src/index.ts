export type {
  Cell,
  Check,
  CheckContext,
  CheckNeeds,
  Column,
  ColumnType,
  Connection as OpenConnection,
  Connector,
  Dialect,
  Finding,
  Needs,
  NeedsContext,
  Outcome,
  Plugin,
  PluginApi,
  Reporter,
  Result,
  RowRule,
  Run,
  Sql,
  Status,
  Table,
} from '@dq/core';
export {
  countRows,
  countValues,
  countWhere,
  DqError,
  defineCheck,
  defineConnector,
  defineReporter,
  encodeRows,
  fields,
  lookUpType,
  rowCheck,
  sampleRows,
  sql,
  standardSql,
  sumOf,
  task,
  textOf,
  z,
} from '@dq/core';
export type { InspectedTable, SuiteTools } from '@dq/core/host';
export type { Plan } from '@dq/database-diff';
export * from './compare.js';
export * from './diff.js';
export * from './history.js';
export { openReport } from './open.js';
export type { CallOptions, RunOptions } from './options.js';
export { DeliveryError, type FinishedRun, HardFailError, type Lookup } from './results.js';
export * from './rows.js';
export * from './run.js';
export * from './schedule.js';
export { type CheckEntry, type Connection, defineSuite, type Suite, type TableEntry } from './suite.js';

// The contracts, and what the plugin guide uses. A plugin needs no more.

export { z } from 'zod';
export { type RowRule, rowCheck } from './checks/row-check.js';
export type { Brief } from './contracts/brief.js';
export {
  type Check,
  type CheckContext,
  type CheckNeeds,
  defineCheck,
  type FailingRows,
  type GroupColumns,
  type Measure,
  type NeedsContext,
  type Outcome,
  type Task,
  task,
} from './contracts/check.js';
export {
  type ColumnType,
  isExact,
  isNumeric,
  isTemporal,
  type Kind,
  lookUpType,
  type TypeShape,
} from './contracts/column-type.js';
export {
  type Cell,
  type ColumnInfo,
  type ConnectContext,
  type Connection,
  type Connector,
  defineConnector,
  type Interpretation,
  type Interpreted,
  type Needs,
  type RowStream,
  type Rows,
  type Session,
  type Snapshot,
  type TableEntry,
  type TableInfo,
} from './contracts/connector.js';
export type {
  Dialect,
  DialectBasics,
  DialectFeatures,
  DialectTuning,
  HashName,
  TableDefinition,
} from './contracts/dialect.js';
export {
  type ComparisonOutput,
  comparisonOutput,
  defineOutput,
  type Figure,
  type Output,
  type OutputKind,
  outputOf,
} from './contracts/output.js';
export { type DeliveryContext, type Display, defineReporter, type Reporter } from './contracts/reporter.js';
export {
  type CellKind,
  completeFinding,
  exitCode,
  type Finding,
  type GroupResult,
  type Histogram,
  type Json,
  type PeriodPoint,
  type Periods,
  type Point,
  type Result,
  type Run,
  type Statement,
  type Status,
  summarise,
  type TrendPoint,
  titleOf,
} from './contracts/result.js';
export {
  isLimit,
  listNames,
  type NamedOrigin,
  namesNote,
  type Origin,
  type RunNote,
  type Scope,
  type ScopeNote,
} from './contracts/scope.js';
export {
  failedChecksColumn,
  type Split,
  type SplitCounts,
  type SplitJob,
  type SplitPaths,
  type TableFiles,
} from './contracts/split.js';
export type {
  CheckConstraint,
  ColumnFill,
  ForeignKey,
  Hidden,
  Index,
  IndexPart,
  Sequence,
  SequenceState,
  Standalone,
  Structure,
  StructureCatalog,
  StructureFeature,
  StructureKind,
  StructureReaders,
  TableStructure,
  Trigger,
} from './contracts/structure.js';
export type { Column, Database, Reader, Table, TableReference } from './contracts/table.js';
export { assembleTables } from './data/assemble.js';
export { encodeRows } from './data/lines.js';
export { countRows, countValues, countWhere, sumOf } from './data/measures.js';
export { createPool, type Link } from './data/pool.js';
export { exactOf, exactText, sampleRows, textOf, textOfExact } from './data/values.js';
export type { Plugin, PluginApi } from './plugins/registry.js';
export { standardSql } from './sql/standard.js';
export type { TableName } from './sql/table-name.js';
export { type Sql, type SqlValue, sql } from './sql/tag.js';
export { fields } from './suite/fields.js';
export type { SuiteInput } from './suite/schema.js';
export { withServerUrl } from './suite/server-url.js';
export { DqError } from './support/errors.js';
export { Decimal } from './support/numbers.js';

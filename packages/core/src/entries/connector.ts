// More for connectors: catalogues, TLS, waiting, options and pieces of SQL.

export { type Advice, asSentence, lostLink, noneToSpare, withAdvice } from '../connectors/advice.js';
export {
  type Catalog,
  describeResult,
  identityOf,
  queryOn,
  type ReadColumn,
  tableEntry,
  withIdentities,
} from '../connectors/catalog.js';
export { charsets } from '../connectors/charsets.js';
export { fileRevision } from '../connectors/file-revision.js';
export {
  acceptPolicies,
  onlyVisibleRows,
  onlyVisibleTables,
  type Policies,
  uncheckedPolicies,
} from '../connectors/hidden.js';
export { fromPages } from '../connectors/pages.js';
export { passwordCommand, refusePasswordCommand, withPassword } from '../connectors/password-command.js';
export { assembleReferrers, replaceJsonNumbers } from '../connectors/repair.js';
export { assembleStructure, orHidden, structureReader } from '../connectors/structure.js';
export { openWithTls, readOptionFile, type TlsChoices } from '../connectors/tls.js';
export { awaitSignIn, closeOnError, silenceMs, waitAtMost, withTimeLimit } from '../connectors/waiting.js';
export { enumType, firstFittingType, splitNativeType, standardNativeType } from '../contracts/column-type.js';
export type { Charge, Member, Meter } from '../contracts/connector.js';
export type { Ranges } from '../contracts/dialect.js';
export type {
  Collation,
  ColumnLimits,
  Hazard,
  LimitsCatalog,
  TableLimits,
  ValueProbes,
} from '../contracts/limits.js';
export type { MembersDialect } from '../contracts/members.js';
export {
  IrregularRecords,
  type RecordCell,
  type RecordPass,
  type RecordRequest,
  type RowSlices,
  type StoredBlock,
  type StoredRecords,
} from '../contracts/records.js';
export type { Referrer, RepairDialect, RepairFacts } from '../contracts/repair.js';
export { type Access, FullError, TableBusyError } from '../data/link.js';
export { createMeter } from '../data/meter.js';
export type { Pool } from '../data/pool.js';
export { snapshotBoth } from '../data/snapshots.js';
export { createStored, openStored, requireColumns, writerOf } from '../data/stored.js';
export { asciiBoundaries, hashMask, oneIf, re2Flavour, trimFraction } from '../sql/fragments.js';
export { createTableSql } from '../sql/standard.js';
export { isSafeEndpoint, safeEndpoint } from '../suite/endpoint.js';
export { parseServerUrl, renameOptions, secretOption } from '../suite/server-url.js';

// For programs that load and run suites, as the command line and the library do.

export { resultsOf } from '../contracts/result.js';
export { createLedger } from '../data/meter.js';
export { type Probe, probeDatabase } from '../data/probes.js';
export { findVerdictLimits, type VerdictLimit } from '../data/verdict-limits.js';
export { type Backfill, backfill } from '../history/backfill.js';
export { acceptLevels, importHistory, readSeries, type SeriesEntry } from '../history/manage.js';
export type { PluginKind } from '../plugins/packages.js';
export type { Registry } from '../plugins/registry.js';
export { redactedInQuery } from '../redaction/resolve.js';
export { messageWithoutValues } from '../redaction/texts.js';
export { withDatabases } from '../run/connected.js';
export { type Databases, openDatabases } from '../run/databases.js';
export { deliverRun } from '../run/deliver.js';
export { type InspectedTable, inspectTables } from '../run/inspect.js';
export { outputPath } from '../run/outputs.js';
export { type OpenSide, type Progress, type RunOptions, runSuites } from '../run/runner.js';
export { readingStatement } from '../sql/reading.js';
export { expandConnection } from '../suite/connections.js';
export { suiteJsonSchema } from '../suite/json-schema.js';
export {
  historyOfFile,
  type LoadOptions,
  loadSuite,
  type ParseOptions,
  parseSuite,
  readYaml,
} from '../suite/load.js';
export type { SuiteTools } from '../suite/module.js';
export { type CheckInput, notChecked } from '../suite/not-checked.js';
export { createProblems, type Path, type Problems } from '../suite/problems.js';
export { createReport } from '../suite/reports.js';
export { saveSuite, suiteText } from '../suite/save.js';
export { checkSchema, suiteSchema, tableSchema, variablesSchema } from '../suite/schema.js';
export {
  type Expansion,
  expandSuite,
  type Section,
  type SectionContext,
  type Sections,
} from '../suite/sections.js';
export { type Selection, selectableNames, selectChecks } from '../suite/select.js';
export type { Suite, SuiteReport, SuiteTable } from '../suite/types.js';

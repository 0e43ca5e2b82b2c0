import { resolve } from 'node:path';
import { type Connector, defineConnector } from '@dq/core';
import { connect } from './connection.js';
import { dialect } from './dialect.js';
import { type Options, options } from './options.js';

export { describeQuery } from './catalog.js';
export { dialect } from './dialect.js';
export { type Engine, openEngine } from './engine.js';
export { DiskFull, FileFault, longestLineBytes } from './errors.js';
export { geometryType } from './geometry.js';
export {
  hasLongNumber,
  jsonPointer,
  jsonString,
  protectNumbers,
  restoreNumbers,
  restoreScalar,
} from './members.js';
export { parquetRows } from './parquet.js';
export { createPathGuard } from './path-guard.js';
export { readLines, rowFileFormat, unescapeCell, writeRowFile } from './row-files.js';
export { field, isNode, listOf, type Node, nodesOf } from './sql-tree.js';
export { inWorkspace, openWorkspace, type Workspace } from './workspace.js';

const connector: Connector<Options> = defineConnector({
  type: 'duckdb',
  aliases: ['.duckdb', '.ddb', '.db'],
  description: 'DuckDB database files',
  options,
  dialect,
  connect,
  inputs: async ({ path }, folder) => [resolve(folder, path)],
});

export default connector;

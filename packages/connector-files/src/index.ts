import { resolve } from 'node:path';
import { dialect, inWorkspace } from '@dq/connector-duckdb';
import { type Connector, defineConnector, sql } from '@dq/core';
import { connectFiles } from './connection.js';
import { leftOutNote } from './grouping.js';
import { findLocalTables, withHome } from './local.js';
import { type Options, options } from './options.js';
import { formatName, tablesIn } from './store.js';

export { dialect } from '@dq/connector-duckdb';
export { connectBucket } from './bucket/connection.js';
export type * from './bucket/contract.js';
export * from './bucket/options.js';

const connector: Connector<Options> = defineConnector({
  type: 'files',
  aliases: ['file', 'csv', 'parquet'],
  description: 'CSV, TSV, Parquet, JSON Lines and Excel files, folders and patterns',
  options,
  dialect,
  async connect(given, context) {
    const { tables, leftOut } = await findLocalTables(given, context.folder);
    return {
      ...connectFiles(tablesIn(tables), given, context),
      origin: {
        engine: formatName(tables, given.format),
        path: resolve(context.folder, withHome(given.path)),
      },
      leftOut: async (_, schema) => leftOutNote(leftOut, schema),
    };
  },
  async inputs(given, folder) {
    const { tables } = await findLocalTables(given, folder);
    return Promise.all(tables.flatMap(({ files }) => files.map((file) => file.localPath())));
  },
  splitRows: async (job, signal) => (await import('./split.js')).splitRows(job, signal),
  writeRows: ({ columns, lines }, path, signal) =>
    inWorkspace(signal, async (workspace) => {
      const relation = await workspace.load(lines, ['filler', ...columns.map((_, i) => `c${i}`)]);
      const texts = columns.map((name, i) => ({ name, text: sql.id(`c${i}`) }));
      await workspace.writeRowFile(texts, sql`FROM ${relation}`, path);
    }),
});

export default connector;

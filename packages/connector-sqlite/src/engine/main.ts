// The child process.

import { pathToFileURL } from 'node:url';
import type { Rows } from '@dq/core';
import type { DatabaseSyncInstance } from '@photostructure/sqlite';
import { createBirpc } from 'birpc';
import { addAggregates } from './aggregates.js';
import { addFunctions } from './functions.js';
import { readBatches } from './rows.js';

export interface OpenRequest {
  path: string;
  writable: boolean;
  immutable: boolean;
  timezone: string | undefined;
}

export interface Engine {
  open(request: OpenRequest): Promise<void>;
  run(statement: string): void;
  start(statement: string): Omit<Rows, 'rows'>;
  /** The started statement's next rows, as a JSON array of arrays of cells. */
  next(): string | undefined;
}

const lockWaitMs = 30_000;

let database: DatabaseSyncInstance;
let batches: Iterator<string, undefined> | undefined;

const engine: Engine = {
  async open({ path, writable, immutable, timezone }) {
    const { DatabaseSync } = await import('@photostructure/sqlite');
    // SQLite takes no host in a URL, so that of a Windows share goes into the path.
    const { host, pathname } = pathToFileURL(path);
    const location = immutable ? `file://${host && `//${host}`}${pathname}?immutable=1` : path;
    database = new DatabaseSync(location, { readOnly: !writable, timeout: lockWaitMs });
    process.on('disconnect', () => database.close());
    // SQLite reads the file only when it first needs the schema.
    database.exec('SELECT count(*) FROM sqlite_schema');
    if (!writable) database.exec('PRAGMA query_only = ON');
    const { encoding } = database.prepare('PRAGMA encoding').get();
    addFunctions(database, encoding, timezone);
    addAggregates(database);
  },
  run: (statement) => database.exec(statement),
  start(statement) {
    const columns = database.prepare(statement).columns();
    batches = readBatches(database, statement, columns.length);
    return { columns: columns.map(({ name }) => name), types: columns.map(({ type }) => type ?? '') };
  },
  next: () => batches?.next().value,
};

createBirpc(engine, {
  post: (message) => process.send?.(message),
  on: (listener) => process.on('message', listener),
});

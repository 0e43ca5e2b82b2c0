import type { Database } from '../contracts/table.js';
import { type DatabaseContext, openDatabase } from '../data/database.js';
import { createServers } from '../data/server.js';
import type { RedactRule } from '../redaction/names.js';
import { markOpened } from '../redaction/tables.js';
import { watchErrors, withoutLiterals } from '../redaction/texts.js';
import { lexiconOf, standardLexicon } from '../sql/lexicon.js';
import type { Suite } from '../suite/types.js';
import { memoize } from '../support/async.js';
import { DqError } from '../support/errors.js';
import { suggest } from '../support/nearest.js';

export interface Databases {
  /** Connects on first use. */
  get(name: string): Promise<Database>;
  close(): Promise<void>;
}

export type Connecting = Omit<DatabaseContext, 'folder' | 'maxWorkers'>;

export function openDatabases(suite: Suite, context: Connecting, redaction: RedactRule[] = []): Databases {
  const opened: Promise<Database>[] = [];
  const serverAt = createServers(suite);
  return {
    get: memoize(async (name) => {
      const connection = suite.connections.get(name);
      if (!connection) {
        throw new DqError(`There is no connection ${name}.${suggest(name, [...suite.connections.keys()])}`);
      }
      let lexicon = standardLexicon;
      const onStatement: Connecting['onStatement'] = (on, statement) =>
        context.onStatement?.(on, withoutLiterals(statement, lexicon));
      const database = openDatabase(connection, {
        ...context,
        ...(redaction.length > 0 && { onStatement }),
        folder: connection.folder ?? suite.folder,
        maxWorkers: suite.maxWorkers,
        serverAt,
      });
      opened.push(database);
      if (redaction.length === 0) return database;
      lexicon = lexiconOf((await database).dialect);
      return markOpened(watchErrors(await database), redaction);
    }),
    async close() {
      await Promise.allSettled(opened.map(async (database) => (await database).close()));
    },
  };
}

import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Ledger } from '../data/meter.js';
import { type Databases, openDatabases } from '../run/databases.js';
import type { HistoryPlace } from '../suite/history.js';
import type { Suite } from '../suite/types.js';
import { DqError, messageOf } from '../support/errors.js';
import { saveFile } from '../support/files.js';
import { redactedError } from '../support/secrets.js';
import { tableStore } from './table-store.js';

/** A history is a set of named documents. None is ever changed, so runs need no lock and lose nothing. */
export interface Store {
  /** The names, in order. */
  list(): Promise<string[]>;
  /** Empty for a document that has gone. */
  read(name: string): Promise<string>;
  /** All of it or none. */
  write(name: string, text: string): Promise<void>;
}

function orIfMissing<T>(path: string, fallback: T): (error: NodeJS.ErrnoException) => T {
  return (error) => {
    if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return fallback;
    throw new DqError(`Cannot read the history in ${path}: ${messageOf(error)}`, { cause: error });
  };
}

export const folderStore = (folder: string): Store => ({
  list: async () => (await readdir(folder).catch(orIfMissing<string[]>(folder, []))).sort(),
  read: (name) => readFile(join(folder, name), 'utf8').catch(orIfMissing(join(folder, name), '')),
  write: (name, text) => saveFile(join(folder, name), text),
});

export const openStore = (place: HistoryPlace, databases: Databases): Store =>
  'folder' in place ? folderStore(place.folder) : tableStore(place, databases);

export interface Access {
  writable?: boolean;
  signal?: AbortSignal;
  /** That of the run whose history is saved. */
  ledger?: Ledger;
}

/** Opens a suite's history outside a run, and hides its secrets in errors. */
export async function withStore<T>(
  suite: Suite,
  { writable, signal = new AbortController().signal, ledger }: Access,
  work: (store: Store) => Promise<T>,
): Promise<T> {
  const { history } = suite;
  if (!history) throw new DqError(`${suite.file ?? 'The suite'} keeps no history. Set history: true.`);
  if ('folder' in history) return work(folderStore(history.folder));
  const databases = openDatabases(suite, { signal, writable, ledger });
  try {
    return await work(tableStore(history, databases));
  } catch (error) {
    throw redactedError(error, suite.secrets);
  } finally {
    await databases.close();
  }
}

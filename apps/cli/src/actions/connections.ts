import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { DqError } from '@dq/core';
import { withDatabases } from '@dq/core/host';
import { messageOf } from '@dq/core/support';
import { inert } from '@dq/presentation';
import {
  type ConnectionRequest,
  checkName,
  connectionOf,
  deleteStored,
  locationType,
  readStored,
  requireStored,
  type StoredConnection,
  savedNames,
  storedFormOf,
  withSecretsMasked,
  writeStored,
} from '@dq/saved-connections';
import type { ExitCode } from '../command.js';
import { log, print, printError } from '../support/output.js';
import { parseBuilt } from '../support/project.js';

/** These connect without touching their files. */
const fileConnectors = ['files', 's3', 'gcs'];

async function add(name: string, stored: StoredConnection, signal: AbortSignal): Promise<string> {
  const suite = await parseBuilt({ connections: { [name]: connectionOf(name, stored) } });
  await withDatabases(suite, { signal }, async (databases) => {
    const database = await databases.get(name);
    if (fileConnectors.includes(database.type)) await database.listTables();
  }).catch((cause: unknown) => {
    throw new DqError(`${messageOf(cause)} Nothing was saved.`, { cause });
  });
  const { file, replaced } = await writeStored(name, stored);
  return `${replaced ? 'Replaced' : 'Saved'} ${name} in ${file}.`;
}

async function list(note: typeof log): Promise<void> {
  const names = await savedNames();
  if (names.length === 0) note('No connection is saved. Add one: dq connections add NAME URL');
  for (const name of names) {
    const stored = await readStored(name).catch(printError);
    const type =
      stored?.source_type === locationType
        ? String(withSecretsMasked(stored.location))
        : (stored?.source_type ?? 'unknown');
    await print(`Connection Name: ${inert(name)}\nSource Type:     ${inert(type)}\n\n`);
  }
}

async function describe(name: string, format: 'yaml' | 'json'): Promise<void> {
  const shown = withSecretsMasked(await requireStored(name));
  await print(
    format === 'json' ? `${JSON.stringify(shown, null, 2)}\n` : (await import('yaml')).stringify(shown),
  );
}

/** Serves dq's form of these commands and DVT's. `note` gets what DVT's `--log-level` can silence. */
export async function connections(
  request: ConnectionRequest,
  signal: AbortSignal,
  note = log,
): Promise<ExitCode> {
  if (request.action !== 'list') checkName(request.name);
  if (request.action === 'add') note(await add(request.name, request.stored, signal));
  if (request.action === 'list') await list(note);
  if (request.action === 'describe') await describe(request.name, request.format);
  if (request.action === 'delete') note(`Deleted ${await deleteStored(request.name)}.`);
  return 0;
}

export function addLocation(name: string, location: string, signal: AbortSignal): Promise<ExitCode> {
  // A folder's bare name would be taken for a connector's.
  const stored = storedFormOf(existsSync(location) ? resolve(location) : location);
  return connections({ action: 'add', name, stored }, signal);
}

import { rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import {
  DqError,
  isSecretKey,
  messageOf,
  parseSuite,
  replaceUrlSecrets,
  suggest,
  withDatabases,
  z,
} from '@dq/core';
import { inert } from '@dq/presentation';
import { addFlags, grammar } from '../args/grammar.js';
import type { Arguments } from '../args/parser.js';
import { flagValue, parseAt, parseJson } from '../args/values.js';
import { connectionOf, locationType } from '../connections/options.js';
import {
  isConnectionName,
  readSaved,
  type Saved,
  savedFile,
  savedNames,
  savedSchema,
  writeSaved,
} from '../connections/store.js';
import type { Host } from '../host.js';

/** The connection's name, and the words after it. */
function nameOf({ values, words }: Arguments, more: number): [string, ...string[]] {
  const flagged = values.get('connection-name');
  const [name, ...rest] = flagged === undefined ? words : [flagged, ...words];
  if (name === undefined || rest.length !== more) {
    throw new DqError(
      more
        ? 'Give a name, then a URL, a path or a type. See dq connections add --help.'
        : 'Name one connection.',
    );
  }
  if (!isConnectionName(name))
    throw new DqError("A connection's name cannot start with a dot, or hold any of : / \\ * ?");
  return [name, ...rest];
}

/** A saved connection is used from any folder. */
const anchored = (path: string): string => (/^([a-z][\w+.-]+:|\$|~)/i.test(path) ? path : resolve(path));

function savedFromFlags(what: string, { values }: Arguments): Saved {
  if (what.toLowerCase() === 'raw')
    return parseAt('--json', savedSchema, parseJson('--json', values.get('json') ?? ''));
  const reserved = [...addFlags, ...(grammar.flags ?? [])].map(({ name }) => name).concat('thick-mode');
  const options = [...values].filter(([flag]) => !reserved.includes(flag));
  if (!/^\w+$/.test(what)) {
    if (options[0])
      throw new DqError(
        `--${options[0][0]} goes with a type, such as Postgres. Put a URL's options into the URL.`,
      );
    return { source_type: locationType, location: anchored(what) };
  }
  const entries = options.map(([flag, value]) => [
    flag.replaceAll('-', '_'),
    /(^|-)path$/.test(flag) ? anchored(value) : value,
  ]);
  return {
    source_type: what,
    secret_manager_type: values.get('secret-manager-type'),
    ...Object.fromEntries(entries),
  };
}

async function add(args: Arguments, host: Host): Promise<void> {
  const [name, what = ''] = nameOf(args, 1);
  const saved = savedFromFlags(what, args);
  const suite = await parseSuite(
    { connections: { [name]: connectionOf(name, saved) } },
    { hosts: host.hosts },
  );
  await withDatabases(suite, { signal: host.signal }, async (databases) => {
    const database = await databases.get(name);
    if (['files', 's3', 'gcs'].includes(database.type)) await database.listTables();
  }).catch((error: unknown) => Promise.reject(new DqError(`${messageOf(error)} Nothing was saved.`)));
  const verb = savedFile(name) ? 'Replaced' : 'Saved';
  host.info(`${verb} ${name} in ${await writeSaved(name, saved)}.`);
}

/** Hides a value whose key or content speaks of a secret, which covers options that are kept as JSON text. */
function masked(value: unknown, key = ''): unknown {
  if (value === null || value === undefined) return undefined;
  if (isSecretKey(key)) return '***';
  if (typeof value === 'object') {
    return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, masked(member, name)]));
  }
  if (typeof value !== 'string') return value;
  if (/^\s*\{/.test(value) && isSecretKey(value)) return '***';
  return replaceUrlSecrets(value, () => '***');
}

async function list(_: Arguments, host: Host): Promise<void> {
  const names = await savedNames();
  if (names.length === 0) return host.info('No connection is saved. Add one: dq connections add NAME URL');
  for (const name of names) {
    const saved = await readSaved(name).catch(host.warn);
    const type =
      saved?.source_type === locationType
        ? String(masked(saved.location))
        : (saved?.source_type ?? 'unknown');
    await host.print(`Connection Name: ${inert(name)}\nSource Type:     ${inert(type)}\n\n`);
  }
}

async function existing(args: Arguments): Promise<{ name: string; file: string }> {
  const [name] = nameOf(args, 0);
  const file = savedFile(name);
  if (!file) throw new DqError(`There is no saved connection ${name}.${suggest(name, await savedNames())}`);
  return { name, file };
}

async function describe(args: Arguments, host: Host): Promise<void> {
  const shown = masked(await readSaved((await existing(args)).name));
  const json = flagValue(args, 'format', z.enum(['yaml', 'json'])) === 'json';
  await host.print(json ? `${JSON.stringify(shown, null, 2)}\n` : (await import('yaml')).stringify(shown));
}

async function remove(args: Arguments, host: Host): Promise<void> {
  const { file } = await existing(args);
  await rm(file);
  host.info(`Deleted ${file}.`);
}

export const connectionCommands: Record<string, (args: Arguments, host: Host) => Promise<void>> = {
  add,
  list,
  describe,
  delete: remove,
};

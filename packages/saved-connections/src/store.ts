import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { DqError } from '@dq/core';
import { findSecrets, parseAt, parseJson, saveFile, suggest } from '@dq/core/support';
import { type ConnectionInput, connectionOf, type StoredConnection, storedSchema } from './stored-forms.js';

/** What a command line asks of the store, in dq's form or in DVT's. */
export type ConnectionRequest =
  | { action: 'add'; name: string; stored: StoredConnection }
  | { action: 'list' }
  | { action: 'describe'; name: string; format: 'yaml' | 'json' }
  | { action: 'delete'; name: string };

const suffix = '.connection.json';

/** Where connections are looked for. New ones go into the first. */
function folders(): [string, ...string[]] {
  const { PSO_DV_CONN_HOME: chosen, XDG_CONFIG_HOME } = process.env;
  if (chosen && /^\w+:\/\//.test(chosen))
    throw new DqError(`${chosen} is not on this machine. dq keeps connections in local files; copy it here.`);
  if (chosen) return [chosen.replace(/^~(?=$|[/\\])/, homedir())];
  const config = join(homedir(), '.config');
  return [join(XDG_CONFIG_HOME || config, 'dq', 'connections'), join(config, 'google-pso-data-validator')];
}

/** A name is part of a file's name, and must not be taken for a URL or a path. */
const isName = (name: string): boolean => /^[^.:/\\*?\p{Cc}][^:/\\*?\p{Cc}]{0,199}$/u.test(name);

export function checkName(name: string): void {
  if (!isName(name))
    throw new DqError("A connection's name cannot start with a dot, or hold any of : / \\ * ?");
}

function fileOf(name: string): string | undefined {
  const files = isName(name) ? folders().map((folder) => join(folder, name + suffix)) : [];
  return files.find(existsSync);
}

async function requireFile(name: string): Promise<string> {
  const file = fileOf(name);
  if (file) return file;
  throw new DqError(`There is no saved connection ${name}.${suggest(name, await savedNames())}`);
}

export async function requireStored(name: string): Promise<StoredConnection> {
  const file = await requireFile(name);
  return parseAt(file, storedSchema, parseJson(file, await readFile(file, 'utf8')));
}

export async function readStored(name: string): Promise<StoredConnection | undefined> {
  return fileOf(name) === undefined ? undefined : requireStored(name);
}

/** The connection that `dq connections add`, or DVT, saved under this name. */
export async function savedConnection(name: string): Promise<ConnectionInput | undefined> {
  const stored = await readStored(name);
  return stored && connectionOf(name, stored);
}

export async function savedNames(): Promise<string[]> {
  const existing = folders().filter(existsSync);
  const files = (await Promise.all(existing.map((folder) => readdir(folder)))).flat();
  const names = files.filter((file) => file.endsWith(suffix)).map((file) => file.slice(0, -suffix.length));
  return [...new Set(names)].filter(isName).sort();
}

/** Writes a file that only its owner can read, in place of any other of that name. */
export async function writeStored(
  name: string,
  stored: StoredConnection,
): Promise<{ file: string; replaced: boolean }> {
  checkName(name);
  if (findSecrets(stored.connection_string).some((secret) => !/^"?\$\{\w+\}"?$/.test(secret))) {
    throw new DqError(
      `dq saves no secret of a connection string. Write Password="\${VARIABLE}" in it, and single quotes around the whole.`,
    );
  }
  const existing = fileOf(name);
  const file = existing ?? join(folders()[0], name + suffix);
  await mkdir(dirname(file), { recursive: true, mode: 0o700 }).catch((cause: Error) => {
    throw new DqError(`Cannot write ${file}: ${cause.message}`, { cause });
  });
  await saveFile(file, `${JSON.stringify(stored, null, 2)}\n`, 0o600);
  return { file, replaced: existing !== undefined };
}

/** Returns the path of the file that it deleted. */
export async function deleteStored(name: string): Promise<string> {
  const file = await requireFile(name);
  await rm(file);
  return file;
}

import { existsSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve } from 'node:path';
import { DqError, type SuiteInput, suggest } from '@dq/core';
import { namedConnections } from './default-suite.js';

export type ConnectionInput = SuiteInput['connections'][string];

const isLocation = (text: string): boolean => /[:/\\]/.test(text);

/** The connection that `dq connections add` saved under this name. */
export async function savedConnection(name: string): Promise<ConnectionInput | undefined> {
  return (await import('@dq/commands-dvt')).savedConnection(name);
}

/** A SOURCE or TARGET argument is a URL, a file path, or the name of a connection in `./dq.yaml` or a saved one. */
export async function resolveSource(text: string): Promise<ConnectionInput> {
  if (isLocation(text)) return text;
  const named = await namedConnections();
  if (Object.hasOwn(named, text)) {
    const written = named[text] ?? text;
    if (typeof written !== 'string' || isLocation(written) || existsSync(written)) return written;
    return (await savedConnection(written)) ?? written;
  }
  if (text.includes('.') && existsSync(text)) return text;
  const saved = await savedConnection(text);
  if (saved) return saved;
  if (/[.*?$]/.test(text) || existsSync(text)) return text;
  const { savedNames } = await import('@dq/commands-dvt');
  const names = [...Object.keys(named), ...(await savedNames())];
  throw new DqError(`${text} is not a URL, a file or a connection's name.${suggest(text, names)}`);
}

/** Paths in a suite start at its file, where those on the command line start at the working folder. */
export function pathSeenFrom(file: string, path: string): string {
  if (isAbsolute(path) || /^(\w[\w+.-]*:|[$~])/.test(path)) return path;
  return relative(dirname(file), resolve(path)) || '.';
}

export function seenFrom(file: string, connection: ConnectionInput): ConnectionInput {
  if (typeof connection === 'string') return pathSeenFrom(file, connection);
  const { path } = connection;
  return typeof path === 'string' ? { ...connection, path: pathSeenFrom(file, path) } : connection;
}

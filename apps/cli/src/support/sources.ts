import { existsSync } from 'node:fs';
import type { SuiteInput } from '@dq/core';
import { DqError } from '@dq/core';
import { fromConnectionString, refuseConnectionString, suggest } from '@dq/core/support';
import { namedConnections } from './project.js';

export type ConnectionInput = SuiteInput['connections'][string];

const isLocation = (text: string): boolean => /[:/\\]/.test(text);

/** The connection that `dq connections add` saved under this name. */
export async function savedConnection(name: string): Promise<ConnectionInput | undefined> {
  return (await import('@dq/saved-connections')).savedConnection(name);
}

/** A SOURCE or TARGET argument is a URL, a file path, or the name of a connection in `./dq.yaml` or a saved one. */
export async function resolveSource(text: string): Promise<ConnectionInput> {
  const settings = fromConnectionString(text);
  if (settings) return settings;
  if (isLocation(text)) return text;
  refuseConnectionString(text);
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
  const { savedNames } = await import('@dq/saved-connections');
  const names = [...Object.keys(named), ...(await savedNames())];
  throw new DqError(`${text} is not a URL, a file or a connection's name.${suggest(text, names)}`);
}

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import type { z } from 'zod';
import { connectorInZone } from '../data/zoned.js';
import type { Registry } from '../plugins/registry.js';
import { DqError } from '../support/errors.js';
import { isConnectionString } from '../support/secrets.js';
import { requireZone } from '../support/zones.js';
import type { Problems } from './problems.js';
import type { connectionSchema } from './schema.js';
import type { SuiteConnection } from './types.js';

type Written = z.infer<typeof connectionSchema>;

/** Whether this may name a saved connection: it is no URL or path, and no file in `folder` has the name. */
export function isBareName(written: Written, folder: string): written is string {
  return typeof written === 'string' && !/[:/\\]/.test(written) && !existsSync(resolve(folder, written));
}

/** A string of ADO.NET or ODBC that names a server goes to the connector that has the alias `ado.net`. */
export function fromConnectionString(text: string): { type: string; connection_string: string } | undefined {
  const namesServer = /^(\s*[\w ]+=.*;)?\s*(server|data source|address|addr|network address)\s*=/is.test(
    text,
  );
  return namesServer && text.includes(';') ? { type: 'ado.net', connection_string: text } : undefined;
}

/** A text that would be taken for a path is quoted in errors and reports, so it must hold no secret. */
export function refuseConnectionString(text: string, folder = '.'): void {
  if (!isConnectionString(text) || existsSync(resolve(folder, text.replace(/\?[a-z_]+=.*/s, '')))) return;
  throw new DqError(
    'This connection is not a URL or a file. Write it as scheme://user:password@host:port/database, with no blank before it. It is not shown, as it may hold a password.',
  );
}

/** Turns a URL, or a path with optional `?option=value` pairs, into the object form. */
export async function expandConnection(
  text: string,
  plugins: Registry,
  folder: string,
): Promise<Exclude<Written, string>> {
  const scheme = /^(jdbc(?=:)|[a-z][\w.-]+(?=(\+\w+)?:\/\/))/i.exec(text)?.[0];
  if (scheme) return { type: scheme, url: text };
  const settings = fromConnectionString(text);
  if (settings) return settings;
  const [, path = text, query] = /^(.*)\?([a-z_]+=.*)$/s.exec(text) ?? [];
  refuseConnectionString(text, folder);
  const type = (await plugins.typeOfFile(resolve(folder, path))) ?? 'files';
  // A plus is part of a zone's name, as in Etc/GMT+5.
  const pairs = new URLSearchParams(query?.replace(/(?<=\btimezone=[^&]*)\+/, '%2B'));
  return { ...Object.fromEntries(pairs), type, path };
}

/** Takes `timezone` out of a URL, which its connector then gets without it. */
function splitZone(url: unknown): { url: unknown; zone?: string } {
  const [, start, query = ''] = (typeof url === 'string' && /^([^?]*)\?(.*)$/s.exec(url)) || [];
  const parts = query.split('&');
  const given = parts.findLast((part) => part.startsWith('timezone='));
  if (given === undefined) return { url };
  const rest = parts.filter((part) => !part.startsWith('timezone='));
  return {
    url: rest.length ? `${start}?${rest.join('&')}` : start,
    zone: percentDecoded(given.slice('timezone='.length)),
  };
}

export async function parseConnection(
  name: string,
  written: Written,
  { folder, plugins, problems }: { folder: string; plugins: Registry; problems: Problems },
): Promise<SuiteConnection | undefined> {
  const path = ['connections', name];
  return problems.attempt(path, async () => {
    const {
      type,
      timezone: key,
      ...rest
    } = typeof written === 'string' ? await expandConnection(written, plugins, folder) : written;
    const connector = await plugins.get('connector', type.toLowerCase());
    const { url, zone = key } = splitZone(rest.url);
    if (key !== undefined && key !== zone)
      throw new DqError('timezone is given twice, in the URL and beside it. Keep one.');
    const options = problems.parse(connector.options, url === undefined ? rest : { ...rest, url }, path);
    const timezone = zone === undefined ? 'UTC' : requireZone(zone);
    return { name, connector: connectorInZone(connector, timezone), options };
  });
}

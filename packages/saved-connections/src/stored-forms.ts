import { resolve } from 'node:path';
import type { SuiteInput } from '@dq/core';
import { DqError, z } from '@dq/core';
import { renameOptions } from '@dq/core/connector';
import {
  fromConnectionString,
  isSecretKey,
  parseAt,
  parseJson,
  refuseConnectionString,
  replaceUrlSecrets,
} from '@dq/core/support';

export type ConnectionInput = SuiteInput['connections'][string];

type Options = Record<string, unknown>;

export const storedSchema = z.looseObject({ source_type: z.string().min(1) });

/** What a connection's file holds. The form is DVT's. */
export type StoredConnection = z.infer<typeof storedSchema>;

/** The `source_type` of a connection that was saved as a URL or a path, under `location`. */
export const locationType = 'dq';

const onlyThroughJdbc = ['teradata', 'spanner', 'impala', 'db2', 'db2_zos', 'sybase', 'redshift'];

const bigQuerySynonyms = {
  client_project_id: 'billing_project',
  api_endpoint: 'endpoint',
  storage_api_endpoint: null,
};

/** Spreads the options that DVT keeps as JSON text under `key`. */
function spread({ ...options }: Options, key: string): Options {
  const value = options[key] ?? {};
  delete options[key];
  return {
    ...parseAt(
      key,
      z.record(z.string(), z.unknown()),
      typeof value === 'string' ? parseJson(key, value) : value,
    ),
    ...options,
  };
}

const fileSystem = z.looseObject({
  table_name: z.string().optional(),
  file_path: z.string().min(1),
  file_type: z.enum(['csv', 'json', 'parquet'], {
    error: 'Expected csv, json or parquet. dq does not read ORC.',
  }),
});

function fileConnection(options: Options): ConnectionInput {
  const { table_name: _, file_path, file_type, ...rest } = parseAt('FileSystem', fileSystem, options);
  const scheme = /^(\w+):\/\//.exec(file_path)?.[1];
  const place = scheme ? { type: scheme, url: file_path } : { type: 'files', path: file_path };
  return { ...place, format: file_type === 'json' ? 'jsonl' : file_type, ...rest };
}

/** A DVT connection as a suite would write it. A type that DVT lacks goes to the connector of that name as it is. */
export function connectionOf(name: string, stored: StoredConnection): ConnectionInput {
  const { source_type, secret_manager_type, secret_manager_project_id: _, ...rest } = stored;
  const type = source_type.toLowerCase();
  const options = Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== null));
  if (secret_manager_type) {
    throw new DqError(
      `The connection ${name} uses a secret manager, which dq does not read. Save it with '\${VARIABLE}' in place of each secret.`,
    );
  }
  if (onlyThroughJdbc.includes(type)) {
    throw new DqError(
      `dq reaches ${source_type} only through JDBC. Save it as: dq connections add ${name} jdbc:…`,
    );
  }
  switch (type) {
    case locationType:
      return parseAt(name, z.object({ location: z.string().min(1) }), options).location;
    case 'filesystem':
      return fileConnection(options);
    case 'mssql':
      return { ...spread(options, 'query'), type };
    case 'oracle': {
      const synonyms = { thick_mode: null, dsn: 'connect_string' };
      const { protocol, ...own } = renameOptions(synonyms, spread(options, 'connect_args'));
      return { ...own, ...(typeof protocol === 'string' && { protocol: protocol.toLowerCase() }), type };
    }
    case 'bigquery':
      return { ...renameOptions(bigQuerySynonyms, options), type };
    default:
      return { ...options, type };
  }
}

/** A saved connection is used from any folder. */
export function anchoredPath(path: string): string {
  if (/^([a-z][\w+.-]+:|\$|~)/i.test(path)) return path;
  refuseConnectionString(path);
  return resolve(path);
}

/** A single word is a connector's type. Anything else is a connection string, a URL or a path. */
export function storedFormOf(text: string): StoredConnection {
  const settings = fromConnectionString(text);
  if (settings) return { source_type: settings.type, connection_string: settings.connection_string };
  return /^\w+$/.test(text)
    ? { source_type: text }
    : { source_type: locationType, location: anchoredPath(text) };
}

/** Hides a value whose key or content speaks of a secret, which covers options that are kept as JSON text. */
export function withSecretsMasked(value: unknown, key = ''): unknown {
  if (value === null || value === undefined) return undefined;
  if (isSecretKey(key)) return '***';
  if (Array.isArray(value)) return value.map((item) => withSecretsMasked(item));
  if (typeof value === 'object') {
    return Object.fromEntries(
      Object.entries(value).map(([name, member]) => [name, withSecretsMasked(member, name)]),
    );
  }
  if (typeof value !== 'string') return value;
  if (/^\s*\{/.test(value) && isSecretKey(value)) return '***';
  return replaceUrlSecrets(value, () => '***');
}

import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { DqError, type SuiteInput, z } from '@dq/core';
import { formatTableName, suggest } from '@dq/core/support';
import { type Contract, physicalName, type SchemaObject, type Server } from './contract.js';

export type Connection = SuiteInput['connections'][string];

export interface Choice {
  /** The name of one of the contract's servers. */
  server?: string;
  /** Replaces the contract's server. */
  connection?: Connection;
}

/** Where an object's rows are. A file is its connection's only table, and needs no name. */
export interface Place {
  connection: string;
  table?: string;
}

interface Engine {
  type: string;
  /** The server's keys that the connection takes, as `theirs` or `theirs:ours`. */
  keys: string;
  /** A contract holds no credentials, and this connector finds none by itself. */
  signIn?: boolean;
}

const postgres = { type: 'postgres', keys: 'host port database schema' };

const engines: Record<string, Engine> = {
  postgres,
  postgresql: postgres,
  mysql: { type: 'mysql', keys: 'host port database', signIn: true },
  sqlserver: { type: 'mssql', keys: 'host port database schema', signIn: true },
  oracle: { type: 'oracle', keys: 'host port serviceName:service_name', signIn: true },
  snowflake: { type: 'snowflake', keys: 'account database schema warehouse', signIn: true },
  clickhouse: { type: 'clickhouse', keys: 'host port database', signIn: true },
  trino: { type: 'trino', keys: 'host port catalog schema', signIn: true },
  bigquery: { type: 'bigquery', keys: 'project dataset' },
  athena: { type: 'athena', keys: 'schema catalog regionName:region stagingDir:output_location' },
  duckdb: { type: 'duckdb', keys: 'database:path' },
  local: { type: 'files', keys: 'path format' },
  s3: { type: 's3', keys: 'location:url endpointUrl:endpoint format' },
};

const credentials = { user: '${DQ_SERVER_USER}', password: '${DQ_SERVER_PASSWORD}' };

function chooseServer({ servers }: Contract, name: string | undefined): Server {
  const names = servers.map(({ server }) => server);
  const byName = servers.filter(({ server }) => server === name);
  const [found, other] =
    name === undefined
      ? servers
      : byName.length
        ? byName
        : servers.filter(({ environment }) => environment === name);
  if (found && !other) return found;
  if (names.length === 0)
    throw new DqError('The contract has no server. Say where its data is, with --connection URL.');
  const problem =
    name === undefined
      ? 'The contract has several servers.'
      : `The contract has no server ${name}.${suggest(name, names)}`;
  throw new DqError(`${problem} Choose one with --server ${names.join(' or ')}, or give --connection URL.`);
}

/** The options of dq's files that the standard has no key for. A server may list them in `customProperties`. */
const readingKeys = [
  'null_values',
  'delimiter',
  'date_format',
  'decimal_mark',
  'encoding',
  'skip',
  'sheet',
  'range',
  'totals',
  'records',
];

const customSchema = z.array(z.object({ property: z.string(), value: z.unknown() }));

function readingOptions(server: Server): [string, unknown][] {
  const custom = ['local', 's3'].includes(server.type)
    ? (customSchema.safeParse(server.customProperties).data ?? [])
    : [];
  return custom
    .filter(({ property }) => readingKeys.includes(property))
    .map(({ property, value }) => [property, value]);
}

function connectionOf(server: Server): Connection {
  const engine = Object.hasOwn(engines, server.type) ? engines[server.type] : undefined;
  const { format } = server;
  const isRead =
    format === undefined ||
    dataFile.test(String(server.path)) ||
    /^(csv|tsv|parquet|jsonl?|xlsx|folder)$/i.test(String(format));
  if (!engine || !isRead) {
    const what = engine ? `has the format ${format}` : `is of the type ${server.type}`;
    throw new DqError(
      `The server ${server.server} ${what}, which dq does not translate. Say where the data is, with --connection URL.`,
    );
  }
  const options = engine.keys.split(' ').flatMap((pair) => {
    const [theirs = '', ours = theirs] = pair.split(':');
    // A file's extension says more than `json` does, which stands for JSON Lines too.
    const isKnown =
      theirs === 'format' &&
      (dataFile.test(String(server.path ?? server.location)) || format === 'json' || format === 'folder');
    return server[theirs] === undefined || isKnown ? [] : [[ours, server[theirs]]];
  });
  return {
    type: engine.type,
    ...Object.fromEntries([...options, ...readingOptions(server)]),
    ...(engine.signIn && credentials),
  };
}

const dataFile = /\.(csv|tsv|txt|parquet|pq|json|jsonl|ndjson|xlsx|xlsm)(\.(gz|zst))?(\?.*)?$/i;
const objectName = /\{(model|object)\}/g;

function locationOf(connection: Connection): string {
  return typeof connection === 'string' ? connection : String(connection.path ?? connection.url ?? '');
}

function withLocation(connection: Connection, location: string): Connection {
  if (typeof connection === 'string') return location;
  return { ...connection, [connection.path === undefined ? 'url' : 'path']: location };
}

/** In a workbook of several sheets, an object is the one of its name. */
function preferringSheetOf(object: SchemaObject, connection: Connection): Connection {
  if (!/\.xls[xm](\?.*)?$/i.test(locationOf(connection))) return connection;
  const option = { preferred_sheet: physicalName(object) };
  if (typeof connection !== 'string') return { ...connection, ...option };
  return `${connection}${connection.includes('?') ? '&' : '?'}preferred_sheet=${encodeURIComponent(option.preferred_sheet)}`;
}

/** A connection that replaces the contract's starts at the user's folder, and not at the contract's. */
export function startingAt(folder: string, connection: Connection): Connection {
  const location = locationOf(connection);
  // Any other text is a URL or a saved connection's name.
  const [start = ''] = location.split(/[*?{]/);
  const isPath =
    !/^[\w+.-]{2,}:/.test(location) &&
    existsSync(resolve(folder, start === location ? start : dirname(`${start}x`)));
  return location && isPath ? withLocation(connection, resolve(folder, location)) : connection;
}

export interface Places {
  connections: Record<string, Connection>;
  placeOf(object: SchemaObject): Place;
}

/** `{model}` in a path stands for each object's name. */
export function placesOf(contract: Contract, choice: Choice): Places {
  const server = choice.connection === undefined ? chooseServer(contract, choice.server) : undefined;
  const connection = server ? connectionOf(server) : (choice.connection ?? '');
  const name = server?.server ?? 'data';
  const location = locationOf(connection);
  // Files of one folder stay on one connection, so that a query can join them.
  const folder = /^([^{*?]*\/)?\{(?:model|object)\}\.\w+$/.exec(location);
  if (!folder && location.match(objectName)) {
    const own = (object: SchemaObject): Connection =>
      withLocation(
        connection,
        location.replace(objectName, () => physicalName(object)),
      );
    return {
      connections: Object.fromEntries(contract.schema.map((object) => [object.name, own(object)])),
      placeOf: (object) => ({ connection: object.name }),
    };
  }
  const [only, other] = contract.schema;
  if (!folder && dataFile.test(location) && only && !other)
    return {
      connections: { [name]: preferringSheetOf(only, connection) },
      placeOf: () => ({ connection: name }),
    };
  const schema =
    server?.type === 'duckdb' && server.schema ? `${formatTableName([String(server.schema)])}.` : '';
  return {
    connections: { [name]: folder ? withLocation(connection, folder[1] ?? '.') : connection },
    placeOf: (object) => ({ connection: name, table: schema + physicalName(object) }),
  };
}

const defaultPorts: Record<string, number> = { postgres: 5432, mysql: 3306 };

/** The server for files, DuckDB, PostgreSQL or MySQL, given in the object form. It holds no credentials. */
export function serverOf(connection: Connection): object | undefined {
  if (typeof connection === 'string') return undefined;
  const { path } = connection;
  const type = connection.type.replace('postgresql', 'postgres').replace('mariadb', 'mysql');
  if (type === 'duckdb') return path ? { server: 'local', type, database: path } : undefined;
  const url = URL.canParse(String(connection.url)) ? new URL(String(connection.url)) : undefined;
  if (type === 'postgres' || type === 'mysql') {
    const host = connection.host ?? url?.hostname;
    const port = Number(connection.port ?? (url?.port || defaultPorts[type]));
    const database = connection.database ?? decodeURIComponent(url?.pathname.slice(1) ?? '');
    const schema =
      type === 'postgres' ? (connection.schema ?? url?.searchParams.get('schema') ?? 'public') : undefined;
    return host && database ? { server: type, type, host, port, database, schema } : undefined;
  }
  if (typeof path !== 'string' || connection.bucket) return undefined;
  const custom = readingKeys.flatMap((property) =>
    property in connection ? { property, value: connection[property] } : [],
  );
  const format = dataFile.exec(path)?.[1]?.toLowerCase() ?? 'folder';
  return {
    server: 'local',
    type: 'local',
    path,
    format,
    customProperties: custom.length ? custom : undefined,
  };
}

import { type Database, DqError, fields, namesNote, type ScopeNote, type SuiteInput } from '@dq/core';
import { withDatabases } from '@dq/core/host';
import { findByName, formatTableName, fromConnectionString, parseTableName, suggest } from '@dq/core/support';
import type { BuildFlags } from '../flags.js';
import { namedConnections, parseBuilt } from './project.js';
import { type ConnectionInput, resolveSource } from './sources.js';
import { parseFlag, timeoutOf } from './values.js';

export type CheckInput = NonNullable<SuiteInput['rules']>[string][number];

export interface DiscoveryFlags extends BuildFlags {
  source?: string;
  table?: string[];
  schema?: string;
  where?: string[];
  samples?: string;
  maxWorkers?: string;
}

/** What a discovery command looks at. */
export interface SourceTables {
  name: string;
  connection: ConnectionInput;
  tables: string[];
  /** What the choice of tables and columns leaves out. */
  scope?: ScopeNote[];
}

async function onlyConnection(): Promise<string> {
  const names = Object.keys(await namedConnections());
  const [only, other] = names;
  if (only !== undefined && other === undefined) return only;
  throw new DqError(
    `Name a SOURCE: a URL, a file, a folder or ${names.join(' or ') || 'a connection in dq.yaml'}.`,
  );
}

async function connected<T>(
  { name, connection }: Omit<SourceTables, 'tables'>,
  flags: Pick<DiscoveryFlags, 'timeout'>,
  signal: AbortSignal,
  work: (database: Database) => Promise<T>,
): Promise<T> {
  const suite = await parseBuilt({ connections: { [name]: connection } });
  const limits = { signal, timeout: timeoutOf(flags) };
  return withDatabases(suite, limits, async (databases) => work(await databases.get(name)));
}

/** The tables and views of a schema, or else all that the connection is for. It fails where grants hide some. */
async function listTables(
  database: Database,
  schema?: string,
): Promise<Pick<SourceTables, 'tables' | 'scope'>> {
  const within = schema ? parseTableName(schema) : undefined;
  const tables = (await database.listTables(within)).map((entry) => formatTableName(entry.name));
  return { tables, scope: tables.length > 0 ? await database.leftOut(within) : [] };
}

/** Among several tables, each may lack a column. One that all lack is an error if chosen, and a note if excluded. */
export async function checkColumnNames(
  found: SourceTables,
  flags: DiscoveryFlags & { includeOnly?: string[]; exclude?: string[] },
  signal: AbortSignal,
): Promise<ScopeNote[]> {
  const { includeOnly = [], exclude = [] } = flags;
  if (found.tables.length < 2 || includeOnly.length + exclude.length === 0) return [];
  const opened = await connected(found, flags, signal, (database) =>
    Promise.allSettled(found.tables.map((table) => database.open({ table }))),
  );
  const tables = opened.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
  // The run says why a table cannot be opened, and that one may have the column.
  if (tables.length < opened.length) return [];
  const isUnknown = (name: string): boolean =>
    !tables.some(({ columns }) => findByName(columns, name, (column) => column.name));
  const unknown = includeOnly.find(isUnknown);
  if (unknown !== undefined) {
    const known = new Set(tables.flatMap(({ columns }) => columns.map(({ name }) => name)));
    throw new DqError(`--include-only: no table has a column ${unknown}.${suggest(unknown, [...known])}`);
  }
  return namesNote('unmatched', 'column', exclude.filter(isUnknown), 'exclude matched nothing');
}

async function connectionOf(source: string | undefined): Promise<Omit<SourceTables, 'tables'>> {
  const text = source ?? (await onlyConnection());
  const connection = await resolveSource(text);
  const isName = connection !== text && !fromConnectionString(text);
  return { name: isName ? text : 'source', connection };
}

export async function findTables(flags: DiscoveryFlags, signal: AbortSignal): Promise<SourceTables> {
  const source = await connectionOf(flags.source);
  const { schema, table = [] } = flags;
  const named = table.map((name) =>
    schema && parseTableName(name).length === 1 ? `${schema}.${name}` : name,
  );
  const listed =
    named.length > 0
      ? { tables: [...new Set(named)] }
      : await connected(source, flags, signal, (database) => listTables(database, schema));
  if (listed.tables.length === 0)
    throw new DqError(
      `There are no tables in ${schema ?? 'the source'}. Check its name, and the user's grants.`,
    );
  return { ...source, ...listed };
}

/** Leaves out what was not given, so that a saved suite shows only the user's choices. */
const given = <T extends object>(options: T): Partial<T> =>
  Object.entries(options).reduce(
    (kept, [key, value]) => (value === undefined ? kept : Object.assign(kept, { [key]: value })),
    {},
  );

/** A suite that runs one check on each table. */
export function discoverySuite(
  { name, connection, tables, scope = [] }: SourceTables,
  check: CheckInput,
  flags: DiscoveryFlags,
): SuiteInput {
  const workers = parseFlag('max-workers', fields.positive, flags.maxWorkers);
  return {
    connections: { [name]: connection },
    ...(scope.length > 0 && { scope }),
    ...given({
      samples: parseFlag('samples', fields.count, flags.samples),
      max_workers: workers,
      max_connections: workers,
    }),
    tables: tables.map((table) => ({
      table,
      ...given({ where: flags.where }),
      checks: [{ ...given(check), type: check.type }],
    })),
  };
}

/** `--model` alone asks for the default model. */
export const modelOf = ({ model }: { model?: string }): string | true | undefined =>
  model === '' ? true : model;

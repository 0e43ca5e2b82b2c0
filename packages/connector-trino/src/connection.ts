import type { ConnectContext, Connection, Rows, ScopeNote, Session, TableInfo } from '@dq/core';
import { createCatalog, createSession } from '@dq/dialect-trino';
import { openClient } from './client.js';
import type { Options } from './options.js';
import { startWith } from './statement.js';
import { writeWith } from './write.js';

const hidingNothing = ['system', 'memory', 'iceberg', 'delta_lake', 'hudi', 'jmx', 'tpch', 'tpcds'];
const hiddenNote =
  'Trino refused to show all that its catalogs hold. Columns of types that it lacks were not read, and Hive rounds timestamps to milliseconds.';

const hidden: ScopeNote = {
  kind: 'leniency',
  name: 'session',
  text: 'columns of types that Trino lacks were not read, and Hive rounds timestamps to milliseconds',
};

/** A catalog's session property, the value at which it hides differences, and the one at which it does not. */
const revealing = [
  // Catalogs over other databases leave out the columns whose types Trino lacks.
  ['.unsupported_type_handling', 'IGNORE', 'CONVERT_TO_VARCHAR'],
  ['.timestamp_precision', 'MILLISECONDS', 'NANOSECONDS'],
] as const;

/** The session properties without which a diff could pass on data that it never saw. */
async function showingAll(
  session: Session,
  catalogs: Rows,
  signal: AbortSignal,
): Promise<Record<string, string>> {
  // `SHOW SESSION` is slow to plan, so it is spared where no catalog has such a property.
  const connector = catalogs.columns.indexOf('connector_name');
  if (catalogs.rows.every((row) => hidingNothing.includes(String(row[connector])))) return {};
  const { rows } = await session.query("SHOW SESSION LIKE '%.%'", signal);
  return Object.fromEntries(
    revealing.flatMap(([property, hiding, showing]) =>
      rows
        .filter(([name, value]) => name?.endsWith(property) && value === hiding)
        .map(([name]) => [name, showing]),
    ),
  );
}

export async function connect(
  options: Options,
  { folder, signal, writable }: ConnectContext,
): Promise<Connection> {
  const send = await openClient(options, folder);
  const plain = createSession(startWith(send, options.session));
  const catalogs = await plain.query('SELECT *, version() FROM system.metadata.catalogs', signal);
  const extra = await showingAll(plain, catalogs, signal);
  const full = createSession(startWith(send, { ...extra, ...options.session }));
  const refused =
    Object.keys(extra).length > 0 &&
    (await full.query('SELECT 1', signal).then(
      () => false,
      (error: unknown) => (/PERMISSION_DENIED/.test(String(error)) ? true : Promise.reject(error)),
    ));
  const session = refused ? plain : full;
  const settings = refused ? options.session : { ...extra, ...options.session };
  const host = `${options.host}:${options.port}`;
  const catalog = createCatalog(session, options, host, () => (refused ? [hidden] : []));
  const noted = (table: TableInfo): TableInfo => (refused ? { ...table, notes: [hiddenNote] } : table);
  return {
    ...session,
    ...catalog,
    origin: {
      engine: 'Trino',
      version: catalogs.rows[0]?.at(-1) ?? undefined,
      host,
      database: [options.catalog, options.schema].filter(Boolean).join('.') || undefined,
    },
    warehouse: true,
    describe: async (names, stop) =>
      (await catalog.describe(names, stop)).map((table) => table && noted(table)),
    describeQuery: async (from, stop) => noted(await catalog.describeQuery(from, stop)),
    write: writable ? writeWith(createSession(startWith(send, settings), { writable })) : undefined,
    close: async () => {},
  };
}

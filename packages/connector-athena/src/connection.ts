import type { ConnectContext, Connection, TableInfo } from '@dq/core';
import { closeOnError, createMeter } from '@dq/core/connector';
import { createCatalog, createSession } from '@dq/dialect-trino';
import type { Options } from './options.js';
import { startWith } from './statement.js';

/** Athena may have cut a file's timestamps before dq sees them. */
function withPrecisionNote(table: TableInfo): TableInfo {
  if (!table.columns.some(({ type }) => type.kind === 'timestamp' && type.precision === 3)) return table;
  const text = 'Athena reads timestamps to the millisecond, so finer differences are hidden';
  return {
    ...table,
    scope: [...(table.scope ?? []), { kind: 'leniency', name: 'timestamp_precision', default: true, text }],
  };
}

export async function connect(options: Options, { signal, meter }: ConnectContext): Promise<Connection> {
  // The warning is about later versions of the SDK, which this package does not install.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  const { Athena } = await import('@aws-sdk/client-athena');
  const { region, profile, endpoint, catalog, database } = options;
  const {
    access_key_id: accessKeyId,
    secret_access_key: secretAccessKey,
    session_token: sessionToken,
  } = options;
  const athena = new Athena({
    ...{ region, profile, endpoint },
    credentials: accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey, sessionToken } : undefined,
    // The SDK's own waits cannot be aborted. It keeps one retry, with which it corrects a skewed clock.
    maxAttempts: 2,
  });
  const session = createSession(startWith(athena, options, meter ?? createMeter()));
  const close = async (): Promise<void> => athena.destroy();
  // It scans nothing, and proves the credentials, the workgroup and the output location.
  await closeOnError(close, () => session.query('SELECT 1', signal));
  const host = await athena.config.region();
  // Athena does not say whose account it is, so other credentials count as another server.
  const tables = createCatalog(session, { catalog, schema: database }, [
    host,
    endpoint,
    profile,
    accessKeyId,
  ]);
  const origin = { engine: 'Athena', host, database: [catalog, database].filter(Boolean).join('.') };
  const describe: Connection['describe'] = async (names, stop) =>
    (await tables.describe(names, stop)).map((table) => table && withPrecisionNote(table));
  return { ...session, ...tables, describe, origin, warehouse: true, close };
}

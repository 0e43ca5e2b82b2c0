import { signInToAws } from '@dq/aws';
import { type ConnectContext, type Connection, DqError, type ScopeNote, type TableInfo } from '@dq/core';
import { closeOnError, createMeter } from '@dq/core/connector';
import { createCatalog, createSession } from '@dq/dialect-trino';
import type { Options } from './options.js';
import { startWith } from './statement.js';

/** Athena may have cut a file's timestamps before dq sees them. */
function precisionNotes({ columns }: TableInfo): ScopeNote[] {
  if (!columns.some(({ type }) => type.kind === 'timestamp' && type.precision === 3)) return [];
  const text = 'Athena reads timestamps to the millisecond, so finer differences are hidden';
  return [{ kind: 'leniency', name: 'timestamp_precision', default: true, text }];
}

export async function connect(options: Options, { signal, meter }: ConnectContext): Promise<Connection> {
  const { profile, endpoint, catalog, database, access_key_id, role_arn } = options;
  const settings = await signInToAws(options, signal);
  // The SDK would ask the instance metadata service, which only its default chain is meant to.
  if (!settings.region && access_key_id) throw new DqError('Region is missing. Set region, or AWS_REGION.');
  const { Athena } = await import('@aws-sdk/client-athena');
  const athena = new Athena({
    ...settings,
    endpoint,
    // The SDK's own waits cannot be aborted. It keeps one retry, with which it corrects a skewed clock.
    maxAttempts: 2,
  });
  const session = createSession(startWith(athena, options, meter ?? createMeter()));
  const close = async (): Promise<void> => athena.destroy();
  // It scans nothing, and proves the credentials, the workgroup and the output location.
  await closeOnError(close, () => session.query('SELECT 1', signal));
  const host = await athena.config.region();
  // Athena does not say whose account it is, so other credentials count as another server.
  const server = [host, endpoint, profile, access_key_id, ...(role_arn ? [role_arn] : [])];
  const tables = createCatalog(session, { catalog, schema: database }, server, precisionNotes);
  const origin = { engine: 'Athena', host, database: [catalog, database].filter(Boolean).join('.') };
  return { ...session, ...tables, origin, warehouse: true, close };
}

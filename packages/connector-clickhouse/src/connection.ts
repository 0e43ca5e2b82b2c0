import { ClickHouseError } from '@clickhouse/client';
import { type ConnectContext, type Connection, DqError, type Rows, z } from '@dq/core';
import { closeOnError, withIdentities, withTimeLimit } from '@dq/core/connector';
import { messageOf, present } from '@dq/core/support';
import { createCatalog } from './catalog.js';
import { dialect } from './dialect.js';
import type { Options } from './options.js';
import { type Client, openClient } from './session.js';
import { chooseSettings, noPaging, settingsQuery } from './settings.js';

/** The ports of the native protocol, which dbt profiles and contracts often give, and their HTTP counterparts. */
const nativePorts: Record<number, string> = { 9000: '8123', 9440: '8443' };

const aboutServer = `SELECT version(), currentDatabase(), serverUUID(), (${settingsQuery})`;

async function signIn(client: Client, options: Options, signal: AbortSignal): Promise<Rows> {
  const { host, port, connect_timeout } = options;
  try {
    return await withTimeLimit(
      (stop) => client.session(noPaging).query(aboutServer, stop),
      connect_timeout,
      () => new DqError(`${host}:${port} did not answer. Check the host and port, or raise connect_timeout.`),
      signal,
    );
  } catch (error) {
    const httpPort = nativePorts[port] ?? (/is for clickhouse-client/.test(messageOf(error)) && '8123');
    const wasAnswered = error instanceof Error && error.cause instanceof ClickHouseError;
    if (!httpPort || wasAnswered) throw error;
    throw new DqError(
      `Port ${port} is for ClickHouse's native protocol, and dq uses HTTP. Set port to the server's HTTP port, usually ${httpPort}.`,
      { cause: error },
    );
  }
}

export function connect(options: Options, { folder, signal }: ConnectContext): Promise<Connection> {
  const client = openClient(options, folder);
  return closeOnError(client.close, async () => {
    const host = `${options.host}:${options.port}`;
    const [version, database, server, listed] = (await signIn(client, options, signal)).rows[0] ?? [];
    if (!listed) throw new DqError(`${host} did not answer as ClickHouse does. Check the host and port.`);
    const current = z.array(z.array(z.string())).parse(JSON.parse(listed));
    const { settings, filtersRows } = chooseSettings(current, options);
    const session = client.session(settings);
    const catalog = createCatalog(session, { ...options, database: present(database), filtersRows });
    return {
      ...session,
      ...withIdentities(catalog, dialect, server, database),
      origin: { engine: 'ClickHouse', version: present(version), host, database: present(database) },
      close: client.close,
    };
  });
}

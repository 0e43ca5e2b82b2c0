import { ClickHouseError } from '@clickhouse/client';
import {
  type Cell,
  type ConnectContext,
  type Connection,
  createPool,
  DqError,
  type Link,
  type Rows,
  z,
} from '@dq/core';
import { closeOnError, withIdentities, withTimeLimit } from '@dq/core/connector';
import { abortable, messageOf, present } from '@dq/core/support';
import { createCatalog } from './catalog.js';
import { dialect } from './dialect.js';
import type { Options } from './options.js';
import { createLink } from './session.js';
import { chooseSettings, noPaging, settingsQuery } from './settings.js';

/** The ports of the native protocol, which dbt profiles and contracts often give, and their HTTP counterparts. */
const nativePorts: Record<number, string> = { 9000: '8123', 9440: '8443' };

const aboutServer = `SELECT version(), currentDatabase(), serverUUID(), (${settingsQuery})`;

async function signIn(link: Link, options: Options, signal: AbortSignal): Promise<Rows> {
  const { host, port, connect_timeout } = options;
  try {
    return await withTimeLimit(
      (stop) => abortable(link.query(aboutServer), stop),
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

export async function connect(options: Options, context: ConnectContext): Promise<Connection> {
  const { folder, signal, serverAt } = context;
  const host = `${options.host}:${options.port}`;
  let settings = noPaging;
  let about: Cell[] | undefined;
  async function open(stop: AbortSignal): Promise<Link> {
    const link = createLink(options, folder, () => settings);
    about ??= await closeOnError(link.close, async () => (await signIn(link, options, stop)).rows[0] ?? []);
    return link;
  }
  const pool = await createPool(open, signal, serverAt?.(options.host, options.port));
  return closeOnError(pool.close, async () => {
    const [version, database, server, listed] = present(about);
    if (!listed) throw new DqError(`${host} did not answer as ClickHouse does. Check the host and port.`);
    const chosen = chooseSettings(z.array(z.array(z.string())).parse(JSON.parse(listed)), options);
    settings = chosen.settings;
    const account = {
      ...options,
      database: present(database),
      filtersRows: chosen.filtersRows,
      isCloud: chosen.isCloud,
    };
    return {
      ...pool,
      ...withIdentities(createCatalog(pool, account), dialect, server, database),
      write: undefined,
      hasSnapshots: false,
      origin: { engine: 'ClickHouse', version: present(version), host, database: present(database) },
    };
  });
}

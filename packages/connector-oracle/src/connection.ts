import { type ConnectContext, type Connection, createPool, type Link } from '@dq/core';
import { closeOnError, withIdentities } from '@dq/core/connector';
import { messageOf, present } from '@dq/core/support';
import { createCatalog } from './catalog.js';
import { configOf } from './config.js';
import { dialectFor } from './dialect.js';
import { openLink } from './link.js';
import type { Options } from './options.js';
import { createStructure } from './structure.js';

/** A standby has a unique name of its own, and a clone runs on another host. */
const place = ['CON_NAME', 'DB_UNIQUE_NAME', 'INSTANCE_NAME', 'SERVER_HOST'].map(
  (name) => `SYS_CONTEXT('USERENV', '${name}') AS ${name}`,
);
const aboutSession = `SELECT SYS_CONTEXT('USERENV', 'CURRENT_SCHEMA') AS home, value, ${place.join(', ')} FROM nls_database_parameters
  WHERE parameter = 'NLS_CHARACTERSET'`;

/** As in Oracle's SQL, a name is in upper case unless it is quoted. */
const folded = (name: string): string => /^"(.+)"$/.exec(name)?.[1] ?? name.toUpperCase();

export async function connect(
  options: Options,
  { folder, signal, serverAt }: ConnectContext,
): Promise<Connection> {
  const settings = {
    config: configOf(options, folder),
    schema: options.schema && folded(options.schema),
    timeout: options.connect_timeout,
  };
  let version = 0;
  async function open(stop: AbortSignal): Promise<Link> {
    const link = await openLink(settings, stop);
    version = link.version;
    return link;
  }
  const pool = await createPool(
    open,
    signal,
    serverAt?.(options.connect_string ?? options.host, options.port),
  );
  return closeOnError(pool.close, async () => {
    const [home, characterSet, ...server] = (await pool.query(aboutSession, signal)).rows[0] ?? [];
    // Collations need 12.2 and extended strings, and the setting for those is hidden from most users.
    const collations = await pool.query(`SELECT 'a' COLLATE BINARY AS a FROM DUAL`, signal).then(
      () => true,
      (error: unknown) => (/ORA-(43929|009\d\d)/.test(messageOf(error)) ? false : Promise.reject(error)),
    );
    const dialect = dialectFor({ version, utf8: characterSet === 'AL32UTF8', collations });
    const origin = {
      engine: 'Oracle',
      // The driver writes 21.3 as 2103000000.
      version: `${Math.floor(version / 1e8)}.${Math.floor(version / 1e6) % 100}`,
      host: options.connect_string ? (server.at(-1) ?? undefined) : `${options.host}:${options.port}`,
      database: [server[0], home].filter(Boolean).join('.'),
    };
    const catalog = createCatalog(pool, present(home), options);
    const structure = createStructure(pool, present(home), collations);
    return { ...pool, ...withIdentities(catalog, dialect, server, home), structure, origin, dialect };
  });
}

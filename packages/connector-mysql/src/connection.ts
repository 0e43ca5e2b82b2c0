import { type ConnectContext, type Connection, createPool } from '@dq/core';
import { closeOnError, openWithTls, withIdentities, withPassword } from '@dq/core/connector';
import { present } from '@dq/core/support';
import { createCatalog } from './catalog.js';
import { dialect, mariadbDialect } from './dialect.js';
import { createGrants } from './grants.js';
import { openLink } from './link.js';
import type { Options } from './options.js';
import { createStructure } from './structure.js';
import { tlsChoices } from './tls.js';

/** An account that requires TLS is refused like a wrong password. */
const worthAnotherTry = (message: string, hadTls: boolean): boolean =>
  hadTls ? /does not support secure/.test(message) : /insecure transport|Access denied/.test(message);

/** A clone keeps `server_uuid`. The end of a `UUID()` is a number drawn at start-up, and the machine's address. */
const aboutServer = 'SELECT VERSION(), DATABASE(), @@hostname, @@port, @@server_id, SUBSTRING(UUID(), 20)';

export async function connect(
  options: Options,
  { folder, signal, serverAt, writable = false }: ConnectContext,
): Promise<Connection> {
  const open = openWithTls(
    tlsChoices(options, folder),
    (tls, stop) => withPassword(options, folder, stop, (filled) => openLink(filled, tls, writable, stop)),
    worthAnotherTry,
  );
  const pool = await createPool(open, signal, serverAt?.(options.socket ?? options.host, options.port));
  const about = await closeOnError(pool.close, () => pool.query(aboutServer, signal));
  const [version, database, ...server] = present(about.rows[0]);
  const isMariadb = /mariadb/i.test(present(version));
  const grants = createGrants(pool, options.partial_grants, signal);
  const catalog = createCatalog(pool, database ?? undefined, grants);
  const hasChecks = isMariadb || present(version).localeCompare('8.0.16', 'en', { numeric: true }) >= 0;
  return {
    ...pool,
    ...withIdentities(catalog, dialect, server, database),
    structure: createStructure(pool, { database: database ?? undefined, isMariadb, hasChecks }, grants),
    origin: {
      engine: isMariadb ? 'MariaDB' : 'MySQL',
      version: version?.split('-')[0],
      host: options.socket ?? `${options.host}:${options.port}`,
      database: database ?? undefined,
    },
    dialect: isMariadb ? mariadbDialect : dialect,
  };
}

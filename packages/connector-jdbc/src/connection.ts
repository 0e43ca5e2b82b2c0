import { type Cell, type ConnectContext, type Connection, createPool } from '@dq/core';
import { closeOnError, type Pool, withIdentities } from '@dq/core/connector';
import { createCatalog } from './catalog.js';
import { createDialect } from './dialect.js';
import { loadDriver } from './driver.js';
import { openLink } from './link.js';
import { openMetadata } from './metadata.js';
import type { Options } from './options.js';
import { findSpellings } from './spellings.js';

/** By product name. Elsewhere, repeatable reads may take locks that would hold up the database's writers. */
const snapshotLevels: Record<string, number> = { H2: 6, PostgreSQL: 4 };

/** A URL with an `@` may have a password before it, so it gives no host. */
const hostInUrl = /^[\w:-]+\/\/([\w.-]+(?::\d+)?)(?:[/;?][^@]*)?$/;

export async function connect(
  options: Options,
  { folder, signal, serverAt }: ConnectContext,
): Promise<Connection> {
  const source = await loadDriver(options, folder);
  const metadata = await openMetadata(source, signal);
  const abilities = { transactions: metadata.transactions, snapshotLevel: snapshotLevels[metadata.product] };
  let pool: Pool | undefined;
  const close = async (): Promise<void> => void (await Promise.all([pool?.close(), metadata.close()]));
  return closeOnError(close, async () => {
    pool = await createPool(
      (stop) => openLink(source, abilities, stop),
      signal,
      serverAt?.(hostInUrl.exec(options.url)?.[1] ?? options.url),
    );
    const { query, snapshot, write } = pool;
    const firstCell = (statement: string): Promise<Cell | undefined> =>
      query(statement, signal).then(
        ({ rows }) => rows[0]?.[0],
        () => void signal.throwIfAborted(),
      );
    const spellings = await findSpellings(metadata.quoteMark, firstCell);
    const dialect = createDialect(spellings, options.loose_collation === 'accept');
    const catalog = createCatalog(pool, metadata, dialect, options.schema);
    // JDBC has no way to ask a server who it is.
    const server = [options.url, options.properties, metadata.catalog];
    return {
      ...pool,
      ...withIdentities(catalog, dialect, server, metadata.schema),
      origin: {
        engine: metadata.product,
        version: metadata.version,
        host: hostInUrl.exec(options.url)?.[1],
        database: metadata.catalog ?? undefined,
      },
      dialect,
      snapshot: abilities.snapshotLevel === undefined ? undefined : snapshot,
      write: abilities.transactions ? write : undefined,
      close,
    };
  });
}

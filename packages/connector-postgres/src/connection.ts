import { type ConnectContext, type Connection, createPool } from '@dq/core';
import { openWithTls, withPassword } from '@dq/core/connector';
import { createCatalog } from './catalog.js';
import { dialect, dialectWithoutRowHash } from './dialect.js';
import { openLink, type PostgresLink } from './link.js';
import type { Lockable } from './locks.js';
import type { Options } from './options.js';
import { createStructure } from './structure.js';
import { tlsChoices } from './tls.js';

const defaultPort = 5432;

export async function connect(
  options: Options,
  { folder, signal, serverAt }: ConnectContext,
): Promise<Connection> {
  let first: PostgresLink | undefined;
  const lockable: Lockable = new Map();
  const open = openWithTls(
    tlsChoices(options, folder),
    async (tls, stop) => {
      const link = await withPassword(options, folder, stop, (filled) =>
        openLink(filled, tls, lockable, stop),
      );
      first ??= link;
      return link;
    },
    (message) => /does not support SSL|pg_hba\.conf/.test(message),
  );
  const { PGHOST, PGPORT } = process.env;
  const server = serverAt?.(options.host || PGHOST || 'localhost', options.port || PGPORT || defaultPort);
  const pool = await createPool(open, signal, server);
  return {
    ...pool,
    ...createCatalog(pool, options, lockable),
    structure: createStructure(pool, options),
    origin: first?.origin,
    dialect: first?.encoding === 'UTF8' ? dialect : dialectWithoutRowHash,
  };
}

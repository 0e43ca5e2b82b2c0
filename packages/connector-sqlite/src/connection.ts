import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type ConnectContext, type Connection, createPool, DqError } from '@dq/core';
import { fileRevision, withIdentities } from '@dq/core/connector';
import { present } from '@dq/core/support';
import { createCatalog } from './catalog.js';
import { dialect, utf16Dialect } from './dialect.js';
import { openLink } from './link.js';
import type { Options } from './options.js';
import { createStructure } from './structure.js';

function requireFile(path: string, { immutable }: Options): void {
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file) throw new DqError(`${path} does not exist.`);
  if (!file.isFile()) throw new DqError(`${path} is not a file. Give the path of one database.`);
  const log = ['-wal', '-journal'].find((ending) => statSync(path + ending, { throwIfNoEntry: false })?.size);
  if (immutable && log)
    throw new DqError(`With immutable, the changes in ${path}${log} would not be seen. Leave it out.`);
}

export async function connect(options: Options, context: ConnectContext): Promise<Connection> {
  const { folder, signal, writable = false, dryRun = false, timezone } = context;
  const path = resolve(folder, options.path);
  if (!writable) requireFile(path, options);
  const pool = await createPool(
    () => openLink({ path, writable, timezone, immutable: options.immutable && !writable }),
    signal,
  );
  const { rows } = await pool.query('SELECT sqlite_version(), encoding FROM pragma_encoding', signal);
  const [version, encoding] = present(rows[0]);
  const { dev, ino } = statSync(path, { bigint: true });
  return {
    ...pool,
    ...withIdentities(createCatalog(pool, { dryRun, log: context.log }), dialect, `${dev}:${ino}`, 'main'),
    dialect: encoding === 'UTF-8' ? dialect : utf16Dialect,
    revision: fileRevision(path, `${path}-wal`),
    structure: createStructure(pool),
    origin: { engine: 'SQLite', version: present(version) },
  };
}

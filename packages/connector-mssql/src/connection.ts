import { type ConnectContext, type Connection, createPool, DqError, type Link } from '@dq/core';
import { closeOnError, withIdentities } from '@dq/core/connector';
import { createCatalog } from './catalog.js';
import { dialectFor, versions } from './dialect.js';
import { linkOver } from './link.js';
import { openNative } from './native.js';
import type { Options } from './options.js';
import { createStructure } from './structure.js';
import { openTds } from './tds.js';

const property = (name: string): string => `CAST(SERVERPROPERTY('${name}') AS NVARCHAR(128))`;

/** In Azure a replica has its primary's name, but is read-only. */
const aboutServer = `SELECT CAST(SERVERPROPERTY('ProductMajorVersion') AS INT) AS major,
  CAST(SERVERPROPERTY('EngineEdition') AS INT) AS edition, compatibility_level, snapshot_isolation_state,
  SCHEMA_NAME() AS home, DB_NAME() AS db, ${property('ProductVersion')} AS release,
  ${property('ServerName')} AS server, ${property('ProcessID')} AS process,
  CAST(DATABASEPROPERTYEX(DB_NAME(), 'Updateability') AS NVARCHAR(128)) AS access FROM sys.databases WHERE name = DB_NAME()`;

/** Azure SQL Database, Managed Instance and Fabric's SQL database say 12, but have at least what 2022 has. */
const evergreen = ['5', '8', '12'];

export async function connect(
  options: Options,
  { folder, signal, serverAt, log }: ConnectContext,
): Promise<Connection> {
  let hasSnapshots = false;
  const { host, instance, port = instance ? undefined : 1433 } = options;
  const limits = serverAt?.(host, port ?? instance);
  const open = async (stop: AbortSignal): Promise<Link> => {
    const opening =
      options.authentication === 'windows' ? openNative(options, stop) : openTds(options, folder, stop);
    return linkOver(await opening, () => hasSnapshots, log);
  };
  const pool = await createPool(open, signal, limits);
  return closeOnError(pool.close, async () => {
    const [major, edition, level, snapshots, home, database, release, ...server] =
      (await pool.query(aboutServer, signal)).rows[0] ?? [];
    const version = evergreen.includes(String(edition)) ? versions.sql2022 : Number(major ?? 0);
    if (version < versions.sql2016) {
      throw new DqError(
        'This server cannot write a float without loss. dq needs SQL Server 2016 or later, or Azure SQL.',
      );
    }
    hasSnapshots = snapshots === '1';
    const dialect = dialectFor(version, Number(level));
    const origin = {
      engine: 'SQL Server',
      version: release ?? undefined,
      host: port ? `${host}:${port}` : `${host}\\${instance}`,
      database: database ?? options.database,
    };
    const catalog = createCatalog(pool, home ?? 'dbo', options);
    // The ids of Azure's databases are not unique within a server.
    const place = evergreen.includes(String(edition)) ? [server, database] : server;
    const structure = createStructure(pool, options.schema, version);
    return {
      ...pool,
      ...withIdentities(catalog, dialect, place, [database, home]),
      structure,
      hasSnapshots,
      origin,
      dialect,
    };
  });
}

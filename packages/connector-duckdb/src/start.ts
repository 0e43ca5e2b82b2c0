import type * as Api from '@duckdb/node-api';

/** The database opens on a worker thread while its JavaScript API loads, since each takes about as long. */
export async function startDuckdb(
  path: string,
  settings: Record<string, string>,
): Promise<{ duckdb: typeof Api; instance: Api.DuckDBInstance }> {
  const { default: bindings } = await import('@duckdb/node-bindings');
  const config = bindings.create_config();
  for (const [name, value] of Object.entries(settings)) bindings.set_config(config, name, value);
  const [database, duckdb] = await Promise.all([bindings.open(path, config), import('@duckdb/node-api')]);
  duckdb.DuckDBTimestampTZValue.timezoneOffsetInMinutes = 0;
  return { duckdb, instance: new duckdb.DuckDBInstance(database) };
}

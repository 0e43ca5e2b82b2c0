import { DqError, type Sql, sql, type TableName } from '@dq/core';
import { present } from '@dq/core/support';

/** The key that MySQL makes up for a table without one numbers the rows as they arrive, so it is not data. */
export const isMadeUpKey = sql`column_name = 'my_row_id' AND column_key = 'PRI' AND extra LIKE '%auto_increment%INVISIBLE%'`;

/** The schema that a name gives, or else the connection's `database`. */
export function schemaOr(given: string | undefined, database: string | undefined): string {
  const schema = given ?? database;
  if (schema === undefined)
    throw new DqError('The connection names no database. Add one, or write database.table.');
  return schema;
}

/** A table's name as its schema and its own name. */
export const inFull = (name: TableName, database: string | undefined): TableName => [
  schemaOr(name.slice(0, -1).join('.') || undefined, database),
  ...name.slice(-1),
];

/** Finds these full names in a catalogue table with these columns, and other pairs of their schemas and tables too. */
export function amongTables(names: TableName[], schema = 'table_schema', table = 'table_name'): Sql {
  const distinct = (part: number): Sql => sql.join([...new Set(names.map((name) => present(name[part])))]);
  return sql`${sql.raw(schema)} IN (${distinct(0)}) AND ${sql.raw(table)} IN (${distinct(1)})`;
}

import {
  assembleTables,
  DqError,
  type ScopeNote,
  type Session,
  type Sql,
  sql,
  type TableInfo,
  type TableName,
} from '@dq/core';
import {
  type Catalog,
  describeResult,
  onlyVisibleTables,
  queryOn,
  type ReadColumn,
  tableEntry,
  uncheckedPolicies,
  withIdentities,
} from '@dq/core/connector';
import { formatTableName, messageOf, present } from '@dq/core/support';
import { dialect } from './dialect.js';

/** Where a name that leaves out its first parts is looked for. */
export interface Defaults {
  catalog?: string;
  schema?: string;
}

const systemSchemas = ['information_schema', 'pg_catalog', 'sys', 'performance_schema'];

/** Trino folds every name to lower case, quoted or not. */
const fold = (name: string | undefined): string | undefined => name?.toLowerCase();

const readColumn: ReadColumn = (native) => ({ type: dialect.columnType(native) });

/** `server` tells the server from all others. `scopeOf` says what else the engine may hide in a table or a query. */
export function createCatalog(
  session: Session,
  defaults: Defaults,
  server: unknown,
  scopeOf: (table: TableInfo) => ScopeNote[],
): Catalog {
  const ask = queryOn(session, dialect);
  const withScope = (table: TableInfo): TableInfo => ({
    ...table,
    scope: [...scopeOf(table), uncheckedPolicies],
  });

  function complete(name: TableName): [string, string, string] {
    const [table, schema, catalog] = [
      name.at(-1),
      name.at(-2) ?? defaults.schema,
      name.at(-3) ?? defaults.catalog,
    ].map(fold);
    if (table && schema && catalog && name.length <= 3) return [catalog, schema, table];
    throw new DqError(
      `Write ${formatTableName(name)} as catalog.schema.table, or give the connection a catalog and a schema.`,
    );
  }

  /** Athena's results leave out the members of nested types, so `typeof` is asked of a row of NULLs. */
  async function typesOf(from: Sql, columns: string[], signal: AbortSignal): Promise<string[]> {
    const names = columns.map((_, i) => sql.raw(`dq_${i}`));
    const { rows } = await ask(
      sql`SELECT ${sql.join(names.map((name) => sql`typeof(${name})`))} FROM (VALUES 1) dq_one
        LEFT JOIN (SELECT * FROM ${from} LIMIT 0) dq_none (${sql.join(names)}) ON true`,
      signal,
    );
    return (rows[0] ?? []).map(String);
  }

  async function describeQuery(from: Sql, signal: AbortSignal): Promise<TableInfo> {
    const { columns, types } = await ask(sql`SELECT * FROM ${from} LIMIT 0`, signal);
    const natives = types ?? (await typesOf(from, columns, signal));
    // A column without an alias is reported as `_col0`, a name that a query cannot select.
    const renamed = sql`(SELECT * FROM ${from}) dq_named (${sql.join(columns.map((name) => sql.id(name)))})`;
    const selectable = columns.some((name) => /^_col\d+$/.test(name)) ? renamed : from;
    return withScope(describeResult(selectable, { columns, types: natives }, readColumn));
  }

  /** `information_schema` leaves out a table that its catalog cannot reach. Selecting from it gives the reason. */
  function describeUnlisted(name: TableName, signal: AbortSignal): Promise<TableInfo | undefined> {
    return describeQuery(sql.id(...name), signal).catch((error: unknown) => {
      // Without a catalog there is no list in which to look for a similar name.
      if (defaults.catalog && /(TABLE|SCHEMA)_NOT_FOUND/.test(messageOf(error))) return undefined;
      throw error;
    });
  }

  const catalog: Catalog = {
    leftOut: async () => [onlyVisibleTables],
    async listTables(wanted, signal) {
      const catalog = fold(wanted?.at(-2) ?? defaults.catalog);
      const schema = fold(wanted?.at(-1) ?? defaults.schema);
      if (!catalog) throw new DqError('To list tables, give the connection a catalog: trino://host/catalog.');
      const filter = schema ? sql`= ${schema}` : sql`NOT IN (${sql.join(systemSchemas)})`;
      const { rows } = await ask(
        sql`SELECT table_schema, table_name, table_type FROM ${sql.id(catalog)}.information_schema.tables
          WHERE table_schema ${filter} ORDER BY 1, 2`,
        signal,
      );
      const parts = wanted ? wanted.length + 1 : schema ? 1 : 2;
      return rows.map(([owner, name, type]) =>
        tableEntry([catalog, owner, name].slice(-parts), type === 'VIEW'),
      );
    },
    async describe(names, signal) {
      const full = names.map(complete);
      // Equality on the schema and the table spares the connector a listing of all the others.
      const selects = [...new Set(full.map(([catalog, schema]) => formatTableName([catalog, schema])))].map(
        (place) => {
          const here = full.filter((name) => formatTableName(name.slice(0, 2)) === place);
          const [catalog, schema] = present(here[0]);
          return sql`SELECT ${place} AS place, table_name, column_name, data_type, is_nullable, ordinal_position
          FROM ${sql.id(catalog)}.information_schema.columns
          WHERE table_schema = ${schema} AND table_name IN (${sql.join(here.map(([, , table]) => table))})`;
        },
      );
      const { rows } = await ask(sql`${sql.join(selects, ' UNION ALL ')} ORDER BY 6`, signal);
      const described = full.flatMap((name, i) => {
        const place = formatTableName(name.slice(0, 2));
        return rows
          .filter((row) => row[0] === place && row[1] === name[2])
          .map((row) => [String(i), null, ...row.slice(2, 5), null]);
      });
      const listed = assembleTables(full, described, readColumn).map((table) => table && withScope(table));
      const tables: (TableInfo | undefined)[] = [];
      for (const [i, name] of full.entries())
        tables.push(listed[i] ?? (await describeUnlisted(name, signal)));
      return tables;
    },
    describeQuery,
  };
  return withIdentities(catalog, dialect, server, [defaults.catalog, defaults.schema]);
}

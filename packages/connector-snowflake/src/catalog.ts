import {
  assembleTables,
  type Cell,
  type Dialect,
  DqError,
  type Sql,
  sql,
  type TableInfo,
  type TableName,
} from '@dq/core';
import {
  acceptPolicies,
  type Catalog,
  describeResult,
  onlyVisibleTables,
  type Policies,
  queryOn,
  type ReadColumn,
  tableEntry,
} from '@dq/core/connector';
import { memoize, present } from '@dq/core/support';
import pLimit from 'p-limit';
import { StatementError } from './errors.js';
import type { Options } from './options.js';
import { readIfAllowed, readPlan, readPolicies } from './policies.js';
import { requireQuery } from './read-only.js';
import type { SharedSession } from './session.js';

/** Where the session looks for a table whose name leaves parts out. */
export interface Namespace {
  database?: string;
  schema?: string;
  /** Set where the options name the schema, and so confine a listing to it. */
  onlySchema: boolean;
}

const noSuchObject = 2003;
const maxTablesAtOnce = 8;

const nativeType = sql`CASE
  WHEN c.DATA_TYPE = 'NUMBER' THEN 'NUMBER(' || c.NUMERIC_PRECISION || ',' || c.NUMERIC_SCALE || ')'
  ELSE c.DATA_TYPE || COALESCE('(' || COALESCE(c.CHARACTER_MAXIMUM_LENGTH, c.DATETIME_PRECISION) || ')', '') END`;

/** A name as written, and then as Snowflake would read it without quotes. */
const spellings = (name: string): string[] => [...new Set([name, name.toUpperCase()])];

export function createCatalog(
  session: SharedSession,
  dialect: Dialect,
  namespace: Namespace,
  options: Options,
): Catalog {
  const limit = pLimit(maxTablesAtOnce);
  const run = queryOn(session, dialect);
  const readColumn: ReadColumn = (native) => ({ type: dialect.columnType(native) });

  /** Asks a database's own information schema. A database that does not exist has no rows. */
  async function ask(
    database: string | undefined,
    statement: (views: Sql) => Sql,
    signal: AbortSignal,
  ): Promise<Cell[][]> {
    if (!database)
      throw new DqError(
        'No database is chosen. Set `database`, or write the table as database.schema.table.',
      );
    for (const name of spellings(database)) {
      try {
        return (await run(statement(sql`${sql.id(name)}.INFORMATION_SCHEMA`), signal)).rows;
      } catch (error) {
        if (!(error instanceof StatementError && error.code === noSuchObject)) throw error;
      }
    }
    return [];
  }

  /** Each declared key column, as table, column and position. The information schema has no view of these. */
  const keysOf = (schema: TableName, signal: AbortSignal): Promise<Cell[][]> =>
    readIfAllowed(
      session,
      dialect,
      sql`SHOW PRIMARY KEYS IN SCHEMA ${sql.id(...schema)}`,
      ['table_name', 'column_name', 'key_sequence'],
      signal,
    );

  /** After one table is refused, the rest of its batch is described again. Their policies cost three statements each. */
  const knownPolicies = new Map<string, Policies>();
  async function policiesOf(name: TableName, isView: boolean, signal: AbortSignal): Promise<Policies> {
    const key = JSON.stringify(name);
    const policies =
      knownPolicies.get(key) ?? (await limit(() => readPolicies(session, dialect, name, isView, signal)));
    knownPolicies.set(key, policies);
    return policies;
  }

  async function describeIn(
    database: string | undefined,
    schema: string,
    tables: string[],
    signal: AbortSignal,
  ) {
    const among = (alias: Sql): Sql =>
      sql`${alias}.TABLE_SCHEMA IN (${sql.join(spellings(schema))}) AND ${alias}.TABLE_NAME IN (${sql.join(tables.flatMap(spellings))})`;
    const all = await ask(
      database,
      (
        views,
      ) => sql`SELECT c.TABLE_CATALOG, c.TABLE_SCHEMA, c.TABLE_NAME, t.ROW_COUNT, c.COLUMN_NAME, ${nativeType}, c.IS_NULLABLE, t.TABLE_TYPE
        FROM ${views}.COLUMNS c JOIN ${views}.TABLES t ON t.TABLE_SCHEMA = c.TABLE_SCHEMA AND t.TABLE_NAME = c.TABLE_NAME
        WHERE ${among(sql`c`)} AND ${among(sql`t`)} ORDER BY c.ORDINAL_POSITION`,
      signal,
    );
    const owner = spellings(schema).find((name) => all.some((row) => row[1] === name));
    if (owner === undefined) return new Map<string, TableInfo | undefined>();
    const inSchema = all.filter((row) => row[1] === owner);
    const existing = new Set(inSchema.map((row) => present(row[2])));
    // A table whose name differs only in case is not the wanted one, and its policies do not count.
    const stored = [
      ...new Set(tables.flatMap((table) => spellings(table).find((name) => existing.has(name)) ?? [])),
    ];
    const rows = inSchema.filter((row) => stored.includes(present(row[2])));
    const path = [present(rows[0]?.[0]), owner];
    const keys = await keysOf(path, signal);
    const positions = new Map(
      keys.map(([table, column, position]) => [`${table}\0${column}`, position ?? null]),
    );
    const infos = assembleTables(
      stored.map((name) => [...path, name]),
      rows.map(([, , table, ...rest]) => [
        String(stored.indexOf(present(table))),
        ...rest.slice(0, -1),
        positions.get(`${table}\0${rest[1]}`) ?? null,
      ]),
      readColumn,
    );
    const views = new Set(rows.filter((row) => row.at(-1)?.includes('VIEW')).map((row) => row[2]));
    const policies = await Promise.all(
      stored.map((name) => policiesOf([...path, name], views.has(name), signal)),
    );
    const described = infos.map((info, i): [string, TableInfo] => {
      const name = present(stored[i]);
      const key = info?.key && { ...info.key, enforced: false };
      return [name, { ...present(info), key, scope: acceptPolicies(name, present(policies[i]), options) }];
    });
    return new Map(described);
  }

  return {
    async listTables(schema, signal) {
      const chosen = schema?.at(-1) ?? (namespace.onlySchema ? namespace.schema : undefined);
      const filter = chosen
        ? sql`UPPER(TABLE_SCHEMA) = UPPER(${chosen})`
        : sql`TABLE_SCHEMA <> 'INFORMATION_SCHEMA'`;
      const rows = await ask(
        schema?.at(-2) ?? namespace.database,
        (views) =>
          sql`SELECT TABLE_CATALOG, TABLE_SCHEMA, TABLE_NAME, TABLE_TYPE, ROW_COUNT FROM ${views}.TABLES WHERE ${filter} ORDER BY 2, 3`,
        signal,
      );
      return rows.map(([database, owner, name, type, size]) => {
        const parts = schema ? schema.length + 1 : owner === namespace.schema ? 1 : 2;
        return tableEntry([database, owner, name].slice(-parts), Boolean(type?.includes('VIEW')), size);
      });
    },
    leftOut: async () => [onlyVisibleTables],
    describe(names, signal) {
      const placeOf = (name: TableName): string => JSON.stringify(name.slice(0, -1));
      const tablesIn = memoize((place) => {
        const here = names.filter((name) => placeOf(name) === place);
        const first = present(here[0]);
        const schema = first.at(-2) ?? namespace.schema ?? 'PUBLIC';
        return describeIn(
          first.at(-3) ?? namespace.database,
          schema,
          here.flatMap((name) => name.slice(-1)),
          signal,
        );
      });
      return Promise.all(
        names.map(async (name) => {
          if (name.length > 3) return undefined;
          const tables = await tablesIn(placeOf(name));
          return spellings(present(name.at(-1)))
            .map((table) => tables.get(table))
            .find(Boolean);
        }),
      );
    },
    async describeQuery(from, signal) {
      const statement = sql`SELECT * FROM ${from}`.render(dialect);
      requireQuery(statement);
      const table = describeResult(from, await session.describe(statement, signal), readColumn);
      const policies = await readPlan(session, dialect, from, false, signal);
      return { ...table, scope: acceptPolicies('A table of the query', policies, options) };
    },
  };
}

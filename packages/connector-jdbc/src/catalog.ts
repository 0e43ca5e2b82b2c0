import {
  type ColumnInfo,
  type Dialect,
  type Session,
  type Sql,
  sql,
  type TableInfo,
  type TableName,
} from '@dq/core';
import {
  type Catalog,
  describeResult,
  oneIf,
  onlyVisibleTables,
  queryOn,
  uncheckedPolicies,
} from '@dq/core/connector';
import { present } from '@dq/core/support';
import type { LooseType } from './dialect.js';
import type { Metadata } from './metadata.js';

const systemSchema = /^(information_schema|pg_catalog|sys)$/i;

/** JDBC does not say whether a key is enforced, and many warehouses that speak it declare keys and no more. */
const enforcesKeys = ['H2', 'HSQL Database Engine', 'Apache Derby'];

export function createCatalog(
  session: Session,
  metadata: Metadata,
  dialect: Dialect,
  onlySchema: string | undefined,
): Catalog {
  const ask = queryOn(session, dialect);

  /** An aggregate of no rows has the column's collation, and reads nothing. A column that refuses the test fails it. */
  async function looseAmong(columns: ColumnInfo[], from: Sql, signal: AbortSignal): Promise<ColumnInfo[]> {
    if (columns.length === 0) return [];
    const tests = columns.map(({ name, type }) => {
      const letter = sql`COALESCE(MAX(${dialect.text(sql.id(name), type)}), 'a')`;
      return oneIf(sql.or(['A', 'á', 'a '].map((other) => sql`${letter} = ${other}`)));
    });
    try {
      const statement = sql`SELECT ${sql.numbered('dq_', tests).list} FROM ${from} WHERE 1 = 0`;
      const [row] = (await ask(statement, signal)).rows;
      return columns.filter((_, i) => row?.[i] !== '0');
    } catch {
      signal.throwIfAborted();
      if (columns.length === 1) return columns;
      const half = columns.length >> 1;
      const first = await looseAmong(columns.slice(0, half), from, signal);
      return [...first, ...(await looseAmong(columns.slice(half), from, signal))];
    }
  }

  async function describeQuery(from: Sql, signal: AbortSignal): Promise<TableInfo> {
    const empty = await ask(sql`SELECT * FROM ${from} WHERE 1 = 0`, signal);
    const { columns } = describeResult(from, empty, (json) => ({ type: JSON.parse(json) }));
    const texts = columns.filter(({ type }) => type.kind === 'text');
    const loose = await looseAmong(texts, from, signal);
    for (const column of loose) {
      const type: LooseType = { ...column.type, loose: true };
      column.type = type;
    }
    const names = loose.map(({ name }) => name).join(', ');
    if (!names) return { from, columns, scope: [uncheckedPolicies] };
    const text = `the database does not compare ${names} exactly`;
    const notes = [`The database does not compare ${names} exactly.`];
    return {
      from,
      columns,
      notes,
      scope: [{ kind: 'leniency', name: 'loose_collation', text }, uncheckedPolicies],
    };
  }

  /** A database has schemas, or catalogs, or both. */
  function place(prefix: TableName): [catalog: string | null, schema: string | null] {
    if (metadata.schema === null && metadata.catalog !== null && prefix.length === 1)
      return [prefix[0] ?? null, null];
    return [prefix.at(-2) ?? metadata.catalog, prefix.at(-1) ?? metadata.schema];
  }

  async function describe(name: TableName, signal: AbortSignal): Promise<TableInfo | undefined> {
    const [catalog, schema] = place(name.slice(0, -1));
    const [listed] = await metadata.tables(catalog, schema, present(name.at(-1)), signal);
    if (!listed) return undefined;
    const table = await describeQuery(sql.id(...name), signal);
    const key = await metadata.primaryKey(listed, signal);
    const required = await metadata.requiredColumns(listed, signal);
    return {
      ...table,
      identity: JSON.stringify(listed),
      columns: table.columns.map((column) => ({ ...column, nullable: !required.includes(column.name) })),
      key: key.length ? { columns: key, enforced: enforcesKeys.includes(metadata.product) } : undefined,
    };
  }

  return {
    async listTables(wanted, signal) {
      const [catalog, named] = place(wanted ?? []);
      const only = (wanted ? named : onlySchema)?.toLowerCase();
      const tables = await metadata.tables(catalog, null, null, signal);
      return tables
        .filter(({ schema, type }) =>
          only
            ? schema?.toLowerCase() === only
            : !/SYSTEM|TEMP/i.test(type) && !systemSchema.test(schema ?? ''),
        )
        .map(({ schema, name, type }) => {
          const own = schema === null || (!wanted && schema === metadata.schema) ? [] : [schema];
          const outer = wanted?.slice(0, wanted.length - own.length) ?? [];
          return { name: [...outer, ...own, name], view: /VIEW/i.test(type) };
        });
    },
    leftOut: async () => [onlyVisibleTables],
    async describe(names, signal) {
      const tables: (TableInfo | undefined)[] = [];
      for (const name of names) tables.push(await describe(name, signal));
      return tables;
    },
    describeQuery,
  };
}

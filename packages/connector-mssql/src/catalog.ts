import {
  assembleTables,
  type Cell,
  type ColumnInfo,
  namesNote,
  type Session,
  type Sql,
  sql,
  type TableName,
} from '@dq/core';
import {
  acceptPolicies,
  type Catalog,
  describeResult,
  onlyVisibleTables,
  queryOn,
  tableEntry,
} from '@dq/core/connector';
import { present } from '@dq/core/support';
import { dialect } from './dialect.js';
import type { Options } from './options.js';
import { columnType, spellType } from './types.js';

/** Types that aggregates or comparisons refuse or get wrong, and what they are read as. */
const standIns = new Map([
  ['bit', 'TINYINT'],
  ['datetime', 'DATETIME2(3)'],
  ['text', 'VARCHAR(MAX)'],
  ['ntext', 'NVARCHAR(MAX)'],
  ['image', 'VARBINARY(MAX)'],
  ['json', 'NVARCHAR(MAX)'],
]);

function readColumn(native: string, name: string): Pick<ColumnInfo, 'type' | 'sql'> {
  const standIn = standIns.get(native);
  return {
    type: columnType(native),
    ...(standIn && { sql: sql`CAST(${sql.id(name)} AS ${sql.raw(standIn)})` }),
  };
}

/** Each database has catalogue views of its own. */
export const viewsOf = (database: string | undefined): Sql =>
  database ? sql`${sql.id(database)}.sys` : sql`sys`;

const estimate = (sys: Sql): Sql =>
  sql`(SELECT SUM(p.[rows]) FROM ${sys}.partitions p WHERE p.object_id = o.object_id AND p.index_id IN (0, 1))`;

/** From 2022, `UNMASK` may be granted on less than a database. Before, that test gives NULL. */
const isMasked = (database: Sql): Sql => sql`CASE WHEN c.is_masked = 0 THEN 0
  WHEN HAS_PERMS_BY_NAME(${database}, 'DATABASE', 'UNMASK') = 1 THEN 0
  WHEN HAS_PERMS_BY_NAME(w.name, 'OBJECT', 'UNMASK', QUOTENAME(c.name), 'COLUMN') = 1 THEN 0 ELSE 1 END`;

/** These views have no rows for a login that may not see the policy. */
const rowFilters = (sys: Sql): Sql => sql`(SELECT COUNT(*) FROM ${sys}.security_predicates f
  JOIN ${sys}.security_policies y ON y.object_id = f.object_id AND y.is_enabled = 1
  WHERE f.target_object_id = o.object_id AND f.predicate_type = 0)`;

const nameOf = (database: string | undefined): Sql => (database ? sql`${database}` : sql`DB_NAME()`);

/** Without it, the catalogue has only the objects on which the login has a permission. */
export const seesAll = (database: string | undefined): Sql =>
  sql`HAS_PERMS_BY_NAME(QUOTENAME(${nameOf(database)}), 'DATABASE', 'VIEW DEFINITION')`;

/** A session cannot change its default schema. */
export const inSchema = (name: TableName, chosen: string | undefined): TableName =>
  chosen && name.length === 1 ? [chosen, ...name] : name;

/** Runs a query in each database of these tables. `tables` has their positions as `w.i`, and their objects as `o`. */
export async function askEachDatabase(
  session: Session,
  names: TableName[],
  query: (database: string | undefined, tables: Sql) => Sql,
  signal: AbortSignal,
): Promise<Cell[][]> {
  const found = await Promise.all(
    [...new Set(names.map((name) => name.at(-3)))].map((database) => {
      const wanted = names.flatMap((name, i) =>
        name.at(-3) === database ? sql`(${i}, ${sql.id(...name).render(dialect)})` : [],
      );
      const tables = sql`(VALUES ${sql.join(wanted)}) w (i, name)
        JOIN ${viewsOf(database)}.objects o ON o.object_id = OBJECT_ID(w.name) AND o.type IN ('U', 'V')`;
      return queryOn(session, dialect)(query(database, tables), signal);
    }),
  );
  return found.flatMap(({ rows }) => rows);
}

/** Types that live in an assembly, such as geography, share system type 240. */
function columnsOf(database: string | undefined, tables: Sql): Sql {
  const sys = viewsOf(database);
  return sql`SELECT w.i, ${estimate(sys)} AS estimate, c.name, t.name AS type_name, c.is_nullable,
      NULLIF(k.key_ordinal, 0) AS key_position, c.max_length, c.[precision], c.scale,
      c.is_hidden, ${isMasked(sql`QUOTENAME(${nameOf(database)})`)} AS masked, ${rowFilters(sys)} AS filters,
      o.type, ${seesAll(database)} AS sees_all, DB_ID(${nameOf(database)}) AS database_id, o.object_id
    FROM ${tables}
    JOIN ${sys}.columns c ON c.object_id = o.object_id
    LEFT JOIN ${sys}.types t ON t.user_type_id = CASE WHEN c.system_type_id = 240 THEN c.user_type_id ELSE c.system_type_id END
    LEFT JOIN ${sys}.indexes x ON x.object_id = o.object_id AND x.is_primary_key = 1 AND x.is_disabled = 0
    LEFT JOIN ${sys}.index_columns k ON k.object_id = x.object_id AND k.index_id = x.index_id AND k.column_id = c.column_id
    ORDER BY w.i, c.column_id`;
}

/** Positions in the rows of `columnsOf`. */
const at = { name: 2, hidden: 9, masked: 10, filters: 11, kind: 12, seesAll: 13, ids: 14 };
const isSet = (cell: Cell | undefined): boolean => cell !== '0' && cell !== 'false';

/** `home` is the user's default schema. */
export function createCatalog(session: Session, home: string, options: Options): Catalog {
  const chosen = options.schema;
  const ask = queryOn(session, dialect);
  return {
    async listTables(schema, signal) {
      const sys = viewsOf(schema?.at(-2));
      const only = schema?.at(-1) ?? chosen;
      const { rows } = await ask(
        sql`SELECT s.name AS schema_name, o.name, o.type, ${estimate(sys)} AS estimate
          FROM ${sys}.objects o JOIN ${sys}.schemas s ON s.schema_id = o.schema_id
          WHERE o.type IN ('U', 'V') AND o.is_ms_shipped = 0 AND ${only ? sql`LOWER(s.name) = LOWER(${only})` : sql`1 = 1`}
          ORDER BY s.name, o.name`,
        signal,
      );
      return rows.map(([owner, name, type, size]) => {
        const path = !schema && (chosen || owner === home) ? [] : [...(schema?.slice(0, -1) ?? []), owner];
        return tableEntry([...path, name], type?.trim() === 'V', size);
      });
    },
    async leftOut(signal, schema) {
      const { rows } = await ask(sql`SELECT ${seesAll(schema?.at(-2))} AS sees_all`, signal);
      return rows[0]?.[0] === '1' ? [] : [onlyVisibleTables];
    },
    async describe(given, signal) {
      const names = given.map((name) => inSchema(name, chosen));
      const all = await askEachDatabase(session, names, columnsOf, signal);
      const tables = assembleTables(
        names,
        all.filter((row) => !isSet(row[at.hidden])),
        (type, name, sizes) => readColumn(spellType(type, ...sizes.slice(0, 3).map(Number)), name),
      );
      return tables.map((table, i) => {
        if (!table) return undefined;
        const own = all.filter(([position]) => Number(position) === i);
        const having = (flag: number): string[] =>
          own.filter((row) => isSet(row[flag])).map((row) => present(row[at.name]));
        const first = present(own[0]);
        const filtersRows = isSet(first[at.filters]);
        const policies = {
          masked: having(at.masked),
          filtersRows,
          unchecked: filtersRows || first[at.seesAll] === '1' ? [] : ['row policies'],
          isOpaque: first[at.kind]?.trim() === 'V',
        };
        const scope = [
          ...acceptPolicies(present(names[i]).join('.'), policies, options),
          ...namesNote('left_out', 'column', having(at.hidden), 'declared HIDDEN'),
        ];
        return { ...table, scope, identity: first.slice(at.ids).join() };
      });
    },
    describeQuery: async (from, signal) => ({
      ...describeResult(from, await ask(sql`SELECT TOP (0) * FROM ${from}`, signal), readColumn),
      scope: acceptPolicies('The query', { masked: [], filtersRows: false, isOpaque: true }, options),
    }),
  };
}

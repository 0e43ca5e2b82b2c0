import { assembleTables, type ColumnInfo, type Session, type Sql, sql, type TableName } from '@dq/core';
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
import { readPolicies } from './policies.js';
import { columnType, spellType } from './types.js';

function readColumn(native: string, name: string): Pick<ColumnInfo, 'type' | 'sql'> {
  const type = columnType(native);
  return { type, ...(type.kind === 'boolean' && { sql: sql`CAST(${sql.id(name)} AS NUMBER)` }) };
}

const ownerOf = (name: TableName, home: string): string =>
  name.length > 1 ? name.slice(0, -1).join('.') : home;

/** The table `w`, with the columns `i`, `owner` and `table_name`. */
export function wantedTables(names: TableName[], home: string): Sql {
  const selects = names.map((name, i) => {
    return sql`SELECT ${i} AS i, TO_CHAR(${ownerOf(name, home)}) AS owner, TO_CHAR(${present(name.at(-1))}) AS table_name FROM DUAL`;
  });
  return sql`(${sql.join(selects, ' UNION ALL ')}) w`;
}

/** `home` is the session's current schema. */
export function createCatalog(session: Session, home: string, options: Options): Catalog {
  const ask = queryOn(session, dialect);
  return {
    async listTables(schema, signal) {
      const owned = schema ? sql`UPPER(owner) = UPPER(${schema.join('.')})` : sql`owner = ${home}`;
      const { rows } = await ask(
        sql`SELECT owner, table_name, 0 AS is_view, num_rows FROM all_tables
          WHERE ${owned} AND nested = 'NO' AND secondary = 'N' AND dropped = 'NO' AND (iot_type IS NULL OR iot_type = 'IOT')
          UNION ALL SELECT owner, view_name, 1, NULL FROM all_views WHERE ${owned} ORDER BY 1, 2`,
        signal,
      );
      return rows.map(([owner, name, view, size]) =>
        tableEntry(schema ? [owner, name] : [name], view === '1', size),
      );
    },
    async leftOut(signal, schema) {
      // The ALL_ views list another user's table only to those who have a privilege on it.
      const { rows } = await ask(
        sql`SELECT 1 AS sees_all FROM DUAL WHERE UPPER(${schema?.join('.') ?? home}) = SYS_CONTEXT('USERENV', 'SESSION_USER')
          OR EXISTS (SELECT 1 FROM session_privs WHERE privilege IN ('SELECT ANY TABLE', 'READ ANY TABLE'))`,
        signal,
      );
      return rows.length > 0 ? [] : [onlyVisibleTables];
    },
    async describe(names, signal) {
      const wanted = wantedTables(names, home);
      // A key that is not validated says nothing of the rows that were there before it.
      const { rows } = await ask(
        sql`SELECT w.i, t.num_rows, c.column_name, c.data_type, c.nullable, k.position, c.data_precision, c.data_scale,
            CASE WHEN c.data_type = 'RAW' THEN c.data_length ELSE c.char_length END AS longest, t.table_name
          FROM ${wanted}
          JOIN all_tab_columns c ON c.owner = w.owner AND c.table_name = w.table_name
          LEFT JOIN all_tables t ON t.owner = w.owner AND t.table_name = w.table_name
          LEFT JOIN all_constraints p ON p.owner = w.owner AND p.table_name = w.table_name
            AND p.constraint_type = 'P' AND p.status = 'ENABLED' AND p.validated = 'VALIDATED'
          LEFT JOIN all_cons_columns k ON k.owner = p.owner AND k.constraint_name = p.constraint_name AND k.column_name = c.column_name
          ORDER BY w.i, c.column_id`,
        signal,
      );
      const policiesOf = await readPolicies(session, wanted, signal);
      const tables = assembleTables(names, rows, (type, name, [precision, scale, length]) =>
        readColumn(spellType(type, Number(precision), Number(scale), Number(length)), name),
      );
      return names.map((name, i) => {
        const table = tables[i];
        if (!table) return undefined;
        const identity = JSON.stringify([ownerOf(name, home), name.at(-1)]);
        const isView = rows.some((row) => Number(row[0]) === i && row.at(-1) === null);
        const policies = { ...policiesOf(i), isOpaque: isView };
        return { ...table, identity, scope: acceptPolicies(name.join('.'), policies, options) };
      });
    },
    describeQuery: async (from, signal) => ({
      ...describeResult(from, await ask(sql`SELECT * FROM ${from} WHERE 1 = 0`, signal), readColumn),
      scope: acceptPolicies('The query', { masked: [], filtersRows: false, isOpaque: true }, options),
    }),
  };
}

import { assembleTables, type Cell, namesNote, type Session, sql, type TableInfo } from '@dq/core';
import { type Catalog, describeResult, queryOn, tableEntry } from '@dq/core/connector';
import { present } from '@dq/core/support';
import { dialect } from './dialect.js';
import type { Grants } from './grants.js';
import { amongTables, inFull, isMadeUpKey, schemaOr } from './names.js';
import { readColumn } from './types.js';

/** `update_time` has whole seconds, so one that is not yet past may stand for more writes. It then matches no other. */
const revision = sql`CONCAT_WS(' ', create_time, update_time, IF(update_time >= NOW() - INTERVAL 1 SECOND, NOW(6), NULL))`;

export function createCatalog(session: Session, database: string | undefined, grants: Grants): Catalog {
  const ask = queryOn(session, dialect);
  return {
    async listTables(schema, signal) {
      const filter = schema
        ? sql`LOWER(table_schema) = LOWER(${schema.join('.')})`
        : sql`table_schema = ${schemaOr(undefined, database)}`;
      const { rows } = await ask(
        sql`SELECT table_schema, table_name, table_type, table_rows FROM information_schema.tables
          WHERE ${filter} AND table_type <> 'SEQUENCE' ORDER BY table_name`,
        signal,
      );
      return rows.map(([owner, name, type, size]) =>
        tableEntry(schema ? [owner, name] : [name], type === 'VIEW', size),
      );
    },
    leftOut: (signal, schema) => grants.checkSchema(schemaOr(schema?.join('.'), database), signal),
    async describe(names, signal) {
      const wanted = names.map((name) => inFull(name, database));
      const filter = amongTables(wanted);
      const positions = new Map(wanted.map((name, i) => [name.join('\0'), i]));
      // MariaDB joins catalogue tables by opening every table on the server, so they are not joined here.
      const { rows } = await ask(
        sql`SELECT table_schema, table_name, 0 AS place, table_rows, NULL, ${revision}, NULL, NULL FROM information_schema.tables WHERE ${filter}
          UNION ALL SELECT table_schema, table_name, ordinal_position, IF(${isMadeUpKey}, -1, column_key = 'PRI'), character_set_name, column_name, column_type, is_nullable
          FROM information_schema.columns WHERE ${filter} ORDER BY place`,
        signal,
      );
      const estimates = new Map<number, Cell>();
      const revisions = new Map<number, Cell | undefined>();
      const madeUpKeys = new Set<number>();
      const columns = rows.flatMap(
        ([schema, table, place = null, extra = null, charset = null, ...column]): Cell[][] => {
          const i = positions.get(`${schema}\0${table}`);
          if (i !== undefined && place === '0') {
            estimates.set(i, extra);
            revisions.set(i, column[0]);
          }
          if (i !== undefined && extra === '-1') madeUpKeys.add(i);
          if (i === undefined || place === '0' || extra === '-1') return [];
          return [[String(i), estimates.get(i) ?? null, ...column, extra === '1' ? place : null, charset]];
        },
      );
      const tables = assembleTables(wanted, columns, readColumn);
      const described: (TableInfo | undefined)[] = [];
      for (const name of wanted) {
        const i = present(positions.get(name.join('\0')));
        const table = tables[i];
        if (table) table.revision = revisions.get(i) ?? undefined;
        if (table && madeUpKeys.has(i))
          table.scope = namesNote('left_out', 'column', ['my_row_id'], 'a key that MySQL made up');
        described.push(table && (await grants.checkTable(name, table, signal)));
      }
      return described;
    },
    async describeQuery(from, signal) {
      const empty = sql`SELECT * FROM ${from} LIMIT 0`;
      const result = await ask(empty, signal);
      // A result's own description has only the character set that it was converted to.
      const asked = result.columns.map((name) => sql`CHARSET(dq_empty.${sql.id(name)})`);
      const { rows } = await ask(
        sql`SELECT ${sql.join(asked)} FROM (SELECT 1) dq_one LEFT JOIN (${empty}) dq_empty ON TRUE`,
        signal,
      );
      const charsetOf = (name: string): Cell => rows[0]?.[result.columns.indexOf(name)] ?? null;
      return describeResult(from, result, (native, name) => readColumn(native, name, [charsetOf(name)]));
    },
  };
}

import {
  assembleTables,
  type Cell,
  type ColumnInfo,
  type Connection,
  memoize,
  type Session,
  type Sql,
  sql,
} from '@dq/core';
import { dialect } from './dialect.js';

/** Joins `b`, the type beneath a column `a` and up to two domains, for `nativeType`. */
const baseType = sql`
  JOIN pg_type t ON t.oid = a.atttypid::oid
  JOIN pg_type d ON d.oid = coalesce(nullif(t.typbasetype, 0), t.oid)
  JOIN pg_type b ON b.oid = coalesce(nullif(d.typbasetype, 0), d.oid)`;
const nativeType = sql`format_type(b.oid, greatest(a.atttypmod, t.typtypmod, d.typtypmod))`;

const estimate = sql`CASE WHEN c.relkind IN ('r', 'm') OR c.reltuples >= 0
  THEN greatest(c.reltuples::bigint, pg_stat_get_live_tuples(c.oid)) END`;

/** The cells that `readColumn` takes. */
const aboutType = sql`b.typtype, CASE WHEN b.typtype = 'e'
  THEN to_json(ARRAY(SELECT enumlabel FROM pg_enum WHERE enumtypid = b.oid)) END`;

const typeOf = memoize(dialect.columnType);

function readColumn(
  native: string,
  name: string,
  [family, labels]: Cell[],
): Pick<ColumnInfo, 'type' | 'sql'> {
  if (family === 'e') return { type: { kind: 'text', native, labels: JSON.parse(labels ?? '[]') } };
  if (family === 'c') return { type: { kind: 'nested', native } };
  return {
    type: typeOf(native),
    ...(native === 'money' && { sql: sql`${sql.id(name)}::numeric` }),
  };
}

export function createCatalog(
  session: Session,
  onlySchema: string | undefined,
): Pick<Connection, 'listTables' | 'describe' | 'describeQuery'> {
  const ask = async (statement: Sql, signal: AbortSignal): Promise<Cell[][]> =>
    (await session.query(statement.render(dialect), signal)).rows;
  return {
    async listTables(schema, signal) {
      const chosen = schema?.at(-1) ?? onlySchema;
      const filter = chosen
        ? sql`lower(n.nspname) = lower(${chosen})`
        : sql`n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'`;
      const rows = await ask(
        sql`SELECT n.nspname, c.relname, c.relkind, ${estimate}, pg_table_is_visible(c.oid)
          FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
          WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition AND ${filter} ORDER BY 1, 2`,
        signal,
      );
      return rows.map(([owner, name, kind, size, visible]) => ({
        name: !schema && visible === 't' ? [name ?? ''] : [owner ?? '', name ?? ''],
        view: kind === 'v' || kind === 'm',
        estimatedRows: size == null ? undefined : Number(size),
      }));
    },
    async describe(names, signal) {
      const quoted = names.map((name) => sql.id(...name).render(dialect));
      // A primary key says nothing of the rows that a table inherits from its children.
      const rows = await ask(
        sql`SELECT w.i - 1, ${estimate}, a.attname, ${nativeType}, NOT a.attnotnull, array_position(k.conkey, a.attnum), ${aboutType}
          FROM unnest(ARRAY[${sql.join(quoted)}]) WITH ORDINALITY w(name, i)
          JOIN pg_class c ON c.oid = to_regclass(w.name) AND c.relkind IN ('r', 'p', 'v', 'm', 'f')
          JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped ${baseType}
          LEFT JOIN pg_constraint k ON k.conrelid = c.oid AND k.contype = 'p' AND (c.relkind = 'p' OR NOT c.relhassubclass)
          ORDER BY w.i, a.attnum`,
        signal,
      );
      return assembleTables(names, rows, readColumn);
    },
    async describeQuery(from, signal) {
      const empty = await session.query(sql`SELECT * FROM ${from} LIMIT 0`.render(dialect), signal);
      const values = (empty.types ?? []).map((type, i) => sql`(${i}, ${sql.raw(type)})`);
      const types = await ask(
        sql`SELECT ${nativeType}, ${aboutType} FROM (VALUES ${sql.join(values)}) a(i, atttypid, atttypmod) ${baseType} ORDER BY a.i`,
        signal,
      );
      const columns = empty.columns.map((name, i) => {
        const [native, ...extra] = types[i] ?? [];
        return { name, ...readColumn(native ?? '', name, extra) };
      });
      return { from, columns };
    },
  };
}

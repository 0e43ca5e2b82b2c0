import {
  assembleTables,
  type Cell,
  type ColumnInfo,
  type Session,
  type Sql,
  sql,
  type TableName,
} from '@dq/core';
import { type Catalog, identityOf, onlyVisibleRows, queryOn, tableEntry } from '@dq/core/connector';
import { memoize, present } from '@dq/core/support';
import { dialect } from './dialect.js';
import type { Lockable } from './locks.js';
import type { Options } from './options.js';

/** Joins `b`, the type beneath a column `a` and up to two domains, for `nativeType`. */
const baseType = sql`
  JOIN pg_type t ON t.oid = a.atttypid::oid
  JOIN pg_type d ON d.oid = coalesce(nullif(t.typbasetype, 0), t.oid)
  JOIN pg_type b ON b.oid = coalesce(nullif(d.typbasetype, 0), d.oid)`;
const nativeType = sql`format_type(b.oid, greatest(a.atttypmod, t.typtypmod, d.typtypmod))`;

const estimate = sql`CASE WHEN c.relkind IN ('r', 'm') OR c.reltuples >= 0
  THEN greatest(c.reltuples::bigint, pg_stat_get_live_tuples(c.oid)) END`;

/** The cells that `readColumn` takes. */
const aboutType = sql`b.typtype, CASE WHEN b.typtype = 'e' OR b.typelem <> 0
  THEN (SELECT json_agg(enumlabel) FROM pg_enum WHERE enumtypid IN (b.oid, b.typelem)) END`;

/** A relation `w` of the names, with their positions from 1. */
export const wanted = (names: TableName[]): Sql =>
  sql`unnest(ARRAY[${sql.join(names.map((name) => sql.id(...name).render(dialect)))}]::text[]) WITH ORDINALITY w(name, i)`;

/** Whether `n` is this schema, or with none any of the users'. */
export const inSchema = (schema: string | undefined): Sql =>
  schema
    ? sql`lower(n.nspname) = lower(${schema})`
    : sql`n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'`;

/** A replica or a restored copy has its primary's ids, but did not start in the same microsecond. */
const thisDatabase = sql`concat_ws(' ', pg_postmaster_start_time(), current_setting('port'), current_database())`;

/**
 * The oldest transaction that may still be writing, as a row's `xmin` spells it. A table whose children may be of any
 * kind, such as compressed chunks, gets none.
 */
const writeMark = sql`CASE WHEN c.relkind = 'p' OR NOT c.relhassubclass
  THEN (SELECT txid_snapshot_xmin(txid_current_snapshot()) % 4294967296) END`;

/** Transaction numbers wrap around, so their ages are compared. A very old row's age may be negative. */
const writtenSince = (mark: string): Sql => sql`age(xmin) BETWEEN 0 AND age(CAST(${mark} AS xid))`;

const typeOf = memoize(dialect.columnType);

function readColumn(
  native: string,
  name: string,
  [family, labels]: Cell[],
): Pick<ColumnInfo, 'type' | 'sql'> {
  if (family === 'e') return { type: { kind: 'text', native, labels: JSON.parse(labels ?? '[]') } };
  if (labels) {
    const { type } = readColumn(native.slice(0, -'[]'.length), name, ['e', labels]);
    return { type: { kind: 'nested', native, fields: [{ name: 'element', type }] } };
  }
  if (family === 'c') return { type: { kind: 'nested', native } };
  return {
    type: typeOf(native),
    ...(native === 'money' && { sql: sql`${sql.id(name)}::numeric` }),
  };
}

/** `describe` adds to `lockable`. */
export function createCatalog(session: Session, options: Options, lockable: Lockable): Catalog {
  const ask = queryOn(session, dialect);
  const accepted = options.row_security ? { scope: [onlyVisibleRows] } : {};
  return {
    async listTables(schema, signal) {
      const filter = inSchema(schema?.at(-1) ?? options.schema);
      // A partition is read through its parent, unless that is in a schema which is not listed.
      const parentIsListed = sql`EXISTS (SELECT FROM pg_partition_ancestors(c.oid) a JOIN pg_class p ON p.oid = a.relid
        JOIN pg_namespace n ON n.oid = p.relnamespace WHERE p.oid <> c.oid AND ${filter})`;
      const { rows } = await ask(
        sql`SELECT n.nspname, c.relname, c.relkind, ${estimate}, pg_table_is_visible(c.oid)
          FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
          WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT (c.relispartition AND ${parentIsListed}) AND ${filter} ORDER BY 1, 2`,
        signal,
      );
      return rows.map(([owner, name, kind, size, visible]) =>
        tableEntry(!schema && visible === 't' ? [name] : [owner, name], kind === 'v' || kind === 'm', size),
      );
    },
    async describe(names, signal) {
      // A primary key says nothing of the rows that a table inherits from its children.
      const { rows } = await ask(
        sql`SELECT w.i - 1, ${estimate}, a.attname, ${nativeType}, NOT a.attnotnull, array_position(k.conkey, a.attnum), ${aboutType},
            c.oid, ${thisDatabase}, c.relkind IN ('r', 'p') AND NOT c.relrowsecurity AND has_table_privilege(c.oid, 'SELECT'),
            c.relkind = 'v' OR row_security_active(c.oid), c.relfilenode, ${writeMark}
          FROM ${wanted(names)}
          JOIN pg_class c ON c.oid = to_regclass(w.name) AND c.relkind IN ('r', 'p', 'v', 'm', 'f')
          JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped ${baseType}
          LEFT JOIN pg_constraint k ON k.conrelid = c.oid AND k.contype = 'p' AND (c.relkind = 'p' OR NOT c.relhassubclass)
          ORDER BY w.i, a.attnum`,
        signal,
      );
      const facts = new Map(rows.map((row) => [Number(row[0]), row.slice(-6)]));
      return assembleTables(names, rows, readColumn).map((table, i) => {
        if (!table) return undefined;
        const [oid, database, plain, mayHideRows, file, mark] = present(facts.get(i));
        const name = table.from.render(dialect);
        if (plain === 't') lockable.set(`FROM ${name}`, name);
        return {
          ...table,
          identity: identityOf(database, oid),
          // A table that is swapped in or refreshed may hold only old rows.
          revision: `${oid} ${file}`,
          ...(plain === 't' && mark && { writes: { mark, since: writtenSince } }),
          ...(mayHideRows === 't' && accepted),
        };
      });
    },
    async describeQuery(from, signal) {
      const empty = await ask(sql`SELECT * FROM ${from} LIMIT 0`, signal);
      const values = present(empty.types).map((type, i) => sql`(${i}, ${sql.raw(type)})`);
      const { rows: types } = await ask(
        sql`SELECT ${nativeType}, ${aboutType}, ${thisDatabase}, current_schemas(false) FROM (VALUES ${sql.join(values)}) a(i, atttypid, atttypmod) ${baseType} ORDER BY a.i`,
        signal,
      );
      const columns = empty.columns.map((name, i) => {
        const [native, ...extra] = present(types[i]);
        return { name, ...readColumn(present(native), name, extra) };
      });
      return { from, columns, identity: identityOf(types[0]?.slice(-2), from.render(dialect)), ...accepted };
    },
  };
}

import { type ColumnType, type Reader, type Sql, sql, standardSql, type TableName } from '@dq/core';
import {
  assembleReferrers,
  type RepairDialect,
  type RepairFacts,
  replaceJsonNumbers,
} from '@dq/core/connector';
import { nullAmongJson, present } from '@dq/core/support';

/** The client reads lines, and would drop a carriage return. */
function literal(text: string): string {
  if (!/[\0\n\r]/.test(text)) return standardSql.literal(text);
  const parts = text
    .split(/([\0\n\r])/)
    .map((part, i) => (i % 2 ? `chr(${part.charCodeAt(0)})` : standardSql.literal(part)));
  return `concat(${parts.join(', ')})`;
}

function nested(json: string, { native, fields }: ColumnType): Sql | undefined {
  const type = sql.raw(native);
  if (native === 'BLOB[]')
    return sql`list_transform(CAST(CAST(${json} AS JSON) AS VARCHAR[]), lambda hex: unhex(hex[3:]))`;
  // A cast from JSON would read these members in another way than they were written.
  if (!fields || /\b(BLOB|GEOMETRY|UNION|VARIANT)\b/.test(native) || json.includes(nullAmongJson))
    return undefined;
  if (/\bJSON\b/.test(native))
    return /\b(DECIMAL|U?HUGEINT)\b/.test(native) || /\bnull\b/.test(json)
      ? undefined
      : sql`CAST(CAST(${json} AS JSON) AS ${type})`;
  // In quotes, a number does not pass through a double.
  return sql`CAST(CAST(${replaceJsonNumbers(json, (digits) => `"${digits}"`)} AS JSON) AS ${type})`;
}

function value(text: string | null, type: ColumnType): Sql | undefined {
  const cast = (given: string | null): Sql => sql`CAST(${given} AS ${sql.raw(type.native)})`;
  if (text === null) return cast(null);
  if (type.kind === 'nested') return nested(text, type);
  if (type.kind === 'binary')
    return type.native === 'BLOB' ? sql`unhex(${text})` : sql`ST_GeomFromWKB(unhex(${text}))`;
  if (type.kind === 'text') return sql`${text}`;
  if (type.kind === 'integer' && text.length < 10 && !type.unsigned) return sql.raw(text);
  if (type.kind === 'date' || type.kind === 'timestamp')
    return cast(text.replace(/^(\S+)(.*) BC$/, '$1 (BC)$2'));
  return cast(text);
}

async function describe(name: TableName, target: Reader): Promise<RepairFacts> {
  const schema = name.at(-2) ?? 'main';
  const table = present(name.at(-1));
  const place = sql`database_name = coalesce(${name.at(-3) ?? null}, current_database()) AND schema_name = ${schema}`;
  const tables = await target.query(
    sql`SELECT 1 FROM duckdb_tables() WHERE ${place} AND table_name = ${table}`,
  );
  const referrers = await target.query(sql`
    SELECT schema_name, table_name, constraint_index, unnest(constraint_column_names), unnest(referenced_column_names)
    FROM duckdb_constraints() WHERE ${place} AND constraint_type = 'FOREIGN KEY' AND lower(referenced_table) = lower(${table})`);
  const own = sql`${place} AND table_name = ${table}`;
  const indexedOrNested = await target.query(sql`
    SELECT unnest(constraint_column_names) FROM duckdb_constraints()
    WHERE ${own} AND constraint_type IN ('PRIMARY KEY', 'UNIQUE', 'FOREIGN KEY')
    UNION SELECT column_name FROM duckdb_columns() WHERE ${own} AND (regexp_matches(data_type, '\\]|MAP\\(') OR EXISTS (
      SELECT 1 FROM duckdb_indexes() WHERE ${own}
        AND (list_contains(regexp_split_to_array(expressions, '[^\\pL\\pN_]'), column_name) OR contains(expressions, '"' || column_name || '"'))))`);
  return {
    rewritesRow: indexedOrNested.map(([column]) => present(column)),
    name: [schema, table],
    obstacle: tables.length > 0 ? undefined : 'it is a view',
    referrers: assembleReferrers(referrers),
  };
}

export const repair: RepairDialect = {
  begin: async () => [sql`SET TimeZone = 'UTC'`, sql`BEGIN`],
  literal,
  value,
  describe,
  deleteCopies: (table, filter, copies) =>
    sql`DELETE FROM ${table} WHERE rowid IN (SELECT rowid FROM ${table} WHERE ${filter} LIMIT ${copies}) AND ${filter}`,
  keepsReferences: true,
};

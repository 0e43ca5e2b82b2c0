import { type ColumnType, type Reader, type Sql, sql, standardSql, type TableName } from '@dq/core';
import { assembleReferrers, type RepairDialect, type RepairFacts } from '@dq/core/connector';
import { nullAmongJson, present } from '@dq/core/support';

/** The settings on which a value's text depends. */
const settings = [
  ...['client_encoding', 'standard_conforming_strings', 'TimeZone', 'DateStyle'],
  ...['IntervalStyle', 'extra_float_digits', 'bytea_output'],
];

async function begin(target: Reader): Promise<Sql[]> {
  const [values = []] = await target.query(
    sql`SELECT ${sql.join(settings.map((name) => sql`current_setting(${name})`))}`,
  );
  // `$user` would stand for another schema under the account that applies the script.
  const schemas = await target.query(sql`SELECT unnest(current_schemas(false))`);
  const path = schemas.map(([schema]) => sql.id(present(schema)));
  return [
    sql`BEGIN`,
    ...settings.map((name, i) => sql`SET LOCAL ${sql.raw(name)} = ${present(values[i])}`),
    sql`SET LOCAL search_path = ${sql.join([...path, sql`pg_temp`])}`,
    // A policy that hides a row would hide it from the guards too. This makes that an error.
    sql`SET LOCAL row_security = off`,
  ];
}

const escapes: Record<string, string> = { '\\': '\\\\', "'": "''", '\n': '\\n', '\r': '\\r' };

function literal(text: string): string {
  if (!/[\\'\n\r]/.test(text)) return `'${text}'`;
  return `E'${text.replace(/[\\'\n\r]/g, (found) => present(escapes[found]))}'`;
}

function nested(json: string, { native }: ColumnType): Sql | undefined {
  // Only JSON's own null or a NULL could be written, and not both.
  if (/^jsonb?\[/.test(native) && (/\bnull\b|^\[\[/.test(json) || json.includes(nullAmongJson)))
    return undefined;
  return sql`(SELECT v FROM json_to_record(${`{"v": ${json}}`}) AS dq_value(v ${sql.raw(native)}))`;
}

/** A quoted literal takes the type of whatever it meets. */
function value(text: string | null, type: ColumnType): Sql | undefined {
  if (text === null) return sql`CAST(NULL AS ${sql.raw(type.native)})`;
  if (type.kind === 'nested') return nested(text, type);
  if (type.kind === 'binary') return sql`${`\\x${text}`}`;
  if (type.kind === 'boolean') return standardSql.typed(text, type);
  if (type.kind === 'integer') return sql.raw(text);
  return type.notation === 'money' ? sql`${text}::numeric::money` : sql`${text}`;
}

const family = (table: Sql): Sql => sql`WITH RECURSIVE family(id) AS (
  SELECT ${table}::oid UNION SELECT inhrelid FROM pg_inherits JOIN family ON inhparent = id)`;

/** A partition's copy of a key counts only where it is the table itself that the copy points at. */
const referrers = (table: Sql): Sql => sql`${family(table)}
  SELECT n.nspname, c.relname, f.conname, a.attname, b.attname
  FROM pg_constraint f JOIN pg_class c ON c.oid = f.conrelid JOIN pg_namespace n ON n.oid = c.relnamespace
  CROSS JOIN unnest(f.conkey, f.confkey) u(own, theirs)
  JOIN pg_attribute a ON a.attrelid = f.conrelid AND a.attnum = u.own
  JOIN pg_attribute b ON b.attrelid = f.confrelid AND b.attnum = u.theirs
  WHERE f.contype = 'f' AND f.confrelid IN (SELECT id FROM family) AND NOT EXISTS (
    SELECT FROM pg_constraint p WHERE p.oid = f.conparentid AND p.confrelid IN (SELECT id FROM family))`;

const triggersAndRules = (table: Sql): Sql => sql`${family(table)}
  SELECT tgrelid::regclass::text, 'TRIGGER', tgname, tgenabled FROM pg_trigger
  WHERE tgrelid IN (SELECT id FROM family) AND NOT tgisinternal AND tgenabled IN ('O', 'A')
  UNION ALL SELECT ev_class::regclass::text, 'RULE', rulename, ev_enabled FROM pg_rewrite
  WHERE ev_class IN (SELECT id FROM family) AND ev_enabled IN ('O', 'A') ORDER BY 1, 2, 3`;

async function describe(name: TableName, target: Reader): Promise<RepairFacts> {
  const table = sql`to_regclass(${sql.id(...name).render(standardSql)})`;
  const [found] = await target.query(sql`SELECT nspname, relname, relkind IN ('r', 'p')
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE c.oid = ${table}`);
  const [schema, own, isTable] = present(found);
  const active = await target.query(triggersAndRules(table));
  const switchAll = (verb: (mode: string) => string): Sql[] =>
    active.map(
      ([holder, kind, trigger, mode]) =>
        sql`ALTER TABLE ONLY ${sql.raw(`${holder} ${verb(present(mode))} ${kind}`)} ${sql.id(present(trigger))}`,
    );
  // A table cannot be altered while it has deferred checks.
  const settle = active.length > 0 ? [sql`SET CONSTRAINTS ALL IMMEDIATE`] : [];
  return {
    name: [present(schema), present(own)],
    obstacle: isTable === 't' ? undefined : 'it is a view or a foreign table',
    referrers: assembleReferrers(await target.query(referrers(table))),
    triggers: {
      stop: switchAll(() => 'DISABLE'),
      restart: [...settle, ...switchAll((mode) => (mode === 'A' ? 'ENABLE ALWAYS' : 'ENABLE'))],
    },
  };
}

export const repair: RepairDialect = {
  begin,
  literal,
  value,
  describe,
  deleteCopies: (table, filter, copies) =>
    sql`DELETE FROM ${table} WHERE (tableoid, ctid) IN (SELECT tableoid, ctid FROM ${table} WHERE ${filter} LIMIT ${copies})`,
  overrideIdentity: 'OVERRIDING SYSTEM VALUE',
};

import {
  type Cell,
  type Hidden,
  type SequenceState,
  type Sql,
  type StructureCatalog,
  type StructureReaders,
  sql,
  type TableName,
} from '@dq/core';
import { assembleStructure, type Pool, queryOn } from '@dq/core/connector';
import { groupBy, present } from '@dq/core/support';
import { dialect } from './dialect.js';
import type { Grants } from './grants.js';
import { amongTables, inFull, isMadeUpKey, schemaOr } from './names.js';
import { readSequenceStates, sequenceNamed } from './sequences.js';

/** Gives the condition on a catalogue table whose columns for the schema and the table have these names. */
type Filter = (schema?: string, table?: string) => Sql;

// MariaDB joins catalogue tables by opening every table on the server, so they are not joined here.

const indexes = (among: Filter, isMariadb: boolean): Sql => sql`
  SELECT table_schema, table_name, index_name,
    CASE WHEN index_name = 'PRIMARY' THEN 'primary' WHEN non_unique = 0 THEN 'unique'
      WHEN index_type IN ('FULLTEXT', 'SPATIAL') THEN 'search' ELSE 'plain' END,
    non_unique = 0 OR ${isMariadb ? sql`TRUE /*M!100600 AND ignored = 'NO' */` : sql`TRUE /*!80000 AND is_visible = 'YES' */`}
      AND comment <> 'disabled',
    NULL, column_name, COALESCE(/*!80013 expression, */ NULL), IF(index_type = 'SPATIAL', NULL, sub_part)
  FROM information_schema.statistics WHERE ${among()} ORDER BY index_name, seq_in_index`;

const foreignKeys = (among: Filter): Sql => sql`
  SELECT table_schema, table_name, constraint_name, 1, referenced_table_schema, referenced_table_name,
    referenced_table_schema = table_schema, column_name, referenced_column_name
  FROM information_schema.key_column_usage WHERE ${among()} AND referenced_table_name IS NOT NULL
  ORDER BY constraint_name, ordinal_position`;

/** MariaDB gives a default as SQL. MySQL gives a constant's bare value. */
const columns = (among: Filter, isMariadb: boolean): Sql => sql`
  SELECT table_schema, table_name, column_name, extra,
    IF(${Number(isMariadb)} OR extra LIKE '%DEFAULT_GENERATED%' OR data_type = 'bit' OR column_default LIKE 'CURRENT_TIMESTAMP%',
      column_default, CONCAT('''', REPLACE(column_default, '''', ''''''), '''')),
    collation_name LIKE '%\\_ci' AND data_type NOT IN ('enum', 'set'), ${isMadeUpKey}
  FROM information_schema.columns WHERE ${among()} ORDER BY ordinal_position`;

/** MariaDB's `JSON` is a text with a check, which belongs to the type. */
const checks = (among: Filter, isMariadb: boolean): Sql =>
  isMariadb
    ? sql`SELECT constraint_schema, table_name, constraint_name, check_clause, 1 FROM information_schema.check_constraints
      WHERE ${among('constraint_schema')} AND check_clause <> CONCAT('json_valid(\`', constraint_name, '\`)')`
    : sql`SELECT table_schema, table_name, constraint_name, check_clause, enforced FROM information_schema.table_constraints
      JOIN information_schema.check_constraints USING (constraint_schema, constraint_name) WHERE ${among()} AND constraint_type = 'CHECK'`;

const triggers = (among: Filter): Sql => sql`
  SELECT event_object_schema, event_object_table, trigger_name, action_timing, event_manipulation, 1
  FROM information_schema.triggers WHERE ${among('event_object_schema', 'event_object_table')} ORDER BY trigger_name`;

const counters = (among: Filter): Sql =>
  sql`SELECT table_schema, table_name, auto_increment FROM information_schema.tables WHERE ${among()}`;

const counterState = (next: Cell | undefined, table: TableName): SequenceState => ({
  next: BigInt(next ?? 1),
  step: 1n,
  cached: 0n,
  advanceTo: (value) => sql`ALTER TABLE ${sql.id(...table)} AUTO_INCREMENT = ${value}`,
});

function fillKind(extra: string, expression: Cell | undefined): string {
  if (/auto_increment/.test(extra) || sequenceNamed(expression)) return 'identity';
  return /(VIRTUAL|STORED) GENERATED/.test(extra) ? 'generated' : 'default';
}

export interface Server {
  database: string | undefined;
  isMariadb: boolean;
  /** MySQL ignored `CHECK` before 8.0.16. */
  hasChecks: boolean;
}

export function createStructure(pool: Pool, server: Server, grants: Grants): StructureCatalog {
  const { database, isMariadb } = server;

  /** Runs a query whose rows start with a schema and a table, and puts the table's position in their place. */
  async function rowsOf(
    query: (among: Filter, isMariadb: boolean) => Sql,
    names: TableName[],
    signal: AbortSignal,
  ): Promise<Cell[][]> {
    const wanted = names.map((name) => inFull(name, database));
    const among: Filter = (schema, table) => amongTables(wanted, schema, table);
    const { rows } = await queryOn(pool, dialect)(query(among, isMariadb), signal);
    const byName = groupBy(rows, (row) => row.slice(0, 2).join('\0'));
    return wanted.flatMap((name, i) =>
      (byName.get(name.join('\0')) ?? []).map((row) => [String(i), ...row.slice(2)]),
    );
  }

  /** Four kinds need the columns, and share one query. */
  function columnsOf(names: TableName[], signal: AbortSignal): Promise<Cell[][]> {
    const key = JSON.stringify(names);
    const rows = columnRows.get(key) ?? rowsOf(columns, names, signal);
    columnRows.set(key, rows);
    return rows;
  }
  const columnRows = new Map<string, Promise<Cell[][]>>();
  const realColumns = async (names: TableName[], signal: AbortSignal): Promise<Cell[][]> =>
    (await columnsOf(names, signal)).filter((row) => row.at(-1) !== '1');

  /** MySQL writes the quotes of an expression with backslashes before them. */
  const unescaped = (rows: Cell[][], place: number): Cell[][] =>
    isMariadb ? rows : rows.map((row) => row.with(place, row[place]?.replace(/\\(['\\])/g, '$1') ?? null));

  /** A table of which nothing was listed may have some, unless the account has one of these privileges. */
  const unlessHidden = <T>(found: T[][], names: TableName[], privileges: RegExp): Promise<(T[] | Hidden)[]> =>
    Promise.all(
      found.map(async (own, i) =>
        own.length > 0 || (await grants.has(privileges, inFull(present(names[i]), database)))
          ? own
          : 'hidden',
      ),
    );
  const morePrivileges = /INSERT|UPDATE|DELETE|ALTER(?! ROUTINE)|REFERENCES|INDEX|DROP|TRIGGER/;

  const readers: StructureReaders = {
    async indexes(names, signal) {
      const [parts, all] = await Promise.all([rowsOf(indexes, names, signal), columnsOf(names, signal)]);
      const having = (place: number): Set<string> =>
        new Set(all.filter((row) => row.at(place) === '1').map(([i, column]) => `${i} ${column}`));
      const [caseless, madeUp] = [having(-2), having(-1)];
      const rows = unescaped(parts, 6).flatMap((row) => {
        const column = `${row[0]} ${row[5]}`;
        return madeUp.has(column) ? [] : [[...row, String(caseless.has(column))]];
      });
      return assembleStructure.indexes(names, rows);
    },
    foreignKeys: async (names, signal) =>
      assembleStructure.foreignKeys(names, await rowsOf(foreignKeys, names, signal)),
    async fills(names, signal) {
      const rows = (await realColumns(names, signal)).map(
        ([i = null, column = null, extra, expression = null]) => [
          i,
          column,
          fillKind(extra ?? '', expression),
          expression,
        ],
      );
      return assembleStructure.fills(names, rows);
    },
    async sequences(names, signal) {
      const numbered = (await realColumns(names, signal)).filter(
        ([, , extra, expression]) => fillKind(extra ?? '', expression) === 'identity',
      );
      if (numbered.length === 0) return names.map(() => []);
      const nextValues = new Map((await rowsOf(counters, names, signal)).map(([i, next]) => [i, next]));
      const named = numbered.flatMap(([, , , expression]) => sequenceNamed(expression) ?? []);
      const states = await readSequenceStates(pool, named, signal);
      const rows = numbered.map(([i = null, column = null, , expression]) => [
        i,
        column,
        sequenceNamed(expression) ?? null,
        nextValues.get(i) ?? null,
      ]);
      return assembleStructure.sequences(names, rows, ([sequence, next], table) =>
        sequence ? states.get(sequence) : counterState(next, table),
      );
    },
    async checks(names, signal) {
      const rows = server.hasChecks ? await rowsOf(checks, names, signal) : [];
      const found = assembleStructure.checks(names, unescaped(rows, 2));
      return isMariadb ? unlessHidden(found, names, morePrivileges) : found;
    },
    async triggers(names, signal) {
      const [rows, all] = await Promise.all([rowsOf(triggers, names, signal), columnsOf(names, signal)]);
      // Other engines do with a trigger what `ON UPDATE` does.
      const stamped = new Set(all.filter(([, , extra]) => /on update/i.test(extra ?? '')).map(([i]) => i));
      const stamp = { name: 'ON UPDATE CURRENT_TIMESTAMP', event: 'before update', enforced: true };
      const found = await unlessHidden(assembleStructure.triggers(names, rows), names, /TRIGGER/);
      return found.map((own, i) => (own !== 'hidden' && stamped.has(String(i)) ? [...own, stamp] : own));
    },
  };

  /** The catalogue leaves out what belongs to a column that the account may not read. */
  const ofWholeTables =
    <T>(read: (names: TableName[], signal: AbortSignal) => Promise<(T[] | Hidden)[]>): typeof read =>
    async (names, signal) =>
      (await read(names, signal)).map((own, i) =>
        grants.hidesColumns(inFull(present(names[i]), database)) ? 'hidden' : own,
      );

  return {
    lacks: [
      'partial indexes',
      ...(isMariadb ? (['expression indexes'] as const) : []),
      ...(server.hasChecks ? [] : (['checks'] as const)),
    ],
    readers: {
      indexes: ofWholeTables(readers.indexes),
      foreignKeys: ofWholeTables(readers.foreignKeys),
      fills: ofWholeTables(readers.fills),
      sequences: ofWholeTables(readers.sequences),
      checks: ofWholeTables(readers.checks),
      triggers: readers.triggers,
    },
    async standalone(given, signal) {
      const schema = schemaOr(given?.join('.'), database);
      const { rows } = await queryOn(pool, dialect)(
        sql`SELECT 'routine', routine_name FROM information_schema.routines WHERE routine_schema = ${schema}
          UNION ALL SELECT 'sequence', table_name FROM information_schema.tables WHERE table_schema = ${schema} AND table_type = 'SEQUENCE'
            AND NOT EXISTS (SELECT 1 FROM information_schema.columns c WHERE c.table_schema = ${schema}
              AND c.column_default = CONCAT('nextval(\`', ${schema}, '\`.\`', tables.table_name, '\`)'))`,
        signal,
      );
      const found = assembleStructure.standalone(rows);
      const seesAll = (await grants.has(/ROUTINE|EXECUTE/, [schema])) || (await grants.has(/SELECT/, []));
      return seesAll ? found : { ...found, routines: 'hidden' };
    },
  };
}

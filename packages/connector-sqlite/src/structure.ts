import {
  type Cell,
  type ColumnFill,
  type SequenceState,
  type Session,
  type Sql,
  type StructureCatalog,
  sql,
  type TableName,
} from '@dq/core';
import { assembleStructure, queryOn, structureReader } from '@dq/core/connector';
import { present } from '@dq/core/support';
import { isRowid, wanted } from './catalog.js';
import { checksOf, eventOf, hasAutoincrement, indexOf } from './definitions.js';
import { dialect } from './dialect.js';

const maxRowid = 2n ** 63n - 1n;

const indexes = (names: TableName[]): Sql => sql`
  SELECT w.key, i.name, CASE WHEN i.origin = 'pk' THEN 'primary' WHEN i."unique" THEN 'unique' ELSE 'plain' END,
    c.name, c.coll = 'NOCASE' COLLATE NOCASE, d.sql, c.seqno AS place
  FROM ${wanted(names)} JOIN pragma_index_list(t.name) i JOIN pragma_index_xinfo(i.name) c ON c.key
  LEFT JOIN sqlite_schema d ON d.type = 'index' AND d.name = i.name
  UNION ALL SELECT w.key, 'rowid', 'primary', c.name, 0, NULL, 0
  FROM ${wanted(names)} JOIN pragma_table_xinfo(t.name) c WHERE t.type = 'table' AND ${isRowid} ORDER BY place`;

function indexPart(row: Cell[]): Cell[] {
  const [column = null, ignoresCase = null, create, place] = row.slice(3);
  const { parts, where } = create ? indexOf(create) : { parts: [], where: null };
  const expression = column === null ? present(parts[Number(place)]) : null;
  return [...row.slice(0, 3), 'true', where, column, expression, null, ignoresCase];
}

/**
 * Foreign keys `f` of the tables `t`, each with the column `pc` of the parent `p`. A key may spell those in any letter
 * case, and without columns means the parent's primary key.
 */
export const withForeignKeys: Sql = sql`JOIN pragma_foreign_key_list(t.name) f
  LEFT JOIN sqlite_schema p ON p.type = 'table' AND p.name = f."table" COLLATE NOCASE
  LEFT JOIN pragma_table_xinfo(p.name) pc ON coalesce(pc.name = f."to" COLLATE NOCASE, pc.pk = f.seq + 1)`;

/** Each connection chooses whether to enforce foreign keys, so the file tells only that one cannot be. */
const foreignKeys = (names: TableName[]): Sql => sql`
  SELECT w.key, 'foreign key ' || (f.id + 1), pc.name IS NOT NULL, 'main', coalesce(p.name, f."table"), 1, f."from", coalesce(pc.name, f."to", '')
  FROM ${wanted(names)} ${withForeignKeys} ORDER BY f.id, f.seq`;

const fills = (names: TableName[]): Sql => sql`
  SELECT w.key, c.name, CASE WHEN c.hidden > 1 THEN 'generated' WHEN ${isRowid} THEN 'identity' ELSE 'default' END, c.dflt_value, t.sql
  FROM ${wanted(names)} JOIN pragma_table_xinfo(t.name) c WHERE t.type = 'table' ORDER BY c.cid`;

/** An INTEGER PRIMARY KEY numbers new rows whether or not that was wanted. AUTOINCREMENT shows that it was. */
function fillsOf(names: TableName[], rows: Cell[][]): ColumnFill[][] {
  const isDeclared = (table: number): boolean =>
    hasAutoincrement(present(rows.find(([position]) => position === String(table))?.at(-1)));
  return assembleStructure
    .fills(names, rows)
    .map((own, i) =>
      own.map((fill) => (fill.kind === 'identity' ? { ...fill, implicit: !isDeclared(i) } : fill)),
    );
}

const rowids = (names: TableName[]): Sql => sql`
  SELECT w.key, c.name, t.name, t.sql FROM ${wanted(names)} JOIN pragma_table_xinfo(t.name) c WHERE t.type = 'table' AND ${isRowid}`;

/** A new row gets the number after the highest that the table has, or with AUTOINCREMENT has ever had. */
function lastNumber([, column, table, create]: Cell[]): Sql {
  const highest = sql`coalesce((SELECT max(${sql.id(present(column))}) FROM ${sql.id(present(table))}), 0)`;
  const recorded = sql`coalesce((SELECT max(seq) FROM sqlite_sequence WHERE name = ${present(table)}), 0)`;
  return hasAutoincrement(present(create))
    ? sql`SELECT max(${highest}, ${recorded})`
    : sql`SELECT ${highest}`;
}

function stateOf([table = null, create, last]: Cell[]): SequenceState {
  const advanceTo = (next: bigint): Sql =>
    hasAutoincrement(present(create))
      ? sql`DELETE FROM sqlite_sequence WHERE name = ${table}; INSERT INTO sqlite_sequence VALUES (${table}, ${next - 1n})`
      : sql`-- Only a key with AUTOINCREMENT can go on from ${next}`;
  return { next: BigInt(present(last)) + 1n, step: 1n, cached: 0n, limit: maxRowid, advanceTo };
}

const definitions = (names: TableName[]): Sql =>
  sql`SELECT w.key, t.sql FROM ${wanted(names)} WHERE t.type = 'table'`;

const checkRows = ([position = null, create]: Cell[]): Cell[][] =>
  checksOf(present(create)).map(({ name, expression }) => [position, name, expression, 'true']);

const triggers = (names: TableName[]): Sql => sql`
  SELECT w.key, g.name, g.sql FROM ${wanted(names)} JOIN sqlite_schema g ON g.type = 'trigger' AND g.tbl_name = t.name COLLATE NOCASE`;

const triggerRow = (row: Cell[]): Cell[] => [...row.slice(0, 2), ...eventOf(present(row[2])), 'true'];

export function createStructure(session: Session): StructureCatalog {
  const ask = queryOn(session, dialect);
  const read = structureReader(ask);
  return {
    // Its search indexes are virtual tables.
    lacks: ['search indexes', 'routines'],
    readers: {
      indexes: read(indexes, (names, rows) => assembleStructure.indexes(names, rows.map(indexPart))),
      foreignKeys: read(foreignKeys, assembleStructure.foreignKeys),
      fills: read(fills, fillsOf),
      async sequences(names, signal) {
        const rows: Cell[][] = [];
        for (const row of (await ask(rowids(names), signal)).rows)
          rows.push([...row, ...(await ask(lastNumber(row), signal)).rows.flat()]);
        return assembleStructure.sequences(names, rows, stateOf);
      },
      checks: read(definitions, (names, rows) => assembleStructure.checks(names, rows.flatMap(checkRows))),
      triggers: read(triggers, (names, rows) => assembleStructure.triggers(names, rows.map(triggerRow))),
    },
    standalone: async () => ({ routines: [], sequences: [] }),
  };
}

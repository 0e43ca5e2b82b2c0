import {
  type Cell,
  type ColumnInfo,
  type ColumnType,
  type ConnectContext,
  DqError,
  isTemporal,
  namesNote,
  type Session,
  type Sql,
  sql,
  type TableInfo,
  type TableName,
} from '@dq/core';
import { type Catalog, queryOn, tableEntry } from '@dq/core/connector';
import { messageOf, present } from '@dq/core/support';
import { dialect } from './dialect.js';
import { hasOffset, readColumn } from './stored.js';
import { columnType, isRespelled, keepsAnyValue, typeOfValues } from './types.js';

/** A dry run guesses from so many rows. */
const rowsToGuessFrom = 1000;

const isMain = (schema: TableName): boolean => schema.length === 0 || schema.join().toLowerCase() === 'main';

/** The tables `t` of the schema that have these exact names, with their positions `w.key`. */
export function wanted(names: TableName[]): Sql {
  const own = names.map((name) => (isMain(name.slice(0, -1)) ? name.at(-1) : null));
  return sql`json_each(${JSON.stringify(own)}) w JOIN sqlite_schema t ON t.name = w.value AND t.type IN ('table', 'view')`;
}

/** Whether column `c` of table `t` is its rowid. Any other primary key has an index. */
export const isRowid: Sql = sql`(c.pk > 0 AND t.sql NOT LIKE 'CREATE VIRTUAL%'
  AND NOT EXISTS (SELECT 1 FROM pragma_index_list(t.name) WHERE origin = 'pk'))`;

const listed = (types: string[]): Sql => sql`SELECT name, type FROM pragma_table_list
  WHERE schema = 'main' AND type IN (${sql.join(types)}) AND name NOT LIKE 'sqlite!_%' ESCAPE '!' ORDER BY name`;

/** A hidden column of a virtual table has `hidden` 1, and a generated column 2 or 3. */
const columnsOf = (names: TableName[]): Sql => sql`
  SELECT w.key, c.name, c.type, c."notnull", c.pk, ${isRowid}, t.type
  FROM ${wanted(names)} JOIN pragma_table_xinfo(t.name) c WHERE c.hidden <> 1 ORDER BY w.key, c.cid`;

type Declared = Omit<ColumnInfo, 'sql'>;

function declaredColumn([, name, native, notNull, , rowid, owner]: Cell[]): Declared {
  const type = columnType(native || (owner === 'table' ? 'ANY' : ''));
  if (rowid === '1') return { name: present(name), type: { ...type, loose: false }, nullable: false };
  return { name: present(name), type, nullable: notNull === '0' };
}

/** SQLite lets a primary key hold many NULLs, one time in two spellings, or both 1 and `1`. */
function keyOf(rows: Cell[][], columns: ColumnInfo[]): TableInfo['key'] {
  const places = rows.map(([, , , , place]) => Number(place));
  const parts = places.flatMap((_, i) => columns[places.indexOf(i + 1)] ?? []);
  const enforced = parts.every(
    ({ nullable, type }) => !nullable && !isRespelled(type.kind) && !keepsAnyValue(type),
  );
  return parts.length ? { columns: parts.map(({ name }) => name), enforced } : undefined;
}

export function createCatalog(
  session: Session,
  { dryRun, log }: Pick<ConnectContext, 'dryRun' | 'log'>,
): Catalog {
  const ask = queryOn(session, dialect);

  /** Only the values tell the type of an expression, or of a column that was declared without one. */
  async function withTypes(from: Sql, declared: Declared[], signal: AbortSignal): Promise<TableInfo> {
    const unknown = declared.filter(({ type }) => type.kind === 'other');
    const classes = unknown.map(({ name }) => sql`group_concat(DISTINCT typeof(${sql.id(name)}))`);
    const scanOf = (rows: Sql): Sql => sql`SELECT ${sql.join(classes)} FROM ${rows}`;
    const scan = scanOf(dryRun ? sql`(SELECT * FROM ${from} LIMIT ${rowsToGuessFrom})` : from);
    if (unknown.length) log?.(scan.render(dialect));
    const [found = []] = unknown.length ? (await ask(scan, signal)).rows : [];
    const typeOf = (column: Declared): ColumnType =>
      unknown.includes(column)
        ? typeOfValues(found[unknown.indexOf(column)]?.split(',') ?? [], column.type.native)
        : column.type;
    return {
      from,
      columns: declared.map((column) => {
        const type = typeOf(column);
        return {
          ...column,
          type,
          sql: readColumn(column.name, type),
          ...(isTemporal(type) && { hasOffset: hasOffset(column.name) }),
        };
      }),
      ...(dryRun && unknown.length > 0 && { provisional: { scans: [scanOf(from)] } }),
    };
  }

  /** A primary key that is NULL in several rows does not tell them apart, so comparisons must not pair by it. */
  async function withKey(table: TableInfo, key: TableInfo['key'], signal: AbortSignal): Promise<TableInfo> {
    const open = table.columns.filter(({ name, nullable }) => nullable && key?.columns.includes(name));
    if (open.length === 0 || dryRun) return { ...table, key };
    const isNull = sql.or(open.map(({ name }) => sql`${sql.id(name)} IS NULL`));
    const search = sql`SELECT 1 FROM ${table.from} WHERE ${isNull} LIMIT 2`;
    log?.(search.render(dialect));
    if ((await ask(search, signal)).rows.length < 2) return { ...table, key };
    return { ...table, scope: [{ kind: 'reading', text: 'its primary key holds NULLs, and is not used' }] };
  }

  return {
    async listTables(schema = [], signal) {
      if (!isMain(schema)) return [];
      const { rows } = await ask(listed(['table', 'view', 'virtual']), signal);
      return rows.map(([name, type]) => tableEntry([...schema, name], type === 'view'));
    },
    async leftOut(signal) {
      const names = (await ask(listed(['shadow']), signal)).rows.map(([name]) => present(name));
      return namesNote('left_out', 'table', names, 'the storage of a virtual table');
    },
    async describe(names, signal) {
      const { rows } = await ask(columnsOf(names), signal).catch((cause: unknown) => {
        if (signal.aborted || !/no such module/.test(messageOf(cause))) throw cause;
        throw new DqError(
          `This virtual table needs an extension that dq lacks (${messageOf(cause)}). Leave it out, or copy its rows into a table.`,
          { cause },
        );
      });
      const tables: (TableInfo | undefined)[] = [];
      for (const [i, name] of names.entries()) {
        const own = rows.filter(([position]) => position === String(i));
        const table = own.length
          ? await withTypes(sql.id(present(name.at(-1))), own.map(declaredColumn), signal)
          : undefined;
        tables.push(table && (await withKey(table, keyOf(own, table.columns), signal)));
      }
      return tables;
    },
    async describeQuery(from, signal) {
      const { columns, types } = await ask(sql`SELECT * FROM ${from} LIMIT 0`, signal);
      return withTypes(
        from,
        columns.map((name, i) => ({ name, type: columnType(present(types?.[i])) })),
        signal,
      );
    },
  };
}

import { type ColumnInfo, type Session, type Sql, sql, type TableInfo, type TableName } from '@dq/core';
import { type Catalog, onlyVisibleTables, queryOn, tableEntry } from '@dq/core/connector';
import { batches, present, splitList, tokenize, unquote } from '@dq/core/support';
import { dialect } from './dialect.js';
import { type Account, type Ask, findTables, type StoredTable, scopeOf } from './reading.js';
import { columnType, lexicon, unwrap } from './types.js';

const tablesAtOnce = 4;

/** Unlike `system.columns`, `DESCRIBE` refuses an account that is granted only some of the columns. */
async function columnsOf(ask: Ask, relation: Sql): Promise<ColumnInfo[]> {
  const rows = await ask(sql`DESCRIBE TABLE ${relation}`);
  return rows
    .filter(([, , fill]) => fill !== 'EPHEMERAL')
    .map(([name, native]) => ({
      name: present(name),
      type: columnType(present(native)),
      nullable: unwrap(present(native)).nullable,
    }));
}

/** A sorting key may repeat. It names a row only where the engine replaces rows by it. */
function keysOf(
  { engine, sortingKey }: StoredTable,
  columns: ColumnInfo[],
): Pick<TableInfo, 'key' | 'sortedBy'> {
  // The server keeps the brackets of `ORDER BY (id)`.
  const parts = splitList(sortingKey, lexicon).map((part) =>
    tokenize(part.replace(/^\((.*)\)$/s, '$1'), lexicon)
      .map(unquote)
      .join(''),
  );
  const isColumn = (part: string): boolean => columns.some(({ name }) => name === part);
  const namesRows = engine.endsWith('ReplacingMergeTree') && parts.every(isColumn);
  return {
    key: namesRows ? { columns: parts, enforced: false } : undefined,
    sortedBy: parts.slice(0, 1).find(isColumn),
  };
}

export function createCatalog(session: Session, account: Account): Catalog {
  const query = queryOn(session, dialect);
  const askWith =
    (signal: AbortSignal): Ask =>
    async (statement) =>
      (await query(statement, signal)).rows;

  async function describe(ask: Ask, wanted: TableName): Promise<TableInfo | undefined> {
    if (wanted.length > 2) return undefined;
    const [database, name] = [wanted.at(-2) ?? account.database, present(wanted.at(-1))];
    const [table] = await findTables(ask, sql`database = ${database} AND name = ${name}`);
    if (!table) return undefined;
    const from = sql.id(database, name);
    const columns = await columnsOf(ask, from);
    return {
      from,
      columns,
      ...keysOf(table, columns),
      estimatedRows: table.rows === null ? undefined : Number(table.rows),
      scope: await scopeOf(ask, from, table, account),
    };
  }

  return {
    leftOut: async () => [onlyVisibleTables],
    async listTables(schema, signal) {
      // A materialised view keeps its rows in an inner table.
      const filter = sql`database = ${schema?.at(-1) ?? account.database} AND NOT startsWith(name, '.inner')`;
      const tables = await findTables(askWith(signal), filter);
      return tables.map(({ database, name, engine, rows }) =>
        tableEntry(schema ? [database, name] : [name], engine.endsWith('View'), rows),
      );
    },
    async describe(names, signal) {
      const tables: (TableInfo | undefined)[] = [];
      for (const some of batches(names, tablesAtOnce))
        tables.push(...(await Promise.all(some.map((name) => describe(askWith(signal), name)))));
      return tables;
    },
    async describeQuery(from, signal) {
      const ask = askWith(signal);
      const columns = await columnsOf(ask, sql`(SELECT * FROM ${from})`);
      return { from, columns, scope: await scopeOf(ask, from, from.render(dialect), account) };
    },
  };
}

import {
  type Database,
  exactOf,
  type Run,
  type Sql,
  type SqlValue,
  sql,
  type Table,
  type TableName,
} from '@dq/core';
import { createStored, openStored, requireColumns, writerOf } from '@dq/core/connector';
import { batches, findByName } from '@dq/core/support';
import pRetry from 'p-retry';
import { type Layout, type Row, text } from './layout.js';

const keysPerDelete = 200;

type Write = NonNullable<Database['write']>;

const has = ({ columns }: Table, column: string): boolean =>
  findByName(columns, column, (each) => each.name) !== undefined;

/** Gives a table of 0.1.0 the column `scope`. A role that may not alter it gets it back as it was. */
async function addScope(stored: Table, write: Write, name: TableName): Promise<Table> {
  const { database } = stored;
  const native = database.dialect.nativeType?.(text);
  if (!native) return stored;
  // Some engines need the word COLUMN, and others refuse it.
  const add = (words: string): Promise<void> =>
    write([sql`ALTER TABLE ${sql.id(...name)} ${sql.raw(words)} ${sql.id('scope')} ${sql.raw(native)}`]);
  await add('ADD COLUMN')
    .catch(() => add('ADD'))
    .catch(() => {});
  return openStored(database, name, 'dq_altered');
}

function replacing(rows: Row[], former: Row[], stored: Table, name: TableName, layout: Layout): Sql[] {
  const { dialect } = stored.database;
  const table = sql.id(...name);
  const literal = (row: Row, column: string): SqlValue => {
    const cell = row[column] ?? null;
    // PostgreSQL's text cannot hold a NUL.
    return cell === null ? null : dialect.typed(cell.replaceAll('\0', '\ufffd'), stored.column(column).type);
  };
  const keys = new Map(
    [...rows, ...former].map((row) => [JSON.stringify(layout.replacedBy.map((column) => row[column])), row]),
  );
  const matches = [...keys.values()].map((row) =>
    sql.and(
      layout.replacedBy.map(
        (column) => sql`${exactOf(stored, stored.column(column))} = ${literal(row, column)}`,
      ),
    ),
  );
  const columns = Object.keys(layout.columns).filter((column) => has(stored, column));
  const names = columns.map((column) => sql.id(stored.column(column).name));
  const values = rows.map((row) => columns.map((column) => literal(row, column)));
  return [
    ...batches(matches, keysPerDelete).map((batch) => sql`DELETE FROM ${table} WHERE ${sql.or(batch)}`),
    ...dialect.insert(table, names, values),
  ];
}

/** Creates the table if need be, and then replaces the run's rows, all or none. */
export async function store(
  run: Run,
  database: Database,
  given: TableName,
  layout: Layout,
  signal: AbortSignal,
): Promise<void> {
  const write = writerOf(database);
  const name = layout.tableName(given);
  const found = await openStored(database, name, 'dq_found').catch(() =>
    createStored(database, name, layout),
  );
  requireColumns(
    found,
    name,
    Object.keys(layout.columns).filter((column) => column !== 'scope'),
  );
  const stored = has(found, 'scope') ? found : await addScope(found, write, name);
  const rows = await layout.rows(run, stored);
  const fitted = has(stored, 'scope') ? rows : rows.map(layout.withoutScope);
  const statements = replacing(fitted, await layout.formerRows(run, stored), stored, name, layout);
  // Runs that write at once can deadlock. The pauses are random, so that the losers do not meet again.
  await pRetry(() => write(statements), { retries: 5, minTimeout: 20, randomize: true, signal });
}

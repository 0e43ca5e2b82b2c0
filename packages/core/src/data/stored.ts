import type { TypeShape } from '../contracts/column-type.js';
import type { Database, Table } from '../contracts/table.js';
import { formatTableName, type TableName } from '../sql/table-name.js';
import { sql } from '../sql/tag.js';
import { DqError, messageOf } from '../support/errors.js';
import { findByName } from '../support/nearest.js';

/** A table that dq writes to. */
export interface StoredLayout {
  columns: Record<string, TypeShape>;
  key?: string[];
}

export function writerOf({ write, name, type }: Database): NonNullable<Database['write']> {
  if (!write) throw new DqError(`${name} is a ${type} connection, which dq cannot write to.`);
  return write;
}

/** Goes by a query, because a look-up by name is remembered and would not see the table once it is made. */
export function openStored(database: Database, name: TableName, attempt: string): Promise<Table> {
  return database.open({
    query: sql`SELECT * FROM ${sql.id(...name)} ${sql.raw(attempt)}`.render(database.dialect),
  });
}

/** Each step is a transaction of its own, since some engines commit at every `CREATE`. */
export async function createStored(
  database: Database,
  name: TableName,
  layout: StoredLayout,
): Promise<Table> {
  const write = writerOf(database);
  const { nativeType } = database.dialect;
  if (!nativeType) throw new DqError(`dq cannot create a table through ${database.type}.`);
  const statement = database.dialect.createTable({
    table: sql.id(...name),
    columns: Object.entries(layout.columns).map(([name, shape]) => ({
      name,
      native: nativeType(shape),
      notNull: layout.key?.includes(name),
    })),
    key: layout.key,
  });
  const createTable = (): Promise<unknown> => write([statement]).catch((error) => error);
  let refusal = await createTable();
  if (refusal && name.length > 1) {
    await write([sql`CREATE SCHEMA ${sql.id(...name.slice(0, -1))}`]).catch(() => {});
    refusal = await createTable();
  }
  // A refusal does not matter if another run has just made the table.
  return openStored(database, name, 'dq_created').catch((error: unknown) => {
    const cause = refusal ?? error;
    throw new DqError(`Cannot create ${formatTableName(name)}: ${messageOf(cause)}`, { cause });
  });
}

export function requireColumns({ columns }: Table, name: TableName, wanted: string[]): void {
  const missing = wanted.filter((column) => !findByName(columns, column, (each) => each.name));
  if (missing.length === 0) return;
  throw new DqError(
    `${formatTableName(name)} lacks the columns ${missing.join(', ')}. Add them, or name a new table.`,
  );
}

import type { ScopeNote } from '../contracts/scope.js';
import type { Database } from '../contracts/table.js';
import { formatTableName } from '../sql/table-name.js';
import { sql } from '../sql/tag.js';
import { messageOf } from '../support/errors.js';
import { groupBy } from '../support/lists.js';
import type { Probe } from './probes.js';

/** Something that a verdict on a connection cannot see or promise. */
export interface VerdictLimit {
  /** `refused`, `snapshots`, `hash`, `tables`, or the name of a scope's note, such as `masked_columns`. */
  name: string;
  message: string;
  /** Set where it is true of some tables only. */
  tables?: string[];
}

/** On some warehouses, each table costs a request. */
const maxTables = 500;

const fromNote = (note: ScopeNote): VerdictLimit => ({
  name: note.kind === 'leniency' ? note.name : note.kind,
  message: note.text,
});

const fromRefusal = (error: unknown): VerdictLimit[] => [{ name: 'refused', message: messageOf(error) }];

async function limitsOfTable(database: Database, name: string): Promise<VerdictLimit[]> {
  const table = await database.open({ table: name });
  // Some servers tell of a missing grant or a row policy only when a statement names the table.
  const columns = sql.join(table.columns.map((column) => sql.id(column.name)));
  if (!database.warehouse) await database.query(sql`SELECT ${columns} ${table.rows(sql`1 = 0`)}`);
  return (table.scope ?? []).map(fromNote);
}

async function limitsOfTables(database: Database): Promise<VerdictLimit[]> {
  const names = (await database.listTables()).map(({ name }) => formatTableName(name));
  const found = await Promise.all(
    names.slice(0, maxTables).map(async (table) => {
      const limits = await limitsOfTable(database, table).catch(fromRefusal);
      return limits.map((limit) => ({ ...limit, table }));
    }),
  );
  const alike = [...groupBy(found.flat(), ({ message }) => message).values()];
  const limits = alike.flatMap((group): VerdictLimit[] => {
    const tables = group.map(({ table }) => table);
    return group.slice(0, 1).map(({ name, message }) => ({ name, message, tables }));
  });
  if (names.length <= maxTables) return limits;
  const message = `only the first ${maxTables} of ${names.length} tables were examined for limits`;
  return [...limits, { name: 'tables', message }];
}

/** What limits a verdict on a connection, given its probes. It reads no table's rows. */
export async function findVerdictLimits(database: Database, probes: Probe[]): Promise<VerdictLimit[]> {
  const limits = await database.leftOut().then((notes) => notes.map(fromNote), fromRefusal);
  // A file has no grants or policies, and opening one may read all of it.
  if (database.origin.path === undefined) {
    limits.push(...(await limitsOfTables(database).catch(fromRefusal)));
    if (!database.hasSnapshots)
      limits.push({
        name: 'snapshots',
        message: 'no snapshots, so a write during a diff may be seen by one statement and not by the next',
      });
  }
  const hashes = Object.keys(database.dialect.hashes ?? {});
  if (!probes.some(({ name, status }) => hashes.includes(name) && status === 'pass'))
    limits.push({
      name: 'hash',
      message: 'no hash that other engines share, so a diff with one of them streams every row',
    });
  return limits;
}

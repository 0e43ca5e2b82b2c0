import { createHash } from 'node:crypto';
import { type Database, type HashName, type Sql, sql, type Table, textOf } from '@dq/core';
import { LinkError } from '@dq/core/support';
import { type Both, foldEmpty, type Side, sides } from '@dq/equality';
import type { ComparedColumn, RowsPlan } from '../rows/plan.js';

const known = "è😀|\\'";
const proofs = new WeakMap<Database, Map<HashName, Promise<boolean>>>();

/** Kinds whose text has no `|`, no backslash and no `~`. */
const separatorFree = [
  'boolean',
  'integer',
  'decimal',
  'float',
  'date',
  'time',
  'timestamp',
  'uuid',
  'binary',
];

const midnight = ' 00:00:00';

const isDateAndTimestamp = ({ source, target, zones }: ComparedColumn['equality']): boolean =>
  !zones && [source.kind, target.kind].toSorted().join() === 'date,timestamp';

/** One text for some columns of a row, in which no value can imitate the separator or NULL. */
export function encodeRow(table: Table, columns: ComparedColumn[], side: Side, prefix = ''): Sql {
  const cells = columns.map((column) => {
    const text = foldEmpty(table, textOf(table, column[side]), column.equality);
    const escaped = separatorFree.includes(column.equality[side].kind)
      ? text
      : sql`REPLACE(REPLACE(${text}, '~', '~~'), '|', '~!')`;
    if (!isDateAndTimestamp(column.equality)) return [sql`COALESCE(${escaped}, '~N')`];
    // A date is written as its midnight, and so its NULL ends in that too.
    return column.equality[side].kind === 'date'
      ? [sql`COALESCE(${escaped}, '~N')`, sql`${midnight}`]
      : [sql`COALESCE(${escaped}, ${`~N${midnight}`})`];
  });
  return table.database.dialect.concat([
    sql`${`${prefix}:`}`,
    ...cells.flatMap((texts) => [...texts, sql`'|'`]),
  ]);
}

function proves(table: Table, name: HashName): Promise<boolean> {
  const { database } = table;
  const { dialect } = database;
  const hash = dialect.hashes?.[name];
  if (!hash) return Promise.resolve(false);
  const done = proofs.get(database) ?? new Map<HashName, Promise<boolean>>();
  proofs.set(database, done);
  const expected = String(BigInt(`0x${createHash(name).update(known).digest('hex').slice(-15)}`));
  // An aggregate over no rows gives the one row that not every engine can select without a table.
  const statement = sql`SELECT ${hash(sql`${known}`)} AS dq_digest, ${dialect.count(sql`*`)} AS dq_rows ${table.rows(sql`1 = 0`)}`;
  const proof =
    done.get(name) ??
    database.query(statement).then(
      ([row]) => row?.[0] === expected,
      (error: unknown) => {
        // An engine may lack the function, or the user the right to call it.
        if (error instanceof LinkError) throw error;
        return false;
      },
    );
  done.set(name, proof);
  return proof;
}

/** Hashes text as a side's engine does. */
export type Hasher = (side: Side, text: Sql) => Sql;

/** A hash function that both engines have, and that both get right on a known value. */
export async function agreeOnHash(tables: Both<Table>): Promise<Hasher | undefined> {
  for (const name of ['md5', 'sha256'] as const) {
    const proven = await Promise.all(sides.map((side) => proves(tables[side], name)));
    if (proven.every(Boolean))
      return (side, text) => tables[side].database.dialect.hashes?.[name]?.(text) ?? text;
  }
  return undefined;
}

/** Hashes some columns of a row. */
export type RowHasher = (side: Side, columns: ComparedColumn[]) => Sql;

/** The engine's own hash, where both sides have the same engine and types. */
export function nativeRowHash({ tables, columns }: RowsPlan): RowHasher | undefined {
  const { dialect } = tables.source.database;
  const { rowHash } = dialect;
  const alike = columns.every(({ equality }) => equality.sameType);
  if (rowHash && alike && dialect === tables.target.database.dialect) {
    return (side, some) =>
      rowHash(
        some.map((column) => column[side].sql),
        some.map((column) => column[side].type),
      );
  }
  return undefined;
}

/** Between two servers of one engine, long floats agree already, and cost less. */
function withShortFloat(tables: Both<Table>, column: ComparedColumn, side: Side): ComparedColumn {
  const { shortFloat } = tables[side].database.dialect;
  const own = column[side];
  const isSameEngine = tables.source.database.type === tables.target.database.type;
  if (!shortFloat || own.type.kind !== 'float' || isSameEngine) return column;
  return { ...column, [side]: { ...own, text: shortFloat(own.sql, own.type) } };
}

/** The native hash, else a digest of canonical text. */
export async function chooseRowHash(plan: RowsPlan): Promise<RowHasher | undefined> {
  const { tables } = plan;
  const native = nativeRowHash(plan);
  if (native) return native;
  const hash = await agreeOnHash(tables);
  if (!hash) return undefined;
  return (side, some) => {
    const columns = some.map((column) => withShortFloat(tables, column, side));
    return hash(side, encodeRow(tables[side], columns, side));
  };
}

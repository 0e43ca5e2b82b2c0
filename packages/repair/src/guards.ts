import { type Cell, type Column, isTemporal, type Kind, type Sql, sql, textOf } from '@dq/core';
import { present } from '@dq/core/support';
import type { Target, TargetColumn } from './target.js';
import { withoutZeros } from './values.js';

/** Kinds on which every engine's `=` is exact. */
const exactKinds: Kind[] = [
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

export const comparesExactly = ({ type }: Column): boolean => exactKinds.includes(type.kind);

export const storedOf = ({ stored }: TargetColumn): Column => present(stored);

/** A cell of the target as canonical text. A decimal may have been read with its final zeros. */
export const canonical = ({ target }: TargetColumn, cell: string): string =>
  target.type.kind === 'decimal' ? withoutZeros(cell) : cell;

/** Gives the test that a column still holds the very cell that was judged. */
function cellGuard({ table, repair, render, key }: Target, column: TargetColumn): (cell: Cell) => string {
  const { target: read, stored } = column;
  const isAsStored = read.type === stored?.type && !read.text;
  const { comparisons } = repair;
  if (comparisons) {
    const { sql: value, type } =
      stored && !column.calculated ? { ...stored, sql: sql.id(stored.name) } : read;
    return (cell) => render(cell === null ? sql`${value} IS NULL` : comparisons.holds(value, cell, type));
  }
  const isNull = render(sql`${read.sql} IS NULL`);
  const equals = render(sql`${sql.id(stored?.name ?? read.name)} = `);
  const textEquals = render(sql`${textOf(table, read)} = `);
  const isExact = isAsStored && comparesExactly(read);
  // An index serves the key's own `=`, which may find more rows than one.
  const findsByIndex = isAsStored && key.includes(column) && read.type.kind === 'text';
  return (cell) => {
    if (cell === null) return isNull;
    // A strict session refuses to read a date that the calendar lacks.
    const isReadable = findsByIndex || (isExact && !(isTemporal(read.type) && cell.includes('-00')));
    const value = isReadable ? repair.value(canonical(column, cell), read.type) : undefined;
    if (value && isExact) return equals + render(value);
    const sameText = textEquals + repair.literal(canonical(column, cell));
    return value ? `${equals}${render(value)} AND ${sameText}` : sameText;
  };
}

/** Gives the test that finds a row as it was judged, and within the target's filters. */
export function rowGuard(target: Target): (cells: Cell[]) => string {
  const guards = target.columns
    .filter(({ redacted }) => !redacted)
    .map((column) => ({ position: column.position, guard: cellGuard(target, column) }));
  const filters = [...target.table.where, ...target.table.conditions]
    .map((filter) => ` AND ${target.render(filter)}`)
    .join('');
  return (cells) =>
    guards.map(({ position, guard }) => guard(cells[position] ?? null)).join(' AND ') + filters;
}

/** For each foreign key that points at the table: the test that no row refers to this one, so that nothing cascades. */
export function referrerGuards({ table, facts, render }: Target): { references: string[]; guard: string }[] {
  return facts.referrers.map((referrer) => {
    const own = referrer.columns.map((name) => sql.id(name));
    const child = sql.id(...referrer.table);
    // Some engines let a statement read the table that it changes only through a copy.
    const isSelf = referrer.table.join('\0') === facts.name.join('\0');
    const rows = isSelf ? sql`(SELECT DISTINCT ${sql.join(own)} FROM ${table.from})` : child;
    const pairs = own.map(
      (name, i): Sql => sql`dq_child.${name} = ${table.from}.${sql.id(present(referrer.references[i]))}`,
    );
    const guard = render(
      sql` AND NOT EXISTS (SELECT 1 FROM ${rows} dq_child WHERE ${sql.join(pairs, ' AND ')})`,
    );
    return { references: referrer.references, guard };
  });
}

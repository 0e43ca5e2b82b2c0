import { type Sql, sql } from '@dq/core';
import { dialect } from '../dialect.js';

/** A value that has no members. */
export interface Leaf {
  /** The type that DuckDB gives it, after `convert`. */
  native: string;
  /** What tells it from other leaves of that type, such as a duration's unit. */
  label?: string;
  /** Gives the value that a stored one stands for. */
  convert?(stored: Sql): Sql;
  /** What it holds that DuckDB cannot read exactly. */
  unreadable?: string;
  isInt96?: boolean;
}

interface Group {
  of: 'list' | 'map' | 'struct';
  /** A list's element, a map's key and value, or a struct's fields. */
  members: { name: string; shape: Shape }[];
}

/** What a Parquet field holds. */
export type Shape = Leaf | Group;

/** The type of a column in which its writer saw only NULLs. */
export const noType = '"NULL"';

export const leavesOf = (shape: Shape): Leaf[] =>
  'of' in shape ? shape.members.flatMap((member) => leavesOf(member.shape)) : [shape];

export const mapLeaves = (shape: Shape, change: (leaf: Leaf) => Leaf): Shape =>
  'of' in shape
    ? {
        ...shape,
        members: shape.members.map((member) => ({ ...member, shape: mapLeaves(member.shape, change) })),
      }
    : change(shape);

export function nativeType(shape: Shape): string {
  if (!('of' in shape)) return shape.native;
  const types = shape.members.map((member) => nativeType(member.shape));
  if (shape.of === 'list') return `${types}[]`;
  if (shape.of === 'map') return `MAP(${types.join(', ')})`;
  return `STRUCT(${shape.members.map(({ name }, i) => `${dialect.quote(name)} ${types[i]}`).join(', ')})`;
}

/** The same for two shapes only if their stored values mean the same. */
export const labelOf = (shape: Shape): string =>
  nativeType(mapLeaves(shape, (leaf) => ({ native: leaf.label ?? leaf.native })));

/** `shape`, with the types of `other` where it has none. */
export function fillTypes(shape: Shape, other: Shape | undefined): Shape {
  if (!other) return shape;
  if (!('of' in shape)) return shape.native === noType ? other : shape;
  if (!('of' in other)) return shape;
  const members = shape.members.map((member, i) => ({
    ...member,
    shape: fillTypes(member.shape, other.members[i]?.shape),
  }));
  return { ...shape, members };
}

/** A stored value with each of its leaves converted. */
export function convertValue(stored: Sql, shape: Shape, depth = 0): Sql {
  if (!('of' in shape)) return shape.convert?.(stored) ?? stored;
  if (!leavesOf(shape).some((leaf) => leaf.convert)) return stored;
  const item = sql.raw(`dq_stored${depth}`);
  const membersOf = (parent: Sql): Sql[] =>
    shape.members.map(
      ({ name, shape: own }) =>
        sql`${name}: ${convertValue(sql`struct_extract(${parent}, ${name})`, own, depth + 1)}`,
    );
  if (shape.of === 'struct')
    return sql`CASE WHEN ${stored} IS NOT NULL THEN {${sql.join(membersOf(stored))}} END`;
  if (shape.of === 'map')
    return sql`map_from_entries(list_transform(map_entries(${stored}), lambda ${item}: {${sql.join(membersOf(item))}}))`;
  const element = shape.members.map((member) => convertValue(item, member.shape, depth + 1));
  return sql`list_transform(${stored}, lambda ${item}: ${sql.join(element)})`;
}

import type { ColumnType } from '../contracts/column-type.js';
import type { Column, Table } from '../contracts/table.js';
import { parseTableName } from '../sql/table-name.js';
import { findByName } from '../support/nearest.js';

/** A name such as `properties.mag`, taken apart. */
export interface MemberPath {
  parent: Column;
  keys: string[];
}

/** Text counts, since a CSV file and MariaDB keep JSON in it. */
const mayHaveMembers = ({ kind }: ColumnType): boolean => ['json', 'nested', 'text'].includes(kind);

function keysIn(text: string): string[] | undefined {
  try {
    return parseTableName(text);
  } catch {
    return undefined;
  }
}

/** A column that is really named so comes first, and then the one with the longest name. */
export function pathOf(columns: Column[], name: string): MemberPath | undefined {
  const find = (wanted: string): Column | undefined => findByName(columns, wanted, (column) => column.name);
  if (!name.includes('.') || find(name)) return undefined;
  for (const { index } of [...name.matchAll(/\./g)].reverse()) {
    const parent = find(name.slice(0, index));
    const keys = parent && mayHaveMembers(parent.type) && keysIn(name.slice(index + 1));
    if (keys) return { parent, keys };
  }
  return undefined;
}

/** Gives nothing for a column, or for a member that `reach` did not find or the engine cannot read. */
export function reachedMember(table: Table, name: string): Column | undefined {
  try {
    const found = table.column(name);
    return found.memberOf ? found : undefined;
  } catch {
    return undefined;
  }
}

/** Longer text is SQL or a value. */
const maxNameLength = 500;

/**
 * Every text in a check's options that could name a member, so that no check has to declare them. One that is
 * excluded is still compared as a part of its column, and must not count as left out.
 */
export function dottedNames(value: unknown): string[] {
  if (typeof value === 'string') return value.includes('.') && value.length <= maxNameLength ? [value] : [];
  if (Array.isArray(value)) return value.flatMap(dottedNames);
  const isPlain = typeof value === 'object' && value && Object.getPrototypeOf(value) === Object.prototype;
  return isPlain
    ? Object.entries(value)
        .filter(([key]) => key !== 'exclude')
        .flatMap(dottedNames)
    : [];
}

import { type Column, DqError, exactOf, exactText, isExact, type Sql, sql, type Table } from '@dq/core';
import { isNarrow } from './numbers.js';
import { familyOf } from './operands.js';

/** One column of a reference, on one side. */
interface KeyPart {
  stored: Column;
  /** Compares with the other side's in one engine. */
  native: Sql;
  /** Canonical text, which `normalise` makes comparable between engines. */
  text: Sql;
  /** In DuckDB's SQL: gives equal values the same form. */
  normalise(text: Sql): Sql;
}

export interface KeyPair {
  own: KeyPart;
  other: KeyPart;
}

const readLike = async (table: Table, column: Column, like: Column): Promise<Column> => {
  const family = familyOf(like.type);
  return family ? table.interpret(column, family) : column;
};

/** Pairs a column with the one that it refers to. A column without a type is read as the other's. */
export async function pairKeys(
  source: Table,
  name: string,
  target: Table,
  targetName: string,
): Promise<KeyPair> {
  const [ownStored, otherStored] = [source.column(name), target.column(targetName)];
  const [own, other] = await Promise.all([
    readLike(source, ownStored, otherStored),
    readLike(target, otherStored, ownStored),
  ]);
  const [family, otherFamily] = [own, other].map(({ type }) => familyOf(type) ?? type.kind);
  const kinds = [own.type.kind, other.type.kind];
  // A number or a UUID may be kept as text on one side. Other types have no one spelling to look for.
  const spelled =
    kinds.includes('text') && [own, other].some(({ type }) => isExact(type) || type.kind === 'uuid');
  if (family !== otherFamily && !spelled) {
    throw new DqError(
      `${own.name} is ${own.type.native}, but ${other.name} is ${other.type.native}. Cast one in a query.`,
    );
  }
  const partOf = (table: Table, column: Column, stored: Column): KeyPart => {
    const canonical = table.database.dialect.text(column.sql, column.type);
    const text = kinds.includes('uuid') && column.type.kind === 'text' ? sql`LOWER(${canonical})` : canonical;
    const normalise = (cell: Sql): Sql => {
      if (isNarrow(column.type)) return sql`CAST(CAST(CAST(${cell} AS REAL) AS VARCHAR) AS DOUBLE)`;
      if (kinds.includes('float')) return sql`CAST(${cell} AS DOUBLE)`;
      return family === 'timestamp' ? sql`regexp_replace(${cell}, ' 00:00:00$', '')` : cell;
    };
    return {
      stored,
      text,
      normalise,
      native: family === otherFamily ? exactOf(table, column) : exactText(table, text, column.type),
    };
  };
  return {
    own: partOf(source, own, ownStored),
    other: partOf(target, other, otherStored),
  };
}

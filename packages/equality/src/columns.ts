import {
  type CheckNeeds,
  type Column,
  type ColumnInfo,
  type ColumnType,
  exactOf,
  exactText,
  isExact,
  isTemporal,
  type Sql,
  sql,
  type Table,
  textOf,
} from '@dq/core';
import { leadingZero, printedAs } from './numbers.js';
import { describePair, type Equality, meetsBytes, typeAgainst } from './pair.js';
import { type Both, both, onBoth, otherSide } from './sides.js';

// Everything here is SQL for the engines that hold the tables.

/** Declares what `readPair` will need for these pairs. A pair's own `readAs` replaces the usual one. */
export function pairNeeds(pairs: (Both<ColumnInfo> & Partial<Pick<Equality, 'readAs'>>)[]): CheckNeeds {
  const columns = both((side) =>
    pairs.flatMap((pair) => {
      const as = (pair.readAs ?? describePair(pair).readAs)[side];
      return as ? [{ name: pair[side].name, as }] : [];
    }),
  );
  return { columns: columns.source, target: { columns: columns.target } };
}

const asText = (column: Column, text: Sql): Column => ({
  ...column,
  type: { kind: 'text', native: '' },
  sql: text,
  text,
});

/** Equal texts prove equal values, so the text `cafe` must not read like the bytes CA FE. It gets quotes. */
function apartFromHex(table: Table, column: Column): Column {
  const { regex, concat } = table.database.dialect;
  const text = textOf(table, column);
  const pattern = `^'|^([0-9a-f][0-9a-f])+${regex?.flavour.end}`;
  const test =
    regex && (regex.accepts?.(pattern) ?? true) ? regex.matches(text, pattern) : sql`${text} IS NOT NULL`;
  return asText(
    column,
    sql`CASE WHEN ${test} THEN ${concat([sql`${"'"}`, text, sql`${"'"}`])} ELSE ${text} END`,
  );
}

/** An untyped column as numbers. A cell that the judge takes for no number has no value here either. */
function numbersOf(table: Table, stored: Column, read: Column, other: ColumnType): Column {
  const { regex } = table.database.dialect;
  const typed = { ...read, type: { ...read.type, guessed: true } };
  if (!regex || other.notation === 'zerofill') return typed;
  if (stored.type.quoted) {
    const printed =
      other.scale === undefined && other.kind === 'decimal'
        ? '-?(0|[1-9][0-9]*)([.][0-9]+)?'
        : printedAs(other);
    const isNumber = regex.matches(stored.sql, `^(${printed})${regex.flavour.end}`);
    return { ...typed, sql: sql`CASE WHEN ${isNumber} THEN ${read.sql} END`, text: stored.sql };
  }
  // Most numbers start with a digit from 1 to 9, and are spared the search.
  const isNumber = sql`${stored.sql} >= '1' OR NOT ${regex.matches(stored.sql, leadingZero)}`;
  return { ...typed, sql: sql`CASE WHEN ${isNumber} THEN ${read.sql} END` };
}

/** An untyped column as points in time. These keep six digits, so a cell with more has no value. */
function timesOf(table: Table, stored: Column, read: Column, other: ColumnType): Column {
  const { regex, byteLength } = table.database.dialect;
  if (!regex || !isTemporal(other) || (other.precision ?? 0) > 6) return read;
  const isShort = byteLength
    ? sql`${byteLength(stored.sql)} <= ${'2024-01-31 08:00:00.123456'.length}`
    : sql`1 = 0`;
  const isExactTime = sql`${isShort} OR NOT ${regex.matches(stored.sql, '[.][0-9]{6}0*[1-9]')}`;
  return { ...read, sql: sql`CASE WHEN ${isExactTime} THEN ${read.sql} END` };
}

/** A JSON string is text, which equals a boolean only as a database's text does: `"yes"` does not. */
function booleansOfText(stored: Column, read: Column): Column {
  const isPrinted = sql`LOWER(${stored.sql}) IN ('true', 'false', 't', 'f', '1', '0')`;
  return {
    ...read,
    sql: sql`CASE WHEN ${isPrinted} THEN ${read.sql} END`,
    text: sql`CASE WHEN ${isPrinted} THEN ${read.text ?? stored.sql} ELSE ${stored.sql} END`,
  };
}

/** The two columns, each read in the way that suits the other: an untyped one as its counterpart's type. */
export function readPair(
  tables: Both<Table>,
  columns: Both<Column>,
  { readAs }: Pick<Equality, 'readAs'>,
): Promise<Both<Column>> {
  return onBoth(async (side) => {
    const table = tables[side];
    const column = columns[side];
    const other = columns[otherSide(side)].type;
    const as = readAs[side];
    if (as) {
      const read = await table.interpret(column, as);
      if (as === 'number') return numbersOf(table, column, read, other);
      if (as === 'boolean' && column.type.quoted) return booleansOfText(column, read);
      return as === 'timestamp' ? timesOf(table, column, read, other) : read;
    }
    const type = typeAgainst(column.type, other);
    if (type !== column.type) return { ...column, type };
    if (meetsBytes(column.type, other)) return apartFromHex(table, column);
    const { dialect } = table.database;
    const text = dialect.textAgainst?.(column.sql, column.type, other);
    if (!text) return column;
    // The kind keeps aggregates from taking it for text, which they would measure by its length.
    return { ...column, type: { kind: 'other', native: '' }, sql: text };
  });
}

/** Text without the final blanks that its counterpart's padding explains. Blanks beyond that width count. */
export function withoutPadding(
  text: Sql,
  own: ColumnType,
  { padding }: Equality,
  length: Sql,
  trimmed: Sql,
): Sql {
  if (padding === 0) return text;
  if (own.fixed || padding === Infinity) return trimmed;
  return sql`CASE WHEN ${length} <= ${padding} THEN ${trimmed} ELSE ${text} END`;
}

/** Empty text as NULL, if a side cannot tell them apart. */
export const foldEmpty = ({ database }: Table, text: Sql, { losesEmpty }: Equality): Sql =>
  losesEmpty ? sql`CASE WHEN ${database.dialect.length(text)} > 0 THEN ${text} END` : text;

/** A text column, without the padding and the empty values that the two sides cannot both hold. */
export function alikeText(table: Table, column: Column, equality: Equality): Sql {
  const text = textOf(table, column);
  const length = table.database.dialect.length(text);
  return foldEmpty(table, withoutPadding(text, column.type, equality, length, sql`RTRIM(${text})`), equality);
}

/**
 * Forms on which one engine's `=` gives the verdict of `areEqual` without leniency, if the types have any.
 * `columns` come from `readPair`.
 */
export function nativeForms(
  tables: Both<Table>,
  columns: Both<Column>,
  equality: Equality,
): Both<Sql> | undefined {
  const { source, target, family } = equality;
  if (equality.zones) return undefined;
  // Only the judge knows a file's `true` for 1, its `$5.00` for 5, and whether its "1.10" is 1.1.
  const plainCells =
    family === 'number' && [source, target].every(({ quoted, notation }) => !quoted && !notation);
  const exactNumbers = plainCells && isExact(columns.source.type) && isExact(columns.target.type);
  const sameFloats = source.kind === 'float' && target.kind === 'float' && source.bits === target.bits;
  const times = isTemporal(source) && isTemporal(target);
  const ownTexts = family === 'other' && (equality.sameType || !(source.notation || target.notation));
  if (equality.spelledAlike || exactNumbers || sameFloats || times || ownTexts)
    return both((side) => exactOf(tables[side], columns[side]));
  if (family !== 'text') return undefined;
  return both((side) =>
    exactText(tables[side], alikeText(tables[side], columns[side], equality), equality[side]),
  );
}

import { type ColumnType, Decimal, type Reader, type Sql, sql, type TableName } from '@dq/core';
import { assembleReferrers, type RepairDialect, type RepairFacts } from '@dq/core/connector';
import { looksLikeNumber, present } from '@dq/core/support';
import { isRowid, wanted } from './catalog.js';
import { isInt64, literalWithout, storedLiteral } from './literals.js';
import { withForeignKeys } from './structure.js';
import { holdsNumbers, isUndecided, keepsAnyValue } from './types.js';

// The script is for the `sqlite3` shell, so nothing here may call a `dq_` function.

/** Any number but a 64-bit integer is stored as a float. */
const isKeptWhole = (number: string): boolean =>
  isInt64(number) || (Number.isFinite(Number(number)) && Decimal(number).eq(String(Number(number))));

function value(text: string | null, type: ColumnType): Sql | undefined {
  if (text === null) return sql`NULL`;
  // Between two columns without a type, text that could pass for a number comes in quotes.
  if (keepsAnyValue(type) && text.startsWith("'")) return undefined;
  if (isUndecided(type) && looksLikeNumber(text)) return undefined;
  // A column that is declared JSON turns a bare number into one of SQLite's.
  const becomesNumber = (type.kind === 'decimal' || type.kind === 'json') && looksLikeNumber(text);
  return becomesNumber && !isKeptWhole(text) ? undefined : storedLiteral(text, type);
}

/** One spelling of a timestamp's text. `datetime` would round the fraction, so that is kept apart. */
function instantOf(text: Sql): Sql {
  const zone = sql`ltrim(substr(${text}, 21), '0123456789')`;
  const fraction = sql`rtrim(substr(${text}, 21, length(${text}) - 20 - length(${zone})), '0')`;
  return sql`iif(substr(${text}, 20, 1) = '.', datetime(substr(${text}, 1, 19) || ${zone}) || ${fraction}, datetime(${text}))`;
}

/** The first `=` lets an index find the row. */
function same(stored: Sql, given: Sql, { kind }: ColumnType): Sql {
  const isIdentical = sql`${stored} = ${given} AND ${stored} = ${given} COLLATE BINARY`;
  const forms: Partial<Record<ColumnType['kind'], (text: Sql) => Sql>> = {
    date: instantOf,
    timestamp: instantOf,
    time: (text) => instantOf(sql`('2000-01-01 ' || ${text})`),
    uuid: (text) => sql`lower(replace(${text}, '-', ''))`,
  };
  const form = forms[kind];
  if (form)
    return sql`(${stored} = ${given} OR typeof(${stored}) = 'text' AND ${form(stored)} = ${form(given)})`;
  return kind === 'text' || kind === 'json' ? sql`(${isIdentical})` : sql`${stored} = ${given}`;
}

/** Undoes the marks that `engine/values.ts` puts on a value of another type than its column's. */
function holds(stored: Sql, cell: string, type: ColumnType): Sql {
  const [, start, hex] = /^(blob|'.*') \(bytes ([\dA-F]*)\)$/s.exec(cell) ?? [];
  if (start)
    return sql`typeof(${stored}) = ${start === 'blob' ? start : 'text'} AND hex(${stored}) = ${present(hex)}`;
  const mayQuote = holdsNumbers(type.kind) || type.kind === 'binary' || keepsAnyValue(type);
  const [, quoted] = (mayQuote && /^'(.*)'$/s.exec(cell)) || [];
  if (quoted !== undefined) return sql`${stored} = ${quoted} COLLATE BINARY`;
  const number = type.kind === 'binary' ? /^(.*) \(number\)$/.exec(cell)?.[1] : looksLikeNumber(cell) && cell;
  const test = same(stored, storedLiteral(cell, type), type);
  if (!number || holdsNumbers(type.kind) || (type.kind === 'text' && !keepsAnyValue(type))) return test;
  return sql`(${test} OR ${stored} = ${storedLiteral(number, { kind: 'decimal', native: '' })})`;
}

async function describe(name: TableName, target: Reader): Promise<RepairFacts> {
  const table = present(name.at(-1));
  const [[kind] = []] = await target.query(sql`SELECT type FROM pragma_table_list(${table})`);
  const referrers = await target.query(sql`
    SELECT 'main', t.name, f.id, f."from", pc.name FROM sqlite_schema t ${withForeignKeys}
    WHERE t.type = 'table' AND p.name = ${table} AND pc.name IS NOT NULL ORDER BY t.name, f.id, f.seq`);
  const rowids = await target.query(
    sql`SELECT c.name FROM ${wanted([name])} JOIN pragma_table_xinfo(t.name) c WHERE ${isRowid}`,
  );
  return {
    name: ['main', table],
    obstacle: kind === 'table' ? undefined : `it is a ${kind === 'view' ? kind : `${kind} table`}`,
    referrers: assembleReferrers(referrers),
    selfAdvancing: rowids.map(([column]) => present(column)),
  };
}

export const repair: RepairDialect = {
  begin: async () => [sql`PRAGMA foreign_keys = ON`, sql`BEGIN IMMEDIATE`],
  literal: (text) => literalWithout('\0\n\r', text),
  value,
  comparisons: { same, holds },
  describe,
  deleteCopies: (table, filter, copies) =>
    sql`DELETE FROM ${table} WHERE _rowid_ IN (SELECT _rowid_ FROM ${table} WHERE ${filter} LIMIT ${copies}) AND ${filter}`,
};

import {
  type Cell,
  type ColumnType,
  type Interpretation,
  isNumeric,
  type ScopeNote,
  type Sql,
  sql,
} from '@dq/core';
import type { ReadOptions } from './options.js';
import type { Relation } from './relation.js';
import type { UntypedColumn } from './typing/numbers.js';

interface Stored {
  name: string;
  type: ColumnType;
  sql: Sql;
}

/** Up to the year 5138, which tells seconds from today's milliseconds. */
const epochUnits = {
  epoch_seconds: { digits: 11, factor: '1', noun: 'seconds' },
  epoch_millis: { digits: 14, factor: '0.001', noun: 'milliseconds' },
} as const;
const epochOptions = ['epoch_seconds', 'epoch_millis'] as const;

const epochOptionOf = (name: string, options: ReadOptions): (typeof epochOptions)[number] | undefined =>
  epochOptions.find((key) => options[key]?.some((each) => each.toLowerCase() === name.toLowerCase()));

/** An ISO time in UTC. A cell that is no such number stays as it is, and so fails the checks that want a time. */
function fromEpoch(value: Sql, { digits, factor }: { digits: number; factor: string }): Sql {
  const cell = sql`CAST(${value} AS VARCHAR)`;
  const seconds = sql`(TRY_CAST(dq_cell AS DECIMAL(24,9)) * ${sql.raw(factor)})`;
  const whole = sql`make_timestamp(CAST(floor(${seconds}) AS BIGINT) * 1000000)`;
  const fraction = sql`regexp_extract(CAST(${seconds} - floor(${seconds}) AS VARCHAR), '[.]\\d*[1-9]')`;
  const isCount = sql`regexp_full_match(dq_cell, ${String.raw` *-?\d{1,${digits}}(\.\d{1,9})? *`})`;
  const time = sql`CASE WHEN ${isCount} THEN CAST(${whole} AS VARCHAR) || ${fraction} || 'Z' ELSE dq_cell END`;
  return sql`list_transform([${cell}], lambda dq_cell: ${time})[1]`;
}

const signsOf = ({ currency = [], percent }: ReadOptions): string[] =>
  percent ? [...currency, '%'] : currency;

const blanks = String.raw`\p{Zs}*`;
const digits = String.raw`[.,]?\d(?:[\d.,'\p{Zs}]*\d)?`;

/** `-$4`, `$-4`, `4 €`, and an accountant's `($4)`. */
function signedNumber(sign: string): string {
  const bare = `(?:${sign})${blanks}${digits}|${digits}${blanks}(?:${sign})`;
  return String.raw`${blanks}(?:[+-]?(?:${bare})|\((?:${bare})\)|(?:${sign})${blanks}(?:[+-]${digits}|\(${digits}\)))${blanks}`;
}

function withoutSigns(cell: Sql, signs: string[]): Sql {
  const sign = signs.map((each) => each.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
  const bare = sql`regexp_replace(${cell}, ${`${blanks}(?:${sign})${blanks}`}, '')`;
  return sql`CASE WHEN regexp_full_match(${cell}, ${signedNumber(sign)}) THEN translate(${bare}, '()', '-') ELSE ${cell} END`;
}

/** The column as the options for times since 1970, currencies and percentages have it read. */
export function withNotation<Column extends Stored>(column: Column, options: ReadOptions): Column {
  const { name, type } = column;
  const epoch = epochOptionOf(name, options);
  if (epoch && (isNumeric(type) || type.kind === 'text')) {
    const text: ColumnType = { kind: 'text', native: epoch, untyped: true };
    return { ...column, type: text, sql: fromEpoch(column.sql, epochUnits[epoch]) };
  }
  const signs = signsOf(options);
  if (!type.untyped || signs.length === 0) return column;
  return { ...column, sql: withoutSigns(column.sql, signs) };
}

function notationNotes(options: ReadOptions): ScopeNote[] {
  const signs = signsOf(options);
  const texts = epochOptions.flatMap((key) =>
    options[key] ? `${epochUnits[key].noun} since 1970 read as times in ${options[key].join(', ')}` : [],
  );
  if (signs.length) texts.push(`numbers read without ${signs.join(', ')}`);
  return texts.map((text) => ({ kind: 'reading', text }));
}

/** A split still copies the cells as they are stored, but a diff can no longer compare them so. */
export function withNotations(relation: Relation, options: ReadOptions): Relation {
  const notes = notationNotes(options);
  if (notes.length === 0) return relation;
  const { columns, source, scope = [] } = relation;
  return {
    ...relation,
    columns: columns.map((column) => withNotation(column, options)),
    records: undefined,
    source: source && (() => source(columns)),
    scope: [...scope, ...notes],
  };
}

/** Names the option with which a column's cells would parse. `firstCell` gives an early one that fits a pattern. */
export async function notationAdvice(
  { name, survey, options }: UntypedColumn,
  as: Interpretation,
  firstCell: (pattern: string) => Promise<Cell>,
): Promise<string | undefined> {
  const mayCount = survey.has('whole', 'point') && survey.only('whole', 'point', 'pointOrThousands', 'other');
  if (as === 'timestamp' && mayCount && !options.date_format) return epochAdvice(name, options);
  if (as !== 'number' || !survey.has('other')) return undefined;
  const cell = await firstCell(signedNumber(String.raw`[A-Z]{0,2}\p{Sc}|%|USD|EUR|GBP|CHF|JPY`));
  if (cell === null) return undefined;
  return cell.includes('%')
    ? 'To read a number with a percent sign, set percent: true.'
    : 'To read a number with a currency sign, list the sign in currency.';
}

function epochAdvice(name: string, options: ReadOptions = {}): string {
  if (epochOptionOf(name, options) === 'epoch_seconds')
    return `${name} is too large for seconds. Try epoch_millis.`;
  return `If it counts from 1970, list ${name} in the connection's epoch_seconds or epoch_millis.`;
}

/** A column of numbers, with what to say to a check that wants a time. */
export function withEpochAdvice<Column extends Stored>(column: Column): Column {
  return isNumeric(column.type) ? { ...column, advice: epochAdvice(column.name) } : column;
}

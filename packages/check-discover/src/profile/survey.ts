import {
  type CheckContext,
  type Column,
  countRows,
  DqError,
  exactOf,
  isNumeric,
  isTemporal,
  type ScopeNote,
  type Sql,
  type Table,
} from '@dq/core';
import { measureAll, statementsFor, withGuessedTypes } from '@dq/core/check';
import { formatCount, plural } from '@dq/core/support';
import type { Classification, ColumnSample } from '../classes/classes.js';
import { markersIn, mayBeMarker } from '../classes/markers.js';
import { isDateText, revealsPerson } from '../classes/patterns.js';
import { classifyColumn } from '../classes/rules.js';
import { type CountedRows, headStatement, readCounts, sumOfCounts } from '../common/rows.js';
import { comparableText } from '../common/select.js';
import { pickRows, readSpread, type SamplePlan, type Spread, spreadOf } from './spread.js';
import { maxLength, measureTotals, type Totals, totalsOf } from './totals.js';

const headRows = 1000;
/** This many rows place a quantile within about a hundredth of the rows. */
const usualSampleRows = 20_000;
/** How many values a classifier is shown. */
const classifiedValues = 400;

export interface ColumnSurvey extends Totals {
  stored: Column;
  /** An untyped column read as the type that nearly all of its cells have. Otherwise the same as `stored`. */
  typed: Column;
  /** Why an untyped column that seems to have a type was left as text. */
  note?: string;
  /** How often each value occurs in the sample. */
  counts: Map<string, number>;
  /** The row of the sample at which each of the first values of `counts` was met. */
  firstRows: number[];
  /** Values such as `NA`, which seem to stand for a missing one. */
  markers: string[];
  /** Whether `counts` covers every row, and whole values. */
  exact: boolean;
  distinct: number;
  classification: Classification;
}

export interface Survey {
  rows: number;
  sampled: number;
  /** Whether the sample is only the table's first rows. */
  leading: boolean;
  columns: ColumnSurvey[];
}

/** What a classifier is shown: values in the proportions in which they occur, without markers such as `NA`. */
export function sampleOf({ name, type }: Column, counts: Map<string, number>, table: string): ColumnSample {
  const real = [...counts].filter(([value]) => !mayBeMarker(value));
  const step = Math.max(1, real.reduce((sum, [, count]) => sum + count, 0) / classifiedValues);
  const values: string[] = [];
  let passed = 0;
  for (const [value, count] of real) {
    passed += count;
    while (values.length * step < passed) values.push(value);
  }
  return { table, name, kind: type.kind, values };
}

const isNumber = (value: string): boolean =>
  /^\s*[+-]?[.,]?\d[\d.,' ]*(e[+-]?\d+)?$|^(nan|-?inf(inity)?)$/i.test(value);

/** What nearly all of an untyped column's first values look like. Codes, such as phone numbers, stay text. */
function looksOf(table: Table, stored: Column, counts: Map<string, number>): 'numbers' | 'dates' | undefined {
  if (!stored.type.untyped) return undefined;
  const sample = sampleOf(stored, counts, table.name);
  const fitting = sample.values.filter((value) => isNumber(value) || isDateText(value));
  const isCode = ['phone', 'postal_code', 'ip_address'].includes(classifyColumn(sample).class);
  if (isCode || fitting.length < sample.values.length * 0.9) return undefined;
  return fitting.filter(isDateText).length < fitting.length / 2 ? 'numbers' : 'dates';
}

type Reading = Pick<ColumnSurvey, 'stored' | 'typed' | 'note'>;

/** Which columns have a type is known only from the first rows, so it cannot be declared in `needs`. */
async function readAsTypes(table: Table, columns: Column[], head: CountedRows): Promise<Reading[]> {
  const looks = columns.map((stored, i) => looksOf(table, stored, head.counts[i] ?? new Map()));
  const ready = await table.prepare({
    columns: columns.filter((_, i) => looks[i]).map(({ name }) => ({ name, as: 'evident' })),
  });
  const readings = columns.map(async (stored, i): Promise<Reading> => {
    try {
      const typed = looks[i] ? ready.typed(stored.name) : stored;
      // One stray date makes a column of numbers evidently a timestamp.
      if (isTemporal(typed.type) && looks[i] === 'numbers')
        return { stored, typed: await table.interpret(stored, 'number') };
      return { stored, typed: typed.type.kind === 'text' ? stored : typed };
    } catch (error) {
      if (error instanceof DqError) return { stored, typed: stored, note: error.message };
      throw error;
    }
  });
  return Promise.all(readings);
}

export function shortText(table: Table, column: Column): Sql {
  const { type } = column;
  // A large binary may become text only in its exact form.
  const text = type.kind === 'binary' ? exactOf(table, column) : comparableText(table, column);
  const short = isNumeric(type) || isTemporal(type) || ['boolean', 'time', 'uuid'].includes(type.kind);
  return short ? text : table.database.dialect.substring(text, 1, maxLength);
}

/** Haas and Stokes's estimator, unless the engine has its own and the sample leaves room for doubt. */
function estimateDistinct(counts: Map<string, number>, present: number, engine: number | undefined): number {
  const sampled = sumOfCounts(counts);
  const once = [...counts.values()].filter((count) => count === 1).length;
  const own = sampled && (sampled * counts.size) / (sampled - once + (once * sampled) / present);
  const best = sampled > 0 && (once === 0 || once === sampled) ? own : (engine ?? own);
  return Math.min(present, Math.max(Math.round(best), counts.size, 1));
}

/** How many of the table's rows hold one of these values, going by the sample. */
export function rowsHolding({ counts, present }: ColumnSurvey, values: string[]): number {
  const seen = values.reduce((sum, value) => sum + (counts.get(value) ?? 0), 0);
  return seen && Math.round((seen * present) / sumOfCounts(counts));
}

/** Says what the figures that are not exact rest on. */
export function samplingNote({ rows, sampled, leading, columns }: Survey): ScopeNote[] {
  if (columns.every(({ exact }) => exact)) return [];
  const part = `${leading ? 'the first' : 'a sample of'} ${formatCount(sampled)} of ${plural(rows, 'row')}`;
  const basis = sampled < rows ? part : 'the starts of long values';
  return [{ kind: 'sample', text: `distinct counts, distributions and classes are estimated from ${basis}` }];
}

/** The scan and the first read of `surveyTable`, as they would be if no column were untyped. */
export function surveyStatements(table: Table, columns: Column[]): ReturnType<typeof statementsFor> {
  const texts = columns.map((column) => shortText(table, column));
  const measures = columns.flatMap((column) => Object.values(measureTotals(table, column, column)));
  return [
    { database: table.database, statement: headStatement(table, texts, headRows) },
    ...statementsFor([countRows(table), ...measures]),
  ];
}

type Scanned = Reading & Totals & { engineDistinct: number | undefined };

interface Scan {
  rows: number;
  columns: Scanned[];
  readSample(): Promise<Spread>;
}

/** One scan for the exact totals, which in a text file also tests the types and picks the sample. */
async function scanTable(
  table: Table,
  columns: Column[],
  head: CountedRows,
  { isLargeText, ...sizes }: Omit<SamplePlan, 'varied'> & { isLargeText: boolean },
): Promise<Scan> {
  const readings = await readAsTypes(table, columns, head);
  const { estimates } = table.database.dialect;
  const measured = readings.map((reading) => {
    const input = exactOf(table, reading.stored);
    const estimate =
      estimates && !head.complete ? { table, input, aggregate: estimates.distinct } : undefined;
    return { reading, estimate, measures: measureTotals(table, reading.stored, reading.typed) };
  });
  const rowCount = countRows(table);
  const wanted = measured.flatMap(({ measures, estimate }) => Object.values(measures).concat(estimate ?? []));
  const typed = readings.map((reading) => reading.typed);
  const texts = typed.map((column) => shortText(table, column));
  const plan = { ...sizes, varied: typed.filter((_, i) => (head.counts[i]?.size ?? 0) > head.rows * 0.99) };
  const [read, picked] = await Promise.all([
    measureAll([rowCount, ...wanted]),
    isLargeText ? pickRows(table, texts, head, plan) : [],
  ]);
  const rows = Number(read(rowCount));
  return {
    rows,
    columns: measured.map(({ reading, measures, estimate }) => ({
      ...reading,
      ...totalsOf(measures, read),
      engineDistinct: estimate && Number(read(estimate)),
    })),
    async readSample() {
      if (head.complete && typed.every((column, i) => column === readings[i]?.stored))
        return { ...head, leading: false };
      const positions = plan.varied.map((column) => typed.indexOf(column));
      const spread = rows > plan.limit ? await spreadOf(picked, head, positions, plan) : undefined;
      return spread ?? readSpread(table, texts, rows, plan);
    },
  };
}

/** Describes columns from the first rows, one scan for exact totals, and one read of at most `sampleRows` rows. */
export async function surveyTable(
  { table, signal, progress }: Pick<CheckContext, 'table' | 'signal' | 'progress'>,
  columns: Column[],
  sampleRows?: number,
): Promise<Survey> {
  const limit = sampleRows ?? Math.max(5000, Math.min(100_000, Math.floor(1_000_000 / columns.length)));
  const wanted = Math.min(limit / 2, sampleRows ?? usualSampleRows);
  const texts = columns.map((column) => shortText(table, column));
  const head = await readCounts(table, texts, Math.min(headRows, limit));
  progress('scanning');
  const scan = await withGuessedTypes(table, (guessed) => {
    const own = columns.map(({ name }) => guessed.column(name));
    return scanTable(guessed, own, head, { limit, wanted, signal, isLargeText: guessed !== table });
  });
  progress('reading a sample');
  const sample = await scan.readSample();

  const surveys = scan.columns.map(({ engineDistinct, ...scanned }, i): ColumnSurvey => {
    const counts = sample.counts[i] ?? new Map<string, number>();
    const whole = sample.complete && [...counts.keys()].every((value) => value.length < maxLength);
    const exact = whole || scanned.present === 0;
    const distinct = exact ? counts.size : estimateDistinct(counts, scanned.present, engineDistinct);
    const classification = classifyColumn(sampleOf(scanned.stored, counts, table.name));
    // The ends of the range are shown, and the classifier may not have seen them.
    classification.personal ||= [scanned.min, scanned.max].some(
      (end) => scanned.typed.type.kind === 'text' && end !== null && revealsPerson(end),
    );
    const firstRows = sample.firstRows[i] ?? [];
    const markers = scanned.stored.redacted ? [] : markersIn(counts, scanned.typed !== scanned.stored);
    return { ...scanned, counts, firstRows, markers, exact, distinct, classification };
  });
  return { rows: scan.rows, sampled: sample.rows, leading: sample.leading, columns: surveys };
}

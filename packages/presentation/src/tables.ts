import { type Brief, isLimit, type Result, type Status } from '@dq/core';
import { groupBy } from '@dq/core/support';
import { tableLabel, worstFirst } from './results.js';
import { describeNote } from './scope.js';
import { statusOrder } from './verdict.js';

/** All that a run says of one table, or of one pair of tables. */
export interface TableSummary extends Pick<Brief, 'rows' | 'differences' | 'alone' | 'view'> {
  /** No two of a run share one. */
  label: string;
  /** False for the line of what belongs to no table, such as routines. */
  isTable: boolean;
  status: Status;
  /** Worst first. Those that would look alike have what tells them apart in their names. */
  results: Result[];
  /** The rows that are wrong, of how many. */
  wrong?: { rows: number; of: number };
  /** A `missing` table is only in the source, and an `extra` one only in the target. */
  structure?: 'intact' | 'same columns' | 'differs' | 'unknown' | 'missing' | 'extra';
  /** Why it did not pass, and what the figures leave out. */
  cause: string;
}

export const isMigration = (results: readonly Result[]): boolean =>
  results.some(({ brief }) => brief !== undefined);

const countDiffering = ({ changed, missing, extra }: NonNullable<Brief['differences']>): number =>
  changed + missing + extra;

const differingIn = ({ brief }: Result): number =>
  brief?.differences ? countDiffering(brief.differences) : 0;

/** Counts that differ prove that many rows wrong, even where no row was compared or a sample met none of them. */
function wrongRows({ rows, differences }: Brief, results: Result[]): TableSummary['wrong'] {
  const compared = differences && { rows: countDiffering(differences), of: differences.compared };
  const gap = rows ? Math.abs(rows.source - rows.target) : 0;
  const countsFail = results.some(({ brief, status }) => brief?.rows && status !== 'pass');
  if (rows && gap > 0 && countsFail && !compared?.rows)
    return { rows: gap, of: Math.max(rows.source, rows.target) };
  return compared;
}

function structureOf(results: Result[], sources: Set<string>): TableSummary['structure'] {
  const alone = results.find(({ brief }) => brief?.alone);
  if (alone) return sources.has(alone.connection) ? 'missing' : 'extra';
  const judged = results.filter(({ brief }) => brief?.about);
  if (judged.length === 0) return undefined;
  if (judged.some(({ status }) => status === 'fail' || status === 'warn')) return 'differs';
  // A check that ended in an error does not say what it was about.
  const open =
    judged.some(({ status }) => status !== 'pass') || results.some(({ status }) => status === 'error');
  if (open) return 'unknown';
  return judged.every(({ brief }) => brief?.about === 'columns') ? 'same columns' : 'intact';
}

/** Differing rows explain a count that differs, and a lost column explains why rows could not match. */
function reasonOf(results: Result[], status: Status): string {
  const worst = results.filter((result) => result.status === status);
  const main = worst.find(differingIn) ?? worst.find(({ brief }) => brief?.about) ?? worst[0];
  if (!main || (status === 'pass' && !differingIn(main))) return '';
  const reason = main.brief?.reason ?? (main.target ? main.message : `${main.name}: ${main.message}`);
  return status === 'pass' ? `within the threshold: ${reason}` : reason;
}

/** A pass names all its limits. Any other line names those that make its figures less than the table's. */
function limitsOf(results: Result[], status: Status): string[] {
  const notes = results
    .flatMap(({ scope, target }) => (target || status === 'pass' ? scope.notes : []))
    .filter((note) =>
      status === 'pass' ? isLimit(note) : ['sample', 'shard', 'filter', 'window'].includes(note.kind),
    );
  return [...new Set(notes.map(describeNote))];
}

function summariseTable(label: string, own: Result[], sources: Set<string>): TableSummary {
  const results = worstFirst(own);
  const status = results[0]?.status ?? 'skipped';
  const briefs = results.flatMap(({ brief }) => brief ?? []);
  const compared = briefs.find(({ differences }) => differences);
  // A comparison of rows may have read only a shard of those that were counted.
  const counted = briefs.find(({ rows, differences }) => rows && !differences) ?? compared;
  const figures = { rows: counted?.rows, differences: compared?.differences };
  return {
    label,
    isTable: briefs[0]?.about !== 'database',
    status,
    results,
    ...figures,
    alone: briefs.some(({ alone }) => alone),
    view: briefs.some(({ view }) => view),
    wrong: wrongRows(figures, results),
    structure: structureOf(results, sources),
    cause: [reasonOf(results, status).replace(/\.$/, ''), ...limitsOf(results, status)]
      .filter(Boolean)
      .join('; '),
  };
}

/** The connections that tables were copied from. A table that only the target has is checked the other way round. */
export function sourceNames(results: readonly Result[]): Set<string> {
  const comparisons = results.filter(({ target }) => target);
  const paired = comparisons.filter(({ brief }) => !brief?.alone);
  const oneWay = comparisons.filter(({ connection }) => connection !== 'target').slice(0, 1);
  return new Set((paired.length ? paired : oneWay).map(({ connection }) => connection));
}

/** The label of a result's table alone, whatever the check and its filters. */
const ownLabel = ({ brief, table, table_qualifier }: Result): string =>
  tableLabel({ brief, table, qualifier: table_qualifier });

const isComparison = ({ target, looks_up }: Result): boolean => target !== undefined && !looks_up;

const filtersOf = ({ scope }: Result): string =>
  JSON.stringify(scope.notes.filter(({ kind }) => kind === 'filter' || kind === 'window'));

/** Moves what tells a result from its look-alikes into its name, unless its line's label says that. */
function namedApart(result: Result, said = ''): Result {
  const rest = result.qualifier?.slice(said.length).replace(/^, /, '');
  return rest ? { ...result, name: `${result.name} (${rest})` } : result;
}

/**
 * The results of one table, by the label of their line. There is one line, unless the table is compared with several
 * targets or in several parts, since each of those has figures of its own.
 */
function linesOf(label: string, results: Result[]): [string, Result[]][] {
  const comparisons = results.filter(isComparison);
  const counted = comparisons.filter(({ brief }) => brief?.rows);
  const differIn = (some: Result[], traitOf: (result: Result) => unknown): boolean =>
    new Set(some.map(traitOf)).size > 1;
  const byPart = differIn(counted, filtersOf);
  const byConnection = differIn(counted, ({ target }) => target?.connection);
  const isSplit = byPart || byConnection || differIn(comparisons, ({ target }) => target?.table);
  const saidOf = (result: Result): string | undefined =>
    byPart && isComparison(result) ? result.qualifier : result.table_qualifier;
  const labelOf = (result: Result): string => {
    const comparison = isSplit ? result : comparisons[0];
    if (!comparison || !isComparison(comparison)) return label;
    const pair = tableLabel({ ...comparison, qualifier: saidOf(comparison) });
    return byConnection ? `${pair} (against ${comparison.target?.connection})` : pair;
  };
  return [...groupBy(results, labelOf)].map(([line, own]) => [
    line,
    own.map((result) => namedApart(result, saidOf(result))),
  ]);
}

/**
 * A line for each table, worst first: by verdict, and then by the share of its rows that are wrong.
 * A view that both sides have follows the tables, since it mostly repeats their faults.
 */
export function summariseTables(results: readonly Result[]): TableSummary[] {
  const sources = sourceNames(results);
  const damageOf = ({ structure, wrong, results: own }: TableSummary): number => {
    // A lost table is worse than one that has lost all its rows.
    if (structure === 'missing') return 2;
    if (wrong) return wrong.rows / (wrong.of || 1);
    return own.reduce((most, { tally }) => Math.max(most, tally ? tally.failed / (tally.total || 1) : 0), 0);
  };
  const repeats = ({ view, alone }: TableSummary): boolean => Boolean(view && !alone);
  return [...groupBy(results, ownLabel)]
    .flatMap(([label, own]) => linesOf(label, own))
    .map(([label, own]) => summariseTable(label, own, sources))
    .map((table) => ({ table, rank: statusOrder.indexOf(table.status), damage: damageOf(table) }))
    .sort(
      (a, b) => a.rank - b.rank || Number(repeats(a.table)) - Number(repeats(b.table)) || b.damage - a.damage,
    )
    .map(({ table }) => table);
}

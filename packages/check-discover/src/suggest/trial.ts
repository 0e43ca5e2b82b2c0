import { completeFinding, outputOf, type Result, type Run, summarise } from '@dq/core';
import { plural } from '@dq/core/support';
import { shareOf, withRows } from '../common/show.js';
import { markersFinding } from './null-values.js';
import {
  closeLimit,
  proposalsOutput,
  type Suggestion,
  shareLimit,
  suggestionsFinding,
} from './suggestion.js';

/** A rule that fails on no more than this share of rows describes the data, and those rows are its faults. */
const maxFaults = 0.02;
const tolerant = ['format', 'matches', 'references', 'length', 'one_of', 'unique'];
/** A rule that was proposed with a threshold expects faults, and is worth keeping with this many. */
const maxExpectedFaults = 0.2;

/** The option that a refusal for cost names. Such an error says nothing of the check, which was never tried. */
const costLimit = 'max_bytes_scanned';

/** With no history there is nothing to try. */
const needsHistory = ({ check }: Suggestion): boolean => check.type === 'stable';

export interface SuggestedTable {
  table: string;
  where?: string[];
  suggestions: Suggestion[];
}

/** A proposal is tried under its id, because one check can give several results, which all have its name. */
const proposalId = ({ id }: Result, position: number): string => `suggestion ${id}.${position}`;

/** The proposals of a run of `suggest` checks. */
export function toTry({ results }: Run): SuggestedTable[] {
  return results.map((result) => ({
    table: result.table,
    suggestions: (outputOf(result, proposalsOutput)?.suggestions ?? [])
      .map(({ check, reason }, i) => ({ check: { ...check, name: proposalId(result, i) }, reason }))
      .filter((suggestion) => !needsHistory(suggestion)),
  }));
}

/** The suggestion as it holds today, or why it does not. */
function asItHolds(suggestion: Suggestion, tried: Result[]): Suggestion | string {
  const bad = tried.find(({ status }) => status !== 'pass');
  if (!bad) return tried.length > 0 || needsHistory(suggestion) ? suggestion : 'It was not run.';
  if (!bad.tally?.failed || tried.length > 1) return bad.message;
  const { total, passed, failed } = bad.tally;
  const share = failed / (passed + failed);
  const threshold =
    'threshold' in suggestion.check
      ? share <= maxExpectedFaults && closeLimit(failed, total)
      : tolerant.includes(bad.check) && share <= maxFaults && shareLimit(failed, total, 0);
  if (!threshold) return bad.message;
  const reason = `${suggestion.reason.slice(0, -1)}, apart from ${plural(failed, 'row')} (${shareOf(failed, total)}) today.`;
  const { warn_threshold: _, ...check } = suggestion.check;
  return { check: { ...check, threshold }, reason };
}

/** Checks that give a result for each column, and that many columns have alike. */
const mergeable = ['not', 'gte'];

/** One check for all the columns that have the same rule for the same reason. */
function merged(suggestions: Suggestion[]): Suggestion[] {
  const alike = new Map<string, Suggestion>();
  for (const [i, { check, reason }] of suggestions.entries()) {
    const rule = mergeable.includes(check.type)
      ? JSON.stringify([{ ...check, columns: [] }, reason])
      : String(i);
    const earlier = alike.get(rule)?.check.columns;
    const columns = earlier && { columns: [earlier, check.columns ?? []].flat() };
    alike.set(rule, { check: { ...check, ...columns }, reason });
  }
  return [...alike.values()];
}

function labelOf({ type, columns }: Suggestion['check']): string {
  if (!Array.isArray(columns) || type === 'has_columns') return type;
  return `${type}(${columns.length > 3 ? plural(columns.length, 'column') : columns.join(', ')})`;
}

/** Keeps the proposals that held in `trial`, and restates the results of `proposed` to say which did. */
export function settle(proposed: Run, trial: Run): { run: Run; tables: SuggestedTable[] } {
  const byId = new Map<string, Result[]>();
  for (const result of trial.results) byId.set(result.name, [...(byId.get(result.name) ?? []), result]);
  const tables: SuggestedTable[] = [];
  const results = proposed.results.map((result): Result => {
    const proposals = outputOf(result, proposalsOutput);
    if (!proposals) return result;
    const held: Suggestion[] = [];
    const dropped: string[][] = [];
    const errors: Result[] = [];
    for (const [i, proposal] of proposals.suggestions.entries()) {
      const tried = byId.get(proposalId(result, i)) ?? [];
      const outcome = asItHolds(proposal, tried);
      if (typeof outcome === 'string') dropped.push([labelOf(proposal.check), outcome]);
      else held.push(outcome);
      errors.push(...tried.filter(({ status }) => status === 'error'));
    }
    const kept = merged(held);
    if (kept.length > 0) tables.push({ table: result.table, suggestions: kept });
    const rest =
      dropped.length > 0 ? `, and ${plural(dropped.length, 'other was', 'others were')} left out` : '';
    const tried = kept.filter((suggestion) => !needsHistory(suggestion)).length;
    const untried = tried < kept.length ? ' One more, stable, waits for history.' : '';
    const stopped = errors.find(({ message }) => message.includes(costLimit));
    const cause = stopped ? ` The trial was stopped. ${stopped.message}` : '';
    return {
      ...result,
      status: kept.length === 0 || stopped ? 'error' : errors.length > 0 ? 'warn' : result.status,
      message: `${plural(tried, 'check holds', 'checks hold')} on ${plural(proposals.rows, 'row')}${rest}.${untried}${cause}`,
      measure: String(kept.length),
      details: { ...result.details, suggested: kept.length, left_out: dropped.length },
      findings: withRows([
        suggestionsFinding(kept, labelOf),
        { id: 'left_out', title: 'Tried and left out', columns: ['check', 'why'], rows: dropped },
        ...markersFinding(proposals),
      ]).map(completeFinding),
    };
  });
  return { run: { ...trial, started_at: proposed.started_at, summary: summarise(results), results }, tables };
}

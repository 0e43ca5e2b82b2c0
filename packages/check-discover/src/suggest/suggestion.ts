import { defineOutput, type Finding, type Json, type OutputKind } from '@dq/core';
import type { ColumnSurvey } from '../profile/survey.js';

/** A check as a suite would list it, and one line on why. */
export interface Suggestion {
  check: { type: string; [option: string]: Json };
  reason: string;
}

/** Where a table has a text such as `NA`. */
export interface MarkerUse {
  marker: string;
  column: string;
  /** Whether it stands for a missing value there. */
  missing: boolean;
  /** Whether `null_values` would apply to the column. */
  untyped: boolean;
}

/** What the `suggest` check proposes for a table of this many rows. */
export interface Proposals {
  rows: number;
  suggestions: Suggestion[];
  markers: MarkerUse[];
  /** False with `samples: 0`. */
  showsValues: boolean;
}

export const proposalsOutput: OutputKind<Proposals> = defineOutput('suggest/proposals');

/** `label` gives the text of each check. */
export const suggestionsFinding = (
  suggestions: Suggestion[],
  label: (check: Suggestion['check']) => string,
): Finding => ({
  id: 'suggestions',
  title: 'Suggested checks',
  columns: ['check', 'reason'],
  rows: suggestions.map(({ check, reason }) => [label(check), reason]),
});

/** Fewer values than this say little about those to come. */
export const minValues = 20;

export function onColumn(
  type: string,
  { stored }: ColumnSurvey,
  options: Record<string, Json>,
  reason: string,
): Suggestion {
  return { check: { type, columns: [stored.name], ...options }, reason };
}

/** A share as a `threshold`, rounded up. It is `undefined` where that would allow nearly anything. */
function asThreshold(limit: number): string | undefined {
  const digits = limit < 0.01 ? 1 - Math.floor(Math.log10(limit * 100)) : 1;
  const percent = Math.ceil(limit * 10 ** (digits + 2)) / 10 ** digits;
  return limit < 0.99 ? `${percent}%` : undefined;
}

/**
 * A limit for a share that is `count` of `rows` today. It leaves room for chance, in today's rows and in
 * tomorrow's, and at least `margin`.
 */
export function shareLimit(count: number, rows: number, margin: number): string | undefined {
  const share = count / rows;
  const smoothed = (count + 2) / (rows + 4);
  return asThreshold(
    share + Math.max(share * 0.25, margin, 4.5 * Math.sqrt((2 * smoothed * (1 - smoothed)) / rows)),
  );
}

/** The share of a table's good rows that may turn bad before a check fails. */
const tolerated = 0.025;

/** Like `shareLimit`, for a table that keeps its rows, whose shares move only as new rows come. */
export function closeLimit(count: number, rows: number): string | undefined {
  const share = count / rows;
  const chance = 2.5 * Math.sqrt((share * (1 - share)) / rows);
  return asThreshold(share + Math.max(tolerated * (1 - share), chance));
}

/** What proposals know besides a column. */
export interface Outlook {
  rows: number;
  /** How many of them were read. */
  sampled: number;
  /** Whether the table is one day's or month's load, which the next replaces. Its figures say little of the next. */
  oneLoad: boolean;
  now: number;
}

/** The limit for a share that suits the table. */
export const limitFor = (count: number, { rows, oneLoad }: Outlook): string | undefined =>
  oneLoad ? shareLimit(count, rows, 0.25) : closeLimit(count, rows);

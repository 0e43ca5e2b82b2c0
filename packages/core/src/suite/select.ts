import type { Result } from '../contracts/result.js';
import { namesNote } from '../contracts/scope.js';
import { DqError } from '../support/errors.js';
import { suggest } from '../support/nearest.js';
import { GoneError } from './gone.js';
import type { Suite, SuiteCheck, SuiteTable } from './types.js';

/** Matches whole names in any letter case. `wildcard` stands for any run of characters. */
export function wildcardMatcher(pattern: string, wildcard = '*'): (name: string) => boolean {
  const [first = '', ...rest] = pattern.toLowerCase().split(wildcard);
  return (name) => {
    const text = name.toLowerCase();
    if (!text.startsWith(first)) return false;
    let at = first.length;
    for (const part of rest.slice(0, -1)) {
      at = text.indexOf(part, at);
      if (at < 0) return false;
      at += part.length;
    }
    const last = rest.at(-1);
    return last === undefined ? at === text.length : text.slice(at).endsWith(last);
  };
}

/** The names by which `--select` finds a check. */
export function selectableNames({
  table,
  name,
  check,
  columns,
  tags = [],
  owner,
}: Pick<Result, 'table' | 'name' | 'check' | 'columns' | 'tags' | 'owner'>): string[] {
  const tables = [table, table.slice(table.lastIndexOf('.') + 1)].filter(Boolean);
  const own = [name, check, ...columns];
  return [
    ...tables,
    ...own,
    ...tables.flatMap((prefix) => own.map((part) => `${prefix}.${part}`)),
    ...tags.map((tag) => `tag:${tag}`),
    ...(owner ? [`owner:${owner}`] : []),
  ];
}

/** Like `wildcardMatcher`, except that only a pattern such as `tag:*` reaches tags and owners. */
export function selectionMatcher(pattern: string): (name: string) => boolean {
  const matches = wildcardMatcher(pattern);
  return (name) => matches(name) && (isLabel(pattern) || !isLabel(name));
}

const isLabel = (text: string): boolean => /^(tag|owner):/i.test(text);

const namesOf = ({ table = '' }: SuiteTable, own: SuiteCheck): string[] =>
  selectableNames({ ...own, table, check: own.check.type });

export interface Selection {
  /** Keeps only the checks with one of these names, types, tables or columns, or with `tag:NAME` or `owner:NAME`. */
  select?: string[];
  /** Leaves out such checks, selected or not. */
  exclude?: string[];
}

type Choice = (table: SuiteTable, check: SuiteCheck) => boolean;

function keepChecks(suite: Suite, isKept: Choice, reason: string): Suite {
  const others = suite.tables.flatMap((table) =>
    table.checks
      .filter((check) => !isKept(table, check))
      .map(({ name }) => [table.table, name].filter(Boolean).join('.')),
  );
  return {
    ...suite,
    scope: [...suite.scope, ...namesNote('left_out', 'check', others, reason)],
    tables: suite.tables.map((table) => ({
      ...table,
      checks: table.checks.filter((check) => isKept(table, check)),
    })),
  };
}

function matchingAny(patterns: string[]): Choice {
  const matchers = patterns.map(selectionMatcher);
  return (table, check) => matchers.some((matches) => namesOf(table, check).some(matches));
}

/** Keeps the chosen checks. Each pattern of `select` must match one. */
export function selectChecks(suites: Suite[], { select = [], exclude = [] }: Selection): Suite[] {
  if (select.length + exclude.length === 0) return suites;
  const tables = suites.flatMap((suite) => suite.tables);
  const all = [...new Set(tables.flatMap((table) => table.checks.flatMap((check) => namesOf(table, check))))];
  const isUnmatched = (pattern: string): boolean => !all.some(selectionMatcher(pattern));
  // What a plan or a pattern that failed stands for is unknown, so a selection by name may have meant it.
  const mayBeMeant = ({ failure }: SuiteTable): boolean =>
    Boolean(failure) && !(failure instanceof GoneError) && !select.every(isLabel);
  const unmatched = tables.some(mayBeMeant) ? undefined : select.find(isUnmatched);
  if (unmatched !== undefined) throw new DqError(`No check matches ${unmatched}.${suggest(unmatched, all)}`);

  const isSelected = matchingAny(select);
  const isExcluded = matchingAny(exclude);
  const chosen = suites
    .map((suite) =>
      select.length
        ? keepChecks(suite, (table, check) => mayBeMeant(table) || isSelected(table, check), 'not selected')
        : suite,
    )
    .map((suite) => keepChecks(suite, (table, check) => !isExcluded(table, check), 'excluded'));
  if (exclude.length > 0 && chosen.every((suite) => suite.tables.every(({ checks }) => checks.length === 0)))
    throw new DqError(`Every check is excluded by ${exclude.join(', ')}. Exclude fewer.`);
  const unused = namesNote('unmatched', 'check', exclude.filter(isUnmatched), 'to exclude');
  return chosen.map((suite, i) => (i === 0 ? { ...suite, scope: [...suite.scope, ...unused] } : suite));
}

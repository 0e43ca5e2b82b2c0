import type { CellKind, Finding, NamedOrigin, Run } from '@dq/core';
import { divide, formatCount, formatShare } from '@dq/core/support';
import { isMigration, sourceNames, type TableSummary } from './tables.js';

interface LineColumn {
  title: string;
  kind?: CellKind;
  /** Nothing where that was not checked. */
  of(table: TableSummary): string | undefined;
}

const countOf = (table: TableSummary, title: string): number | undefined =>
  ({
    'source rows': table.rows?.source,
    'target rows': table.rows?.target,
    changed: table.differences?.changed,
    missing: table.differences?.missing,
    extra: table.differences?.extra,
    accepted: table.differences?.accepted || undefined,
  })[title];

const countTitles = ['source rows', 'target rows', 'changed', 'missing', 'extra', 'accepted'];

const showCount = (count: number | undefined): string | undefined =>
  count === undefined ? undefined : formatCount(count);

const migrationColumns: LineColumn[] = [
  ...countTitles.map(
    (title): LineColumn => ({ title, kind: 'count', of: (table) => showCount(countOf(table, title)) }),
  ),
  {
    title: 'share',
    kind: 'share',
    of: ({ wrong, structure }) =>
      structure === 'missing' ? '100%' : wrong && formatShare(divide(wrong.rows, wrong.of || 1)),
  },
  { title: 'structure', of: ({ structure }) => structure },
];

const checkColumns: LineColumn[] = [
  { title: 'checks', kind: 'count', of: ({ results }) => formatCount(results.length) },
  {
    title: 'not passed',
    kind: 'count',
    of: ({ results }) => formatCount(results.filter(({ status }) => status !== 'pass').length),
  },
];

/** The summary by table, as every report shows it. A cell is empty, and never 0, where that was not checked. */
export function tableLines(tables: readonly TableSummary[]): Finding {
  const figures = tables.some(({ results }) => isMigration(results)) ? migrationColumns : checkColumns;
  const all: LineColumn[] = [
    { title: 'verdict', of: ({ status }) => status },
    { title: 'table', of: ({ label, view }) => (view ? `${label} (view)` : label) },
    ...figures,
    { title: 'main cause', of: ({ cause }) => cause },
  ];
  const columns = all.filter(({ of }) => tables.some(of));
  return {
    title: 'Tables',
    columns: columns.map(({ title }) => title),
    kinds: columns.map(({ kind }) => kind ?? null),
    rows: tables.map((table) => columns.map(({ of }) => of(table) ?? '')),
  };
}

/** The sums of the summary's counts. One that no table has is left out. */
export function totalsOf(tables: readonly TableSummary[]): [title: string, count: number][] {
  return countTitles.flatMap((title) => {
    const counts = tables.flatMap((table) => countOf(table, title) ?? []);
    return counts.length ? [[title, counts.reduce((sum, count) => sum + count, 0)]] : [];
  });
}

/** Where a run's comparisons read from. Both lists are empty if it has none. */
export function sidesOf({ results, scope }: Run): Record<'source' | 'target', NamedOrigin[]> {
  const sources = sourceNames(results);
  const pairs = results.flatMap(({ connection, target }) => {
    if (!target) return [];
    const names = [connection, target.connection];
    return [sources.has(connection) ? names : names.toReversed()];
  });
  const originsAt = (position: number): NamedOrigin[] => {
    const names = new Set(pairs.map((pair) => pair[position]));
    return scope.connections.filter(({ name }) => names.has(name));
  };
  return { source: originsAt(0), target: originsAt(1) };
}

import type { Finding, Result } from '@dq/core';
import { formatCount } from '@dq/core/support';
import { tableLabel } from './results.js';
import { startsPair } from './text.js';

export interface Part {
  result: Result;
  finding: Finding;
}

/** Findings with the same title and columns, which read best as one table. */
export interface FindingGroup {
  title: string;
  columns: string[];
  kinds?: Finding['kinds'];
  parts: Part[];
}

/** Two checks of a table may list the same facts, such as its differing columns. Sampled rows are no such list. */
function repeatKey({ connection, table, target }: Result, finding: Finding): string {
  return finding.total === undefined ? JSON.stringify([connection, table, target, finding]) : '';
}

/** Groups in order of first appearance, with those of one title together, and without repeats. */
export function groupFindings(results: readonly Result[]): FindingGroup[] {
  const titles = new Map<string, Map<string, FindingGroup>>();
  const seen = new Set<string>();
  for (const result of results) {
    for (const finding of result.findings) {
      const key = repeatKey(result, finding);
      if (finding.redundant || (key && seen.has(key))) continue;
      seen.add(key);
      const { title, columns, kinds } = finding;
      const shapes = titles.get(title) ?? new Map<string, FindingGroup>();
      const shape = JSON.stringify([columns, kinds]);
      const group = shapes.get(shape) ?? { title, columns, kinds, parts: [] };
      group.parts.push({ result, finding });
      titles.set(title, shapes.set(shape, group));
    }
  }
  return [...titles.values()].flatMap((shapes) => [...shapes.values()]);
}

export interface OriginColumn {
  name: string;
  of(result: Result): string;
}

/** The columns that tell a merged table's rows apart: the table, and the check where a table has several. */
export function originColumns({ columns, parts }: FindingGroup): OriginColumn[] {
  if (parts.length === 1) return [];
  const own = columns.indexOf('table');
  const named = parts.every(({ result, finding }) => finding.rows.every((row) => row[own] === result.table));
  const tables = new Set(parts.map(({ result }) => tableLabel(result)));
  const added: OriginColumn[] = [
    ...(own >= 0 && named ? [] : [{ name: 'table', of: tableLabel }]),
    ...(tables.size < parts.length ? [{ name: 'check', of: ({ name }: Result) => name }] : []),
  ];
  return added.map(({ name, of }) => ({ name: columns.includes(name) ? `(${name})` : name, of }));
}

/** Whose rows a group holds, where no column says so. */
export function captionOf({ parts: [only, other] }: FindingGroup): string {
  return only && !other ? `${tableLabel(only.result)} · ${only.result.name}` : '';
}

export function totalOf({ rows, total = 0 }: Finding): number {
  return Math.max(total, rows.length);
}

/** A group as one table, with its origin columns first. */
export function mergeGroup(group: FindingGroup): Finding & Required<Pick<Finding, 'marks' | 'total'>> {
  const origin = originColumns(group);
  return {
    title: group.title,
    columns: [...origin.map(({ name }) => name), ...group.columns],
    kinds: group.kinds && [...origin.map(() => null), ...group.kinds],
    rows: group.parts.flatMap(({ result, finding }) =>
      finding.rows.map((row) => [...origin.map(({ of }) => of(result)), ...row]),
    ),
    marks: group.parts.flatMap(({ finding: { rows, marks } }) =>
      rows.map((_, r) => (marks?.[r] ?? []).map((index) => index + origin.length)),
    ),
    total: group.parts.reduce((sum, { finding }) => sum + totalOf(finding), 0),
    total_pairs: group.parts.reduce((sum, { finding }) => sum + (finding.total_pairs ?? 0), 0),
  };
}

/** "5 of 1,200" where a finding shows only some of its rows, else nothing. The two lines of a changed row are one. */
export function cappedCount(finding: Finding): string {
  const { rows, total_pairs = 0 } = finding;
  const total = totalOf(finding);
  if (total === rows.length) return '';
  const pairs = rows.filter((_, r) => startsPair(finding, r)).length;
  return `${formatCount(rows.length - pairs)} of ${formatCount(total - Math.max(total_pairs, pairs))}`;
}

/** How to get the rows that a group leaves out, if that is known. */
export function restOf({ parts }: Pick<FindingGroup, 'parts'>): string {
  const capped = parts.find(({ finding }) => totalOf(finding) > finding.rows.length);
  const failingRows = capped?.result.tally && 'To get all failing rows, use dq run --failed-rows FOLDER.';
  return capped?.finding.rest ?? failingRows ?? '';
}

/** The results, with each finding only where it first appears. */
export function withoutRepeats(results: readonly Result[]): Result[] {
  const first = new Set(groupFindings(results).flatMap(({ parts }) => parts.map(({ finding }) => finding)));
  return results.map((result) => ({
    ...result,
    findings: result.findings.filter((each) => first.has(each)),
  }));
}

export function firstRows(finding: Finding, count: number): Finding {
  return { ...finding, rows: finding.rows.slice(0, count), total: totalOf(finding) };
}

import type { Run } from '@dq/core';
import { revealDifferences } from './differences.js';
import { cappedCount, captionOf, groupFindings, mergeGroup, restOf } from './findings.js';
import { tableLabel, worstFirst } from './results.js';
import { describeScope, scopeLines } from './scope.js';
import { tableLines, totalsOf } from './table-lines.js';
import { isMigration, summariseTables } from './tables.js';
import { factsOf, verdictOf } from './verdict.js';
import type { Sheet } from './workbook.js';

/** The verdict, the tables, the checks, and a sheet for each title among the findings. */
export function sheetsOf(run: Run): Sheet[] {
  const { word, sentence, counts } = verdictOf(run);
  const results = worstFirst(run.results);
  const tables = summariseTables(run.results);
  const byTable = { name: 'Tables', own: true, blocks: [tableLines(tables)] };
  const summary = [
    ['Summary', sentence],
    ...totalsOf(tables).map(([title, count]) => [title, String(count)]),
    ...scopeLines(run).map((line) => ['Scope', line]),
    ...counts.map(({ status, count }) => [status, String(count)]),
    ...factsOf(run),
  ];
  const checks = results.map((result) => [
    ...[result.status, tableLabel(result), result.name, result.message],
    ...[result.measure, result.threshold, describeScope(result)],
  ]);
  const columns = ['status', 'table', 'check', 'message', 'measure', 'threshold', 'scope'];
  const findings = new Map<string, Sheet>();
  for (const group of groupFindings(results)) {
    const sheet = findings.get(group.title) ?? { name: group.title, blocks: [] };
    const merged = mergeGroup(group);
    const capped = cappedCount(merged);
    const note = capped && `Capped: ${capped} shown. ${restOf(group)}`.trim();
    sheet.blocks.push({ ...revealDifferences(merged), caption: captionOf(group), note });
    findings.set(group.title, sheet);
  }
  return [
    { name: 'Summary', own: true, blocks: [{ columns: ['Verdict', word], rows: summary }] },
    ...(tables.length > 1 || isMigration(results) ? [byTable] : []),
    { name: 'Checks', own: true, blocks: [{ columns, rows: checks }] },
    ...findings.values(),
  ];
}

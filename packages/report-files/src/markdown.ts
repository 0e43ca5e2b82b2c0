import type { Result, Run, Status } from '@dq/core';
import { formatCount, plural } from '@dq/core/support';
import {
  cappedCount,
  captionOf,
  type FindingGroup,
  factsOf,
  firstRows,
  foldEmpty,
  groupFindings,
  isMigration,
  mergeGroup,
  revealDifferences,
  scopeLines,
  sparkline,
  summariseTables,
  type TableSummary,
  tableLabel,
  tableLines,
  trendOf,
  verdictOf,
  worstFirst,
} from '@dq/presentation';
import { escapeMarkdown, findingLines, tableLine } from './markdown-text.js';

const icons: Record<Status, string> = { fail: '❌', error: '🛑', warn: '⚠️', skipped: '⏭️', pass: '✅' };

const maxScopeLines = 20;

/** A table that may lose rows from its end. */
interface Section {
  head: string[];
  rows: string[];
  /** How many of how many there are, if the first `count` rows are not all. */
  capped(count: number): string;
  foot?: string;
}

const firstOf =
  (total: number) =>
  (count: number): string =>
    count < total ? `${formatCount(count)} of ${formatCount(total)}` : '';

const statusCell = (status: Status): string => `${icons[status]}&nbsp;${status}`;

function tablesSection(tables: TableSummary[]): Section {
  const { title, columns, kinds = [], rows } = tableLines(tables);
  const rule = kinds.map((kind) => (kind ? '--:' : '---'));
  return {
    head: [`### ${title}`, '', tableLine(columns), tableLine(rule)],
    rows: tables.map(({ status }, r) =>
      tableLine([statusCell(status), ...(rows[r] ?? []).slice(1).map((cell) => escapeMarkdown(cell ?? ''))]),
    ),
    capped: firstOf(tables.length),
  };
}

function checksSection(results: Result[], heading: string, foot?: string): Section[] {
  if (results.length === 0) return [];
  const rows = results.map((result) => {
    const trend = sparkline(trendOf(result));
    const texts = [tableLabel(result), result.name, result.message + (trend && ` ${trend}`)];
    return tableLine([statusCell(result.status), ...texts.map(escapeMarkdown)]);
  });
  const head = [heading, '', '| Status | Table | Check | Result |', '| --- | --- | --- | --- |'];
  return [{ head, rows, capped: firstOf(rows.length), foot }];
}

function findingSection(group: FindingGroup): Section {
  const merged = mergeGroup(group);
  const lines = findingLines(revealDifferences(merged));
  const title = [group.title, captionOf(group)].filter(Boolean).join(': ');
  const head = [`### ${escapeMarkdown(title)}`, '', ...lines.slice(0, 2)];
  return { head, rows: lines.slice(2), capped: (count) => cappedCount(firstRows(merged, count)) };
}

function renderSection({ head, rows, capped, foot }: Section, maxRows: number): string {
  const shown = rows.slice(0, maxRows);
  const count = capped(shown.length);
  const note = count && `_${count} shown._`;
  return [[...head, ...shown].join('\n'), note, foot].filter(Boolean).join('\n\n');
}

/** Every table gives up rows alike. If even their first rows do not fit, the last tables go. */
function fit(sections: Section[], room: number): { texts: string[]; cut: boolean } {
  const minRows = 4;
  const all = sections.reduce((most, { rows }) => Math.max(most, rows.length), 0);
  for (let maxRows = all; ; maxRows = Math.floor(maxRows * 0.4) * 2) {
    let used = 0;
    const texts: string[] = [];
    for (const section of sections) {
      // The first table lists what went wrong, so it keeps the most.
      const text = renderSection(section, section === sections[0] ? maxRows * 10 : maxRows);
      used += text.length + 2;
      if (used > room) break;
      texts.push(text);
    }
    const whole = texts.length === sections.length;
    if (whole || (maxRows <= minRows && texts.length > 0) || maxRows === 0)
      return { texts, cut: !whole || maxRows < all };
  }
}

/** It takes at most a quarter of the report. */
function scopeSection(run: Run, maxLength: number): string[] {
  for (let max = maxScopeLines; max > 0; max--) {
    const text = scopeLines(run, max)
      .map((line) => `- Scope: ${escapeMarkdown(line)}`)
      .join('\n');
    if (text.length <= maxLength / 4) return text ? [text] : [];
  }
  return [];
}

/** The verdict, the tables, what needs attention, the findings, and the passes folded away, in `maxLength` characters. */
export function renderMarkdown(run: Run, maxLength: number): string {
  const { status, word, sentence, counts } = verdictOf(run);
  const results = worstFirst(run.results);
  const passes = results.filter((result) => result.status === 'pass');
  const tables = summariseTables(run.results);
  const byTable = tables.length > 1 || isMigration(results);
  // The summary has said all there is of a table that one side lacks.
  const others = results.filter(({ status, brief }) => status !== 'pass' && !brief?.alone);
  const head = [
    `## ${icons[status]} dq: ${word}`,
    sentence,
    ...scopeSection(run, maxLength),
    counts.map(({ text }) => `**${text}**`).join(' · '),
  ];
  const facts = factsOf(run).map(([name, value]) => escapeMarkdown(`${name}: ${value}`));
  const foot = `<sub>${facts.join(' · ')}</sub>`;
  const notice = `_This report was cut to ${formatCount(maxLength)} characters. The HTML and XLSX reports hold everything._`;
  const folded = `<details><summary>${plural(passes.length, 'check')} passed</summary>`;
  const { texts, cut } = fit(
    [
      ...(byTable ? [tablesSection(tables)] : []),
      ...checksSection(foldEmpty(others), '### Needs attention'),
      ...groupFindings(results).map(findingSection),
      ...checksSection(passes, folded, '</details>'),
    ],
    maxLength - [...head, notice, foot, ''].join('\n\n').length,
  );
  return `${[...head, ...texts, cut && notice, foot].filter(Boolean).join('\n\n')}\n`;
}

import type { Display, Finding, Result, Run } from '@dq/core';
import { groupBy, plural } from '@dq/core/support';
import {
  cappedCount,
  describeOrigin,
  firstRows,
  foldEmpty,
  groupFindings,
  inert,
  isMigration,
  mergeGroup,
  revealDifferences,
  scopeLines,
  sparkline,
  summariseTables,
  tableLabel,
  trendOf,
  verdictOf,
  withoutRepeats,
  worstFirst,
} from '@dq/presentation';
import stringWidth from 'fast-string-width';
import { wrapAnsi } from 'fast-wrap-ansi';
import picocolors from 'picocolors';
import { renderByTable } from './by-table.js';
import { indent, looks, statusLabel } from './looks.js';
import { renderTable } from './table.js';
import { pad } from './text.js';

const maxScopeLines = 12;
const maxListedPasses = 40;
/** Prose is hard to read in longer lines. Tables take the whole width. */
const maxLineLength = 120;

function wrap(text: string, display: Display): string[] {
  const width = Math.min(display.width, maxLineLength) - indent.length;
  return stringWidth(text) <= width ? [text] : wrapAnsi(text, width, { hard: true }).split('\n');
}

const indented = (lines: string[]): string[] => lines.map((line) => line && indent + line);

const labelled = ({ status }: Result, [first, ...rest]: string[], display: Display): string[] => [
  statusLabel(status, display) + first,
  ...indented(rest),
];

function renderFinding(finding: Finding, display: Display): string[] {
  const paint = picocolors.createColors(display.colour);
  const capped = cappedCount(finding);
  const heading = paint.bold(inert(finding.title)) + (capped && paint.dim(` (${capped})`));
  const table = renderTable(revealDifferences(finding), { ...display, width: display.width - indent.length });
  return ['', ...wrap(heading, display), ...table];
}

function messageOf(result: Result): string {
  const trend = sparkline(trendOf(result));
  return inert(result.message) + (trend && ` ${trend}`);
}

/** Results that ended in one error, such as a missing table, are shown once. */
function renderResults([result, ...same]: Result[], display: Display): string[] {
  if (!result) return [];
  const paint = picocolors.createColors(display.colour);
  if (result.brief?.alone) return labelled(result, wrap(messageOf(result), display), display);
  const more = same.length ? ` and ${plural(same.length, 'more check')}` : '';
  const lines = [
    ...wrap(`${paint.bold(inert(tableLabel(result)))}  ${inert(result.name)}${more}`, display),
    ...(result.description ? wrap(paint.dim(inert(result.description)), display) : []),
    ...wrap(messageOf(result), display),
    ...result.findings.flatMap((finding) => renderFinding(finding, display)),
  ];
  return [...labelled(result, lines, display), ''];
}

/** One line each, in columns where there is room for them. */
function renderPasses(results: Result[], display: Display): string[] {
  const paint = picocolors.createColors(display.colour);
  const rows = results.map((result) => ({
    result,
    table: inert(tableLabel(result)),
    name: inert(result.name),
    message: messageOf(result),
  }));
  const widest = (key: 'table' | 'name'): number =>
    rows.reduce((most, row) => Math.max(most, stringWidth(row[key])), 0);
  const [tableWidth, nameWidth] = [widest('table'), widest('name')];
  const offset = tableWidth + nameWidth + 4;
  const room = { ...display, width: Math.min(display.width, maxLineLength) - offset };
  return rows.flatMap(({ result, table, name, message }) => {
    const aligned = room.width - indent.length >= 24;
    const lines = aligned
      ? wrap(message, room).map(
          (line, i) =>
            pad(i ? '' : `${pad(paint.bold(table), tableWidth)}  ${name}`, offset) + paint.dim(line),
        )
      : wrap(`${paint.bold(table)}  ${name}  ${paint.dim(message)}`, display);
    return labelled(result, lines, display);
  });
}

const groupErrors = (results: Result[]): Result[][] => [
  ...groupBy(results, (result) => (result.status === 'error' ? result.message : result)).values(),
];

/** What the verdict is about. It stands just above it. */
function renderScope(run: Run, display: Display): string[] {
  const paint = picocolors.createColors(display.colour);
  const { connections, task_ts } = run.scope;
  const notes = scopeLines(run, display.verbose ? Infinity : maxScopeLines);
  const isNow = Date.parse(task_ts) === Date.parse(run.started_at);
  const texts = [...connections.map(describeOrigin), ...(isNow ? [] : [`task_ts ${task_ts}`]), ...notes];
  const [first, ...rest] = texts.flatMap((text) => wrap(inert(text), display));
  return first ? [pad(paint.bold('Scope'), indent.length) + first, ...indented(rest), ''] : [];
}

function renderSummary(run: Run, display: Display): string {
  const paint = picocolors.createColors(display.colour);
  const { status, word, counts, sentence, duration } = verdictOf(run);
  const tally = counts.map(({ text }) => text).join(', ') || sentence;
  const line = `${paint.bold(paint[looks[status].colour](word))}: ${tally} ${paint.dim(`(${duration})`)}`;
  return wrapAnsi(line, display.width);
}

/** Passes whose findings are one row each, like those of other passes: a table's row count, say. */
function withSharedFindings(results: Result[]): Set<Result> {
  const small = results.filter(
    ({ status, findings }) => status === 'pass' && findings.every(({ rows }) => rows.length <= 1),
  );
  const alone = groupFindings(small).flatMap(({ parts }) => (parts.length === 1 ? parts : []));
  const brief = new Set(small);
  for (const { result } of alone) brief.delete(result);
  return brief;
}

/** Failures first, then a line for each table, and the verdict last. A long list of plain passes is left out, unless the display is verbose. */
export function renderRun(run: Run, display: Display): string {
  const brief = withSharedFindings(run.results);
  // Passes must not push a failure off the screen.
  const troubled = run.summary.fail + run.summary.error > 0;
  const folded = !display.verbose && brief.size > maxListedPasses / (troubled ? 2 : 1);
  const tables = summariseTables(run.results);
  const byTable = tables.length > 1 && (isMigration(run.results) || run.summary.pass < run.results.length);
  const others = run.results.filter((result) => !brief.has(result) && !(byTable && result.brief?.alone));
  const detailed = withoutRepeats(worstFirst(foldEmpty(others)));
  const merged = groupFindings([...brief])
    .map(mergeGroup)
    .map((finding) => (folded ? firstRows(finding, maxListedPasses / 2) : finding));
  const lines = [
    ...groupErrors(detailed).flatMap((group) => renderResults(group, display)),
    ...(folded
      ? wrap(`${plural(brief.size, 'passing check')} not shown; --verbose lists them.`, display)
      : renderPasses([...brief], display)),
    ...indented(merged.flatMap((finding) => renderFinding(finding, display))),
  ];
  if (lines.at(-1)) lines.push('');
  if (byTable) lines.push(...renderByTable(tables, display));
  return `${[...lines, ...renderScope(run, display), renderSummary(run, display)].join('\n')}\n`;
}

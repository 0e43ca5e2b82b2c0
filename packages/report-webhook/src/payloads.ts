import { exitCode, type Result, type Run, titleOf } from '@dq/core';
import { looksLikeNumber, plural, shorten } from '@dq/core/support';
import {
  describeOrigin,
  foldEmpty,
  inert,
  scopeLines,
  tableLabel,
  verdictOf,
  worstFirst,
} from '@dq/presentation';
import type { Options } from './options.js';
import { changeOf } from './when.js';

/**
 * With these, a message stays under the 14,000 characters that Teams takes, and a line under Slack's 3,000.
 * The results share the room of `maxLines` lines, so a few may each be longer.
 */
const maxLines = 15;
const maxScopeLines = 5;
const maxLineLength = 350;
const maxResultLength = 1500;

const linkText = 'See the details';

/** An engine's error may quote a row's values, so only those that dq words itself are sent. */
function messageOf({ status, message }: Result): string {
  const safe =
    status !== 'error' ||
    /^(Cannot connect to |Timed out after |Cancelled by |\S+ has no (table|column) )/.test(message);
  return safe ? message : "It could not be checked. The run's output says why.";
}

const cut = (text: string, length = maxLineLength): string => shorten(inert(text), length);

function lineOf(label: string, result: Result): string {
  const owner = result.owner ? ` Owner: ${result.owner}.` : '';
  return `${label}  ${tableLabel(result)}: ${titleOf(result)}.${owner} ${messageOf(result)}`;
}

/** What went wrong, worst first. An alert on changes starts with those, and has recoveries too. */
function resultLines(run: Run, { when }: Options): string[] {
  const changed = (result: Result) => (when === 'change' ? changeOf(result, run) : undefined);
  const having = (change: ReturnType<typeof changeOf>): Result[] =>
    worstFirst(foldEmpty(run.results.filter((result) => changed(result) === change)));
  const labelOf = ({ status }: Result): string => status.toUpperCase();
  return [
    ...having('started').map((result) => lineOf(`NEW ${labelOf(result)}`, result)),
    ...having('recovered').map((result) => lineOf('RECOVERED', result)),
    ...having(undefined)
      .filter(({ status }) => ['fail', 'error', 'warn'].includes(status))
      .map((result) => lineOf(labelOf(result), result)),
  ];
}

function summaryOf(run: Run, options: Options): { headline: string; lines: string[]; footer: string } {
  const { word, sentence } = verdictOf(run);
  const notable = resultLines(run, options);
  const shown = notable.slice(0, maxLines);
  const room = Math.min(maxResultLength, Math.floor((maxLines * maxLineLength) / shown.length));
  const lines = shown.map((line) => cut(line, room));
  if (notable.length > maxLines) lines.push(`And ${plural(notable.length - maxLines, 'more check')}.`);
  lines.push(...scopeLines(run, maxScopeLines).map((line) => cut(`Scope: ${line}`)));
  const labels = Object.entries(run.labels).map((pair) => pair.join('='));
  return {
    headline: cut(`${options.title}: ${word}. ${sentence}`),
    lines,
    footer: cut(
      [run.task_ts ?? run.started_at, ...labels, ...run.scope.connections.map(describeOrigin)].join('  '),
    ),
  };
}

/** `plain_text` keeps a name from becoming a link or a mention. */
export function slackPayload(run: Run, options: Options): object {
  const { headline, lines, footer } = summaryOf(run, options);
  const escaped = (text: string): string =>
    text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  const link = options.link && `<${escaped(new URL(options.link).href).replaceAll('|', '%7C')}|${linkText}>`;
  const plain = (text: string): object => ({ type: 'plain_text', text, emoji: false });
  return {
    text: escaped(headline),
    blocks: [
      ...[headline, ...lines].map((line) => ({ type: 'section', text: plain(line) })),
      ...(link ? [{ type: 'section', text: { type: 'mrkdwn', text: link } }] : []),
      { type: 'context', elements: [plain(footer)] },
    ],
  };
}

/** A `TextRun`, unlike a `TextBlock`, is not read as Markdown. */
export function teamsPayload(run: Run, options: Options): object {
  const { headline, lines, footer } = summaryOf(run, options);
  const block = (text: string, look = {}): object => ({
    type: 'RichTextBlock',
    inlines: [{ type: 'TextRun', text, ...look }],
  });
  const body = [
    block(headline, { weight: 'bolder', color: exitCode(run) ? 'attention' : 'good' }),
    ...lines.map((line) => block(line)),
    block(footer, { isSubtle: true, size: 'small' }),
  ];
  const actions = options.link && [{ type: 'Action.OpenUrl', title: linkText, url: options.link }];
  const content = { type: 'AdaptiveCard', version: '1.2', body, actions };
  return {
    type: 'message',
    attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content }],
  };
}

/** The JSON report without `details` and `findings`, which may hold row values. */
export function jsonPayload(run: Run, { title, link }: Options): object {
  const { id, started_at, ended_at, task_ts, labels, summary, scope } = run;
  const figure = (text: string | null): string | null =>
    text
      ?.replace(/ rows?$/, '')
      .split('..')
      .every(looksLikeNumber)
      ? text
      : null;
  const results = run.results.map((result) => {
    const { check, name, table, columns, status, connection, target = null, qualifier } = result;
    return {
      check,
      name,
      table,
      columns,
      status,
      measure: figure(result.measure),
      threshold: figure(result.threshold),
      message: messageOf(result),
      connection,
      target,
      qualifier,
      tags: result.tags,
      owner: result.owner,
      change: changeOf(result, run),
      scope: result.scope,
    };
  });
  return {
    format: 1,
    title,
    link,
    exit_code: exitCode(run),
    run: { id, started_at, ended_at, task_ts, labels },
    summary,
    results,
    scope,
  };
}

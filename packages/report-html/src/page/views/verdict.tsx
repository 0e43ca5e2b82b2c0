import type { NamedOrigin, Run } from '@dq/core';
import { formatCount, groupBy, plural } from '@dq/core/support';
import {
  factsOf,
  inert,
  isMigration,
  type RunVerdict,
  sidesOf,
  statusOrder,
  type TableSummary,
  totalsOf,
  verdictOf,
} from '@dq/presentation';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { describesColumns } from './cards.js';
import { Bar, Facts } from './parts.js';

const maxOrigins = 3;

/** A run that only describes columns has judged nothing, and so has not "passed". */
function headlineOf(run: Run): Pick<RunVerdict, 'word' | 'sentence'> & { tone: string } {
  const { results } = run;
  const { word, sentence, status } = verdictOf(run);
  const [first, second] = results;
  if (
    !first ||
    !results.every((result) => result.status === 'pass' && result.findings.some(describesColumns))
  )
    return { word, sentence, tone: status };
  const subject = second ? `${plural(results.length, 'table')}.` : `${first.table}: ${first.message}`;
  return { word: 'Profile', sentence: subject, tone: 'plain' };
}

export const pageTitle = (run: Run, title: string): string => inert(`${headlineOf(run).word} · ${title}`);

function Side({ side, origins }: { side: string; origins: NamedOrigin[] }): VNode {
  const more = origins.length - maxOrigins;
  return (
    <div class="side">
      <span class="caps">{side}</span>
      {origins.slice(0, maxOrigins).map(({ name, engine, version, host, database, path }) => (
        <p>
          <strong>{inert(database ?? path?.split(/[\\/]/).findLast(Boolean) ?? name)}</strong>
          <span>
            {inert(
              [name !== side && name, `${engine} ${version ?? ''}`.trim(), host ?? path]
                .filter(Boolean)
                .join(' · '),
            )}
          </span>
        </p>
      ))}
      {more > 0 && <p>and {formatCount(more)} more</p>}
    </div>
  );
}

export function Totals({ tables }: { tables: TableSummary[] }): VNode {
  return (
    <dl class="totals">
      {totalsOf(tables).map(([title, count]) => (
        <div class={count > 0 ? title.replace(/.* rows/, '') : undefined}>
          <dt>{title}</dt>
          <dd>{formatCount(count)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Says which tables the totals leave out. */
function describeGaps(tables: TableSummary[]): string {
  const real = tables.filter(({ isTable }) => isTable);
  const counted = real.filter(({ rows }) => rows).length;
  const compared = real.filter(({ differences }) => differences).length;
  const views = real.filter(({ view, rows }) => view && rows).length;
  const partial = real.some(({ results }) =>
    results.some(({ scope }) => scope.notes.some(({ kind }) => kind === 'sample' || kind === 'shard')),
  );
  const of = `of ${plural(real.length, 'table')}`;
  return [
    counted > compared && `Rows were counted in ${formatCount(counted)} ${of}.`,
    compared < real.length && `Rows were compared in ${formatCount(compared)} ${of}.`,
    views > 0 && `The totals take in ${plural(views, 'view')}.`,
    partial && 'Only some rows were compared, so more may differ.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** A migration is counted in tables, and any other run in checks. */
function Tally({ run, tables }: { run: Run; tables: TableSummary[] }): VNode | null {
  const byTable = isMigration(run.results) && tables.length > 1;
  const all = byTable ? tables : run.results;
  const count = byTable ? tables.filter(({ isTable }) => isTable).length : all.length;
  if (count < 2) return null;
  const title =
    plural(count, byTable ? 'table' : 'check') + (count < all.length ? ' and the whole database' : '');
  const byStatus = groupBy<{ status: string }, string>(all, ({ status }) => status);
  const parts = statusOrder.map((status): [string, number] => [status, byStatus.get(status)?.length ?? 0]);
  return (
    <div class="tally">
      <Bar parts={parts} whole={all.length} />
      <p>
        <strong>{title}</strong>
        {parts.map(
          ([status, part]) =>
            part > 0 && (
              <span class={`dot ${status}`}>
                {formatCount(part)} {status}
              </span>
            ),
        )}
      </p>
    </div>
  );
}

export function Verdict({ run, tables }: { run: Run; tables: TableSummary[] }): VNode {
  const { word, sentence, tone } = useMemo(() => headlineOf(run), [run]);
  const { source, target } = useMemo(() => sidesOf(run), [run]);
  const gaps = useMemo(() => describeGaps(tables), [tables]);
  const named = source.length > 0 && target.length > 0;
  const shownAbove = named
    ? ['source', 'target', ...(run.scope.connections.length > 2 ? [] : ['Connections'])]
    : [];
  return (
    <section class={`card verdict ${tone}`} aria-label="Verdict">
      <div class="headline">
        <div>
          <h1>{word}</h1>
          <p>{inert(sentence)}</p>
        </div>
        {tone !== 'plain' && <Tally run={run} tables={tables} />}
      </div>
      {(named || isMigration(run.results)) && (
        <div class="migration">
          {named && (
            <div class="sides">
              <Side side="source" origins={source} />
              <Side side="target" origins={target} />
            </div>
          )}
          <div>
            <Totals tables={tables} />
            {gaps && <p class="note">{gaps}</p>}
          </div>
        </div>
      )}
      <Facts facts={factsOf(run).filter(([name]) => !shownAbove.includes(name))} />
    </section>
  );
}

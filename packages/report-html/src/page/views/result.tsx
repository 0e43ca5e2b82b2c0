import type { Finding, Json, Result } from '@dq/core';
import { formatCount, plural } from '@dq/core/support';
import { cappedCount, describeScope, inert, restOf, showMeasure, trendOf } from '@dq/presentation';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Grid } from '../grid/grid.js';
import { hasWords, searchText } from '../query.js';
import { Cards, describesColumns } from './cards.js';
import { FindingGrid } from './finding.js';
import { History } from './history.js';
import { groupsGrid } from './lists.js';
import { Badge, Facts, Fold } from './parts.js';
import { Sql } from './sql.js';

const maxGroupCharts = 6;

function showJson(value: Json, nested = false): string {
  if (typeof value === 'number' && Number.isSafeInteger(value)) return formatCount(value);
  if (value === null || typeof value !== 'object') return String(value);
  const parts = Array.isArray(value)
    ? value.map((item) => showJson(item, true))
    : Object.entries(value).map(([key, item]) => `${key}: ${showJson(item, true)}`);
  return nested ? `(${parts.join(', ')})` : parts.join(', ');
}

function detailsOf(result: Result): [string, string][] {
  const { check, connection, target, columns, threshold, details, tally, brief, trend } = result;
  const unit = tally || brief?.rows ? 'share' : trend?.at(-1)?.unit;
  const measure = result.measure && (unit === 'share' ? showMeasure(result.measure, unit) : result.measure);
  const own = { type: check, connection, target: target?.connection ?? null, columns, measure, threshold };
  return [...Object.entries(own), ...Object.entries(details)].flatMap(([name, value]) => {
    const text = value === null ? '' : showJson(value);
    return text ? [[name.replaceAll('_', ' '), text]] : [];
  });
}

function Groups({ result, words }: Pick<Props, 'result' | 'words'>): VNode {
  const data = useMemo(() => groupsGrid(result), [result]);
  const charted = (result.groups ?? []).filter((group) => trendOf(group).length).slice(0, maxGroupCharts);
  return (
    <>
      <div class="multiples">
        {charted.map((group) => (
          <History title={group.name} points={trendOf(group)} />
        ))}
      </div>
      <Fold title={`All ${plural(data.rows.length, 'group')}`} open={words.length > 0}>
        {() => <Grid name="Groups" list="groups" noun="group" data={data} words={words} />}
      </Fold>
    </>
  );
}

interface Props {
  result: Result;
  anchor: string;
  words: string[];
  level: 2 | 3;
}

export function ResultView({ result, anchor, words: all, level }: Props): VNode {
  const { status, name, description, message, findings, failing_rows_sql, sql } = result;
  const [Heading, Subheading] = level === 2 ? (['h2', 'h3'] as const) : (['h3', 'h4'] as const);
  // A word that the result's own text has holds for all its rows.
  const words = useMemo(
    () => all.filter((word) => !hasWords(searchText([result.table, name, message]), [word])),
    [all, result, name, message],
  );
  const scope = describeScope(result);
  const describes = findings.some(describesColumns);
  const section = (finding: Finding): VNode => (
    <section class="finding">
      <Subheading>
        {inert(finding.title)} <span class="count">{cappedCount(finding)}</span>
      </Subheading>
      <FindingGrid titled finding={finding} rest={restOf({ parts: [{ result, finding }] })} words={words} />
    </section>
  );
  return (
    <article class={`card result ${status}`} id={anchor} tabIndex={-1}>
      <div class="titled">
        {!(describes && status === 'pass') && <Badge status={status} />}
        <Heading>{inert(name)}</Heading>
        <p class="message">{inert(message)}</p>
      </div>
      {description && <p class="note">{inert(description)}</p>}
      {scope && <p class="note">Scope: {inert(scope)}</p>}
      <History title="History" points={trendOf(result)} />
      {describes && <Cards findings={findings} words={words} Heading={Subheading} />}
      {findings.filter((finding) => !describesColumns(finding)).map(section)}
      {result.groups && <Groups result={result} words={words} />}
      {failing_rows_sql && status !== 'pass' && (
        <section class="finding">
          <Subheading>
            Query for the failing rows <span class="count">on {inert(result.connection)}</span>
          </Subheading>
          <Sql text={failing_rows_sql} />
        </section>
      )}
      <Fold title={sql.length ? 'Details, and the SQL that ran' : 'Details'}>
        {() => (
          <>
            <Facts facts={detailsOf(result)} />
            {sql.map((text) => (
              <Sql text={text} />
            ))}
          </>
        )}
      </Fold>
    </article>
  );
}

import { isLimit, type Run, type ScopeNote } from '@dq/core';
import { formatCount, groupBy } from '@dq/core/support';
import { inert, scopeLines } from '@dq/presentation';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { limits, useMedium } from '../medium.js';

const maxOpenLines = 4;
const topics = ['Not checked', 'Accepted', 'Notes'] as const;

function topicOf(note: ScopeNote): (typeof topics)[number] {
  if (!isLimit(note)) return 'Notes';
  return note.kind === 'leniency' ? 'Accepted' : 'Not checked';
}

function useLines(run: Run): { topic: string; lines: string[] }[] {
  return useMemo(() => {
    const byTopic = groupBy(run.scope.notes, topicOf);
    return topics
      .map((topic) => ({
        topic,
        lines: scopeLines({ ...run, scope: { ...run.scope, notes: byTopic.get(topic) ?? [] } }),
      }))
      .filter(({ lines }) => lines.length > 0);
  }, [run]);
}

const List = ({ lines }: { lines: string[] }): VNode => (
  <ul>
    {lines.map((line) => (
      <li>{inert(line)}</li>
    ))}
  </ul>
);

/** What the verdict leaves out or lets through. A long list folds, and on paper goes on in `RestOfScope`. */
export function Scope({ run }: { run: Run }): VNode | null {
  const medium = useMedium();
  const parts = useLines(run);
  if (parts.length === 0) return null;
  return (
    <section class="card scope" aria-label="Scope">
      {parts.map(({ topic, lines }) => {
        const rest = lines.slice(maxOpenLines);
        const more = `${formatCount(rest.length)} more`;
        return (
          <div class={topic === 'Notes' ? undefined : 'limit'}>
            <h2 class="caps">{topic}</h2>
            <List lines={lines.slice(0, maxOpenLines)} />
            {rest.length > 0 && medium === 'paper' && (
              <p class="note">And {more}, after the list of tables.</p>
            )}
            {rest.length > 0 && medium !== 'paper' && (
              <details>
                <summary>{more}</summary>
                <List lines={medium === 'still' ? rest.slice(0, limits.still.rows) : rest} />
              </details>
            )}
          </div>
        );
      })}
    </section>
  );
}

export function RestOfScope({ run }: { run: Run }): VNode {
  const parts = useLines(run).filter(({ lines }) => lines.length > maxOpenLines);
  return (
    <>
      {parts.map(({ topic, lines }) => (
        <section>
          <h2>{topic}, continued</h2>
          <List lines={lines.slice(maxOpenLines)} />
        </section>
      ))}
    </>
  );
}

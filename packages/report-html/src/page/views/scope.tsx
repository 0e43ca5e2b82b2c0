import { isLimit, type Run, type ScopeNote } from '@dq/core';
import { formatCount, groupBy, plural } from '@dq/core/support';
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

/** A note's text names only the first few of what it is about. */
function fullNames(note: ScopeNote): string[] {
  if (!('names' in note) || note.names.every((name) => note.text.includes(name))) return [];
  return [`All ${plural(note.names.length, note.object)}: ${note.names.join(', ')}`];
}

function useLines(run: Run): { topic: string; lines: string[]; rest: string[] }[] {
  return useMemo(() => {
    const byTopic = groupBy(run.scope.notes, topicOf);
    return topics.flatMap((topic) => {
      const notes = byTopic.get(topic);
      if (!notes) return [];
      const all = scopeLines({ ...run, scope: { ...run.scope, notes } });
      const rest = [...all.slice(maxOpenLines), ...notes.flatMap(fullNames)];
      return { topic, lines: all.slice(0, maxOpenLines), rest };
    });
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
      {parts.map(({ topic, lines, rest }) => {
        const more = `${formatCount(rest.length)} more`;
        return (
          <div class={topic === 'Notes' ? undefined : 'limit'}>
            <h2 class="caps">{topic}</h2>
            <List lines={lines} />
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
  const parts = useLines(run).filter(({ rest }) => rest.length > 0);
  return (
    <>
      {parts.map(({ topic, rest }) => (
        <section>
          <h2>{topic}, continued</h2>
          <List lines={rest} />
        </section>
      ))}
    </>
  );
}

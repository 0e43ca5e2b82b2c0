import type { SuiteInput } from '@dq/core';
import { literally, withoutSecrets } from '@dq/core/support';
import type { SuggestedTable } from './trial.js';

type SuiteHead = Pick<SuiteInput, 'plugins' | 'connections' | 'redact'>;

export function suiteOf(head: SuiteHead, tables: SuggestedTable[]): SuiteInput {
  return {
    ...head,
    tables: tables.map(({ table, where, suggestions }) => ({
      table: literally(table),
      ...(where && { where }),
      checks: suggestions.map(({ check }) => literally(check)),
    })),
  };
}

const comment = (text: string): string => ` ${text.replace(/[\p{Cc}\u2028\u2029]/gu, ' ')}`;

/** A suite as YAML, with each check's reason above it, and `${VARIABLES}` in place of secrets. */
export async function renderSuite(
  head: SuiteHead,
  tables: SuggestedTable[],
  heading: string[],
): Promise<{ text: string; variables: string[] }> {
  const { Document, isMap } = await import('yaml');
  const { suite, variables } = withoutSecrets(suiteOf(head, tables));
  const document = new Document(suite, { aliasDuplicateObjects: false });
  const needs = variables.length > 0 ? [`It needs ${variables.join(' and ')} in the environment.`] : [];
  document.commentBefore = [...heading, ...needs].map(comment).join('\n');
  for (const [t, { suggestions }] of tables.entries()) {
    const entry = document.getIn(['tables', t]);
    if (isMap(entry)) entry.spaceBefore = t > 0;
    for (const [i, { reason }] of suggestions.entries()) {
      const check = document.getIn(['tables', t, 'checks', i]);
      if (isMap(check)) Object.assign(check, { flow: true, commentBefore: comment(reason) });
    }
  }
  return { text: document.toString({ lineWidth: 0 }), variables };
}

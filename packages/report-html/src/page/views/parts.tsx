import type { Status } from '@dq/core';
import { inert } from '@dq/presentation';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useMedium } from '../medium.js';

export const Badge = ({ status }: { status: Status }): VNode => (
  <span class={`badge ${status}`}>{status}</span>
);

/** Names and values. Both may be a user's text. */
export function Facts({ facts, look = 'facts' }: { facts: [string, string][]; look?: string }): VNode | null {
  if (facts.length === 0) return null;
  return (
    <dl class={look}>
      {facts.map(([name, value]) => (
        <div>
          <dt>{inert(name)}</dt>
          <dd>{inert(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

interface FoldProps {
  title: ComponentChildren;
  open?: boolean;
  /** Called only once it is open. */
  children(): ComponentChildren;
}

/** What is closed is left out on paper, and where no script could fill it. */
export function Fold({ title, open = false, children }: FoldProps): VNode | null {
  const [chosen, choose] = useState<boolean>();
  const isOpen = chosen ?? open;
  if (useMedium() !== 'screen' && !isOpen) return null;
  return (
    <details
      class="fold"
      open={isOpen}
      onToggle={({ currentTarget }) => currentTarget.open !== isOpen && choose(currentTarget.open)}
    >
      <summary>{title}</summary>
      {isOpen && children()}
    </details>
  );
}

export function Search({ value, onChange }: { value: string; onChange(value: string): void }): VNode | null {
  if (useMedium() !== 'screen')
    return value ? <p class="notice">Only what matches “{inert(value)}” is listed.</p> : null;
  return (
    <search class="search">
      <input
        type="search"
        aria-label="Search"
        placeholder="Search  /"
        value={value}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
      <span class="note">Search covers names, messages and sample rows, not the whole tables.</span>
    </search>
  );
}

/** Parts of a whole, to scale. Each names its style. */
export function Bar({ parts, whole }: { parts: [style: string, count: number][]; whole: number }): VNode {
  return (
    <span class="meter" aria-hidden="true">
      {parts.map(
        ([style, count]) =>
          count > 0 && <i class={style} style={{ width: `${((100 * count) / whole).toFixed(2)}%` }} />,
      )}
    </span>
  );
}

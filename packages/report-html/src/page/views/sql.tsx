import { inertLines } from '@dq/presentation';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useMedium } from '../medium.js';

/** What is copied is the statement itself, in which nothing is spelled out. */
export function Sql({ text }: { text: string }): VNode {
  const [label, setLabel] = useState('Copy');
  const shown = useRef<HTMLPreElement>(null);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setLabel('Copied');
    } catch {
      // A page that is served without TLS has no clipboard.
      if (shown.current) getSelection()?.selectAllChildren(shown.current);
      setLabel('Selected');
    }
  }
  return (
    <div class="sql">
      <pre ref={shown}>{inertLines(text)}</pre>
      {useMedium() === 'screen' && (
        <button type="button" class="button" aria-live="polite" onClick={copy}>
          {label}
        </button>
      )}
    </div>
  );
}

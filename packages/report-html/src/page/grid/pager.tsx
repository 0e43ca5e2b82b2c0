import { formatCount } from '@dq/core/support';
import type { VNode } from 'preact';

interface Props {
  name: string;
  /** From 0. */
  page: number;
  pages: number;
  onPage(page: number): void;
}

/** The current page keeps its button, and no button is ever disabled, so the focus stays where it is. */
export function Pager({ name, page, pages, onPage }: Props): VNode {
  const near = [0, page - 1, page, page + 1, pages - 1];
  const numbers = [...new Set(near)].filter((each) => each >= 0 && each < pages);
  const step = (label: string, to: number): VNode => {
    const exists = to >= 0 && to < pages;
    return (
      <button type="button" aria-disabled={!exists} onClick={() => exists && onPage(to)}>
        {label}
      </button>
    );
  };
  return (
    <fieldset class="pager" aria-label={`Pages of ${name}`}>
      {step('Previous', page - 1)}
      {numbers.map((each) => (
        <button
          key={each}
          type="button"
          class={each > 0 && !numbers.includes(each - 1) ? 'after-gap' : undefined}
          aria-label={`Page ${each + 1}`}
          aria-current={each === page ? 'page' : undefined}
          onClick={() => onPage(each)}
        >
          {formatCount(each + 1)}
        </button>
      ))}
      {step('Next', page + 1)}
    </fieldset>
  );
}

import { inert } from '@dq/presentation';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { cellContent } from './cell.js';
import type { GridColumn, GridRow } from './model.js';
import { nextSort, type View } from './view.js';

interface Props<Row> {
  name: string;
  columns: GridColumn<Row>[];
  /** The positions of the columns to show. */
  band: number[];
  rows: Row[];
  /** The least width of each column, in characters, which keeps it in place whatever rows are shown. */
  widths?: number[];
  view: View;
  /** Without it, headings are plain text. */
  onView?(view: View): void;
  filtered: boolean;
}

const nameOf = ({ title, side, titledBySide }: GridColumn<never>): string =>
  inert(side && !titledBySide ? `${title}, ${side}` : title);

/** Pins the leading key columns, unless they would hide most others. What takes the focus scrolls clear of them. */
function pinColumns(scroller: HTMLElement): void {
  let left = 0;
  for (const [i, heading] of scroller.querySelectorAll<HTMLElement>('th.pinned').entries()) {
    scroller.style.setProperty(`--left-${i}`, `${left}px`);
    left += heading.getBoundingClientRect().width;
  }
  const pins = left < scroller.clientWidth / 2;
  scroller.toggleAttribute('data-pins', pins);
  scroller.style.scrollPaddingLeft = `${pins ? left + 8 : 8}px`;
}

/** A browser leaves a control that is partly in view where it is, even under a pinned column. */
function keepInView({ target }: FocusEvent): void {
  if (target instanceof HTMLElement && target.matches(':focus-visible:not(.pinned *)'))
    target.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

/** One native table in one scrolling box, so headings and values cannot drift apart. */
export function Sheet<Row extends GridRow>(props: Props<Row>): VNode {
  const { name, columns, band, rows, widths, view, onView, filtered } = props;
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (scroller.current && columns[0]?.pinned) pinColumns(scroller.current);
  });
  const shown = band.flatMap((index, place) => {
    const column = columns[index];
    if (!column) return [];
    const pinned = columns.slice(0, index + 1).every((each) => each.pinned);
    const classes = [`kind-${column.kind}`, column.side, pinned && 'pinned'].filter(Boolean).join(' ');
    return { column, index, classes, left: pinned ? `var(--left-${place})` : undefined };
  });

  function heading({ column, index, classes, left }: (typeof shown)[number]): VNode {
    const sorted = view.sort?.index === index && (view.sort.descending ? 'descending' : 'ascending');
    const label = nameOf(column);
    const title = (
      <>
        {inert(column.title)}
        {column.side && !column.titledBySide && <small>{column.side}</small>}
      </>
    );
    const active = onView && column.kind !== 'chart';
    return (
      <th
        scope="col"
        class={classes}
        aria-sort={sorted || undefined}
        style={{ left, '--width': widths && `${widths[index]}ch` }}
      >
        {active ? (
          <button
            type="button"
            aria-label={`Sort by ${label}`}
            onClick={() => onView({ ...view, sort: nextSort(view, index) })}
          >
            {title}
          </button>
        ) : (
          title
        )}
        {active && filtered && (
          <input
            type="search"
            aria-label={`Filter ${label}`}
            placeholder={column.kind === 'number' ? '> 0' : 'Filter'}
            value={view.filters[index] ?? ''}
            onInput={({ currentTarget }) =>
              onView({ ...view, filters: { ...view.filters, [index]: currentTarget.value } })
            }
          />
        )}
      </th>
    );
  }

  return (
    // A box that scrolls must take the keyboard, which sortable headings see to.
    <div class="scroller" ref={scroller} onFocusIn={keepInView} tabIndex={onView ? undefined : 0}>
      <table aria-label={name}>
        <thead>
          <tr>{shown.map(heading)}</tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr class={row.status}>
              {shown.map(({ column, index, classes, left }) => (
                <td
                  class={row.marks?.includes(index) ? `${classes} marked` : classes}
                  style={left && { left }}
                  data-label={nameOf(column)}
                >
                  {cellContent({ column, row, index })}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

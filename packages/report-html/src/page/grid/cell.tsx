import { inert, showCell, splitAtDifference } from '@dq/presentation';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useMedium } from '../medium.js';
import { Badge } from '../views/parts.js';
import type { GridColumn, GridRow } from './model.js';

/** A longer value is folded, and opens on a click. */
const maxShownLength = 240;
const minSharedLength = 2;

function Folded({ text }: { text: string }): ComponentChildren {
  const [open, setOpen] = useState(false);
  if (useMedium() !== 'screen' || text.length <= maxShownLength) return text;
  return (
    <>
      {open ? text : `${text.slice(0, maxShownLength)}…`}{' '}
      <button type="button" class="link" onClick={() => setOpen(!open)}>
        {open ? 'less' : 'more'}
      </button>
    </>
  );
}

/** A changed value, with the part that differs from the other side's picked out. */
function Difference({ text, other }: { text: string; other: string }): VNode {
  const [same, differing, end] = splitAtDifference(text, other);
  if (!differing || same.length + end.length < minSharedLength) return <Folded text={text} />;
  // A character that is spelled out is marked as a whole.
  const start = same.replace(/\\(u[\da-f]{0,3})?$/, '');
  return (
    <>
      <Folded text={start} />
      <mark>
        <Folded text={same.slice(start.length) + differing} />
      </mark>
      <Folded text={end} />
    </>
  );
}

interface Props<Row> {
  column: GridColumn<Row>;
  row: Row;
  index: number;
}

export function cellContent<Row extends GridRow>({ column, row, index }: Props<Row>): ComponentChildren {
  const { kind, side, render } = column;
  const cell = row.cells[index];
  const marked = row.marks?.includes(index);
  if (render) return render(row);
  if (cell === undefined)
    return (
      <span class="null" title="No such row on this side">
        —
      </span>
    );
  if (kind === 'status' && row.status) return <Badge status={row.status} />;
  if (kind === 'link') return <a href={row.href}>{inert(cell ?? '')}</a>;
  if (kind === 'label' || kind === 'prose') return inert(cell ?? '');
  if (!marked && (kind === 'number' || kind === 'histogram') && showCell(cell, kind) === '') return '';
  if (cell === null) return <span class="null">NULL</span>;
  const other = side && marked && row.cells[index + (side === 'source' ? 1 : -1)];
  return other ? (
    <Difference text={showCell(cell)} other={showCell(other)} />
  ) : (
    <Folded text={showCell(cell)} />
  );
}

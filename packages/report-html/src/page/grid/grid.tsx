import { formatCount, groupBy, plural } from '@dq/core/support';
import { statusOrder } from '@dq/presentation';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { limits, useMedium } from '../medium.js';
import { bandsOf, type GridData, type GridRow } from './model.js';
import { Pager } from './pager.js';
import { Sheet } from './sheet.js';
import { rowsInView, type View } from './view.js';

/** Fewer rows are taken in at a glance, and filters would only clutter them. */
const minFilteredRows = 9;
/** More columns than this do not fit a phone, where each row then becomes a card. */
const maxPhoneColumns = 3;
// In characters.
const maxColumnWidth = 30;
const columnPadding = 3;
const maxUnbrokenWidth = 12;
const paperWidth = 125;

interface Props<Row> {
  name: string;
  data: GridData<Row>;
  words: string[];
  /** Names the style of a list in dq's own words, which wraps to fit. Users' rows keep their widths. */
  list?: string;
  /** What one row is. */
  noun?: string;
}

function widthsOf({ columns, rows }: GridData<GridRow>): number[] {
  return columns.map(({ title }, i) => {
    const longest = rows.reduce((most, { cells }) => Math.max(most, cells[i]?.length ?? 0), title.length);
    return Math.min(longest, maxColumnWidth) + columnPadding;
  });
}

function StatusSwitches(props: { rows: GridRow[]; view: View; onView(view: View): void }): VNode | null {
  const { rows, view, onView } = props;
  const byStatus = groupBy(rows, ({ status }) => status);
  if (byStatus.size < 2) return null;
  return (
    <fieldset class="switches" aria-label="Show one verdict">
      {statusOrder
        .filter((status) => byStatus.has(status))
        .map((status) => (
          <button
            type="button"
            class={status}
            aria-pressed={view.status === status}
            onClick={() => onView({ ...view, status: view.status === status ? undefined : status })}
          >
            {formatCount(byStatus.get(status)?.length ?? 0)} {status}
          </button>
        ))}
    </fieldset>
  );
}

/** Rows to sort, filter and page through. Only one page is ever drawn, which keeps thousands of rows quick. */
export function Grid<Row extends GridRow>({ name, data, words, list, noun = 'row' }: Props<Row>): VNode {
  const medium = useMedium();
  const [view, setView] = useState<View>({ filters: {} });
  const [controlsOpen, setControlsOpen] = useState(false);
  const rows = useMemo(() => rowsInView(data, view, words), [data, view, words]);
  const widths = useMemo(() => widthsOf(data), [data]);
  // A page belongs to the rows that it was chosen from.
  const [chosen, choose] = useState({ rows, page: 0 });
  const onScreen = medium === 'screen';
  const page = onScreen && chosen.rows === rows ? chosen.page : 0;
  const size = limits[medium].rows;
  const shown = rows.slice(page * size, (page + 1) * size);
  const { columns } = data;
  const bands = medium === 'paper' && !list ? bandsOf(columns, widths, paperWidth) : [[...columns.keys()]];
  // Paper cannot scroll, so long values wrap there.
  const leastWidths =
    medium === 'paper' ? widths.map((width) => Math.min(width - columnPadding, maxUnbrokenWidth)) : widths;
  const stacks = list !== undefined || columns.length > maxPhoneColumns;
  const range = `${formatCount(page * size + 1)}–${formatCount(page * size + shown.length)}`;
  const counts = [
    rows.length < data.rows.length &&
      `${formatCount(rows.length)} of ${plural(data.rows.length, noun)} match.`,
    shown.length < rows.length && `Showing ${range} of ${formatCount(rows.length)}.`,
  ];
  return (
    <div
      class={['grid', list && `list ${list}`, stacks && 'stacks', controlsOpen && 'controls']
        .filter(Boolean)
        .join(' ')}
    >
      {onScreen && data.rows.length > 1 && (
        <div class="grid-head">
          <StatusSwitches rows={data.rows} view={view} onView={setView} />
          <button
            type="button"
            class="link show-controls"
            aria-expanded={controlsOpen}
            onClick={() => setControlsOpen(!controlsOpen)}
          >
            Sort and filter
          </button>
        </div>
      )}
      {bands.map((band) => (
        <Sheet
          {...{ name, columns, band, view }}
          rows={shown}
          widths={list ? undefined : leastWidths}
          onView={onScreen ? setView : undefined}
          filtered={data.rows.length >= minFilteredRows}
        />
      ))}
      <div class="grid-foot">
        <p class="note" role="status">
          {counts.filter(Boolean).join(' ')}
        </p>
        {onScreen && rows.length > size && (
          <Pager
            name={name}
            page={page}
            pages={Math.ceil(rows.length / size)}
            onPage={(to) => choose({ rows, page: to })}
          />
        )}
      </div>
    </div>
  );
}

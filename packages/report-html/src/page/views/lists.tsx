import type { Result } from '@dq/core';
import { foldEmpty, showMeasure, type TableSummary, tableLines, trendOf, worstFirst } from '@dq/presentation';
import type { VNode } from 'preact';
import { Sparkline } from '../charts/trend.js';
import type { GridColumn, GridData, GridRow } from '../grid/model.js';
import { resultText } from '../query.js';
import { linkTo } from '../route.js';
import { Bar } from './parts.js';

type TableRow = GridRow & { table: TableSummary };
type CheckRow = GridRow & { result: Pick<Result, 'trend'> };

/** Its parts are those of the rows that were compared. Counts alone give one part. */
export function WrongBar({
  table: { wrong, differences, rows, structure },
}: {
  table: TableSummary;
}): VNode | null {
  if (structure === 'missing') return <Bar parts={[['missing', 1]]} whole={1} />;
  if (!wrong) return null;
  const { changed = 0, missing = 0, extra = 0 } = differences ?? {};
  const gap = rows && rows.target > rows.source ? 'extra' : 'missing';
  const parts = changed + missing + extra ? { changed, missing, extra } : { [gap]: wrong.rows };
  return <Bar parts={Object.entries(parts)} whole={wrong.of} />;
}

const ownKinds: Record<string, GridColumn['kind']> = {
  verdict: 'status',
  table: 'link',
  'main cause': 'prose',
};

function tableColumn(title: string, index: number, isFigure: boolean): GridColumn<TableRow> {
  if (title === 'structure')
    return {
      title,
      kind: 'label',
      render: ({ table: { structure } }) => structure && <span class={structure}>{structure}</span>,
    };
  if (!isFigure) return { title, kind: ownKinds[title] ?? 'label' };
  function render({ cells: { [index]: text }, table }: TableRow): VNode | '' {
    if (!text) return '';
    if (title === 'share')
      return (
        <span class="share">
          {text}
          <WrongBar table={table} />
        </span>
      );
    return <span class={text === '0' ? 'zero' : title.replace(/.* .*/, '')}>{text}</span>;
  }
  return { title, kind: 'number', render };
}

export function tablesGrid(tables: TableSummary[]): GridData<TableRow> {
  const { columns, kinds, rows } = tableLines(tables);
  return {
    columns: columns.map((title, i) => tableColumn(title, i, Boolean(kinds?.[i]))),
    rows: tables.map((table, r) => ({
      table,
      cells: rows[r] ?? [],
      status: table.status,
      href: linkTo({ table: table.label }),
      hiddenText: () => table.results.map(resultText).join('\n'),
    })),
  };
}

function LatestTrend({ result }: CheckRow): VNode | '' {
  const points = trendOf(result);
  const last = points.at(-1);
  if (!last) return '';
  return (
    <span class="latest">
      <Sparkline points={points} />
      {showMeasure(last.measure, last.unit)}
    </span>
  );
}

const trendColumn = (results: Pick<Result, 'trend'>[]): GridColumn<CheckRow>[] =>
  results.some((result) => trendOf(result).length)
    ? [{ title: 'history', kind: 'chart', render: LatestTrend }]
    : [];

export function checksGrid(tables: TableSummary[]): GridData<CheckRow> {
  const labels = new Map(
    tables.flatMap(({ label, results }) => foldEmpty(results).map((result) => [result, label])),
  );
  const results = worstFirst([...labels.keys()]);
  const named = tables.length > 1;
  return {
    columns: [
      { title: 'verdict', kind: 'status' },
      ...(named ? [{ title: 'table', kind: 'label' } as const] : []),
      { title: 'check', kind: 'link' },
      { title: 'result', kind: 'prose' },
      ...trendColumn(results),
    ],
    rows: results.map((result) => {
      const { id, status, name, message } = result;
      const table = labels.get(result) ?? result.table;
      const cells = [status, ...(named ? [table] : []), name, message];
      return {
        result,
        cells,
        status,
        href: linkTo({ table, check: id }),
        hiddenText: () => resultText(result),
      };
    }),
  };
}

export const groupsGrid = ({ groups = [] }: Result): GridData<CheckRow> => ({
  columns: [
    { title: 'verdict', kind: 'status' },
    { title: 'group', kind: 'label' },
    { title: 'result', kind: 'prose' },
    ...trendColumn(groups),
  ],
  rows: groups.map((group) => ({
    result: group,
    cells: [group.status, group.name, group.message],
    status: group.status,
  })),
});

import type { TrendPoint } from '@dq/core';
import { plural } from '@dq/core/support';
import { inert, showMeasure, showTime } from '@dq/presentation';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { describeBounds, TrendChart } from '../charts/trend.js';
import { Grid } from '../grid/grid.js';
import type { GridData } from '../grid/model.js';
import { Fold } from './parts.js';

const noWords: string[] = [];

const pointsGrid = (points: TrendPoint[]): GridData => ({
  columns: [
    { title: 'verdict', kind: 'status' },
    { title: 'time', kind: 'label' },
    { title: 'measure', kind: 'number' },
    { title: 'bounds', kind: 'prose' },
  ],
  rows: points.toReversed().map((point) => ({
    status: point.status,
    cells: [point.status, showTime(point.at), showMeasure(point.measure, point.unit), describeBounds(point)],
  })),
});

export function History({ title, points }: { title: string; points: TrendPoint[] }): VNode | null {
  const data = useMemo(() => pointsGrid(points), [points]);
  const last = points.at(-1);
  if (!last) return null;
  const bounds = describeBounds(last);
  const has = (wanted: string): boolean => points.some(({ status }) => status === wanted);
  return (
    <figure class="history">
      <figcaption>
        <strong>{inert(title)}</strong>
        <span>
          now {showMeasure(last.measure, last.unit)}
          {bounds && `, ${bounds}`}
        </span>
        <span class="legend">
          {points.some(({ low, high }) => low ?? high) && <span class="key-band">expected</span>}
          {points.some(({ threshold }) => threshold) && <span class="key-line">threshold</span>}
          {has('fail') && <span class="key-point fail">failed</span>}
          {has('warn') && <span class="key-point warn">warned</span>}
          <span>times in UTC</span>
        </span>
      </figcaption>
      <TrendChart points={points} />
      <Fold title={`${plural(points.length, 'run')} as a table`}>
        {() => <Grid name={inert(title)} list="points" noun="run" data={data} words={noWords} />}
      </Fold>
    </figure>
  );
}

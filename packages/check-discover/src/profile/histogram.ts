import type { Cell, Histogram } from '@dq/core';
import { dayMs, looksLikeNumber } from '@dq/core/support';
import { decimalOf } from '../common/order.js';
import { type Distribution, roughTime } from './distribution.js';
import type { ColumnSurvey } from './survey.js';

const bars = [...'▁▂▃▄▅▆▇█'];
const maxBins = 12;
/** Past this, one whole number more or less in a bin cannot be seen. */
const maxWholeSpan = 1e6;

/** Bins of equal width from the least point to the greatest. `label` gives the text of a place on the scale. */
function binPoints(
  { present, odd, exact }: ColumnSurvey,
  points: { at: number; count: number }[],
  label: (at: number, whole: boolean) => string,
): Histogram {
  const low = points.reduce((least, { at }) => Math.min(least, at), Infinity);
  const span = points.reduce((most, { at }) => Math.max(most, at - low), 0);
  if (points.length === 0 || !Number.isFinite(span)) return { bins: [], estimated: !exact };
  // Whole numbers get bins that each hold equally many of them, or a flat column would look jagged.
  const whole = points.every(({ at }) => Number.isInteger(at)) && span < maxWholeSpan;
  const width = whole ? Math.ceil((span + 1) / maxBins) : span / maxBins || 1;
  const counts = Array.from({ length: whole || !span ? Math.floor(span / width) + 1 : maxBins }, () => 0);
  for (const { at, count } of points) {
    const bin = Math.min(counts.length - 1, Math.floor((at - low) / width));
    counts[bin] = (counts[bin] ?? 0) + count;
  }
  const scale = exact ? 1 : (present - odd) / counts.reduce((sum, count) => sum + count);
  const bins = counts.map((count, i) => ({
    from: label(low + i * width, whole),
    to: label(low + Math.min(span, (i + 1) * width - (whole ? 1 : 0)), whole),
    rows: Math.round(count * scale),
  }));
  return { bins, estimated: !exact };
}

function timeLabel(days: number, whole: boolean): string {
  const text = new Date(Math.round(days * dayMs)).toISOString();
  return whole ? text.slice(0, 10) : text.slice(0, 19).replace('T', ' ');
}

export function valueHistogram(column: ColumnSurvey, distribution: Distribution): Histogram {
  const placed = (place: (value: string) => number): { at: number; count: number }[] =>
    distribution.map(({ value, count }) => ({ at: place(value), count }));
  const first = distribution[0]?.value ?? '';
  if (!looksLikeNumber(first)) {
    const days = placed((value) => roughTime(value) / dayMs);
    return binPoints(column, days, timeLabel);
  }
  // Floats cannot tell large neighbours apart, but they can hold the distances between them.
  const large = first.length > 15;
  const origin = decimalOf(large ? first : '0');
  const points = placed((value) => (large ? decimalOf(value).minus(origin).toNumber() : Number(value)));
  return binPoints(column, points, (at) => origin.plus(at.toPrecision(14)).toString());
}

export function lengthHistogram(column: ColumnSurvey): Histogram {
  const points = [...column.counts].map(([value, count]) => ({ at: [...value].length, count }));
  return binPoints(column, points, String);
}

/** Edges come from values, so they are hidden where those are. */
export const withEdges = (histogram: Histogram, show: (edge: Cell) => Cell): Histogram => ({
  ...histogram,
  bins: histogram.bins.map(({ from, to, rows }) => ({ from: show(from), to: show(to), rows })),
});

/** Only an empty bin has the lowest bar. */
export function sparkline({ bins }: Histogram): string {
  const tallest = Math.max(...bins.map(({ rows }) => rows));
  return bins.map(({ rows }) => bars[rows && Math.max(1, Math.round((rows / tallest) * 7))]).join('');
}

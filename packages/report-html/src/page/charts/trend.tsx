import type { TrendPoint } from '@dq/core';
import { plural } from '@dq/core/support';
import { showMeasure, showTime } from '@dq/presentation';
import { scaleLinear, scaleUtc } from 'd3-scale';
import { area, line } from 'd3-shape';
import type { VNode } from 'preact';
import { Frame, percent, type Tick } from './frame.js';

const timeOf = ({ at }: TrendPoint): number => Date.parse(at);
const didFail = ({ status }: TrendPoint): boolean => status === 'fail' || status === 'warn';
const hasBounds = ({ low, high }: TrendPoint): boolean => low !== undefined || high !== undefined;

/** Floats are exact enough to place a point. */
function scalesOf(points: TrendPoint[], values: string[]) {
  const [times, numbers] = [points.map(timeOf), values.map(Number).filter(Number.isFinite)];
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  // A flat line stands in the middle, unless it is at 0.
  const spread = high > low ? 0 : Math.abs(high) / 100 || 0.01;
  return {
    x: scaleUtc([Math.min(...times), Math.max(...times)], [2, 98]),
    y: scaleLinear([low === 0 ? 0 : low - spread, high + spread], [100, 0]).nice(4),
  };
}

function timeTicks(scale: ReturnType<typeof scalesOf>['x']): Tick[] {
  const ticks = scale.ticks(4);
  const daily = ticks.every((time) => time.toISOString().endsWith('T00:00:00.000Z'));
  const years = new Set(ticks.map((time) => time.getUTCFullYear()));
  const format = scale.tickFormat(4, daily ? (years.size > 1 ? '%-d %b %y' : '%-d %b') : '%-d %b %H:%M');
  const step = Math.ceil(ticks.length / (daily ? 5 : 3));
  return ticks.filter((_, i) => i % step === 0).map((time) => ({ at: scale(time), label: format(time) }));
}

/** As in `expected at most 5%`. */
export function describeBounds({ low, high, threshold, unit }: TrendPoint): string {
  if (threshold) return `threshold ${showMeasure(threshold, unit)}`;
  const [from, to] = [low, high].map((bound) => bound && showMeasure(bound, unit));
  if (from && to)
    return from === to ? `expected ${from}` : `expected ${from.replace(/ rows?$/, '')} to ${to}`;
  return from ? `expected at least ${from}` : to ? `expected at most ${to}` : '';
}

const describePoint = (point: TrendPoint): string =>
  `${showTime(point.at)}: ${showMeasure(point.measure, point.unit)}, ${point.status}; ${describeBounds(point) || 'no bounds'}`;

const describeTrend = (points: TrendPoint[]): string =>
  `History of ${plural(points.length, 'run')}, of which ${points.filter(didFail).length} did not pass. ${points.slice(-1).map(describePoint)}`;

/** Paths cannot be placed in percent, so they are drawn in a square that is stretched. */
const Stretched = ({ children }: { children: VNode | VNode[] }): VNode => (
  <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
    {children}
  </svg>
);

/** Measures on a time axis, over the bounds that each was judged by. */
export function TrendChart({ points }: { points: TrendPoint[] }): VNode {
  const { x, y } = scalesOf(
    points,
    points.flatMap(({ measure, low, high, threshold }) =>
      [measure, low, high, threshold].flatMap((value) => value ?? []),
    ),
  );
  const { unit } = points.at(-1) ?? {};
  const across = (point: TrendPoint): number => x(timeOf(point));
  const path = (key: 'measure' | 'low' | 'high' | 'threshold'): string =>
    line(across, (point) => y(Number(point[key]))).defined((point) => point[key] !== undefined)(points) ?? '';
  const band = area(
    across,
    ({ low }) => (low ? y(Number(low)) : 100),
    ({ high }) => (high ? y(Number(high)) : 0),
  ).defined(hasBounds);
  const instants = scaleUtc(
    y.domain().map((seconds) => seconds * 1000),
    y.range(),
  );
  const yTicks =
    unit === 'time'
      ? timeTicks(instants)
      : y
          .ticks(4)
          .filter((tick) => unit !== 'rows' || Number.isInteger(tick))
          .map((tick) => ({
            at: y(tick),
            label: showMeasure(String(tick), unit === 'rows' ? undefined : unit),
          }));
  return (
    <Frame label={describeTrend(points)} x={timeTicks(x)} y={yTicks}>
      <Stretched>
        <path class="band" d={band(points) ?? ''} />
        <path class="bound" d={path('low') + path('high') + path('threshold')} />
        <path class="line" d={path('measure')} />
      </Stretched>
      {points.map((point) => (
        <svg class={`point ${point.status}`} x={percent(across(point))} y={percent(y(Number(point.measure)))}>
          <title>{describePoint(point)}</title>
          {didFail(point) ? <path d="M0-6.5 6.5 0 0 6.5-6.5 0Z" /> : <circle r="2.75" />}
        </svg>
      ))}
    </Frame>
  );
}

/** The same line, small enough for a row of a list. */
export function Sparkline({ points }: { points: TrendPoint[] }): VNode {
  const { x, y } = scalesOf(
    points,
    points.map(({ measure }) => measure),
  );
  const place = (point: TrendPoint): [number, number] => [x(timeOf(point)), y(Number(point.measure))];
  return (
    <svg class="sparkline" role="img" aria-label={describeTrend(points)}>
      <Stretched>
        <path class="line" d={line()(points.map(place)) ?? ''} />
      </Stretched>
      {points.filter(didFail).map((point) => (
        <circle class={point.status} cx={percent(place(point)[0])} cy={percent(place(point)[1])} r="2.5" />
      ))}
    </svg>
  );
}

import type { Histogram } from '@dq/core';
import { formatCount, plural } from '@dq/core/support';
import { inert } from '@dq/presentation';
import { scaleLinear } from 'd3-scale';
import type { VNode } from 'preact';
import { Frame, percent, type Tick } from './frame.js';

/** Longer labels leave no room for one in the middle. */
const maxMiddleLength = 10;

function edgeTicks({ bins }: Histogram): Tick[] {
  const middle = Math.floor(bins.length / 2);
  // A bin of one value, such as a whole number, has its label under its centre.
  const inset = bins.every(({ from, to }) => from === to) ? 0.5 : 0;
  const ticks = [
    { place: inset, label: bins[0]?.from },
    { place: middle + inset, label: bins[middle]?.from },
    { place: bins.length - inset, label: bins.at(-1)?.to },
  ].map(({ place, label }) => ({ at: (100 * place) / bins.length, label: inert(label ?? '') }));
  const roomy = bins.length > 2 && ticks.every(({ label }) => label.length <= maxMiddleLength);
  return ticks.filter(({ label }, i) => label && (i !== 1 || roomy));
}

/** Bars to scale. An empty bin has none, and a bin too small to see has a dot on the axis. */
export function HistogramChart({ histogram }: { histogram: Histogram }): VNode {
  const { bins, estimated } = histogram;
  const most = Math.max(1, ...bins.map(({ rows }) => rows));
  const y = scaleLinear([0, most], [100, 0]).nice(4);
  const width = 100 / bins.length;
  const texts = bins.map(({ from, to, rows }) => {
    const range = from === to ? from : `${from} to ${to}`;
    return inert(`${range === null ? '' : `${range}: `}${estimated ? '≈' : ''}${plural(rows, 'row')}`);
  });
  const ticks = y.ticks(3).filter(Number.isInteger);
  return (
    <Frame
      label={`Histogram. ${texts.filter((_, i) => bins[i]?.rows).join('; ')}`}
      x={edgeTicks(histogram)}
      y={ticks.map((count) => ({
        at: y(count),
        label: (estimated && count ? '≈' : '') + formatCount(count),
      }))}
    >
      {bins.map(({ rows }, i) => (
        <g class="bin">
          <title>{texts[i]}</title>
          <rect class="hover" x={percent(i * width)} width={percent(width)} height="100%" />
          {rows > 0 && (
            <rect
              class="bar"
              x={percent((i + 0.06) * width)}
              width={percent(0.88 * width)}
              y={percent(y(rows))}
              height={percent(100 - y(rows))}
            />
          )}
          {rows > 0 && y(rows) > 98 && (
            <circle class="few" cx={percent((i + 0.5) * width)} cy="100%" r="1.75" />
          )}
        </g>
      ))}
    </Frame>
  );
}

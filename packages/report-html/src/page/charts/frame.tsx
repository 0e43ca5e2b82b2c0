import type { ComponentChildren, VNode } from 'preact';

export interface Tick {
  /** From 0 at the left or the top to 100. */
  at: number;
  label: string;
}

export const percent = (at: number): string => `${at.toFixed(2)}%`;

interface Props {
  /** What the chart shows, for those who cannot see it. */
  label: string;
  x: Tick[];
  y: Tick[];
  children: ComponentChildren;
}

/** Labels at the ends lean inwards, so that they stay within the chart. */
const anchorAt = (at: number): string => (at < 4 ? 'start' : at > 96 ? 'end' : 'middle');

/** Two axes. Places are in percent, so a chart fits any width with no script, and its text keeps its size. */
export function Frame({ label, x, y, children }: Props): VNode {
  const margin = Math.max(...y.map((tick) => tick.label.length), 1) + 1.5;
  return (
    <div class="chart" style={{ paddingLeft: `${margin}ch` }}>
      <svg role="img" aria-label={label}>
        {y.map((tick) => (
          <g class="tick y">
            <line x2="100%" y1={percent(tick.at)} y2={percent(tick.at)} />
            <text x="-6" y={percent(tick.at)} dy="0.32em" text-anchor="end">
              {tick.label}
            </text>
          </g>
        ))}
        {x.map((tick) => (
          <g class="tick x">
            <line x1={percent(tick.at)} x2={percent(tick.at)} y1="100%" y2="104%" />
            <text x={percent(tick.at)} y="100%" dy="1.6em" text-anchor={anchorAt(tick.at)}>
              {tick.label}
            </text>
          </g>
        ))}
        <line class="axis" x2="100%" y1="100%" y2="100%" />
        {children}
      </svg>
    </div>
  );
}

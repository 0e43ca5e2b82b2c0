import { formatCount } from '@dq/core/support';
import type { DiffContext } from '../strategies/contract.js';

const intervalMs = 200;
const minute = 60;
const hour = 60 * minute;

function formatWait(seconds: number): string {
  if (seconds < 2 * minute) return `${Math.ceil(seconds)} s`;
  return seconds < 2 * hour ? `${Math.round(seconds / minute)} min` : `${(seconds / hour).toFixed(1)} h`;
}

/** Gives a function that adds rows to a long step's progress. `total` is an estimate, and `kept` are done already. */
export function trackRows(context: DiffContext, total: number | undefined, kept = 0): (rows: number) => void {
  const started = Date.now();
  let shown = started;
  let read = 0;
  return (rows) => {
    read += rows;
    if (Date.now() - shown < intervalMs || read === 0) return;
    shown = Date.now();
    const done = kept + read;
    const rate = (read * 1000) / (shown - started);
    const text = `${formatCount(done)} rows, ${formatCount(Math.round(rate))} rows/s`;
    if (!total || done > total) context.progress(text);
    else context.progress(`${text}, ${formatWait((total - done) / rate)} left`, done / total);
  };
}

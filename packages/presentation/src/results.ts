import { Decimal, type Result, type TrendPoint } from '@dq/core';
import { formatCount, formatShare, groupBy, plural } from '@dq/core/support';
import { bars, isNumber } from './text.js';
import { showTime, statusOrder } from './verdict.js';

/** Failures first, and otherwise in the suite's order. */
export function worstFirst(results: readonly Result[]): Result[] {
  return results.toSorted((a, b) => statusOrder.indexOf(a.status) - statusOrder.indexOf(b.status));
}

/** The result's table, the target's where that has another name, and what tells it from look-alikes. */
export function tableLabel({
  table,
  target,
  qualifier,
  brief,
}: Pick<Result, 'table' | 'target' | 'qualifier' | 'brief'>): string {
  // A check of routines runs under some table, and says nothing of it.
  if (brief?.about === 'database') return '(whole database)';
  const tables = target && target.table !== table ? `${table} → ${target.table}` : table;
  return qualifier ? `${tables} (${qualifier})` : tables;
}

/** Makes one result of all those that found a table empty, so that a report for people says so once. */
export function foldEmpty(results: readonly Result[]): Result[] {
  const keyOf = (result: Result): unknown =>
    result.details.empty === true
      ? JSON.stringify([tableLabel(result), result.status, result.message])
      : result;
  return [...groupBy(results, keyOf).values()].flatMap(([first, ...same]) => {
    if (!first || same.length === 0) return first ?? [];
    return {
      ...first,
      name: `${first.name} and ${plural(same.length, 'more check')}`,
      columns: [],
      description: undefined,
    };
  });
}

/** The points of a result's history that can be drawn: none, unless there are two. */
export function trendOf({ trend = [] }: Pick<Result, 'trend'>): TrendPoint[] {
  const points = trend.filter(({ measure }) => Number.isFinite(Number.parseFloat(measure)));
  return points.length > 1 ? points : [];
}

/** A trend as block characters, from its lowest measure to its highest. Floats are exact enough for that. */
export function sparkline(points: readonly TrendPoint[]): string {
  const values = points.slice(-30).map(({ measure }) => Number.parseFloat(measure));
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return values
    .map((value) => bars[high > low ? Math.round(((value - low) / (high - low)) * 7) : 3])
    .join('');
}

const shownDigits = 6;
const durations = Object.entries({ days: 86_400, h: 3600, min: 60 });

/** A measure in its unit: `6.8%`, `1,200 rows` or a time. A long fraction is rounded. */
export function showMeasure(measure: string, unit?: TrendPoint['unit']): string {
  if (!isNumber(measure) || /[,%+]/.test(measure.replace(/e\+/i, 'e'))) return measure;
  if (unit === 'share') return formatShare(measure);
  const time = new Date(Number(measure) * 1000);
  if (unit === 'time' && !Number.isNaN(time.getTime())) return showTime(time.toISOString());
  const number = Decimal(measure);
  if (unit === 'seconds') {
    const [name, size] = durations.find(([, seconds]) => number.abs().gte(2 * seconds)) ?? ['s', 1];
    return `${number.div(size).round(1).toFixed()} ${name}`;
  }
  const rounded = number.e >= shownDigits - 2 ? number.round(2) : number.prec(shownDigits);
  const text = rounded.toFixed().replace(/\d+/, (whole) => formatCount(BigInt(whole)));
  return unit === 'rows' ? `${text} ${text === '1' ? 'row' : 'rows'}` : text;
}

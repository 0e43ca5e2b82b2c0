import { Decimal, isNumeric, isTemporal } from '@dq/core';
import { looksLikeNumber } from '@dq/core/support';
import { decimalOf, orderValues } from '../common/order.js';
import type { ColumnSurvey } from './survey.js';

/** A column's finite numbers or times in ascending order, each with how often the sample has it. */
export type Distribution = { value: string; count: number }[];

/** Milliseconds from 1970, for placing a time on a scale. Never for showing it. */
export const roughTime = (text: string | null): number =>
  text !== null && /^\d{4}-\d\d-\d\d/.test(text)
    ? Date.parse(`${text.slice(0, 10)}T${text.slice(11, 19).padEnd(5, '00:00')}Z`)
    : Number.NaN;

export function distributionOf({ typed: { type }, counts }: ColumnSurvey): Distribution {
  const numeric = isNumeric(type);
  if (!numeric && !isTemporal(type)) return [];
  const usable = [...counts.keys()].filter(
    numeric ? looksLikeNumber : (text) => !Number.isNaN(roughTime(text)),
  );
  return orderValues(usable, numeric).map((value) => ({ value, count: counts.get(value) ?? 0 }));
}

/** Interpolates between numbers. For times, it gives the earlier of the two neighbours. */
export function quantile(distribution: Distribution, fraction: number): string | undefined {
  const total = distribution.reduce((sum, { count }) => sum + count, 0);
  const position = Decimal(fraction).times(total - 1);
  const below = position.round(0, Decimal.roundDown);
  const at = (rank: number): string | undefined => {
    let passed = 0;
    return distribution.find(({ count }) => {
      passed += count;
      return passed > rank;
    })?.value;
  };
  const low = at(below.toNumber());
  if (low === undefined || !looksLikeNumber(low)) return low;
  const high = at(below.toNumber() + 1) ?? low;
  return decimalOf(high).minus(decimalOf(low)).times(position.minus(below)).plus(decimalOf(low)).toFixed();
}

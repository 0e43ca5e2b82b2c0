import { type Cell, type ColumnType, Decimal, DqError } from '@dq/core';
import type { Thresholds } from '@dq/core/check';
import { divide, looksLikeNumber, parseNumber, plural, shortestFloat32 } from '@dq/core/support';
import { areEqualValues, type Both, both, isFloat32, sides } from '@dq/equality';
import { judgeDifference, relativeDifference, type Status } from '../thresholds.js';
import type { Aggregate, PartName } from './plan.js';

export type Values = Partial<Record<PartName, Cell>>;

/** One aggregate of one group, compared. */
export interface ComparedFigure extends Both<Cell> {
  difference?: string;
  /** The difference as a share of the source. */
  share?: Decimal;
  status: Status;
}

function figureOf(
  { name }: Aggregate,
  type: ColumnType,
  { value = null, count }: Values,
): Decimal | number | null {
  if (value === null || count === '0') return null;
  // MySQL gives the 64 bits as an unsigned number.
  if (name === 'bit_xor') return Decimal(String(BigInt.asIntN(64, BigInt(value))));
  if (type.loose && !looksLikeNumber(value) && !/^(NaN|-?Infinity)$/.test(value))
    throw new DqError(
      `A column of numbers holds a value of another type, which hides its ${name}. Compare its rows.`,
    );
  const narrow = isFloat32(type) && (name === 'min' || name === 'max');
  const number = parseNumber(value);
  if (typeof number === 'number') return number;
  if (narrow) return Decimal(shortestFloat32(Number(value)));
  return name === 'avg' ? divide(number, count ?? 1) : number;
}

/** How far apart the order of floating-point additions, or a 32-bit float's own error, can put two equal figures. */
function roundingError({ name, equality }: Aggregate, values: Both<Values>): number {
  const magnitude = Math.max(...sides.map((side) => Number(values[side].magnitude ?? 0)));
  const count = Math.max(1, Number(values.source.count ?? 1));
  const narrow = sides.filter((side) => isFloat32(equality[side])).length;
  const relative = Math.min(count, 8 * Math.sqrt(count)) * 2 ** -52 + (narrow === 1 ? 2 ** -24 : 0);
  const error = (name === 'sum' ? magnitude : magnitude / count) * relative * (name === 'std' ? 4 : 1);
  return Number.isFinite(error) ? error : 0;
}

/** A minimum or a maximum is a value of the column, and compares as one. Other figures are worked out. */
function isSameValue({ name, equality }: Aggregate, values: Both<Values>): boolean {
  const { source = null, target = null } = both((side) => values[side].value);
  if (source === null || target === null) return source === target;
  return (name === 'min' || name === 'max') && areEqualValues({ source, target }, equality);
}

function compareFinite(aggregate: Aggregate, values: Both<Values>, thresholds: Thresholds): ComparedFigure {
  const readable = sides.every((side) => Number(values[side].unreadable ?? 0) === 0);
  if (aggregate.equality.family === 'timestamp')
    return {
      ...both((side) => values[side].value ?? null),
      status: readable && isSameValue(aggregate, values) ? 'pass' : 'fail',
    };
  const figures = both((side) => figureOf(aggregate, aggregate.equality[side], values[side]));
  const texts = both((side) => {
    const figure = figures[side];
    const text = figure === null ? null : typeof figure === 'number' ? String(figure) : figure.toFixed();
    return Number(values[side].unreadable ?? 0) ? `${text} (${values[side].unreadable} unreadable)` : text;
  });
  const { source, target } = figures;
  if (source === null || target === null || typeof source === 'number' || typeof target === 'number') {
    return { ...texts, status: readable && texts.source === texts.target ? 'pass' : 'fail' };
  }
  const difference = target.minus(source);
  const equal = difference.abs().lte(roundingError(aggregate, values)) || isSameValue(aggregate, values);
  const status = equal ? 'pass' : judgeDifference(source, target, thresholds, aggregate.name === 'count');
  return {
    ...texts,
    status: readable ? status : 'fail',
    difference: difference.toFixed(),
    share: equal ? Decimal(0) : relativeDifference(source, target),
  };
}

/** What a side's NaNs and infinities add up to, and how many they are. */
function describeNonFinite({ nonFinite, nonFiniteCount }: Values): string | undefined {
  return nonFinite ? `${parseNumber(nonFinite)} in ${plural(Number(nonFiniteCount), 'row')}` : undefined;
}

export function compareFigures(
  aggregate: Aggregate,
  values: Both<Values>,
  thresholds: Thresholds,
): ComparedFigure {
  const figure = compareFinite(aggregate, values, thresholds);
  const odd = both((side) => describeNonFinite(values[side]));
  if (!odd.source && !odd.target) return figure;
  const texts = both((side) => (odd[side] ? `${figure[side] ?? 0} (and ${odd[side]})` : figure[side]));
  return odd.source === odd.target ? { ...figure, ...texts } : { ...texts, status: 'fail' };
}

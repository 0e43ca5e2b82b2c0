import { Decimal, isNumeric, type Json } from '@dq/core';
import { looksLikeNumber } from '@dq/core/support';
import { namedWith } from '../common/names.js';
import { decimalOf } from '../common/order.js';
import { shareOf } from '../common/show.js';
import { type Distribution, distributionOf, quantile } from '../profile/distribution.js';
import { type ColumnSurvey, rowsHolding } from '../profile/survey.js';
import { type Scale, scaleOf } from './scales.js';
import { closeLimit, minValues, type Outlook, onColumn, type Suggestion } from './suggestion.js';

/** Fewer values than this leave a mean, and the ends of a range, to chance. */
const manyValues = 100;
/** How far a mean may move, as a share of itself. */
const meanDrift = 0.2;

const isYearName = namedWith('year$ yr$');
const mayBeNegative = namedWith(
  'temp temperature dewp dewpoint delay change delta diff balance profit growth net',
);

interface Numbers {
  column: ColumnSurvey;
  min: Decimal;
  max: Decimal;
  distribution: Distribution;
}

type Range = { min: Json; max: Json };

const at = ({ distribution }: Numbers, fraction: number): Decimal =>
  decimalOf(quantile(distribution, fraction) ?? '0');

const greater = (a: Decimal, b: Decimal): Decimal => (a.gt(b) ? a : b);

/** Moves a value by `slack`, and rounds it on, to a multiple of the greatest power of ten within half of that. */
function moved(value: Decimal, slack: Decimal, direction: 1 | -1): Json {
  const far = value.plus(slack.times(direction));
  const bound = far.round(-slack.times(0.5).e, far.s === direction ? Decimal.roundUp : Decimal.roundDown);
  return bound.c.length <= 15 && bound.abs().lt(1e15) ? bound.toNumber() || 0 : bound.toFixed();
}

/** Today's range, with room on each side for what that side's tail makes likely. */
function grownRange(numbers: Numbers, { oneLoad }: Outlook): Range {
  const { column, min, max } = numbers;
  const low = at(numbers, 0.1);
  const high = at(numbers, 0.9);
  const spread = max.gt(min) ? max.minus(min) : max.abs().plus(1);
  const bulk = high.gt(low) ? high.minus(low) : spread;
  const slackBeyond = (tail: Decimal): Decimal => {
    // Where the extreme lies far from the bulk, the next extreme can lie much further still.
    const usual = tail.gt(high.minus(low).times(3))
      ? tail.times(4)
      : greater(tail.times(1.5), bulk.times(0.5));
    if (oneLoad) return greater(usual.times(4), max.abs());
    return column.present < manyValues ? usual.times(2) : usual;
  };
  const below = slackBeyond(low.minus(min));
  const stopsAtZero = min.gte(0) && min.lt(below) && !mayBeNegative(column.stored.name);
  return { min: stopsAtZero ? 0 : moved(min, below, -1), max: moved(max, slackBeyond(max.minus(high)), 1) };
}

/** A range that takes in zero cannot tell that values were lost to it. */
function fewZeros({ column, distribution }: Numbers, { rows, oneLoad }: Outlook): Suggestion[] {
  const spellings = distribution.map(({ value }) => value).filter((value) => Number(value) === 0);
  const zeros = rowsHolding(column, spellings);
  const threshold = !oneLoad && zeros < column.present * 0.8 && closeLimit(zeros, rows);
  const today = zeros ? `${shareOf(zeros, rows)} is 0 today` : 'No value is 0';
  const reason = `${today}, and many zeros would mean lost values.`;
  return threshold ? [onColumn('not', column, { value: 0, threshold }, reason)] : [];
}

/** Where ten times a usual value is still in range, only the level of all values shows a change of unit. */
function steadyLevel(numbers: Numbers, range: Range): Suggestion[] {
  const { column, distribution } = numbers;
  const tenfold = at(numbers, 0.25).times(10);
  const shows = tenfold.gt(String(range.max)) || at(numbers, 0.75).times(10).lt(String(range.min));
  if (shows || column.present < manyValues || column.mean === null || !looksLikeNumber(column.mean))
    return [];
  const mean = Number(column.mean);
  const seen = distribution.reduce((sum, { count }) => sum + count, 0);
  const squares = distribution.reduce(
    (sum, { value, count }) => sum + count * (Number(value) - mean) ** 2,
    0,
  );
  const deviation = Math.sqrt(squares / seen);
  if (!(deviation > 0 && Number.isFinite(deviation))) return [];
  if (numbers.min.lt(0) && Math.abs(mean) < deviation / 2) {
    const max = moved(Decimal(deviation), Decimal(deviation / 2), 1);
    return [onColumn('stddev', column, { max }, 'A much wider spread can mean a change of unit.')];
  }
  const drift = Decimal(Math.max(Math.abs(mean) * meanDrift, (3 * deviation) / Math.sqrt(column.present)));
  const band = { min: moved(Decimal(mean), drift, -1), max: moved(Decimal(mean), drift, 1) };
  return [onColumn('mean', column, band, 'A mean far from its usual level can mean a change of unit.')];
}

function yearRange({ column, min, max }: Numbers, now: number): Suggestion {
  const latest = Math.max(max.toNumber(), new Date(now).getUTCFullYear());
  const range = { min: Math.floor(min.toNumber() / 10) * 10 - 50, max: Math.ceil(latest / 10) * 10 + 10 };
  return onColumn('between', column, range, 'A year far outside these is a placeholder or a slip.');
}

/** Identifiers and counters grow without limit. */
function countsUp({ column, min, max }: Numbers): boolean {
  const { classification, typed, distinct, present } = column;
  if (classification.by === 'rules') return classification.class === 'identifier';
  return typed.type.kind === 'integer' && distinct === present && max.minus(min).lt(present * 10);
}

function numbersOf(column: ColumnSurvey): Numbers | undefined {
  const { min, max, odd, typed } = column;
  if (!isNumeric(typed.type) || odd > 0 || min === null || max === null) return undefined;
  const distribution = distributionOf(column);
  if (!looksLikeNumber(min) || !looksLikeNumber(max) || distribution.length === 0) return undefined;
  return { column, min: decimalOf(min), max: decimalOf(max), distribution };
}

const onScale = (column: ColumnSurvey, { min, max, noun }: Scale): Suggestion =>
  onColumn('between', column, { min, max }, `It seems to be ${noun}.`);

/** `valued` says whether the suite may hold anything that is worked out from the column's values. */
export function suggestNumbers(column: ColumnSurvey, valued: boolean, outlook: Outlook): Suggestion[] {
  const numbers = column.present >= minValues && numbersOf(column);
  if (!numbers) return [];
  const { min, max } = numbers;
  const { name, redacted } = column.stored;
  const sign = min.gte(0) ? [onColumn('gte', column, { value: 0 }, 'No value is negative.')] : [];
  if (redacted) return sign;
  const scale = scaleOf(name, min.toNumber(), max.toNumber());
  if (scale?.calendar) return [onScale(column, scale)];
  if (valued && isYearName(name) && min.gte(1000) && max.lte(2500)) return [yearRange(numbers, outlook.now)];
  if (countsUp(numbers)) return sign;
  const zeros = fewZeros(numbers, outlook);
  if (!valued) return [...(scale ? [onScale(column, scale)] : sign), ...zeros];
  // A load in which few values differ, such as a dry day's rainfall, tells nothing of their range.
  if (!scale && outlook.oneLoad && column.distinct < minValues) return mayBeNegative(name) ? [] : sign;

  const range = scale ?? grownRange(numbers, outlook);
  const options = { min: range.min, max: range.max, ...(outlook.oneLoad && { threshold: '1%' }) };
  return [
    scale
      ? onScale(column, scale)
      : onColumn('between', column, options, "Today's range, with room to grow."),
    ...(Number(range.min) <= 0 && Number(range.max) >= 0 ? zeros : []),
    ...(outlook.oneLoad ? [] : steadyLevel(numbers, range)),
  ];
}

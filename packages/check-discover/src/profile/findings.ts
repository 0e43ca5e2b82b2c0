import { type Cell, type Finding, isNumeric, isTemporal } from '@dq/core';
import { mask } from '@dq/core/check';
import { dayMs, formatCount, looksLikeNumber } from '@dq/core/support';
import { decimalOf } from '../common/order.js';
import { sumOfCounts } from '../common/rows.js';
import { shareOf, showValue, withRows } from '../common/show.js';
import { distributionOf, quantile, roughTime } from './distribution.js';
import { lengthHistogram, sparkline, valueHistogram, withEdges } from './histogram.js';
import { type ColumnSurvey, rowsHolding, type Survey } from './survey.js';

/** In a sample, rarer values than this are too uncertain to rank. */
const minSampledCount = 10;
const longSpan = 30 * dayMs;

const marked = ({ exact }: ColumnSurvey, text: string): string => (exact ? text : `≈${text}`);

/** Gives a value of a column as it may be shown. */
type Show = (column: ColumnSurvey, value: Cell) => Cell;

/** Six significant digits, or from 1,000 up the whole part and `places` more. */
function rounded(text: string, places = 2): string {
  if (!looksLikeNumber(text)) return text;
  const number = decimalOf(text);
  return (number.e >= 3 ? number.round(places) : number.prec(6)).toString();
}

export const typeOf = ({ stored, typed }: ColumnSurvey): string =>
  typed === stored ? (stored.type.untyped ? 'text' : stored.type.native) : `${typed.type.kind} as text`;

function overview({ rows, columns }: Survey): Finding {
  return {
    id: 'columns',
    title: 'Columns',
    row_values: false,
    kinds: ['column', null, 'share', 'estimate'],
    columns: ['column', 'type', 'nulls', 'distinct', 'class', 'personal'],
    rows: columns.map((column) => [
      column.stored.name,
      typeOf(column),
      shareOf(rows - column.present, rows),
      marked(column, formatCount(column.distinct)),
      column.classification.class,
      column.classification.personal ? 'yes' : 'no',
    ]),
  };
}

function ranges(columns: ColumnSurvey[], show: Show): Finding[] {
  const ends = (column: ColumnSurvey): Cell[] => [
    column.typed.name,
    ...[column.min, column.max].map((end) => show(column, showValue(end, column.typed.type))),
  ];
  const ranged = columns.filter(({ min }) => min !== null);
  return [
    {
      id: 'number_ranges',
      title: 'Ranges of numbers',
      kinds: ['column'],
      columns: ['column', 'min', 'max', 'mean'],
      rows: ranged.flatMap((column) =>
        column.mean === null ? [] : [[...ends(column), show(column, rounded(column.mean))]],
      ),
    },
    {
      id: 'other_ranges',
      title: 'Ranges of other values',
      kinds: ['column'],
      columns: ['column', 'min', 'max'],
      rows: ranged.filter(({ mean }) => mean === null).map(ends),
    },
  ];
}

function distributions(
  of: 'numbers' | 'times',
  columns: ColumnSurvey[],
  fractions: number[],
  show: Show,
): Finding {
  const lines = columns.flatMap((column) => {
    const distribution = distributionOf(column);
    if (distribution.length === 0) return [];
    const span = roughTime(column.max) - roughTime(column.min);
    const brief = (text: string): string =>
      isTemporal(column.typed.type)
        ? text.slice(0, span > longSpan ? 10 : span > longSpan / 100 ? 16 : 19)
        : rounded(text, column.exact ? 2 : 0);
    const quantiles = fractions.map((fraction) =>
      show(column, marked(column, brief(quantile(distribution, fraction) ?? ''))),
    );
    const histogram = withEdges(valueHistogram(column, distribution), (edge) =>
      fractions.length > 0 ? show(column, edge) : null,
    );
    return [{ row: [column.stored.name, sparkline(histogram), ...quantiles], histogram }];
  });
  const headers = fractions.map((fraction) => (fraction === 0.5 ? 'median' : `${fraction * 100}%`));
  return {
    id: `${of}_distribution`,
    title: `Distributions of ${of}`,
    row_values: fractions.length > 0,
    columns: ['column', histogramHeader(columns), ...headers],
    kinds: ['column', null, ...headers.map(() => (of === 'times' ? 'time' : null))],
    rows: lines.map(({ row }) => row),
    histograms: lines.map(({ histogram }) => histogram),
  };
}

const histogramHeader = (columns: ColumnSurvey[]): string =>
  columns.every(({ exact }) => exact) ? 'histogram' : '≈histogram';

function textLengths(columns: ColumnSurvey[]): Finding {
  const lines = columns.flatMap((column) => {
    const { stored, lengths } = column;
    if (!lengths) return [];
    const histogram = lengthHistogram(column);
    const figures = [String(lengths.min), lengths.mean.toFixed(1), String(lengths.max)];
    return [{ row: [stored.name, sparkline(histogram) || null, ...figures], histogram }];
  });
  return {
    id: 'text_lengths',
    title: 'Lengths of text',
    kinds: ['column'],
    row_values: false,
    columns: ['column', histogramHeader(columns), 'shortest', 'mean', 'longest'],
    rows: lines.map(({ row }) => row),
    histograms: lines.map(({ histogram }) => histogram),
  };
}

function frequent({ rows, columns }: Survey, max: number, show: Show): Finding {
  return {
    id: 'frequent_values',
    title: 'Most frequent values',
    kinds: ['column', 'category', 'estimate', 'share'],
    columns: ['column', 'value', 'rows', 'share'],
    rows: columns.flatMap((column) => {
      const scale = column.present / sumOfCounts(column.counts);
      return [...column.counts]
        .filter(([, count]) => count >= (column.exact ? 2 : minSampledCount))
        .sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1))
        .slice(0, max)
        .map(([value, seen]) => {
          const count = Math.round(seen * scale);
          const figures = [formatCount(count), shareOf(count, rows)].map((text) => marked(column, text));
          return [column.stored.name, show(column, showValue(value, column.typed.type)), ...figures];
        });
    }),
  };
}

function typeRemark({ odd, stored, typed, note }: ColumnSurvey, quotes: boolean): string[] {
  const cause = stored === typed ? 'NaN' : isNumeric(typed.type) ? 'not a number' : 'not a date';
  if (odd) return [`${cause} in ${formatCount(odd)} of its rows, which ranges leave out`];
  // The reason may quote a cell.
  return note ? [quotes ? note : 'left as text, since its cells have no one type'] : [];
}

function markerRemark(column: ColumnSurvey, rows: number, quotes: boolean): string[] {
  const { markers, stored } = column;
  if (markers.length === 0) return [];
  const share = marked(column, shareOf(rowsHolding(column, markers), rows));
  const advice = stored.type.untyped ? 'set null_values to read it as NULL' : 'it is not counted as NULL';
  const marker = quotes ? markers.join(' or ') : 'one text';
  return [`${marker} seems to mark a missing value, in ${share} of rows: ${advice}`];
}

function remarks({ rows, columns }: Survey, quotes: (column: ColumnSurvey) => boolean): Finding {
  return {
    id: 'remarks',
    title: 'Remarks',
    kinds: ['column'],
    columns: ['column', 'remark'],
    rows: columns.flatMap((column) => {
      const all = [...markerRemark(column, rows, quotes(column)), ...typeRemark(column, quotes(column))];
      return all.length > 0 ? [[column.stored.name, all.join('; ')]] : [];
    }),
  };
}

/** Several narrow tables, so that each fits a terminal. With no `samples`, none holds a row's value. */
export function profileFindings(survey: Survey, samples: number, masked: ColumnSurvey[]): Finding[] {
  const show: Show = (column, value) => (masked.includes(column) ? mask : value);
  const { columns } = survey;
  const numbers = columns.filter(({ typed }) => isNumeric(typed.type));
  const times = columns.filter(({ typed }) => isTemporal(typed.type));
  return withRows([
    overview(survey),
    ...(samples ? ranges(columns, show) : []),
    distributions('numbers', numbers, samples ? [0.05, 0.25, 0.5, 0.75, 0.95] : [], show),
    distributions('times', times, samples ? [0.25, 0.5, 0.75] : [], show),
    textLengths(columns),
    frequent(survey, samples, show),
    remarks(survey, (column) => samples > 0 && !masked.includes(column)),
  ]);
}

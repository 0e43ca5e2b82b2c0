import { isTemporal } from '@dq/core';
import { dayMs, plural } from '@dq/core/support';
import { namedWith } from '../common/names.js';
import { distributionOf, roughTime } from '../profile/distribution.js';
import type { ColumnSurvey, Survey } from '../profile/survey.js';
import { minValues, type Outlook, onColumn, type Suggestion } from './suggestion.js';

const isPeriodName = namedWith(
  '^(?:day|day_of_month|week|month|date|dt|ds)$ (?:batch|load|run|partition|snapshot)_(?:id|date|day)',
);
/** A day's rows can lie on two dates in UTC. */
const maxLoadSpan = 2 * dayMs;

/** Whether the rows are all of one period, as in a daily file. */
export function isOneLoad({ rows, columns }: Survey, table: string): boolean {
  const isOfOnePeriod = ({ stored, typed, present, distinct, min, max }: ColumnSurvey): boolean =>
    present > rows / 2 &&
    ((distinct === 1 && isPeriodName(stored.name)) ||
      (isTemporal(typed.type) && roughTime(max) - roughTime(min) <= maxLoadSpan));
  return /(?<!\d)20\d\d[-_]?[01]\d[-_]?[0-3]\d/.test(table) || columns.some(isOfOnePeriod);
}

export function suggestTimeRange(column: ColumnSurvey, now: number): Suggestion[] {
  if (!isTemporal(column.typed.type) || column.present < minValues || column.odd > 0) return [];
  const first = roughTime(column.min);
  const last = roughTime(column.max);
  const year = (time: number): number => new Date(time).getUTCFullYear();
  const from = year(first - Math.max(last - first, 365 * dayMs));
  const to = year(Math.max(last, now)) + 10;
  if (!(from >= 1000 && to <= 9999)) return [];
  const range = { min: `${from}-01-01`, max: `${to}-01-01` };
  return [onColumn('between', column, range, 'A date far outside these years is a placeholder or a slip.')];
}

const marksArrival = namedWith(
  'created inserted loaded ingested updated modified synced received event timestamp',
);

/** Only a table that has had rows lately, and regularly, can be expected to go on getting them. */
export function suggestFreshness(columns: ColumnSurvey[], now: number): Suggestion[] {
  const ageOf = ({ max }: ColumnSurvey): number => now - roughTime(max);
  const [column] = columns
    .filter((each) => isTemporal(each.typed.type) && !each.classification.personal && each.odd === 0)
    .filter((each) => !each.stored.redacted)
    .filter((each) => each.distinct >= 5 && ageOf(each) > -dayMs && ageOf(each) < 31 * dayMs)
    .sort(
      (a, b) =>
        Number(marksArrival(b.stored.name)) - Number(marksArrival(a.stored.name)) || ageOf(a) - ageOf(b),
    );
  if (!column) return [];
  const latest = distributionOf(column)
    .slice(-50)
    .map(({ value }) => roughTime(value));
  const pause = Math.max(...latest.map((time, i) => time - (latest[i - 1] ?? time)), 0);
  const days = Math.ceil(Math.max(2 * dayMs, 2 * (pause + Math.max(0, ageOf(column)))) / dayMs) + 1;
  const reason = `Rows have been arriving, and a pause of ${plural(days, 'day')} would be unusual.`;
  return days <= 100 ? [onColumn('freshness', column, { max_age: `${days}d` }, reason)] : [];
}

/** Only a table that gets rows over time has a usual size. */
export function suggestStable({ columns }: Survey, { rows, oneLoad }: Outlook): Suggestion[] {
  const dated = columns.some(({ typed, distinct }) => isTemporal(typed.type) && distinct >= 5);
  if (rows < minValues || !(oneLoad || dated)) return [];
  const reason = 'The number of rows should follow its own history. This is skipped until there is some.';
  return [{ check: { type: 'stable', measure: 'row_count' }, reason }];
}

import type { Json } from '@dq/core';
import { plural } from '@dq/core/support';
import { shareOf } from '../common/show.js';
import type { ColumnSurvey, Survey } from '../profile/survey.js';
import { limitFor, minValues, type Outlook, type Suggestion } from './suggestion.js';

export function suggestShape({ columns }: Survey, { rows, oneLoad }: Outlook): Suggestion[] {
  const familyOf = ({ stored, typed, odd, classification }: ColumnSurvey): string | undefined => {
    const { kind, untyped } = stored.type;
    if (!untyped) return kind === 'other' ? undefined : kind;
    if (typed === stored || odd > 0) return undefined;
    if (typed.type.kind === 'timestamp') return 'timestamp';
    return typed.type.kind === 'integer' &&
      classification.class === 'identifier' &&
      classification.by === 'rules'
      ? 'integer'
      : 'number';
  };
  const typed = columns.filter(familyOf).map((column) => [column.stored.name, familyOf(column)]);
  const others = columns.filter((column) => !familyOf(column)).map(({ stored }) => stored.name);
  const options: Record<string, Json> = {
    ...(others.length > 0 && { columns: others }),
    ...(typed.length > 0 && { types: Object.fromEntries(typed) }),
  };
  const shape = { check: { type: 'has_columns', ...options }, reason: "These are today's columns." };
  if (rows === 0) return [shape];
  const least = Math.max(1, rows - Math.max(rows * (oneLoad ? 0.6 : 0.25), 7 * Math.sqrt(rows)));
  const step = 10 ** Math.max(0, Math.floor(Math.log10(least)) - 1);
  const min = Math.floor(least / step) * step;
  const reason = `It has ${plural(rows, 'row')} today, and far fewer would mean a lost load.`;
  return [shape, { check: { type: 'row_count', min }, reason }];
}

export function suggestNulls({ columns }: Survey, key: string[], outlook: Outlook): Suggestion[] {
  const { rows, oneLoad } = outlook;
  const declared = ({ stored }: ColumnSurvey): boolean =>
    stored.nullable === false || key.includes(stored.name);
  const full = columns.filter((column) => column.present === rows && (rows >= minValues || declared(column)));
  const partial = rows >= minValues ? columns.filter(({ present }) => present < rows) : [];
  // A source that leaves out values in many columns, or is known from one load, may do so in any column.
  const leavesOut = partial.length > (oneLoad ? 0 : columns.length / 3);
  const unsure = leavesOut ? full.filter((column) => !declared(column)) : [];
  const lenient = { warn_threshold: 0, threshold: oneLoad ? '25%' : '1%' };
  const notNull = (list: ColumnSurvey[], options: Record<string, Json>, reason: string): Suggestion[] =>
    list.length > 0
      ? [{ check: { type: 'not_null', columns: list.map(({ stored }) => stored.name), ...options }, reason }]
      : [];
  const none = `No NULL in ${plural(rows, 'row')}`;
  return [
    ...notNull(
      full.filter((column) => !unsure.includes(column)),
      {},
      `${none}.`,
    ),
    ...notNull(unsure, lenient, `${none}, but other columns have some, so a few only warn.`),
    ...partial.flatMap((column) => {
      const nulls = rows - column.present;
      const threshold = limitFor(nulls, outlook);
      if (!threshold) return [];
      // A value that is often missing, such as a gust of wind, may be so in all of the next load.
      const severity = oneLoad && nulls > rows / 20 ? { severity: 'warn' } : undefined;
      return notNull([column], { threshold, ...severity }, `${shareOf(nulls, rows)} is NULL today.`);
    }),
  ];
}

import { z } from 'zod';
import { dayMs } from '../support/instants.js';
import { fields } from './fields.js';

/** The days, counted from that of `task_ts`, whose starts can be bounds. */
export const namedDays = { yesterday: -1, today: 0, tomorrow: 1 };

/** Finds a name in braces whose value depends on the time that a run stands for. */
export const timePlaceholder: RegExp = /\{\{\s*(task_ts|yesterday|today|tomorrow)\s*\}\}/;

const namedDay = z.enum(['yesterday', 'today', 'tomorrow']);

/** A point in time, milliseconds before `task_ts`, or the start of a day. */
export type Bound = string | number | { day: z.infer<typeof namedDay> };

export interface TimeWindow {
  column: string;
  since: Bound;
  until: Bound;
  since_inclusive: boolean;
  until_inclusive: boolean;
}

export interface TimeFilter {
  windows: TimeWindow[];
  conjunction: 'and' | 'or';
  /** Where its named days begin, unless in UTC. */
  zone?: string;
}

const expected = 'Expected a duration such as 7d, a timestamp, now, yesterday, today or tomorrow.';

const bound = z.union([z.string(), z.date()], { error: expected }).transform((input, context): Bound => {
  const day = namedDay.safeParse(String(input).toLowerCase()).data;
  if (day) return { day };
  // A bare number would be seconds, which nobody means here.
  const duration = /[a-z]$/.test(String(input)) ? fields.duration.safeParse(input).data : undefined;
  const value = input === 'now' ? 0 : (fields.instant.safeParse(input).data ?? duration);
  if (value !== undefined) return value;
  context.addIssue({ code: 'custom', message: expected });
  return z.NEVER;
});

/** False where that depends on `task_ts`. */
function isAfter(first: Bound, second: Bound): boolean {
  if (typeof first === 'string' && typeof second === 'string') return first > second;
  if (typeof first === 'number' && typeof second === 'number') return first < second;
  return (
    typeof first === 'object' && typeof second === 'object' && namedDays[first.day] > namedDays[second.day]
  );
}

const full = z
  .strictObject({
    column: fields.name,
    days: fields.count.optional(),
    since: bound.optional(),
    until: bound.default(0),
    since_inclusive: fields.flag.default(true),
    until_inclusive: fields.flag.default(false),
  })
  .refine(({ days, since }) => days === undefined || since === undefined, 'Give days or since, not both.')
  .transform(({ days = 30, since = days * dayMs, ...rest }): TimeWindow => ({ ...rest, since }))
  .refine(({ since, until }) => !isAfter(since, until), 'since is after until.');

const windows = fields
  .list(z.union([full, fields.name.transform((column) => full.parse({ column }))]))
  .refine((list) => list.length > 0, 'Name at least one column.');

/** A column, a window, a list of those, or `{columns, conjunction}`. */
export const timeFilterSchema = z.union([
  windows.transform((list): TimeFilter => ({ windows: list, conjunction: 'or' })),
  z
    .strictObject({ columns: windows, conjunction: z.enum(['and', 'or']).default('or') })
    .transform(({ columns, conjunction }): TimeFilter => ({ windows: columns, conjunction })),
]);

export const hasNamedDay = ({ since, until }: TimeWindow): boolean =>
  typeof since === 'object' || typeof until === 'object';

/** Only a filter with named days gets the zone, so that the others keep their history. */
export function inZone(filter: TimeFilter, zone: string | undefined): TimeFilter {
  return filter.windows.some(hasNamedDay) && zone && zone !== 'UTC' ? { ...filter, zone } : filter;
}

function describeBound(value: Bound): string {
  if (typeof value === 'object') return value.day;
  if (typeof value === 'string') return value;
  if (value === 0) return 'task_ts';
  return `task_ts - ${value % dayMs ? `${value / 1000}s` : `${value / dayMs}d`}`;
}

/** By default the same text on every run, as in `created_at in [task_ts - 30d, task_ts)`. */
export function describeTimeFilter({ windows: list, conjunction }: TimeFilter, show = describeBound): string {
  const describe = ({ column, since, until, since_inclusive, until_inclusive }: TimeWindow): string =>
    `${column} in ${since_inclusive ? '[' : '('}${show(since)}, ${show(until)}${until_inclusive ? ']' : ')'}`;
  return list.map(describe).join(` ${conjunction} `);
}

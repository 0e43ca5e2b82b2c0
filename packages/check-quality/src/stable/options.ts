import { fields, z } from '@dq/core';
import { ratioField } from '@dq/core/check';
import { dayMs } from '@dq/core/support';

const atLeastOne = fields.count.refine((count) => count > 0, 'Expected at least 1.');

const names = [
  'row_count',
  'null_share',
  'distinct_count',
  'min',
  'max',
  'sum',
  'mean',
  'stddev',
  'median',
] as const;

export const options = z
  .strictObject({
    measure: z
      .union([z.enum(names), z.strictObject({ sql: fields.sql })], {
        error: `Expected one of ${names.join(', ')}, or {sql: x}.`,
      })
      .default('row_count'),
    columns: fields.columns.optional(),
    tolerance: ratioField.optional(),
    margin: fields.number.refine((margin) => !margin.startsWith('-'), 'Expected 0 or more.').default('0'),
    direction: z.enum(['up', 'down', 'both']).optional(),
    seasonality: z.enum(['auto', 'none', 'hour_of_day', 'day_of_week']).default('auto'),
    days: atLeastOne.optional(),
    min_runs: atLeastOne.default(5),
    period: fields.duration.refine((period) => period >= 1, 'Expected more than 0.').optional(),
    baseline_from: fields.instant.optional(),
  })
  .superRefine(({ measure, columns }, context) => {
    if (typeof measure === 'object' || (measure === 'row_count') === (columns === undefined)) return;
    const message = columns
      ? 'Say which measure of these columns to follow, such as measure: mean.'
      : `${measure} needs columns.`;
    context.addIssue({ code: 'custom', message });
  })
  .superRefine(({ seasonality, period = 0 }, context) => {
    if (seasonality !== 'hour_of_day' || period < dayMs) return;
    const message = 'hour_of_day needs a period shorter than a day, such as period: 1h.';
    context.addIssue({ code: 'custom', path: ['seasonality'], message });
  })
  .overwrite((given) => (given.seasonality === 'hour_of_day' ? { period: dayMs / 24, ...given } : given));

export type Options = z.output<typeof options>;

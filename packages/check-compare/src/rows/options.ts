import { Decimal, fields, z } from '@dq/core';
import { checkWarnThreshold, noThreshold, thresholdField } from '@dq/core/check';
import { checkFiles } from '../accepted/options.js';
import { conversionOptions } from '../conversions/options.js';
import { namingOptions } from '../pairing.js';

/** `0.01` is an amount, and `0.1%` a share of the source's value. */
const tolerance = z.union([z.number(), z.string()]).transform((input, context) => {
  const ratio = fields.ratio.safeParse(input).data;
  if (ratio !== undefined) {
    return String(input).includes('%')
      ? { absolute: '0', relative: ratio }
      : { absolute: ratio, relative: '0' };
  }
  context.addIssue({
    code: 'custom',
    message: 'Expected an amount, such as 0.01, or a share, such as 0.1%.',
  });
  return z.NEVER;
});

export const describeTolerance = ({ absolute, relative }: z.output<typeof tolerance>): string =>
  relative === '0' ? absolute : `${Decimal(relative).times(100).toFixed()}%`;

const shard = z.string().transform((text, context) => {
  const [index = 0, count = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  context.addIssue({ code: 'custom', message: 'Expected i/n, with i from 1 to n, such as 1/8.' });
  return z.NEVER;
});

const strategies = ['join', 'stream', 'checksum'] as const;
export type Strategy = (typeof strategies)[number];

export const rowsOptions = z
  .strictObject({
    /** An empty list compares whole rows. */
    key: fields.list(fields.name).optional(),
    columns: fields.columns.optional(),
    ...namingOptions,
    ...conversionOptions,
    tolerance: z
      .union([
        tolerance.transform((all) => ({ all })),
        z.record(z.string(), tolerance).transform((each) => ({ each })),
      ])
      .optional(),
    timestamp_precision: fields.count.refine((digits) => digits <= 9, 'Expected 0 to 9 digits.').optional(),
    trim: fields.flag.default(false),
    /** `values` leaves the key exact. */
    ignore_case: z.union([z.literal('values'), fields.flag]).default(false),
    empty_is_null: fields.flag.default(false),
    threshold: thresholdField.default(noThreshold),
    warn_threshold: thresholdField.optional(),
    strategy: z.enum(['auto', ...strategies]).default('auto'),
    sample: fields.count
      .refine((keys) => keys > 0 && keys <= 1_000_000, 'Expected 1 to 1,000,000 keys.')
      .optional(),
    seed: fields.count.default(1),
    shard: shard.optional(),
    recheck: fields.duration.optional(),
    out: fields.path.optional(),
    fix_sql: fields.path.optional(),
    keys_from: fields.path.optional(),
    accept: fields.path.optional(),
    save_accepted: fields.path.optional(),
  })
  .superRefine(checkWarnThreshold)
  .superRefine(checkFiles);

export type RowsOptions = z.output<typeof rowsOptions>;
export type DifferenceOptions = Omit<
  z.input<typeof rowsOptions>,
  'out' | 'fix_sql' | 'threshold' | 'warn_threshold' | 'recheck'
>;

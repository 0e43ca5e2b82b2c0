import {
  DqError,
  defineCheck,
  fields,
  messageOf,
  parsesWith,
  portableRegex,
  type Sql,
  sql,
  textOf,
  z,
} from '@dq/core';
import { formatNames, formatOf } from '../common/formats.js';
import { checkRange, describeRange } from '../common/range.js';
import { type Rule, rowCheck } from '../common/row-check.js';
import { checkThresholds, rowOptions, splitColumns } from '../common/share.js';
import { javascript, matchesEverything, textTask } from '../common/text-rule.js';

const pattern = z
  .string()
  .min(1)
  .max(20_000)
  .refine(
    (text) => !/\{\{\s*[A-Za-z_]\w*\s*\}\}/.test(text),
    'A pattern takes no variables. To match the braces, put a backslash before each.',
  )
  .superRefine(parsesWith((text) => portableRegex(text, javascript)));

function search<const Type extends string>(type: Type, negated: boolean) {
  return defineCheck({
    type,
    description: `Values contain ${negated ? 'no' : 'a'} match of a regular expression`,
    options: z.strictObject({ ...rowOptions, pattern }).superRefine(checkThresholds),
    split: splitColumns,
    plan(options, context) {
      if (!negated && matchesEverything(options.pattern)) {
        throw new DqError(
          `Every text contains a match of ${options.pattern}, so nothing could fail. Put ^ before it and $ after it.`,
        );
      }
      const fault = `${negated ? 'match' : 'do not match'} ${options.pattern}`;
      return textTask({ patterns: [options.pattern], negated, fault }, options, context);
    },
  });
}

export const matches = search('matches', false);
export const notMatches = search('not_matches', true);

export const format = defineCheck({
  type: 'format',
  description: 'Values are email addresses, URLs, UUIDs, real dates, numbers, IP addresses or phone numbers',
  options: z
    .strictObject({
      ...rowOptions,
      format: z.enum(formatNames),
      pattern: z.string().min(1).max(200).optional(),
    })
    .superRefine(checkThresholds)
    .superRefine((options, context) => {
      try {
        if (options.pattern && options.format !== 'date' && options.format !== 'timestamp') {
          throw new DqError('Only date and timestamp take a pattern. For a regular expression, use matches.');
        }
        formatOf(options.format, options.pattern);
      } catch (error) {
        context.addIssue({ code: 'custom', path: ['pattern'], message: messageOf(error) });
      }
    }),
  split: splitColumns,
  plan(options, context) {
    const { noun, patterns } = formatOf(options.format, options.pattern);
    return textTask({ patterns, fault: `are not ${noun}` }, options, context);
  },
});

export const length = rowCheck({
  type: 'length',
  description: 'The number of characters is within a range',
  options: z
    .strictObject({ ...rowOptions, min: fields.count.optional(), max: fields.count.optional() })
    .superRefine(checkRange),
  rule(column, { min, max }, { table }): Rule {
    if (['binary', 'nested'].includes(column.type.kind)) {
      throw new DqError(`${column.name} is ${column.type.native}, which has no characters to count.`);
    }
    const { dialect } = table.database;
    const count = dialect.length(textOf(table, column));
    const atMost = (lengths: Sql[]): Sql => sql.or(lengths.map((each) => sql`${each} <= ${max ?? 0}`));
    return {
      passes:
        max === undefined
          ? sql`${count} >= ${min ?? 0}`
          : min
            ? sql`${count} BETWEEN ${min} AND ${max}`
            : atMost([dialect.byteLength?.(textOf(table, column)) ?? [], count].flat()),
      fault: `are not ${describeRange({ min, max })} characters long`,
    };
  },
});

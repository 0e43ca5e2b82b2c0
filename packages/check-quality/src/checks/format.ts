import { DqError, fields, type RowRule, rowCheck, sql, textOf, z } from '@dq/core';
import { portableRegex } from '@dq/core/check';
import { messageOf, parsesWith } from '@dq/core/support';
import { formatNames, formatOf } from '../common/formats.js';
import { javascript, matchesEverything, patternTask } from '../common/patterns.js';
import { checkRange, describeRange } from '../common/range.js';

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
  return rowCheck({
    type,
    description: `Values contain ${negated ? 'no' : 'a'} match of a regular expression`,
    options: { pattern },
    rule(_, options, context) {
      if (!negated && matchesEverything(options.pattern)) {
        throw new DqError(
          `Every text contains a match of ${options.pattern}, so nothing could fail. Put ^ before it and $ after it.`,
        );
      }
      const fault = `${negated ? 'match' : 'do not match'} ${options.pattern}`;
      return patternTask({ patterns: [options.pattern], negated, fault }, options, context);
    },
  });
}

export const matches = search('matches', false);
export const notMatches = search('not_matches', true);

export const format = rowCheck({
  type: 'format',
  description: 'Values are email addresses, URLs, UUIDs, real dates, numbers, IP addresses or phone numbers',
  options: {
    format: z.enum(formatNames),
    pattern: z.string().min(1).max(200).optional(),
    or_typed: fields.flag.optional(),
  },
  refine(options, context) {
    try {
      if (options.pattern && options.format !== 'date' && options.format !== 'timestamp') {
        throw new DqError('Only date and timestamp take a pattern. For a regular expression, use matches.');
      }
      formatOf(options.format, options.pattern);
    } catch (error) {
      context.addIssue({ code: 'custom', path: ['pattern'], message: messageOf(error) });
    }
  },
  rule(column, options, context) {
    if (options.or_typed && ['date', 'time', 'timestamp'].includes(column.type.kind))
      return { passes: sql`1 = 1`, fault: '' };
    const { noun, patterns } = formatOf(options.format, options.pattern);
    return patternTask({ patterns, fault: `are not ${noun}` }, options, context);
  },
});

export const length = rowCheck({
  type: 'length',
  description: 'The number of characters is within a range',
  options: { min: fields.count.optional(), max: fields.count.optional() },
  refine: checkRange,
  rule(column, { min, max }, { table }): RowRule {
    if (['binary', 'nested'].includes(column.type.kind)) {
      throw new DqError(`${column.name} is ${column.type.native}, which has no characters to count.`);
    }
    const { dialect } = table.database;
    const count = dialect.length(textOf(table, column));
    const fault = `are not ${describeRange({ min, max })} characters long`;
    if (max === undefined) return { passes: sql`${count} >= ${Number(min)}`, fault };
    if (min) return { passes: sql`${count} BETWEEN ${min} AND ${max}`, fault };
    // Bytes are quicker to count, and never fewer than characters.
    const lengths = [dialect.byteLength?.(textOf(table, column)) ?? [], count].flat();
    return { passes: sql.or(lengths.map((each) => sql`${each} <= ${max}`)), fault };
  },
});

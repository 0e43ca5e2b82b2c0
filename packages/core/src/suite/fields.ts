import { z } from 'zod';
import { parseTableName } from '../sql/table-name.js';
import { messageOf } from '../support/errors.js';
import { parseInstant } from '../support/instants.js';
import { Decimal } from '../support/numbers.js';

const numberText = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?$/i;
const milliseconds: Record<string, number> = { ms: 1, s: 1e3, m: 6e4, h: 3.6e6, d: 8.64e7, w: 6.048e8 };

export const looksLikeNumber = (text: string): boolean => text.length < 2000 && numberText.test(text);

/** A number's plain digits. */
export const plainNumber = (text: string): string => Decimal(text.replace(/^\+/, '')).toFixed();

/** A refinement that reports what `parse` throws. */
export function parsesWith(
  parse: (text: string) => unknown,
): (text: string, context: z.RefinementCtx) => void {
  return (text, context) => {
    try {
      parse(text);
    } catch (error) {
      context.addIssue({ code: 'custom', message: messageOf(error) });
    }
  };
}

/** A number or text, read by `parse`, which returns `undefined` for what is not `expected`. */
function scalar<T>(
  expected: string,
  parse: (text: string) => T | undefined,
): z.ZodType<T, string | number | bigint> {
  const error = (issue: { input?: unknown }): string | undefined =>
    issue.input === undefined ? undefined : `Expected ${expected}.`;
  return z.union([z.number(), z.bigint(), z.string()], { error }).transform((input, context) => {
    const value = parse(String(input).trim());
    if (value !== undefined) return value;
    context.addIssue({ code: 'custom', message: `Expected ${expected}, not ${input}.` });
    return z.NEVER;
  });
}

export function parseRatio(text: string): string | undefined {
  const digits = text.replace(/\s?%$/, '');
  if (!looksLikeNumber(digits) || digits.startsWith('-')) return undefined;
  return Decimal(plainNumber(digits))
    .times(digits === text ? 1 : '0.01')
    .toFixed();
}

function parseBytes(text: string): number | undefined {
  const [, amount, prefix, binary] = /^(\d+(?:\.\d+)?) ?(?:([kmgtp])(i)?b|b)?$/i.exec(text) ?? [];
  const power = prefix ? 'kmgtp'.indexOf(prefix.toLowerCase()) + 1 : 0;
  const bytes = Math.round(Number(amount) * (binary ? 1024 : 1000) ** power);
  return Number.isSafeInteger(bytes) && bytes > 0 ? bytes : undefined;
}

/** One item or a list of them. Gives a list. */
function list<Output, Input>(item: z.ZodType<Output, Input>): z.ZodType<Output[], Input | Input[]> {
  return z.union([z.array(item), item.transform((only) => [only])]);
}

const count = scalar('a whole number', (text) => (/^\d{1,15}$/.test(text) ? Number(text) : undefined));

const name: z.ZodType<string, string | number> = z.union([z.string().min(1), z.int().transform(String)]);

/** Schemas for the kinds of option that many plugins have. Each also reads text, which is what `${VAR}` gives. */
export const fields = {
  list,
  name,
  columns: list(name).refine((columns) => columns.length > 0, 'Name at least one column.'),
  table: name.superRefine(parsesWith(parseTableName)),
  sql: z.string().trim().min(1),
  /** A file's path. As an option of a check, it arrives with its variables filled in. */
  path: z.string().min(1),
  /** Gives exact, plain digits. */
  number: scalar('a number', (text) => (looksLikeNumber(text) ? plainNumber(text) : undefined)),
  count,
  positive: count.refine((value) => value > 0, 'Expected at least 1.'),
  flag: z.union([z.boolean(), z.stringbool()], { error: 'Expected true or false.' }),
  /** `0.05` or `5%`, from 0 to 1. Gives exact, plain digits. */
  share: scalar('a share from 0 to 1, such as 0.05 or 5%', (text) => {
    const ratio = parseRatio(text);
    return ratio !== undefined && Decimal(ratio).lte(1) ? ratio : undefined;
  }),
  /** Like `share`, with no upper limit. */
  ratio: scalar('a ratio, such as 0.05 or 5%', parseRatio),
  /** A date or a timestamp, in UTC unless it has an offset. Gives canonical text. */
  instant: z
    .union([z.string(), z.date()], { error: 'Expected a date or a timestamp.' })
    .transform((input, context) => {
      const value = parseInstant(typeof input === 'string' ? input.trim() : input.toISOString());
      if (value !== undefined) return value;
      context.addIssue({
        code: 'custom',
        message: `Expected a real date, such as 2026-01-31 or 2026-01-31 08:00:00, not ${input}.`,
      });
      return z.NEVER;
    }),
  /** `1000000`, `500MB` or `2TiB`. Gives bytes. */
  bytes: scalar('a size above 0, such as 500MB, 50GB or 1TiB', parseBytes),
  /** `90`, in seconds, or `500ms`, `30s`, `5m`, `2h`, `1d`, `1w`. Gives milliseconds. */
  duration: scalar('a duration, such as 30s, 5m, 2h or 1d', (text) => {
    const [, amount, unit = 's'] = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d|w)?$/i.exec(text) ?? [];
    return amount === undefined ? undefined : Number(amount) * (milliseconds[unit.toLowerCase()] ?? 0);
  }),
};

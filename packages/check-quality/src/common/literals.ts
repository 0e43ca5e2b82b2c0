import { type Column, type ColumnType, DqError, isNumeric, isTemporal, z } from '@dq/core';
import { looksLikeInstant, looksLikeNumber, parseInstant, plainNumber } from '@dq/core/support';

export const literal = z.union([z.string(), z.number(), z.bigint(), z.boolean(), z.date()], {
  error: (issue) => (issue.input === undefined ? undefined : 'Expected text, a number, true or false.'),
});

export type Literal = z.output<typeof literal>;

export const isColumn = (value: Literal | Column): value is Column =>
  typeof value === 'object' && 'sql' in value;

const booleans: Record<string, string> = { true: '1', false: '0', 1: '1', 0: '0' };

export const literalText = (value: Literal): string =>
  value instanceof Date ? value.toISOString() : String(value);

export const looksLikeDate = (value: Literal): boolean => looksLikeInstant(literalText(value));

function convert(value: Literal, type: ColumnType): string | undefined {
  const text = literalText(value);
  if (type.kind === 'boolean') return booleans[text.toLowerCase()];
  if (isNumeric(type)) {
    if (typeof value === 'boolean') return booleans[text];
    return looksLikeNumber(text) ? plainNumber(text) : undefined;
  }
  if (isTemporal(type)) return parseInstant(text);
  if (type.kind === 'time')
    return /^\d\d:\d\d(:\d\d(\.\d+)?)?$/.test(text) ? text.padEnd(8, ':00') : undefined;
  if (type.kind === 'uuid')
    return /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text) ? text.toLowerCase() : undefined;
  if (type.kind === 'binary') return text.replace(/^(0x|\\x)/, '').toLowerCase();
  // The number 1.1 may have been written 1.10, so only a whole number can stand for text.
  if (typeof value === 'number' && !Number.isInteger(value)) return undefined;
  return type.fixed ? text.replace(/ +$/, '') : text;
}

/** A literal as canonical text for a column, with the type to write it as. */
export function canonicalLiteral(
  value: Literal,
  { name, type, advice }: Column,
): { text: string; type: ColumnType } {
  const text = convert(value, type);
  if (text === undefined) {
    const fix = isTemporal(type) ? ' Write a real date as 2026-01-31 or 2026-01-31 08:00:00.' : '';
    const expression = /[a-z(]/i.test(literalText(value)) ? ' For an expression, write {sql: …}.' : '';
    const epoch = advice && !isTemporal(type) && looksLikeDate(value) ? ` ${advice}` : '';
    const quote = type.kind === 'text' ? ' Put quotes around it.' : '';
    throw new DqError(
      `${name} is ${type.native}, which cannot be compared with ${literalText(value)}.${fix}${quote}${expression}${epoch}`,
    );
  }
  if (type.kind !== 'date') return { text, type };
  return text.endsWith(' 00:00:00')
    ? { text: text.slice(0, 10), type }
    : { text, type: { ...type, kind: 'timestamp' } };
}

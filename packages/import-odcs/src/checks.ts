import { portableRegex } from '@dq/core/check';
import { messageOf } from '@dq/core/support';

/** An entry of a suite's `checks`. */
export interface CheckInput {
  type: string;
  [option: string]: unknown;
}

export const notChecked = (rule: string, reason: string): CheckInput => ({
  type: 'not_checked',
  name: rule,
  rule,
  reason,
});

/** A pattern that not every engine can run is left unchecked, and does not stop the rest of the contract. */
export function patternCheck(column: string, pattern: string): CheckInput {
  try {
    portableRegex(pattern, { end: '$', wordBoundary: '\\b', notWordBoundary: '\\B' });
    return { type: 'matches', columns: [column], pattern };
  } catch (error) {
    return notChecked(`pattern(${column})`, messageOf(error).replace(/\.$/, ''));
  }
}

/** A number stays one where that loses no digit. */
export const asNumber = (digits: string): number | string =>
  String(Number(digits)) === digits ? Number(digits) : digits;

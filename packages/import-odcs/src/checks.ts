import { portableRegex } from '@dq/core/check';
import { type CheckInput, notChecked } from '@dq/core/host';
import { messageOf } from '@dq/core/support';

/** A pattern as `matches` reads it. It throws if not every engine can. */
export const sourceOf = (pattern: string): string =>
  portableRegex(pattern, { end: '$', wordBoundary: '\\b', notWordBoundary: '\\B' });

/** A pattern that not every engine can run is left unchecked, and does not stop the rest of the contract. */
export function patternCheck(column: string, pattern: string): CheckInput {
  try {
    sourceOf(pattern);
    return { type: 'matches', columns: [column], pattern };
  } catch (error) {
    return notChecked(`pattern(${column})`, messageOf(error).replace(/\.$/, ''));
  }
}

/** A number stays one where that loses no digit. */
export const asNumber = (digits: string): number | string =>
  String(Number(digits)) === digits ? Number(digits) : digits;

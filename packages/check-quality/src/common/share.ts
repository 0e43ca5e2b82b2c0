import {
  type CheckContext,
  Decimal,
  divide,
  fields,
  formatCount,
  formatShare,
  type Outcome,
  plural,
  suggest,
  z,
} from '@dq/core';
import { type Evidence, gather } from './evidence.js';

/** The keys of a check that counts failing rows, column by column. */
export const rowOptions = {
  columns: fields.columns,
  threshold: z.union([fields.share, z.record(z.string(), fields.share)]).default('0'),
  nulls: z.enum(['ignore', 'fail']).default('ignore'),
};

/** The keys of a check that counts failing rows once, for all its columns together. */
export const wholeRowOptions = { threshold: fields.share.default('0'), nulls: rowOptions.nulls };

export type RowOptions = z.output<z.ZodObject<typeof rowOptions>>;

export function checkThresholds(
  { columns, threshold }: Omit<RowOptions, 'nulls'>,
  context: z.RefinementCtx,
): void {
  for (const key of typeof threshold === 'string' ? [] : Object.keys(threshold)) {
    if (columns.includes(key)) continue;
    const message = `${key} is not one of this check's columns.${suggest(key, columns)}`;
    context.addIssue({ code: 'custom', path: ['threshold', key], message });
  }
}

export function splitColumns<Options extends { columns: string[] }>(options: Options): Options[] {
  return options.columns.map((column) => ({ ...options, columns: [column] }));
}

/** The threshold of a check that has been split. A column that a map leaves out allows no failures. */
export function thresholdOf({ columns: [column = ''], threshold }: RowOptions): string {
  return typeof threshold === 'string' ? threshold : (new Map(Object.entries(threshold)).get(column) ?? '0');
}

export interface Tally {
  rows: number;
  failed: number;
  nulls: number;
  threshold: string;
  /** Completes "3 of 10 rows …", as in "are NULL". */
  fault: string;
  /** What became of NULL rows, which the message then says. Absent where the rule judges them itself. */
  onNull?: RowOptions['nulls'];
}

/** Fails when the share of failing rows exceeds the threshold. */
export async function judgeShare(tally: Tally, context: CheckContext, evidence: Evidence): Promise<Outcome> {
  const { rows, failed, nulls, threshold, onNull } = tally;
  const fault = onNull === 'fail' && nulls ? `${tally.fault}, or are NULL` : tally.fault;
  const unchecked = onNull === 'ignore' ? nulls : 0;
  const details = { rows, failed, nulls };
  const counts = { details, tally: { total: rows, passed: rows - failed - unchecked, failed } };
  if (![rows, failed, nulls].every((count) => Number.isInteger(count) && count >= 0)) {
    throw new Error('The engine returned counts that do not add up.');
  }
  if (rows === 0) {
    return { status: 'warn', message: 'There are 0 rows, so nothing was checked.', threshold, ...counts };
  }
  if (unchecked === rows) {
    const message = `Every row is NULL (${formatCount(rows)}), so nothing was checked.`;
    return { status: 'warn', message, threshold, ...counts };
  }
  const share = divide(failed, rows);
  const fails = Decimal(failed).gt(Decimal(threshold).times(rows));
  const message = [
    failed
      ? `${formatCount(failed)} of ${plural(rows, 'row')} (${formatShare(share)}) ${fault}`
      : `No failures in ${plural(rows, 'row')}`,
    threshold === '0' ? '.' : `; ${formatShare(threshold)} allowed.`,
    unchecked ? ` ${formatCount(nulls)} NULL, not checked.` : '',
  ].join('');
  const findings = failed ? await gather(evidence, fails, context) : [];
  return {
    status: fails ? 'fail' : 'pass',
    message,
    measure: share.toFixed(),
    threshold,
    ...counts,
    findings,
  };
}

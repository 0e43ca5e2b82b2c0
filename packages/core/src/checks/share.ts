import { z } from 'zod';
import type { CheckContext, Outcome } from '../contracts/check.js';
import type { ScopeNote } from '../contracts/scope.js';
import { fields } from '../suite/fields.js';
import {
  allowsNone,
  checkWarnThreshold,
  describeThreshold,
  judgeThresholds,
  noThreshold,
  type Threshold,
  type Thresholds,
  thresholdField,
  thresholdText,
} from '../suite/threshold.js';
import { suggest } from '../support/nearest.js';
import { divide, formatCount, formatShare, plural } from '../support/numbers.js';
import { type Evidence, gatherEvidence } from './evidence.js';

/** The keys of a check that counts failing rows once, for all its columns together. Refine with `checkWarnThreshold`. */
export const wholeRowOptions = {
  threshold: thresholdField.default(noThreshold),
  warn_threshold: thresholdField.optional(),
  nulls: z.enum(['ignore', 'fail']).default('ignore'),
};

const byColumn = z.union([
  thresholdField,
  z.record(z.string(), thresholdField).transform((given) => new Map(Object.entries(given))),
]);

/** The keys of a check that counts failing rows, column by column. Refine with `checkThresholds`. */
export const rowOptions = {
  columns: fields.columns,
  threshold: byColumn.default(noThreshold),
  warn_threshold: byColumn.optional(),
  nulls: wholeRowOptions.nulls,
};

export type RowOptions = z.output<z.ZodObject<typeof rowOptions>>;

type ColumnThresholds = Omit<RowOptions, 'nulls'>;

/** Refuses the keys of the map under `option` that are none of the check's columns. */
export function checkColumnKeys(
  option: string,
  keys: string[],
  columns: string[],
  context: z.RefinementCtx,
): void {
  for (const key of keys.filter((each) => !columns.includes(each))) {
    const message = `${key} is not one of this check's columns.${suggest(key, columns)}`;
    context.addIssue({ code: 'custom', path: [option, key], message });
  }
}

export function checkThresholds(options: ColumnThresholds, context: z.RefinementCtx): void {
  const { columns, threshold, warn_threshold } = options;
  const maps = Object.entries({ threshold, warn_threshold }).flatMap(([option, given]) =>
    given instanceof Map ? { option, keys: [...given.keys()] } : [],
  );
  for (const { option, keys } of maps) checkColumnKeys(option, keys, columns, context);
  for (const each of maps.length ? splitColumns(options) : [options])
    checkWarnThreshold(thresholdsOf(each), context);
}

export function splitColumns<Options extends { columns: string[] }>(options: Options): Options[] {
  return options.columns.map((column) => ({ ...options, columns: [column] }));
}

/** The column of a check that has been split. */
export function onlyColumn({ columns: [column] = [] }: { columns?: string[] }): string {
  if (column === undefined) throw new Error('The check has no column.');
  return column;
}

/** The thresholds of a check that has been split. A column that a map leaves out allows no failures. */
export function thresholdsOf({
  columns: [column = ''],
  threshold,
  warn_threshold,
}: ColumnThresholds): Thresholds {
  return {
    threshold: threshold instanceof Map ? (threshold.get(column) ?? noThreshold) : threshold,
    warn_threshold: warn_threshold instanceof Map ? warn_threshold.get(column) : warn_threshold,
  };
}

/** For the scope of a check that passed over this many NULLs. */
export const nullsNote = (nulls: number): ScopeNote[] =>
  nulls > 0 ? [{ kind: 'leniency', name: 'nulls', default: true, text: 'NULLs not checked' }] : [];

function thresholdNote(threshold: Threshold): ScopeNote[] {
  if (allowsNone(threshold)) return [];
  const text = `up to ${describeThreshold(threshold)}${'share' in threshold ? ' of rows' : ''} may fail`;
  return [{ kind: 'leniency', name: 'threshold', text }];
}

export interface RowCounts extends Thresholds {
  rows: number;
  failed: number;
  nulls: number;
  /** Completes "3 of 10 rows …", as in "are NULL". */
  fault: string;
  /** What became of NULL rows, which the message then says. Absent where the rule judges them itself. */
  onNull?: RowOptions['nulls'];
}

/** Judges the failing rows by the thresholds. The measure is their share, whatever a threshold's unit. */
export async function judgeShare(
  counted: RowCounts,
  context: CheckContext,
  evidence: Evidence,
): Promise<Outcome> {
  const { rows, failed, nulls, threshold, warn_threshold, onNull } = counted;
  const fault = onNull === 'fail' && nulls ? `${counted.fault}, or are NULL` : counted.fault;
  const unchecked = onNull === 'ignore' ? nulls : 0;
  const details = { rows, failed, nulls };
  const common = {
    threshold: thresholdText(threshold),
    details,
    tally: { total: rows, passed: rows - failed - unchecked, failed },
    scope: [...thresholdNote(threshold), ...nullsNote(unchecked)],
    ...(rows > 0 && { empty: false }),
  };
  if (![rows, failed, nulls].every((count) => Number.isInteger(count) && count >= 0)) {
    throw new Error('The engine returned counts that do not add up.');
  }
  if (rows === 0) {
    return { status: 'warn', message: 'There are 0 rows, so nothing was checked.', ...common };
  }
  if (unchecked === rows) {
    const message = `Every row is NULL (${formatCount(rows)}), so nothing was checked.`;
    return { status: 'warn', message, ...common };
  }
  const share = divide(failed, rows);
  const status = judgeThresholds(failed, rows, counted);
  const message = [
    failed
      ? `${formatCount(failed)} of ${plural(rows, 'row')} (${formatShare(share)}) ${fault}`
      : `No failures in ${plural(rows, 'row')}`,
    allowsNone(threshold) ? '' : `; ${describeThreshold(threshold)} allowed`,
    status === 'warn' && warn_threshold
      ? `, with a warning above ${describeThreshold(warn_threshold)}.`
      : '.',
    unchecked ? ` ${formatCount(nulls)} NULL, not checked.` : '',
  ].join('');
  const findings = failed ? await gatherEvidence(evidence, status !== 'pass', context) : [];
  return {
    status,
    message,
    measure: share.toFixed(),
    ...common,
    findings,
    failing: evidence.failing,
  };
}

// Every `dq run` loads this file, so all but `resolve.ts` and `repairs.ts` loads on first use.

import type { Run, SuiteInput } from '@dq/core';
import type { RunOptions, Section, Suite } from '@dq/core/host';
import type { ResumeOptions } from './journal.js';
import type { keyRanges as splitByKey } from './key-ranges.js';
import type { PlanOverrides } from './overrides.js';

export type { ComparisonOptions } from './comparison.js';
export type { PlanOverrides } from './overrides.js';
export type { Plan } from './plan.js';
export { runWithRepairs } from './repairs.js';
export { resolveSuites, sections } from './resolve.js';

/** What turns the options of `dq diff` and `compare()` into a plan. */
export const loadComparison = (): Promise<typeof import('./comparison.js')> => import('./comparison.js');

/** Stands in for `sections.compare`, where a command's flags replace options of a suite's plans. */
export const loadOverridden = async (overrides: PlanOverrides): Promise<Section> =>
  (await import('./overrides.js')).overriddenSection(overrides);

/**
 * Runs `suite`, which was resolved from `input`, and keeps each finished table until all are. With `resume`, a
 * table that was finished under the same connections and options, and has not changed, is not run again.
 * Nor are the finished ranges of a large table.
 */
export async function runResumably(
  input: SuiteInput,
  suite: Suite,
  options: ResumeOptions,
  run: (journal?: Pick<RunOptions, 'earlier' | 'onTable' | 'checkpoints'>) => Promise<Run>,
): Promise<Run> {
  if (options.dryRun) return run();
  const checkpoints: RunOptions['checkpoints'] = async (table, check) =>
    (await import('./journal.js')).openRanges(input, suite, { table, check }, options);
  if (suite.tables.length === 1) return run({ checkpoints });
  const { remove, ...journal } = (await import('./journal.js')).openJournal(input, suite, options);
  const ran = await run({ ...journal, checkpoints });
  if (ran.summary.error === 0) remove();
  return ran;
}

export const keyRanges: typeof splitByKey = async (...args) =>
  (await import('./key-ranges.js')).keyRanges(...args);

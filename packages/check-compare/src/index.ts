import { defineCheck } from '@dq/core';
import { aggregatesOptions } from './aggregates/options.js';
import { countsMatch } from './counts.js';
import { aggregatesNeeds, rowsNeeds } from './needs.js';
import { rowsOptions } from './rows/options.js';
import { schemaMatches } from './schema/check.js';
import { tableExists } from './tables.js';

export type { Both, Side } from '@dq/equality';
export { withConversions } from './conversions/columns.js';
export { conversionOptions } from './conversions/options.js';
export { conversionNotes } from './conversions/scope.js';
export { isQuery, refuseSelfComparison } from './itself.js';
export { likeliest, nameLikeness } from './lookalike.js';
export * from './outputs.js';
export {
  calculatedOption,
  named,
  namingOptions,
  type Pairing,
  pairColumns,
  withCalculated,
} from './pairing.js';
export { type DifferenceOptions, rowsOptions } from './rows/options.js';
export { compareSchemas, schemaOptions } from './schema/check.js';
export { calculatedNotes, defaultNote, namingNotes } from './scope.js';
export { pairTables, type TableChoice } from './tables.js';
export { describeAllowance, thresholdNotes } from './thresholds.js';

/** Whether a file that `out` wrote lists any row. */
export const listsKeys = async (path: string): Promise<boolean> =>
  (await import('./keys/file.js')).listsKeys(path);

/**
 * For a host that will compare rows once its servers answer: loads that code and starts the judge meanwhile. Call the
 * function that it gives when the run is over. A fault here comes up again in the check.
 */
export function warmUpRows(): () => Promise<void> {
  const started = Promise.all([import('./judge/start.js'), import('./rows/check.js')]).then(
    ([{ startJudge }]) => startJudge(),
    () => undefined,
  );
  return async () => (await started)?.();
}

const aggregatesMatch = defineCheck({
  type: 'aggregates_match',
  description: 'Counts, sums and other aggregates are the same in the target',
  compares: true,
  redacts: true,
  options: aggregatesOptions,
  needs: aggregatesNeeds,
  plan: async (options, context) =>
    (await import('./aggregates/check.js')).planAggregatesTask(options, context),
});

const rowsMatch = defineCheck({
  type: 'rows_match',
  description: 'Every row and value arrived intact in the target',
  compares: true,
  redacts: true,
  options: rowsOptions,
  needs: rowsNeeds,
  plan: async (options, context) => (await import('./rows/check.js')).planRowsTask(options, context),
});

const showsNoValues = <Own extends object>(check: Own): Own => ({ ...check, redacts: true });

export default [
  showsNoValues(countsMatch),
  showsNoValues(schemaMatches),
  aggregatesMatch,
  rowsMatch,
  showsNoValues(tableExists),
] as const;

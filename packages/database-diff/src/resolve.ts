import {
  expandSuite,
  type Sections,
  type Selection,
  type Suite,
  type SuiteTable,
  selectChecks,
} from '@dq/core/host';

/** The keys that this package adds to suites. */
export const sections: Sections = {
  compare: async () => (await import('./expand.js')).compareSection,
  scope: async () => (await import('./stated-scope.js')).scopeSection,
};

const sideNames = ['source', 'target'];

/**
 * A plan gives a table that is on one side a lone `table_exists`, and so did the suites that 0.1.0 saved. If that
 * passed once the table appears, a table that nothing compares would be signed off.
 */
function markUnpaired(table: SuiteTable, suite: Suite): SuiteTable {
  const [only, other] = table.checks;
  if (only?.check.type !== 'table_exists' || other || only.target?.table === undefined) return table;
  const isSaved =
    !only.named && [table, only.target].every(({ connection }) => sideNames.includes(connection));
  const isCompared = (): boolean =>
    suite.tables.some(({ table: name, checks }) =>
      checks.some(
        ({ check, target }) =>
          check.type !== 'table_exists' && target && [name, target.table].includes(table.table),
      ),
    );
  if (!table.written && (!isSaved || isCompared())) return table;
  return { ...table, checks: [{ ...only, options: { ...Object(only.options), unpaired: true } }] };
}

export interface ResolveOptions extends Selection {
  signal?: AbortSignal;
  /** In milliseconds. */
  timeout?: number;
}

/** The suites as they are to run now, with the tables that their plans and patterns stand for. */
export async function resolveSuites(
  loaded: Suite[],
  { select, exclude, ...limits }: ResolveOptions,
): Promise<Suite[]> {
  const expanded = await Promise.all(loaded.map((suite) => expandSuite(suite, limits)));
  const suites = expanded.map((suite) => ({
    ...suite,
    tables: suite.tables.map((table) => markUnpaired(table, suite)),
  }));
  return selectChecks(suites, { select, exclude });
}

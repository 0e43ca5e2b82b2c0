import type { Run } from '@dq/core';
import { type RunOptions, runSuites, type Suite } from '@dq/core/host';

/** `runSuites`, which also writes the scripts that `fix_sql` asks for. */
export async function runWithRepairs(suites: Suite[], options: RunOptions): Promise<Run> {
  const requests = suites.flatMap((suite) =>
    suite.tables.flatMap((table) =>
      table.checks.flatMap((check) => {
        const file: unknown = check.check.type === 'rows_match' && Object(check.options).fix_sql;
        return typeof file === 'string' ? { suite, table, check, file } : [];
      }),
    ),
  );
  if (requests.length === 0 || options.dryRun) return runSuites(suites, options);
  return (await import('@dq/repair')).runAndRepair(suites, requests, options);
}

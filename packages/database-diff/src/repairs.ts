import type { Run } from '@dq/core';
import { type RunOptions, runSuites, type Suite, type SuiteTable } from '@dq/core/host';

/** The file that a check writes its repair to, if any. */
export function scriptOf({ check, options }: SuiteTable['checks'][number]): string | undefined {
  const file: unknown = check.type === 'rows_match' && Object(options).fix_sql;
  return typeof file === 'string' ? file : undefined;
}

/** `runSuites`, which also writes the scripts that `fix_sql` asks for. */
export async function runWithRepairs(suites: Suite[], options: RunOptions): Promise<Run> {
  const requests = suites.flatMap((suite) =>
    suite.tables.flatMap((table) =>
      table.checks.flatMap((check) => {
        const file = scriptOf(check);
        return file === undefined ? [] : { suite, table, check, file };
      }),
    ),
  );
  if (requests.length === 0 || options.dryRun) return runSuites(suites, options);
  return (await import('@dq/repair')).runAndRepair(suites, requests, options);
}

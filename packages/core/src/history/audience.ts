import type { Result, Run } from '../contracts/result.js';
import { isOnRoute } from '../suite/reports.js';
import { seriesId } from '../suite/series.js';
import type { Suite, SuiteReport } from '../suite/types.js';

/** The reports that post on a change, and so need history. */
export const watchersOf = ({ reports }: Suite): SuiteReport[] =>
  reports.filter(({ reporter, options }) => reporter.needsHistory?.(options));

/** Stands for the alerts on a change that would hear of a result, if any would. It holds no address. */
export function audienceOf(suite: Suite, result: Result, failOn: Run['fail_on']): string | undefined {
  const hearing = watchersOf(suite).filter(({ route }) => !route || isOnRoute(route, result));
  const alerts = hearing.map(({ reporter, route }) => [reporter.type, route]);
  const isUnheard = result.status === 'warn' && failOn !== 'warn';
  return alerts.length > 0 ? seriesId(JSON.stringify([alerts, isUnheard])).slice(0, 6) : undefined;
}

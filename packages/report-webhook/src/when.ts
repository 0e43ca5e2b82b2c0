import { exitCode, type Result, type Run, type Status } from '@dq/core';
import type { Options } from './options.js';

/** How a result differs from its check's last one. A check that has none was passing. */
export function changeOf(result: Result, run: Run): 'started' | 'recovered' | undefined {
  const { status, previous = 'pass' } = result;
  const isBad = (each: Status): boolean => ['fail', 'error', run.fail_on].includes(each);
  if (!isBad(status)) return isBad(previous) && status !== 'skipped' ? 'recovered' : undefined;
  const failedBefore = new Set(result.previous_failed_groups);
  const hasNewGroup = result.groups?.some((group) => isBad(group.status) && !failedBefore.has(group.id));
  return status !== previous || hasNewGroup ? 'started' : undefined;
}

export function isWanted(run: Run, { when }: Options): boolean {
  if (when === 'change') return run.results.some((result) => changeOf(result, run));
  return when === 'always' || exitCode(run) !== 0 || (when === 'warning' && run.summary.warn > 0);
}

import { fields } from '@dq/core';
import { backfill, type RunOptions, type Suite } from '@dq/core/host';
import { plural } from '@dq/core/support';
import { inert } from '@dq/presentation';
import type { ExitCode } from '../command.js';
import type { RunFlags } from '../flags.js';
import { log, print, printError, startProgress } from '../support/output.js';
import { parseFlag, timeoutOf } from '../support/values.js';

const maxErrors = 10;

/** A check that failed on a past day is history, so only an error changes the exit code. */
export async function runBackfill(
  load: (taskTs: string | Date) => Promise<Suite[]>,
  flags: RunFlags & { backfill?: string },
  options: RunOptions,
): Promise<ExitCode> {
  const span = parseFlag('backfill', fields.duration, flags.backfill) ?? 0;
  const progress = startProgress();
  const { runs, leftOut, errors } = await backfill(load, span, {
    ...options,
    timeout: timeoutOf(flags),
    redact: flags.redact,
    log: flags.verbose ? log : undefined,
    onProgress: progress.update,
  }).finally(progress.stop);
  const failed = runs.filter(({ summary }) => summary.fail > 0).map(({ task_ts }) => task_ts);
  const lines = [
    `Saved ${plural(runs.length, 'run')} in history, from ${runs[0]?.task_ts} to ${runs.at(-1)?.task_ts}. No report was sent.`,
    failed.length > 0 &&
      `Checks failed in ${failed.length} of them. See which with: dq history --verbose --runs ${runs.length}`,
    leftOut.length > 0 &&
      `Left out, because they would see today's rows on every day: ${inert(leftOut.join(', '))}.`,
  ];
  await print(`${lines.filter(Boolean).join('\n')}\n`);
  for (const error of errors.slice(0, maxErrors)) printError(error);
  if (errors.length > maxErrors) printError(`And ${plural(errors.length - maxErrors, 'other error')}.`);
  return errors.length > 0 ? 2 : 0;
}

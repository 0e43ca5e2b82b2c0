import { resolve } from 'node:path';
import { fields, type Plugin } from '@dq/core';
import * as host from '@dq/core/host';
import { parseAt } from '@dq/core/support';
import { resolveSuites } from '@dq/database-diff';
import { type CallOptions, checkOptions, type RunOptions, runKeys } from './options.js';
import { loading, type Suite } from './suite.js';

export type BackfillOptions = CallOptions &
  Pick<RunOptions, 'taskTs' | 'variables' | 'select' | 'exclude' | 'redact' | 'timeout' | 'onResult'>;

function load<P extends Plugin | string>(
  suite: Suite<P> | string,
  { folder = '.', env, variables, taskTs }: BackfillOptions,
): Promise<host.Suite> {
  const own = { ...loading, env, variables, taskTs };
  return typeof suite === 'string'
    ? host.loadSuite(resolve(folder, suite), own)
    : host.parseSuite(suite, { ...own, folder });
}

/**
 * Runs a suite for each day of the `span` before `taskTs`, and saves its history. It delivers no report.
 *
 * @example const { runs, errors } = await backfill('dq.yaml', '60d');
 */
export async function backfill<P extends Plugin | string = never>(
  suite: Suite<P> | string,
  span: string,
  options: BackfillOptions = {},
): Promise<host.Backfill> {
  checkOptions(runKeys, options);
  const { select, exclude, signal, timeout, taskTs, variables, redact, onResult } = options;
  const suitesAt = async (time: string | Date): Promise<host.Suite[]> =>
    resolveSuites([await load(suite, { ...options, taskTs: time })], { select, exclude, signal, timeout });
  const running = { signal, timeout, taskTs, variables, redact, onResult };
  return host.backfill(suitesAt, parseAt('span', fields.duration, span), running);
}

/**
 * Takes the level of each `stable` check or group that failed in its last run as normal, and returns them.
 *
 * @example await acceptHistory('dq.yaml', { select: ['orders'] });
 */
export async function acceptHistory<P extends Plugin | string = never>(
  suite: Suite<P> | string,
  options: CallOptions & Pick<RunOptions, 'select' | 'variables'> = {},
): Promise<host.SeriesEntry[]> {
  checkOptions(runKeys, options);
  return host.acceptLevels(await load(suite, options), options);
}

/**
 * Copies the history in a folder, by default `.dq` beside the suite, into the suite's own. It leaves out the runs
 * that are `present`.
 *
 * @example const { runs } = await importHistory('dq.yaml');
 */
export async function importHistory<P extends Plugin | string = never>(
  suite: Suite<P> | string,
  { from, ...options }: CallOptions & Pick<RunOptions, 'variables'> & { from?: string } = {},
): Promise<{ runs: number; present: number }> {
  checkOptions(runKeys, options);
  return host.importHistory(
    await load(suite, options),
    from && resolve(options.folder ?? '.', from),
    options.signal,
  );
}

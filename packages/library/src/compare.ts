import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type SuiteInput, z } from '@dq/core';
import { parseSuite, suiteSchema } from '@dq/core/host';
import { type ComparisonOptions, loadComparison, runResumably, runWithRepairs } from '@dq/database-diff';
import { checkOptions, type SharedOptions, sharedKeys } from './options.js';
import { deliver, type FinishedRun } from './results.js';
import { type Connection, loading } from './suite.js';

export interface CompareOptions
  extends ComparisonOptions,
    SharedOptions,
    Pick<SuiteInput, 'plugins' | 'reports'> {
  /** Keeps the tables that an interrupted comparison finished. */
  resume?: boolean;
}

const { plugins, reports } = suiteSchema.shape;

/** A name may be saved anew for another database, so the journal must know what it stands for. */
async function resolveSaved(connection: Connection, folder: string): Promise<Connection> {
  if (typeof connection !== 'string' || existsSync(resolve(folder, connection))) return connection;
  return (await loading.savedConnection?.(connection)) ?? connection;
}

/**
 * Compares a table, or a whole database, with its copy, as `dq diff` does. Look at `ok` for the verdict.
 *
 * @example
 * const results = await compare('mysql://old/shop', 'postgres://new/shop', { exclude_tables: ['tmp_%'] });
 * for (const { table, message } of results.filter({ status: 'fail' })) console.log(table, message);
 */
export async function compare(
  source: Connection,
  target: Connection,
  options: CompareOptions = {},
): Promise<FinishedRun> {
  const { comparisonKeys, comparisonSuite, resolveComparison, sideLabels } = await loadComparison();
  checkOptions({ ...sharedKeys, ...comparisonKeys, plugins, reports, resume: z.boolean() }, options);
  const { folder = '.', env, signal, timeout, logger, resume, dryRun } = options;
  const parse = (input: SuiteInput) =>
    parseSuite({ ...input, plugins: options.plugins }, { ...loading, env, folder });
  const connections = {
    source: await resolveSaved(source, folder),
    target: await resolveSaved(target, folder),
  };
  const input = comparisonSuite(connections, options);
  const suite = await resolveComparison(
    { ...input, reports: options.reports, labels: options.reports && sideLabels({ source, target }) },
    { parseSuite: parse, spell: (option) => `options.${option}`, signal, timeout },
  ).finally(() => signal?.throwIfAborted());
  const log = options.verbose ? logger : undefined;
  const ran = await runResumably(input, suite, { resume, dryRun, env, note: logger, log }, (journal) =>
    runWithRepairs([suite], { ...options, redact: undefined, log, ...journal }),
  );
  return deliver(ran, [suite], options);
}

import { resolve } from 'node:path';
import { DqError, type Plugin } from '@dq/core';
import {
  createLedger,
  type InspectedTable,
  inspectTables,
  type LoadOptions,
  loadSuite,
  parseSuite,
} from '@dq/core/host';
import { resolveSuites, runWithRepairs } from '@dq/database-diff';
import { type CallOptions, checkOptions, type RunOptions, runKeys } from './options.js';
import { deliver, type FinishedRun } from './results.js';
import { type Connection, loading, type Suite } from './suite.js';

/**
 * Runs a suite, or the file that holds one or a data contract, and delivers its reports. A failing check rejects only if it has
 * `hard_fail`; otherwise look at `ok`.
 *
 * @example
 * const results = await run('dq.yaml', { select: ['orders'] });
 * if (!results.ok) console.log(results.filter({ status: 'fail' }));
 */
export async function run<P extends Plugin | string = never>(
  suite: Suite<P> | string,
  options: RunOptions = {},
): Promise<FinishedRun> {
  checkOptions(runKeys, options);
  const {
    folder = '.',
    env,
    logger,
    verbose,
    select,
    exclude,
    failedRows,
    server,
    connection,
    ...rest
  } = options;
  let isContract = false;
  const contract: LoadOptions['contract'] = async ({ value, locate }) => {
    isContract = true;
    const { suiteOfContract, startingAt } = await import('@dq/import-odcs');
    return suiteOfContract(value, {
      server,
      connection: connection && startingAt(folder, connection),
      locate,
    });
  };
  const own = { ...loading, env, contract, variables: rest.variables, taskTs: rest.taskTs };
  const loaded = await (typeof suite === 'string'
    ? loadSuite(resolve(folder, suite), own)
    : parseSuite(suite, { ...own, folder }));
  if (!isContract && (server ?? connection) !== undefined)
    throw new DqError('server and connection are for data contracts. A suite names its own connections.');
  const suites = await resolveSuites([loaded], {
    select,
    exclude,
    signal: rest.signal,
    timeout: rest.timeout,
  });
  const ledger = createLedger();
  const ran = await runWithRepairs(suites, {
    ...rest,
    ledger,
    split: rest.split && resolve(folder, rest.split),
    failedRows: failedRows && { ...failedRows, folder: resolve(folder, failedRows.folder) },
    log: verbose ? logger : undefined,
  });
  return deliver(ran, suites, { ...options, ledger });
}

/**
 * Describes these tables of a connection, or else all of them, so that checks can be made from their columns.
 *
 * @example const [orders] = await inspect('postgres://app@db/shop', ['orders']);
 */
export async function inspect(
  source: Connection,
  tables?: string[],
  { folder, env, signal }: CallOptions = {},
): Promise<InspectedTable[]> {
  const suite = await parseSuite({ connections: { source } }, { ...loading, env, folder });
  return inspectTables(suite, tables, signal);
}

import { resolve } from 'node:path';
import { renderSuite, suggestSuite } from '@dq/check-discover';
import type { SuiteInput } from '@dq/core';
import { DqError, type Run } from '@dq/core';
import { createLedger, expandConnection, type RunOptions } from '@dq/core/host';
import { plural, saveFile, withTimeout } from '@dq/core/support';
import type { ExitCode } from '../command.js';
import { type DiscoveryFlags, discoverySuite, findTables, modelOf } from '../support/discovery.js';
import { executeBuilt, prepare } from '../support/execute.js';
import { contractName, renderContract } from '../support/new-contract.js';
import { refuseExisting, writeNewSuite } from '../support/new-suite.js';
import { nextStep, runCommand } from '../support/next-step.js';
import { log, printError } from '../support/output.js';
import { parseBuilt } from '../support/project.js';
import { suiteForFile } from '../support/save.js';
import { timeoutOf } from '../support/values.js';

interface Flags extends DiscoveryFlags {
  out?: string;
  as?: 'suite' | 'odcs';
  model?: string;
}

const heading = [
  'Written by dq suggest. Each check but stable held when it was written, and its comment says why it should go on holding.',
  'Change or remove any that is only an accident of the data.',
];

async function runQuietly(input: SuiteInput, flags: Flags, options: RunOptions): Promise<Run> {
  const { verbose, redact, label, failOn } = flags;
  const { run } = await prepare([await parseBuilt(input)], { verbose, redact, label, failOn });
  const ran = await run(options);
  // A check that was cut short has not been shown to fail.
  options.signal?.throwIfAborted();
  return ran;
}

async function propose(input: SuiteInput, flags: Flags, options: RunOptions): Promise<Run> {
  const proposed = await runQuietly(input, flags, options);
  if (proposed.summary.error === proposed.results.length) throw new DqError(proposed.results[0]?.message);
  return proposed;
}

/** Proposes checks, runs them, and writes those that hold. */
async function writeSuggestions(given: Flags, signal: AbortSignal): Promise<ExitCode> {
  const flags = { ...given, save: undefined, timeout: undefined };
  const isContract = flags.as === 'odcs';
  if (isContract && (flags.where || flags.redact))
    throw new DqError('A data contract has no place for --where or --redact. Remove it, or write a suite.');
  const found = await findTables(flags, signal);
  const out = flags.out ?? (isContract ? `${contractName(found)}.odcs.yaml` : 'dq.yaml');
  const printed = out === '-';
  if (!printed && !flags.dryRun) refuseExisting(out);
  if (flags.report?.some((path) => resolve(path) === resolve(out)))
    throw new DqError('--report and --out name the same file. Change one.');
  const discovery = discoverySuite(found, { type: 'suggest', model: modelOf(flags) }, flags);
  if (flags.dryRun) return executeBuilt(discovery, flags, { signal });

  const suite = await parseBuilt(discovery);
  const render = async ({ results }: Run): Promise<string> => {
    for (const { status, table, message } of results)
      if (status === 'error') printError(`${table}: ${message}`);
    if (isContract) return renderContract('dq.yaml', source, tables, signal);
    const head = await suiteForFile('dq.yaml', { connections, redact: flags.redact });
    return (await renderSuite(head, tables, comments)).text;
  };
  const { show } = await prepare([suite], flags, printed ? { render } : {});
  const shared = { signal, ledger: createLedger() };
  const { run, tables, connections, nullValues } = await suggestSuite(discovery, {
    propose: (input) => propose(input, flags, shared),
    tryOut: (input) => runQuietly(input, flags, shared),
    expand: async (connection) =>
      typeof connection === 'string' ? expandConnection(connection, suite.plugins, '.') : connection,
  });
  const markers = nullValues.length > 0 ? [`null_values reads ${nullValues.join(' and ')} as NULL.`] : [];
  const comments = [...heading, ...markers];
  const source = { ...found, connection: connections[found.name] ?? found.connection, redact: flags.redact };
  const code = await show(run, signal);
  if (printed || tables.length === 0) return code;

  if (isContract) await saveFile(out, await renderContract(out, source, tables, signal));
  const variables = isContract ? [] : await writeNewSuite(out, source, tables, comments);
  for (const line of markers) log(`The data marks missing values, so ${line}`);
  const count = tables.reduce((sum, { suggestions }) => sum + suggestions.length, 0);
  log(`Wrote ${plural(count, 'check')} to ${out}. ${nextStep(variables, runCommand(out))}`);
  return code;
}

/** `--timeout` covers proposing and trying together. */
export const suggest = (flags: Flags, signal: AbortSignal): Promise<ExitCode> =>
  withTimeout({ signal, timeout: timeoutOf(flags) }, (limited) => writeSuggestions(flags, limited));

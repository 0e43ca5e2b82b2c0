import { resolve } from 'node:path';
import { renderSuite, type SuggestedTable, settle, suiteOf, toTry } from '@dq/check-discover';
import { DqError, parseSuite, plural, type Run, runSuites, type SuiteInput, withTimeout } from '@dq/core';
import type { ExitCode } from '../command.js';
import { type DiscoveryFlags, discoverySuite, modelOf, subjectOf } from '../support/discovery.js';
import { executeBuilt } from '../support/execute.js';
import { hosts } from '../support/hosts.js';
import { refuseExisting, runCommand, writeNewSuite } from '../support/new-suite.js';
import { log, printError, startProgress } from '../support/output.js';
import { timeoutOf } from '../support/values.js';

interface Flags extends DiscoveryFlags {
  out?: string;
  model?: string;
}

const heading = [
  'Written by dq suggest. Each check held when it was written, and its comment says why it should go on holding.',
  'Change or remove any that is only an accident of the data.',
];

async function propose(input: SuiteInput, { verbose }: Flags, signal: AbortSignal): Promise<Run> {
  const suite = await parseSuite(input, { hosts });
  const progress = startProgress();
  const options = { signal, log: verbose ? log : undefined, onProgress: progress.update };
  const run = await runSuites([suite], options).finally(progress.stop);
  signal.throwIfAborted();
  if (run.summary.error === run.results.length) throw new DqError(run.results[0]?.message);
  return run;
}

/** Proposes checks, runs them, and writes those that hold. */
async function suggestSuite({ out = 'dq.yaml', ...given }: Flags, signal: AbortSignal): Promise<ExitCode> {
  const flags = { ...given, save: undefined, timeout: undefined };
  const printed = out === '-';
  if (!printed && !flags.dryRun) refuseExisting(out);
  if (flags.report?.some((path) => resolve(path) === resolve(out)))
    throw new DqError('--report and --out name the same file. Change one.');
  const subject = await subjectOf(flags, signal);
  const discovery = discoverySuite(subject, { type: 'suggest', model: modelOf(flags) }, flags);
  if (flags.dryRun) return executeBuilt(discovery, flags, { signal });

  const proposed = await propose(discovery, flags, signal);
  const connections = { [subject.name]: subject.connection };
  const filtered = (tables: SuggestedTable[]): SuggestedTable[] =>
    tables.map((table) => ({ ...table, where: flags.where }));
  let tables: SuggestedTable[] = [];
  const amend = (trial: Run): Run => {
    // A check that was cut short has not been shown to fail.
    signal.throwIfAborted();
    const settled = settle(proposed, trial);
    tables = filtered(settled.tables);
    return settled.run;
  };
  const render = async ({ results }: Run): Promise<string> => {
    for (const { status, table, message } of results)
      if (status === 'error') printError(`${table}: ${message}`);
    return (await renderSuite(connections, tables, heading)).text;
  };
  const trial = { ...discovery, ...suiteOf(connections, filtered(toTry(proposed))), samples: 0 };
  const code = await executeBuilt(trial, flags, { signal }, { amend, ...(printed && { render }) });
  if (printed || tables.length === 0) return code;

  const variables = await writeNewSuite(out, subject, tables, heading);
  const count = tables.reduce((sum, { suggestions }) => sum + suggestions.length, 0);
  const next = variables.length > 0 ? `Set ${variables.join(' and ')}, then run` : 'Run';
  log(`Wrote ${plural(count, 'check')} to ${out}. ${next}: ${runCommand(out)}`);
  return code;
}

/** `--timeout` covers proposing and trying together. */
export const suggest = (flags: Flags, signal: AbortSignal): Promise<ExitCode> =>
  withTimeout({ signal, timeout: timeoutOf(flags) }, (limited) => suggestSuite(flags, limited));

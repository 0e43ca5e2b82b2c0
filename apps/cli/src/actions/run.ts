import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { DqError, fields, type Split } from '@dq/core';
import { type LoadOptions, loadSuite, type RunOptions, type Suite, variablesSchema } from '@dq/core/host';
import { plural, suggest } from '@dq/core/support';
import { loadOverridden, type PlanOverrides, resolveSuites, sections } from '@dq/database-diff';
import { inert } from '@dq/presentation';
import type { ExitCode } from '../command.js';
import type { RunFlags } from '../flags.js';
import type { ContractFlags } from '../support/contracts.js';
import { prepare } from '../support/execute.js';
import { hideSecrets, log, printError } from '../support/output.js';
import { hosts, suiteFiles } from '../support/project.js';
import { savedConnection } from '../support/sources.js';
import { limitsOf, parseFlag, parsePairs, timeoutOf } from '../support/values.js';

interface Flags extends RunFlags, ContractFlags {
  suites?: string[];
  select?: string[];
  exclude?: string[];
  taskTs?: string;
  var?: string[];
  failedRows?: string;
  failedRowsFormat?: 'csv' | 'jsonl' | 'parquet';
  backfill?: string;
  split?: string;
  schedule?: string;
  timezone?: string;
  level?: PlanOverrides['level'];
  recheck?: string;
  fixSql?: string;
  saveAccepted?: string;
  maxConnections?: string;
  maxRowsPerSecond?: string;
}

/** A misspelt `--var` is an error where it may have left one of a suite's own values in force. */
function checkUnusedVariables(flags: Flags, suites: Suite[]): void {
  const names = Object.keys(parsePairs('var', flags.var));
  const files = names.length ? suiteFiles(flags.suites) : [];
  // A pipe cannot be read a second time. Without `bigint`, its stat would stop Node's next realpath following links.
  if (!files.every((file) => statSync(file, { bigint: true }).isFile())) return;
  const all = [...files, ...suites.flatMap(({ included = [] }) => (names.length ? included : []))];
  const words = new Set(all.flatMap((file) => readFileSync(file, 'utf8').split(/\W+/)));
  const inForce = suites
    .flatMap(({ variables = {} }) => Object.keys(variables))
    .filter((own) => !names.includes(own));
  for (const name of names.filter((each) => !words.has(each))) {
    const problem = `--var sets ${name}, which the suite does not mention.`;
    if (inForce.length === 0) printError(problem);
    else throw new DqError(`${problem}${suggest(name, inForce) || ' Remove it, or add it under variables.'}`);
  }
}

/** A flag's path starts at the current folder, and a plan's at its suite's. */
function overridesOf({ level, recheck, fixSql, saveAccepted }: Flags): PlanOverrides | undefined {
  if ((level ?? recheck ?? fixSql ?? saveAccepted) === undefined) return undefined;
  return {
    level,
    recheck,
    fix_sql: fixSql && resolve(fixSql),
    save_accepted: saveAccepted && resolve(saveAccepted),
  };
}

async function load(flags: Flags, { signal, variables, taskTs = new Date() }: RunOptions): Promise<Suite[]> {
  let hasContract = false;
  const contract: LoadOptions['contract'] = async (file) => {
    hasContract = true;
    return (await import('../support/contracts.js')).translateContract(file, flags);
  };
  const overrides = overridesOf(flags);
  let hasPlan = false;
  const overriding = overrides && {
    compare() {
      hasPlan = true;
      return loadOverridden(overrides);
    },
  };
  const suites = await Promise.all(
    suiteFiles(flags.suites).map((file) =>
      loadSuite(file, {
        hosts,
        sections: { ...sections, ...overriding },
        savedConnection,
        contract,
        variables,
        taskTs,
        limits: limitsOf(flags),
      }),
    ),
  );
  if (!hasContract && (flags.server ?? flags.connection) !== undefined)
    throw new DqError('--server and --connection are for data contracts. A suite names its own connections.');
  if (overrides && !hasPlan)
    throw new DqError(
      '--level, --recheck, --fix-sql and --save-accepted are for a plan, and no suite has a compare key. Set the option on the check instead.',
    );
  for (const { secrets } of suites) hideSecrets(secrets);
  checkUnusedVariables(flags, suites);
  return resolveSuites(suites, {
    select: flags.select,
    exclude: flags.exclude,
    signal,
    timeout: timeoutOf(flags),
  });
}

function describeSplit({ table, good, bad, paths, as_text }: Split): string {
  const counts = `${plural(good, 'good row')} in ${paths.good}, ${plural(bad, 'bad row')} in ${paths.bad}`;
  const asText = as_text.length
    ? ` Written as text, since no Parquet type holds them: ${as_text.join(', ')}.`
    : '';
  return inert(`${table}: ${counts}.${asText}`);
}

async function runOnce(suites: Suite[], flags: Flags, options: RunOptions): Promise<ExitCode> {
  const execution = await prepare(suites, flags);
  const ran = await execution.run(options);
  const code = await execution.show(ran, options.signal);
  for (const split of ran.splits ?? []) log(describeSplit(split));
  return code;
}

/** Each run reads the suites and connects afresh, so whatever ends one run costs only that run. */
async function runOnSchedule(cron: string, flags: Flags, options: RunOptions): Promise<ExitCode> {
  const { schedule } = await import('@dq/library');
  const suites = await load(flags, options);
  await prepare(suites, flags);
  const timezone = flags.timezone ?? suites[0]?.timezone;
  const onWait = (next: Date): void => log(`Next run at ${next.toISOString()}.`);
  for await (const taskTs of schedule(cron, { timezone, signal: options.signal, onWait })) {
    await load(flags, { ...options, taskTs })
      .then((fresh) => runOnce(fresh, flags, { ...options, taskTs }))
      .catch((error: unknown) => printError(error, [], flags.verbose));
  }
  log('Stopped.');
  return 0;
}

export async function run(flags: Flags, signal: AbortSignal): Promise<ExitCode> {
  parseFlag('task-ts', fields.instant, flags.taskTs);
  const options: RunOptions = {
    signal,
    // As typed, since a time without an offset is in the suite's zone.
    taskTs: flags.taskTs,
    variables: parseFlag('var', variablesSchema, parsePairs('var', flags.var)),
    split: flags.split,
    failedRows:
      flags.failedRows === undefined
        ? undefined
        : { folder: flags.failedRows, format: flags.failedRowsFormat },
  };
  if (flags.backfill !== undefined) {
    const { runBackfill } = await import('./backfill.js');
    return runBackfill((taskTs) => load(flags, { ...options, taskTs }), flags, options);
  }
  if (flags.schedule !== undefined) return runOnSchedule(flags.schedule, flags, options);
  return runOnce(await load(flags, options), flags, options);
}

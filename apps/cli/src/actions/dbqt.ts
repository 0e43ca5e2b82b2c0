import {
  type DbqtHost,
  type DynamicQuery,
  dynamicQuery,
  loadConfig,
  overviewOf,
  refuseInputs,
  type StatsRequest,
  statsSuite,
  tableIn,
  tablesOf,
  withDbqtReporters,
  writeMappings,
} from '@dq/commands-dbqt';
import { DqError, type Run } from '@dq/core';
import { inert } from '@dq/presentation';
import terminal, { renderTable } from '@dq/report-terminal';
import type { ExitCode } from '../command.js';
import type { BuildFlags } from '../flags.js';
import type { DiscoveryFlags, SourceTables } from '../support/discovery.js';
import { execute, executeBuilt } from '../support/execute.js';
import { displayOf, log, print, printError, tableDisplay } from '../support/output.js';
import { parseBuilt, resolveBuilt } from '../support/project.js';
import { timeoutOf } from '../support/values.js';

interface Flags extends BuildFlags, Pick<StatsRequest, 'typeConfig' | 'excludedCols' | 'sizes' | 'output'> {
  config?: string;
  sourceConfig?: string;
  targetConfig?: string;
  generateColMappings?: boolean;
}

function hostOf(flags: BuildFlags, signal: AbortSignal): DbqtHost {
  return { parseSuite: parseBuilt, signal, warn: printError, timeout: timeoutOf(flags) };
}

async function generate({ output = 'colcompare_config.yaml' }: Flags): Promise<ExitCode> {
  await writeMappings(output);
  log(`Wrote ${output}. Edit it, and pass it as --type-config.`);
  return 0;
}

/** Every count, and then the usual account of what differs, without the columns that match. */
async function overview(run: Run, mode: StatsRequest['mode'], flags: Flags): Promise<string> {
  const display = displayOf(flags.verbose);
  const { counts, differences } = overviewOf(run, mode);
  const tables = counts.map((table) => `${renderTable(table, tableDisplay(flags.verbose)).join('\n')}\n\n`);
  return tables.join('') + (await terminal.render?.(differences, terminal.options.parse({}), display));
}

async function compare(request: StatsRequest, flags: Flags, signal: AbortSignal): Promise<ExitCode> {
  const { typeConfig, excludedCols, sizes, output, save, dryRun } = flags;
  const time = save === undefined ? new Date() : undefined;
  const suite = await statsSuite(
    { typeConfig, excludedCols, sizes, output, time, ...request },
    hostOf(flags, signal),
  );
  if (save !== undefined) return executeBuilt(suite, flags, { signal });
  const reported = withDbqtReporters(await resolveBuilt(suite), request.mode);
  const render = flags.format === undefined ? (run: Run) => overview(run, request.mode, flags) : undefined;
  const code = await execute([reported], flags, { signal }, { render });
  if (!dryRun) log(`Report: ${suite.reports?.[0]?.path}`);
  return code;
}

export async function colcompare(
  flags: Flags & { source?: string; target?: string },
  signal: AbortSignal,
): Promise<ExitCode> {
  if (flags.generateColMappings) return generate(flags);
  const { source, target, sourceConfig, targetConfig } = flags;
  const request = { mode: 'colcompare', typeConfig: flags.typeConfig ?? flags.config } as const;
  if (source && target && !sourceConfig && !targetConfig)
    return compare({ ...request, files: { source, target } }, flags, signal);
  if (sourceConfig && targetConfig && !source)
    return compare({ ...request, configs: { source: sourceConfig, target: targetConfig } }, flags, signal);
  throw new DqError('Give either two files, or --source-config and --target-config.');
}

export async function dbstats(
  flags: Flags & Pick<StatsRequest, 'mode'>,
  signal: AbortSignal,
): Promise<ExitCode> {
  if (flags.generateColMappings) return generate(flags);
  const { mode, config, sourceConfig, targetConfig: target } = flags;
  const source = config ?? (target && sourceConfig);
  if (!source) throw new DqError('Give either --config, or --source-config and --target-config.');
  return compare({ mode, configs: { source, target } }, flags, signal);
}

export async function dynamic(flags: DynamicQuery & BuildFlags, signal: AbortSignal): Promise<ExitCode> {
  const saving = flags.save !== undefined;
  const dryRun = flags.dryRun || saving;
  const { text, failures, suite } = await dynamicQuery({ ...flags, dryRun }, hostOf(flags, signal));
  if (!saving) await print(text.split('\n').map(inert).join('\n'));
  if (!dryRun) log(`Wrote ${flags.output}.`);
  for (const failure of failures) printError(failure);
  if (failures.length > 0) return 2;
  return saving ? executeBuilt(suite, { save: flags.save, timeout: flags.timeout }, { signal }) : 0;
}

/** What `nullcheck` and `keyfinder` look at, given a dbqt config. */
export async function configuredTables(
  file: string,
  flags: DiscoveryFlags & { tables?: string; output?: string },
  signal: AbortSignal,
): Promise<SourceTables & { maxWorkers?: string }> {
  if (flags.source !== undefined || flags.schema !== undefined)
    throw new DqError('--config names the connection and its schema, so leave SOURCE and --schema out.');
  const host = hostOf(flags, signal);
  const config = await loadConfig(file, host);
  const tablesFile = flags.tables ?? config.tablesFile;
  if (flags.output) refuseInputs(flags.output, [file, tablesFile]);
  const tables = await (flags.table
    ? Promise.all(flags.table.map((name) => tableIn(config, name, host)))
    : tablesOf({ ...config, tablesFile }, host));
  return { name: 'source', connection: config.connection, tables, maxWorkers: config.maxWorkers?.toString() };
}

import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import type { ScopeNote, SuiteInput } from '@dq/core';
import { saveSuite } from '@dq/core/host';
import type { ExitCode } from '../command.js';
import type { BuildFlags } from '../flags.js';
import { nextStep, shellWord } from './next-step.js';
import { log } from './output.js';
import { neededPlugins, parseBuilt } from './project.js';
import type { ConnectionInput } from './sources.js';
import { parsePairs } from './values.js';

/** Paths in a suite start at its file, where those on the command line start at the working folder. */
function pathFrom(file: string, path: string): string {
  if (isAbsolute(path) || /^(\w[\w+.-]*:|[$~])/.test(path)) return path;
  // A suite that was saved on Windows may be run on Linux.
  return relative(dirname(file), resolve(path)).replaceAll(sep, '/') || '.';
}

function connectionFrom(file: string, connection: ConnectionInput): ConnectionInput {
  if (typeof connection === 'string') return pathFrom(file, connection);
  const { path } = connection;
  return typeof path === 'string' ? { ...connection, path: pathFrom(file, path) } : connection;
}

/** A package keeps its name. A file's path starts with a dot, so that it is not taken for a package. */
function pluginFrom(file: string, plugin: string): string {
  if (isAbsolute(plugin) || !/^\.|^[^@$].*\.m?js$/.test(plugin)) return plugin;
  const path = pathFrom(file, plugin);
  return path.startsWith('.') || isAbsolute(path) ? path : `./${path}`;
}

/** A built suite as `file` must hold it: with the plugins that it needs, and with paths that start there. */
export async function suiteForFile(file: string, input: SuiteInput): Promise<SuiteInput> {
  const { plugins: own = [], ...rest } = input;
  const plugins = [...(await neededPlugins(input)).map((plugin) => pluginFrom(file, plugin)), ...own];
  const connections = Object.entries(input.connections).map(([name, connection]) => [
    name,
    connectionFrom(file, connection),
  ]);
  const reports = input.reports?.map((report) =>
    report.path ? { ...report, path: pathFrom(file, report.path) } : report,
  );
  return {
    ...(plugins.length > 0 && { plugins }),
    ...rest,
    connections: Object.fromEntries(connections),
    reports,
  };
}

const frozenList: ScopeNote = {
  kind: 'left_out',
  object: 'table',
  names: [],
  text: 'any table made after this suite was saved left out',
};

/** Writes a suite that a command built, with the flags that a suite has keys for. One with a `scope` listed its tables. */
export async function saveBuilt(
  input: SuiteInput & { scope?: ScopeNote[] },
  file: string,
  flags: BuildFlags,
): Promise<ExitCode> {
  await parseBuilt(input);
  const reports = [...(input.reports ?? []), ...(flags.report ?? []).map((path) => ({ path }))];
  const whole = {
    ...input,
    ...(input.scope && { scope: [...input.scope, frozenList] }),
    ...(flags.label && { labels: { ...input.labels, ...parsePairs('label', flags.label) } }),
    ...(flags.redact && { redact: flags.redact }),
    ...(flags.timeout && { timeout: flags.timeout }),
    ...(reports.length > 0 && { reports }),
  };
  const variables = await saveSuite(await suiteForFile(file, whole), file);
  const command = `dq run ${shellWord(file)}${flags.failOn === 'warn' ? ' --fail-on warn' : ''}`;
  log(`Wrote ${file}. ${nextStep(variables, command)}`);
  return 0;
}

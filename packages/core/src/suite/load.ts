import { createHash } from 'node:crypto';
import { dirname, resolve } from 'node:path';
import type { z } from 'zod';
import type { ServerLimits } from '../data/server.js';
import { createRegistry, isPlugin } from '../plugins/registry.js';
import { inspectTables } from '../run/inspect.js';
import { taskTsOf } from '../run/placeholders.js';
import { DqError } from '../support/errors.js';
import { isoInstant } from '../support/instants.js';
import { findSecrets, redactedError } from '../support/secrets.js';
import { isBareName, parseConnection } from './connections.js';
import { tableEntry } from './entries.js';
import { historyPlace } from './history.js';
import type { Joined } from './include.js';
import { importSuite, isModule, type SuiteTools } from './module.js';
import { fillConnection, pathFiller } from './paths.js';
import { createProblems, type Path } from './problems.js';
import { checkRoute, parseReport } from './reports.js';
import { connectionSchema, variablesSchema } from './schema.js';
import { parseKeys, type Sections, withExpansion } from './sections.js';
import { parseTables } from './tables.js';
import { timePlaceholder } from './time-filter.js';
import type { Suite, SuiteConnection, SuiteReport, Variable } from './types.js';
import { expandVariables } from './variables.js';
import type { YamlFile } from './yaml.js';

export interface LoadOptions {
  /** Folders of the CLI or library, whose dependencies are plugins too. */
  hosts?: string[];
  env?: NodeJS.ProcessEnv;
  /** The run's own, for `{{name}}` in paths. They come ahead of the suite's. */
  variables?: Record<string, Variable>;
  /** The time that the run stands for, for `{{today}}` and the like in paths. It is now by default. */
  taskTs?: string | Date;
  /** Replace the suite's `max_connections` and `max_rows_per_second`. */
  limits?: Partial<ServerLimits>;
  /** Gives the suite for a file that is a data contract. */
  contract?(file: YamlFile): Promise<unknown>;
  /** The top-level keys that the host adds. */
  sections?: Sections;
  /** Looks up a bare name under `connections` that is no existing file. A name that it lacks stays a path. */
  savedConnection?(name: string): Promise<z.input<typeof connectionSchema> | undefined>;
}

export interface ParseOptions extends LoadOptions {
  /** Relative paths and plugins resolve from here. Defaults to the working folder. */
  folder?: string;
  locate?(path: Path): string;
  /** The input, with its numbers and booleans as a file spells them. */
  spelled?: unknown;
  /** The suite's own file. A suite that has one keeps history unless it says otherwise. */
  file?: string;
}

/** Whether a path may have been filled in for a time. The run must then stand for the same one. */
function namesTime(value: unknown): boolean {
  if (typeof value === 'string') return timePlaceholder.test(value);
  return (
    typeof value === 'object' && value !== null && !isPlugin(value) && Object.values(value).some(namesTime)
  );
}

async function withIncluded(value: unknown, options: ParseOptions, folder: string): Promise<Joined> {
  const { spelled, locate, file, env = process.env } = options;
  if (Reflect.get(Object(value), 'include') === undefined)
    return { value, spelled, locate, folderOf: () => folder, files: [] };
  const read = async (included: string) => {
    const beside = { ...options, folder: dirname(included), file: included };
    return { ...(await readSuite(included, beside)), folder: beside.folder, file: included };
  };
  return (await import('./include.js')).joinIncluded({ value, spelled, locate, folder, file }, { env, read });
}

/** Validates a suite and loads the plugins that it uses. It connects to nothing. */
export async function parseSuite(given: unknown, options: ParseOptions = {}): Promise<Suite> {
  const { hosts = [], env = process.env } = options;
  const folder = resolve(options.folder ?? '.');
  const { value: input, spelled, locate, folderOf, files } = await withIncluded(given, options, folder);
  const otherFolderOf = (path: Path): string | undefined =>
    folderOf(path) === folder ? undefined : folderOf(path);
  const problems = createProblems(locate);
  const expanded = expandVariables(input ?? {}, env, problems);
  if (problems.error()) throw problems.error();
  const { suite, found } = await parseKeys(expanded, options.sections ?? {}, problems);
  if (!suite) throw problems.error();
  const timezone = suite.timezone === 'UTC' ? undefined : suite.timezone;
  const moment = {
    taskTs: taskTsOf(options.taskTs ?? new Date(), timezone),
    variables: {
      ...suite.variables,
      ...problems.parse(variablesSchema, options.variables ?? {}, ['variables']),
    },
    timezone,
  };
  const fill = pathFiller(moment, problems);

  const plugins = createRegistry(folder, hosts);
  for (const [i, plugin] of suite.plugins.entries()) {
    const path = ['plugins', i];
    const isAdded = await problems.attempt(path, () => plugins.add(plugin, folderOf(path)).then(() => true));
    // Each use of the plugin would be reported too, with advice to install it.
    if (!isAdded) throw problems.error();
  }
  const connections = new Map<string, SuiteConnection>();
  const savedForms = new Map<string, unknown>();
  const secrets = findSecrets([Object.values(suite.connections), suite.reports]);
  for (const [name, typed] of Object.entries(suite.connections)) {
    const path = ['connections', name];
    const given = fillConnection(typed, path, fill);
    const written = await problems.attempt(path, async () => {
      const saved = isBareName(given, folderOf(path)) && (await options.savedConnection?.(given));
      if (!saved) return given;
      savedForms.set(name, saved);
      const filled = expandVariables(saved, env, problems, path);
      secrets.push(...findSecrets(filled));
      return problems.parse(connectionSchema, filled, path);
    });
    if (written === undefined) continue;
    const connection = await parseConnection(name, written, { folder: folderOf(path), plugins, problems });
    if (connection) connections.set(name, { ...connection, folder: otherFolderOf(path) });
  }
  const file = options.file && resolve(options.file);
  const idPrefix = createHash('sha256')
    .update(file ?? '')
    .digest('hex')
    .slice(0, 8);
  const series = { input, saved: savedForms, handWritten: file !== undefined && !isModule(file), env };
  const context = { suite, plugins, problems, spelled, idPrefix, series, fill, otherFolderOf };
  const entries = suite.tables.map((table, i) =>
    tableEntry(table, ['tables', i], { rules: suite.rules, problems, fill }),
  );
  const tables = await parseTables(entries, context);
  const reports: SuiteReport[] = [];
  for (const [i, written] of suite.reports.entries()) {
    const where = ['reports', i];
    const filled = { ...written, path: written.path && fill(written.path, [...where, 'path']) };
    const report = await parseReport(filled, where, { folder: folderOf(where), plugins, problems });
    if (report?.route && !problems.error()) checkRoute(report.route, tables, where, problems);
    if (report?.options && report.reporter.needsHistory?.(report.options) && !(suite.history ?? file))
      problems.add(
        where,
        'This report compares a run with the one before, so it needs history. Set history: true.',
      );
    if (report) reports.push(report);
  }

  const history = historyPlace(suite, { folder, file }, problems);
  const error = problems.error();
  if (error) throw redactedError(error, secrets);
  const { labels, max_workers: maxWorkers, timeout, variables } = suite;
  const parsed: Suite = {
    file,
    included: files,
    folder,
    connections,
    tables,
    reports,
    labels,
    maxWorkers,
    maxConnections: options.limits?.maxConnections ?? suite.max_connections,
    maxRowsPerSecond: options.limits?.maxRowsPerSecond ?? suite.max_rows_per_second,
    timeout,
    variables,
    timezone,
    taskTs: namesTime(expanded) ? isoInstant(moment.taskTs) : undefined,
    history,
    scope: [],
    redact: suite.redact,
    secrets,
    plugins,
  };
  return withExpansion(parsed, found, {
    entries,
    moment,
    locate,
    parseTables: (all, problems) => parseTables(all, { ...context, problems }),
  });
}

/** Reads a YAML or JSON file without validating it. The YAML parser loads only now. */
export const readYaml: typeof import('./yaml.js').readYaml = async (...args) =>
  (await import('./yaml.js')).readYaml(...args);

async function readSuite(file: string, options: ParseOptions): Promise<YamlFile> {
  if (!isModule(file)) return readYaml(file);
  const tools: SuiteTools = {
    inspect: async (source, tables) =>
      inspectTables(await parseSuite({ connections: { source } }, options), tables),
  };
  return { value: await importSuite(file, tools), locate: () => file };
}

const isContract = (value: unknown): boolean => Reflect.get(Object(value), 'kind') === 'DataContract';

/** Loads a YAML or JSON file, or a JavaScript module. */
export async function loadSuite(file: string, options: LoadOptions = {}): Promise<Suite> {
  const beside = { ...options, folder: dirname(file) };
  const read = await readSuite(file, beside);
  const { value, ...source } =
    options.contract && isContract(read.value)
      ? { value: await options.contract(read), locate: () => file }
      : read;
  return parseSuite(value, { ...beside, ...source, file });
}

/** A suite file as far as its history goes. It reads no other connection, so it needs no other password. */
export async function historyOfFile(file: string, options: LoadOptions = {}): Promise<Suite> {
  const beside = { ...options, folder: dirname(file), file };
  const { value, ...source } = await readSuite(file, beside);
  // A contract may be another party's, so its keys must not name a connection or a plugin.
  if (isContract(value)) return parseSuite({ connections: {} }, beside);
  const joined = await withIncluded(value, { ...beside, ...source }, resolve(beside.folder));
  const { history, connections, plugins, variables } = Object(joined.value);
  if (history === false) throw new DqError(`${file} has history: false, so there is none.`);
  const parsing = { ...beside, locate: joined.locate };
  if (typeof history !== 'object') return parseSuite({ history, connections: {} }, parsing);
  const own = Object.entries(Object(connections)).filter(([name]) => name === history?.connection);
  const needed = own.length > 0 ? Object.fromEntries(own) : connections;
  const folder = joined.folderOf(['connections', history?.connection ?? '']);
  return parseSuite({ history, connections: needed, plugins, variables }, { ...parsing, folder });
}

import { parse } from 'node:path';
import type { Both, Side } from '@dq/check-compare';
import type { SuiteInput } from '@dq/core';
import { DqError } from '@dq/core';
import { type Config, loadConfig, readKeys, refuseInputs } from './config.js';
import type { DbqtHost } from './host.js';
import { defaultMappings } from './mappings.js';
import { schemaCsv } from './schema-csv.js';
import { selectTables } from './tables.js';

/** The arguments of `colcompare` and `dbstats`. */
export interface StatsRequest {
  mode: 'rowcount' | 'colcompare' | 'both';
  /** Schema CSV files, or Parquet files. */
  files?: Both<string>;
  /** Connection configs. With one database, only `source`. */
  configs?: { source: string; target?: string };
  typeConfig?: string;
  excludedCols?: string[];
  sizes?: string;
  /** The report's path, in place of dbqt's. */
  output?: string;
  /** Goes into the report's name, in the modes where dbqt has one. */
  time?: Date;
}

type TableInput = NonNullable<SuiteInput['tables']>[number];

function fileConfigs({ source, target }: Both<string>): Both<Config> {
  const isParquet = (path: string): boolean => /\.(parquet|parq|pq)$/i.test(path);
  if (isParquet(source) !== isParquet(target))
    throw new DqError(
      'Give two Parquet files or two schema CSV files. To compare files of data, use dq diff.',
    );
  const config = (path: string): Config => ({
    file: path,
    label: parse(path).name,
    excludedTables: [],
    excludedCols: [],
    ...(isParquet(path)
      ? { connection: { type: 'files', format: 'parquet', path }, fileTable: 'pq' }
      : { connection: { type: schemaCsv.type, path } }),
  });
  return { source: config(source), target: config(target) };
}

async function configsOf({ files, configs }: StatsRequest, host: DbqtHost): Promise<Both<Config>> {
  if (files) return fileConfigs(files);
  if (!configs) throw new DqError('There is nothing to compare.');
  const source = await loadConfig(configs.source, host);
  return { source, target: configs.target === undefined ? source : await loadConfig(configs.target, host) };
}

/** dbqt's `a__b` may be a member of the struct `a`, or of the structs in the list `a`. */
const withMembers = (name: string): string[] => [
  name,
  name.replaceAll('__', '.'),
  name.replaceAll('__', '.element.'),
];

async function schemaOptions(request: StatsRequest, { source, target }: Both<Config>, host: DbqtHost) {
  const own = request.typeConfig === undefined ? undefined : await readKeys(request.typeConfig, host);
  if (own?.connection && !own.type_mappings && request.files)
    host.warn(`The connection in ${request.typeConfig} is not used to compare two files.`);
  const excluded = [request.excludedCols, own?.excluded_cols, source.excludedCols, target.excludedCols];
  const exclude = [...new Set(excluded.flatMap((names = []) => names.flatMap(withMembers)))];
  const namesOnly = source.connection.type === schemaCsv.type;
  if (namesOnly && (request.sizes ?? 'ignore') !== 'ignore')
    throw new DqError(
      'Sizes in schema CSV files are not compared. Leave --sizes out, or compare the databases.',
    );
  return {
    sizes: namesOnly ? 'ignore' : (request.sizes ?? 'fit'),
    nullability: 'ignore',
    list_all: true,
    ...(exclude.length > 0 && { exclude }),
    type_groups: own?.type_mappings ?? defaultMappings,
  };
}

function reportPath({ mode, files, time }: StatsRequest, { source, target }: Both<Config>): string {
  const list = source.tablesFile ?? target.tablesFile;
  const base = list ? parse(list).name : target.label;
  if (mode === 'rowcount') return `results/${base}_dbstats.html`;
  const local = time && new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  const stamp = local ? `_${local.toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '_')}` : '';
  if (mode === 'both') return `results/${base}_dbstats${stamp}.html`;
  return `results/${base}${list || files ? '' : '_colcompare_report'}${stamp}.html`;
}

/** Turns `colcompare` or `dbstats` into a suite. It connects only to discover tables. */
export async function statsSuite(request: StatsRequest, host: DbqtHost): Promise<SuiteInput> {
  const { mode } = request;
  const configs = await configsOf(request, host);
  const { source, target } = configs;
  const path = request.output ?? reportPath(request, configs);
  refuseInputs(path, [source.file, target.file, source.tablesFile, target.tablesFile, request.typeConfig]);
  const checks = [
    ...(mode === 'colcompare' ? [] : [{ type: 'counts_match' }]),
    ...(mode === 'rowcount'
      ? []
      : [{ type: 'schema_matches', ...(await schemaOptions(request, configs, host)) }]),
  ];
  const { pairs, only, scope } = await selectTables(configs, host);
  const connection = source === target ? 'source' : 'target';

  const isAlone = (pair: Both<string>): boolean => source === target && pair.source === pair.target;
  const alone = pairs.find(isAlone);
  if (alone && mode !== 'rowcount') {
    const problem = `${alone.source} has no counterpart to compare columns with. Give --source-config and --target-config, or a tables_file with source_table and target_table.`;
    if (mode === 'colcompare') throw new DqError(problem);
    host.warn(problem);
  }
  const compared = pairs.map(
    (pair): TableInput => ({
      connection: 'source',
      table: pair.source,
      checks: isAlone(pair)
        ? [{ type: 'row_count', min: 0 }]
        : checks.map((check) => ({ ...check, target: { connection, table: pair.target } })),
    }),
  );
  const oneSided = (side: Side, other: Side): TableInput[] =>
    only[side].map((names) => ({
      connection: side,
      table: names[side],
      checks: [{ type: 'table_exists', target: { connection: other, table: names[other] } }],
    }));
  const maxWorkers = source.maxWorkers ?? target.maxWorkers;
  return {
    ...(source.connection.type === schemaCsv.type && { plugins: ['@dq/commands-dbqt'] }),
    connections: { source: source.connection, [connection]: target.connection },
    ...(maxWorkers && { max_workers: maxWorkers, max_connections: maxWorkers }),
    tables: [...compared, ...oneSided('source', 'target'), ...oneSided('target', 'source')],
    reports: [{ path }],
    ...(scope && { scope }),
  };
}

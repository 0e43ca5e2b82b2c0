import { defineCommand } from '../command.js';
import { buildFlags, commaList, single } from '../flags.js';

const { nargs: _, ...excludedCols } = commaList('Leave these columns out, besides those in the configs');

const verbose = { ...buildFlags.verbose, alias: 'v' } as const;

const shared = {
  'source-config': single("The source database's YAML config"),
  'target-config': single("The target database's YAML config"),
  'type-config': single('A YAML file with type_mappings and excluded_cols'),
  'excluded-cols': excludedCols,
  sizes: {
    ...single('fit (the default) fails a narrower target, exact a wider one too'),
    choices: ['fit', 'exact', 'ignore'],
  },
  'generate-col-mappings': { type: 'boolean', describe: 'Write the default type mappings, and stop' },
  output: { ...single('Where to write the mappings, or else the report'), alias: 'o' },
  ...buildFlags,
  verbose,
} as const;

const actions = () => import('../actions/dbqt.js');

const colcompare = defineCommand({
  usage: 'colcompare [source] [target]',
  aliases: ['compare'],
  summary: 'Compare columns (dbqt; also compare)',
  order: 100,
  replaces: 'dbqt',
  flags: (yargs) =>
    yargs
      .positional('source', { type: 'string', describe: 'A schema CSV file or a Parquet file' })
      .positional('target', { type: 'string', describe: 'Another of the same kind' })
      .options({
        config: { ...single('The same as --type-config'), alias: 'c', conflicts: 'type-config' },
        ...shared,
      })
      .example('dq colcompare source.csv target.csv --excluded-cols LOADED_AT', ''),
  run: async (flags, signal) => (await actions()).colcompare(flags, signal),
});

const dbstats = defineCommand({
  usage: 'dbstats [mode]',
  aliases: ['rowcount', 'stats'],
  summary: 'Count rows (dbqt; also rowcount, stats)',
  order: 110,
  replaces: 'dbqt',
  flags: (yargs) =>
    yargs
      .positional('mode', { choices: ['rowcount', 'colcompare', 'both'], default: 'rowcount' } as const)
      .options({
        config: {
          ...single("The only database's YAML config"),
          conflicts: ['source-config', 'target-config'],
        },
        ...shared,
      })
      .example('dq dbstats both --source-config old.yaml --target-config new.yaml', ''),
  run: async (flags, signal) => (await actions()).dbstats(flags, signal),
});

const dynamicQuery = defineCommand({
  usage: 'dynamic-query',
  summary: 'Run a query for each value in a CSV file (dbqt)',
  order: 120,
  replaces: 'dbqt',
  flags: (yargs) =>
    yargs
      .options({
        config: { ...single("The database's YAML config"), demandOption: true },
        csv: { ...single('A file with one value in each row'), demandOption: true },
        query: { ...single('SQL with {var_from_csv} for a name, or in quotes for text'), demandOption: true },
        output: { ...single('Where to write the results'), default: 'query_results.txt' },
        'dry-run': buildFlags['dry-run'],
        save: buildFlags.save,
        timeout: buildFlags.timeout,
        verbose,
      })
      .example(
        'dq dynamic-query --config db.yaml --csv t.csv --query "SELECT COUNT(*) FROM {var_from_csv}"',
        '',
      ),
  run: async (flags, signal) => (await actions()).dynamic(flags, signal),
});

export default [colcompare, dbstats, dynamicQuery];

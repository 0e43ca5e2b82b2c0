import { defineCommand } from '../command.js';

export default defineCommand({
  usage: 'parquetizer [directory]',
  summary: 'Add .parquet to Parquet files that have no extension',
  order: 151,
  replaces: 'dbqt',
  flags: (yargs) =>
    yargs
      .positional('directory', {
        type: 'string',
        default: '.',
        describe: 'The folder to search, at any depth',
      })
      .options({ 'dry-run': { type: 'boolean', describe: 'List what would be renamed' } })
      .example('dq parquetizer exports --dry-run', ''),
  run: async (flags, signal) => (await import('../actions/parquetizer.js')).parquetizer(flags, signal),
});

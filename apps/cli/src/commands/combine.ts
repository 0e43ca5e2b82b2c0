import { defineCommand } from '../command.js';

export default defineCommand({
  usage: 'combine [output]',
  summary: "Combine this folder's Parquet files into one",
  order: 150,
  replaces: 'dbqt',
  flags: (yargs) =>
    yargs
      .positional('output', { type: 'string', default: 'combined.parquet', describe: 'The file to write' })
      .options({
        'one-file': { type: 'boolean', describe: 'Take in the files of subfolders too, at any depth' },
        'each-folder': {
          type: 'boolean',
          conflicts: 'one-file',
          describe: "Also combine each subfolder's files, into NAME/NAME.parquet",
        },
        force: { type: 'boolean', describe: 'Replace the output if it exists' },
        'delete-original': { type: 'boolean', describe: 'Delete the inputs once the output is verified' },
        'dry-run': { type: 'boolean', describe: 'Check the files and list them, but change nothing' },
      })
      .example('dq combine orders.parquet', ''),
  run: async (flags, signal) => (await import('../actions/combine.js')).combineFiles(flags, signal),
});

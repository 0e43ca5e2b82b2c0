import { defineCommand } from '../command.js';
import { single } from '../flags.js';

export default defineCommand({
  usage: 'init <source>',
  summary: 'Test a connection, and write a starter dq.yaml',
  order: 5,
  flags: (yargs) =>
    yargs
      .positional('source', {
        type: 'string',
        demandOption: true,
        describe: "A URL, a file, a folder or a connection's name",
      })
      .options({
        out: single('The new suite file; dq.yaml by default'),
        schema: single('Start from the tables of this schema'),
        timeout: single('Give up after a time, such as 30s'),
      })
      .example('dq init postgres://app@localhost/shop', ''),
  run: async (flags, signal) => (await import('../actions/init.js')).init(flags, signal),
});

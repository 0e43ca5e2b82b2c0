import { defineCommand } from '../command.js';
import { choice } from '../flags.js';

export default defineCommand({
  usage: 'plugins [suite]',
  summary: 'List the installed connectors, checks and reporters',
  order: 80,
  flags: (yargs) =>
    yargs
      .positional('suite', { type: 'string', describe: 'Include the plugins that this suite lists' })
      .options({ format: choice('How to print', ['terminal', 'json']) })
      .example('dq plugins', '')
      .example('dq plugins nightly.yaml --format json', ''),
  run: async (flags) => (await import('../actions/plugins.js')).plugins(flags),
});

import { defineCommand } from '../command.js';
import { choice, commaList, single } from '../flags.js';

export default defineCommand({
  usage: 'history [suites..]',
  summary: 'Show how the measures of earlier runs have moved',
  order: 75,
  flags: (yargs) =>
    yargs
      .positional('suites', { type: 'string', array: true, describe: 'Suite files; dq.yaml by default' })
      .options({
        select: commaList('Show only checks with this name, type, table or column; * is a wildcard'),
        runs: single('How many of the latest runs to read; 30 by default'),
        format: choice('How to print', ['terminal', 'json']),
        verbose: { type: 'boolean', describe: 'List every run of each check' },
      }),
  run: async (flags) => (await import('../actions/history.js')).history(flags),
});

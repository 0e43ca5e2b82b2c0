import { defineCommand } from '../command.js';
import { choice, commaList, single } from '../flags.js';

export default defineCommand({
  usage: 'history [suites..]',
  summary: 'Show how measures have moved, or accept a new level',
  order: 75,
  flags: (yargs) =>
    yargs
      .positional('suites', {
        type: 'string',
        array: true,
        describe: 'Suite files, after accept or import if you want either; dq.yaml by default',
      })
      .options({
        select: commaList(
          'Only checks with this name, type, table, column, group or tag:NAME; * is a wildcard',
        ),
        runs: single('How many of the latest runs to read; 30 by default'),
        format: choice('How to print', ['terminal', 'json']),
        from: single('The folder to import; .dq beside the suite by default'),
        verbose: { type: 'boolean', describe: 'List every run of each check' },
      })
      .example('dq history --select orders', '')
      .example('dq history accept --select orders', 'Take the failing levels of stable as normal')
      .example('dq history import', "Copy a folder's history into the suite's table"),
  run: async (flags, signal) => (await import('../actions/history.js')).history(flags, signal),
});

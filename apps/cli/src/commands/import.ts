import { type CommandGroup, defineCommand } from '../command.js';
import { contractFlags, single } from '../flags.js';

const out = single('The new suite file; dq.yaml by default');

const odcs = defineCommand({
  usage: 'odcs <file>',
  summary: 'Write the suite of a data contract, without connecting',
  flags: (yargs) =>
    yargs
      .positional('file', { type: 'string', describe: 'A contract of the Open Data Contract Standard' })
      .options({ out, ...contractFlags })
      .example('dq import odcs orders.odcs.yaml --server prod', ''),
  run: async (flags) => (await import('../actions/import-odcs.js')).importContract(flags),
});

export default {
  usage: 'import',
  summary: 'Write a suite from dbt tests or a data contract',
  order: 55,
  commands: async () => [odcs],
} satisfies CommandGroup;

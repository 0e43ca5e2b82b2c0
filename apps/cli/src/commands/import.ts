import { type CommandGroup, defineCommand } from '../command.js';
import { contractFlags, single } from '../flags.js';

const out = single('The new suite file; dq.yaml by default');

const dbt = defineCommand({
  usage: 'dbt [project]',
  summary: "Write the suite of a dbt project's tests, after dbt compile",
  flags: (yargs) =>
    yargs
      .positional('project', {
        type: 'string',
        describe: 'Its folder, or its manifest.json; this folder by default',
      })
      .options({
        out,
        target: single("Connect as this target of the project's profile"),
        'profiles-dir': single('The folder of profiles.yml'),
        connection: {
          ...single('Connect to this URL, path or connection, and read no profile'),
          conflicts: ['target', 'profiles-dir'],
        },
      })
      .example('dq import dbt --target prod --out dq.yaml', ''),
  run: async (flags) => (await import('../actions/import-dbt.js')).importProject(flags),
});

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
  examples: ['dq import dbt', 'dq import odcs orders.odcs.yaml'],
  commands: async () => [dbt, odcs],
} satisfies CommandGroup;

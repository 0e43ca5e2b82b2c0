import { defineCommand } from '../../command.js';
import { choice, runFlags } from '../../flags.js';

const name = { type: 'string', demandOption: true, describe: "The connection's name" } as const;
const actions = () => import('../../actions/connections.js');

const add = defineCommand({
  usage: 'add <name> <location>',
  summary: 'Test a connection and save it',
  flags: (yargs) =>
    yargs
      .positional('name', name)
      .positional('location', { ...name, describe: 'A URL or a path. Write ${VARIABLE} for a secret' })
      .example('dq connections add shop postgres://app@db/shop', '')
      .example('dq connections add -c shop Postgres --host db --user app', "DVT's form"),
  run: async (flags, signal) => (await actions()).addLocation(flags.name, flags.location, signal),
});

const list = defineCommand({
  usage: 'list',
  summary: 'List the saved connections',
  flags: (yargs) => yargs.example('dq connections list', ''),
  run: async (_, signal) => (await actions()).connections({ action: 'list' }, signal),
});

const describe = defineCommand({
  usage: 'describe <name>',
  summary: 'Print a saved connection without its secrets',
  flags: (yargs) =>
    yargs
      .positional('name', name)
      .options({ format: choice('How to print', ['yaml', 'json']) })
      .example('dq connections describe shop', ''),
  run: async (flags, signal) => (await actions()).connections({ ...flags, action: 'describe' }, signal),
});

const remove = defineCommand({
  usage: 'delete <name>',
  summary: 'Delete a saved connection',
  flags: (yargs) => yargs.positional('name', name).example('dq connections delete shop', ''),
  run: async (flags, signal) => (await actions()).connections({ ...flags, action: 'delete' }, signal),
});

const test = defineCommand({
  usage: 'test [name]',
  summary: 'Connect, and prove the connector on this server',
  flags: (yargs) =>
    yargs
      .positional('name', { type: 'string', describe: 'A connection name, URL or path' })
      .options({ format: choice('How to print', ['terminal', 'json']), timeout: runFlags.timeout })
      .example('dq connections test shop', ''),
  run: async (flags, signal) => (await import('../../actions/connections-test.js')).test(flags, signal),
});

export default [add, list, describe, remove, test];

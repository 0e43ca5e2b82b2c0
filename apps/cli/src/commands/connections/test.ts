import { defineCommand } from '../../command.js';
import { choice, runFlags } from '../../flags.js';

export default defineCommand({
  usage: 'test NAME',
  summary: 'Connect, and prove the connector on this server',
  order: 40,
  flags: (yargs) =>
    yargs.options({
      format: choice('How to print', ['terminal', 'json']),
      timeout: runFlags.timeout,
    }),
  run: async (flags, signal) => (await import('../../actions/connections-test.js')).test(flags, signal),
});

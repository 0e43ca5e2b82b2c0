import { defineCommand } from '../command.js';

export default defineCommand({
  usage: 'schema',
  summary: 'Print the JSON Schema of dq.yaml, for editors',
  order: 95,
  flags: (yargs) => yargs.example('dq schema > dq.schema.json', ''),
  run: async () => (await import('../actions/plugins.js')).schema(),
});

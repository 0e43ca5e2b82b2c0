import { resolve } from 'node:path';
import { skipCall } from '../../tooling/config/skip-call.js';
import base from '../../tooling/config/tsdown.config.js';

// yargs lays out a command's help each time that it runs the command.
const noSpareHelp = skipCall(
  /yargs.build.lib.command\.js$/,
  'yargs.getInternalMethods().getUsageInstance().cacheHelpMessage()',
);

export default {
  ...base,
  alias: { 'string-width': resolve('src/help-width.ts') },
  plugins: [...base.plugins, noSpareHelp],
};

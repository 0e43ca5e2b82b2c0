import { defineCommand } from '../command.js';
import { buildFlags, single } from '../flags.js';

export default defineCommand({
  usage: 'hdv',
  summary: 'Compare a table with its copy (hdv)',
  order: 300,
  replaces: 'hashmap-data-validator',
  flags: (yargs) =>
    yargs
      .parserConfiguration({ 'short-option-groups': false, 'parse-numbers': false, 'dot-notation': false })
      .options({
        jdbc_table: { ...single('The source table'), alias: 'jdbc' },
        snowflake_table: { ...single('The sink table'), alias: 'sf' },
        jdbc_sql: single('A query in place of the source table'),
        sf_sql: single('A query in place of the sink table'),
        profiles: single('The connections; ~/.hashmap_data_validator/hdv_profiles.yml by default'),
        ...buildFlags,
        open: {
          ...buildFlags.open,
          describe: 'Open the report; the default on a terminal, unless --no-open',
        },
      })
      .example('dq hdv -sf orders -jdbc orders', ''),
  async run({ jdbc_table, snowflake_table, jdbc_sql, sf_sql, profiles, ...flags }, signal) {
    const given = { jdbc_table, snowflake_table, jdbc_query: jdbc_sql, sf_query: sf_sql, profiles };
    return (await import('../actions/hdv.js')).hdv(given, flags, signal);
  },
});

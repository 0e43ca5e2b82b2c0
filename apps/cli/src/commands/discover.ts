import type { Argv } from 'yargs';
import { defineCommand } from '../command.js';
import { buildFlags, commaList, needs, repeated, runFlags, single } from '../flags.js';

/** A list whose values follow one flag, separated by blanks or commas. */
function spacedList(describe: string) {
  const { nargs: _, ...flag } = commaList(describe);
  return { ...flag, requiresArg: true } as const;
}

const model = {
  type: 'string',
  describe: 'Also ask a local language model for column classes: the default one, or this name or folder',
} as const;

const personal = {
  'show-personal': {
    type: 'boolean',
    describe: 'Show the values of personal columns, which are otherwise masked',
  },
} as const;

function withSource(yargs: Argv) {
  return yargs
    .positional('source', {
      type: 'string',
      describe: "A URL, a file, a folder or a connection's name; by default the only one in dq.yaml",
    })
    .options({
      table: repeated('Look only at this table; every table by default'),
      schema: single('Look at the tables of this schema'),
      where: repeated('Look only at rows that meet this SQL condition'),
      samples: single('How many row values a finding shows; 5 by default, and 0 hides them all'),
      'max-workers': single('How many tables and queries to run at once; 4 by default'),
    });
}

const dbqt = {
  config: single('Take the connection and the tables from a dbqt config, in place of SOURCE'),
  verbose: { ...buildFlags.verbose, alias: 'v' },
} as const;

const actions = () => import('../actions/discover.js');

const profile = defineCommand({
  usage: 'profile [source]',
  summary: 'Describe each column: NULLs, values, distribution',
  order: 30,
  flags: (yargs) =>
    withSource(yargs)
      .options({
        columns: commaList('Describe only these columns'),
        'sample-rows': single('Read up to this many rows; a larger table gets estimates'),
        model,
        ...personal,
        ...buildFlags,
      })
      .example('dq profile orders.csv', '')
      .example('dq profile postgres://app@localhost/shop --table orders --report orders.html', ''),
  run: async (flags, signal) => (await actions()).profile(flags, signal),
});

const nullcheck = defineCommand({
  usage: 'nullcheck [source]',
  summary: 'Find columns that are all NULL, or have few values',
  order: 33,
  flags: (yargs) =>
    withSource(yargs)
      .options({
        'max-distinct': single('List columns with up to this many values; 5 by default'),
        ...personal,
        ...buildFlags,
        ...dbqt,
        tables: single("A CSV file of tables, in place of the config's"),
        output: single('Write a report; with --config, null_columns_report.md by default'),
      })
      .check(needs('tables', 'config'))
      .example('dq nullcheck postgres://app@localhost/shop --report nulls.md', ''),
  run: async (flags, signal) => (await actions()).nullcheck(flags, signal),
});

const keyfinder = defineCommand({
  usage: 'keyfinder [source]',
  summary: 'Find the fewest columns that identify a row',
  order: 32,
  flags: (yargs) =>
    withSource(yargs)
      .options({
        'max-size': single('Try keys of up to this many columns'),
        'max-columns': single('Search only this many columns, ID-like ones first'),
        'include-only': spacedList('Search only these columns'),
        exclude: spacedList('Leave these columns out'),
        all: { type: 'boolean', describe: 'Go on to larger minimal keys' },
        force: { type: 'boolean', alias: 'f', describe: 'Go past 2,000,000 combinations or 200 scans' },
        ...personal,
        ...buildFlags,
        ...dbqt,
      })
      .example('dq keyfinder orders.parquet --max-size 3 --exclude created_at', ''),
  run: async (flags, signal) => (await actions()).keyfinder(flags, signal),
});

const suggest = defineCommand({
  usage: 'suggest [source]',
  summary: 'Write a suite of checks that hold today',
  order: 31,
  flags: (yargs) =>
    withSource(yargs)
      .options({
        out: { ...single('The new suite file; dq.yaml by default, or - to print it'), alias: 'save' },
        as: {
          choices: ['suite', 'odcs'],
          describe: 'Write a suite, or a data contract to NAME.odcs.yaml',
        } as const,
        model,
        ...runFlags,
      })
      .example('dq suggest postgres://app@localhost/shop', '')
      .example('dq suggest orders.csv --as odcs', ''),
  run: async (flags, signal) => (await import('../actions/suggest.js')).suggest(flags, signal),
});

export default [profile, suggest, nullcheck, keyfinder];

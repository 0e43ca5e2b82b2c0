import { defineCommand } from '../command.js';
import { commaList, contractFlags, limitFlags, needs, repeated, runFlags, single } from '../flags.js';

const plans = { group: 'For a plan, in place of its own options:' };

export default defineCommand({
  usage: 'run [suites..]',
  summary: 'Run the checks in dq.yaml, or in other suites',
  order: 10,
  flags: (yargs) =>
    yargs
      .positional('suites', {
        type: 'string',
        array: true,
        describe: 'Suites or data contracts; dq.yaml by default',
      })
      .options({
        select: commaList(
          'Run only checks with this name, type, table, column, tag:NAME or owner:NAME; * is a wildcard',
        ),
        exclude: commaList('Leave out such checks'),
        ...contractFlags,
        'task-ts': single('The time that the run stands for, such as 2026-01-31; now by default'),
        backfill: {
          ...single('Fill history for this long before task-ts, such as 60d, and send no report'),
          conflicts: ['schedule', 'dry-run', 'open', 'report', 'failed-rows', 'format'],
        },
        var: repeated('Set a variable, as NAME=VALUE'),
        'failed-rows': single('Write all failing rows of each check into this folder'),
        'failed-rows-format': {
          choices: ['csv', 'jsonl', 'parquet'],
          describe: 'The format of those files; csv by default',
        } as const,
        split: {
          ...single("Write each table's good rows and its bad rows into this folder"),
          conflicts: 'backfill',
        },
        schedule: {
          ...single('Keep running, at the times of a cron pattern such as "0 2 * * *"'),
          conflicts: ['task-ts', 'dry-run', 'open'],
        },
        timezone: single("The time zone of the schedule; by default the suite's, or UTC"),
        level: {
          choices: ['fit', 'schema', 'counts', 'rows'],
          describe: 'How deep to go',
          ...plans,
        } as const,
        recheck: { ...single('Keep looking at differing rows for up to this long, such as 30s'), ...plans },
        'fix-sql': { ...single('Write the SQL that makes the target equal the source'), ...plans },
        'save-accepted': { ...single('Write the differences to a file for accept'), ...plans },
        ...limitFlags,
        ...runFlags,
      })
      .check(needs('failed-rows-format', 'failed-rows'))
      .check(needs('timezone', 'schedule'))
      .example('dq run', '')
      .example('dq run --select orders.not_null --failed-rows failed', '')
      .example('dq run nightly.yaml --task-ts 2026-01-31 --report nightly.html', '')
      .example('dq run orders.odcs.yaml --server prod', ''),
  run: async (flags, signal) => (await import('../actions/run.js')).run(flags, signal),
});

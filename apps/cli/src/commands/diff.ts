import type { ArgumentsCamelCase, InferredOptionTypes } from 'yargs';
import { defineCommand } from '../command.js';
import { buildFlags, commaList, limitFlags, repeated, single } from '../flags.js';

const tables = { group: 'What to compare:' };
const equality = { group: 'What to accept as equal:' };
const method = { group: 'How:' };
const flag = (describe: string) => ({ type: 'boolean', describe }) as const;

const flags = {
  table: {
    ...repeated('A table, or SOURCE=TARGET names; % is a wildcard. Without it, all tables'),
    ...tables,
  },
  'exclude-table': { ...commaList('Tables to leave out; % is a wildcard'), ...tables },
  map: { ...repeated('Pair tables of different names, as SOURCE=TARGET, among all tables'), ...tables },
  schema: { ...single('Compare one schema, or SOURCE=TARGET schemas'), ...tables },
  views: { ...flag('Compare views too; --no-views leaves them out'), ...tables },
  'only-common': { ...flag('Leave out the tables that only one side has'), ...tables },
  'allow-new-columns': { ...flag('Leave out the columns that only the target has'), ...tables },
  'source-query': { ...single('Compare a query instead of a source table'), ...tables },
  'target-query': { ...single('Compare a query instead of a target table'), ...tables },
  where: { ...repeated('A filter for both sides'), ...tables },
  'source-where': { ...repeated('A filter for the source'), ...tables },
  'target-where': { ...repeated('A filter for the target'), ...tables },
  key: { ...commaList('The columns that identify a row'), ...tables },
  columns: { ...commaList('Compare only these columns'), ...tables },
  exclude: { ...commaList('Columns to leave out, as COLUMN or TABLE.COLUMN'), ...tables },
  rename: { ...commaList('Pair columns of different names, as [TABLE.]SOURCE=TARGET'), ...tables },
  calculate: { ...repeated('Also compare an expression, as NAME=SQL'), ...tables },
  level: { choices: ['fit', 'schema', 'counts', 'rows'], describe: 'How deep to go', ...tables },
  structure: {
    choices: ['fail', 'warn', 'skip'],
    describe: 'What a lost key or a taken sequence does',
    ...tables,
  },
  tolerance: { ...single('For fractions: an amount (0.01) or a share (0.1%)'), ...equality },
  'timestamp-precision': { ...single('The fractional digits that must match'), ...equality },
  trim: { ...flag('Ignore whitespace around text'), ...equality },
  'ignore-case': { ...flag('Ignore letter case in text'), ...equality },
  'empty-is-null': { ...flag('Take empty text for NULL'), ...equality },
  sizes: {
    choices: ['fit', 'exact', 'ignore'],
    describe: "A target's type may be wider (fit), or of any size (ignore)",
    ...equality,
  },
  'zero-dates': { choices: ['null'], describe: "Take MySQL's zero dates for NULL", ...equality },
  threshold: { ...single('The rows that may differ, such as 5% or "250 rows"'), ...equality },
  'warn-threshold': { ...single('A lower level, past which the result warns'), ...equality },
  'on-empty': {
    choices: ['fail', 'warn', 'pass'],
    describe: 'The verdict where filters leave no rows',
    ...equality,
  },
  out: { ...single('Write every differing row to a .csv, .jsonl or .parquet file'), ...method },
  'fix-sql': { ...single('Write the SQL that makes the target equal the source'), ...method },
  'keys-from': { ...single('Compare only the keys in an earlier --out file'), ...method },
  accept: { ...single('Let through the differences that this file lists'), ...equality },
  'save-accepted': { ...single('Write the differences to a file for --accept'), ...method },
  samples: { ...single('Rows to show of each kind; 0 shows no values'), ...method },
  strategy: { choices: ['auto', 'join', 'stream', 'checksum'], describe: 'Force a strategy', ...method },
  sample: { ...single('Compare only a random sample of this many keys'), ...method },
  seed: { ...single('Chooses the sample'), ...method },
  shard: { ...single('Compare part i of n, as i/n'), ...method },
  recheck: {
    ...single('For a live replica: keep looking at differing rows for up to this long, such as 30s'),
    ...method,
  },
  resume: { ...flag('Keep the tables and ranges that an interrupted run finished'), ...method },
  'max-workers': { ...single('Tables at a time; 4 by default'), ...method },
  ...limitFlags,
  ...buildFlags,
} as const;

export type DiffFlags = ArgumentsCamelCase<
  InferredOptionTypes<typeof flags> & { source: string; target: string }
>;

export default defineCommand({
  usage: 'diff <source> <target>',
  summary: 'Compare a table, or a whole database, with its copy',
  order: 20,
  flags: (yargs) =>
    yargs
      .positional('source', {
        type: 'string',
        demandOption: true,
        describe: 'A connection name, URL or path',
      })
      .positional('target', { type: 'string', demandOption: true, describe: 'The same, for the copy' })
      .options(flags)
      .example('dq diff mysql://old/shop postgres://new/shop --table orders', '')
      .example('dq diff orders.csv orders.parquet --key id', '')
      .example('dq diff old new --level fit', '')
      .example('dq diff old new --report sign-off.html --fix-sql fix.sql', '')
      .example('dq diff primary replica --recheck 30s', ''),
  run: async (given, signal) => (await import('../actions/diff.js')).diff(given, signal),
});

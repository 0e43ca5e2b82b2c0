import { aggregateTypes } from '../config/schema.js';
import type { Flag, Grammar } from './parser.js';

/** `spelling` is the long name, the short one if there is one, and a value's name in capitals if it takes one. */
function flag(spelling: string, about: string): Flag {
  const [name = '', ...rest] = spelling.split(' ');
  const isValue = (word: string): boolean => /^[A-Z]/.test(word);
  return { name, short: rest.find((word) => !isValue(word)), value: rest.find(isValue), about };
}

const connections = [
  flag('source-conn sc NAME', 'The source: a connection name, URL or path'),
  flag('target-conn tc NAME', 'The target'),
];
const bothConnections = [['source-conn'], ['target-conn']];

const results = [
  flag('format fmt FORMAT', "table (the default), text, csv, json, or one of dq's, such as terminal"),
  flag('filter-status fs STATUS', 'Print only the rows with this status: success or fail'),
  flag('labels l KEY=VALUE,…', 'Tag the results'),
  flag('run-id rid ID', 'The id of the run; a new UUID by default'),
  flag('result-handler rh CONN.SCHEMA.TABLE', 'Also store the results in this table'),
  flag('bq-result-handler bqrh PROJECT.DATASET.TABLE', 'The same, in BigQuery'),
  flag('service-account sa FILE', 'A key file for that BigQuery table'),
];

const native = [
  flag('save FILE', 'Write a dq suite instead of running'),
  { ...flag('report FILE', 'Also write a report; the extension picks the format'), repeats: true },
  { ...flag('redact COLUMNS', 'Compare these columns, and never show their values'), repeats: true },
  flag('open', 'Open the first HTML report in a browser'),
  flag('timeout DURATION', 'Cancel the run after a time, such as 90s or 10m'),
  flag('fail-on LEVEL', 'With warn, a warning fails the run too'),
];

const storing = [
  flag('config-file c FILE', 'Write a YAML config instead of running'),
  flag('config-file-json cj FILE', 'Write a JSON config of one table instead of running'),
  flag('config-dir cdir FOLDER', 'Write a YAML config for each table instead of running'),
  flag('config-dir-json cdirj FOLDER', 'The same, in JSON'),
];

const dryRun = flag('dry-run dr', 'Print the SQL as JSON instead of running it');
const tables = flag('tables-list tbls TABLES', 'schema.table[=schema.table],… or schema.* or JSON');

const queries = [
  flag('source-query sq SQL', "The source's query"),
  flag('source-query-file sqf FILE', 'The same, from a file'),
  flag('target-query tq SQL', "The target's query"),
  flag('target-query-file tqf FILE', 'The same, from a file'),
];
const bothQueries = ['source', 'target'].map((side) => [`${side}-query`, `${side}-query-file`]);

const narrowing = [
  flag('filters filters SQL[:SQL]', 'A filter for both sides, or one for each'),
  flag('exclude-columns ec', 'Take every column but the listed ones'),
  flag('threshold th PERCENT', 'How far an aggregate may differ; 0 by default'),
];

const column = [
  ...aggregateTypes.map((name) =>
    flag(`${name} ${name} COLUMNS`, `Compare the ${name} of these columns, or of '*'`),
  ),
  flag('grouped-columns gc COLUMNS', 'Compare within each group; a timestamp groups by its date'),
  flag('wildcard-include-string-len wis', "Let '*' cover the lengths of text"),
  flag('wildcard-include-timestamp wit', "Let '*' cover dates and timestamps"),
  flag('cast-to-bigint ctb', "No effect: dq's sums do not overflow"),
  ...narrowing,
];

const row = [
  flag('primary-keys pk COLUMNS', 'The columns that identify a row; the primary key by default'),
  flag('hash hash COLUMNS', "Compare these columns, or '*', with a result for each differing row"),
  flag('concat concat COLUMNS', 'The same'),
  flag('comparison-fields comp-fields COLUMNS', 'The same, with a result for each differing value'),
  flag('trim-string-pks tsp', 'Ignore blanks at the end of keys'),
  flag('case-insensitive-match cim', 'Ignore letter case in text'),
  flag('max-concat-columns mcc N', 'No effect: dq has no such limit'),
  ...narrowing,
];
const rowMethod = ['hash', 'concat', 'comparison-fields'];

const sampling = [
  flag('use-random-row rr', 'Compare only a random sample of keys'),
  flag('random-row-batch-size rbs N', 'The size of the sample; 10,000 by default'),
];

const schema = [
  flag('exclusion-columns ec COLUMNS', 'Columns to leave out'),
  flag('allow-list al FROM:TO,…', 'Changes of type to accept, such as int32:int64,!string:string'),
  flag('allow-list-file alf FILE', 'The same, as a YAML map'),
];

const validation = (about: string, example: string, flags: Flag[], needs: string[][]): Grammar => ({
  about,
  example: `-sc old -tc new ${example}`,
  flags: [...connections, ...flags, ...results, ...storing, ...native],
  needs: [...bothConnections, ...needs],
  excludes: [
    [...storing.map(({ name }) => name), 'save', 'dry-run'],
    [...storing.map(({ name }) => name), 'redact'],
  ],
});

const configFile = flag('config-file c FILE', 'A YAML or JSON config');
const configDir = flag('config-dir cdir FOLDER', 'A folder of configs');
const connectionName = flag('connection-name c NAME', 'The name, if it is not given as a word');

export const addFlags: Flag[] = [
  connectionName,
  flag('secret-manager-type sm TYPE', 'Not supported: write ${VARIABLE} for a secret'),
  flag('secret-manager-project-id sm-prj-id ID', 'Not supported'),
];

export const grammar: Grammar = {
  about: "The commands of Google's Data Validation Tool",
  flags: [
    flag('verbose v', 'Log each statement'),
    flag('log-level ll LEVEL', 'DEBUG, INFO (the default), WARNING, ERROR or CRITICAL'),
  ],
  commands: {
    validate: {
      about: 'Compare tables or queries, with the flags of DVT',
      flags: [dryRun],
      commands: {
        column: validation(
          'Compare row counts and other aggregates',
          '-tbls shop.orders --sum amount',
          [tables, ...column],
          [['tables-list']],
        ),
        row: validation(
          'Compare rows',
          "-tbls shop.orders -pk id --hash '*'",
          [tables, ...row, ...sampling],
          [['tables-list'], rowMethod],
        ),
        schema: validation(
          'Compare columns and their types',
          '-tbls shop.orders',
          [tables, ...schema],
          [['tables-list']],
        ),
        'custom-query': {
          about: 'Compare two queries',
          commands: {
            column: validation(
              'Compare the aggregates of two queries',
              '-sqf old.sql -tqf new.sql',
              [...queries, ...column],
              bothQueries,
            ),
            row: validation(
              'Compare the rows of two queries',
              "-sqf old.sql -tqf new.sql -pk id --hash '*'",
              [...queries, ...row, ...sampling],
              [...bothQueries, rowMethod],
            ),
          },
        },
      },
    },
    configs: {
      about: "Work with DVT's config files",
      commands: {
        run: {
          about: 'Run a config, or a folder of them',
          example: '-c orders.yaml',
          flags: [
            configFile,
            configDir,
            dryRun,
            flag('kube-completions kc', 'Run only the file at JOB_COMPLETION_INDEX or CLOUD_RUN_TASK_INDEX'),
            flag('format fmt FORMAT', "Replaces the configs' own format"),
            ...native,
          ],
          needs: [['config-file', 'config-dir']],
          excludes: [['save', 'dry-run']],
        },
        list: {
          about: 'List the configs in a folder, by default this one',
          example: '-cdir configs',
          flags: [configDir],
        },
        get: {
          about: 'Check a config and print it',
          example: '-c orders.yaml',
          flags: [configFile],
          needs: [['config-file']],
        },
      },
    },
    'generate-table-partitions': {
      about: 'Split a row validation into configs that can run apart',
      example: "-sc old -tc new -tbls shop.orders -pk id --hash '*' -cdir parts -pn 8",
      flags: [
        ...connections,
        tables,
        ...queries,
        flag('config-dir cdir FOLDER', 'Where to write the configs'),
        flag('partition-num pn N', 'How many parts to make'),
        flag('parts-per-file ppf N', 'Parts in each file; 1 by default'),
        ...row,
        ...results,
      ],
      needs: [
        ...bothConnections,
        ['config-dir'],
        ['partition-num'],
        rowMethod,
        ...bothQueries.map((names) => ['tables-list', ...names]),
      ],
    },
    'find-tables': {
      about: 'Pair the tables of two databases, as JSON for --tables-list',
      example: '-sc old -tc new',
      flags: [
        ...connections,
        flag('allowed-schemas as SCHEMA[=SCHEMA],…', 'Look only in these schemas'),
        flag('include-views iv', 'Pair views too'),
        flag('score-cutoff score SCORE', 'How alike names must be, from 0 to 1; 1 by default'),
      ],
      needs: bothConnections,
    },
    connections: {
      about: 'Work with saved connections',
      commands: {
        add: {
          about:
            'Test a connection and save it. A TYPE, such as Postgres, takes its options as flags: --host db --user app',
          example: '-c shop Postgres --host db --user app',
          words: 'NAME (URL | PATH | TYPE)',
          flags: [
            ...addFlags,
            flag('json j JSON', 'With the type Raw: all options, as JSON'),
            flag('thick-mode', 'No effect'),
          ],
          open: true,
        },
        list: { about: 'List the saved connections' },
        describe: {
          about: 'Print a saved connection without its secrets',
          words: 'NAME',
          flags: [connectionName, flag('format f FORMAT', 'yaml (the default) or json')],
        },
        delete: { about: 'Delete a saved connection', words: 'NAME', flags: [connectionName] },
      },
    },
    query: {
      about: 'Run a read-only query and print its rows',
      example: "--conn shop --query 'select 1'",
      flags: [
        flag('conn c NAME', 'A connection name, URL or path'),
        flag('query q SQL', 'The query'),
        flag('format f FORMAT', 'python (the default), minimal, terminal, csv or json'),
        flag('limit N', 'The most rows to print'),
        flag('timeout DURATION', 'Cancel the query after a time'),
      ],
      needs: [['conn'], ['query']],
    },
  },
};

import {
  type Cell,
  type CheckContext,
  type Column,
  DqError,
  defineCheck,
  type Finding,
  fields,
  type Outcome,
  sql,
  type Table,
  z,
} from '@dq/core';
import { displayCell, duplicatesOf, mask } from '@dq/core/check';
import { findByName, plural } from '@dq/core/support';
import { revealsPerson } from '../classes/patterns.js';
import { classifyColumn } from '../classes/rules.js';
import { isIdName } from '../common/names.js';
import { unchosenNote } from '../common/options.js';
import { personalOptions } from '../common/personal.js';
import { readCounts } from '../common/rows.js';
import { withRows } from '../common/show.js';
import { sampleOf, shortText } from '../profile/survey.js';
import { type KeySearch, searchKeys } from './search.js';
import { repeatsStatement } from './verify.js';

const maxListed = 100;
const classifiedRows = 1000;

const options = z.strictObject({
  max_size: fields.positive.optional(),
  max_columns: fields.positive.optional(),
  include_only: fields.columns.optional(),
  exclude: fields.list(fields.name).default([]),
  /** Lets those two lists name columns of other tables. */
  ignore_missing: fields.flag.default(false),
  all: fields.flag.default(false),
  force: fields.flag.default(false),
  /** Fixes how many rows are held in memory. */
  sample_rows: fields.positive.optional(),
  ...personalOptions,
});

type Options = z.infer<typeof options>;

const namesOf = (columns: Column[]): string[] => columns.map(({ name }) => name);
const idParts = (columns: Column[]): number => columns.filter(({ name }) => isIdName(name)).length;

/** The columns to search, ID-like ones first, and why each of the others is left out. */
function chooseColumns(table: Table, given: Options): { chosen: Column[]; leftOut: Map<Column, string> } {
  const exists = (name: string): boolean =>
    findByName(table.columns, name, (column) => column.name) !== undefined;
  const find = (names: string[]): Column[] =>
    (given.ignore_missing ? names.filter(exists) : names).map(table.column);
  const included = given.include_only ? find(given.include_only) : table.columns;
  const excluded = find(given.exclude);
  const leftOut = new Map<Column, string>();
  for (const column of table.columns) {
    if (excluded.includes(column)) leftOut.set(column, 'excluded');
    else if (!included.includes(column)) leftOut.set(column, 'not included');
  }
  const candidates = new Set([...table.columns, ...included]);
  const ranked = [...candidates].filter((c) => !leftOut.has(c)).sort((a, b) => idParts([b]) - idParts([a]));
  const chosen = ranked.slice(0, given.max_columns);
  for (const column of ranked.slice(chosen.length)) leftOut.set(column, 'past max_columns');
  if (chosen.length === 0 && !given.ignore_missing)
    throw new DqError('Every column is excluded. Leave at least one to search.');
  return { chosen, leftOut };
}

async function personalColumns(table: Table, columns: Column[]): Promise<Column[]> {
  const { counts } = await readCounts(
    table,
    columns.map((column) => shortText(table, column)),
    classifiedRows,
  );
  return columns.filter(
    (column, i) => classifyColumn(sampleOf(column, counts[i] ?? new Map(), table.name)).personal,
  );
}

/** Rows that repeat whole, or failing that on the columns that could have been in a key. */
async function showDuplicates(
  { table, samples }: CheckContext,
  chosen: Column[],
  search: KeySearch,
  showPersonal: boolean,
): Promise<Finding[]> {
  if (samples === 0 || !search.hasDuplicateRows) return [];
  const masked = showPersonal ? [] : await personalColumns(table, chosen);
  const show = (cell: Cell, column: Column): Cell =>
    cell !== null && (column.redacted || masked.includes(column) || (!showPersonal && revealsPerson(cell)))
      ? mask
      : displayCell(cell, column.type);
  async function repeatsOn(columns: Column[], title: string): Promise<Finding> {
    const { rows, texts } = duplicatesOf(table, columns);
    const commonest = sql`SELECT ${sql.numbered('dq_', texts).list}, copies ${rows} ORDER BY copies DESC`;
    const found = await table.database.query(table.database.dialect.limit(commonest, samples));
    const shown = found.map((row) => row.map((cell, i) => (columns[i] ? show(cell, columns[i]) : cell)));
    return { id: 'duplicate_rows', title, columns: [...namesOf(columns), 'copies'], rows: shown };
  }
  const whole = await repeatsOn(chosen, 'Duplicate rows');
  if (whole.rows.length > 0) return [whole];
  const usable = chosen.filter((column) => !search.withNull.includes(column));
  return usable.length > 0 ? [await repeatsOn(usable, 'Duplicate rows, apart from columns with NULL')] : [];
}

function summaryOf(
  search: KeySearch,
  keys: string[][],
  searched: number,
  maxSize: number | undefined,
): string {
  const [first] = keys;
  if (search.rows === 0) return 'There are no rows, so no key can be told from any other.';
  if (first) {
    const verified = `verified on ${plural(search.rows, 'row')}`;
    return keys.length === 1
      ? `The key is (${first.join(', ')}), ${verified}.`
      : `${plural(keys.length, 'minimal key')}, ${verified}. The first is (${first.join(', ')}).`;
  }
  if (searched === 0) return 'No key: every column holds a NULL.';
  if (search.hasDuplicateRows)
    return `No key: some rows are duplicates on the ${plural(searched, 'column')} searched.`;
  return `No key has up to ${plural(maxSize ?? searched, 'column')}, but a larger one exists. Raise --max-size.`;
}

async function judge(given: Options, context: CheckContext): Promise<Outcome> {
  const { chosen, leftOut } = chooseColumns(context.table, given);
  if (chosen.length === 0)
    return { status: 'skipped', message: 'The table has none of the columns to search.' };
  const search = await searchKeys(context, chosen, given);
  for (const column of search.withNull) leftOut.set(column, 'holds NULL');
  const keys = search.keys.sort((a, b) => a.length - b.length || idParts(b) - idParts(a)).map(namesOf);
  const reasons = [...leftOut].map(([{ name }, reason]) => [name, reason]);
  const findings: Finding[] = [
    {
      id: 'keys',
      title: 'Minimal keys',
      row_values: false,
      columns: ['key', 'columns'],
      rows: keys.slice(0, maxListed).map((key) => [key.join(', '), String(key.length)]),
      total: keys.length,
    },
    ...(await showDuplicates(context, chosen, search, given.show_personal)),
    {
      id: 'left_out',
      title: 'Columns left out of the search',
      row_values: false,
      columns: ['column', 'reason'],
      rows: reasons,
    },
  ];
  const summary = summaryOf(search, keys, chosen.length - search.withNull.length, given.max_size);
  return {
    status: search.rows === 0 ? 'warn' : keys.length > 0 ? 'pass' : 'fail',
    message:
      leftOut.size > 0
        ? `${summary} ${plural(leftOut.size, 'column was', 'columns were')} left out.`
        : summary,
    measure: String(keys.length),
    details: {
      keys,
      rows: search.rows,
      left_out: Object.fromEntries(reasons),
      combinations: search.combinations,
      verifications: search.verifications,
    },
    findings: withRows(findings),
    scope: unchosenNote(context.table, chosen),
  };
}

export const keyfinder = defineCheck({
  type: 'keyfinder',
  redacts: true,
  needsRows: () => false,
  description: 'Finds the smallest sets of columns that identify a row',
  options,
  plan(given, context) {
    const { table } = context;
    const { chosen } = chooseColumns(table, given);
    return {
      judge: () => judge(given, context),
      explain: async () =>
        chosen.length > 0 ? [{ database: table.database, statement: repeatsStatement(table, chosen) }] : [],
    };
  },
});

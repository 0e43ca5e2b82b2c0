import type { ScopeNote } from '../contracts/scope.js';
import type { Database, Table } from '../contracts/table.js';
import type { Recall } from '../history/matches.js';
import type { Match } from '../history/records.js';
import { type Moment, openFilled } from '../run/placeholders.js';
import { formatTableName, parseTableName } from '../sql/table-name.js';
import { DqError } from '../support/errors.js';
import { suggest } from '../support/nearest.js';
import type { CheckEntry, TableEntry } from './entries.js';
import { type Gone, GoneError } from './gone.js';
import { wildcardMatcher } from './select.js';

interface Resolving {
  connect(entry: TableEntry): Promise<Database>;
  moment: Moment;
  /** Gets what the listings leave out. */
  scope: ScopeNote[];
  /** Gets what each pattern matches. */
  matches: Match[];
  recall: Recall;
  /** Takes the dates out of a name, if they move on with each run. */
  steady(name: string): string;
  /** The error that a run may show. */
  failureOf(error: unknown): Error;
}

const isPattern = (name: unknown): name is string => typeof name === 'string' && name.includes('%');

/** Beside a `query`, `table` is only a name for reports. */
const tablePatternOf = ({ written: { table, query } }: TableEntry): string | undefined =>
  query === undefined && isPattern(table) ? table : undefined;

const columnsOf = ({ written }: CheckEntry): unknown[] => [written.columns ?? written.column].flat();

const hasColumnPattern = (check: CheckEntry): boolean => columnsOf(check).some(isPattern);

export const hasPatterns = (entry: TableEntry): boolean =>
  tablePatternOf(entry) !== undefined || entry.checks.some(hasColumnPattern);

/** Something that is really named so comes first, as a column `growth %` may be. */
function matching(pattern: string, names: string[]): string[] {
  const isExact = (name: string): boolean => name.toLowerCase() === pattern.toLowerCase();
  return names.some(isExact) ? [pattern] : names.filter(wildcardMatcher(pattern, '%'));
}

const nearest = (pattern: string, names: string[]): string => suggest(pattern.replaceAll('%', ''), names);

/** Each part of the pattern matches one part of a name, so `sales_%` does not reach into a schema `sales_old`. */
async function matchTables(pattern: string, database: Database, scope: ScopeNote[]): Promise<string[]> {
  const parts = parseTableName(pattern);
  const schema = parts.slice(0, -1);
  const fixedSchema = schema.length > 0 && !schema.some(isPattern) ? schema : undefined;
  const matchers = parts.map((part) => wildcardMatcher(part, '%'));
  const leftOut = await database.leftOut(fixedSchema);
  const listed = (await database.listTables(fixedSchema)).map(({ name }) =>
    fixedSchema ? [...fixedSchema, ...name.slice(-1)] : name,
  );
  const names = listed.map(formatTableName);
  if (names.some((name) => name.toLowerCase() === formatTableName(parts).toLowerCase())) return [pattern];
  // A table of the default schema is listed without it, and only `%` matches that.
  const fits = (name: string[]): boolean =>
    name.length <= parts.length && matchers.every((matches, i) => matches(name.at(i - parts.length) ?? ''));
  const found = listed.filter(fits).map(formatTableName);
  if (found.length === 0)
    throw new DqError(`${database.name} has no table that matches ${pattern}.${nearest(pattern, names)}`);
  scope.push(
    ...leftOut.filter(
      (note) => !('names' in note) || !note.names.length || note.names.some((name) => fits([name])),
    ),
  );
  return found.sort();
}

const unreadNote: ScopeNote = {
  kind: 'depth',
  text: 'history could not be read, so a table or column that has gone is not missed',
};

/** What `pattern` used to match, besides what it has `found`. */
async function goneFrom(
  database: Database,
  pattern: string[],
  found: string[],
  { recall, matches, scope }: Resolving,
): Promise<Gone[]> {
  const match = await recall(database, pattern, found).catch(() => undefined);
  if (!match) {
    scope.push(unreadNote);
    return [];
  }
  matches.push(match);
  return match.missed.map(({ name }) => ({ match: match.id, name }));
}

/** `tableId` is what history knows the table by. */
async function withColumns(
  check: CheckEntry,
  table: Table,
  tableId: string,
  resolving: Resolving,
): Promise<CheckEntry> {
  if (!hasColumnPattern(check)) return check;
  const names = table.columns.map(({ name }) => name);
  const patterns = columnsOf(check).filter(isPattern);
  const unmatched = patterns.find((pattern) => matching(pattern, names).length === 0);
  if (unmatched !== undefined) {
    const message = `${table.name} has no column that matches ${unmatched}.${nearest(unmatched, names)}`;
    return { ...check, failure: new DqError(message) };
  }
  const gone: Gone[] = [];
  for (const pattern of patterns)
    gone.push(...(await goneFrom(table.database, [tableId, pattern], matching(pattern, names), resolving)));
  const found = columnsOf(check).flatMap((name) => (isPattern(name) ? matching(name, names) : [name]));
  const columns = [...new Set([...found, ...gone.map(({ name }) => name)])];
  const { column, ...rest } = check.written;
  const isOne = column !== undefined && rest.columns === undefined && columns.length === 1;
  return { ...check, gone, written: isOne ? { ...rest, column: columns[0] } : { ...rest, columns } };
}

async function resolveColumns(entry: TableEntry, tableId: string, resolving: Resolving): Promise<TableEntry> {
  if (entry.failure || !entry.checks.some(hasColumnPattern)) return entry;
  const { table, query } = entry.written;
  const opened = await openFilled(await resolving.connect(entry), { table, query }, resolving.moment);
  const checks = await Promise.all(
    entry.checks.map((check) => withColumns(check, opened, tableId, resolving)),
  );
  return { ...entry, checks };
}

/** An entry for each table that matches, and a failing one for each that used to. */
async function resolveTables(
  entry: TableEntry,
  pattern: string,
  resolving: Resolving,
): Promise<TableEntry[]> {
  const entryOf = (table: string): TableEntry => ({ ...entry, written: { ...entry.written, table } });
  const database = await resolving.connect(entry);
  const tables = await matchTables(pattern, database, resolving.scope);
  const gone = await goneFrom(database, [resolving.steady(pattern)], tables, resolving);
  return [
    ...tables.map(entryOf),
    ...gone.map((table) => ({ ...entryOf(table.name), failure: new GoneError('table', [table]) })),
  ];
}

/** The entries that one with `%` in its table or its columns stands for now. */
export async function resolvePatterns(entry: TableEntry, resolving: Resolving): Promise<TableEntry[]> {
  const failed = (own: TableEntry, error: unknown): TableEntry => ({
    ...own,
    failure: resolving.failureOf(error),
  });
  const pattern = tablePatternOf(entry);
  const entries =
    pattern === undefined
      ? [entry]
      : await resolveTables(entry, pattern, resolving).catch((error) => [failed(entry, error)]);
  return Promise.all(
    entries.map((own) => {
      const { table = '', query = '' } = own.written;
      const tableId = pattern === undefined ? resolving.steady(table) + query : table;
      return resolveColumns(own, tableId, resolving).catch((error) => failed(own, error));
    }),
  );
}

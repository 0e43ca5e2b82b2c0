import type { Column, Database, Table } from '../contracts/table.js';
import { lexiconOf } from '../sql/lexicon.js';
import { type RedactRule, ruleCovers } from './names.js';
import { readsHidden, traceQuery } from './trace.js';

const marked = new WeakSet<Table>();

/** Sets `redacted` on these columns and their members, in the table and in each that is made from it. */
function markTable(table: Table, names: Set<string>): Table {
  if (names.size === 0 || marked.has(table)) return table;
  marked.add(table);
  const mark = (column: Column): Column =>
    names.has(column.memberOf ?? column.name) ? Object.assign(column, { redacted: true }) : column;
  table.columns.forEach(mark);
  const { column, find, reach, typed, narrow, filter, guess, prepare, bind } = table;
  return Object.assign(table, {
    column: (name) => mark(column(name)),
    find(name) {
      const found = find(name);
      return found && mark(found);
    },
    reach: async (members, listed) => markTable(await reach(members, listed), names),
    typed: (name) => mark(typed(name)),
    narrow: async (condition) => markTable(await narrow(condition), names),
    filter: async (where) => markTable(await filter(where), names),
    guess() {
      const made = guess();
      return made && { ...made, table: markTable(made.table, names) };
    },
    prepare: async (needs) => markTable(await prepare(needs), names),
    bind: async (expressions) => markTable(await bind(expressions), names),
  } satisfies Partial<Table>);
}

/** Makes the database mark the redacted columns of each table and query that it opens. */
export function markOpened(database: Database, rules: RedactRule[]): Database {
  const { open, dialect } = database;
  const covers = (column: string, table?: string): boolean =>
    rules.some((rule) => ruleCovers(rule, column, table));
  database.open = async (reference) => {
    const table = await open(reference);
    const names = table.columns.map(({ name }) => name);
    const hidden =
      reference.query === undefined
        ? names.map((name) => covers(name, table.name))
        : traceQuery(reference.query, names, lexiconOf(dialect), covers);
    return markTable(table, new Set(names.filter((_, i) => hidden[i])));
  };
  return database;
}

/** Whether a user's expression on a table may give a value that is made from a redacted column. */
export function readsRedacted(table: Table, expression: string): boolean {
  const names = table.columns.flatMap(({ name, redacted }) => (redacted ? name.toLowerCase() : []));
  if (names.length === 0) return false;
  const wholeRow = table.name.toLowerCase().split(/[."]/);
  return readsHidden(expression, lexiconOf(table.database.dialect), (name) => names.includes(name), wholeRow);
}

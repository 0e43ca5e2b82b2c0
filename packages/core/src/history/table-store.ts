import type { Table } from '../contracts/table.js';
import { createStored, openStored, requireColumns, type StoredLayout, writerOf } from '../data/stored.js';
import { textOf } from '../data/values.js';
import type { Databases } from '../run/databases.js';
import { parseTableName } from '../sql/table-name.js';
import { type Sql, sql } from '../sql/tag.js';
import { type HistoryTable, maxSuiteName } from '../suite/history.js';
import { memoize } from '../support/async.js';
import { DqError, messageOf } from '../support/errors.js';
import { groupBy } from '../support/lists.js';
import type { Store } from './store.js';

/** Fits the narrowest text column of any engine. A document takes as many rows as it needs. */
const partLength = 4000;
/** Documents are read in pages, since whoever wants one run mostly wants the one before it next. */
const pageSize = 32;
const maxPages = 8;

const layout: StoredLayout = {
  columns: {
    suite: { kind: 'text', length: maxSuiteName },
    name: { kind: 'text', length: 160 },
    part: { kind: 'integer', bits: 32 },
    content: { kind: 'text', length: partLength },
  },
  key: ['suite', 'name', 'part'],
};

/** JSON in ASCII, which every character set holds, and in which a character is a byte. */
const asAscii = (json: string): string =>
  json.trim().replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

export function tableStore({ connection, table, suite }: HistoryTable, databases: Databases): Store {
  const name = parseTableName(table);
  const columns = Object.keys(layout.columns);
  const literal = (stored: Table, column: string, text: string): Sql =>
    stored.database.dialect.typed(text, stored.column(column).type);

  /** Nothing if the table has not been made yet. One that exists and cannot be read is an error. */
  const find = memoize(async (): Promise<Table | undefined> => {
    const database = await databases.get(connection);
    const stored = await openStored(database, name, 'dq_found').catch(async () => {
      const tables = await database
        .listTables(name.length > 1 ? name.slice(0, -1) : undefined)
        .catch(() => []);
      const exists = tables.some((entry) => entry.name.at(-1) === name.at(-1));
      // Another run may have made it in between.
      return exists ? openStored(database, name, 'dq_listed') : undefined;
    });
    if (stored) requireColumns(stored, name, columns);
    return stored;
  });
  const findOrCreate = memoize(
    async () => (await find('')) ?? createStored(await databases.get(connection), name, layout),
  );

  async function select(wanted: string[], filter: (stored: Table) => Sql): Promise<string[][]> {
    try {
      const stored = await find('');
      if (!stored) return [];
      const texts = wanted.map((column) => textOf(stored, stored.column(column)));
      const own = sql`${stored.column('suite').sql} = ${literal(stored, 'suite', suite)}`;
      const statement = sql`SELECT ${sql.numbered('dq_', texts).list} ${stored.rows(own, filter(stored))}`;
      return (await stored.database.query(statement)).map((row) => row.map(String));
    } catch (error) {
      throw new DqError(`Cannot read the history in ${table}: ${messageOf(error)}`, { cause: error });
    }
  }

  const list = memoize(async () => {
    const rows = await select(['name'], (stored) => sql`${stored.column('part').sql} = 0`);
    return rows.flat().sort();
  });

  async function readPage(names: string[]): Promise<Map<string, string[][]>> {
    const rows = await select(['name', 'part', 'content'], (stored) => {
      const literals = names.map((each) => literal(stored, 'name', each));
      return sql`${stored.column('name').sql} IN (${sql.join(literals)})`;
    });
    rows.sort((a, b) => Number(a[1]) - Number(b[1]));
    return groupBy(rows, ([document]) => String(document));
  }

  const pages = new Map<number, ReturnType<typeof readPage>>();
  return {
    list: () => list(''),
    async read(document) {
      const names = await list('');
      const position = names.lastIndexOf(document);
      if (position < 0) return '';
      const first = position - (position % pageSize);
      const page = pages.get(first) ?? readPage(names.slice(first, first + pageSize));
      if (!pages.has(first) && pages.size >= maxPages) pages.clear();
      pages.set(first, page);
      return ((await page).get(document) ?? []).map(([, , content]) => content).join('');
    },
    async write(document, text) {
      const stored = await findOrCreate('');
      const rows = (asAscii(text).match(new RegExp(`.{1,${partLength}}`, 'g')) ?? []).map((content, part) =>
        Object.entries({ suite, name: document, part: String(part), content }).map(([column, cell]) =>
          literal(stored, column, cell),
        ),
      );
      const { database } = stored;
      const names = columns.map((column) => sql.id(stored.column(column).name));
      await writerOf(database)(database.dialect.insert(sql.id(...name), names, rows));
    },
  };
}

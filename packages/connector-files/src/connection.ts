import { describeQuery, dialect, type Engine, FileFault, openEngine } from '@dq/connector-duckdb';
import {
  abortable,
  type Cell,
  type Connection,
  createScratch,
  DqError,
  formatTableName,
  memoize,
  messageOf,
  parseTableName,
  type Session,
  type Sql,
  sql,
  suggest,
  type TableInfo,
} from '@dq/core';
import pLimit from 'p-limit';
import { readTable } from './catalog.js';
import { mentions } from './mentions.js';
import type { ReadOptions } from './options.js';
import { literalPath, mapFiles } from './relation.js';
import type { DataFile, TableSource } from './store.js';
import { type OpenTable, openTable } from './table.js';

/** A connection to tables made of files. DuckDB starts only when a statement needs it. */
export function connectFiles(tables: TableSource, options: ReadOptions, runSignal: AbortSignal): Connection {
  const scratch = createScratch();
  let started: Promise<Engine> | undefined;
  // Old implicit casts let `zip LIKE '1%'` work on a column that was bound as a number.
  const engine = (): Promise<Engine> =>
    (started ??= openEngine({ settings: { old_implicit_casting: 'true' } }));

  const remote = new Map<string, DataFile[]>();
  async function fetchFilesOf(statement: string, signal: AbortSignal): Promise<void> {
    const needed = [...remote].flatMap(([list, files]) => (statement.includes(list) ? files : []));
    await abortable(
      mapFiles(needed, (file) => file.localPath()),
      signal,
    );
  }

  const context = {
    options,
    scratch,
    query: async (statement: Sql): Promise<Cell[][]> =>
      (await session.query(statement.render(dialect), runSignal)).rows,
    async comparesTextWithNumber(statement: Sql): Promise<boolean> {
      const text = statement.render(dialect);
      // Unlike `execute`, `query` makes sure that the text is one statement, and that it only reads.
      const strictly = async (): Promise<void> => {
        await session.query(`DESCRIBE ${text}`, runSignal);
        await (await engine()).execute(
          ['SET SESSION old_implicit_casting = false', `DESCRIBE ${text}`],
          runSignal,
        );
      };
      return strictly().then(
        () => false,
        (error: unknown) =>
          /Cannot (compare|mix) values of type(?=.*VARCHAR).*(INT|DECIMAL)/.test(messageOf(error)),
      );
    },
    async paths(files: DataFile[]): Promise<Sql> {
      const paths = await Promise.all(files.map((file) => file.plannedPath?.() ?? file.localPath()));
      const list = sql`[${sql.join(paths.map(literalPath))}]`;
      if (files.some((file) => file.plannedPath)) remote.set(list.render(dialect), files);
      return list;
    },
  };
  const inTurn = pLimit(8);
  const open = memoize(async (name) => {
    const table = await tables.find(parseTableName(name));
    return table && inTurn(readTable, table, context);
  });

  const viewed = new Set<string>();
  const createView = memoize(async (name) => {
    viewed.add(name);
    const path = parseTableName(name);
    const view = sql`CREATE VIEW ${sql.id(...path)} AS ${(await (await open(name))?.view()) ?? null}`;
    const schema = sql`CREATE SCHEMA IF NOT EXISTS ${sql.id(path.at(-2) ?? 'main')}`;
    await fetchFilesOf(view.render(dialect), runSignal);
    await (await engine()).execute([schema.render(dialect), view.render(dialect)], runSignal);
  });

  /** A file becomes a view the first time that a user's SQL names it. */
  async function withViews<T>(work: (engine: Engine) => Promise<T>, tried: string[] = []): Promise<T> {
    try {
      return await work(await engine());
    } catch (error) {
      const missing = /Table with name "?(.+?)"? does not exist/.exec(messageOf(error))?.[1];
      if (missing === undefined || tried.includes(missing)) throw error;
      const all = await tables.list();
      const named = all.filter(({ name }) =>
        [name.join('.'), name.at(-1)].some((n) => n?.toLowerCase() === missing.toLowerCase()),
      );
      if (named.length === 0)
        throw new DqError(
          `There is no table ${missing}.${suggest(
            missing,
            all.map(({ name }) => formatTableName(name)),
          )}`,
        );
      for (const { name } of named) await createView(formatTableName(name));
      return withViews(work, [...tried, missing]);
    }
  }

  // The checks of a table all meet the same fault, and finding its line reads the file.
  const located = new Map<string, Promise<unknown>>();
  async function explain(error: unknown): Promise<never> {
    if (!(error instanceof FileFault)) throw error;
    const key = error.path + error.message;
    if (!located.has(key))
      located.set(
        key,
        import('./faults.js').then(({ withTrueLine }) => withTrueLine(error, runSignal)),
      );
    throw await located.get(key);
  }

  const session: Session = {
    async query(statement, signal) {
      await fetchFilesOf(statement, signal);
      return withViews((ready) => ready.query(statement, signal)).catch(explain);
    },
    async *export(statement, signal) {
      await session.query(`DESCRIBE ${statement}`, signal);
      try {
        yield* (await engine()).export(statement, signal);
      } catch (error) {
        await explain(error);
      }
    },
  };

  const opened = new WeakMap<TableInfo, OpenTable>();
  const remember = (table: OpenTable): TableInfo => {
    opened.set(table.info, table);
    return table.info;
  };
  const recall = (info: TableInfo): OpenTable => {
    const table = opened.get(info);
    if (!table) throw new Error('The table belongs to another connection.');
    return table;
  };

  return {
    ...session,
    listTables: async (schema) =>
      (await tables.list())
        .filter(
          ({ name }) =>
            !schema || name.slice(0, -1).join('.').toLowerCase() === schema.join('.').toLowerCase(),
        )
        .map(({ name }) => ({ name })),
    async describe(names) {
      const found = await Promise.all(names.map((name) => open(formatTableName(name))));
      return found.map((table) => table && remember(table));
    },
    async describeQuery(from, signal) {
      const { columns } = await describeQuery(session, from, signal);
      const text = from.render(dialect);
      for (const name of viewed) {
        if (mentions(text, parseTableName(name).at(-1) ?? '')) await (await open(name))?.requireExact(text);
      }
      const relation = {
        rows: sql`FROM ${from}`,
        columns: columns.map(({ name, type }) => ({
          name,
          type: type.native === 'VARCHAR' ? { ...type, untyped: true } : type,
          sql: sql.id(name),
        })),
      };
      return remember(openTable('dq_query', relation, { reference: from }, context));
    },
    bind: async (info, expressions) => remember(await recall(info).bind(expressions)),
    interpret: (info, column, as) => recall(info).interpret(column, as),
    async close() {
      await started?.then((ready) => ready.close()).catch(() => {});
      scratch.remove();
    },
  };
}

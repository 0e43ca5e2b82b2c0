import {
  createPathGuard,
  describeQuery,
  dialect,
  type Engine,
  FileFault,
  openEngine,
} from '@dq/connector-duckdb';
import {
  type Cell,
  type ConnectContext,
  type Connection,
  DqError,
  type Session,
  type Sql,
  sql,
  type TableInfo,
} from '@dq/core';
import { abortable, createScratch, formatTableName, memoize, parseTableName } from '@dq/core/support';
import pLimit from 'p-limit';
import { readTable } from './catalog.js';
import { withSheets } from './excel/tables.js';
import type { ReadOptions } from './options.js';
import { parseSql } from './parse-sql.js';
import { literalPath, mapFiles } from './relation.js';
import { createSharedReads } from './shared-reads.js';
import { createStandIns } from './stand-ins.js';
import type { DataFile, TableSource } from './store.js';
import { type OpenTable, openTable, type TableContext } from './table.js';
import { findTextCasts } from './text-casts.js';
import { createViews } from './views.js';

/** A connection to tables made of files. DuckDB starts only when a statement needs it. */
export function connectFiles(source: TableSource, options: ReadOptions, host: ConnectContext): Connection {
  const { signal: runSignal, dryRun = false } = host;
  const tables = withSheets(source, options);
  const scratch = createScratch();
  let started: Promise<Engine> | undefined;
  // Old implicit casts let `zip LIKE '1%'` work on a column that was bound as a number.
  const settings = { old_implicit_casting: 'true' };
  const engine = (): Promise<Engine> => (started ??= openEngine({ settings }));
  const standIns = createStandIns(settings, viewOf, runSignal);

  const remote = new Map<string, DataFile[]>();
  async function fetchFilesOf(statement: string, signal: AbortSignal): Promise<void> {
    const needed = [...remote].flatMap(([list, files]) => (statement.includes(list) ? files : []));
    await abortable(
      mapFiles(needed, (file) => file.localPath()),
      signal,
    );
  }

  const parse = memoize(async (statement) => parseSql(await engine(), statement, runSignal));

  const log = (text: string): void => host.log?.(`-- ${text}`);
  const sharedReads = createSharedReads((statement) => session.query(statement, runSignal), log);

  function logged(statement: Sql): string {
    const text = statement.render(dialect);
    host.log?.(text);
    return text;
  }
  const query = async (statement: Sql): Promise<Cell[][]> =>
    (await session.query(logged(statement), runSignal)).rows;

  const findCasts = memoize(async (statement) => {
    // This makes the views that the statement needs. If it has a fault, that shows when it is run.
    if (!(await session.query(`DESCRIBE ${statement}`, runSignal).catch(() => undefined))) return [];
    const planned = await standIns.prepare(statement, await views.readBy(statement));
    return findTextCasts(planned.engine, planned.statement, await parse(planned.statement), runSignal);
  });

  /** A dry run adds the scans that it leaves out to `skipped`. */
  const contextFor = (skipped: Sql[]): TableContext => ({
    ...{ options, scratch, dryRun, query, log },
    signal: runSignal,
    textCasts: (statement) => findCasts(statement.render(dialect)),
    parse: (statement) => parse(statement.render(dialect)),
    async scan(statement) {
      if (!dryRun) return sharedReads.run(logged(statement));
      skipped.push(statement);
      return [];
    },
    async paths(files) {
      const paths = await Promise.all(files.map((file) => file.plannedPath?.() ?? file.localPath()));
      const list = sql`[${sql.join(paths.map(literalPath))}]`;
      if (files.some((file) => file.plannedPath)) remote.set(list.render(dialect), files);
      return list;
    },
  });

  /** A query may hold the SQL of any of these. */
  const known: OpenTable[] = [];
  const keep = (table: OpenTable): OpenTable => {
    known.push(table);
    return table;
  };

  const inTurn = pLimit(8);
  const open = memoize(async (name) => {
    const table = await tables.find(parseTableName(name));
    if (!table) return undefined;
    const scans: Sql[] = [];
    const context = contextFor(scans);
    const revision = table.files.map((file) => `${file.name} ${file.revision()}`).join('\n');
    const relation = await inTurn(readTable, table, context);
    standIns.add(relation.rows);
    const extra = {
      revision,
      reference: table.byPath ? undefined : sql.id(...table.name),
      portable: !table.files.some((file) => file.plannedPath),
      provisional: { scans, columns: relation.provisionalColumns },
      files: relation.source && { ...relation.source(relation.columns), alias: String(table.name.at(-1)) },
    };
    const ready = keep(openTable(String(table.name.at(-1)), relation, extra, context));
    if (relation.isLargeText) sharedReads.add(relation.rows.render(dialect), ready.testGuesses);
    return ready;
  });

  async function viewOf(name: string): Promise<Sql> {
    const view = await (await open(name))?.view();
    if (!view) throw new DqError(`There is no table ${name}.`);
    await fetchFilesOf(view.render(dialect), runSignal);
    return view;
  }
  const views = createViews({ tables, engine, parse, viewOf }, runSignal);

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

  const guardPaths = createPathGuard(
    { query: async (statement, signal) => (await engine()).query(statement, signal) },
    { fix: 'In SQL, name the table and not its file.' },
    runSignal,
  );

  const session: Session = {
    async query(statement, signal) {
      await fetchFilesOf(statement, signal);
      await guardPaths(statement);
      return views.query(statement, signal).catch(explain);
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
      const statement = sql`FROM ${from}`;
      const scans: Sql[] = [];
      const provisional = { scans, columns: false };
      let revision = '';
      for (const name of await views.readBy(statement.render(dialect))) {
        const table = await open(name);
        revision += table?.info.revision ?? '';
        await table?.requireExact(statement, true);
        scans.push(...(table?.info.provisional?.scans ?? []));
        provisional.columns ||= Boolean(table?.info.provisional?.columns);
      }
      for (const table of [...known]) await table.requireExact(statement, false);
      const relation = {
        rows: statement,
        columns: columns.map(({ name, type }) => ({
          name,
          type: type.native === 'VARCHAR' ? { ...type, untyped: true } : type,
          sql: sql.id(name),
        })),
      };
      return remember(
        keep(openTable('dq_query', relation, { reference: from, provisional, revision }, contextFor(scans))),
      );
    },
    measure: sharedReads.run,
    guess(info) {
      const guess = dryRun ? undefined : recall(info).guess();
      return guess && { table: remember(keep(guess.table)), confirm: guess.confirm };
    },
    survey: (info, needs) => recall(info).survey(needs),
    bind: async (info, expressions) => remember(await recall(info).bind(expressions)),
    interpret: (info, column, as) => recall(info).interpret(column, as),
    readMember: (info, member) => recall(info).readMember(member),
    async close() {
      await started?.then((ready) => ready.close()).catch(() => {});
      await standIns.close();
      scratch.remove();
    },
  };
}

import { createHash } from 'node:crypto';
import { inspect } from 'node:util';
import pLimit from 'p-limit';
import type { ConnectContext, Connection, Needs, Rows, Session, Snapshot } from '../contracts/connector.js';
import type { Database, Reader, Table, TableReference } from '../contracts/table.js';
import { driverAdvice } from '../plugins/drivers.js';
import type { Sql } from '../sql/tag.js';
import type { SuiteConnection } from '../suite/types.js';
import { abortable, linkedController, memoize } from '../support/async.js';
import { DqError, messageOf } from '../support/errors.js';
import { createCatalog } from './catalog.js';
import type { Ledger } from './meter.js';
import { originOf } from './origin.js';
import { readsOf, whenTablesFree } from './snapshots.js';
import { createStructure } from './structure.js';
import { createTable } from './table.js';

export interface DatabaseContext extends ConnectContext {
  /** The most queries at once, besides those in snapshots. */
  maxWorkers: number;
  /** Hears of the connection's bill when it closes. */
  ledger?: Ledger;
  /** Hears of each statement as it starts. */
  onStatement?(connection: string, statement: string): void;
}

async function connect(
  { name, connector, options }: SuiteConnection,
  context: ConnectContext,
): Promise<Connection> {
  const connecting = connector.connect(options, context);
  try {
    return await abortable(connecting, context.signal);
  } catch (error) {
    connecting.then((late) => late.close()).catch(() => {});
    context.signal.throwIfAborted();
    throw new DqError(`Cannot connect to ${name}: ${driverAdvice(error) ?? messageOf(error)}`, {
      cause: error,
    });
  }
}

export async function openDatabase(source: SuiteConnection, context: DatabaseContext): Promise<Database> {
  const { name, connector } = source;
  const { signal } = context;
  const log = (text: string): void => context.log?.(`${name}: ${text}`);
  const meter = context.ledger?.openMeter();
  const connection = await connect(source, { ...context, log, meter });
  const dialect = connection.dialect ?? connector.dialect;
  const catalog = createCatalog(name, connection, signal);
  const limit = pLimit(context.maxWorkers);

  const start = (statement: Sql): string => {
    signal.throwIfAborted();
    let hasHidden = false;
    const hide = (): string => {
      hasHidden = true;
      return '?';
    };
    const shown = statement.render(Object.assign(Object.create(dialect), { hide }));
    context.onStatement?.(name, shown);
    return hasHidden ? statement.render(dialect) : shown;
  };
  const readerOf = (session: Session): Reader => ({
    query: async (statement) => (await session.query(start(statement), signal)).rows,
    async *export(statement, stop) {
      const controller = linkedController(signal, stop);
      try {
        controller.signal.throwIfAborted();
        yield* session.export(start(statement), controller.signal);
        controller.signal.throwIfAborted();
      } finally {
        controller.release();
      }
    },
  });
  function snapshotReader(first: Snapshot, reads: string[]): Reader {
    const { share } = first;
    const sessions = [first];
    const open = (stop: AbortSignal): Promise<Reader> =>
      new Promise((resolve, reject) => {
        const hold = (session: Session): Promise<never> => {
          sessions.push(session);
          resolve(readerOf(session));
          return abortable(new Promise(() => {}), stop);
        };
        (share?.(hold, stop) ?? connection.snapshot?.(hold, stop, { reads, extra: true }))?.catch(reject);
      });
    return {
      ...readerOf(first),
      branches: connection.server && { sameData: share !== undefined, open },
      lacksSnapshot: () => sessions.some((session) => session.lacksSnapshot?.()),
    };
  }
  const read = (statement: Sql): Promise<Rows> => limit(() => connection.query(start(statement), signal));
  const measure = connection.measure?.bind(connection);
  const estimate = connection.estimateBytes?.bind(connection);
  const write = context.writable ? connection.write?.bind(connection) : undefined;

  const loggedNeeds = memoize(() => new Set<string>());
  function logNeeds(table: string, needs: Required<Needs>): void {
    const logged = loggedNeeds(table);
    const items = [...needs.columns.map(({ name, as }) => `${name} as ${as}`), ...needs.sql];
    const fresh = [...new Set(items)].filter((item) => !logged.has(item));
    for (const item of fresh) logged.add(item);
    if (fresh.length) log(`-- Prepare ${table} for: ${fresh.join('; ').replace(/\s+/g, ' ')}`);
  }

  async function open({ where = [], table, query }: TableReference): Promise<Table> {
    const found = await catalog.find({ table, query });
    const state = {
      ...found,
      where: [],
      conditions: [],
      database,
      connection,
      signal,
      dryRun: context.dryRun,
    };
    return createTable({ ...state, logNeeds: (needs) => logNeeds(found.name, needs) }).filter(where);
  }
  const openWhole = memoize((table) => open({ table }));

  const database: Database = {
    name,
    type: connector.type,
    fingerprint: createHash('sha256')
      .update(
        inspect([connector.type, source.options], {
          depth: null,
          sorted: true,
          maxStringLength: null,
          maxArrayLength: null,
        }),
      )
      .digest('hex'),
    origin: originOf(source, connection.origin),
    dialect,
    warehouse: connection.warehouse ?? false,
    hasSnapshots: connection.hasSnapshots ?? connection.snapshot !== undefined,
    estimateBytes: estimate && ((statement) => limit(() => estimate(statement, signal))),
    server: connection.server,
    read,
    query: async (statement) => (await read(statement)).rows,
    measure: measure && (async (statement) => measure(start(statement))),
    export: readerOf(connection).export,
    snapshot(work, tables = [], pair) {
      const reads = tables.flatMap(readsOf);
      const attempt = (started?: () => void) => {
        const run = (session: Snapshot) => {
          started?.();
          return work(snapshotReader(session, reads));
        };
        return connection.snapshot?.(run, signal, { reads, pair }) ?? work(database);
      };
      // A pair lets go of both snapshots before it waits.
      return pair ? attempt() : whenTablesFree(tables, attempt);
    },
    listTables: catalog.list,
    leftOut: async (schema) => (await connection.leftOut?.(signal, schema)) ?? [],
    open: (reference) =>
      reference.table !== undefined && reference.query === undefined && !reference.where?.length
        ? openWhole(reference.table)
        : open(reference),
    structure: connection.structure && createStructure(connection.structure, catalog, signal),
    write: write && ((statements) => write(statements.map(start), signal)),
    async close() {
      await connection.close();
      if (meter?.bytes !== undefined) context.ledger?.add(database.origin, 'bytes_billed', meter.bytes);
    },
  };
  return database;
}

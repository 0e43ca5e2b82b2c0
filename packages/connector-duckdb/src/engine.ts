import { rm } from 'node:fs/promises';
import { DqError, type Rows, type Session } from '@dq/core';
import { createScratch, messageOf, type Scratch } from '@dq/core/support';
import type { DuckDBConnection, DuckDBPreparedStatement } from '@duckdb/node-api';
import pLimit from 'p-limit';
import { readChunks } from './chunks.js';
import { dialect } from './dialect.js';
import { cleanError } from './errors.js';
import { containerLimits } from './memory.js';
import { distrustBounds, readsParquetByPath } from './parquet.js';
import { startDuckdb } from './start.js';

export interface EngineOptions {
  /** A database file. Without one, the database is in memory. */
  path?: string;
  readOnly?: boolean;
  /** DuckDB settings, such as `memory_limit`. */
  settings?: Record<string, string>;
  /** A higher `memory_limit`, under which work that ran out of memory is run again from its first statement. */
  spareMemory?: string;
  /** Set where no user's SQL is run. */
  ownSqlOnly?: boolean;
}

/** An embedded DuckDB. `query` and `export` accept only a single statement that reads. */
export interface Engine extends Session {
  version: string;
  /** Whether a view or a macro of the database reads a Parquet file by its path. */
  definesParquet: boolean;
  /** Runs any statements, in order, on one session. */
  execute(statements: string[], signal: AbortSignal): Promise<void>;
  /** Makes a function from text to text callable in SQL. */
  define(name: string, convert: (text: string) => string): void;
  close(): Promise<void>;
}

/** A running statement holds one of Node's four worker threads, and file access needs one too. */
const workerThread = pLimit(3);

const definitions = `SELECT sql FROM duckdb_views() WHERE NOT internal
  UNION ALL SELECT macro_definition FROM duckdb_functions() WHERE NOT internal`;

/** Asking DuckDB what a statement is would plan it twice, if it reads a file. A `PIVOT` becomes two statements. */
const isSurelyOneRead = (statement: string): boolean =>
  /^SELECT\s/.test(statement) && !/;|pivot/i.test(statement);

/** An expression that writes text as a cell of the line format. */
function escapeCell(text: string): string {
  const escaped = `replace(replace(replace(replace(${text}, '\\', '\\\\'), chr(9), '\\t'), chr(10), '\\n'), chr(13), '\\r')`;
  // Four searches run faster than one pattern. For many columns, their sum is planned in half the time of an OR.
  const searches = ["'\\'", 'chr(9)', 'chr(10)', 'chr(13)'].map((mark) => `instr(${text}, ${mark})`);
  return `CASE WHEN ${searches.join(' + ')} > 0 THEN ${escaped} ELSE ${text} END`;
}

/** Options of `COPY` and `read_csv` for the line format. Escapes are left to the query. */
export const lineFormat = { delim: '\t', quote: '', escape: '', nullstr: '\\N' };

/** Without a temporary folder, as in a read-only container, whatever fits in memory still runs. */
function spillFolder(scratch: Scratch): string {
  try {
    return scratch.path();
  } catch {
    return '';
  }
}

export async function openEngine(options: EngineOptions = {}): Promise<Engine> {
  const { path, readOnly, settings, spareMemory } = options;
  const scratch = createScratch();
  const { duckdb, instance, version } = await startDuckdb(path ?? ':memory:', {
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
    enable_external_file_cache: 'false',
    temp_directory: spillFolder(scratch),
    ...(readOnly && { access_mode: 'READ_ONLY' }),
    ...containerLimits(),
    ...settings,
  }).catch((error: unknown) => {
    scratch.remove();
    throw cleanError(error);
  });
  const main = await instance.connect();
  await main.run("SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian'");
  // dq reads GeoParquet's metadata itself. DuckDB refuses a file whose coordinate system is a plain name.
  if (!path) await main.run('SET GLOBAL enable_geoparquet_conversion = false');
  const definesParquet =
    Boolean(path) && readsParquetByPath(String((await main.runAndReadAll(definitions)).getRows()));
  if (definesParquet) await main.run(distrustBounds);
  const running = new Set<Promise<unknown>>();

  function withSession<T>(signal: AbortSignal, work: (session: DuckDBConnection) => Promise<T>): Promise<T> {
    const done = workerThread(async () => {
      signal.throwIfAborted();
      const session = await instance.connect();
      // An interrupt that comes before a statement starts is lost, so it is repeated.
      const timer = setInterval(() => signal.aborted && session.interrupt(), 25);
      try {
        return await work(session).catch(async (error: unknown) => {
          if (!spareMemory || !/Out of Memory Error|failed to (allocate|pin)/.test(messageOf(error)))
            throw error;
          await session.run(`SET memory_limit = ${dialect.literal(spareMemory)}`);
          return work(session);
        });
      } catch (error) {
        throw signal.aborted ? signal.reason : cleanError(error);
      } finally {
        clearInterval(timer);
        session.closeSync();
      }
    }).finally(() => running.delete(done));
    running.add(done);
    return done;
  }

  async function setUpFor(session: DuckDBConnection, statement: string): Promise<void> {
    if (!options.ownSqlOnly && readsParquetByPath(statement)) await session.run(distrustBounds);
  }

  async function prepareRead(session: DuckDBConnection, statement: string): Promise<DuckDBPreparedStatement> {
    const statements = await session.extractStatements(statement);
    const prepared = statements.count === 1 ? await statements.prepare(0) : undefined;
    if (prepared?.statementType === duckdb.StatementType.SELECT) return prepared;
    throw new DqError('dq only reads. Give a single SELECT statement.');
  }

  async function copyOut(session: DuckDBConnection, statement: string, file: string): Promise<void> {
    await setUpFor(session, statement);
    const prepared = await prepareRead(session, statement);
    const names = Array.from({ length: prepared.columnCount }, (_, i) => `c${i}`);
    const safe = /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL|FLOAT|DOUBLE|DATE|TIME|UUID)[^[]*$/;
    const cells = names.map((name, i) =>
      safe.test(String(prepared.columnType(i))) ? name : escapeCell(`CAST(${name} AS VARCHAR)`),
    );
    const format = Object.entries(lineFormat).map(([key, value]) => `${key} ${dialect.literal(value)}`);
    await session.run(
      `COPY (SELECT ${cells} FROM (${statement}\n) dq_export(${names})) TO ${dialect.literal(file)} (FORMAT csv, HEADER false, ${format})`,
    );
  }

  return {
    version,
    definesParquet,
    query: (statement, signal) =>
      withSession(signal, async (session): Promise<Rows> => {
        await setUpFor(session, statement);
        const result = await (isSurelyOneRead(statement)
          ? session.runAndReadAll(statement)
          : (await prepareRead(session, statement)).runAndReadAll());
        const rows = result
          .getRows()
          .map((row) => row.map((value) => (value === null ? null : String(value))));
        return { columns: result.columnNames(), rows };
      }),
    async *export(statement, signal) {
      // DuckDB writes a file several times faster than it hands strings to JavaScript.
      const file = scratch.path();
      try {
        await withSession(signal, (session) => copyOut(session, statement, file));
        for await (const chunk of readChunks(file)) {
          signal.throwIfAborted();
          yield chunk;
        }
      } finally {
        await rm(file, { force: true });
      }
    },
    execute: (statements, signal) =>
      withSession(signal, async (session) => {
        for (const statement of statements) await session.run(statement);
      }),
    define(name, convert) {
      main.registerScalarFunction(
        duckdb.DuckDBScalarFunction.create({
          name,
          parameterTypes: [duckdb.VARCHAR],
          returnType: duckdb.VARCHAR,
          mainFunction(_, input, output) {
            const texts = input.getColumnVector(0);
            for (let row = 0; row < input.rowCount; row++) {
              const text = texts.getItem(row);
              output.setItem(row, text === null ? null : convert(String(text)));
            }
            output.flush();
          },
        }),
      );
    },
    async close() {
      await Promise.allSettled(running);
      main.closeSync();
      instance.closeSync();
      scratch.remove();
    },
  };
}

import { abortable, type Cell, DqError } from '@dq/core';
import type { Source } from './driver.js';
import type { JavaString, ResultSet } from './java-sql.js';
import { explain } from './jvm.js';
import { columnsOf, readAllRows } from './rows.js';

interface Listed {
  catalog: Cell;
  schema: Cell;
  name: string;
  type: string;
}

/** What JDBC's `DatabaseMetaData` says, read on a connection of its own. */
export interface Metadata {
  product: string;
  quoteMark: string;
  transactions: boolean;
  /** Where the session starts. */
  catalog: Cell;
  schema: Cell;
  /** `null` matches any name. */
  tables(catalog: Cell, schema: Cell, name: Cell, signal: AbortSignal): Promise<Listed[]>;
  primaryKey(table: Listed, signal: AbortSignal): Promise<string[]>;
  requiredColumns(table: Listed, signal: AbortSignal): Promise<string[]>;
  close(): Promise<void>;
}

const answerTime = 120_000;

/** Metadata calls cannot be cancelled, only given up on. */
async function bounded<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  const deadline = AbortSignal.timeout(answerTime);
  return abortable(abortable(work, deadline), signal).catch((error: unknown) => {
    signal.throwIfAborted();
    throw deadline.aborted
      ? new DqError("The database's catalogue did not answer in two minutes.")
      : explain(error);
  });
}

export async function openMetadata({ jvm, open }: Source, signal: AbortSignal): Promise<Metadata> {
  const connection = await open(signal);
  const close = (): Promise<void> => abortable(connection.close(), AbortSignal.timeout(500)).catch(() => {});

  async function read(): Promise<Metadata> {
    const about = await connection.getMetaData();
    const mark = (await about.getSearchStringEscape()) ?? '';
    const exact = (name: Cell): JavaString | null => (name === null ? null : jvm.string(name));
    const pattern = (name: Cell): JavaString | null =>
      exact(
        name &&
          [...name].map((letter) => (['%', '_', mark].includes(letter) ? mark + letter : letter)).join(''),
      );
    let queue: Promise<unknown> = Promise.resolve();
    /** One call at a time, because not every driver's connection is safe across threads. */
    const rowsOf = (call: () => Promise<ResultSet>, stop: AbortSignal): Promise<Cell[][]> => {
      const rows = queue.then(() =>
        bounded(
          call().then(async (results) =>
            readAllRows(jvm, results, await columnsOf(results)).finally(() => results.close()),
          ),
          stop,
        ),
      );
      queue = rows.catch(() => {});
      return rows;
    };
    return {
      product: await about.getDatabaseProductName(),
      quoteMark: (await about.getIdentifierQuoteString())?.trim() || '"',
      transactions: await about.supportsTransactions(),
      catalog: await connection.getCatalog().catch(() => null),
      schema: await connection.getSchema().catch(() => null),
      async tables(inCatalog, inSchema, named, stop) {
        const rows = await rowsOf(
          () => about.getTables(exact(inCatalog), pattern(inSchema), pattern(named), null),
          stop,
        );
        return rows
          .map(([catalog = null, schema = null, name, type]) => ({
            catalog,
            schema,
            name: name ?? '',
            type: type ?? '',
          }))
          .filter(({ name, type }) => /TABLE|VIEW|SYNONYM|ALIAS/i.test(type) && name === (named ?? name));
      },
      async primaryKey({ catalog, schema, name }, stop) {
        // Drivers of databases without keys may refuse the call.
        const rows = await rowsOf(
          () => about.getPrimaryKeys(exact(catalog), exact(schema), exact(name)),
          stop,
        ).catch(() => []);
        return rows.sort((a, b) => Number(a[4]) - Number(b[4])).map((row) => row[3] ?? '');
      },
      async requiredColumns({ catalog, schema, name }, stop) {
        const rows = await rowsOf(
          () => about.getColumns(exact(catalog), pattern(schema), pattern(name), exact('%')),
          stop,
        );
        return rows.filter((row) => row[2] === name && row[10] === '0').map((row) => row[3] ?? '');
      },
      close,
    };
  }
  return bounded(read(), signal).catch((error: unknown) => close().then(() => Promise.reject(error)));
}

import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import type { Athena, QueryExecution } from '@aws-sdk/client-athena';
import { DqError, type Rows } from '@dq/core';
import type { Charge, Meter } from '@dq/core/connector';
import { LinkError, present } from '@dq/core/support';
import { type Start, sendWithRetry } from '@dq/dialect-trino';
import { explain, failureOf } from './errors.js';
import type { Options } from './options.js';

const maxStatementBytes = 262_144;
const pageRows = 1000;
/** In milliseconds. Polling slows down as a query goes on, because the calls share an account's quota. */
const pause = { first: 20, max: 2_000, maxUnderLimit: 250, growth: 1.3 };

export function startWith(athena: Athena, options: Options, meter: Meter): Start {
  function call<T>(
    send: (http: { abortSignal: AbortSignal }) => Promise<T>,
    signal: AbortSignal,
  ): Promise<T> {
    const attempt = (abortSignal: AbortSignal): Promise<T> =>
      send({ abortSignal }).catch((error: unknown) => Promise.reject(explain(error)));
    return sendWithRetry(attempt, options, signal);
  }

  /** Polls until the query has ended, and charges it. `onScanned` hears of its bytes so far. */
  async function ended(
    QueryExecutionId: string,
    charge: Charge,
    signal: AbortSignal,
    onScanned?: (bytes: number) => void,
  ): Promise<QueryExecution> {
    const longest = charge.allowance ? pause.maxUnderLimit : pause.max;
    for (let wait = pause.first; ; wait = Math.min(wait * pause.growth, longest)) {
      await setTimeout(wait, undefined, { signal });
      const { QueryExecution: execution = {} } = await call(
        (http) => athena.getQueryExecution({ QueryExecutionId }, http),
        signal,
      );
      const bytes = execution.Statistics?.DataScannedInBytes ?? 0;
      const hasEnded = !['QUEUED', 'RUNNING'].includes(execution.Status?.State ?? '');
      if (hasEnded) charge.end(bytes);
      onScanned?.(bytes);
      if (hasEnded) return execution;
    }
  }

  async function cancel(QueryExecutionId: string, charge: Charge, signal: AbortSignal): Promise<void> {
    try {
      await call((http) => athena.stopQueryExecution({ QueryExecutionId }, http), signal);
      if (charge.allowance) await ended(QueryExecutionId, charge, signal);
    } finally {
      charge.end(undefined);
    }
  }

  async function* pages(QueryExecutionId: string, charge: Charge, signal: AbortSignal): AsyncGenerator<Rows> {
    // Athena takes no limit for one query, so dq watches it. The session stops a query whose pages throw.
    const execution = await ended(QueryExecutionId, charge, signal, (bytes) => {
      if (charge.allowance && bytes > charge.allowance.bytes) throw charge.allowance.refusal;
    });
    if (execution.Status?.State !== 'SUCCEEDED') throw failureOf(QueryExecutionId, execution);
    let mayHaveHeader = execution.StatementType === 'DML';
    let NextToken: string | undefined;
    do {
      const input = { QueryExecutionId, NextToken, MaxResults: pageRows };
      const page = await call((http) => athena.getQueryResults(input, http), signal);
      const { Rows: found = [], ResultSetMetadata } = page.ResultSet ?? {};
      const columns = (ResultSetMetadata?.ColumnInfo ?? []).map(({ Name }) => present(Name));
      // NULL is a datum without a value.
      const rows = found.map(({ Data = [] }) => columns.map((_, i) => Data[i]?.VarCharValue ?? null));
      // A SELECT's first row holds the names of its columns. SHOW and DESCRIBE have no such row.
      if (mayHaveHeader && rows[0]?.every((cell, i) => cell === columns[i])) rows.shift();
      mayHaveHeader &&= found.length === 0;
      NextToken = page.NextToken;
      yield { columns, rows };
    } while (NextToken);
  }

  return async (statement, submission, signal) => {
    // A query has no tags, so a comment marks it in the history.
    const QueryString = `${statement.trimEnd().replace(/;$/, '')}\n-- application: dq`;
    if (Buffer.byteLength(QueryString) > maxStatementBytes)
      throw new DqError(
        `Athena takes statements of up to ${maxStatementBytes} bytes. Choose fewer columns or values.`,
      );
    const { catalog, database, workgroup, output_location } = options;
    const input = {
      QueryString,
      // Every retry carries the same token, so the query is run and billed once.
      ClientRequestToken: randomUUID(),
      QueryExecutionContext: { Catalog: catalog, Database: database },
      WorkGroup: workgroup,
      ResultConfiguration: output_location ? { OutputLocation: output_location } : undefined,
    };
    const charge = await meter.begin(options.max_bytes_scanned, signal);
    const { QueryExecutionId = '' } = await call(
      (http) => athena.startQueryExecution(input, http),
      submission,
    ).catch((error: unknown) => {
      // A query whose answer was lost may be running.
      charge.end(error instanceof LinkError || submission.aborted ? undefined : 0);
      throw error;
    });
    return {
      pages: (stop) => pages(QueryExecutionId, charge, stop),
      cancel: (stop) => cancel(QueryExecutionId, charge, stop),
    };
  };
}

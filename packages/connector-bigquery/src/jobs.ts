import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { DqError, type Rows, z } from '@dq/core';
import type { Charge, Meter } from '@dq/core/connector';
import { abortable } from '@dq/core/support';
import pRetry from 'p-retry';
import { type Api, pollMs, retrying } from './api.js';
import { cellsOf, rows } from './cells.js';
import { DeadJobError, explain, faultsOfEither, RequestError } from './errors.js';
import type { Options } from './options.js';
import { schema } from './types.js';

const bytes = z.coerce.number().optional();

const job = z.object({
  jobReference: z.object({ location: z.string().optional() }).optional(),
  status: z.object({ state: z.string().optional(), errorResult: z.unknown().optional() }).optional(),
  statistics: z
    .object({
      query: z
        .object({
          statementType: z.string().optional(),
          schema: schema.optional(),
          totalBytesBilled: bytes,
          totalBytesProcessed: bytes,
          totalBytesProcessedAccuracy: z.string().optional(),
        })
        .optional(),
      dataMaskingStatistics: z.object({ dataMaskingApplied: z.boolean().optional() }).optional(),
      rowLevelSecurityStatistics: z.object({ rowLevelSecurityApplied: z.boolean().optional() }).optional(),
      sessionInfo: z.object({ sessionId: z.string() }).optional(),
    })
    .optional(),
});

const results = z.object({
  jobComplete: z.boolean(),
  schema: schema.optional(),
  rows: rows.default([]),
  totalRows: z.string().optional(),
  pageToken: z.string().optional(),
});

export type Job = z.infer<typeof job>;
type Page = z.infer<typeof results>;

interface Reference {
  jobId: string;
  location: string | undefined;
}

/** Where a job runs. */
interface Place {
  location?: string;
  session?: string;
}

export interface Jobs {
  /** Has BigQuery check a statement, which costs nothing. */
  dryRun(statement: string, signal: AbortSignal): Promise<Job>;
  /** Runs a statement. There is at least one page. A job that is left unfinished is cancelled. */
  pages(statement: string, signal: AbortSignal, place?: Place): AsyncGenerator<Rows>;
  /** Runs a statement in a new session, and returns that session. */
  openSession(statement: string, signal: AbortSignal, location: string | undefined): Promise<Place>;
  /** Waits for the cancellations and bills that are under way. */
  settle(): Promise<void>;
}

/** How long cancelling a job and learning its bill may take. */
const maxTidyMs = 5000;
const billPollMs = 200;
const maxNewJobs = 2;

/** A job that has finished. */
interface Finished {
  reference: Reference;
  firstPage: Page;
}

const newId = (): string => `dq_${randomUUID()}`;

const failureOf = ({ status }: Job): RequestError | undefined =>
  status?.errorResult ? explain({ code: 400, errors: [status.errorResult] }, true) : undefined;

export function createJobs(api: Api, options: Options, meter: Meter): Jobs {
  const projectId = options.billing_project ?? api.project;
  const key = options.destination_encryption_configuration;
  const tidying = new Set<Promise<void>>();

  async function insert(
    { jobId, location }: Reference,
    query: object,
    dryRun: boolean,
    signal: AbortSignal,
  ): Promise<Job> {
    const settings = {
      useLegacySql: false,
      defaultDataset: options.dataset && { projectId: api.project, datasetId: options.dataset },
      maximumBytesBilled: options.maximum_bytes_billed,
      priority: options.priority,
      useQueryCache: options.use_query_cache,
      destinationEncryptionConfiguration: key && { kmsKeyName: key },
    };
    const labels = { application: 'dq', ...options.labels };
    const body = {
      jobReference: { projectId, jobId, location },
      configuration: { dryRun, labels, query: { ...settings, ...query } },
    };
    const made = await api
      .call({ path: [projectId, 'jobs'], body, answer: job }, signal)
      .catch((error: unknown): Job => {
        if (!(error instanceof RequestError && error.status === 409 && error.message.includes(jobId)))
          throw error;
        // An earlier attempt arrived, and only its answer was lost. The message has the job's location.
        return { jobReference: { location: location ?? /:([\w-]+)\.dq_/.exec(error.message)?.[1] } };
      });
    const failure = failureOf(made);
    if (failure) throw failure;
    return made;
  }

  const getJob = ({ jobId, location }: Reference, signal: AbortSignal): Promise<Job> =>
    api.call({ path: [projectId, 'jobs', jobId], query: { location }, answer: job }, signal);

  function fetchPage(reference: Reference, signal: AbortSignal, pageToken?: string): Promise<Page> {
    const { jobId, location } = reference;
    const paging = { pageToken, maxResults: options.arraysize, timeoutMs: pollMs };
    const query = { ...paging, location, 'formatOptions.useInt64Timestamp': true };
    async function onFailure(error: unknown): Promise<void> {
      if (!(error instanceof RequestError && faultsOfEither.includes(error.reason))) return;
      const failure = failureOf(await getJob(reference, signal));
      if (failure) throw failure;
    }
    return api.call({ path: [projectId, 'queries', jobId], query, answer: results, onFailure }, signal);
  }

  /** Cancels a job that was abandoned, and learns its bill. Only a limit is worth waiting for a job to stop. */
  async function billOf(reference: Reference, charge: Charge, cancel: boolean): Promise<number | undefined> {
    const deadline = AbortSignal.timeout(maxTidyMs);
    if (cancel) {
      const path = [projectId, 'jobs', reference.jobId, 'cancel'];
      const query = { location: reference.location };
      await api.call({ path, query, body: {}, answer: z.unknown() }, deadline);
      if (!charge.allowance) return undefined;
    }
    for (;;) {
      const { status, statistics } = await getJob(reference, deadline);
      if (status?.state === 'DONE') {
        // BigQuery bills a query under a row access policy, but does not say how much.
        if (statistics?.rowLevelSecurityStatistics?.rowLevelSecurityApplied)
          return statistics.query?.totalBytesBilled || undefined;
        return statistics?.query?.totalBytesBilled ?? 0;
      }
      if (!charge.allowance) return undefined;
      await sleep(billPollMs, undefined, { signal: deadline });
    }
  }

  /** The bill is fetched while the rows are read. */
  function endCharge(inserting: Promise<Reference>, charge: Charge, cancel: boolean): void {
    const inserted = cancel ? abortable(inserting, AbortSignal.timeout(maxTidyMs)) : inserting;
    const done = inserted
      .then(
        (reference) => billOf(reference, charge, cancel),
        // A job that BigQuery turned down costs nothing. One whose answer was lost may be running.
        (error: unknown) => (error instanceof RequestError ? 0 : undefined),
      )
      .then(charge.end, () => charge.end(undefined))
      .finally(() => tidying.delete(done));
    tidying.add(done);
  }

  async function runJob(query: object, wanted: string | undefined, signal: AbortSignal): Promise<Finished> {
    signal.throwIfAborted();
    const charge = await meter.begin(options.max_bytes_scanned, signal);
    const { allowance } = charge;
    const isTighter = allowance && allowance.bytes < Number(options.maximum_bytes_billed ?? Infinity);
    const limited = isTighter ? { ...query, maximumBytesBilled: String(allowance.bytes) } : query;
    const jobId = newId();
    // Not tied to `signal`: cancelling needs the location, which only the answer has.
    const inserting = insert({ jobId, location: wanted }, limited, false, new AbortController().signal).then(
      (made) => ({ jobId, location: made.jobReference?.location ?? wanted }),
    );
    try {
      const reference = await abortable(inserting, signal);
      for (;;) {
        const firstPage = await fetchPage(reference, signal);
        if (firstPage.jobComplete) return { reference, firstPage };
      }
    } catch (error) {
      const isTooDear = error instanceof RequestError && error.reason === 'bytesBilledLimitExceeded';
      throw isTighter && isTooDear ? allowance.refusal : error;
    } finally {
      endCharge(inserting, charge, signal.aborted);
    }
  }

  function finish(query: object, { location, session }: Place, signal: AbortSignal): Promise<Finished> {
    const connectionProperties = session && [{ key: 'session_id', value: session }];
    return pRetry(() => runJob({ ...query, connectionProperties }, location, signal), {
      ...retrying,
      // A failed statement may have ended its session's transaction.
      retries: session ? 0 : maxNewJobs,
      shouldRetry: ({ error }) => error instanceof DeadJobError,
      signal,
    });
  }

  async function* run(query: string, place: Place, signal: AbortSignal): AsyncGenerator<Rows> {
    const { reference, firstPage } = await finish({ query }, place, signal);
    let page = firstPage;
    const columns = page.schema?.fields ?? [];
    const total = Number(page.totalRows ?? 0);
    for (let count = page.rows.length; ; count += page.rows.length) {
      // The next page travels while this one is read.
      const next = page.pageToken ? fetchPage(reference, signal, page.pageToken) : undefined;
      next?.catch(() => {});
      if (!next && count < total) throw new DqError('BigQuery sent only a part of the result. Run again.');
      yield { columns: columns.map(({ name }) => name), rows: page.rows.map((row) => cellsOf(row, columns)) };
      if (!next) return;
      page = await next;
    }
  }

  return {
    dryRun: (query, signal) =>
      insert({ jobId: newId(), location: options.location }, { query }, true, signal),
    pages: (query, signal, { location = options.location, session } = {}) =>
      run(query, { location, session }, signal),
    async openSession(query, signal, location) {
      const { reference } = await finish({ query, createSession: true }, { location }, signal);
      const { statistics } = await getJob(reference, signal);
      if (!statistics?.sessionInfo)
        throw new DqError('BigQuery did not open a session, so nothing was written.');
      return { location, session: statistics.sessionInfo.sessionId };
    },
    settle: async () => void (await Promise.all(tidying)),
  };
}

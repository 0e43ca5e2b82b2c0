import { type ConnectContext, type Connection, DqError, type Rows } from '@dq/core';
import { createMeter, fromPages, withIdentities } from '@dq/core/connector';
import { openApi } from './api.js';
import { createCatalog } from './catalog.js';
import { dialect } from './dialect.js';
import { createJobs, type Jobs } from './jobs.js';
import type { Options } from './options.js';

const maxRollbackMs = 10_000;

const isDefinition = (statement: string): boolean => /^\s*(create|alter|drop)\b/i.test(statement);

/** BigQuery has no read-only sessions and runs whole scripts, so it is asked what a doubtful statement is. */
async function* read(jobs: Jobs, statement: string, signal: AbortSignal): AsyncGenerator<Rows> {
  if (!/^[\s(]*(select|with)\b/i.test(statement) || /;|\|>/.test(statement)) {
    const { statistics } = await jobs.dryRun(statement, signal);
    if (statistics?.query?.statementType !== 'SELECT')
      throw new DqError('This connection is read-only: it runs one SELECT at a time.');
  }
  yield* jobs.pages(statement, signal);
}

/** Uses a session, because a script would have to fit in the limit on one statement's length. */
async function transact(jobs: Jobs, statements: string[], signal: AbortSignal): Promise<void> {
  const [first, second] = statements;
  if (first === undefined) return;
  if (second === undefined) return void (await jobs.pages(first, signal).next());
  // A session must be in the location of the tables.
  const { jobReference } = await jobs.dryRun(first, signal);
  const session = await jobs.openSession('BEGIN TRANSACTION', signal, jobReference?.location);
  try {
    for (const statement of [...statements, 'COMMIT TRANSACTION'])
      await jobs.pages(statement, signal, session).next();
  } finally {
    // This rolls back what is not committed.
    await jobs
      .pages('CALL BQ.ABORT_SESSION()', AbortSignal.timeout(maxRollbackMs), session)
      .next()
      .catch(() => {});
  }
}

/** A transaction cannot hold DDL, so each run of other statements between two of them is one. */
async function write(jobs: Jobs, statements: string[], signal: AbortSignal): Promise<void> {
  const pending: string[] = [];
  for (const statement of statements) {
    if (isDefinition(statement)) {
      await transact(jobs, pending.splice(0), signal);
      await jobs.pages(statement, signal).next();
    } else pending.push(statement);
  }
  await transact(jobs, pending, signal);
}

export async function connect(options: Options, context: ConnectContext): Promise<Connection> {
  const api = await openApi(options, context);
  const jobs = createJobs(api, options, context.meter ?? createMeter());
  // Bad credentials, a missing project and a missing role all fail here, at no cost.
  await jobs.dryRun('SELECT 1', context.signal);
  const home = [api.project, options.dataset].filter(Boolean).join('.');
  return {
    origin: { engine: 'BigQuery', database: home },
    warehouse: true,
    ...fromPages((statement: string, signal: AbortSignal) => read(jobs, statement, signal)),
    async estimateBytes(statement, signal) {
      const { query, rowLevelSecurityStatistics } = (await jobs.dryRun(statement, signal)).statistics ?? {};
      // A row policy hides the figure, and the size of an external table is not known.
      const isKnown =
        !rowLevelSecurityStatistics?.rowLevelSecurityApplied &&
        !['UNKNOWN', 'LOWER_BOUND'].includes(query?.totalBytesProcessedAccuracy ?? '');
      return isKnown ? query?.totalBytesProcessed : undefined;
    },
    async write(statements, signal) {
      if (!context.writable) throw new DqError('This connection is read-only.');
      await write(jobs, statements, signal);
    },
    close: jobs.settle,
    ...withIdentities(createCatalog(api, jobs, options), dialect, ['BigQuery', options.endpoint], home),
  };
}

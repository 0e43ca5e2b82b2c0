import { createWriteStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join, parse, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import pLimit from 'p-limit';
import { present } from '../../connectors/catalog.js';
import type { FailingRows } from '../../contracts/check.js';
import type { RowStream } from '../../contracts/connector.js';
import type { Result } from '../../contracts/result.js';
import type { Split } from '../../contracts/split.js';
import { redactError } from '../../redaction/outcome.js';
import type { Suite, SuiteTable } from '../../suite/types.js';
import { DqError, messageOf } from '../../support/errors.js';
import { createScratch, removeOutput, requireWritable } from '../../support/files.js';
import { redact } from '../../support/secrets.js';
import type { Job } from '../job.js';
import { outputPath } from '../outputs.js';
import type { RunContext } from '../table-run.js';
import { planPass, readSaved } from './pass.js';

/** Writes the good and the bad rows of a run's tables. */
export interface Splitter {
  /** A path for a check that wants one before it lists its failing rows. Nothing reads it. */
  unusedPath(): string;
  /** Keeps a check's failing rows until its table is split, and gives them back unread. */
  keep(job: Job, rows: RowStream, failing?: FailingRows): Promise<RowStream>;
  write(entry: SuiteTable, jobs: Job[], context: RunContext): Promise<void>;
  written: Split[];
  /** An `error` for each table that was not split. */
  failures: Result[];
  close(): void;
}

/** `orders` for `orders` and `exports/orders.csv`, and `sales.orders` for a table in a schema. */
function stemOf(table: string): string {
  const stem = table.replaceAll('"', '').replace(/\.(csv|tsv|txt|parquet|jsonl?|ndjson)(\.gz)?$/i, '');
  return stem.replace(/[^\p{L}\p{N}_.-]+/gu, '-').replace(/^[.-]+/, '') || 'table';
}

/** The name of an entry's table, before it is opened. A connection's only table is likely named after its path. */
function likelyName({ table, query, connection }: SuiteTable, suite: Suite): string {
  if (table || query) return table ?? 'query';
  const path: unknown = Reflect.get(Object(suite.connections.get(connection)?.options), 'path');
  return typeof path === 'string' ? basename(path) : connection;
}

/** Gives each name to one table, and removes what an earlier run left under it, lest that pass for this run's. */
function createClaims(
  suites: Suite[],
  folder: string,
): (entry: SuiteTable, table: string) => Promise<string> {
  const owners = new Map<string, SuiteTable>();
  return async (entry, table) => {
    const stem = stemOf(table);
    const owner = owners.get(stem.toLowerCase());
    if (owner === entry) return stem;
    if (owner) {
      throw new DqError(
        `Two tables would be split into ${stem}.good. List a table's checks in one entry, or split each in a run of its own.`,
      );
    }
    owners.set(stem.toLowerCase(), entry);
    const names = [`${stem}.good`, `${stem}.bad`];
    const files = (await readdir(folder)).filter((file) => names.includes(parse(file).name));
    const earlier = files.map((file) => join(folder, file));
    for (const path of earlier) for (const suite of suites) await outputPath(suite, path);
    for (const path of earlier) await removeOutput(path);
    return stem;
  };
}

/** The id of the result that says why a table was not split, from that of its first check. */
export const splitId = (id: string): string => `${id}-split`;

function failureOf({ id, connection, table, scope, tags, owner }: Result, message: string): Result {
  const empty = { columns: [], details: {}, findings: [], outputs: [], statements: [], sql: [] };
  const verdict = { status: 'error', message, measure: null, threshold: null } as const;
  const whole = { ...scope, notes: [] };
  return {
    id: splitId(id),
    check: 'split',
    name: 'split',
    connection,
    table,
    tags,
    owner,
    scope: whole,
    ...verdict,
    ...empty,
  };
}

export async function openSplitter(suites: Suite[], given: string): Promise<Splitter> {
  if (!given) throw new DqError('split needs a folder, such as clean.');
  const folder = resolve(given);
  await requireWritable(join(folder, 'TABLE.good'));
  const claim = createClaims(suites, folder);
  for (const suite of suites) {
    for (const entry of suite.tables) if (entry.checks.length) await claim(entry, likelyName(entry, suite));
  }
  const scratch = createScratch();
  const written: Split[] = [];
  const failures: Result[] = [];
  // Each split has a memory limit of its own.
  const oneAtATime = pLimit(1);

  async function split(entry: SuiteTable, jobs: Job[], { suite, signal }: RunContext): Promise<Split> {
    const { connection, table } = present(jobs[0]).result;
    const stem = await claim(entry, entry.table ?? table);
    const pass = await planPass(jobs);
    const pathOf = (part: string): Promise<string> =>
      outputPath(suite, join(folder, `${stem}.${part}${pass.files?.extension ?? '.parquet'}`));
    const paths = { good: await pathOf('good'), bad: await pathOf('bad') };
    // Core has no driver, so the connector of files does the writing.
    const writer = await suite.plugins.get('connector', 'files');
    if (!writer.splitRows) throw new DqError(`The connector ${writer.type} cannot split a table.`);
    return { connection, table, paths, ...(await writer.splitRows({ ...pass, paths }, signal)) };
  }

  return {
    written,
    failures,
    close: scratch.remove,
    unusedPath: () => scratch.path('.jsonl'),
    async keep(job, rows, failing) {
      if (failing?.where) {
        job.failedRows = { where: failing.where };
        return rows;
      }
      const path = scratch.path();
      await pipeline(rows.lines, createWriteStream(path));
      job.failedRows = { columns: rows.columns, path };
      return { columns: rows.columns, lines: readSaved(path) };
    },
    async write(entry, jobs, context) {
      const { result, check, tables = [] } = present(jobs[0]);
      try {
        written.push(await oneAtATime(split, entry, jobs, context));
      } catch (error) {
        const reason = context.redacting ? redactError(error, entry, check, tables) : messageOf(error);
        failures.push(failureOf(result, redact(`The table was not split: ${reason}`, context.suite.secrets)));
      }
    },
  };
}

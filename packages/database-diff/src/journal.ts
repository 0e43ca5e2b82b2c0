import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { completeFinding, type Result, type Scope, type SuiteInput, z } from '@dq/core';
import type { Checkpoints } from '@dq/core/check';
import type { RunOptions, Suite, SuiteTable } from '@dq/core/host';
import { findSecrets, isSecretKey, redact, replaceUrlSecrets, withoutSecrets } from '@dq/core/support';
import { openCheckpoints, openJournalFile } from './journal-file.js';
import { scriptOf } from './repairs.js';
import { digest, isUnchanged, stateOf, stateSchema } from './state.js';
import { structureChecks } from './structure.js';

/** A line of the journal: one finished table. Those of 0.1.0 have no `state`, and their results no `statements` or `scope`. */
const entrySchema = z.object({
  format: z.literal(1),
  table: z.string(),
  at: z.string(),
  state: stateSchema.optional(),
  /** A digest of the connections' options, which a saved name does not show. */
  settings: z.string().optional(),
  results: z.array(z.custom<Omit<Result, 'outputs' | 'statements' | 'scope'> & Partial<Result>>()),
});
type Entry = z.infer<typeof entrySchema>;

const writtenSchema = z.object({ checks: z.array(z.object({ shard: z.string().optional() })) });

const shardOf = ([first]: Suite['tables']): string | undefined =>
  writtenSchema.safeParse(first?.written).data?.checks.at(-1)?.shard;

/** Each comparison has its own file, by folder, connections and shard. */
function journalPath({ connections }: SuiteInput, { folder, tables }: Suite, env: NodeJS.ProcessEnv): string {
  const written = JSON.stringify(withoutSecrets({ connections }).suite);
  // The variables that a connection names, or that drivers read, decide which database it is.
  const named = [...written.matchAll(/\$\{(\w+)\}/g)].map(([, name = '']) => name);
  const variables = [
    ...named.filter((name) => !isSecretKey(name)).map((name) => env[name]),
    ...['PGHOST', 'PGPORT', 'PGDATABASE'].map((name) => process.env[name]),
  ].map((value = '') => replaceUrlSecrets(value, () => ''));
  const identity = digest([folder, written, variables, shardOf(tables)]);
  return join(
    process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'),
    'dq',
    'resume',
    `${identity}.jsonl`,
  );
}

/** A password may be another in the next run, and its digest could give it away. */
function settingsOf({ connections }: Suite): string {
  const options = [...connections.values()].map((connection) => connection.options);
  const secrets = findSecrets(options);
  return digest(
    JSON.stringify(options, (_, value) => (typeof value === 'string' ? redact(value, secrets) : value)),
  );
}

const filesSchema = z.object({ accept: z.string().optional(), keys_from: z.string().optional() });

/** Knows a table by its checks, and by the files of accepted differences and of keys that they read. */
function tableDigest({ written, checks }: SuiteTable, folder: string): string {
  const files = checks
    .flatMap(({ options }) => Object.values(filesSchema.safeParse(options).data ?? {}))
    .flatMap((path) => (path ? fileDigest(resolve(folder, path)) : []));
  return digest(files.length > 0 ? [written, files] : written);
}

/** The check reports a file that cannot be read. */
function fileDigest(path: string): string {
  try {
    return digest(readFileSync(path, 'latin1'));
  } catch {
    return 'unread';
  }
}

/** Whether a result rested on an accepted difference whose date has passed since. That date is in UTC. */
const hasLapsed = ({ details: { accepted_until: until } }: Entry['results'][number]): boolean =>
  typeof until === 'string' && until < new Date().toISOString().replace('T', ' ');

const withoutRowValues = ({ outputs: _, findings, ...result }: Result): Entry['results'][number] => ({
  ...result,
  findings: findings.filter(({ row_values }) => row_values === false),
});

function keptScope(at: string, { connections, task_ts, notes }: Scope): Scope {
  const text = `kept from an earlier run, taken at ${at}`;
  return { connections, task_ts, notes: [...notes, { kind: 'leniency', name: 'resume', text }] };
}

const keptResults = ({ at, results }: Entry): Result[] =>
  results.map((result) => ({
    ...result,
    message: `${result.message} Taken at ${at}, by an earlier run.`,
    details: { ...result.details, taken_at: at },
    findings: result.findings.map((finding) => completeFinding({ ...finding, row_values: false })),
    statements: result.statements ?? [],
    scope: keptScope(at, result.scope ?? { connections: [], task_ts: at, notes: [] }),
    outputs: [],
  }));

export interface ResumeOptions {
  resume?: boolean;
  dryRun?: boolean;
  env?: NodeJS.ProcessEnv;
  /** Hears how many tables were finished, and which of those have changed. */
  note?(line: string): void;
  /** Hears why the journal could not be written. That costs only the chance to resume. */
  log?(line: string): void;
}

/** The finished ranges of one check have a file of their own, which any change of its options leaves behind. */
export function openRanges(
  input: SuiteInput,
  suite: Suite,
  { table, check }: { table: SuiteTable; check: SuiteTable['checks'][number] },
  options: ResumeOptions,
): Checkpoints {
  const name = digest([tableDigest(table, suite.folder), table.checks.indexOf(check)]);
  const path = journalPath(input, suite, options.env ?? process.env);
  return openCheckpoints(path.replace(/jsonl$/, `${name}.jsonl`), options);
}

export function openJournal(
  input: SuiteInput,
  suite: Suite,
  { resume, env = process.env, note, log }: ResumeOptions,
): Pick<RunOptions, 'earlier' | 'onTable'> & { remove(): void } {
  const path = journalPath(input, suite, env);
  const { entries, append, remove } = openJournalFile(path, entrySchema, { resume, log });
  const settings = settingsOf(suite);
  const alike = entries.filter((entry) => (entry.settings ?? settings) === settings);
  const finished = new Map(alike.map((entry) => [entry.table, entry]));
  const resumable = suite.tables.filter(
    ({ checks }) => !checks.some(({ check }) => structureChecks.includes(check.type)),
  );
  const digests = new Map(resumable.map((table) => [table, tableDigest(table, suite.folder)]));
  const kept = [...digests.values()].filter((table) => finished.has(table));
  const isRepair = resumable.some(({ checks }) => checks.some(scriptOf));
  if (resume && isRepair) note?.('A repair needs the differing rows, so finished tables are compared again.');
  else if (resume) note?.(`Resuming: ${kept.length} of ${resumable.length} tables are finished.`);

  return {
    remove,
    async earlier(table, open) {
      const entry = finished.get(digests.get(table) ?? '');
      if (!entry || entry.results.some(hasLapsed)) return undefined;
      if (await isUnchanged(table, entry, open)) return keptResults(entry);
      note?.(`${table.table} has changed since it was compared, so it is compared again.`);
      return undefined;
    },
    async onTable(table, results, open) {
      if (!digests.has(table)) return;
      if (results.some(({ status }) => status === 'error' || status === 'skipped')) return;
      const at = new Date().toISOString();
      const state = await stateOf(table, results, open).catch(() => undefined);
      if (!state) return;
      append({ table: digests.get(table), at, state, settings, results: results.map(withoutRowValues) });
    },
  };
}

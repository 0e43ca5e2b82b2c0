import { createHash } from 'node:crypto';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { isSecretKey, type Result, replaceUrlSecrets, type SuiteInput, withoutSecrets, z } from '@dq/core';
import type { TableInput } from './suite.js';

/** Remembers the tables that a comparison has finished, a line each, until it has finished them all. */
export interface Journal {
  /** The results of a table that an earlier run finished, marked with when they were taken. */
  finished(table: TableInput): Result[] | undefined;
  record(result: Result): void;
  remove(): void;
}

const line = z.object({
  format: z.literal(1),
  table: z.string(),
  at: z.string(),
  results: z.array(z.custom<Result>()),
});
const digest = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);

/** Findings that hold no row values. The others are never stored. */
const storable = ['Row counts', 'Table differences', 'Column differences', 'Type mismatches'];

function readLines(path: string): z.infer<typeof line>[] {
  return (existsSync(path) ? readFileSync(path, 'utf8').split('\n') : []).flatMap((text) => {
    try {
      return line.parse(JSON.parse(text));
    } catch {
      // A run that was killed may have left half a line.
      return [];
    }
  });
}

/** A table counts as finished only under the same connections and the same options. */
export function openJournal(suite: SuiteInput, resume: boolean): Journal {
  const { connections, tables = [] } = suite;
  const written = JSON.stringify(withoutSecrets({ connections }).suite);
  // The variables that a connection names, or that drivers read, decide which database it is.
  const names = [...written.matchAll(/\$\{(\w+)\}/g)]
    .map(([, name = '']) => name)
    .concat('PGHOST', 'PGPORT', 'PGDATABASE');
  const variables = names
    .filter((name) => !isSecretKey(name))
    .map((name) => replaceUrlSecrets(process.env[name] ?? '', () => ''));
  const shard = tables[0]?.checks.at(-1)?.shard;
  const identity = digest([process.cwd(), written, variables, shard]);
  const folder = process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state');
  const path = join(folder, 'dq', 'resume', `${identity}.jsonl`);
  // Being unable to keep a journal costs only the chance to resume.
  const quietly = (work: () => void): void => {
    try {
      work();
    } catch {}
  };
  let file: number | undefined;
  const remove = (): void =>
    quietly(() => {
      if (file !== undefined) closeSync(file);
      rmSync(path, { force: true });
    });
  if (!resume) remove();
  const earlier = new Map(readLines(resume ? path : '').map((entry) => [entry.table, entry]));
  const pending = new Map<string, { table: TableInput; results: Result[] }>();
  for (const table of tables) {
    const place = [table.connection, table.table, table.checks[0]?.target?.table].join('\0');
    pending.set(place, { table, results: [] });
  }
  return {
    remove,
    finished(table) {
      const { at = '', results } = earlier.get(digest(table)) ?? {};
      return results?.map((result) => ({
        ...result,
        message: `${result.message} Taken at ${at}, by an earlier run.`,
        details: { ...result.details, taken_at: at },
      }));
    },
    record(result) {
      const entry = pending.get([result.connection, result.table, result.target?.table].join('\0'));
      if (!entry || result.status === 'error' || result.status === 'skipped') return;
      entry.results.push({
        ...result,
        findings: result.findings.filter(({ title }) => storable.includes(title)),
      });
      if (entry.results.length < entry.table.checks.length) return;
      const finished = {
        format: 1,
        table: digest(entry.table),
        at: new Date().toISOString(),
        results: entry.results,
      };
      quietly(() => {
        if (file === undefined) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
        file ??= openSync(path, 'a', 0o600);
        writeSync(file, `\n${JSON.stringify(finished)}`);
      });
    },
  };
}

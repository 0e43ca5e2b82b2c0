import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from '@dq/core';
import type { Checkpoints } from '@dq/core/check';
import { messageOf } from '@dq/core/support';

export interface JournalFile<Entry> {
  /** What an interrupted run left. */
  entries: Entry[];
  append(entry: object): void;
  remove(): void;
}

interface Keeping {
  resume?: boolean;
  log?(line: string): void;
}

function readEntries<Entry>(path: string, schema: z.ZodType<Entry>): Entry[] {
  return (existsSync(path) ? readFileSync(path, 'utf8').split('\n') : []).flatMap((text) => {
    try {
      return [schema.parse(JSON.parse(text))];
    } catch {
      // A run that was killed may have left half a line.
      return [];
    }
  });
}

/** A file of JSON lines. It starts empty unless the run resumes. A failed write costs only the chance to resume. */
export function openJournalFile<Entry>(
  path: string,
  schema: z.ZodType<Entry>,
  { resume, log }: Keeping,
): JournalFile<Entry> {
  const attempt = (work: () => void): void => {
    try {
      work();
    } catch (error) {
      log?.(`The journal for resuming was not kept: ${messageOf(error)}`);
    }
  };
  const remove = (): void => attempt(() => rmSync(path, { force: true }));
  if (!resume) remove();
  let hasFolder = false;
  return {
    entries: resume ? readEntries(path, schema) : [],
    remove,
    append: (entry) =>
      attempt(() => {
        if (!hasFolder) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
        hasFolder = true;
        appendFileSync(path, `\n${JSON.stringify({ format: 1, ...entry })}`, { mode: 0o600 });
      }),
  };
}

/** A range that was equal. Without `rows`, it takes back an earlier line. */
const rangeSchema = z.object({
  format: z.literal(1),
  range: z.string(),
  at: z.string(),
  rows: z.number().optional(),
  marks: z.array(z.string().nullable()).optional(),
});

export function openCheckpoints(path: string, keeping: Keeping): Checkpoints {
  const file = openJournalFile(path, rangeSchema, keeping);
  const earlier = new Map(file.entries.map((entry) => [entry.range, entry]));
  return {
    earlier(range) {
      const entry = earlier.get(range);
      return entry?.rows === undefined ? undefined : { rows: entry.rows, at: entry.at, marks: entry.marks };
    },
    keep: (range, rows, marks) => file.append({ range, at: new Date().toISOString(), rows, marks }),
    drop(range) {
      earlier.delete(range);
      file.append({ range, at: new Date().toISOString() });
    },
    clear: file.remove,
  };
}

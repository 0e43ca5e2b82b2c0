import { resolve } from 'node:path';
import { type CheckContext, type Database, DqError } from '@dq/core';
import { requireWritable } from '@dq/core/support';
import type { Both } from '@dq/equality';
import type { WantedKey } from '../judge/listed.js';
import { compareKeys } from '../keys/compare.js';
import type { DifferenceKind } from '../outputs.js';
import type { RowComparison } from '../rows/compare.js';
import type { RowsOptions } from '../rows/options.js';
import { keyColumns, type RowsPlan } from '../rows/plan.js';
import { belongsTo, choosesKeys, covers, namesQuery, namesRows } from './entries.js';
import { type Entry, readEntries } from './file.js';
import { type Fate, type Match, matchEntries } from './match.js';
import { saveAccepted } from './save.js';

/** What a file of accepted differences did to one comparison. */
export interface Acceptance {
  counts: Record<DifferenceKind, number>;
  /** The accepted rows that only one side has, in the whole tables, even if only some keys were compared. */
  excused: Both<number>;
  /** The same, among the rows that a sample was drawn from. */
  excusedInPopulation: Both<number>;
  /** The differences that were let through. */
  taken: Entry[];
  stale: { entry: Entry; fate: Exclude<Fate, 'applies'> }[];
  /** The tables that the file names and the source lacks. */
  goneTables: string[];
}

export interface Accepted {
  accepted?: Acceptance;
  /** The rows that `save_accepted` wrote. */
  saved?: number;
}

interface AcceptedFile {
  entries: Entry[];
  goneTables: string[];
}

async function isGone(database: Database, table: string): Promise<boolean> {
  try {
    await database.open({ table });
    return false;
  } catch (error) {
    return error instanceof Error && 'code' in error && error.code === 'NO_TABLE';
  }
}

async function readAccepted(path: string, mayBeNew: boolean, { table }: CheckContext): Promise<AcceptedFile> {
  const entries = (await readEntries(path)) ?? (mayBeNew ? [] : undefined);
  if (!entries)
    throw new DqError(`There is no file ${path} of accepted differences. Write it with save_accepted.`);
  const others = [...new Set(entries.map((entry) => entry.table))].filter(
    (name) => name !== table.name && !namesQuery(name),
  );
  const gone = await Promise.all(others.map((name) => isGone(table.database, name)));
  return { entries, goneTables: others.filter((_, i) => gone[i]) };
}

/** A run reads each file once, before it saves anything there. A database lasts one run. */
const readInRun = new WeakMap<Database, Map<string, Promise<AcceptedFile>>>();

function readOnce(path: string, mayBeNew: boolean, context: CheckContext): Promise<AcceptedFile> {
  const files = readInRun.get(context.table.database) ?? new Map<string, Promise<AcceptedFile>>();
  readInRun.set(context.table.database, files);
  const file = files.get(path) ?? readAccepted(path, mayBeNew, context);
  files.set(path, file);
  return file;
}

const oneSided = ({ counts }: Match): Both<number> => ({
  source: counts.only_source,
  target: counts.only_target,
});

/** Looks up the accepted rows that explain a gap between the tables' counts. A sample holds only some of them. */
async function lookUpOneSided(
  plan: RowsPlan,
  entries: Entry[],
  context: CheckContext,
): Promise<Match | undefined> {
  const wanted = entries.flatMap(({ kind, key }): WantedKey[] => {
    const cells = keyColumns(plan).map(({ name }) => key[name] ?? null);
    return kind === 'changed'
      ? []
      : [{ side: kind === 'only_source' ? 'source' : 'target', spellings: [cells] }];
  });
  if (wanted.length === 0 || !namesRows(plan)) return undefined;
  const { differences } = (await compareKeys(plan, wanted, context)).comparison;
  return matchEntries(plan, differences, entries, context.taskTs).finally(() => differences.close());
}

async function accept(
  plan: RowsPlan,
  { differences }: RowComparison,
  file: AcceptedFile,
  options: RowsOptions,
  context: CheckContext,
): Promise<Acceptance> {
  const entries = file.entries.filter((entry) => belongsTo(plan, entry));
  const match = await matchEntries(plan, differences, entries, context.taskTs);
  if (match.copiesLeft.size > 0) await differences.remove([...match.copiesLeft.keys()], match.copiesLeft);
  const whole = (choosesKeys(options) && (await lookUpOneSided(plan, entries, context))) || match;
  const stale = [...match.fates].flatMap(([entry, fate]) =>
    fate === 'applies' || (fate === 'unmet' && !covers(plan, options, entry)) ? [] : { entry, fate },
  );
  return {
    counts: match.counts,
    excused: oneSided(whole),
    excusedInPopulation: oneSided(options.shard ? match : whole),
    taken: match.taken,
    stale,
    goneTables: file.goneTables,
  };
}

type Step = (plan: RowsPlan, comparison: RowComparison) => Promise<RowComparison & Accepted>;

/**
 * Opens the files of `accept` and `save_accepted`, so that a mistake in one shows before any row is read. `apply`
 * takes the accepted rows out of a comparison's differences, and `save` writes them with those that are left.
 */
export async function openAccepted(
  options: RowsOptions,
  context: CheckContext,
): Promise<{ apply: Step; save: Step }> {
  const savePath = options.save_accepted && (await context.outputPath(options.save_accepted));
  const path = options.accept && resolve(context.folder, options.accept);
  const file = path ? await readOnce(path, path === savePath, context) : undefined;
  if (savePath) {
    await requireWritable(savePath);
    await readOnce(savePath, true, context);
  }
  return {
    apply: async (plan, comparison) =>
      file ? { ...comparison, accepted: await accept(plan, comparison, file, options, context) } : comparison,
    save: async (plan, comparison) =>
      savePath
        ? { ...comparison, saved: await saveAccepted(plan, comparison, options, savePath) }
        : comparison,
  };
}

import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Result, Run, TrendPoint } from '../contracts/result.js';
import { ruleOf } from '../run/series.js';
import { looksLikeNumber } from '../suite/fields.js';
import { GoneError } from '../suite/gone.js';
import type { FormerSeries } from '../suite/series.js';
import type { Suite } from '../suite/types.js';
import { looksLikeInstant, parseInstant } from '../support/instants.js';
import { audienceOf } from './audience.js';
import { groupsSchema, numberOf, statusSchema, storeGroups } from './groups.js';
import { type Access, type Store, withStore } from './store.js';

const optionalText = z.string().optional();
const unitSchema = z.enum(['rows', 'share', 'seconds', 'time']);
const measureSchema = z.string().refine(looksLikeNumber).nullable();

const entrySchema = z.object({
  series: z.string(),
  named: optionalText,
  limits: optionalText,
  audience: optionalText,
  rule: optionalText,
  /** The table or the columns for want of which it failed. */
  gone: z.array(z.object({ match: z.string(), name: z.string() })).optional(),
  table: z.string(),
  qualifier: optionalText,
  /** The hosts, databases or paths, for people. */
  source: optionalText,
  check: z.string(),
  name: z.string(),
  columns: z.array(z.string()),
  tags: z.array(z.string()).optional(),
  owner: optionalText,
  time_filter: optionalText,
  status: statusSchema,
  measure: measureSchema,
  threshold: optionalText,
  unit: unitSchema.optional(),
  groups: groupsSchema.optional(),
});

/** The tables or columns that a pattern matched in a run, and the usual ones that it did not. */
const matchSchema = z.object({
  id: z.string(),
  found: z.array(z.string()),
  missed: z.array(z.object({ name: z.string(), since: z.string() })),
});

export type Match = z.output<typeof matchSchema>;

const matchesSchema = z.object({ format: z.literal(1), matches: z.array(matchSchema) });

const recordSchema = z.object({
  format: z.literal(1),
  task_ts: z.string(),
  /** Set where nobody was alerted: in a backfill, or because the alert could not be sent. */
  silent: z.boolean().optional(),
  results: z.array(entrySchema),
  /** Stands for `results` where they have many groups: their JSON, in Brotli and then Base64. */
  packed: optionalText,
});

/** What history keeps of a result: no message, details or findings, which might hold a row's values. */
export type HistoryEntry = z.output<typeof entrySchema> & { at: string; silent?: boolean };

/** Says which series took over the points of an id: one of 0.1.0, or its own before it had a name. */
export interface Adoption extends FormerSeries {
  series: string;
  named?: string;
}

const noteSchemas = {
  adopted: z.object({
    id: z.string(),
    last: optionalText,
    beyond: optionalText,
    series: z.string(),
    named: optionalText,
  }),
  /** A failed point that the user takes as normal. `group` is an id. What has gone is a `group` of its match. */
  accepted: z.object({
    series: z.string(),
    named: optionalText,
    group: optionalText,
    at: z.string(),
    measure: measureSchema,
  }),
};

export type Acceptance = z.output<typeof noteSchemas.accepted>;

/** Sorts as time does. A run's name starts with that of its `task_ts`. */
export const stamp = (canonical: string): string => canonical.replace(/\D/g, '').padEnd(23, '0').slice(0, 23);

export const isRun = (name: string): boolean => /^\d{23}-.*\.json$/.test(name);

const startOf = (run: string): string => run.slice(run.indexOf('-'));

/** Sorts the names of runs by when they started. */
export const byStart = (a: string, b: string): number => (startOf(a) < startOf(b) ? -1 : 1);

export const isNote = (name: string): boolean => /^(adopted|accepted)\b.*\.json$/.test(name);

/** What is not a whole record of its format is passed over. */
function parse<T>(schema: z.ZodType<T>, read: () => string): T | undefined {
  try {
    return schema.parse(JSON.parse(read()));
  } catch {
    return undefined;
  }
}

async function unpack(packed: string): Promise<z.output<typeof entrySchema>[]> {
  const { brotliDecompressSync } = await import('node:zlib');
  return parse(z.array(entrySchema), () => String(brotliDecompressSync(Buffer.from(packed, 'base64')))) ?? [];
}

export async function readRun(store: Store, name: string): Promise<HistoryEntry[]> {
  const text = await store.read(name);
  const record = parse(recordSchema, () => text);
  if (!record) return [];
  const results = record.packed ? await unpack(record.packed) : record.results;
  return results.map((result) => ({ ...result, at: record.task_ts, silent: record.silent }));
}

export async function readMatches(store: Store, name: string): Promise<Match[]> {
  const text = await store.read(name);
  return parse(matchesSchema, () => text)?.matches ?? [];
}

/** The newest first. */
async function readNotes<T>(store: Store, names: string[], kind: string, schema: z.ZodType<T>): Promise<T[]> {
  const notes: T[][] = [];
  for (const name of names.filter((each) => isNote(each) && each.startsWith(kind))) {
    const text = await store.read(name);
    notes.unshift(parse(z.array(schema), () => text) ?? []);
  }
  return notes.flat();
}

export interface Contents {
  /** The names of the runs, oldest first. */
  runs: string[];
  adoptions: Adoption[];
  acceptances: Acceptance[];
}

export async function readContents(store: Store): Promise<Contents> {
  const names = await store.list();
  return {
    runs: names.filter(isRun),
    adoptions: await readNotes(store, names, 'adopted', noteSchemas.adopted),
    acceptances: await readNotes(store, names, 'accepted', noteSchemas.accepted),
  };
}

export function addNotes(
  store: Store,
  kind: keyof typeof noteSchemas,
  notes: Adoption[] | Acceptance[],
): Promise<void> {
  const time = new Date().toISOString().replace(/\D/g, '');
  return store.write(`${kind}-${time}-${randomUUID()}.json`, `${JSON.stringify(notes)}\n`);
}

/** A position says whose an entry is only in a run that had as many look-alikes as the suite has. */
export function isCertain({ last, beyond }: FormerSeries, ids: { has(id: string): boolean }): boolean {
  return last === undefined || beyond === undefined || (ids.has(last) && !ids.has(beyond));
}

export function unitOf({ tally, brief, details, measure, groups = [] }: Result): TrendPoint['unit'] {
  if (tally || brief?.rows) return 'share';
  const measures = [measure, ...groups.map((group) => group.measure)];
  if (measures.some((each) => each && looksLikeInstant(each))) return 'time';
  return unitSchema.safeParse((groups[0]?.details ?? details).unit).data;
}

const sourceOf = ({ scope }: Result): string =>
  scope.connections
    .map(({ host, database, path }) => path ?? [host, database].filter(Boolean).join('/'))
    .join(', ');

const minPackedLength = 50_000;

async function pack(results: z.input<typeof entrySchema>[]): Promise<object> {
  const json = results.some(({ groups }) => groups) ? JSON.stringify(results) : '';
  if (json.length < minPackedLength) return { results };
  const { brotliCompressSync, constants } = await import('node:zlib');
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5 };
  return { results: [], packed: brotliCompressSync(json, { params }).toString('base64') };
}

/** A `silent` run is one that nobody was alerted to, so no later run takes its statuses as `previous`. */
export async function saveHistory(
  run: Run,
  suite: Suite,
  { silent, ...access }: Access & { silent?: boolean },
): Promise<void> {
  const { id, started_at, task_ts = started_at } = run;
  const checks = new Map(
    suite.tables.flatMap(({ checks: own, failure }) =>
      own.map((check) => [check.id, { ...check, failure: failure ?? check.failure }]),
    ),
  );
  const results = run.results.flatMap((result) => {
    const { series, table, qualifier, check, name, columns, tags, owner, time_filter, status } = result;
    if (!series) return [];
    const own = checks.get(result.id);
    const { named, limits } = own?.series ?? {};
    const rule = own && ruleOf(own, result, suite);
    const gone = own?.failure instanceof GoneError ? own.failure.gone : undefined;
    const shown = {
      table,
      qualifier,
      source: sourceOf(result),
      check,
      name,
      columns,
      tags,
      owner,
      time_filter,
    };
    const groups = storeGroups(result.groups);
    const judged = { status, measure: numberOf(result), threshold: result.threshold ?? undefined };
    const audience = audienceOf(suite, result, run.fail_on);
    return { series, named, limits, audience, rule, gone, ...shown, ...judged, unit: unitOf(result), groups };
  });
  if (results.length === 0) return;
  const name = `${stamp(parseInstant(task_ts) ?? task_ts)}-${started_at.replace(/\D/g, '')}-${id}.json`;
  const record = {
    format: 1,
    id,
    task_ts,
    started_at,
    silent: silent || undefined,
    matches: suite.matches && [...new Map(suite.matches.map((match) => [match.id, match])).values()],
    ...(await pack(results)),
  };
  await withStore(suite, { ...access, writable: true }, (store) =>
    store.write(name, `${JSON.stringify(record)}\n`),
  );
}

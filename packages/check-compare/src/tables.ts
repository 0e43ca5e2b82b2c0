import {
  comparisonOutput,
  defineCheck,
  fields,
  namesNote,
  type Outcome,
  type ScopeNote,
  type Table,
  type TableEntry,
  task,
  z,
} from '@dq/core';
import { formatTableName, parseTableName, wildcardMatcher } from '@dq/core/support';
import { type Both, both } from '@dq/equality';
import { tableOutput } from './outputs.js';
import { named, pairByName } from './pairing.js';
import { isView } from './views.js';

const existsOptions = z.strictObject({
  /** A table of that name is another table's counterpart, and so does not count. */
  taken: fields.flag.default(false),
  /** The check stands for a table that nothing compares, so it fails even once that is on both sides. */
  unpaired: fields.flag.default(false),
  /** A table of the other side that may be this one under another name. */
  looks_like: z.string().optional(),
});

async function missingOutcome(table: Table, lookalike: string | undefined): Promise<Outcome> {
  const view = await isView(table);
  const place = `only in ${table.database.name}`;
  const hint = lookalike ? ` It looks like ${lookalike}: pair them with --map, or with to in a plan.` : '';
  const finding = { id: 'table_differences', title: 'Table differences', row_values: false, redundant: true };
  return {
    status: 'fail',
    message: `${view ? 'The view ' : ''}${table.name} is ${place}.${hint}`,
    findings: [{ ...finding, columns: ['status'], rows: [[place]] }],
    brief: { alone: true, view, reason: place + (hint && `.${hint}`) },
  };
}

const presentOutcome = (table: string, unpaired: boolean): Outcome =>
  unpaired
    ? {
        status: 'fail',
        message: `${table} is now on both sides, but nothing compares it. Save the suite again, or add a comparison.`,
      }
    : { status: 'pass', message: 'The table is on both sides.' };

export const tableExists = defineCheck({
  type: 'table_exists',
  description: 'The target has a table of exactly this name',
  compares: true,
  options: existsOptions,
  needsRows: () => false,
  async plan({ taken, unpaired, looks_like }, context) {
    const { name, database } = context.table;
    const target = await context.target().catch((error: unknown) => {
      if (error instanceof Error && 'code' in error && error.code === 'NO_TABLE') return undefined;
      throw error;
    });
    // A table is also found in another letter case, where it may be another table's counterpart.
    const found = target && parseTableName(target.name);
    const listed = (await target?.database.listTables(found?.slice(0, -1))) ?? [];
    const exists = !taken && listed.some((entry) => entry.name.at(-1) === found?.at(-1));
    const outputs = [
      tableOutput.of(exists ? {} : { onlyIn: database.name }),
      comparisonOutput.of({ level: 'tables' }),
    ];
    const outcome = exists ? presentOutcome(name, unpaired) : await missingOutcome(context.table, looks_like);
    return task({ measures: {}, judge: () => ({ ...outcome, outputs }) });
  },
});

export interface TableChoice {
  /** Patterns, in which `%` stands for any text. Each is tried on the whole name and on its last part. */
  include?: string[];
  /** Patterns to leave out, each with its reason. */
  skip?: { pattern: string; reason?: string }[];
  /** Pairs that names alone would not make. They need match no pattern of `include`. */
  mappings?: Both<string>[];
  /** Set when each side lists one schema, so that only the last part of a name counts. */
  withinSchemas?: boolean;
  /** Without them, a view is compared only where its counterpart is a table. */
  views?: boolean;
  onlyCommon?: boolean;
}

/** A pair, or a table without a counterpart. */
interface Candidate extends Partial<Both<TableEntry>> {
  mapped?: boolean;
}

const fullName = (entry: TableEntry): string => formatTableName(entry.name);
const lastPart = (entry: TableEntry): string => entry.name.at(-1) ?? '';
const entriesOf = ({ source, target }: Candidate): TableEntry[] => [source ?? [], target ?? []].flat();
const isViews = (candidate: Candidate): boolean => entriesOf(candidate).every(({ view }) => view);
const sizeOf = ({ source, target }: Both<TableEntry>): number =>
  Math.max(source.estimatedRows ?? 0, target.estimatedRows ?? 0);

function matcher(pattern: string): (candidate: Candidate) => boolean {
  const matches = wildcardMatcher(pattern, '%');
  return (candidate) =>
    entriesOf(candidate).some((entry) => matches(fullName(entry)) || matches(lastPart(entry)));
}

function findCandidates(
  listed: Both<TableEntry[]>,
  { mappings = [], withinSchemas }: TableChoice,
): Candidate[] {
  const unmapped = both((side) => {
    const mapped = new Set(
      mappings.flatMap((pair) => named(listed[side], pair[side], (entry) => [fullName(entry)])),
    );
    return listed[side].filter((entry) => !mapped.has(entry));
  });
  const { pairs, only } = pairByName(unmapped, withinSchemas ? lastPart : fullName);
  return [
    ...mappings.map((pair) => ({ ...both((side) => ({ name: parseTableName(pair[side]) })), mapped: true })),
    ...pairs.sort((a, b) => sizeOf(b) - sizeOf(a)),
    ...only.source.map((source) => ({ source })),
    ...only.target.map((target) => ({ target })),
  ];
}

function leftOutNotes(dropped: Candidate[], reason: string | undefined): ScopeNote[] {
  const namesOf = (some: Candidate[]): string[] =>
    some.flatMap((each) => entriesOf(each).slice(0, 1).map(fullName));
  return [
    ...namesNote('left_out', 'table', namesOf(dropped.filter((each) => !isViews(each))), reason),
    ...namesNote('left_out', 'view', namesOf(dropped.filter(isViews)), reason),
  ];
}

function namingNotes(kept: Candidate[]): ScopeNote[] {
  const spelledApart = (wanted: boolean): string[] =>
    kept.flatMap(({ source, target, mapped = false }) =>
      source && target && mapped === wanted && lastPart(source) !== lastPart(target)
        ? `${fullName(source)}=${fullName(target)}`
        : [],
    );
  return [
    ...namesNote('renamed', 'table', spelledApart(true)),
    ...namesNote('paired', 'table', spelledApart(false)),
  ];
}

/**
 * Pairs the tables of two databases, largest first. The scope names all that the choice leaves out.
 *
 * @example pairTables({ source: await old.listTables(), target: await copy.listTables() }, { views: false })
 */
export function pairTables(
  listed: Both<TableEntry[]>,
  choice: TableChoice,
): { pairs: Both<string>[]; only: Both<string[]>; scope: ScopeNote[] } {
  const all = findCandidates(listed, choice);
  const scope: ScopeNote[] = [];
  let kept = all;
  const leaveOut = (isDropped: (candidate: Candidate) => boolean, reason: string | undefined): void => {
    scope.push(...leftOutNotes(kept.filter(isDropped), reason));
    kept = kept.filter((candidate) => !isDropped(candidate));
  };

  const { include, skip = [], views = true, onlyCommon } = choice;
  for (const { pattern, reason } of skip) leaveOut(matcher(pattern), reason);
  const idle = skip.map(({ pattern }) => pattern).filter((pattern) => !all.some(matcher(pattern)));
  scope.push(...namesNote('unmatched', 'table', idle, 'the exclusion matched nothing'));
  const included = include?.map(matcher);
  if (included) leaveOut((each) => !each.mapped && !included.some((matches) => matches(each)), 'not chosen');
  if (!views) leaveOut(isViews, undefined);
  if (onlyCommon) {
    leaveOut(({ target }) => !target, 'only in the source');
    leaveOut(({ source }) => !source, 'only in the target');
  }
  return {
    pairs: kept.flatMap(({ source, target }) =>
      source && target ? { source: fullName(source), target: fullName(target) } : [],
    ),
    only: {
      source: kept.flatMap(({ source, target }) => (source && !target ? fullName(source) : [])),
      target: kept.flatMap(({ source, target }) => (target && !source ? fullName(target) : [])),
    },
    scope: [...scope, ...namingNotes(kept)],
  };
}

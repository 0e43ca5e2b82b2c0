import { statSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Both, Side } from '@dq/check-compare';
import { DqError, type ScopeNote, z } from '@dq/core';
import type { Expansion, Section, SectionContext, Suite } from '@dq/core/host';
import { messageOf, suggest } from '@dq/core/support';
import { tablesWithoutKeys } from './keys-from.js';
import { checksFor } from './levels.js';
import { type Place, schemaOf } from './listing.js';
import {
  asPair,
  listOf,
  type Mistakes,
  mistakesOf,
  type Plan,
  type PlanOptions,
  pick,
  planSchema,
} from './plan.js';
import { structureTables } from './structure.js';
import { optionsOfPairs } from './table-options.js';
import { selectTables, type TablePair, type TableSelection } from './tables.js';

type Written = Expansion['tables'][number]['written'];

const sides: Side[] = ['source', 'target'];
const everyCheck = ['severity', 'samples', 'on_empty', 'hard_fail'];

const fileOptions = z.object({ path: z.string(), format: z.string().optional() });

function readsOneFile(suite: Suite, name: string): boolean {
  const connection = suite.connections.get(name);
  if (connection?.connector.type !== 'files') return false;
  const path = fileOptions.safeParse(connection.options).data?.path;
  return !path || !statSync(resolve(suite.folder, path), { throwIfNoEntry: false })?.isDirectory();
}

/** 0 unless the connection is a workbook. One that cannot be opened is an error of its checks. */
async function countSheets({ suite, databases }: SectionContext, name: string): Promise<number> {
  const { path = '', format } = fileOptions.safeParse(suite.connections.get(name)?.options).data ?? {};
  const isWorkbook = format ? format === 'xlsx' : /\.xl[st][xm]$/i.test(path);
  if (!isWorkbook || !readsOneFile(suite, name)) return 0;
  const listing = databases.get(name).then((database) => database.listTables());
  return (await listing.catch(() => [])).length;
}

async function placesOf(plan: Plan, context: SectionContext): Promise<Both<Place>> {
  const { suite, databases } = context;
  const sheets = {
    source: await countSheets(context, asPair(plan).source),
    target: await countSheets(context, asPair(plan).target),
  };
  // Several sheets are like a database. So is one sheet beside them, whose workbook may have lost the others.
  const hasSeveral = sheets.source > 1 || sheets.target > 1;
  const place = (side: Side): Place => {
    const oneFile = readsOneFile(suite, asPair(plan)[side]) && !(sheets[side] > 0 && hasSeveral);
    return {
      side,
      database: () => databases.get(asPair(plan)[side]),
      schema: plan.schema === undefined || oneFile ? undefined : asPair(plan.schema)[side],
      oneFile,
      query: plan[`${side}_query`],
    };
  };
  return { source: place('source'), target: place('target') };
}

/** What is wrong with a plan whatever the databases hold. */
function checkPlan(plan: Plan, suite: Suite, mistakes: Mistakes): void {
  const known = [...suite.connections.keys()];
  for (const side of sides) {
    const name = String(plan[side]);
    // A URL typed in place of a name may hold a password.
    const message = /^[\w-]+$/.test(name)
      ? `There is no connection ${name}.${suggest(name, known)}`
      : 'Give the name of an entry under connections, not a URL or a path.';
    if (!known.includes(name)) mistakes.add([side], message);
  }
  if (plan.out !== undefined && (plan.level ?? 'rows') !== 'rows')
    mistakes.add(['out'], `This writes differing rows, which the level ${plan.level} does not compare.`);
  for (const key of ['keys_from', 'accept', 'save_accepted', 'fix_sql'] as const) {
    if (plan[key] !== undefined && ['schema', 'counts', 'fit'].includes(plan.level ?? 'rows'))
      mistakes.add([key], `This is about rows, which the level ${plan.level} does not compare.`);
  }
}

/** With several tables, `diff.csv` becomes `diff.orders.csv`, with a number if two names would be alike. */
function outFiles(out: string, pairs: TablePair[]): string[] {
  const extension = extname(out);
  const taken = new Set<string>();
  return pairs.map(({ source: { table = '' } }, i) => {
    const name = table.replace(/[^\p{L}\p{N}_-]+/gu, '_');
    const number = taken.has(name.toLowerCase()) ? `.${i}` : '';
    taken.add(name.toLowerCase());
    return `${out.slice(0, out.length - extension.length)}.${name}${number}${extension}`;
  });
}

function filterOf(options: PlanOptions, side: Side): { where?: string[] } {
  const where = [...listOf(options.where), ...listOf(options[`${side}_where`])];
  return where.length > 0 ? { where } : {};
}

/** For `fits` to follow foreign keys: the tables that do not simply fill their namesakes. */
function parentsOf(pairs: TablePair[], options: PlanOptions[]): object | undefined {
  const entries = pairs.flatMap(({ source: { table }, target }, i) => {
    const own = options[i] ?? {};
    const changes = {
      ...pick(own, ['rename', 'calculated', 'values', 'zero_dates']),
      ...filterOf(own, 'source'),
    };
    const isPlain = table === target.table && Object.keys(changes).length === 0;
    return table === undefined || target.table === undefined || isPlain
      ? []
      : [[target.table, { table, ...changes }]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function comparedTables(
  plan: Plan,
  suite: Suite,
  { pairs, whole }: TableSelection,
  options: PlanOptions[],
): Written[] {
  const names = asPair(plan);
  const [first, second] = sides.map((side) => suite.connections.get(names[side]));
  // Tables on one connection can be joined where they are.
  const oneEngine =
    first?.connector === second?.connector && isDeepStrictEqual(first?.options, second?.options);
  const outs = plan.out && (whole || pairs.length > 1) ? outFiles(plan.out, pairs) : [];
  const parents = parentsOf(pairs, options);
  return pairs.map((pair, i) => {
    const own = { ...options[i], parents };
    if (own.out === plan.out) own.out = outs[i] ?? plan.out;
    const shared = oneEngine && (pair.target.table ?? pair.target.query) !== undefined;
    const target = {
      connection: names[shared ? 'source' : 'target'],
      ...pair.target,
      ...filterOf(own, 'target'),
    };
    const checks = checksFor(own, whole).map(({ type, defaults, keys }) => ({
      type,
      target,
      ...defaults,
      ...pick(own, [...keys, ...everyCheck]),
    }));
    const redact = pick((pair.entry !== undefined && plan.tables?.[pair.entry]) || {}, ['redact']);
    return { connection: names.source, ...pair.source, ...filterOf(own, 'source'), ...redact, checks };
  });
}

function unpairedTables(plan: Plan, { only }: TableSelection): Written[] {
  const names = asPair(plan);
  const oneSided = (side: Side, other: Side): Written[] =>
    only[side].map(({ table, missing, ...own }) => {
      const target = { connection: names[other], table: missing };
      const check = { type: 'table_exists', target, ...own, ...pick(plan, everyCheck) };
      return { connection: names[side], table, checks: [check] };
    });
  return [...oneSided('source', 'target'), ...oneSided('target', 'source')];
}

/** What the listings miss, such as a folder's other files. It throws where grants hide tables. */
async function notTables(places: Both<Place>): Promise<ScopeNote[]> {
  const notesOf = async (side: Side): Promise<ScopeNote[]> =>
    (await (await places[side].database()).leftOut(schemaOf(places[side]))).map((note) => ({
      ...note,
      side,
    }));
  return (await Promise.all(sides.map(notesOf))).flat();
}

async function expandPlan(plan: Plan, context: SectionContext, mistakes: Mistakes): Promise<Expansion> {
  const places = await placesOf(plan, context);
  // Nothing is loaded into a view.
  const selection = await selectTables(
    plan.level === 'fit' ? { views: false, ...plan } : plan,
    places,
    mistakes,
  );
  mistakes.stop();
  const { options, scope } = await optionsOfPairs(plan, selection.pairs, places, mistakes);
  const { pairs, whole } = selection;
  const set = plan.keys_from && (whole || pairs.length > 1) ? outFiles(plan.keys_from, pairs) : [];
  const files = options.map(({ keys_from }, i) => (keys_from === plan.keys_from ? set[i] : undefined));
  const keys = await tablesWithoutKeys(pairs, files, context.suite.folder);
  const withFiles = options.map((own, i) => (files[i] ? { ...own, keys_from: files[i] } : own));
  const structure = await structureTables(plan, selection, options, places);
  const tables = [
    ...comparedTables(plan, context.suite, selection, withFiles).filter((_, i) => !keys.idle.has(i)),
    ...unpairedTables(plan, selection),
    ...structure.tables,
  ];
  if (tables.length === 0)
    mistakes.add([], 'There is no table to compare. Check the connections, and what is left out.');
  mistakes.stop();
  return {
    tables: tables.map((written) => ({ written })),
    scope: [
      ...selection.scope,
      ...(selection.whole ? await notTables(places) : []),
      ...scope,
      ...keys.scope,
      ...structure.scope,
    ],
    redact: listOf(plan.redact),
  };
}

/** One check that ends in the error, so that reports and alerts tell of it. */
function failedPlan(plan: Plan, error: unknown): Expansion {
  const { source, target } = asPair(plan);
  const check = {
    type: 'table_exists',
    name: 'compare',
    target: { connection: target },
    ...pick(plan, ['hard_fail']),
  };
  const failure = new DqError(messageOf(error), { cause: error });
  return { tables: [{ written: { connection: source, checks: [check] }, failure }], scope: [] };
}

async function expandPlans(written: Plan | Plan[], context: SectionContext): Promise<Expansion> {
  const expansions: Expansion[] = [];
  for (const [i, given] of [written].flat().entries()) {
    const plan = { ...pick(given, Object.keys(given)), source: given.source, target: given.target };
    const problems = context.newProblems();
    const mistakes = mistakesOf(problems, Array.isArray(written) ? ['compare', i] : ['compare']);
    checkPlan(plan, context.suite, mistakes);
    mistakes.stop();
    try {
      expansions.push(await expandPlan(plan, context, mistakes));
    } catch (error) {
      // A table that a plan names may be dropped any night. Those who get the suite's reports must hear of it.
      if (context.suite.reports.length === 0) mistakes.stop();
      expansions.push(failedPlan(plan, error));
    }
  }
  return {
    tables: expansions.flatMap(({ tables }) => tables),
    scope: expansions.flatMap(({ scope }) => scope),
    redact: expansions.flatMap(({ redact = [] }) => redact),
  };
}

export const compareSection: Section<Plan | Plan[]> = {
  schema: z.union([z.array(planSchema), planSchema]),
  expand: expandPlans,
};

import { createHash } from 'node:crypto';
import { groupBy } from '../support/lists.js';
import { findSecrets, isSecretKey } from '../support/secrets.js';
import { toJson } from '../support/text.js';
import { type Path, type Problems, valueAt } from './problems.js';
import type { SuiteCheck, SuiteTable } from './types.js';
import { hasDate, undated } from './undated.js';

/** The id that 0.1.0 gave a check. It held no database, and numbered the checks that it could not tell apart. */
export interface FormerSeries {
  id: string;
  /** The ids of the last such check, and of one more. They show whether a run had as many as the suite has. */
  last?: string;
  beyond?: string;
}

/** What a suite says of a check's history. A run adds the database and the variables. */
export interface Series {
  /** All that decides the measure. */
  subject: string;
  /** Tells apart the checks that judge one measure by different limits. */
  limits: string;
  /** The id of the name that the key `series` gives. */
  named?: string;
  former: FormerSeries;
  /** Set where the environment chooses what the former id left out, so that its points may be another's. */
  varies: boolean;
}

export interface SeriesContext {
  /** The suite, and the saved connections that it names, before `${NAME}` was filled in. */
  input: unknown;
  saved: Map<string, unknown>;
  /** False for a suite that a program built. Its dates may have been worked out, so none counts. */
  handWritten: boolean;
  env: NodeJS.ProcessEnv;
}

interface Placed {
  table: SuiteTable;
  check: SuiteCheck;
  tablePath: Path;
  checkPath: Path;
}

export const seriesId = (text: string): string =>
  createHash('sha256').update(text).digest('hex').slice(0, 16);

const isLimit = ({ check }: SuiteCheck, key: string): boolean =>
  ['threshold', 'warn_threshold', ...(check.limits ?? [])].includes(key);

const decidingOptions = (own: SuiteCheck): [string, unknown][] =>
  Object.entries(own.options ?? {}).filter(([key]) => !isLimit(own, key));

/** `steady` may take the dates out of a part. */
function subjectOf(
  { table, check, tablePath, checkPath }: Placed,
  steady: (text: string, path: Path) => unknown,
): string {
  const parts = (path: Path, entries: [string, unknown][]): unknown[] =>
    entries
      .filter(([, value]) => value !== undefined && toJson(value) !== '[]')
      .toSorted(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, value]) => [key, steady(toJson(value), [...path, key])]);
  const { name, condition, target, groupBy: group_by } = check;
  return toJson([
    check.check.type,
    check.timeFilter,
    parts(tablePath, Object.entries({ table: table.table, query: table.query, where: table.where })),
    parts(checkPath, [...Object.entries({ name, condition, group_by }), ...decidingOptions(check)]),
    parts([...checkPath, 'target'], Object.entries({ ...target, connection: undefined })),
  ]);
}

/** A date that the suite spells out chooses rows. One that a variable brings moves on with each run. */
function subjectsOf(all: Placed[], { input, handWritten }: SeriesContext): Map<Placed, string> {
  const steady = (text: string, path: Path): unknown =>
    handWritten && hasDate(text) ? [undated(text), valueAt(input, path)] : undated(text);
  const subjects = new Map<Placed, string>();
  for (const [subject, group] of groupBy(all, (placed) => subjectOf(placed, steady))) {
    const exact = (placed: Placed): string => subjectOf(placed, String);
    const differOnlyInDates = new Set(group.map(exact)).size > 1;
    for (const placed of group) subjects.set(placed, differOnlyInDates ? exact(placed) : subject);
  }
  return subjects;
}

/** This must stay as 0.1.0 had it. */
function formerIdentity({ table: { connection, table, query, where }, check: own }: Placed): string {
  const { check, name, columns, condition, timeFilter, target } = own;
  const rest = own.named ? [] : [query, where, condition, target, decidingOptions(own)];
  const grouping = own.groupBy ? [own.groupBy] : [];
  return toJson([connection, table, check.type, name, columns, timeFilter, ...rest, ...grouping]);
}

/** Whether an environment variable in `written` holds more than a date or a way to sign in. */
function isChosenByEnvironment(written: unknown, env: NodeJS.ProcessEnv): boolean {
  const secrets = findSecrets(written);
  return [...toJson(written).matchAll(/\$\{(\w+)\}/g)].some(([variable, name = '']) => {
    const signsIn = secrets.includes(variable) || isSecretKey(name) || /user/i.test(name);
    return !signsIn && undated(env[name] ?? '') !== '<date>';
  });
}

function varies(
  { table, check, tablePath, checkPath }: Placed,
  { input, saved, env }: SeriesContext,
): boolean {
  const hasFolderOfItsOwn = isChosenByEnvironment(valueAt(input, ['history']), env);
  const connections = [table.connection, check.target?.connection ?? table.connection].map((name) => [
    valueAt(input, ['connections', name]),
    saved.get(name),
  ]);
  const filters = [
    ...['query', 'where'].map((key) => [...tablePath, key]),
    ...['condition', 'target'].map((key) => [...checkPath, key]),
  ].map((path) => valueAt(input, path));
  return !hasFolderOfItsOwn && isChosenByEnvironment([connections, check.named ? filters : []], env);
}

function refuseSharedNames(all: Placed[], problems: Problems): void {
  const named = all.filter(({ check }) => check.series?.named);
  const measureOf = ({ table, check }: Placed): string =>
    toJson([table.connection, check.target?.connection, check.series?.subject]);
  for (const group of groupBy(named, ({ check }) => String(check.series?.named)).values()) {
    const other = group.find((placed) => group[0] && measureOf(placed) !== measureOf(group[0]));
    if (!other) continue;
    const message = `Another check has the series ${other.check.seriesName}. Give each its own, so that neither is judged by the other's past.`;
    problems.add([...other.checkPath, 'series'], message);
  }
}

/** Gives each check what its history is found by. */
export function assignSeries(tables: SuiteTable[], context: SeriesContext, problems: Problems): void {
  // Only history and reports use a series, and a comparison of many tables has neither.
  const { handWritten, input } = context;
  if (!handWritten && !valueAt(input, ['history']) && !valueAt(input, ['reports', 0])) return;
  const all = tables.flatMap((table) =>
    table.checks.flatMap((check): Placed[] => (check.written ? [{ table, check, ...check.written }] : [])),
  );
  const subjects = subjectsOf(all, context);
  for (const [identity, alike] of groupBy(all, formerIdentity)) {
    const idAt = (position: number): string => seriesId(identity + position);
    for (const [position, placed] of alike.entries()) {
      const { check } = placed;
      const { seriesName, columns, timeFilter } = check;
      const limits = Object.entries(check.options ?? {}).filter(([key]) => isLimit(check, key));
      check.series = {
        subject: String(subjects.get(placed)),
        limits: seriesId(toJson([limits, check.severity])).slice(0, 6),
        named: seriesName && seriesId(toJson([seriesName, check.check.type, columns, timeFilter])),
        former: {
          id: idAt(position),
          ...(check.named && { last: idAt(alike.length - 1), beyond: idAt(alike.length) }),
        },
        varies: varies(placed, context),
      };
    }
  }
  refuseSharedNames(all, problems);
}

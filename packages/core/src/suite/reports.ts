import { extname, resolve } from 'node:path';
import { z } from 'zod';
import type { Registry } from '../plugins/registry.js';
import { DqError } from '../support/errors.js';
import { suggest } from '../support/nearest.js';
import { shapeOf } from './paths.js';
import { createProblems, type Path, type Problems } from './problems.js';
import { ownership, type reportSchema } from './schema.js';
import type { Route, SuiteReport, SuiteTable } from './types.js';

type Written = z.infer<typeof reportSchema>;

export function parseReport(
  { type, path, ...own }: Written,
  where: Path,
  { folder, plugins, problems }: { folder: string; plugins: Registry; problems: Problems },
): Promise<SuiteReport | undefined> {
  return problems.attempt(where, async () => {
    const chosen = type ?? extname(path ?? '').toLowerCase();
    if (!chosen) throw new DqError('A report needs a type, or a path with an extension such as .json.');
    const reporter = await plugins.get('reporter', chosen);
    if (!reporter.deliver && path === undefined) throw new DqError(`A ${chosen} report needs a path.`);
    if (!reporter.render && path !== undefined) throw new DqError(`A ${chosen} report takes no path.`);
    // A plugin may have an option named `tags` or `owner`, which is then its own.
    const routing = Object.keys(ownership).filter((key) => !(key in shapeOf(reporter.options)));
    const keysWhere = (routes: boolean): object =>
      Object.fromEntries(Object.entries(own).filter(([key]) => routing.includes(key) === routes));
    const options = problems.parse(reporter.options, keysWhere(false), where, ['type', 'path', ...routing]);
    const route = problems.parse(z.object(ownership), keysWhere(true), where);
    const isRouted = route?.tags !== undefined || route?.owner !== undefined;
    return { reporter, options, path: path && resolve(folder, path), ...(isRouted && { route }) };
  });
}

const fold = (name: string): string => name.toLowerCase();

/** Whether a check or its result goes to a report. */
export function isOnRoute({ tags, owner }: Route, check: Route): boolean {
  const hasTag = tags?.some((tag) => check.tags?.map(fold).includes(fold(tag))) ?? true;
  return hasTag && (owner === undefined || fold(owner) === fold(check.owner ?? ''));
}

/** A misspelt tag would silence an alert for good. */
export function checkRoute(route: Route, tables: SuiteTable[], where: Path, problems: Problems): void {
  const checks = tables.flatMap((table) => table.checks);
  const isUsed = (own: Route): boolean => checks.some((check) => isOnRoute(own, check));
  const refuse = (key: string, what: string, name: string, known: string[]): void =>
    problems.add([...where, key], `No check has the ${what} ${name}.${suggest(name, known)}`);
  const unknownTags = route.tags?.filter((tag) => !isUsed({ tags: [tag] })) ?? [];
  for (const tag of unknownTags)
    refuse(
      'tags',
      'tag',
      tag,
      checks.flatMap(({ tags = [] }) => tags),
    );
  if (route.owner !== undefined && !isUsed({ owner: route.owner }))
    refuse(
      'owner',
      'owner',
      route.owner,
      checks.flatMap(({ owner = [] }) => owner),
    );
  else if (unknownTags.length === 0 && !isUsed(route))
    problems.add(where, 'No check has both that owner and one of those tags.');
}

/** A report asked for outside a suite file. */
export async function createReport(
  written: Written,
  folder: string,
  plugins: Registry,
): Promise<SuiteReport> {
  const problems = createProblems();
  const report = await parseReport(written, [], { folder, plugins, problems });
  const error = problems.error();
  if (error || !report) throw error;
  return report;
}

import { z } from 'zod';
import type { Check } from '../contracts/check.js';
import { fields } from './fields.js';
import { shapeOf } from './paths.js';
import type { Path, Problems } from './problems.js';

/** A column, or the day of one. */
export type GroupBy = string | { date: string };

const entryField = z.union([fields.name, z.strictObject({ date: fields.name })]);

/** Stays as it was written, for a check that has a `group_by` of its own. */
export const groupByField = z.union([entryField, z.array(entryField)], {
  error: 'Expected columns, such as [country] or [{ date: created_at }].',
});

export const headingOf = (entry: GroupBy): string =>
  typeof entry === 'string' ? entry : `date(${entry.date})`;

/** What the runner is to group a check by. */
export function groupByOf(
  check: Check,
  given: GroupBy | GroupBy[] = [],
  path: Path,
  problems: Problems,
): GroupBy[] | undefined {
  const groupBy = [given].flat();
  if (groupBy.length === 0 || 'group_by' in shapeOf(check.options)) return undefined;
  if (check.compares && !check.looksUp) {
    problems.add(
      path,
      `${check.type} cannot be grouped. Give it group_by: [], or compare each group with aggregates_match.`,
    );
  }
  return groupBy;
}

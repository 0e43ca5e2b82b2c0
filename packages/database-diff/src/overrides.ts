import type { Section } from '@dq/core/host';
import { compareSection } from './expand.js';
import { type Plan, type PlanOptions, pick } from './plan.js';

/** The options that differ from one step of a migration to the next, while its plan stays. */
export type PlanOverrides = Pick<PlanOptions, 'level' | 'recheck' | 'fix_sql' | 'save_accepted'>;

const rowFiles = ['out', 'accept', 'save_accepted', 'keys_from', 'fix_sql'];

function overridden(plan: Plan, overrides: PlanOverrides): Plan {
  const given = pick(overrides, Object.keys(overrides));
  const comparesRows = (overrides.level ?? 'rows') === 'rows';
  const replaced = [...Object.keys(given), ...(comparesRows ? [] : rowFiles)];
  const rest = (options: object): object =>
    pick(
      options,
      Object.keys(options).filter((key) => !replaced.includes(key)),
    );
  const tables = Object.entries(plan.tables ?? {}).map(([name, table]) => [name, rest(table)]);
  const { source, target } = plan;
  return { ...rest(plan), source, target, tables: Object.fromEntries(tables), ...given };
}

/** The `compare` key, with these options in place of those of each plan and its tables. */
export const overriddenSection = (overrides: PlanOverrides): Section<Plan | Plan[]> => ({
  schema: compareSection.schema,
  expand: (written, context) =>
    compareSection.expand(
      Array.isArray(written)
        ? written.map((plan) => overridden(plan, overrides))
        : overridden(written, overrides),
      context,
    ),
});

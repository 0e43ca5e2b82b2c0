import { type CheckInput, notChecked } from '@dq/core/host';
import { allOf, columnIn, withoutVariables } from './checks.js';
import type { Node } from './manifest.js';

const units: Record<string, string> = { minute: 'm', hour: 'h', day: 'd' };

/** The checks of a source's freshness. With a `query`, they are on that and not on the source's table. */
export function freshnessOf(source: Node): { checks: CheckInput[]; query?: string } {
  const { warn_after, error_after, filter } = source.freshness ?? source.config.freshness ?? {};
  const field = source.loaded_at_field ?? source.config.loaded_at_field;
  const ownQuery = (source.loaded_at_query ?? source.config.loaded_at_query)?.replace(
    /\{\{\s*this\s*\}\}/g,
    String(source.relation_name),
  );
  const name = `freshness_${source.source_name}_${source.name}`;
  const levels = [
    { name, after: error_after, severity: undefined },
    { name: error_after?.count == null ? name : `${name}_warning`, after: warn_after, severity: 'warn' },
  ].filter(({ after }) => after?.count != null && after.period);
  if (levels.length === 0) return { checks: [] };
  if (!field && !ownQuery)
    return { checks: [notChecked(name, "it has no loaded_at_field, so dbt asks the warehouse's catalogue")] };
  if (/\{[{%]/.test([ownQuery, field, filter].join()))
    return { checks: [notChecked(name, 'its SQL has Jinja, which dbt does not compile ahead')] };
  const column = ownQuery ? undefined : columnIn(field ?? '');
  const checks = levels.map(({ after, ...level }) => ({
    type: 'freshness',
    columns: [column ?? 'loaded_at'],
    max_age: `${after?.count}${units[after?.period ?? '']}`,
    count_future: true,
    condition: column && allOf(filter),
    on_empty: level.severity ?? 'fail',
    ...level,
  }));
  if (column) return { checks };
  const ofField = `SELECT ${field} AS loaded_at FROM ${source.relation_name}${filter ? ` WHERE ${filter}` : ''}`;
  return {
    checks,
    query: withoutVariables(ownQuery ? `SELECT (\n${ownQuery.trim()}\n) AS loaded_at` : ofField),
  };
}

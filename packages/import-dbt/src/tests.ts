import { type CheckInput, notChecked } from '@dq/core/host';
import { withEngineEquality, withoutVariables } from './checks.js';
import { equalColumns } from './frozen.js';
import { type Translated, translateGeneric } from './generic.js';
import { type Manifest, type Node, nodeNamed, nodeOf, parentsOf } from './manifest.js';

export interface Context {
  manifest: Manifest;
  tableOf(node: Node): string | undefined;
  /** The names of the project's own macros. */
  ownMacros: string[];
  whyFrozen(test: Node): string | undefined;
}

/** The model, seed, snapshot or source that a test is about. */
export function subjectOf(test: Node, manifest: Manifest): Node | undefined {
  const parents = parentsOf(manifest, test);
  return (
    nodeOf(manifest, test.attached_node) ?? nodeNamed(test.test_metadata?.kwargs.model, parents) ?? parents[0]
  );
}

/** How many failures a `warn_if` or `error_if` lets through, if it is a plain upper limit. */
function allowedBy(condition: string): number | undefined {
  const [, operator, count] = /^(>=|>|!=|<>)(\d{1,15})$/.exec(condition.replace(/\s/g, '')) ?? [];
  if (operator === '>') return Number(count);
  if (operator === '>=') return Number(count) > 0 ? Number(count) - 1 : undefined;
  return operator && Number(count) === 0 ? 0 : undefined;
}

const isWarning = ({ config }: Node): boolean => config.severity.toLowerCase() === 'warn';

/** The test's levels as thresholds, if dq counts its failures as dbt does, or needs only to see one. */
function withThresholds({ check, countsRows }: Translated, test: Node): CheckInput | undefined {
  const { fail_calc, warn_if, error_if, limit } = test.config;
  const warning = allowedBy(warn_if);
  const failure = isWarning(test) ? warning : allowedBy(error_if);
  if (
    !/^count\(\*\)$/i.test(fail_calc.trim()) ||
    warning === undefined ||
    failure === undefined ||
    limit === 0
  )
    return undefined;
  const severity = isWarning(test) ? 'warn' : undefined;
  if (failure === 0) return { ...check, severity };
  if (!countsRows || limit != null) return undefined;
  return {
    ...check,
    severity,
    threshold: `${failure} rows`,
    warn_threshold: warning < failure ? `${warning} rows` : undefined,
  };
}

function nativeCheck(test: Node, subject: Node | undefined, context: Context): CheckInput | undefined {
  const { test_metadata: generic, config, compiled_code } = test;
  if (!generic || !subject || !context.tableOf(subject)) return undefined;
  // A project can replace a test, and the way that `where` is applied.
  const replaced = [`test_${generic.name}`, 'get_where_subquery'];
  if (context.ownMacros.some((macro) => replaced.includes(macro.replace(/^\w+__/, '')))) return undefined;
  const { model: _, ...args } = generic.kwargs;
  const tableNamed = (text: string): string | undefined => {
    const node = nodeNamed(text, parentsOf(context.manifest, test));
    return node && context.tableOf(node);
  };
  const compiled = compiled_code ?? undefined;
  const own = { owner: generic.namespace ?? 'dbt', name: generic.name, args, where: config.where };
  const translated = translateGeneric(own, {
    tableNamed,
    compiled,
    adapter: context.manifest.metadata.adapter_type ?? undefined,
  });
  return translated && withThresholds(translated, test);
}

/** A singular test that dbt has only parsed can still be read, if all its Jinja names tables. */
function plainSql(test: Node, manifest: Manifest): string | undefined {
  const parents = parentsOf(manifest, test);
  const text = test.raw_code
    ?.replace(/\{#.*?#\}|\{\{\s*config\([^{}]*\)\s*\}\}/gs, '')
    .replace(
      /\{\{\s*((?:ref|source)\([^()]*\))\s*\}\}/g,
      (all, call) => nodeNamed(call, parents)?.relation_name ?? all,
    );
  return test.test_metadata || /\{[{%]/.test(text ?? '') ? undefined : text;
}

/** dq lists no rows of one total, nor of a join that may give two columns one name. dbt only counts them. */
function canListRows(query: string): boolean {
  const mayBeTotal = /\b(count|sum|min|max|avg)\s*\(/i.test(query) && !/\b(having|group\s+by)\b/i.test(query);
  return !mayBeTotal && !/\bjoin\b|\bfrom\s+\S+(\s+(as\s+)?\w+)?\s*,/i.test(query);
}

function sqlCheck(test: Node, written: string): CheckInput {
  const query = withoutVariables(
    written
      .replace(/^\s*\n/, '')
      .trimEnd()
      .replace(/;$/, ''),
  );
  const listing = { type: 'sql', sql: query, only_failures_mode: true };
  const plain = canListRows(query) && withThresholds({ check: listing }, test);
  if (plain && test.config.limit == null) return plain;
  const { fail_calc, warn_if, error_if, limit } = test.config;
  const levels = [
    isWarning(test) ? [] : `WHEN ${fail_calc} ${error_if} THEN 'fail'`,
    `WHEN ${fail_calc} ${warn_if} THEN 'warn'`,
  ];
  const verdict = `CASE ${levels.flat().join(' ')} ELSE 'pass' END`;
  const limited = limit == null ? query : `${query}\nLIMIT ${limit}`;
  return {
    type: 'sql_result',
    sql: `SELECT ${verdict} AS result, ${fail_calc} AS measure\nFROM (\n${limited}\n) dbt_test`,
  };
}

function ownCheck(test: Node, subject: Node | undefined, context: Context): CheckInput {
  if (test.config.sql_header) return notChecked(test.name, 'it has a sql_header, and dq runs one statement');
  const native = nativeCheck(test, subject, context);
  if (native) return native;
  const frozen = context.whyFrozen(test);
  if (frozen) return notChecked(test.name, frozen);
  const sql = test.compiled_code ?? plainSql(test, context.manifest);
  if (sql?.trim()) return sqlCheck(test, sql);
  return notChecked(test.name, 'the manifest has no SQL for it. Run dbt compile, and import again');
}

export const testCheck = (test: Node, subject: Node | undefined, context: Context): CheckInput => ({
  ...withEngineEquality(ownCheck(test, subject, context)),
  name: test.name,
  description: test.description || undefined,
  tags: test.tags.length ? test.tags : undefined,
});

/** For each table of a test, the check that its SQL still covers every column. */
export function columnGuard(test: Node): CheckInput | undefined {
  const columns = equalColumns(test);
  return (
    columns && {
      type: 'has_columns',
      columns,
      only: true,
      name: `${test.name}_columns`,
      description: 'The test compares these columns. Import it again when they change.',
      severity: isWarning(test) ? 'warn' : undefined,
      tags: test.tags.length ? test.tags : undefined,
    }
  );
}

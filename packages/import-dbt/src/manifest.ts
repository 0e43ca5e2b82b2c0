import { DqError, z } from '@dq/core';
import { formatTableName, parseTableName } from '@dq/core/support';

// The parts of manifest.json that dq reads.

const optional = z.string().nullish();
const names = z.array(z.string()).nullish();
const tags = z.array(z.string()).default([]);

const constraintSchema = z.object({
  type: z.string(),
  name: optional,
  expression: optional,
  columns: names,
  to: optional,
  to_columns: names,
});

const periodSchema = z.object({ count: z.number().nullish(), period: optional }).nullish();
const freshnessSchema = z
  .object({ warn_after: periodSchema, error_after: periodSchema, filter: optional })
  .nullish();
const loadingKeys = { freshness: freshnessSchema, loaded_at_field: optional, loaded_at_query: optional };

const nodeSchema = z.object({
  unique_id: z.string(),
  resource_type: z.string(),
  name: z.string(),
  package_name: z.string(),
  source_name: optional,
  version: z.union([z.string(), z.number()]).nullish(),
  latest_version: z.union([z.string(), z.number()]).nullish(),
  database: optional,
  schema: optional,
  relation_name: optional,
  description: optional,
  tags,
  raw_code: optional,
  compiled_code: optional,
  attached_node: optional,
  depends_on: z.object({ nodes: names, macros: names }).nullish(),
  test_metadata: z
    .object({ name: z.string(), namespace: optional, kwargs: z.record(z.string(), z.unknown()) })
    .nullish(),
  config: z
    .object({
      severity: z.string().default('error'),
      where: optional,
      limit: z.number().nullish(),
      fail_calc: z.string().default('count(*)'),
      warn_if: z.string().default('!= 0'),
      error_if: z.string().default('!= 0'),
      sql_header: optional,
      database: optional,
      schema: optional,
      contract: z.object({ enforced: z.boolean().nullish() }).nullish(),
      ...loadingKeys,
    })
    .prefault({}),
  columns: z
    .record(
      z.string(),
      z.object({ name: z.string(), data_type: optional, constraints: z.array(constraintSchema).default([]) }),
    )
    .default({}),
  constraints: z.array(constraintSchema).default([]),
  ...loadingKeys,
});

const macroSchema = z.object({
  name: z.string(),
  package_name: z.string(),
  macro_sql: optional,
  depends_on: z.object({ macros: names }).nullish(),
});

export const manifestSchema = z.object({
  metadata: z.object({
    dbt_schema_version: z.string(),
    project_name: optional,
    adapter_type: optional,
    invocation_id: optional,
  }),
  nodes: z.record(z.string(), nodeSchema),
  sources: z.record(z.string(), nodeSchema).default({}),
  macros: z.record(z.string(), macroSchema).default({}),
  unit_tests: z
    .record(z.string(), z.object({ name: z.string(), depends_on: z.object({ nodes: names }) }))
    .default({}),
});

export type Manifest = z.output<typeof manifestSchema>;
export type Node = z.output<typeof nodeSchema>;
export type Constraint = z.output<typeof constraintSchema>;

/** That of dbt 1.5, the first to say which model a test belongs to. */
const minVersion = 9;

export function requireManifest(value: unknown, file: string): void {
  const { data } = z.object({ metadata: z.object({ dbt_schema_version: z.string() }) }).safeParse(value);
  const version = /manifest\/v(\d+)/.exec(data?.metadata.dbt_schema_version ?? '')?.[1];
  if (!version)
    throw new DqError(`${file} is not a manifest of dbt. Run dbt compile, and name target/manifest.json.`);
  if (Number(version) < minVersion)
    throw new DqError(`${file} is from a dbt before 1.5. Run dbt compile with a newer one.`);
}

export const nodeOf = ({ nodes, sources }: Manifest, id: string | null | undefined): Node | undefined =>
  id ? (nodes[id] ?? sources[id]) : undefined;

export const parentsOf = (manifest: Manifest, { depends_on }: Pick<Node, 'depends_on'>): Node[] =>
  depends_on?.nodes?.flatMap((id) => nodeOf(manifest, id) ?? []) ?? [];

/** The one node among these that the first `ref(…)` or `source(…)` in the text names. */
export function nodeNamed(text: unknown, candidates: Node[]): Node | undefined {
  const [, kind, list = ''] = /\b(ref|source)\(([^()]*)\)/.exec(String(text)) ?? [];
  const [positional = '', version] = list.split(/,\s*v(?:ersion)?\s*=\s*/);
  const [name, owner] = [...positional.matchAll(/['"]([^'"]+)['"]/g)].map(([, word]) => word).reverse();
  const isNamed = (node: Node): boolean => {
    if (node.name !== name || (kind === 'source') !== (node.resource_type === 'source')) return false;
    if (kind === 'source') return node.source_name === owner;
    const wanted = version?.replace(/['"\s]/g, '') ?? node.latest_version;
    return (
      (owner ?? node.package_name) === node.package_name &&
      String(node.version ?? '') === String(wanted ?? '')
    );
  };
  const [found, other] = new Set(candidates.filter(isNamed));
  return other ? undefined : found;
}

/** A node's table as a suite names it. An ephemeral model has none. */
export function tableOf({ relation_name }: Node, database: string | undefined): string | undefined {
  if (!relation_name) return undefined;
  // An external source of dbt-duckdb is a path in quotes, or a function.
  if (/^'|\)$/.test(relation_name)) return undefined;
  const parts = parseTableName(relation_name);
  return formatTableName(parts.length === 3 && parts[0] === database ? parts.slice(1) : parts);
}

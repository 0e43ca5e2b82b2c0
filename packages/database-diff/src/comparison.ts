import type { Both } from '@dq/check-compare';
import { DqError, fields, type SuiteInput, z } from '@dq/core';
import type { Suite } from '@dq/core/host';
import { groupBy, redactedError, replaceUrlSecrets } from '@dq/core/support';
import { listOf, type Plan, type PlanOptions, pick, planSchema } from './plan.js';
import { type ResolveOptions, resolveSuites } from './resolve.js';

export type Connections = Both<SuiteInput['connections'][string]>;

const pair = z.strictObject({ source: z.string(), target: z.string() });

/** The options that a plan spells in another way, or that are the suite's. */
const ownSchema = z.object({
  /** Names, patterns with `%`, or pairs of names. The default is all tables. */
  tables: z.array(z.union([z.string(), pair])).min(1),
  exclude_tables: z.array(z.string()),
  /** Pairs tables of different names, among all tables. */
  map: z.array(pair),
  samples: fields.count,
  max_workers: fields.count,
  max_connections: fields.count,
  max_rows_per_second: fields.count,
});

const notOptions = ['source', 'target', 'include', 'skip', 'tables', 'samples'] as const;
const planKeys = Object.keys(planSchema.shape).filter((key) => !notOptions.some((other) => other === key));

/** The plan checks the values of its own keys. */
export const comparisonKeys: Record<string, z.ZodType> = {
  ...Object.fromEntries(planKeys.map((key) => [key, z.unknown()])),
  ...ownSchema.shape,
  level: planSchema.shape.level,
};

/** What to compare, and how. */
export interface ComparisonOptions
  extends Partial<z.input<typeof ownSchema>>,
    Omit<Plan, (typeof notOptions)[number]> {}

function mappedTables(map: Both<string>[]): Record<string, PlanOptions & { to: string | string[] }> {
  const entries = [...groupBy(map, ({ source }) => source)].map(([source, pairs]) => {
    const targets = [...new Set(pairs.map(({ target }) => target))];
    return [source, { to: targets.length === 1 ? targets[0] : targets }];
  });
  return Object.fromEntries(entries);
}

/** The suite that compares two connections. Its plan is what `--save` writes. */
export function comparisonSuite(
  connections: Connections,
  options: ComparisonOptions,
): SuiteInput & { compare: Plan[] } {
  const { tables, exclude_tables, map = [] } = options;
  const plan: Plan = {
    source: 'source',
    target: 'target',
    ...(tables && { include: tables }),
    ...(listOf(exclude_tables).length > 0 && { skip: exclude_tables }),
    ...(map.length > 0 && { tables: mappedTables(map) }),
    ...pick(options, planKeys),
  };
  const own = pick(options, ['samples', 'max_workers', 'max_connections', 'max_rows_per_second']);
  return { connections, ...own, compare: [plan] };
}

export interface ComparisonHost extends Omit<ResolveOptions, 'select'> {
  parseSuite(input: SuiteInput): Promise<Suite>;
  /** How the user spelled an option, for errors. */
  spell(option: string): string;
}

const optionOfKey: Record<string, string> = { include: 'tables', skip: 'exclude_tables', tables: 'map' };

/** Makes a `comparisonSuite` ready to run. The user wrote no plan, so its mistakes name the options instead. */
export async function resolveComparison(input: SuiteInput, host: ComparisonHost): Promise<Suite> {
  try {
    const [suite] = await resolveSuites([await host.parseSuite(input)], {
      signal: host.signal,
      timeout: host.timeout,
    });
    const failure = suite?.tables.find((table) => table.failure)?.failure;
    if (!suite || failure) throw redactedError(failure, suite?.secrets ?? []);
    return suite;
  } catch (error) {
    if (!(error instanceof DqError)) throw error;
    const spell = (_: string, key: string | undefined): string =>
      key ? `${host.spell(optionOfKey[key] ?? key)}: ` : '';
    const place = /^(?:compare\[0\]|tables\[\d+\]\.checks\[\d+\])(?:\.(\w+))?[^:\n]*: /gm;
    const lines = new Set(error.message.replace(place, spell).split('\n'));
    throw new DqError([...lines].join('\n'), { cause: error.cause });
  }
}

/** Labels that say what was compared, for a report that is handed on. */
export function sideLabels({ source, target }: Connections): Both<string> {
  const shown = (connection: Connections['source']): string =>
    typeof connection === 'string' ? replaceUrlSecrets(connection, () => '***') : connection.type;
  return { source: shown(source), target: shown(target) };
}

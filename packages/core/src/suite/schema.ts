import { z } from 'zod';
import { isPlugin, type Plugin } from '../plugins/registry.js';
import { requireZone } from '../support/zones.js';
import { fields, parsesWith } from './fields.js';
import { groupByField } from './group-by.js';
import { historySchema } from './history.js';
import { timeFilterSchema } from './time-filter.js';

const side = {
  connection: fields.name.optional(),
  table: fields.table.optional(),
  query: fields.sql.optional(),
  where: fields.list(fields.sql).optional(),
};

const redact = fields.list(fields.name).optional();

const onEmpty = z.enum(['fail', 'warn', 'pass']);

/** What `--select` and a report's routing go by. */
export const ownership = { tags: fields.list(fields.name).optional(), owner: fields.name.optional() };

/** A check's replace its table's. */
const views = { group_by: groupByField.optional(), sample_columns: fields.columns.optional() };

/** The keys that every check takes. The rest are the check's own. */
export const checkSchema = z.looseObject({
  type: z.string(),
  name: fields.name.optional(),
  description: z.string().optional(),
  ...ownership,
  ...views,
  series: fields.name.optional(),
  severity: z.enum(['fail', 'warn']).default('fail'),
  on_empty: onEmpty.optional(),
  condition: fields.sql.optional(),
  samples: fields.count.optional(),
  target: z.strictObject(side).optional(),
  time_filter: timeFilterSchema.nullable().optional(),
  separate_time_filters: z.array(timeFilterSchema).min(1).optional(),
  hard_fail: z.union([fields.flag, z.record(z.string(), fields.flag)]).optional(),
});

export const tableSchema = z
  .strictObject({
    ...side,
    time_filter: timeFilterSchema.optional(),
    on_empty: onEmpty.optional(),
    redact,
    ...ownership,
    ...views,
    use: fields.list(fields.name).optional(),
    checks: z.array(checkSchema).optional(),
  })
  .refine(({ use, checks }) => use?.length || checks, { path: ['checks'], error: 'This key is required.' });

const builtIn = ['task_ts', 'table_fullname', 'target_column'];

export const variablesSchema = z
  .record(
    z.string(),
    z.union([z.string(), z.number(), z.bigint(), z.boolean(), z.strictObject({ sql: fields.sql })], {
      error: 'Expected text, a number, true, false or {sql: x}.',
    }),
  )
  .superRefine((variables, context) => {
    for (const name of Object.keys(variables)) {
      if (/^[A-Za-z_]\w*$/.test(name) && !builtIn.includes(name)) continue;
      const message = `A variable's name has letters, digits and _ only, and is none of ${builtIn.join(', ')}.`;
      context.addIssue({ code: 'custom', path: [name], message });
    }
  });

export const connectionSchema = z.union([z.string().min(1), z.looseObject({ type: z.string() })]);

export const reportSchema = z.looseObject({
  type: z.string().optional(),
  path: z.string().min(1).optional(),
});

export const suiteSchema = z.strictObject({
  $schema: z.string().optional(),
  plugins: z.array(z.union([z.string(), z.custom<Plugin>(isPlugin)])).default([]),
  include: fields.list(fields.path).optional(),
  connections: z.record(z.string(), connectionSchema),
  rules: z.record(z.string(), z.array(checkSchema).min(1)).default({}),
  tables: z.array(tableSchema).default([]),
  reports: z.array(reportSchema).default([]),
  labels: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String)).default({}),
  max_workers: fields.positive.default(4),
  max_connections: fields.positive.default(4),
  max_rows_per_second: fields.positive.optional(),
  samples: fields.count.default(5),
  redact,
  timeout: fields.duration.optional(),
  timezone: z.string().superRefine(parsesWith(requireZone)).transform(requireZone).optional(),
  variables: variablesSchema.default({}),
  history: historySchema.optional(),
  hard_fail: fields.flag.default(false),
  on_empty: onEmpty.default('fail'),
});

/** A suite as users write it. */
export type SuiteInput = z.input<typeof suiteSchema>;

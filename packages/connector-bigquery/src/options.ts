import { fields, z } from '@dq/core';
import { parseServerUrl, renameOptions, safeEndpoint } from '@dq/core/connector';

const synonyms = {
  project_id: 'project',
  dataset_id: 'dataset',
  billing_project_id: 'billing_project',
  google_service_account_key_path: 'credentials_path',
  // SQLAlchemy URLs carry these to store each query's rows in a table, which a check must never do.
  destination: null,
  clustering_fields: null,
  create_disposition: null,
  write_disposition: null,
  schema_update_options: null,
};

/** Reads `bigquery://project/dataset?key=value`, whose project may hold a colon, and renames synonyms. */
function normalize(input: unknown): unknown {
  if (typeof input !== 'object' || input === null) return input;
  const { url = '', ...rest }: Record<string, unknown> = { ...input };
  const [, project, dataset, query = ''] = /^[\w+]+:\/\/([^/?]*)\/?([^?]*)(\?.*)?$/s.exec(String(url)) ?? [];
  if (url && project === undefined) return input;
  const named = { ...(project && { project }), ...(dataset && { dataset }) };
  return renameOptions(synonyms, { ...named, ...parseServerUrl(`bigquery://${query}`) }, rest);
}

const project = z.string().regex(/^([\w.-]+:)?[\w-]+$/, 'Expected a project id, such as my-project.');

const labelPart = z
  .string()
  .regex(/^[\p{Ll}\p{Lo}\p{N}_-]{0,63}$/u, 'A label has up to 63 lower-case letters, digits, _ and -.');

const labels = z.preprocess(
  (input) =>
    typeof input === 'string'
      ? Object.fromEntries(input.split(',').map((pair) => pair.split(/[:=](.*)/)))
      : input,
  z.record(labelPart, z.union([z.string(), z.int().transform(String)]).pipe(labelPart)),
);

const keys = z.strictObject({
  project: project.optional(),
  dataset: fields.name.optional(),
  billing_project: project.optional(),
  location: z.string().optional(),
  credentials_path: z.string().optional(),
  access_token: z.string().optional(),
  labels: labels.optional(),
  maximum_bytes_billed: fields.number
    .refine((bytes) => /^[1-9]\d*$/.test(bytes), 'Expected a whole number of bytes above 0.')
    .optional(),
  max_bytes_scanned: fields.bytes.optional(),
  priority: z
    .string()
    .toUpperCase()
    .pipe(z.enum(['INTERACTIVE', 'BATCH']))
    .optional(),
  use_query_cache: fields.flag.optional(),
  arraysize: fields.count.refine((rows) => rows > 0, 'Expected at least 1.').optional(),
  destination_encryption_configuration: z.string().optional(),
  dry_run: fields.flag
    .refine((dry) => !dry, "A dry run checks nothing. Remove this, or use dq's --dry-run.")
    .optional(),
  masked_columns: fields.flag.default(false),
  row_security: fields.flag.default(false),
  endpoint: safeEndpoint.optional(),
});

export type Options = z.infer<typeof keys>;

export const options: z.ZodType<Options> = z.preprocess(normalize, keys);

import { fields, withServerUrl, z } from '@dq/core';
import { renameOptions, safeEndpoint } from '@dq/core/connector';
import { lacking, signInKeys } from './methods.js';

/** The names that Snowflake's own tools use for the same things. */
const synonyms = {
  username: 'user',
  host: 'account',
  private_key_file: 'private_key_path',
  private_key_file_pwd: 'private_key_passphrase',
  client_request_mfa_token: 'client_store_temporary_credential',
  login_timeout: 'connect_timeout',
};

/** Reads `org-name`, `locator.region.cloud`, either one as a host or URL, and a Snowsight URL. */
function accountOf(written: string): string {
  const [host = '', first, second] = written.replace(/^https?:\/\//i, '').split('/');
  if (host !== 'app.snowflake.com' || !first || !second)
    return host.replace(/\.snowflakecomputing\.(com|cn)$/i, '');
  return /[-.]/.test(first) ? `${second}.${first}` : `${first}-${second}`;
}

/** Spreads `connect_args`, renames synonyms, and splits `database/schema`. */
function normalize(input: unknown, context: z.RefinementCtx): unknown {
  if (typeof input !== 'object' || input === null) return input;
  const { connect_args: extra = {}, ...given }: Record<string, unknown> = { ...input };
  let spread: unknown = extra;
  try {
    if (typeof extra === 'string') spread = JSON.parse(extra);
  } catch {
    spread = undefined;
  }
  if (typeof spread !== 'object') {
    context.addIssue({ code: 'custom', path: ['connect_args'], message: 'Expected a JSON object.' });
    return z.NEVER;
  }
  const named = renameOptions(synonyms, { ...spread }, given);
  const [database, schema] = typeof named.database === 'string' ? named.database.split('/') : [];
  return { ...(schema && { schema }), ...named, ...(database && { database }) };
}

const keys = z.strictObject({
  account: z
    .string()
    .transform(accountOf)
    .pipe(
      z
        .string()
        .regex(/^[\w-]+(\.[\w-]+)*$/, 'Expected an account such as myorg-myaccount or xy12345.eu-west-1.'),
    ),
  ...signInKeys.shape,
  database: fields.name.optional(),
  schema: fields.name.optional(),
  warehouse: fields.name.optional(),
  role: fields.name.optional(),
  query_tag: z.string().default('dq'),
  masked_columns: fields.flag.default(false),
  row_security: fields.flag.default(false),
  connect_timeout: fields.duration.default(30_000),
  endpoint: safeEndpoint.optional(),
});

export type Options = z.infer<typeof keys>;

export const options: z.ZodType<Options> = withServerUrl(
  z.preprocess(
    normalize,
    keys.superRefine((given, context) => {
      const needed = lacking(given);
      if (needed) context.addIssue({ code: 'custom', message: `To sign in to Snowflake, add ${needed}.` });
    }),
  ),
);

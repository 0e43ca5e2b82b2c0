import { fields, z } from '@dq/core';
import { isSafeEndpoint, secretOption } from '@dq/core/connector';

const methods = [
  'snowflake_jwt',
  'workload_identity',
  'oauth_client_credentials',
  'oauth_authorization_code',
  'oauth',
  'programmatic_access_token',
  'externalbrowser',
  'username_password_mfa',
  'snowflake',
] as const;

type Method = (typeof methods)[number] | 'okta';

const isOktaUrl = (text: string): boolean => text.startsWith('https://') && URL.canParse(text);

const providerUrl = z
  .string()
  .refine(
    (url) => URL.canParse(url) && isSafeEndpoint(new URL(url).origin),
    'Expected a URL that starts with https://.',
  );

/** The options for signing in. They have the names that Snowflake's connector for Python gives them. */
export const signInKeys = z.object({
  authenticator: z
    .string()
    .toLowerCase()
    .refine(
      (text) => isOktaUrl(text) || methods.some((method) => method === text),
      `Expected ${methods.join(', ')}, or Okta's URL, such as https://myorg.okta.com.`,
    )
    .optional(),
  user: fields.name.optional(),
  password: secretOption.optional(),
  passcode: z.string().optional(),
  private_key: z.string().optional(),
  private_key_path: z.string().optional(),
  private_key_passphrase: secretOption.optional(),
  token: z.string().optional(),
  token_file_path: z.string().optional(),
  oauth_client_id: fields.name.optional(),
  oauth_client_secret: secretOption.optional(),
  oauth_authorization_url: providerUrl.optional(),
  oauth_token_request_url: providerUrl.optional(),
  oauth_redirect_uri: z.url().optional(),
  oauth_scope: z.string().optional(),
  workload_identity_provider: z
    .string()
    .toUpperCase()
    .pipe(z.enum(['AWS', 'AZURE', 'GCP', 'OIDC']))
    .optional(),
  workload_identity_entra_resource: z.string().optional(),
  workload_identity_azure_client_id: z.string().optional(),
  workload_identity_impersonation_path: fields.list(z.string()).optional(),
  client_store_temporary_credential: fields.flag.optional(),
});

type SignIn = z.infer<typeof signInKeys>;

/** The stated way to sign in, or else the one that the credentials imply. */
export function methodOf(given: SignIn): Method {
  if (given.authenticator) return methods.find((method) => method === given.authenticator) ?? 'okta';
  if (given.workload_identity_provider) return 'workload_identity';
  if (given.private_key ?? given.private_key_path) return 'snowflake_jwt';
  return (given.token ?? given.token_file_path) ? 'programmatic_access_token' : 'snowflake';
}

/** What must be added before the chosen way can work. */
export function lacking(given: SignIn): string | undefined {
  const missing = (...keys: (keyof SignIn)[]): string | undefined =>
    keys.filter((key) => !given[key]).join(' and ') || undefined;
  const token = given.token_file_path ? undefined : missing('token');
  const hasOwnClient = given.oauth_client_id ?? given.oauth_client_secret;
  switch (methodOf(given)) {
    case 'externalbrowser':
      return undefined;
    case 'oauth':
    case 'programmatic_access_token':
      return token;
    case 'workload_identity':
      return given.workload_identity_provider === 'OIDC' ? token : missing('workload_identity_provider');
    case 'oauth_client_credentials':
      return missing('oauth_client_id', 'oauth_client_secret', 'oauth_token_request_url');
    case 'oauth_authorization_code':
      // With one of the two URLs, the driver would send the provider's code to Snowflake, or the reverse.
      if (given.oauth_authorization_url ?? given.oauth_token_request_url)
        return missing(
          'oauth_client_id',
          'oauth_client_secret',
          'oauth_authorization_url',
          'oauth_token_request_url',
        );
      return hasOwnClient ? missing('oauth_client_id', 'oauth_client_secret') : undefined;
    case 'snowflake_jwt':
      return missing('user') ?? (given.private_key ? undefined : missing('private_key_path'));
    case 'username_password_mfa':
    case 'okta':
      return missing('user', 'password');
    case 'snowflake':
      if (given.password) return missing('user');
      if (hasOwnClient) return 'authenticator: oauth_client_credentials or oauth_authorization_code';
      return missing('user') ?? 'private_key_path, password, token or authenticator';
  }
}

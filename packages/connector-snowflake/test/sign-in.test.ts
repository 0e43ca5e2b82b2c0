import connector from '@dq/connector-snowflake';
import { folderWith } from '@dq/fixtures';
import { withDatabase } from '@dq/testkit';
import { proxyTo } from '@dq/warehouses';
import { afterEach, describe, expect, it, vi } from 'vitest';

const driver = vi.hoisted(() => ({ settings: {}, mayConnect: true }));

// The real driver, but for its browser. Where it has addresses that cannot be moved, it is never started.
vi.mock('snowflake-sdk', async (original) => {
  const { default: sdk } = await original();
  function openExternalBrowserCallback(address) {
    const { searchParams } = new URL(address);
    return fetch(`${searchParams.get('redirect_uri')}/?code=from-browser&state=${searchParams.get('state')}`);
  }
  function createConnection(settings) {
    driver.settings = settings;
    if (!driver.mayConnect) throw new Error('Not started.');
    return sdk.createConnection({ ...settings, openExternalBrowserCallback });
  }
  return { default: { configure: sdk.configure, createConnection } };
});

afterEach(() => vi.unstubAllEnvs());

const connect = (options) =>
  withDatabase(
    { plugins: [connector] },
    { type: 'snowflake', account: 'test', ...options },
    async () => '',
  ).catch(String);

/** One loopback server is the identity provider, and a Snowflake that turns each sign-in down once it has seen it. */
async function signIn(
  optionsAt,
  tokenAnswer = { status: 200, body: { access_token: 'issued', token_type: 'bearer' } },
) {
  driver.mayConnect = true;
  const refusal = { status: 200, body: { success: false, code: '390100', message: 'Seen.' } };
  const { endpoint, seen } = await proxyTo('', ({ url }) => (url === '/token' ? tokenAnswer : refusal));
  const failure = await connect({ endpoint, ...optionsAt(endpoint) });
  const bodyOf = (path) => seen.find(({ url }) => url.includes(path))?.body;
  return {
    failure,
    login: JSON.parse(bodyOf('login-request') ?? '{}').data,
    grant: Object.fromEntries(new URLSearchParams(bodyOf('/token'))),
  };
}

describe('OAuth', () => {
  const clientAt = (endpoint) => ({
    oauth_client_id: 'dq',
    oauth_client_secret: 'canary',
    oauth_token_request_url: `${endpoint}/token`,
  });
  const service = (endpoint) => ({
    authenticator: 'oauth_client_credentials',
    role: 'AUDIT',
    ...clientAt(endpoint),
  });

  it("trades a client's credentials for a token", async () => {
    const { login, grant } = await signIn(service);
    expect(grant).toMatchObject({
      grant_type: 'client_credentials',
      client_secret: 'canary',
      scope: 'session:role:AUDIT',
    });
    expect(login).toMatchObject({ AUTHENTICATOR: 'OAUTH', TOKEN: 'issued' });
  });

  it("trades a browser's code for a token", async () => {
    const { login, grant } = await signIn((endpoint) => ({
      authenticator: 'oauth_authorization_code',
      oauth_authorization_url: `${endpoint}/authorize`,
      ...clientAt(endpoint),
    }));
    expect(grant).toMatchObject({ grant_type: 'authorization_code', code: 'from-browser' });
    expect(login).toMatchObject({ AUTHENTICATOR: 'OAUTH', TOKEN: 'issued' });
  });

  it("names the provider's refusal", async () => {
    const { failure, login } = await signIn(service, { status: 401, body: { error: 'invalid_client' } });
    expect(failure).toMatch(/identity provider.*invalid_client.*oauth_client_id/);
    expect(login).toBeUndefined();
  });
});

describe('MFA', () => {
  const person = { authenticator: 'username_password_mfa', user: 'ana', password: 'canary' };

  it.each([
    [{}, { EXT_AUTHN_DUO_METHOD: 'push' }],
    [{ passcode: '012345' }, { EXT_AUTHN_DUO_METHOD: 'passcode', PASSCODE: '012345' }],
    [{ client_request_mfa_token: true }, { SESSION_PARAMETERS: { CLIENT_REQUEST_MFA_TOKEN: true } }],
  ])('with %j sends %j', async (options, sent) => {
    vi.stubEnv('SF_TEMPORARY_CREDENTIAL_CACHE_DIR', folderWith({}));
    const { login } = await signIn(() => ({ ...person, ...options }));
    expect(login).toMatchObject({ AUTHENTICATOR: 'USERNAME_PASSWORD_MFA', PASSWORD: 'canary', ...sent });
  });
});

describe('workload identity', () => {
  function signInAs(provider, options = {}) {
    vi.stubEnv('SNOWFLAKE_WIF_ALLOWED_HOST_SUFFIXES', '127.0.0.1');
    return signIn(() => ({ workload_identity_provider: provider, ...options }));
  }

  it("sends a file's OIDC token", async () => {
    const { login } = await signInAs('oidc', { token_file_path: `${folderWith({ jwt: 'a.b.c\n' })}/jwt` });
    expect(login).toMatchObject({ AUTHENTICATOR: 'WORKLOAD_IDENTITY', PROVIDER: 'OIDC', TOKEN: 'a.b.c' });
  });

  // With a region and keys in the variables, the driver signs a request for Snowflake to send, and calls nobody.
  it('proves an AWS identity', async () => {
    const variables = {
      AWS_REGION: 'eu-west-1',
      AWS_ACCESS_KEY_ID: 'own-id',
      AWS_SECRET_ACCESS_KEY: 'own-key',
      AWS_PROFILE: undefined,
    };
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
    const { login } = await signInAs('aws');
    expect(login.PROVIDER).toBe('AWS');
    expect(atob(login.TOKEN)).toMatch(/GetCallerIdentity.*Credential=own-id/);
  });
});

it.each([
  [
    { authenticator: 'https://myorg.okta.invalid', user: 'ana', password: 'canary' },
    { authenticator: 'https://myorg.okta.invalid', username: 'ana', password: 'canary' },
  ],
  [
    {
      workload_identity_provider: 'azure',
      workload_identity_azure_client_id: 'id',
      workload_identity_entra_resource: 'api://r',
    },
    {
      authenticator: 'WORKLOAD_IDENTITY',
      workloadIdentityProvider: 'AZURE',
      workloadIdentityAzureClientId: 'id',
      workloadIdentityAzureEntraIdResource: 'api://r',
    },
  ],
  [
    { workload_identity_provider: 'gcp', workload_identity_impersonation_path: 'dq@p.invalid' },
    { workloadIdentityProvider: 'GCP', workloadIdentityImpersonationPath: ['dq@p.invalid'] },
  ],
])('hands the driver %j', async (options, settings) => {
  driver.mayConnect = false;
  expect(await connect(options)).toMatch(/Not started/);
  expect(driver.settings).toMatchObject(settings);
});

it.each([
  [{ authenticator: 'workload_identity' }, /add workload_identity_provider/],
  [{ workload_identity_provider: 'oidc' }, /add token/],
  [
    { authenticator: 'oauth_client_credentials', oauth_client_id: 'a' },
    /add oauth_client_secret and oauth_token_request_url/,
  ],
  [
    { authenticator: 'oauth_authorization_code', oauth_token_request_url: 'https://idp.invalid' },
    /oauth_authorization_url/,
  ],
  [{ oauth_client_id: 'a' }, /add authenticator: oauth_client_credentials/],
  [{ oauth_token_request_url: 'http://idp.invalid/token' }, /starts with https/],
  [{ authenticator: 'http://myorg.okta.invalid' }, /or Okta's URL/],
  [{ authenticator: 'https://myorg.okta.invalid', user: 'ana' }, /add password/],
])('refuses %j', (options, message) =>
  expect(() => connector.options.parse({ account: 'test', ...options })).toThrow(message),
);

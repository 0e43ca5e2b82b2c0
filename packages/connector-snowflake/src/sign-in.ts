import { createPrivateKey } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { type ConnectContext, DqError } from '@dq/core';
import { awaitSignIn, waitAtMost } from '@dq/core/connector';
import { messageOf } from '@dq/core/support';
import type { ConnectionOptions, Connection as Driver } from 'snowflake-sdk';
import { explainSignIn } from './errors.js';
import { methodOf } from './methods.js';
import type { Options } from './options.js';

/** How long a person has to answer in a browser or on a phone. */
const maxPersonMs = 120_000;
const needsPerson = ['externalbrowser', 'oauth_authorization_code', 'username_password_mfa'];
const maxSignOutMs = 2000;

async function loadSdk() {
  // Without the first, importing the driver calls the metadata addresses of three clouds, and AWS STS.
  process.env.SNOWFLAKE_DISABLE_PLATFORM_DETECTION = 'true';
  process.env.SNOWFLAKE_DISABLE_MINICORE ??= 'true';
  process.env.SF_TELEMETRY_DISABLE_CONNECTION_SHAPE ??= 'true';
  const { default: sdk } = await import('snowflake-sdk');
  // By default it logs to the console and to ./snowflake.log.
  sdk.configure({ logLevel: 'OFF' });
  return sdk;
}

/** The key as the unencrypted PKCS #8 text that the driver wants. */
function readKey(options: Options, folder: string): string | undefined {
  const { private_key: text, private_key_path: path, private_key_passphrase: passphrase } = options;
  try {
    const key = text?.replaceAll('\\n', '\n') ?? (path && readFileSync(resolve(folder, path)));
    return (
      key &&
      createPrivateKey({ key, passphrase: passphrase ?? '' })
        .export({ type: 'pkcs8', format: 'pem' })
        .toString()
    );
  } catch (error) {
    throw new DqError(
      `The private key cannot be read (${messageOf(error)}). It must be a PEM file, with private_key_passphrase if it is encrypted.`,
      { cause: error },
    );
  }
}

function readToken({ token, token_file_path: path }: Options, folder: string): string | undefined {
  try {
    return token ?? (path && readFileSync(resolve(folder, path), 'utf8').trim());
  } catch (error) {
    throw new DqError(`token_file_path cannot be read (${messageOf(error)}).`, { cause: error });
  }
}

function credentialsOf(options: Options, folder: string): Partial<ConnectionOptions> {
  const method = methodOf(options);
  const keepsSignIn = options.client_store_temporary_credential;
  const isMfa = method === 'username_password_mfa' || (method === 'snowflake' && Boolean(options.passcode));
  return {
    authenticator: method === 'okta' ? options.authenticator : method.toUpperCase(),
    username: options.user,
    password: options.password,
    passcode: options.passcode,
    privateKey: readKey(options, folder),
    token: readToken(options, folder),
    clientStoreTemporaryCredential: keepsSignIn,
    // The driver has no store for this token without the setting above.
    clientRequestMFAToken: isMfa && keepsSignIn,
    oauthClientId: options.oauth_client_id,
    oauthClientSecret: options.oauth_client_secret,
    oauthAuthorizationUrl: options.oauth_authorization_url,
    oauthTokenRequestUrl: options.oauth_token_request_url,
    oauthRedirectUri: options.oauth_redirect_uri,
    oauthScope: options.oauth_scope,
    // The options allow plain http to this machine only.
    oauthHttpAllowed: (options.oauth_token_request_url ?? options.endpoint)?.startsWith('http:'),
    workloadIdentityProvider: options.workload_identity_provider,
    workloadIdentityAzureEntraIdResource: options.workload_identity_entra_resource,
    workloadIdentityAzureClientId: options.workload_identity_azure_client_id,
    workloadIdentityImpersonationPath: options.workload_identity_impersonation_path,
  };
}

/** Ends the session. It never rejects, and does not wait long for a server that has gone. */
export function signOut(driver: Driver): Promise<void> {
  return waitAtMost(maxSignOutMs, new Promise((done) => driver.destroy(done)));
}

export async function signIn(options: Options, { folder, signal }: ConnectContext): Promise<Driver> {
  const { account, database, schema, warehouse, role } = options;
  const method = methodOf(options);
  const settings = {
    ...{ account, database, schema, warehouse, role },
    ...credentialsOf(options, folder),
    browserActionTimeout: maxPersonMs,
    accessUrl: options.endpoint?.replace(/\/$/, ''),
    // A sign-in through the browser starts at `host`, whatever `accessUrl` says.
    host: options.endpoint && new URL(options.endpoint).host,
    application: 'dq_cli',
    queryTag: options.query_tag,
    // Otherwise a NULL that is fetched as text becomes the word NULL.
    representNullAsStringNull: false,
    rowStreamHighWaterMark: 5000,
    sfRetryMaxLoginRetries: 2,
  };
  const driver = (await loadSdk()).createConnection(settings);
  const signedIn = new Promise<void>((done, fail) => {
    driver.connect((error) => (error ? fail(explainSignIn(error)) : done()));
  });
  const limitMs = options.connect_timeout + (needsPerson.includes(method) ? maxPersonMs : 0);
  const silent =
    'Snowflake did not answer in time. Check `account` and the network, or raise connect_timeout.';
  await awaitSignIn(signedIn, { limitMs, silent, close: () => signOut(driver) }, signal);
  return driver;
}

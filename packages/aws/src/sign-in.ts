import type { STSClientConfig } from '@aws-sdk/client-sts';
import { DqError } from '@dq/core';
import { asSentence, silenceMs, withTimeLimit } from '@dq/core/connector';
import { messageOf, suggest } from '@dq/core/support';
import type { NodeHttpHandler } from '@smithy/node-http-handler';
import type { AwsOptions } from './options.js';

interface Credentials {
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
  expiration?: Date;
}

/** Settings for a client of the SDK. */
export interface AwsSettings {
  /** From the options, the variables or the profile. */
  region: string | undefined;
  profile: string | undefined;
  /** Without them, the SDK's default chain is in force. */
  credentials: Credentials | (() => Promise<Credentials>) | undefined;
  requestHandler: NodeHttpHandler;
  userAgentAppId: string;
}

/** The SDK asks for new credentials this long before the old ones expire. */
const renewalMs = 5 * 60_000;

async function knownProfiles(): Promise<Record<string, { region?: string } | undefined>> {
  return (await import('@smithy/shared-ini-file-loader')).parseKnownFiles({});
}

async function regionOf({ region, profile }: AwsOptions): Promise<string | undefined> {
  const { AWS_REGION, AWS_DEFAULT_REGION, AWS_PROFILE } = process.env;
  const given = region || AWS_REGION;
  return given || (await knownProfiles())[profile || AWS_PROFILE || 'default']?.region || AWS_DEFAULT_REGION;
}

/** The SDK passes over a profile that it cannot find, and would sign in with the machine's role instead. */
async function requireProfile(profile: string, source = ''): Promise<void> {
  const names = Object.keys(await knownProfiles());
  if (!names.includes(profile))
    throw new DqError(`There is no AWS profile ${profile}${source}.${suggest(profile, names)}`);
}

async function assumeRole(
  { role_arn: RoleArn, external_id: ExternalId }: AwsOptions,
  settings: STSClientConfig,
  signal: AbortSignal,
): Promise<Credentials> {
  const sts = new (await import('@aws-sdk/client-sts')).STS(settings);
  const assume = (abortSignal: AbortSignal) =>
    sts.assumeRole({ RoleArn, ExternalId, RoleSessionName: 'dq' }, { abortSignal });
  try {
    const silent = (): Error => new Error('STS did not answer');
    const { Credentials: given } = await withTimeLimit(assume, silenceMs, silent, signal);
    if (!given?.AccessKeyId || !given.SecretAccessKey) throw new Error('STS sent no keys');
    return {
      accessKeyId: given.AccessKeyId,
      secretAccessKey: given.SecretAccessKey,
      sessionToken: given.SessionToken,
      expiration: given.Expiration,
    };
  } catch (cause) {
    const said = asSentence(messageOf(cause).replace(/\n.*/s, ''));
    throw new DqError(
      `Cannot assume the role ${RoleArn}: ${said} Check your own credentials, external_id and the role's trust policy.`,
      { cause },
    );
  }
}

/** Chooses who signs, and assumes `role_arn` if there is one. A client that is given the result closes it. */
export async function signInToAws(options: AwsOptions, signal: AbortSignal): Promise<AwsSettings> {
  // The warning is about later versions of the SDK, which this package does not install.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  const { profile, access_key_id: accessKeyId, secret_access_key: secretAccessKey } = options;
  const keys =
    accessKeyId && secretAccessKey
      ? { accessKeyId, secretAccessKey, sessionToken: options.session_token }
      : undefined;
  const { AWS_PROFILE } = process.env;
  if (profile) await requireProfile(profile);
  else if (!keys && !options.anonymous && AWS_PROFILE && AWS_PROFILE !== 'default')
    await requireProfile(AWS_PROFILE, ', which AWS_PROFILE names');
  const region = await regionOf(options);
  const requestHandler = new (await import('./requests.js')).ProxyingHandler();
  const settings = { region, profile, credentials: keys, requestHandler, userAgentAppId: 'dq' };
  if (!options.role_arn) return settings;

  // Without a region, the SDK would ask the instance metadata service for one.
  const assume = (): Promise<Credentials> =>
    assumeRole(options, { ...settings, region: region ?? 'us-east-1' }, signal);
  let current = await assume();
  async function credentials(): Promise<Credentials> {
    if (current.expiration && current.expiration.getTime() - Date.now() < renewalMs) current = await assume();
    return current;
  }
  return { ...settings, credentials };
}

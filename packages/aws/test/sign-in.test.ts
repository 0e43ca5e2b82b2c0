import { join } from 'node:path';
import athena from '@dq/connector-athena';
import s3 from '@dq/connector-s3';
import { folderWith } from '@dq/fixtures';
import { withDatabase } from '@dq/testkit';
import { serve } from '@dq/trino';
import { useProxy } from '@dq/warehouses';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';

const keys = { access_key_id: 'own-id', secret_access_key: 'own-key' };
const role = { role_arn: 'arn:aws:iam::123456789012:role/audit', external_id: 'partner-7' };

const granted = (minutes) => [
  200,
  `<AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>role-id</AccessKeyId>
  <SecretAccessKey>role-key</SecretAccessKey><SessionToken>role-token</SessionToken>
  <Expiration>${new Date(Date.now() + minutes * 60_000).toISOString()}</Expiration>
  </Credentials></AssumeRoleResult></AssumeRoleResponse>`,
];

afterEach(() => vi.unstubAllEnvs());

/** One loopback server stands for STS, the instance metadata service, and a service that refuses everything. */
async function mockAws(...stsAnswers) {
  const calls = { sts: [], metadata: [], service: [] };
  const server = await serve(({ url, headers }, body, response) => {
    const signer = /Credential=([^/]+)/.exec(headers.authorization ?? '')?.[1];
    if (url.startsWith('/latest')) calls.metadata.push(url);
    else if (!body.includes('AssumeRole')) calls.service.push([signer, headers['x-amz-security-token']]);
    else {
      calls.sts.push({ signer, ...Object.fromEntries(new URLSearchParams(body)) });
      const [status, text] = stsAnswers.shift() ?? granted(60);
      return response.writeHead(status).end(text);
    }
    return response.writeHead(400).end();
  });
  onTestFinished(server.stop);
  const config = '[profile audit]\naws_access_key_id = audit-id\naws_secret_access_key = audit-key\n';
  const folder = folderWith({ config, credentials: '' });
  for (const name of Object.keys(process.env)) if (name.startsWith('AWS_')) vi.stubEnv(name, undefined);
  vi.stubEnv('AWS_CONFIG_FILE', join(folder, 'config'));
  vi.stubEnv('AWS_SHARED_CREDENTIALS_FILE', join(folder, 'credentials'));
  vi.stubEnv('AWS_ENDPOINT_URL', server.url);
  vi.stubEnv('AWS_EC2_METADATA_SERVICE_ENDPOINT', server.url);
  return { ...calls, endpoint: server.url };
}

const failureOf = (connector, options) =>
  withDatabase({ plugins: [connector] }, { type: connector.type, ...options }, (database) =>
    database.listTables(),
  ).catch(String);

describe.each([
  ['athena', athena, {}],
  ['s3', s3, { bucket: 'lake' }],
])('%s', (_, connector, own) => {
  const connect = ({ endpoint }, options) =>
    failureOf(connector, { ...own, region: 'eu-west-1', endpoint, ...options });

  it.each([
    ['keys', keys, 'own-id'],
    ['a profile', { profile: 'audit' }, 'audit-id'],
  ])('assumes a role with %s, and signs as that role', async (_, source, signer) => {
    const aws = await mockAws();
    await connect(aws, { ...source, ...role });
    expect(aws.sts).toMatchObject([{ signer, RoleArn: role.role_arn, ExternalId: 'partner-7' }]);
    expect(aws.service[0]).toEqual(['role-id', 'role-token']);
    expect(aws.metadata).toEqual([]);
  });

  it('renews a role that is about to expire', async () => {
    const aws = await mockAws(granted(1));
    await connect(aws, { ...keys, ...role });
    expect(aws.sts).toHaveLength(2);
  });

  it('sends nothing as itself when the role is refused', async () => {
    const denied =
      '<ErrorResponse><Error><Code>AccessDenied</Code><Message>No</Message></Error></ErrorResponse>';
    const aws = await mockAws([403, denied]);
    expect(await connect(aws, { ...keys, ...role })).toMatch(/Cannot assume the role .*audit: No\. .*trust/);
    expect(aws.service).toEqual([]);
  });

  it.each(['profile', 'AWS_PROFILE'])(
    "does not take the machine's role for a mistyped %s",
    async (source) => {
      const aws = await mockAws();
      if (source === 'AWS_PROFILE') vi.stubEnv(source, 'audti');
      const failure = await connect(aws, source === 'profile' ? { profile: 'audti' } : {});
      expect(failure).toMatch(/no AWS profile audti.*audit/);
      expect([...aws.metadata, ...aws.service]).toEqual([]);
    },
  );

  it('asks the metadata service for no region when it has keys', async () => {
    const aws = await mockAws();
    await connect(aws, { ...keys, ...role, region: undefined });
    expect(aws.sts).toHaveLength(1);
    expect(aws.metadata).toEqual([]);
  });

  it('refuses an external_id without a role', async () =>
    expect(await connect(await mockAws(), { ...keys, external_id: 'x' })).toMatch(/Add role_arn/));

  it('goes through HTTPS_PROXY, and keeps its password', async () => {
    const { host } = new URL((await mockAws()).endpoint);
    const tunnels = await useProxy();
    const failure = await connect({ endpoint: `https://${host}` }, keys);
    expect(tunnels).toEqual([`dq:canary@${host}`]);
    expect(failure).toMatch(/The proxy 127\S+ wants a user/);
  });

  it('goes straight to a host in NO_PROXY', async () => {
    const { host } = new URL((await mockAws()).endpoint);
    const tunnels = await useProxy({ exempt: host });
    expect(await connect({ endpoint: `https://${host}` }, keys)).toMatch(/EPROTO/);
    expect(tunnels).toEqual([]);
  });
});

import { awsOptions, checkAwsOptions } from '@dq/aws';
import { fields, z } from '@dq/core';
import { parseServerUrl, renameOptions, safeEndpoint } from '@dq/core/connector';
import { timeoutOptions } from '@dq/dialect-trino';

/** The names that dbqt and PyAthena use. */
const synonyms = {
  aws_profile: 'profile',
  profile_name: 'profile',
  aws_region: 'region',
  region_name: 'region',
  work_group: 'workgroup',
  s3_staging_dir: 'output_location',
  catalog_name: 'catalog',
  schema: 'database',
};

/** `athena://[key:secret@]region/database?…`. The region may be written as Athena's host name. */
function fromUrl(url: string): Record<string, string | undefined> {
  const { host, port, user, password, ...rest } = parseServerUrl(url) ?? { url };
  if (port && port !== '443') return { url };
  const region = host?.replace(/^athena\.(.*)\.amazonaws\.com$/, '$1');
  return { region, access_key_id: user, secret_access_key: password, ...rest };
}

function normalize(input: unknown): unknown {
  if (typeof input !== 'object' || input === null) return input;
  const { url, ...rest }: { url?: unknown } = input;
  return renameOptions(synonyms, url === undefined ? {} : fromUrl(String(url)), rest);
}

/** What is left out comes from the AWS SDK's variables and files. */
export const options = z.preprocess(
  normalize,
  z
    .strictObject({
      url: z.never({ error: 'Write the URL as athena://region/database.' }).optional(),
      region: z
        .string()
        .regex(/^[a-z]+(-[a-z]+)+-\d+$/, 'Expected an AWS region, such as eu-west-1.')
        .optional(),
      ...awsOptions,
      catalog: fields.name.default('AwsDataCatalog'),
      database: fields.name.optional(),
      workgroup: fields.name.optional(),
      output_location: z.string().startsWith('s3://', 'Expected s3://bucket/prefix/.').optional(),
      max_bytes_scanned: fields.bytes.optional(),
      endpoint: safeEndpoint.optional(),
      ...timeoutOptions,
    })
    .superRefine(checkAwsOptions),
);

export type Options = z.infer<typeof options>;

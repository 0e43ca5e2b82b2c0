import { awsOptions, checkAwsOptions } from '@dq/aws';
import { bucketOptions, withBucketUrl } from '@dq/connector-files';
import { fields, z } from '@dq/core';

const keys = bucketOptions
  .extend({
    region: z
      .string()
      .regex(/^[\w-]+$/, 'Expected a region, such as eu-west-1.')
      .optional(),
    ...awsOptions,
    path_style: fields.flag.optional(),
    requester_pays: fields.flag.default(false),
  })
  .superRefine(checkAwsOptions)
  .refine((given) => !(given.anonymous && given.role_arn), 'Give anonymous or role_arn, not both.');

export type Options = z.infer<typeof keys>;

/** What is left out comes from the AWS SDK's variables and files. The other names are dbqt's. */
export const options: z.ZodType<Options> = withBucketUrl(keys, {
  aws_profile: 'profile',
  aws_region: 'region',
});

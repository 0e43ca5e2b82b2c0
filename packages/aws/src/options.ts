import { fields, z } from '@dq/core';

/** What is left out comes from the AWS SDK's variables and files. */
export interface AwsOptions {
  region?: string;
  profile?: string;
  access_key_id?: string;
  secret_access_key?: string;
  session_token?: string;
  role_arn?: string;
  external_id?: string;
  /** Set where nothing is signed. */
  anonymous?: boolean;
}

type Shape = Record<Exclude<keyof AwsOptions, 'region' | 'anonymous'>, z.ZodOptional<z.ZodType<string>>>;

export const awsOptions: Shape = {
  profile: fields.name.optional(),
  access_key_id: z.string().min(1).optional(),
  secret_access_key: z.string().min(1).optional(),
  session_token: z.string().optional(),
  role_arn: z
    .string()
    .regex(
      /^arn:[\w-]+:iam:[\w-]*:\w*:role\/./,
      'Expected a role, such as arn:aws:iam::123456789012:role/dq.',
    )
    .optional(),
  external_id: fields.name.optional(),
};

/** A refinement for the options that go together. */
export function checkAwsOptions(given: AwsOptions, context: z.RefinementCtx): void {
  if (!given.access_key_id !== !given.secret_access_key)
    context.addIssue({
      code: 'custom',
      message: 'Give both access_key_id and secret_access_key, or neither.',
    });
  if (given.external_id && !given.role_arn)
    context.addIssue({ code: 'custom', message: 'external_id is for a role. Add role_arn.' });
}

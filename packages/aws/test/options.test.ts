import { awsOptions, checkAwsOptions } from '@dq/aws';
import { z } from '@dq/core';
import { expect, it } from 'vitest';

const options = z.strictObject(awsOptions).superRefine(checkAwsOptions);

it('takes a role with its external id', () =>
  expect(options.safeParse({ role_arn: 'arn:aws:iam::123456789012:role/dq', external_id: 'x' }).success).toBe(
    true,
  ));

it.each([
  [{ role_arn: 'dq' }, 'Expected a role'],
  [{ external_id: 'x' }, 'Add role_arn'],
  [{ access_key_id: 'x' }, 'Give both'],
])('refuses %j', (given, message) => expect(options.safeParse(given).error?.message).toContain(message));

import { fields, z } from '@dq/core';

const isWebAddress = (text: string): boolean =>
  URL.canParse(text) && /^https?:$/.test(new URL(text).protocol);

const webAddress = z
  .string()
  .trim()
  .refine(isWebAddress, 'Expected a URL that starts with https:// or http://.');

export const options = z.strictObject({
  url: webAddress,
  link: webAddress.optional(),
  when: z.enum(['always', 'failure', 'warning', 'change']).default('always'),
  title: z.string().min(1).default('dq'),
  headers: z
    .record(
      z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/),
      z.string().regex(/^[\t -~]*$/, 'Expected one line of ASCII text.'),
    )
    .default({}),
  retries: fields.count.refine((count) => count <= 10, 'Expected at most 10.').default(3),
  timeout: fields.duration
    .refine((time) => time >= 1 && time <= 600_000, 'Expected from 1ms to 10m.')
    .default(10_000),
});

export type Options = z.output<typeof options>;

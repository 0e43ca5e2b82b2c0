import { fields, withServerUrl, z } from '@dq/core';
import { passwordCommand, secretOption } from '@dq/core/connector';

export const options = withServerUrl(
  z.strictObject({
    host: z.string().default('localhost'),
    port: fields.count.default(3306),
    socket: z.string().optional(),
    user: fields.name.optional(),
    password: secretOption.optional(),
    password_command: passwordCommand.optional(),
    database: fields.name.optional(),
    ssl_mode: z
      .string()
      .toLowerCase()
      .pipe(z.enum(['disabled', 'preferred', 'required', 'verify_ca', 'verify_identity']))
      .optional(),
    ssl_ca: z.string().optional(),
    ssl_cert: z.string().optional(),
    ssl_key: z.string().optional(),
    allow_public_key_retrieval: fields.flag.optional(),
    partial_grants: fields.flag.default(false),
    connect_timeout: fields.duration.default(15_000),
    /** Accepted because SQLAlchemy URLs have it. dq always talks UTF-8. */
    charset: z.string().optional(),
  }),
);

export type Options = z.infer<typeof options>;

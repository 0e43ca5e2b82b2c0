import { fields, withServerUrl, z } from '@dq/core';
import { passwordCommand, secretOption } from '@dq/core/connector';

export const sslMode = z.enum(['disable', 'prefer', 'require', 'verify-ca', 'verify-full']);
export const channelBinding = z.enum(['disable', 'prefer', 'require']);

/** The names are libpq's. What is left out comes from the `PG*` variables and `~/.pgpass`. */
export const options = withServerUrl(
  z.strictObject({
    host: z.string().optional(),
    port: fields.count.optional(),
    user: fields.name.optional(),
    password: secretOption.optional(),
    password_command: passwordCommand.optional(),
    database: fields.name.optional(),
    schema: fields.name.optional(),
    sslmode: sslMode.optional(),
    sslrootcert: z.string().optional(),
    sslcert: z.string().optional(),
    sslkey: z.string().optional(),
    channel_binding: channelBinding.optional(),
    row_security: fields.flag.default(false),
    connect_timeout: fields.duration.default(15_000),
    application_name: z.string().default('dq'),
    options: z.string().optional(),
  }),
);

export type Options = z.infer<typeof options>;

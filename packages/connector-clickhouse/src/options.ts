import { fields, withServerUrl, z } from '@dq/core';
import { secretOption } from '@dq/core/connector';

const httpPort = 8123;
const httpsPort = 8443;

const written = z.strictObject({
  host: z.string().min(1).default('localhost'),
  port: fields.count.optional(),
  database: fields.name.optional(),
  user: fields.name.default('default'),
  password: secretOption.default(''),
  ssl: fields.flag.optional(),
  ssl_ca: z.string().optional(),
  /** Whether tables that merge their rows are read as merged. */
  final: fields.flag.default(true),
  row_security: fields.flag.default(false),
  masked_columns: fields.flag.default(false),
  connect_timeout: fields.duration.default(30_000),
});

export const options = withServerUrl(
  written.transform((given) => {
    const ssl = given.ssl ?? Boolean(given.ssl_ca || given.port === httpsPort || given.port === 443);
    return { ...given, ssl, port: given.port ?? (ssl ? httpsPort : httpPort) };
  }),
);

export type Options = z.infer<typeof options>;

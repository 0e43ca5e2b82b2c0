import { fields, withServerUrl, z } from '@dq/core';
import { renameOptions, secretOption } from '@dq/core/connector';
import { readConnectionString } from './connection-string.js';

/** The names that dbqt and ODBC use, in any case. */
const synonyms = {
  driver: 'driver',
  server: 'host',
  username: 'user',
  authentication: 'authentication',
  encrypt: 'encrypt',
  trustservercertificate: 'trust_server_certificate',
  hostnameincertificate: 'host_name_in_certificate',
};

/** Keys beside a connection string replace its settings. Also splits `tcp:host\instance,port`. */
function normalise(input: unknown, context: z.RefinementCtx): unknown {
  if (typeof input !== 'object' || input === null) return input;
  const inLowerCase = Object.entries(input).map(([key, value]) => [
    Object.hasOwn(synonyms, key.toLowerCase()) ? key.toLowerCase() : key,
    value,
  ]);
  const { connection_string: text, ...beside } = renameOptions(synonyms, Object.fromEntries(inLowerCase));
  const settings = text === undefined ? {} : readConnectionString(String(text));
  if (typeof settings === 'string') {
    context.addIssue({ code: 'custom', path: ['connection_string'], message: settings });
    return z.NEVER;
  }
  const given = { ...settings, ...beside };
  const parts =
    typeof given.host === 'string' && /^(?:tcp:)?([^\\,]+)(?:\\([^,]+))?(?:, ?(\d+))?$/i.exec(given.host);
  if (!parts) return given;
  const host = parts[1]?.replace(/^(\.|\(local\))$/i, 'localhost');
  return { instance: parts[2], port: parts[3], ...given, host };
}

const keys = z
  .strictObject({
    host: z.string().min(1).default('localhost'),
    port: fields.count.refine((port) => port > 0 && port < 65_536, 'Expected 1 to 65535.').optional(),
    instance: z.string().optional(),
    database: fields.name.optional(),
    schema: fields.name.optional(),
    authentication: z.enum(['managed_identity', 'entra_default', 'windows']).optional(),
    driver: z.string().optional(),
    user: fields.name.optional(),
    password: secretOption.optional(),
    domain: z.string().optional(),
    access_token: z.string().optional(),
    tenant_id: z.string().optional(),
    client_id: z.string().optional(),
    client_secret: z.string().optional(),
    encrypt: z
      .union([z.literal('strict'), fields.flag], { error: 'Expected true, false or strict.' })
      .default(true),
    trust_server_certificate: fields.flag.default(false),
    host_name_in_certificate: z.string().optional(),
    ca_file: z.string().optional(),
    read_only_intent: fields.flag.default(false),
    masked_columns: fields.flag.default(false),
    row_security: fields.flag.default(false),
    connect_timeout: fields.duration.default(15_000),
    application_name: z.string().default('dq'),
  })
  .refine(
    (given) =>
      given.authentication ||
      given.user ||
      given.access_token ||
      (given.tenant_id && given.client_id && given.client_secret),
    'Give user and password, or authentication, or access_token, or tenant_id, client_id and client_secret.',
  )
  .refine(
    (given) =>
      !given.authentication || !(given.user || given.password || given.access_token || given.client_secret),
    'authentication signs in as this machine or its user, so it takes no user, password, access_token or client_secret.',
  )
  .refine(
    (given) => given.authentication !== 'windows' || !given.ca_file,
    "Windows sign-in trusts the system's certificates. Add the authority there, and leave out ca_file.",
  );

export const options = withServerUrl(z.preprocess(normalise, keys));

export type Options = z.infer<typeof options>;

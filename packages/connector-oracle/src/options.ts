import { fields, withServerUrl, z } from '@dq/core';
import { secretOption } from '@dq/core/connector';

/** These go into a connect descriptor, which has no way to escape its own punctuation. */
const word = fields.name.refine((text) => /^[\w.:$#%+-]+$/.test(text), 'Expected a plain name.');

/** The driver would quote the part of a token that it cannot parse. */
function isJwt(token: string): boolean {
  try {
    return 'exp' in JSON.parse(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString());
  } catch {
    return false;
  }
}

/** An alias of `tnsnames.ora` says nothing of its protocol. */
const isInTheClear = (connectString: string): boolean =>
  /PROTOCOL\s*=\s*tcp\s*\)/i.test(connectString) ||
  !/^[\w.-]+$|^tcps:|PROTOCOL\s*=\s*tcps/i.test(connectString);

export const options = withServerUrl(
  z
    .strictObject({
      host: word.default('localhost'),
      port: fields.count.default(1521),
      protocol: z.enum(['tcp', 'tcps']).optional(),
      service_name: word.optional(),
      sid: word.optional(),
      /** The service name, as a URL's path gives it. */
      database: word.optional(),
      connect_string: z.string().optional(),
      config_dir: z.string().optional(),
      wallet_location: z.string().optional(),
      wallet_password: secretOption.optional(),
      user: fields.name.optional(),
      password: secretOption.optional(),
      access_token: z.string().trim().refine(isJwt, 'Expected a JSON Web Token.').optional(),
      /** The key that goes with a token of OCI's IAM. */
      private_key_path: z.string().optional(),
      schema: fields.name.optional(),
      masked_columns: fields.flag.default(false),
      row_security: fields.flag.default(false),
      connect_timeout: fields.duration.default(15_000),
    })
    .refine(
      (given) => given.service_name || given.sid || given.database || given.connect_string,
      'Give service_name, sid or connect_string.',
    )
    .refine((given) => !(given.service_name && given.sid), 'Give service_name or sid, not both.')
    .refine(
      ({ user, password, access_token, wallet_location }) =>
        user
          ? password !== undefined && !access_token
          : password === undefined && (access_token || wallet_location),
      'Give user and password, or else access_token, or else only the wallet_location of a wallet that names the user.',
    )
    .refine(
      (given) => given.access_token || !given.private_key_path,
      'private_key_path goes with access_token.',
    )
    .refine(
      ({ user, protocol, connect_string }) =>
        user || (connect_string ? !isInTheClear(connect_string) : protocol !== 'tcp'),
      'A token or a wallet signs in only over TLS. Use the protocol tcps.',
    )
    .transform((given) => ({ ...given, protocol: given.protocol ?? (given.user ? 'tcp' : 'tcps') })),
);

export type Options = z.infer<typeof options>;

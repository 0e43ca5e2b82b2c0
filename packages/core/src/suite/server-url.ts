import { z } from 'zod';

// The password runs to the last `@`, because users leave `@`, `/` and `#` in it unescaped.
const serverUrl =
  /^[\w+.-]+:\/\/(?:(?<user>[^:/?]*)(?::(?<password>(?!\d+\/[^@]*\?).*))?@)?(?:\[(?<ipv6>[\da-f:.]+)\]|(?<host>[^:/?@]*))(?::(?<port>\d*))?(?:\/(?<database>[^?]*))?(?:\?(?<query>.*))?$/is;

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** `user`, `password`, `host`, `port`, `database` and the query's parameters, as far as the URL has them. */
export function parseServerUrl(url: string): Record<string, string> | undefined {
  const groups = serverUrl.exec(url)?.groups;
  if (!groups) return undefined;
  const { query = '', ipv6, ...parts } = groups;
  const parameters = query.split('&').map((pair) => pair.split(/=(.*)/s));
  const given = [...Object.entries({ ...parts, host: ipv6 ?? parts.host }), ...parameters];
  return Object.fromEntries(given.flatMap(([key, value]) => (key && value ? [[key, decode(value)]] : [])));
}

/** Lets a connector's options also be given as a `url`. Keys beside the URL replace its parts. */
export function withServerUrl<Options>(options: z.ZodType<Options>): z.ZodType<Options> {
  return z.preprocess((input, context) => {
    if (typeof input !== 'object' || input === null || !('url' in input)) return input;
    const { url, ...rest } = input;
    const parts = parseServerUrl(String(url));
    if (parts && !('password_command' in parts)) return { ...parts, ...rest };
    context.addIssue({
      code: 'custom',
      message: parts
        ? 'password_command runs a program, so a URL cannot give it. Make it a key of a connection, in a suite or a saved one.'
        : 'Write the URL as scheme://user:password@host:port/database.',
    });
    return z.NEVER;
  }, options);
}

/**
 * Merges layers of options, and gives each option dq's name for it. Later layers win. A synonym of `null` is dropped.
 *
 * @example renameOptions({ username: 'user', driver: null }, { username: 'app', driver: 'x' }) // { user: 'app' }
 */
export function renameOptions(
  synonyms: Record<string, string | null>,
  ...layers: object[]
): Record<string, unknown> {
  const renamed = layers.flatMap(Object.entries).flatMap(([key, value]) => {
    const name = Object.hasOwn(synonyms, key) ? synonyms[key] : key;
    return name === null ? [] : [[name, value]];
  });
  return Object.fromEntries(renamed);
}

/** A password or a key. YAML reads one that is all digits as a number. */
export const secretOption: z.ZodType<string, string | number> = z.union([
  z.string(),
  z.int().transform(String),
]);

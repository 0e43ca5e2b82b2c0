import { unescape as percentDecoded } from 'node:querystring';
import { DqError, messageOf, stackOf } from './errors.js';

const secretKey =
  /passw(?!ord[-_]command$)|passcode|^pass$|pwd|(account|access)_?key$|secret|token|passphrase|private_?key(?!_?(path|file))|api[-_]?key|authorization|signature|^sig$/i;
// The password runs to the last `@`, because users leave `@`, `/` and `#` in it unescaped.
const urlPassword = /^(.*?:\/\/[^:/?]*:)(?!\d+\/[^@]*\?)(.+)(@[^@]*)$/s;
/** The same with a mistyped scheme, or none. A Windows path is not one. */
const loosePassword =
  /^(?![a-z]:[\\/])(\s*(?:[\w+.:-]+:[\\/]+|[\w+.-]*\/\/)?[^:/\\?=\s]*:)(?![\\/])(.+)(@[^@]*)$/is;
const oraclePassword = /^(\s*jdbc:oracle:\w+:[^/@]+\/)(.+)(@[^@]*)$/is;
const quoted = /'(?:\\.|''|[^'\\])*'|'(?:''|[^'])*'|"(?:""|[^"])*"|\{(?:\}\}|[^}])*\}/.source;
/** A URL's parameter, or a setting of JDBC, ODBC or ADO.NET. */
const parameter = new RegExp(
  `((?:[?&;]|^(?=.*;))\\s*([\\w -]+?)\\s*=\\s*)(${quoted}|(?<=;[^;&]*|^[^;&?]*)[^;]+|[^&;]+)`,
  'gs',
);
/** A setting as libpq writes it, or as Db2 does after a colon. */
const keyword = new RegExp(`((?:^|[\\s:,(])([\\w-]+)\\s*=\\s*)(${quoted}|[^\\s;]+)`, 'gs');

export const isSecretKey = (key: string): boolean => secretKey.test(key);

/** The secrets in options that are kept as JSON text. A `${VARIABLE}` is none. */
export function secretsInJson(text: string): string[] {
  if (!/^\s*\{/.test(text)) return [];
  try {
    return findSecrets(JSON.parse(text)).filter((secret) => !/^\$\{\w+\}$/.test(secret));
  } catch {
    return [];
  }
}

/** Replaces each secret in a URL or a connection string with what `replace` makes of it. */
export function replaceUrlSecrets(url: string, replace: (secret: string) => string): string {
  const setting = (all: string, start: string, key: string, value: string): string =>
    isSecretKey(key) || secretsInJson(percentDecoded(value)).length > 0 ? start + replace(value) : all;
  const form = [oraclePassword, url.includes('://') ? urlPassword : loosePassword].find((each) =>
    each.test(url),
  );
  const settings = url.replace(parameter, setting).replace(keyword, setting);
  return form
    ? settings.replace(form, (_, start, password, end) => start + replace(password) + end)
    : settings;
}

/**
 * Whether a text that is no URL reads as a way to sign in: it has a password, or settings with blanks or
 * semicolons between them. No such text is ever shown, since a secret in it may have any name.
 */
export function isConnectionString(text: string): boolean {
  const isSettings = /^[\w\s:]+=.*[\s;]\w+\s*=/s.test(text);
  const hasUser = /^\s*[\w+.:-]*(:[\\/]+|\/\/)[^/]*@|^\s*\w+\/[^/@]+@(\/\/|[\w.-]+(:\d+|$))/.test(text);
  return isSettings || hasUser || findSecrets(text).length > 0;
}

/** The passwords, tokens and keys in a connection's or a report's options. */
export function findSecrets(value: unknown, key = ''): string[] {
  if (typeof value === 'object' && value !== null) {
    return Object.entries(value).flatMap(([name, member]) =>
      findSecrets(member, Array.isArray(value) ? key : name),
    );
  }
  if (!['string', 'number', 'bigint'].includes(typeof value)) return [];
  const secrets = [...(isSecretKey(key) ? [String(value)] : []), ...secretsInJson(String(value))];
  replaceUrlSecrets(String(value), (secret) => {
    secrets.push(secret, percentDecoded(secret), secret.replace(/^['"{](.+)['"}]$/s, '$1'));
    secrets.push(...secretsInJson(percentDecoded(secret)));
    return '';
  });
  return secrets.filter(Boolean);
}

/** Hides secrets. A short one is hidden only as a whole word, so that it does not shred the text. */
export function redact(text: string, secrets: readonly string[]): string {
  return secrets
    .toSorted((a, b) => b.length - a.length)
    .reduce((hidden, secret) => {
      if (secret.length >= 8) return hidden.replaceAll(secret, '***');
      const literal = secret.replace(/[^\w]/g, '\\$&');
      return hidden.replace(new RegExp(`(?<![\\w.])${literal}(?![\\w]|\\.\\w)`, 'g'), '***');
    }, text);
}

/** Labels go into every report and alert. */
export function redactLabels(labels: Record<string, string>): Record<string, string> {
  const entries = Object.entries(labels).map(([key, value]) => [
    key,
    replaceUrlSecrets(String(value), () => '***'),
  ]);
  return Object.fromEntries(entries);
}

/** An error that is safe to show whole. Its cause is the original's stack, as text. */
export const redactedError = (error: unknown, secrets: readonly string[]): DqError =>
  new DqError(redact(messageOf(error), secrets), { cause: redact(stackOf(error), secrets) });

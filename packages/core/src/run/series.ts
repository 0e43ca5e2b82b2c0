import { isAbsolute, relative, resolve } from 'node:path';
import type { Result } from '../contracts/result.js';
import type { NamedOrigin } from '../contracts/scope.js';
import { seriesId } from '../suite/series.js';
import type { Suite, SuiteCheck, Variable } from '../suite/types.js';
import { hasDate, undated } from '../suite/undated.js';
import { isSecretKey, replaceUrlSecrets } from '../support/secrets.js';
import { placeholderOf } from './placeholders.js';

/** The options that say where a connection leads, and not how it signs in or reads. */
const placeOption =
  /^(host|server|port|socket|instance|database|catalog|schema|account|project|dataset|region|endpoint|service_name|sid|connect_string|options|url|uri|path|file|folder|bucket)$/;

/** A project keeps its history when it is checked out in another folder. */
function portablePath(path: string, folder: string, from = folder): string {
  if (path.includes('://')) return path;
  const inside = relative(folder, resolve(from, path));
  return (isAbsolute(path) && inside.startsWith('..') ? resolve(path) : inside).replaceAll('\\', '/');
}

/** Where a connection leads, going by its options and by what its server told in `origins`. */
export function placeOf(name: string, origins: NamedOrigin[], suite: Suite): unknown {
  const connection = suite.connections.get(name);
  const options = Object.entries(connection?.options ?? {}).filter(
    ([key, value]) => ['string', 'number'].includes(typeof value) && !isSecretKey(key),
  );
  // A server that is reached through a listener, by `protocol` and service, gives each user a schema of its own.
  const keys = options.map(([key]) => key);
  const userChooses = keys.includes('protocol') && !keys.includes('schema');
  const known = options.filter(([key]) => placeOption.test(key) || (userChooses && key === 'user'));
  const place = Object.fromEntries(known.length > 0 ? known : options);
  if (place.path === undefined) {
    // A driver may take these from the environment, as with PGHOST.
    const told = origins.find((origin) => origin.name === name);
    place.host ??= told?.host;
    place.database ??= told?.database;
  } else place.path = portablePath(String(place.path), suite.folder, connection?.folder);
  const text = Object.keys(place)
    .toSorted()
    .flatMap((key) => (place[key] ? `${key}=${replaceUrlSecrets(String(place[key]), () => '')}` : []))
    .join('\n');
  // Only their names tell today's export from yesterday's.
  return [connection?.connector.type, undated(text), hasDate(text) ? name : null];
}

/** The values, without their dates, of the variables that decide a check's measure. */
export function variablesOf({ series }: SuiteCheck, variables: Record<string, Variable>): string[] {
  return [...(series?.subject ?? '').matchAll(/\{\{\s*(\w+)\s*\}\}/g)].flatMap(([, name = '']) => {
    const value = variables[name];
    return value === undefined ? [] : undated(placeholderOf(value).text);
  });
}

/** The id of what a result measured: the check, its filters and variables, and the databases. */
export function seriesOf(
  check: SuiteCheck,
  result: Result,
  { suite, variables }: { suite: Suite; variables: Record<string, Variable> },
): string | undefined {
  if (!check.series) return undefined;
  const names = [result.connection, check.target?.connection ?? []].flat();
  const places = names.map((name) => placeOf(name, result.scope.connections, suite));
  return seriesId(JSON.stringify([check.series.subject, variablesOf(check, variables), places]));
}

/**
 * The id of the lines of the suite that a result comes from. Unlike a series, it is the same whether or not the
 * database could be reached, and whatever a pattern matched.
 */
export function ruleOf({ written, check }: SuiteCheck, { connection, scope }: Result, suite: Suite): string {
  const filters = scope.notes.flatMap((note) => (note.kind === 'filter' ? undated(note.sql) : []));
  return seriesId(JSON.stringify([written, check.type, filters, placeOf(connection, [], suite)]));
}

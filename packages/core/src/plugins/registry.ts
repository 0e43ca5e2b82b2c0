import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { extname, isAbsolute, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Check } from '../contracts/check.js';
import type { Connector } from '../contracts/connector.js';
import type { Reporter } from '../contracts/reporter.js';
import { memoize } from '../support/async.js';
import { DqError, messageOf } from '../support/errors.js';
import { suggest } from '../support/nearest.js';
import { declaredPackages, findPackage, type PluginKind, type PluginPackage, prefixes } from './packages.js';
import { signedType } from './signatures.js';

export type Plugin = Connector | Check | Reporter;
export type PluginOf<Kind extends PluginKind> = Extract<Plugin, { kind: Kind }>;

/**
 * What a plugin's default export is given if it is a function, so that it needs no import.
 *
 * @example export default ({ rowCheck, sql }) => rowCheck({ … });
 */
export type PluginApi = typeof import('./api.js');

export interface LoadedPlugin {
  plugin: Plugin;
  /** The package or file that it came from. */
  origin: string;
}

type Found<Kind extends PluginKind> = LoadedPlugin & { plugin: PluginOf<Kind> };

export interface Registry {
  /** Adds a package, a local file or a plugin object, ahead of those that are found by name. */
  add(plugin: string | Plugin, folder?: string): Promise<void>;
  /** Finds a plugin by type or alias, loading as little as it can. */
  find<Kind extends PluginKind>(kind: Kind, type: string): Promise<PluginOf<Kind> | undefined>;
  /** Like `find`, but throws an error that says what to install. */
  get<Kind extends PluginKind>(kind: Kind, type: string): Promise<PluginOf<Kind>>;
  /** The type of the connector that a file's extension or first bytes ask for. */
  typeOfFile(path: string): Promise<string | undefined>;
  /** Loads every plugin of a kind. */
  list(kind: PluginKind): Promise<LoadedPlugin[]>;
}

export function isPlugin(value: unknown): value is Plugin {
  const shaped = typeof value === 'object' && value !== null && 'kind' in value && 'options' in value;
  return shaped && typeof value.kind === 'string' && Object.hasOwn(prefixes, value.kind);
}

async function importPlugins(
  origin: string,
  locate: () => Promise<string> | string,
): Promise<LoadedPlugin[]> {
  let exported: unknown;
  try {
    exported = (await import(await locate())).default;
    if (typeof exported === 'function') exported = await exported(await import('./api.js'));
  } catch (error) {
    const isTypeScript = /^Unknown file extension "\.[cm]?ts"/.test(messageOf(error));
    const reason = isTypeScript
      ? 'This version of Node cannot run TypeScript. Compile it with tsc, and name the JavaScript file.'
      : messageOf(error);
    throw new DqError(`The plugin ${origin} failed to load: ${reason}`, { cause: error });
  }
  const plugins = [exported].flat();
  if (plugins.every(isPlugin)) return plugins.map((plugin) => ({ plugin, origin }));
  throw new DqError(
    `${origin} is not a dq plugin. Its default export must come from rowCheck, defineCheck, defineConnector or defineReporter, or be a list of those, or a function that returns either.`,
  );
}

/** dq's own packages give `require` the same file as `import`, which spares loading a resolver. */
async function entryOf({ name, root }: PluginPackage): Promise<string> {
  const parent = pathToFileURL(join(root, 'package.json')).href;
  if (name.startsWith('@dq/')) return pathToFileURL(createRequire(parent).resolve(name)).href;
  return (await import('import-meta-resolve')).resolve(name, parent);
}

const loadPackage = (found: PluginPackage): Promise<LoadedPlugin[]> =>
  importPlugins(found.name, () => entryOf(found));

function namesOf(plugin: Plugin): string[] {
  return [plugin.type, ...(('aliases' in plugin && plugin.aliases) || [])];
}

/** Resolves plugins from `folder` first, then from `hosts`: the folders of the CLI or the library. */
export function createRegistry(folder: string, hosts: readonly string[]): Registry {
  const roots = [folder, ...hosts];
  const added: LoadedPlugin[] = [];
  const declared: Partial<Record<PluginKind, PluginPackage[]>> = {};
  const packagesOf = (kind: PluginKind): PluginPackage[] =>
    (declared[kind] ??= declaredPackages(kind, roots));
  const byName = memoize((name) => [findPackage(name, roots) ?? []].flat());
  const usualNames = (kind: PluginKind, type: string): string[] =>
    /^[\w-]+$/.test(type) ? [`@dq/${prefixes[kind]}-${type}`, `dq-${prefixes[kind]}-${type}`] : [];
  const loaded = new Map<string, Promise<LoadedPlugin[]>>();
  const load = (found: PluginPackage): Promise<LoadedPlugin[]> => {
    const plugins = loaded.get(found.name) ?? loadPackage(found);
    loaded.set(found.name, plugins);
    return plugins;
  };

  async function search<Kind extends PluginKind>(kind: Kind, type: string): Promise<Found<Kind> | undefined> {
    const pick = (plugins: LoadedPlugin[]): Found<Kind> | undefined =>
      plugins.find(
        (each): each is Found<Kind> => each.plugin.kind === kind && namesOf(each.plugin).includes(type),
      );
    const candidates = [
      () => usualNames(kind, type).flatMap(byName),
      () => packagesOf(kind).filter(({ provides }) => provides?.includes(type)),
      () => packagesOf(kind).filter(({ provides }) => !provides),
    ];
    let found = pick(added);
    const fallbacks: PluginPackage[] = [];
    for (const list of candidates) {
      for (const each of found ? [] : list()) {
        if (each.fallback) fallbacks.push(each);
        else found ??= pick(await load(each));
      }
    }
    for (const each of fallbacks) found ??= pick(await load(each));
    return found;
  }

  const registry: Registry = {
    async add(plugin, from = folder) {
      if (typeof plugin !== 'string') {
        added.push({ plugin, origin: 'the suite' });
      } else if (plugin.startsWith('.') || isAbsolute(plugin) || /^[^@].*\.m?js$/.test(plugin)) {
        const path = resolve(from, plugin);
        if (!existsSync(path)) throw new DqError(`The plugin file ${path} does not exist.`);
        added.push(...(await importPlugins(plugin, () => pathToFileURL(path).href)));
      } else {
        const [found] = byName(plugin);
        if (!found) throw new DqError(`The plugin ${plugin} is not installed. Run: npm install ${plugin}`);
        added.push(...(await load(found)));
      }
    },
    find: async (kind, type) => (await search(kind, type))?.plugin,
    async typeOfFile(path) {
      const extension = extname(path).toLowerCase();
      const claimant = extension ? await search('connector', extension) : undefined;
      // A user's plugin keeps its extension, whatever the file holds.
      if (claimant && !claimant.origin.startsWith('@dq/')) return claimant.plugin.type;
      const others = packagesOf('connector').filter(({ name }) => name !== claimant?.origin);
      return signedType(path, others) ?? claimant?.plugin.type;
    },
    async get(kind, type) {
      const plugin = await registry.find(kind, type);
      if (plugin) return plugin;
      const advice = kind === 'check' && (await import('./other-tools.js')).adviceOnCheck(type);
      if (advice) throw new DqError(`There is no check for ${type}. ${advice}`);
      const missing = kind === 'connector' && (await import('./tarballs.js')).tarballAdvice(type, hosts);
      if (missing) throw new DqError(`There is no connector for ${type}: ${missing}`);
      const listed = await Promise.all(
        packagesOf(kind).map(
          async (found) => found.provides ?? (await load(found)).map(({ plugin }) => plugin.type),
        ),
      );
      const own = added.filter(({ plugin }) => plugin.kind === kind).map(({ plugin }) => plugin.type);
      const known = [...own, ...listed.flat()].filter(
        (name) => name.startsWith('.') === type.startsWith('.'),
      );
      const [official, other] = usualNames(kind, type);
      const install = official
        ? ` If it is a plugin, neither ${official} nor ${other} is installed in ${folder} or beside dq. Run: npm install <its folder or tarball>`
        : '';
      throw new DqError(`There is no ${kind} for ${type}.${suggest(type, known)}${install}`);
    },
    async list(kind) {
      const installed = await Promise.all(packagesOf(kind).map(load));
      return [...new Set([...added, ...installed.flat()])].filter(({ plugin }) => plugin.kind === kind);
    },
  };
  return registry;
}

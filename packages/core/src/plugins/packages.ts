import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { DqError } from '../support/errors.js';

export type PluginKind = 'connector' | 'check' | 'reporter';

export const prefixes: Record<PluginKind, string> = {
  connector: 'connector',
  check: 'check',
  reporter: 'report',
};

/** An installed package that may hold plugins. */
export interface PluginPackage {
  name: string;
  /** The folder that it resolves from. */
  root: string;
  /** The types and aliases that its manifest lists under `dq.provides`, which spares loading it to find out. */
  provides: string[] | undefined;
  /** `dq.signatures`: for a connector's type, the characters that its files start with, one for each byte. */
  signatures?: Record<string, string>;
  /** `dq.fallback`: any other package that has one of its types wins. */
  fallback?: boolean;
}

const names = z.record(z.string(), z.unknown()).optional();
const manifest = z.object({
  dependencies: names,
  devDependencies: names,
  optionalDependencies: names,
  peerDependencies: names,
  dq: z
    .object({
      provides: z.array(z.string()).optional(),
      signatures: z.record(z.string(), z.string().min(1)).optional(),
      fallback: z.boolean().optional(),
      aliases: z.record(z.string(), z.string()).optional().catch(undefined),
    })
    .optional(),
});

function readManifest(folder: string): z.infer<typeof manifest> {
  const file = join(folder, 'package.json');
  try {
    return manifest.parse(JSON.parse(new TextDecoder().decode(readFileSync(file))));
  } catch (cause) {
    throw new DqError(
      `dq looks for plugins in ${file}, which is not a valid package manifest. Mend or remove it.`,
      { cause },
    );
  }
}

export function findPackage(name: string, roots: readonly string[]): PluginPackage | undefined {
  for (const root of roots) {
    const folders = createRequire(join(root, 'package.json')).resolve.paths(name) ?? [];
    const modules = folders.find((folder) => existsSync(join(folder, name, 'package.json')));
    if (!modules) continue;
    const { dq } = readManifest(realpathSync(join(modules, name)));
    return { name, root: dirname(modules), provides: undefined, ...dq };
  }
  return undefined;
}

function nearestProject(folder: string): string | undefined {
  if (existsSync(join(folder, 'package.json'))) return folder;
  return dirname(folder) === folder ? undefined : nearestProject(dirname(folder));
}

/**
 * The packages that a host, such as the CLI, can use if they are installed beside it. A missing connector cannot
 * list its own aliases, so the host's manifest has them, under `dq.aliases`.
 */
export function peersOf(host: string): { peers: string[]; aliases: Record<string, string> } {
  const project = nearestProject(host);
  const { peerDependencies = {}, dq } = project ? readManifest(project) : {};
  return { peers: Object.keys(peerDependencies), aliases: dq?.aliases ?? {} };
}

/** The installed dependencies of the roots' nearest projects whose names mark them as plugins of a kind. */
export function declaredPackages(kind: PluginKind, roots: readonly string[]): PluginPackage[] {
  const pattern = new RegExp(`^(@dq/|(@[^/]+/)?dq-)${prefixes[kind]}-`);
  const declared = roots.flatMap((root) => {
    const project = nearestProject(root);
    if (!project) return [];
    const { dq: _, ...lists } = readManifest(project);
    return Object.values(lists).flatMap((list) => Object.keys(list));
  });
  return [...new Set(declared)]
    .filter((name) => pattern.test(name))
    .flatMap((name) => findPackage(name, roots) ?? []);
}

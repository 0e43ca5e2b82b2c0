import { execSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { closureOf, externalsOf, type Manifest, type Package, packages, root } from './workspace.js';

function versions(ranges: Record<string, string> = {}): Record<string, string> {
  const resolved = Object.entries(ranges).map(([name, range]) => {
    const own = packages.get(name)?.manifest.version;
    return [name, own ? (range === 'workspace:0.x' ? '0.x' : `^${own}`) : range];
  });
  return Object.fromEntries(resolved);
}

function copy({ folder, manifest }: Package, destination: string, changes: Partial<Manifest>): void {
  for (const file of manifest.files) cpSync(join(folder, file), join(destination, file), { recursive: true });
  cpSync(join(root, 'LICENSE'), join(destination, 'LICENSE'));
  const published = {
    ...manifest,
    scripts: undefined,
    peerDependencies: versions(manifest.peerDependencies),
    ...changes,
  };
  writeFileSync(join(destination, 'package.json'), `${JSON.stringify(published, null, 2)}\n`);
}

/** npm takes a bundled package's dependencies for bundled too, so those from the registry are listed aside. */
function bundle(some: Package[], folder: string): void {
  for (const each of some) {
    const own = Object.entries(versions(each.manifest.dependencies)).filter(([name]) => packages.has(name));
    const changes = { dependencies: Object.fromEntries(own), devDependencies: externalsOf([each]) };
    copy(each, join(folder, 'node_modules', each.manifest.name), changes);
  }
}

/** Packs a package with the workspace packages that it needs inside it, so that it installs by itself. */
export function packTarball(name: string, destination: string): string {
  const [own, ...needed] = closureOf(name);
  if (!own) throw new Error(`There is no package ${name}. Choose from ${[...packages.keys()].join(', ')}.`);
  const folder = mkdtempSync(join(tmpdir(), 'dq-pack-'));
  const bundled = needed.map(({ manifest }) => manifest.name);
  const dependencies = {
    ...versions(Object.fromEntries(bundled.map((each) => [each, '']))),
    ...externalsOf([own, ...needed]),
  };
  try {
    copy(own, folder, { dependencies, devDependencies: undefined, bundleDependencies: bundled });
    bundle(needed, folder);
    // On Windows, npm is a script that only a shell can start.
    const tarball = execSync('npm pack --silent', { cwd: folder, encoding: 'utf8' }).trim();
    cpSync(join(folder, tarball), join(destination, tarball));
    return join(destination, tarball);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Fills the root package's `dist`, which is what an install from git gets: every package, but no server's driver. */
export function stageRoot(): void {
  const dist = join(root, 'dist');
  rmSync(dist, { recursive: true, force: true });
  bundle([...packages.values()], dist);
  for (const file of ['index.js', 'index.d.ts'])
    writeFileSync(join(dist, file), "export * from '@dq/library';\n");
  writeFileSync(join(dist, 'dq.js'), "#!/usr/bin/env node\nimport './node_modules/@dq/cli/bin/dq.js';\n", {
    mode: 0o755,
  });
}

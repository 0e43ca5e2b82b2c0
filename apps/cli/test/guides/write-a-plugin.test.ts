import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { folderWith, followGuide, repository } from '@dq/fixtures';
import { it } from 'vitest';

/** Links to this checkout stand in for the guide's installs, which need a registry. */
const installed = {
  '@dq/core': 'packages/core',
  '@dq/testkit': 'packages/testkit',
  typescript: 'node_modules/typescript',
  vitest: 'node_modules/vitest',
  '.bin/tsc': 'node_modules/typescript/bin/tsc',
  '.bin/vitest': 'node_modules/vitest/vitest.mjs',
};

it('writes, tests and installs a check as the guide says', { timeout: 120_000 }, async () => {
  const name = 'dq-check-starts-with';
  const cwd = folderWith({
    'package.json': { version: '1.0.0' },
    'shop/package.json': { dependencies: { [name]: '1.0.0' } },
  });
  for (const [link, target] of Object.entries(installed)) {
    const path = join(cwd, 'node_modules', link);
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(join(repository, target), path);
  }
  function unpack(): void {
    const folder = join(cwd, 'shop/node_modules', name);
    mkdirSync(folder, { recursive: true });
    execFileSync('tar', ['-xf', `${name}-1.0.0.tgz`, '--strip-components=1', '-C', folder], { cwd });
  }
  // npm 11 warns of any key in the user's own .npmrc that it does not know.
  const env = { NO_COLOR: '1', npm_config_update_notifier: 'false', npm_config_loglevel: 'error' };
  await followGuide('docs/guides/write-a-plugin.md', { cwd, env, before: { 'dq run': unpack } });
});

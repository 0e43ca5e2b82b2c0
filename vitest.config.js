import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { configDefaults, defineConfig } from 'vitest/config';
import { slowFiles, slowGlobs } from './tooling/vitest/slow.js';
import { threadsFromSource } from './tooling/vitest/threads.js';

// Several cloud SDKs call metadata addresses unless told not to, one of them on import.
Object.assign(process.env, {
  SNOWFLAKE_DISABLE_PLATFORM_DETECTION: 'true',
  AWS_EC2_METADATA_DISABLED: 'true',
  METADATA_SERVER_DETECTION: 'none',
  NO_GCE_CHECK: 'true',
  DO_NOT_TRACK: '1',
});

// Tests run on the source, and any test may import any package. The HTML report needs its built page.
const sources = ['packages', 'tooling']
  .flatMap((group) => readdirSync(group).map((name) => [`@dq/${name}`, resolve(group, name)]))
  .map(([name, folder]) => [
    name,
    join(folder, name === '@dq/report-html' ? 'dist/index.js' : 'src/index.ts'),
  ])
  .filter(([, entry]) => existsSync(entry));

const coreEntries = readdirSync('packages/core/src/entries').map((file) => [
  `@dq/core/${file.replace('.ts', '')}`,
  resolve('packages/core/src/entries', file),
]);

/** The registry finds a plugin by its manifest, which names the built file. */
const pluginsFromSource = {
  name: 'plugins-from-source',
  enforce: 'pre',
  resolveId: (id) =>
    Object.fromEntries(sources)[`@dq/${/\/(?:packages|@dq)\/([\w-]+)\/dist\/index\.js$/.exec(id)?.[1]}`],
};

/** `--mode quick` and `--mode slow` each run one set of the tests. With neither, all of them run. */
function oneSet(mode) {
  if (mode !== 'quick' && mode !== 'slow') return {};
  return {
    runner: 'tooling/vitest/runner.js',
    provide: { set: mode },
    ...(mode === 'quick' ? { exclude: [...configDefaults.exclude, ...slowFiles] } : { include: slowGlobs }),
  };
}

export default defineConfig(({ mode }) => ({
  plugins: [pluginsFromSource, threadsFromSource],
  resolve: {
    alias: {
      '@dq/presentation/workbook': resolve('packages/presentation/src/workbook.ts'),
      '@dq/connector-duckdb/footers': resolve('packages/connector-duckdb/src/footers.ts'),
      ...Object.fromEntries(coreEntries),
      ...Object.fromEntries(sources),
    },
  },
  test: {
    include: ['{apps,packages,tooling,examples}/*/test/**/*.test.ts'],
    ...oneSet(mode),
    // Both sets get every server, so that no test is skipped in one for want of what only the other has.
    globalSetup: ['tooling/vitest/rebuild.js', 'tooling/servers/vitest-setup.js'],
    server: { deps: { external: [/\/dist\//] } },
    env: { TZ: 'America/New_York' },
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));

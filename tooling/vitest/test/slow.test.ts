import { existsSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { packages, root } from '@dq/release';
import { expect, it } from 'vitest';
import { namesIn, slowFiles, slowTests } from '../slow.js';

it('names only files that exist', () => {
  const paths = [...slowFiles, ...slowTests.map(([start]) => start)];
  expect(paths.filter((path) => !existsSync(join(root, path)))).toEqual([]);
});

it('leaves a test file of each package to the quick run', () => {
  const folders = [...packages.values()].map(({ folder }) => relative(root, join(folder, 'test')));
  const hasQuickFile = (folder: string): boolean =>
    readdirSync(join(root, folder)).some(
      (name) => name.endsWith('.test.ts') && !slowFiles.includes(`${folder}/${name}`),
    );
  expect(folders.filter((folder) => existsSync(join(root, folder)) && !hasQuickFile(folder))).toEqual([]);
});

it.each([
  ['slow', 'tooling/trino/test/live.test.ts', 'any name'],
  ['slow', 'packages/connector-s3/test/s3.test.ts', 'on two\nlines SeaweedFS'],
  ['quick', 'packages/core/test/runner.test.ts', 'on MariaDB'],
  ['quick', 'packages/connector-gcs/test/gcs.test.ts', 'SeaweedFS'],
  ['quick', 'packages/check-compare/test/cases.test.ts', 'from mysql to postgres by checksum'],
  ['slow', 'packages/check-compare/test/cases.test.ts', 'from mysql to duckdb by stream'],
])('only the %s run takes %s: %j', (set, file, name) => {
  expect(['quick', 'slow'].filter((each) => namesIn(each, file).test(name))).toEqual([set]);
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Plugin } from '@dq/core';
import { dq, folderWith, repository } from '@dq/fixtures';
import { expect, test } from 'vitest';

const built = (name: string): string =>
  pathToFileURL(join(repository, 'packages', name, 'dist/index.js')).href;

const connector = `
import { defineConnector, sql, standardSql, z } from '${built('core')}';
export default defineConnector({
  type: 'tally',
  description: 'A table with as many rows as its URL says',
  options: z.strictObject({ url: z.string() }),
  dialect: { ...standardSql, columnType: (native) => ({ kind: 'text', native }), text: (value) => value },
  connect: async ({ url }) => ({
    listTables: async () => [{ name: ['marks'] }],
    describe: async (names) => names.map((name) => ({ from: sql.id(...name), columns: [] })),
    query: async () => ({ columns: ['n'], rows: [[url.replace('tally://', '')]] }),
    close: async () => {},
  }),
});`;

const suite = {
  connections: { db: 'tally://42' },
  tables: [{ checks: [{ type: 'row_count', min: 42, max: 42 }] }],
};
const installed = (name: string, code = connector) => ({
  [`node_modules/${name}/package.json`]: { name, type: 'module', exports: { import: './main.js' } },
  [`node_modules/${name}/main.js`]: code,
});
const declaring = (name: string) => ({ 'package.json': { dependencies: { [name]: '1' } } });

test.each([
  ['by its name', { ...installed('dq-connector-tally'), 'checks/dq.yaml': suite }],
  [
    'as a dependency',
    { ...installed('@acme/dq-connector-x'), ...declaring('@acme/dq-connector-x'), 'checks/dq.yaml': suite },
  ],
  ['as a listed package', { ...installed('tallies'), 'checks/dq.yaml': { ...suite, plugins: ['tallies'] } }],
  ['as a listed file', { 'tally.mjs': connector, 'checks/dq.yaml': { ...suite, plugins: ['../tally.mjs'] } }],
])('a connector from outside is found %s', async (_, files) => {
  const { code, stdout, stderr } = await dq([
    'run',
    join(folderWith(files), 'checks/dq.yaml'),
    '--format',
    'json',
  ]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(JSON.parse(stdout).results).toMatchObject([{ table: 'marks', status: 'pass', measure: '42' }]);
});

test.each([
  ['missing', {}, /nor dq-connector-tally is installed.*npm install/],
  [
    'broken',
    installed('dq-connector-tally', "import 'left-out';"),
    /dq-connector-tally failed to load.*left-out/,
  ],
  ['something else', installed('dq-connector-tally', 'export default 1;'), /is not a dq plugin/],
  ['behind a broken manifest', { 'package.json': '{' }, /package\.json, which is not a valid/],
])('a plugin that is %s is explained', async (_, files, message) => {
  const { code, stderr } = await dq(['run'], folderWith({ ...files, 'dq.yaml': suite }));
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(message) });
});

test('a listed plugin that does not load is the only mistake reported', async () => {
  const folder = folderWith({
    'tally.ts': 'export default 1;',
    'dq.yaml': { ...suite, plugins: ['./tally.ts'] },
  });
  const { code, stderr } = await dq(['run'], folder);
  // From version 22.18, Node runs TypeScript.
  const message = process.features.typescript ? /is not a dq plugin/ : /Compile it with tsc/;
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(message) });
  expect(stderr).not.toContain('npm install');
});

const withTally = () =>
  folderWith({ ...installed('dq-connector-tally'), ...declaring('dq-connector-tally') });

test('dq plugins lists its own and the project’s, as JSON', async () => {
  expect(JSON.parse((await dq(['plugins', '--format', 'json'], withTally())).stdout)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ kind: 'connector', type: 'tally', package: 'dq-connector-tally' }),
      expect.objectContaining({ kind: 'check', type: 'not_null', package: '@dq/check-quality' }),
    ]),
  );
});

test('dq plugins says where each is from', async () => {
  expect((await dq(['plugins'], withTally())).stdout).toMatch(/^tally +dq-connector-tally +A table/m);
});

test.each(
  readdirSync(join(repository, 'packages')).filter((name) => /^(connector|check|report)-/.test(name)),
)('%s provides what it exports', async (name) => {
  const manifest = JSON.parse(readFileSync(join(repository, 'packages', name, 'package.json'), 'utf8'));
  const plugins: Plugin[] = [(await import(built(name))).default].flat();
  const names = plugins.flatMap((plugin) => [
    plugin.type,
    ...(('aliases' in plugin && plugin.aliases) || []),
  ]);
  expect(manifest.dq.provides.toSorted()).toEqual(names.toSorted());
});

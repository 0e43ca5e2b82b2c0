import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dq, folderWith, repository } from '@dq/fixtures';
import { expect, it } from 'vitest';

const read = (path: string): string => readFileSync(join(repository, path), 'utf8');

const pages = read('docs/plugins.md') + read('docs/writing-connectors.md');
const blocks = [...pages.matchAll(/^```(\w+)\n(.*?)^```$/gms)];

/** The guide's code block in this language that starts with this text. */
function block(language: string, start = ''): string {
  const found = blocks.find(([, name, code]) => name === language && code?.startsWith(start));
  return found?.[2] ?? expect.unreachable(`The guide has no ${language} block that starts with ${start}`);
}

/** A folder in which nothing is installed. */
function project(files: Record<string, string | object>): string {
  return folderWith({ 'crates.jsonl': block('jsonl'), 'tap.js': block('js', '// tap.js'), ...files });
}

const check = block('js', '// multiple-of.js');

it('runs the check and the reporter as printed', async () => {
  const folder = project({
    'package.json': { type: 'module' },
    'multiple-of.js': check,
    'dq.yaml': block('yaml'),
  });
  expect(await dq(['run', '--format', 'tap'], folder)).toEqual({ code: 1, stdout: block('tap'), stderr: '' });
});

it('finds the published check by its name', async () => {
  const folder = project({
    'package.json': { type: 'module', dependencies: { 'dq-check-multiple-of': '1.0.0' } },
    'node_modules/dq-check-multiple-of/package.json': block('json'),
    'node_modules/dq-check-multiple-of/multiple-of.js': check,
    'dq.yaml': block('yaml').replace('./multiple-of.js, ', ''),
  });
  expect((await dq(['run', '--report', 'out.tap'], folder)).code).toBe(1);
  expect(readFileSync(join(folder, 'out.tap'), 'utf8')).toBe(block('tap'));
});

it('gives the row check a threshold, typed cells and a file of failing rows', async () => {
  const checks = [{ type: 'multiple_of', columns: ['bottles'], step: 6, threshold: '50%' }];
  const folder = project({
    'multiple-of.js': check,
    'crates.csv': 'id,bottles\n1,12\n2,13\n3,n/a\n4,\n',
    'dq.yaml': { plugins: ['./multiple-of.js'], connections: { stock: 'crates.csv' }, tables: [{ checks }] },
  });
  const { code, stdout } = await dq(['run', '--format', 'json', '--failed-rows', 'bad'], folder);
  expect([code, JSON.parse(stdout).results[0].details]).toEqual([0, { rows: 4, failed: 2, nulls: 1 }]);
  const written = readdirSync(join(folder, 'bad')).map((name) =>
    readFileSync(join(folder, 'bad', name), 'utf8'),
  );
  expect(written).toEqual(['id,bottles\n2,13\n3,n/a\n']);
});

it.each([
  ['1.5', 'The total is 3.5.'],
  ['n/a', 'Cells that are not numbers: 1.'],
])('runs the check with measures on 2 and %s', async (cell, message) => {
  const checks = [{ type: 'positive_total', of: 'n' }];
  const folder = project({
    'total.js': block('js', '// positive-total.js'),
    't.csv': `id,n\n1,2\n2,${cell}\n`,
    'dq.yaml': { plugins: ['./total.js'], connections: { t: 't.csv' }, tables: [{ checks }] },
  });
  const { stdout } = await dq(['run', '--format', 'json'], folder);
  expect(JSON.parse(stdout).results[0].message).toBe(message);
});

it("shows the example connector's own test", () => {
  expect(block('ts')).toBe(read('examples/connector-sqlite/test/conformance.test.ts'));
});

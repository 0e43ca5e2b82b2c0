import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dq, folderWith } from '@dq/fixtures';
import { expect, test } from 'vitest';

const passing = { type: 'not_null', columns: ['id'] };
const failing = { type: 'not_null', columns: ['v'] };
const suiteOf = (...checks: object[]) => ({ connections: { db: 't.csv' }, tables: [{ table: 't', checks }] });
const data = 'id,v\n1,1\n2,\n';
const project = (...checks: object[]): string => folderWith({ 't.csv': data, 'dq.yaml': suiteOf(...checks) });

test.each([
  [0, 'Passed', [passing, { ...failing, severity: 'warn' }]],
  [1, 'Failed', [passing, failing]],
  [2, 'Incomplete', [failing, { ...passing, columns: ['nope'] }]],
])('exit code %i is "%s"', async (expected, verdict, checks) => {
  const { code, stdout, stderr } = await dq(['run'], project(...checks));
  expect({ code, stderr }).toEqual({ code: expected, stderr: '' });
  expect(stdout).toMatch(new RegExp(`^(WARN|FAIL) .*\n${verdict}: `, 's'));
});

test('JSON alone goes to stdout, with labels, while --verbose logs and --report writes', async () => {
  const folder = project(failing);
  const flags = '--format json --verbose --label env=a=b --label n=007 --report out/r.json --report r.txt';
  const { code, stdout, stderr } = await dq(['run', ...flags.split(' ')], folder);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    format: 1,
    run: { id: expect.any(String), labels: { env: 'a=b', n: '007' } },
    summary: { pass: 0, warn: 0, fail: 1, error: 0, skipped: 0 },
    results: [
      {
        check: 'not_null',
        table: 't',
        columns: ['v'],
        measure: '0.5',
        threshold: '0',
        details: { rows: 2, failed: 1, nulls: 1 },
      },
    ],
  });
  expect(stderr).toMatch(/^db: SELECT/m);
  expect(JSON.parse(readFileSync(join(folder, 'out/r.json'), 'utf8'))).toEqual(JSON.parse(stdout));
  expect(readFileSync(join(folder, 'r.txt'), 'utf8')).toContain('Failed: 1 failed');
});

test('--select picks checks from several suites, whose paths start at their own files', async () => {
  const folder = folderWith({
    't.csv': data,
    'a.yaml': suiteOf(passing, failing),
    'b/t.csv': 'id\n1\n',
    'b/b.yaml': suiteOf(passing),
  });
  const { code, stdout } = await dq(
    ['run', 'a.yaml', 'b/b.yaml', '--select', 't.i*', '--format', 'json'],
    folder,
  );
  expect(code).toBe(0);
  expect(JSON.parse(stdout).results).toMatchObject([{ details: { rows: 2 } }, { details: { rows: 1 } }]);
});

test('--dry-run prints SQL and judges nothing', async () => {
  const { code, stdout } = await dq(['run', '--dry-run'], project(failing));
  expect({ code, stdout }).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^-- db, t: not_null\(v\)\nSELECT/),
  });
});

test('--timeout stops a long statement', async () => {
  const endless = { ...passing, condition: '(SELECT sum(hash(i)) FROM range(1000000000000) r(i)) > 0' };
  const { code, stdout } = await dq(['run', '--timeout', '500ms'], project(endless));
  expect({ code, stdout }).toEqual({ code: 2, stdout: expect.stringContaining('Timed out after 0.5 s') });
});

test('NO_COLOR wins over FORCE_COLOR', async () => {
  const folder = project(failing);
  const runs = ['', '1'].map((NO_COLOR) => dq(['run'], folder, { FORCE_COLOR: '1', NO_COLOR }));
  expect((await Promise.all(runs)).map(({ stdout }) => stdout.includes('\x1b['))).toEqual([true, false]);
});

test('a verdict that nobody reads is not a pass', async () => {
  const running = dq(['run'], project(passing));
  running.child.stdout?.destroy();
  expect((await running).code).toBe(2);
});

test.each([
  ['', /Name a command/],
  ['runn', /Did you mean run/],
  ['run --selct x', /Unknown argument: selct/],
  ['run --select nothing', /No check matches nothing/],
  ['run --format jsno', /no reporter for jsno.*json/],
  ['run --timeout soon', /--timeout: Expected a duration/],
  ['run --label x', /--label takes KEY=VALUE/],
  ['run --report t.csv', /t\.csv/],
  ['run empty.yaml', /has no checks/],
  ['run other.yaml', /other\.yaml does not exist/],
  ['run --url postgres://app:canary-0000@localhost/x', /Unknown argument: url/],
])('dq %s is refused in one line', async (args, message) => {
  const folder = folderWith({ 't.csv': data, 'dq.yaml': suiteOf(passing), 'empty.yaml': suiteOf() });
  const { code, stdout, stderr } = await dq(args.split(' ').filter(Boolean), folder);
  expect({ code, stdout, stderr }).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
  expect(stderr).toMatch(/^dq: (?!.*canary).*\n$/);
  expect(readFileSync(join(folder, 't.csv'), 'utf8')).toBe(data);
});

test.each([
  ['run --help', /--select/],
  ['--version', /^\d+\.\d+\.\d+\n$/],
])('dq %s prints, and exits with 0', async (line, printed) => {
  expect(await dq(line.split(' '))).toMatchObject({ code: 0, stdout: expect.stringMatching(printed) });
});

test('dq --help fits one screen', async () => {
  const lines = (await dq(['--help'])).stdout.trimEnd().split('\n');
  expect(lines.length).toBeLessThanOrEqual(24);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
});

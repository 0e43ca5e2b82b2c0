import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { dq, folderWith, repository } from '@dq/fixtures';
import { describe, expect, it } from 'vitest';

const plugin = `import { defineCheck, defineConnector, standardSql, z } from '${pathToFileURL(join(repository, 'packages/core/dist/index.js'))}';
const plan = async (options) => options.missing.length;
const connect = async ({ url }) => Promise.reject(new Error('Refused.', { cause: new RangeError(url) }));
export default [
  defineCheck({ type: 'buggy', description: 'Has a bug', options: z.object({}), plan }),
  defineConnector({ type: 'shut', description: 'Refuses', options: z.object({ url: z.string() }), dialect: standardSql, connect }),
];`;

const project = (connections) =>
  folderWith({
    'plugin.mjs': plugin,
    't.csv': 'id\n1\n',
    'dq.yaml': { plugins: ['./plugin.mjs'], connections, tables: [{ checks: [{ type: 'buggy' }] }] },
  });
const frame = /^\s+at /m;

describe('a check that throws a TypeError', () => {
  it("shows its own line with --verbose, and dq's in the source", async () => {
    const { code, stderr } = await dq(['run', '--verbose'], project({ t: 't.csv' }));
    expect(stderr).toMatch(/TypeError: .*\n\s+at .*plugin\.mjs:2:\d+/);
    expect(stderr).toMatch(/at .*packages[\\/]core[\\/]src[\\/]run[\\/][\w-]+\.ts:\d+/);
    expect(code).toBe(2);
  });

  it('shows only its message without --verbose', async () => {
    const { stdout, stderr } = await dq(['run'], project({ t: 't.csv' }));
    expect(stdout).toContain('Cannot read properties of undefined');
    expect(stdout + stderr).not.toMatch(frame);
  });
});

describe.each([
  ['in an argument', ['query', 'shut://app:canary-0000@db/x', 'select 1']],
  ['in the environment', ['query', 'db', 'select 1']],
  ['of a whole-database diff', ['diff', 'db', '.']],
  ["in DVT's flags", ['connections', 'add', '-c', 'x', 'Shut', '--url', 'shut://app:canary-0000@db/x']],
])('an error that ends a command, with a password %s,', (_, args) => {
  const run = (...more) =>
    dq([...args, ...more], project({ db: 'shut://app:${SECRET}@db/x' }), { SECRET: 'canary-0000' });

  it('shows its stack and causes with --verbose, but not the password', async () => {
    const { code, stderr } = await run('--verbose');
    expect(stderr).toMatch(/at .*[\\/]src[\\/].*\.ts:\d+/);
    expect(stderr).toContain('Caused by RangeError: shut://app:***@db/x');
    expect(stderr).not.toContain('canary');
    expect(code).toBe(2);
  });

  it('is one line without --verbose', async () => {
    expect((await run()).stderr).toMatch(/^dq: .*Refused\..*\n$/);
  });
});

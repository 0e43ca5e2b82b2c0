import { dq, folderWith, postgres } from '@dq/fixtures';
import { describe, expect, it } from 'vitest';

const url = process.env.DQ_TEST_POSTGRES_URL ?? '';

describe('dq connections test', () => {
  it('probes a file', async () => {
    const { code, stdout } = await dq(['connections', 'test', 'a.csv'], folderWith({ 'a.csv': 'id\n1\n' }));
    expect(stdout).toMatch(/^pass +catalogue +1 table in sight/);
    expect(stdout).toContain('Nothing was found that limits a verdict.');
    expect(stdout).toMatch(/Connected through files\. 19 probes passed, 0 skipped/);
    expect(code).toBe(0);
  });

  it.skipIf(postgres.skip)('probes a connection that the suite names', async () => {
    const folder = folderWith({ 'dq.yaml': { connections: { shop: url } } });
    const { code, stdout } = await dq(['connections', 'test', 'shop', '--format', 'json'], folder);
    const { type, probes } = JSON.parse(stdout);
    expect(new Set(probes.map(({ status }: { status: string }) => status))).toEqual(new Set(['pass']));
    expect([code, type]).toEqual([0, 'postgres']);
  });

  it.skipIf(postgres.skip)('exits 2 on a failed login, and hides the password', async () => {
    const { code, stdout, stderr } = await dq([
      'connections',
      'test',
      url.replace(/:[^:@]*@/, ':canary-0000@'),
    ]);
    expect(stderr).toMatch(/Cannot connect/);
    expect(stdout + stderr).not.toContain('canary-0000');
    expect(code).toBe(2);
  });

  it('asks for a name', async () => {
    const { code, stderr } = await dq(['connections', 'test']);
    expect(stderr).toMatch(/Name a connection/);
    expect(code).toBe(2);
  });
});

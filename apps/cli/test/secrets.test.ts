import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { replaceUrlSecrets, withoutSecrets } from '@dq/core/support';
import { dq, folderWith } from '@dq/fixtures';
import { run } from '@dq/library';
import { storedFormOf, writeStored } from '@dq/saved-connections';
import { describe, expect, it, onTestFinished, vi } from 'vitest';

const malformed = [
  'host=localhost user=app password=canary',
  "host=localhost password = 'a canary'",
  'password=canary',
  ' postgres://app:canary@localhost/shop',
  'postgres:/app:canary@localhost/shop',
  'postgres//app:canary@localhost/shop',
  'postgres:app:canary@localhost/shop',
  '"postgres://app:canary@localhost/shop"',
  'app:canary@localhost:5432/shop',
  'app:canary?x=1@tcp(localhost)/shop',
  'Host=localhost;User Id=app;Password=a canary;',
  'Driver={ODBC};PWD={a;canary}',
  ' jdbc:sqlserver://localhost;password=a&canary',
];
const unnamed = ['app/canary@localhost:1521/shop', 'host=localhost pw=canary'];
const tables = [{ checks: [{ type: 'row_count', min: 1 }] }];

describe('a connection that is no URL', () => {
  it.each([...malformed, ...unnamed])('is refused unquoted: %s', async (c) => {
    const error = await run({ connections: { c }, tables }, { folder: folderWith() }).catch(
      (thrown) => thrown,
    );
    expect(error.message).toContain('not a URL or a file');
    expect(inspect(error)).not.toContain('canary');
  });

  it.each(malformed)('has its password found: %s', (text) => {
    expect(replaceUrlSecrets(text, () => '***')).not.toContain('canary');
  });

  it.each([
    ['profile', 'host=localhost password=canary', '--verbose'],
    ['connections', 'add', 'shop', 'host=localhost password=canary'],
    ['run', 'postgres:/app:canary@localhost/shop', '--verbose'],
  ])('is not echoed by dq %s', async (...args) => {
    const folder = folderWith();
    const { code, stdout, stderr } = await dq(args, folder, { XDG_CONFIG_HOME: folder });
    expect(code).toBe(2);
    expect(stdout + stderr).not.toContain('canary');
  });

  it('is read if a file has that name', async () => {
    const c = 'a=1 b=2.csv';
    expect((await run({ connections: { c }, tables }, { folder: folderWith({ [c]: 'n\n1\n' }) })).ok).toBe(
      true,
    );
  });
});

describe('a connection string', () => {
  const strings = [
    'Server=localhost;User Id=app;Password=a canary;',
    'Password=a&canary;Server=localhost',
    'Server=localhost;Password="a;""canary"',
    "Server=localhost;Password='a;canary\\'",
    'Server=localhost; PWD = {a;}}canary}',
  ];

  it.each(strings)('is saved without its password: %s', (c) => {
    expect(JSON.stringify(withoutSecrets({ connections: { c } }))).not.toContain('canary');
  });

  it('keeps its quotes around the variable', () => {
    const { suite } = withoutSecrets({ connections: { c: 'Server=db;Password="a;b";User=u' } });
    expect(suite.connections.c).toBe(`Server=db;Password="\${DQ_C_PASSWORD}";User=u`);
  });

  it('is not kept as a saved connection while it has a password', async () => {
    vi.stubEnv('PSO_DV_CONN_HOME', folderWith());
    onTestFinished(() => void vi.unstubAllEnvs());
    await expect(writeStored('erp', storedFormOf(strings[0]))).rejects.toThrow(/saves no secret/);
  });

  it('does not become the name of its connection', async () => {
    const folder = folderWith();
    const text = 'Server=127.0.0.1,1;User Id=app;Password=canary';
    const { stderr } = await dq(['profile', text, '--table', 't', '--save', 'dq.yaml'], folder);
    expect(stderr + readFileSync(join(folder, 'dq.yaml'), 'utf8')).not.toMatch(/canary/i);
  });

  it('leads to SQL Server, and is not echoed', async () => {
    const text = 'Server=127.0.0.1,1;User Id=app;Password="a;canary"';
    const { stderr } = await dq(['profile', text, '--verbose'], folderWith());
    expect(stderr).toContain('that the server accepts TCP');
    expect(stderr).not.toContain('canary');
  });
});

describe('a label', () => {
  const args = ['profile', 'a.csv', '--label', 'from=postgres://app:canary@localhost/shop'];

  it('is reported without its password', async () => {
    const { stdout } = await dq([...args, '--format', 'json'], folderWith({ 'a.csv': 'n\n1\n' }));
    expect(JSON.parse(stdout).run.labels).toEqual({ from: 'postgres://app:***@localhost/shop' });
  });

  it('is saved without its password', async () => {
    const folder = folderWith({ 'a.csv': 'n\n1\n' });
    await dq([...args, '--save', 'saved.yaml'], folder);
    expect(readFileSync(join(folder, 'saved.yaml'), 'utf8')).toContain('app:${DQ_LABEL_PASSWORD}@');
  });
});

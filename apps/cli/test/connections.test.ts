import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { dq, folderWith } from '@dq/fixtures';
import { expect, it } from 'vitest';

function desk() {
  const folder = realpathSync(
    folderWith({
      't.csv': 'id\n1\n',
      'saved/shop.connection.json': { source_type: 'dq', location: 'postgres://app:canary@db/shop' },
    }),
  );
  const run = (line) => dq(line.split(' '), folder, { PSO_DV_CONN_HOME: join(folder, 'saved') });
  return { folder, run };
}

it.each([
  ['connections --help', /dq connections add <name> <location>/],
  ['connections add --help', /location +A URL or a path/],
  ['connections list -h', /List the saved connections/],
  ['connections describe --help', /--format.*"yaml", "json"/],
  ['connections delete --help', /dq connections delete <name>/],
  ['connections test --help', /--timeout/],
])("dq %s shows dq's own flags", async (line, shown) => {
  const { code, stdout } = await desk().run(line);
  expect(stdout).toMatch(shown);
  expect(stdout).not.toMatch(/--log-level|--connection-name|--secret-manager/);
  expect(code).toBe(0);
});

it.each(['connections add 007 t.csv', 'connections add -c 007 t.csv', '-v connections add 007 t.csv'])(
  'dq %s saves a path that works from any folder',
  async (line) => {
    const { folder, run } = desk();
    await run(line);
    const stored = JSON.parse(readFileSync(join(folder, 'saved/007.connection.json'), 'utf8'));
    expect(stored).toEqual({ source_type: 'dq', location: join(folder, 't.csv') });
  },
);

it('saves a folder that is given by its bare name', async () => {
  const folder = folderWith({ 'exports/t.csv': 'id\n1\n' });
  const env = { PSO_DV_CONN_HOME: join(folder, 'saved') };
  await dq(['connections', 'add', 'daily', 'exports'], folder, env);
  const { stdout } = await dq(['query', 'daily', 'SELECT id FROM t', '--format', 'csv'], folderWith(), env);
  expect(stdout).toBe('id\n1\n');
});

it.each(['shop --format json', '--format=json shop', '-c shop -f json', '--conn shop --form json'])(
  'dq connections describe %s hides the password',
  async (args) => {
    const { stdout } = await desk().run(`connections describe ${args}`);
    expect(JSON.parse(stdout).location).toBe('postgres://app:***@db/shop');
  },
);

it.each([
  ['connections delete shop', /^Deleted /],
  ['--log-level ERROR connections delete -c shop', /^$/],
])('dq %s deletes the file', async (line, note) => {
  const { folder, run } = desk();
  expect((await run(line)).stderr).toMatch(note);
  expect(readdirSync(join(folder, 'saved'))).toEqual([]);
});

it.each([
  ['connections', /Name an action/],
  ['connections lst', /Did you mean list/],
  ['connections add x', /Not enough/],
  ['connections add x t.csv postgres://app:canary@db/x', /Unknown argument.*app:\*\*\*@/],
  ['connections describe shpo', /Did you mean shop/],
])('dq %s is refused', async (line, reason) => {
  expect(await desk().run(line)).toMatchObject({ code: 2, stderr: expect.stringMatching(reason) });
});

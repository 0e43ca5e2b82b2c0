import { dq, folderWith, onWindows } from '@dq/fixtures';
import { expect, it } from 'vitest';

const data = { 'a.csv': 'id\n1\n2\n' };
const suite = {
  connections: { shop: 'a.csv' },
  variables: { least: 1 },
  tables: [{ checks: [{ type: 'gte', column: 'id', value: '{{least}}' }] }],
};

it('keeps both of two columns with one name in JSON, and takes the last --format', async () => {
  const args = ['query', 'a.csv', 'select 1 as a, 2 as a, 3 as a_2', '--format', 'csv', '--format', 'json'];
  const [row] = JSON.parse((await dq(args, folderWith(data))).stdout);
  expect(Object.values(row)).toEqual(['1', '2', '3']);
});

it('names a --var that the suite does not mention', async () => {
  const folder = folderWith({ ...data, 'dq.yaml': suite });
  const { stderr } = await dq(['run', '--var', 'laest=2', '--var', 'least=0'], folder);
  expect(stderr).toBe('dq: --var sets laest, which the suite does not mention.\n');
});

it("refuses a misspelt --var that leaves the suite's own value in force", async () => {
  const { stderr } = await dq(['run', '--var', 'laest=2'], folderWith({ ...data, 'dq.yaml': suite }));
  expect(stderr).toBe('dq: --var sets laest, which the suite does not mention. Did you mean least?\n');
});

it('refuses an --include-only that none of the tables has', async () => {
  const folder = folderWith({ ...data, 'b.csv': 'code\n1\n' });
  const { stderr } = await dq(['keyfinder', '.', '--include-only', 'id,coed'], folder);
  expect(stderr).toMatch(/no table has a column coed/);
});

it('names the files that discovery did not read', async () => {
  const { stdout } = await dq(['nullcheck', '.'], folderWith({ ...data, 'b.ods': '' }));
  expect(stdout).toContain('file left out (not read): b.ods');
});

it('finds a connection in dq.yml, as dq run finds the suite', async () => {
  const folder = folderWith({ ...data, 'dq.yml': suite });
  expect((await dq(['query', 'shop', 'select max(id) m from a', '--format', 'csv'], folder)).stdout).toBe(
    'm\n2\n',
  );
});

it.each([
  [['profile', 'shop'], /dq\.yaml:\d+:\d+: connections\.shop/],
  [['run', '--timezone', 'UTC'], /--timezone needs --schedule/],
  [['nullcheck', './a.csv', '--max-distinct', '21'], /--max-distinct: Expected at most 20/],
])('refuses %j, and says where the mistake is', async (args, reason) => {
  const { code, stderr } = await dq(args, folderWith({ ...data, 'dq.yaml': { connections: { shop: 5 } } }));
  expect(stderr).toMatch(reason);
  expect(code).toBe(2);
});

it.skipIf(onWindows)('does not call a --var unused because the suite came through a pipe', async () => {
  const checks = [{ type: 'gt', columns: ['id'], value: '{{least}}' }];
  const a = `${folderWith({ 't.csv': 'id\n1\n' })}/t.csv`;
  const suite = { history: false, connections: { a }, tables: [{ checks }] };
  const folder = folderWith({ 'suite.json': JSON.stringify(suite) });
  const piped = { shell: 'cat suite.json | "$@"' };
  const args = ['run', '/dev/stdin', '--var', 'least=0'];
  expect(await dq(args, folder, {}, piped)).toMatchObject({ code: 0, stderr: '' });
});

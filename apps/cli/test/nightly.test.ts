import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dq, folderWith, onWindows } from '@dq/fixtures';
import { run } from '@dq/library';
import { expect, it, onTestFinished, vi } from 'vitest';

const items = 'id,name,at\n1,row-value,2024-01-01\n2,row-value,2024-01-02\n3,=1+1,2024-01-03\n';

function project(checks: object[], rest = {}): string {
  return folderWith({
    'items.csv': items,
    'dq.yaml': { connections: { here: '.' }, tables: [{ table: 'items', checks }], ...rest },
  });
}

it('keeps history through runs at once and a damaged file, without row values', async () => {
  const folder = project([
    { type: 'row_count', min: 1, time_filter: 'at' },
    { type: 'unique', column: 'name' },
  ]);
  await Promise.all(['2024-01-02', '2024-01-03'].map((day) => dq(['run', '--task-ts', day], folder)));
  const kept = join(folder, '.dq/history/dq.yaml');
  const files = readdirSync(kept);
  expect(files.map((file) => readFileSync(join(kept, file), 'utf8')).join()).not.toContain('row-value');
  writeFileSync(join(kept, String(files[0]).replace('.json', 'x.json')), '{"format":1,"res');

  const last = await run('dq.yaml', { folder, taskTs: '2024-01-04' });
  const days = ['2024-01-02T00:00:00Z', '2024-01-03T00:00:00Z', '2024-01-04T00:00:00Z'];
  expect(last.get('row_count').trend).toMatchObject(days.map((at, i) => ({ at, measure: String(i + 1) })));
  const [shown, json] = await Promise.all([
    dq(['history'], folder, { COLUMNS: '120' }),
    dq(['history', '--format', 'json', '--select', 'items.name'], folder),
  ]);
  expect(shown.stdout).toMatch(/row_count.* pass +3 +2 +▁▅█/);
  expect(JSON.parse(json.stdout).series).toMatchObject([
    { name: 'unique(name)', runs: days.map((task_ts) => ({ task_ts, status: 'fail' })) },
  ]);
});

it('fails over a history that cannot be saved only where a check needs it', async () => {
  const running = (check: object) => run('dq.yaml', { folder: project([check], { history: 'items.csv' }) });
  expect((await running({ type: 'row_count', min: 1 })).ok).toBe(true);
  await expect(running({ type: 'stable' })).rejects.toThrow('History was not saved');
});

it('writes failing rows that a spreadsheet will not run, again and again', async () => {
  const folder = project([{ type: 'not', column: 'name', value: '{{bad}}' }]);
  const first = await dq(['run', '--failed-rows', 'out', '--var', 'bad==1+1'], folder);
  expect(first.code).toBe(1);
  expect(readFileSync(join(folder, 'out/items.not-name.failed.csv'), 'utf8')).toBe(
    "id,name,at\n3,'=1+1,2024-01-03\n",
  );
  const second = await run('dq.yaml', {
    folder,
    variables: { bad: 'none' },
    failedRows: { folder: join(folder, 'out') },
  });
  expect([second.ok, readdirSync(join(folder, 'out'))]).toEqual([true, []]);
});

it.skipIf(onWindows)('runs on a schedule, outlives an outage, and stops on SIGTERM', async () => {
  const folder = project([{ type: 'row_count', min: 1 }]);
  renameSync(join(folder, 'items.csv'), join(folder, 'items.away'));
  const running = dq(['run', '--schedule', '* * * * * *'], folder);
  onTestFinished(() => void running.child.kill('SIGKILL'));
  let output = '';
  running.child.stdout?.on('data', (chunk) => {
    output += chunk;
  });
  const sees = (text: string) => vi.waitFor(() => expect(output).toContain(text), { timeout: 60_000 });
  await sees('Incomplete');
  renameSync(join(folder, 'items.away'), join(folder, 'items.csv'));
  await sees('Passed');
  running.child.kill('SIGTERM');
  const { code, stderr } = await running;
  expect([code, stderr.trim().split('\n').at(-1)]).toEqual([0, 'Stopped.']);
});

import { folderWith } from '@dq/fixtures';
import { run } from '@dq/library';
import { expect, it } from 'vitest';

it('history keeps the latest timestamp of each run, with its bound', async () => {
  const folder = folderWith({ 't.csv': 'at\n2026-03-01 06:00:00\n' });
  const checks = [{ type: 'max', columns: ['at'], min: '2026-03-01' }];
  const suite = { history: true, connections: { t: 't.csv' }, tables: [{ table: 't', checks }] };
  await run(suite, { folder, taskTs: '2026-03-02' });
  const { results } = await run(suite, { folder, taskTs: '2026-03-03' });
  const point = { measure: '1772344800', threshold: '1772323200', unit: 'time', status: 'pass' };
  expect(results[0].trend).toMatchObject([point, point]);
});

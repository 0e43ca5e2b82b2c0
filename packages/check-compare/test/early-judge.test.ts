import { sql } from '@dq/core';
import { expect, it } from 'vitest';
import { openJudgeWorkspace, startJudge } from '../src/judge/start.js';

it('a judge that started before its run stays open for that run, and is cancelled with it', async () => {
  const closeUnused = startJudge();
  const run = new AbortController();
  const workspace = await openJudgeWorkspace(run.signal, false);
  await closeUnused();
  expect(await workspace.query(sql`SELECT 1`)).toEqual([['1']]);
  const endless = workspace.query(sql`SELECT max(hash(range)) FROM range(1000000000000000)`);
  run.abort(new Error('Cancelled.'));
  await expect(endless).rejects.toThrow('Cancelled.');
  await workspace.close();
});

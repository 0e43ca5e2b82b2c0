import { folderWith } from '@dq/fixtures';
import { run } from '@dq/library';
import { expect, it } from 'vitest';
import { settle, toTry } from '../src/suggest/trial.js';

it('is an error where a cost limit stopped the trial', async () => {
  const folder = folderWith({ 't.csv': 'id\n1\n2\n' });
  const runChecks = (checks) => run({ connections: { c: 't.csv' }, tables: [{ checks }] }, { folder });
  const proposed = await runChecks([{ type: 'suggest' }]);
  const trial = await runChecks(toTry(proposed)[0].suggestions.map(({ check }) => check));
  const message = 'The run needs more than max_bytes_scanned (1 GB).';
  const results = trial.results.map((each, i) => (i ? { ...each, status: 'error', message } : each));
  const [result] = settle(proposed, { ...trial, results }).run.results;
  expect(result).toMatchObject({ status: 'error', message: expect.stringContaining(message) });
});

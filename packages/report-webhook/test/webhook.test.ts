import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { dq, folderWith } from '@dq/fixtures';
import { type CheckEntry, run } from '@dq/library';
import { expect, it } from 'vitest';
import { listen } from './listen.js';

const data = { 'people.csv': 'id,name\n1,row-value\n1,row-value\n' };
const failing: CheckEntry = { type: 'unique', name: '<!channel> *twice*', column: 'name' };
const passing: CheckEntry = { type: 'row_count', min: 1 };
const suiteOf = (checks: CheckEntry[], reports: Record<string, unknown>[]) => ({
  connections: { people: 'people.csv' },
  tables: [{ checks }],
  reports,
});
const send = (checks: CheckEntry[], ...reports: Record<string, unknown>[]) =>
  run(suiteOf(checks, reports), { folder: folderWith(data) });

it('posts each format, with names as plain text and no row value', async () => {
  const { url, requests } = await listen();
  const quoting: CheckEntry = { type: 'expression', sql: 'error(name) IS NULL' };
  const { results } = await send(
    [failing, passing, quoting],
    ...['slack', 'teams', 'webhook'].map((type) => ({ type, url, title: 'a<b' })),
  );
  expect(results[2]?.message).toContain('row-value');
  expect(requests.map(({ body }) => body).join()).not.toContain('row-value');
  const [slack, teams, json] = requests.map(({ body }) => JSON.parse(body));
  const line = 'FAIL  people: <!channel> *twice* (name). 1 of 2 rows (50%) repeat an earlier value.';
  expect(slack.text).toMatch(/^a&lt;b: Incomplete\./);
  expect(slack.blocks[1].text).toEqual({ type: 'plain_text', text: line, emoji: false });
  expect(teams.attachments[0].content.body[1].inlines).toEqual([{ type: 'TextRun', text: line }]);
  expect(json).toMatchObject({
    exit_code: 2,
    summary: { fail: 1, pass: 1, error: 1 },
    results: [{ measure: '0.5' }, {}, {}],
  });
});

it('keeps a message about many failures small', async () => {
  const { url, requests } = await listen();
  await send(Array(100).fill({ ...failing, name: 'x'.repeat(5000), samples: 0 }), { type: 'teams', url });
  expect(requests[0]?.body.length).toBeLessThan(14_000);
  expect(requests[0]?.body).toContain('And 85 more checks.');
});

it('with when: failure, posts after a failure or an error only', async () => {
  const { url, requests } = await listen();
  const report = {
    type: 'webhook',
    url: url.replace('//', '//user:p%40ss@'),
    when: 'failure',
    headers: { 'X-Team': 'data' },
  };
  for (const check of [passing, failing, { ...failing, column: 'gone' }]) await send([check], report);
  expect(requests.map(({ body }) => JSON.parse(body).exit_code)).toEqual([1, 2]);
  expect(requests[0]?.headers).toMatchObject({
    'x-team': 'data',
    authorization: `Basic ${btoa('user:p@ss')}`,
  });
});

it.each<[Reply[], number, string | undefined]>([
  [[[503], [429]], 3, undefined],
  [[[200, 'Microsoft Teams endpoint returned HTTP error 429 with ContextId']], 2, undefined],
  [[[500], [500], [500], [500]], 3, 'answered 500. Gave up after 3 tries.'],
  [[[404, 'no_service']], 1, 'answered 404 (no_service)'],
  [[[302]], 1, 'answered 302'],
])('after %j it has tried %i times', async (replies, tries, failure) => {
  const { url, requests } = await listen(...replies);
  const sending = send([passing], { type: 'slack', url, retries: 2 });
  await (failure ? expect(sending).rejects.toThrow(failure) : sending);
  expect(requests).toHaveLength(tries);
});

it('exits with 2 when a report is not delivered, writes the others, and keeps the URL to itself', async () => {
  const { url } = await listen('silence');
  const reports = [{ type: 'slack', url, retries: 0, timeout: '100ms' }, { path: 'out.json' }];
  const folder = folderWith({ ...data, 'dq.yaml': suiteOf([passing], reports) });
  const { code, stdout, stderr } = await dq(['run', '--verbose'], folder);
  expect([code, existsSync(join(folder, 'out.json'))]).toEqual([2, true]);
  expect(stderr).toContain('did not answer within 0.1 s');
  expect(stdout + stderr).not.toContain('canary-path');
});

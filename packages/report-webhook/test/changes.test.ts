import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '@dq/fixtures';
import { run } from '@dq/library';
import { expect, it } from 'vitest';
import { listen } from './listen.js';

const good = 'shop,name\na,x\nb,x\n';
const oneBad = 'shop,name\na,\nb,x\n';
const bothBad = 'shop,name\na,\nb,\n';

/** Runs once a day on each file, and gives what each day posted. */
async function postsOf(days: string[], report: object, check = {}, ...replies) {
  const { url, requests } = await listen(...replies);
  const folder = folderWith();
  const suite = {
    connections: { people: 'people.csv' },
    history: true,
    tables: [{ owner: 'sales', checks: [{ type: 'not_null' as const, column: 'name', ...check }] }],
    reports: [{ type: 'slack', url, retries: 0, ...report }],
  };
  const posts: (string | undefined)[] = [];
  for (const [i, day] of days.entries()) {
    writeFileSync(join(folder, 'people.csv'), day);
    await run(suite, { folder, taskTs: `2026-01-0${i + 1}` }).catch((error) =>
      expect(error.name).toBe('DeliveryError'),
    );
    const body = requests.pop()?.body;
    posts.push(body && JSON.parse(body).blocks[1].text.text.split('  ')[0]);
  }
  return posts;
}

const change = { when: 'change' };

it('posts when a check starts to fail, cannot be run, or recovers', async () =>
  expect(await postsOf([good, oneBad, bothBad, 'id\n1\n', good, good], change)).toEqual([
    ...[undefined, 'NEW FAIL', undefined, 'NEW ERROR', 'RECOVERED', undefined],
  ]));

it('posts when another group fails', async () =>
  expect(await postsOf([oneBad, oneBad, bothBad], change, { group_by: ['shop'] })).toEqual([
    'NEW FAIL',
    undefined,
    'NEW FAIL',
  ]));

it('posts a change again that could not be delivered', async () =>
  expect(await postsOf([oneBad, oneBad, oneBad], change, {}, [500])).toEqual([
    'NEW FAIL',
    'NEW FAIL',
    undefined,
  ]));

it.each([
  ['warning', [undefined, 'WARN']],
  ['failure', [undefined, undefined]],
])('with when: %s, a warning gives %j', async (when, posts) =>
  expect(await postsOf([good, oneBad], { when }, { severity: 'warn' })).toEqual(posts),
);

it('needs history to see a change', () => {
  const reports = [{ type: 'slack', url: 'http://127.0.0.1/', ...change }];
  return expect(run({ connections: { a: 'a.csv' }, tables: [], reports })).rejects.toThrow(
    'Set history: true.',
  );
});

it('names the owner, and keeps a link one link', async () => {
  const { url, requests } = await listen();
  const link = 'http://127.0.0.1/run?a=1&b=>|<!channel>';
  await run(
    {
      connections: { people: 'people.csv' },
      tables: [{ owner: 'sales', checks: [{ type: 'not_null', column: 'name' }] }],
      reports: ['slack', 'teams', 'webhook'].map((type) => ({ type, url, link, owner: 'sales' })),
    },
    { folder: folderWith({ 'people.csv': oneBad }) },
  );
  const [slack, teams, json] = requests.map(({ body }) => JSON.parse(body));
  expect(slack.blocks[1].text.text).toContain('Owner: sales.');
  expect(slack.blocks.at(-2).text.text).toBe(
    '<http://127.0.0.1/run?a=1&amp;b=%3E%7C%3C!channel%3E|See the details>',
  );
  expect(teams.attachments[0].content.actions).toMatchObject([{ url: link }]);
  expect(json).toMatchObject({ link, results: [{ owner: 'sales', change: 'started' }] });
});

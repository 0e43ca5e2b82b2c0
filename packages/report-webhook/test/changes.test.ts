import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '@dq/fixtures';
import { run } from '@dq/library';
import { expect, it } from 'vitest';
import { listen } from './listen.js';

const good = 'shop,name\na,x\nb,x\n';
const oneBad = 'shop,name\na,\nb,x\n';
const bothBad = 'shop,name\na,\nb,\n';

const others = [{ owner: 'sales', checks: [{ type: 'row_count', min: 1 }] }];

/** Runs once a day on each file, or as `{ file, day, entry, failOn }` says, and gives what each day posted. */
async function postsOf(days, report: object, check = {}, ...replies) {
  const { url, requests } = await listen(...replies);
  const folder = folderWith();
  const suite = {
    connections: { people: 'people.csv' },
    history: true,
    tables: [{ owner: 'sales', checks: [{ type: 'not_null' as const, column: 'name', ...check }] }],
    reports: [{ type: 'slack', url, retries: 0, ...report }],
  };
  const posts: (string | undefined)[] = [];
  for (const [i, step] of days.entries()) {
    writeFileSync(join(folder, 'people.csv'), step.file ?? step);
    const { day = i + 1, entry, failOn } = typeof step === 'string' ? {} : step;
    const tables = [{ ...suite.tables[0], ...entry }, ...others];
    await run({ ...suite, tables }, { folder, failOn, taskTs: `2026-01-0${day}` }).catch((error) =>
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

it('posts when a group that warned fails', async () => {
  const limits = { group_by: ['shop'], warn_threshold: 0, threshold: '50%' };
  const days = ['shop,name\na,\nb,\nb,x\n', 'shop,name\na,\nb,\nb,\n'];
  expect(await postsOf(days, change, limits)).toEqual(['NEW FAIL', 'NEW FAIL']);
});

it('posts a failure that goes on after a rerun of an earlier day has recovered', async () => {
  const days = [oneBad, oneBad, { file: good, day: 1 }, oneBad, oneBad];
  expect(await postsOf(days, change)).toEqual(['NEW FAIL', undefined, 'RECOVERED', 'NEW FAIL', undefined]);
});

it("posts a failure to the check's new owner", async () => {
  const days = [{ file: oneBad, entry: { owner: 'stock' } }, oneBad, oneBad];
  expect(await postsOf(days, { ...change, owner: 'sales' })).toEqual([undefined, 'NEW FAIL', undefined]);
});

it('posts a failure again that a looser threshold had ended', async () => {
  const loose = { file: oneBad, entry: { checks: [{ type: 'not_null', column: 'name', threshold: '50%' }] } };
  expect(await postsOf([oneBad, loose, oneBad], change)).toEqual(['NEW FAIL', 'RECOVERED', 'NEW FAIL']);
});

it('posts a warning when it first counts as a failure', async () => {
  const strict = { file: oneBad, failOn: 'warn' };
  const posts = await postsOf([oneBad, strict, strict], change, { severity: 'warn' });
  expect(posts).toEqual([undefined, 'NEW WARN', undefined]);
});

it('posts each time that a pattern stops matching', async () => {
  const gone = 'id\n1\n';
  const posts = await postsOf([gone, gone, good, gone], change, { column: 'na%' });
  expect(posts).toEqual(['NEW ERROR', undefined, 'RECOVERED', 'NEW ERROR']);
});

it.each([
  ['connection', 'data', ['NEW ERROR', 'RECOVERED', 'NEW ERROR']],
  ['table', 'data/people_b.csv', ['NEW FAIL', 'RECOVERED', 'NEW FAIL']],
])("posts each time that a pattern's %s goes or is back", async (_, lost, labels) => {
  const { url, requests } = await listen();
  const folder = folderWith();
  const suite = {
    connections: { people: 'data' },
    history: true,
    tables: [{ table: 'people_%', redact: ['shop'], checks: [{ type: 'not_null' as const, column: 'na%' }] }],
    reports: [{ type: 'slack', url, ...change }],
  };
  for (const [i, isThere] of [true, false, false, true, true, false].entries()) {
    mkdirSync(join(folder, 'data'), { recursive: true });
    for (const name of ['people_a.csv', 'people_b.csv']) writeFileSync(join(folder, 'data', name), good);
    if (!isThere) rmSync(join(folder, lost), { recursive: true });
    await run(suite, { folder, taskTs: `2026-01-0${i + 1}` });
  }
  expect(requests.map(({ body }) => JSON.parse(body).blocks[1].text.text.split('  ')[0])).toEqual(labels);
});

it('tells the worst groups in full', async () => {
  const { url, requests } = await listen();
  const shops = ['a', 'b', 'c', 'd'].map((letter) => `${letter.repeat(80)},\n`);
  const checks = [{ type: 'not_null' as const, column: 'name', group_by: ['shop'] }];
  await run(
    { connections: { people: 'people.csv' }, tables: [{ checks }], reports: [{ type: 'slack', url }] },
    { folder: folderWith({ 'people.csv': `shop,name\n${shops.join('')}` }) },
  );
  expect(JSON.parse(requests[0].body).blocks[1].text.text).toMatch(/And 1 more\.$/);
});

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

import { readdirSync } from 'node:fs';
import { folderWith } from '@dq/fixtures';
import { diff } from '@dq/library';
import { describe, expect, it, onTestFinished, vi } from 'vitest';

const files = {
  'a.csv': 'id,v\n1,x\n2,y\n',
  'copy.csv': 'id,v\n2,y\n1,x\n',
  'b.csv': 'id,v\n1,z\n3,y\n',
  'narrow.csv': 'id\n1\n2\n',
  'repeats.csv': 'id,v\n1,x\n2,y\n2,y\n',
};

async function all(source, target, options = {}) {
  const found = [];
  for await (const { kind, key, columns } of diff(source, target, { folder: folderWith(files), ...options }))
    found.push([kind, key.id, columns]);
  return found;
}

it('streams the differences', async () => {
  expect(await all('a.csv', 'b.csv', { key: ['id'] })).toEqual([
    ['changed', '1', ['v']],
    ['only_source', '2', []],
    ['only_target', '3', []],
  ]);
});

it('yields nothing for equal tables', async () => {
  expect(await all('a.csv', 'copy.csv')).toEqual([]);
});

const none = (connection) => ({ connection, where: 'id > 9' });

it.each([
  ['a column on one side only', 'a.csv', 'narrow.csv', {}, 'only in the source'],
  ['a table against itself', 'a.csv', 'a.csv', {}, 'the source itself'],
  ['a key that repeats', 'a.csv', 'repeats.csv', { key: ['id'] }, 'The key is not unique'],
  ['filters that leave nothing', none('a.csv'), none('b.csv'), {}, /filter/],
  ['a missing file', 'a.csv', 'gone.csv', {}, 'gone.csv does not exist'],
  ['a misspelt option', 'a.csv', 'b.csv', { keys: ['id'] }, /^keys: Unknown key keys/],
  ['a key of every check', 'a.csv', 'b.csv', { condition: 'id = 0' }, 'Unknown key condition'],
])('throws for %s', async (_, source, target, options, message) => {
  await expect(all(source, target, options)).rejects.toThrow(message);
});

describe('with many differences', () => {
  function start(signal) {
    const rows = (v) =>
      `id,v\n${Array.from({ length: 30_000 }, (_, i) => `${i},${v.repeat(40)}\n`).join('')}`;
    const folder = folderWith({ 'a.csv': rows('x'), 'b.csv': rows('y') });
    const temporary = folderWith();
    for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, temporary);
    onTestFinished(() => void vi.unstubAllEnvs());
    return { temporary, rows: diff('a.csv', 'b.csv', { folder, key: ['id'], strategy: 'stream', signal }) };
  }

  it('leaving early removes the temporary files', async () => {
    const { rows, temporary } = start();
    await rows.next();
    expect(readdirSync(temporary)).not.toEqual([]);
    await rows.return();
    expect(readdirSync(temporary)).toEqual([]);
  });

  it('a signal between two rows rejects with its reason, and does not look like the end', async () => {
    const controller = new AbortController();
    const reason = new Error('Enough.');
    const { rows } = start(controller.signal);
    const reading = async () => {
      for await (const _ of rows) controller.abort(reason);
    };
    await expect(reading()).rejects.toBe(reason);
  });
});

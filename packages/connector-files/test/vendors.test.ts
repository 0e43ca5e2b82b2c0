import { join } from 'node:path';
import { csv, folderWith } from '@dq/fixtures';
import { runOn } from '@dq/testkit';
import { describe, expect, it } from 'vitest';
import { rowsAt, rowsOf } from './support.js';

async function resultOf(name, content, check, options = {}) {
  const path = join(folderWith({ [name]: content }), name);
  const connections = { files: { type: 'files', path, ...options } };
  return (await runOn([csv], { connections, tables: [{ checks: [check] }] })).results[0];
}

describe('records', () => {
  const items = Array.from({ length: 20 }, (_, id) => ({ id }));

  it('keeps every digit, and is not misled by brackets in text', async () => {
    const text =
      '{"a":"\\"d\\":[{", "d":{"r\\u0073" : [ {"n":0.12345678901234567891,"s":"]\\\\"} ]},"z":[1]}';
    expect(await rowsOf(text, { records: 'd.rs' }, 't.json')).toEqual([
      ['n', 's'],
      ['0.12345678901234567891', ']\\'],
    ]);
  });

  it('joins pages', async () => {
    const text = '{"r":[{"a":1}]}\n{"r":[]}\n{"r":[{"a":2}]}\n';
    expect(await rowsOf(text, { records: 'r' }, 't.jsonl')).toEqual([['a'], ['1'], ['2']]);
  });

  it.each([
    [
      JSON.stringify({ data: { items } }),
      {},
      /one object around 20 items in data.items. Set records: data.items/,
    ],
    ['{"features":[{"a":1}]}', { records: 'featurs' }, /Did you mean features\?/],
    ['{"r":[{"a":1}]}\n{"error":"busy"}', { records: 'r' }, /has no array r/],
    ['{"r":[{"a":1}],"r":[{"a":2}]}', { records: 'r' }, /twice/],
    ['{"r":[{"a":1}]', { records: 'r' }, /not whole JSON/],
    ['{"r":[1,2]}', { records: 'r' }, /are not objects/],
  ])('refuses %s', (text, options, message) =>
    expect(rowsOf(text, options, 't.json')).rejects.toThrow(message),
  );

  it('reads the document as a row when told to', async () => {
    expect(await rowsOf(JSON.stringify({ items }), { records: '$' }, 't.json')).toHaveLength(2);
  });

  it('says so when it reads a small document as a row', async () => {
    const { scope } = await resultOf('t.geojson', '{"features":[{"a":1}]}', { type: 'row_count', min: 1 });
    expect(JSON.stringify(scope)).toContain('records: features');
  });
});

describe('signs and times since 1970', () => {
  it('drops only the listed signs, and only from numbers', async () => {
    const cells = ['$4,000.50', '-$4', '$-4', '($4)', '4 %', '€4', '$x', '$4$'];
    const rows = await rowsOf(`id;a\n${cells.map((cell) => `1;${cell}\n`).join('')}`, {
      currency: '$',
      percent: true,
    });
    expect(rows.slice(1).map(([, cell]) => cell)).toEqual([
      '4,000.50',
      '-4',
      '-4',
      '-4',
      '4',
      '€4',
      '$x',
      '$4$',
    ]);
  });

  it('reads seconds and milliseconds to the last digit', async () => {
    const rows = await rowsOf('s,ms\n1700000000.1234567,-1\nsoon,1700000000120\n', {
      epoch_seconds: 's',
      epoch_millis: 'ms',
    });
    expect(rows.slice(1)).toEqual([
      ['2023-11-14 22:13:20.1234567Z', '1969-12-31 23:59:59.999Z'],
      ['soon', '2023-11-14 22:13:20.12Z'],
    ]);
  });

  const above = { type: 'gt', columns: ['a'], value: 0 };
  const inWindow = (column) => ({
    type: 'row_count',
    min: 1,
    time_filter: { column, since: '2023-11-14', until: '2023-11-15' },
  });

  it.each([
    ['t.csv', 'a\n$4\n', above, 'currency', '$'],
    ['t.csv', 'a\n4 €\n', { type: 'sum', columns: ['a'], min: 4 }, 'currency', '€'],
    ['t.jsonl', '{"p":{"a":"4%"}}', { ...above, columns: ['p.a'] }, 'percent', true],
    ['t.csv', 'a\n1700000000\n', { ...above, value: '2020-01-01' }, 'epoch_seconds', 'a'],
    ['t.csv', 'a\n1700000000\n', inWindow('a'), 'epoch_seconds', 'a'],
    [
      't.jsonl',
      '{"a":1700000000000}',
      { type: 'freshness', columns: ['a'], max_age: '36500d' },
      'epoch_millis',
      'a',
    ],
    ['t.jsonl', '{"p":{"a":1700000000000}}', inWindow('p.a'), 'epoch_millis', 'p.a'],
  ])('%s with %j and %j names %s, and passes with it', async (name, content, check, option, value) => {
    const without = await resultOf(name, content, check);
    expect(without.status).not.toBe('pass');
    expect(without.message).toContain(option);
    expect((await resultOf(name, content, check, { [option]: value })).status).toBe('pass');
  });
});

describe('filename', () => {
  it.each([
    ['csv', 'a\n1\n'],
    ['jsonl', '{"a":1}\n'],
  ])('is a column of a pattern of %s files', async (extension, text) => {
    const folder = folderWith({ [`t-1.${extension}`]: text, [`t-2.${extension}`]: `\uFEFF${text}` });
    const rows = await rowsAt(join(folder, `t-*.${extension}`), { filename: true });
    expect(rows).toEqual([
      ['a', 'filename'],
      ['1', `t-1.${extension}`],
      ['1', `t-2.${extension}`],
    ]);
  });

  it('never hides a column of that name', () =>
    expect(rowsOf('filename\nx\n', { filename: true })).rejects.toThrow('its own column'));
});

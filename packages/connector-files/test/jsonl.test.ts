import { gzipSync } from 'node:zlib';
import { folderWith } from '@dq/fixtures';
import { expect, test } from 'vitest';
import { measure, rowsOf } from './support.js';

const read = (content: string) => rowsOf(content, {}, 't.jsonl');

test.each<[string, string | Uint8Array]>([
  ['t.jsonl', '\ufeff{"a":1,"b":"x"}\r\n\r\n {"b":null,"a":2}'],
  ['t.ndjson.gz', gzipSync('{"a":1,"b":"x"}\n{"a":2}\n')],
  ['t.jsonl', '[\n{"a":1,"b":"x"},\n{"a":2}\n]'],
  ['t.json', '[{"a":1,"b":"x"},{"a":2}]'],
])('reads %s as %j', async (name, content) => {
  expect(await rowsOf(content, {}, name)).toEqual([
    ['a', 'b'],
    ['1', 'x'],
    ['2', null],
  ]);
});

test.each<[string[], (string | null)[]]>([
  [
    ['12345678901234567890123', '-1'],
    ['12345678901234567890123', '-1'],
  ],
  [
    ['0.1234567890123456789012', '2.50'],
    ['0.1234567890123456789012', '2.5'],
  ],
  [
    ['0.0000001', '0.25'],
    ['1e-07', '0.25'],
  ],
  [
    ['1e-400', '1.50001e-320'],
    ['1e-400', '1.50001e-320'],
  ],
  [
    ['1.5', '-20'],
    ['1.5', '-20'],
  ],
  [
    ['1.5', 'NaN'],
    ['1.5', 'NaN'],
  ],
  [
    ['"1234567890123456789"', '"a\\"\\n\\u00e9"', '""', '"null"'],
    ['1234567890123456789', 'a"\né', '', 'null'],
  ],
  [
    ['1', '"x"', 'true', 'null'],
    ['1', 'x', 'true', null],
  ],
  [
    ['true', 'false'],
    ['1', '0'],
  ],
  [
    ['{"n":12345678901234567890.5}', '[1,"x"]', '"y"'],
    ['{"n":12345678901234567890.5}', '[1,"x"]', '"y"'],
  ],
])('keeps the values %j', async (values, cells) => {
  const [, ...rows] = await read(values.map((value) => `{"v":${value}}\n`).join(''));
  expect(rows.flat()).toEqual(cells);
});

test('a long number elsewhere changes no other value', async () => {
  const line = (more: string): string =>
    `{"s":"a\\"b","n":1.5,"b":true,"o":{"k":[1]},"z":null,"m":${more}}\n{"m":"x"}\n`;
  const [short, long] = [await read(line('1')), await read(line('0.12345678901234567890'))];
  expect(long[1]).toEqual(['a"b', '1.5', '1', '{"k":[1]}', null, '0.12345678901234567890']);
  expect(short.map((row) => row.slice(0, -1))).toEqual(long.map((row) => row.slice(0, -1)));
});

test('any text can be a key', async () => {
  const keys = ['a.b', 'x/y', '~0', '$', '*', '0', 'it\'s "q"'];
  const line = `{${keys.map((key, i) => `${JSON.stringify(key)}:${i}`)}}`;
  expect(await read(line)).toEqual([keys, keys.map((_, i) => String(i))]);
});

test('a late key and a late fraction count', async () => {
  const folder = folderWith({ 't.jsonl': `${'{"qty":3}\n'.repeat(49_999)}{"qty":3.4,"late":1}\n` });
  const checks = [
    { type: 'lte', columns: ['qty'], value: 3 },
    { type: 'not_null', columns: ['late'] },
  ];
  expect(await measure(folder, checks)).toEqual(['0.00002', '0.99998']);
});

test.each([
  ['{"a":1}\n\n{"a":2}\n{"a":', /^Line 4 of t\.jsonl is not valid JSON/],
  ['# note\n{"a":1}\n', /^Line 1 of t\.jsonl is not valid JSON/],
  ['{"a":1}\n5\n', /is not a JSON object/],
  ['{"a":1}\n{"A":1}\n', /two columns named/],
  ['{"a":1,"a":2}\n', /has the key a twice/],
  ['', /has no objects/],
])('refuses %j', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test('null_values applies to strings and numbers', async () => {
  const content = '{"s":"NA","n":-999}\n{"s":"","n":1}\n';
  expect(await rowsOf(content, { null_values: ['NA', -999] }, 't.jsonl')).toEqual([
    ['s', 'n'],
    [null, null],
    ['', '1'],
  ]);
});

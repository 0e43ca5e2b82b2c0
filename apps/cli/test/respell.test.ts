import { Readable } from 'node:stream';
import { encodeRows } from '@dq/core/support';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { csvCell, csvSpelling, jsonSpelling, respell } from '../src/support/respell.js';

async function written(bytes, spelling, chunkBytes = 1000) {
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunkBytes) chunks.push(bytes.subarray(at, at + chunkBytes));
  let text = '';
  for await (const piece of respell(Readable.from(chunks), spelling)) text += piece;
  return text;
}

const textOf = (characters, maxLength) =>
  fc.string({ unit: fc.constantFrom(...characters), maxLength, size: 'max' });
const cell = fc.oneof(
  fc.constant(null),
  textOf([...'-=+@＝ ,"\\N\t\n\r\0\x1b\x7f\x9b\u00a0\u1680\u2003\u3000\ufeffé日😀ae01.'], 4),
  textOf([...'0019.'], 20),
  textOf([...'0190190190.-e'], 19).map((text) => `-${text}`),
  textOf([...'0123456789'], 18),
);
const tables = fc.array(fc.tuple(cell, cell, cell), { maxLength: 40, size: 'max' });
const check = (test) =>
  fc.assert(fc.asyncProperty(tables, fc.integer({ min: 1, max: 400 }), test), { seed: 1, numRuns: 150 });

it('copies into CSV only the cells that need no quote and no apostrophe', () =>
  check(async (rows, chunkBytes) => {
    const expected = rows.map((row) => `${row.map(csvCell).join(',')}\n`).join('');
    expect(await written(encodeRows(rows), csvSpelling(3), chunkBytes)).toBe(expected);
  }));

it('writes the JSON that JSON.stringify does', () =>
  check(async (rows, chunkBytes) => {
    const expected = rows.map(([a, b, c]) => `,\n${JSON.stringify({ a, 'b"': b, é: c })}`).join('');
    expect(await written(encodeRows(rows), jsonSpelling(['a', 'b"', 'é']), chunkBytes)).toBe(expected);
  }));

it('tells NULL from empty text in CSV, and keeps formulas and codes as text', async () => {
  const row = [null, '', '=1+1', '007', '-5', 'a,"b"\n'];
  expect(await written(encodeRows([row]), csvSpelling(6))).toBe(`,"",'=1+1,'007,-5,"a,""b""\n"\n`);
});

it('replaces bytes that are not UTF-8', async () => {
  expect(await written(Buffer.from([97, 0x9b, 10]), csvSpelling(1))).toBe('a\ufffd\n');
});

import { folderWith } from '@dq/fixtures';
import { describe, expect, test } from 'vitest';
import { measure, rowsOf } from './support.js';

describe('a CSV cell counts far down as it does at the top', () => {
  const figures = (usual: string, odd: string, late: boolean, type: string) => {
    const cells = Array<string>(3000)
      .fill(usual)
      .with(late ? 2999 : 0, odd);
    const folder = folderWith({ 't.csv': `id,v\n${cells.map((cell, i) => `${i},"${cell}"\n`).join('')}` });
    const bound = type === 'number' ? { type: 'sum', min: 0 } : { type: 'gte', value: '2024-02-10' };
    return measure(folder, [{ ...bound, columns: ['v'] }]);
  };

  test.each<[string, string, string | RegExp]>([
    ['3', '3.4', '9000.4'],
    ['3', '123456789012345678901', '123456789012345687898'],
    ['0.5', '0.125', '1499.625'],
    ['0.5', '999999999.5', '1000001499'],
    ['0', `0.${'1'.repeat(33)}`, `0.${'1'.repeat(33)}`],
    ['0,5', '0,25', '1499.75'],
    ['01', '0000000000099999999999', '100000002998'],
    ['1', ' 2 ', '3001'],
    ['1', '1e3', '3999'],
    ['1', '1 000', '3999'],
    ['1', '1,200', /Set decimal_mark/],
  ])('the sum of many %j and one %j is %s', async (usual, odd, sum) => {
    const expected = [typeof sum === 'string' ? sum : expect.stringMatching(sum)];
    expect(await figures(usual, odd, true, 'number')).toEqual(expected);
    expect(await figures(usual, odd, false, 'number')).toEqual(expected);
  });

  test.each(['1_000', '1\u0663'])('many whole numbers and one %j have no sum', async (odd) => {
    expect(await figures('1', odd, true, 'number')).toEqual([null]);
  });

  test.each([
    ['01/03/2024', '13/03/2024'],
    ['2024-02-10', '2024-02-09T23:00:00-05:00'],
    ['2024-02-10', '20240211'],
  ])('many %j and one %j are all from 10 February on', async (usual, odd) => {
    expect(await figures(usual, odd, true, 'date')).toEqual(['0']);
  });
});

describe.each([',', '"",""', '"",'])('the line %j', (line) => {
  test.each([0, 1, 2])('is found %i bytes further on', async (shift) => {
    const above = `a,b\n1,${'x'.repeat((1 << 20) - 8 + shift)}\n`;
    const folder = folderWith({ 't.csv': `${above}${line}\n` });
    expect(await measure(folder, [{ type: 'row_count', min: 0 }])).toEqual(['1']);
  });
});

test.each([2 ** 21 - 8, 2 ** 21 + 28, 5_000_000])(
  'a cell of %i bytes without quotes is read whole',
  async (length) => {
    const folder = folderWith({ 't.csv': `a,b\n${'1,x\n'.repeat(1 << 18)}2,${'x'.repeat(length)}\n3,x\n` });
    expect(await measure(folder, [{ type: 'sum', columns: ['a'], min: 0 }])).toEqual([String(2 ** 18 + 5)]);
  },
);

describe.each(['1,"x"y,z\n', '1,x,"y\n', '1,x,"y', '1,x\n', '1,x,y,z\n'])('the faulty line %j', (line) => {
  test.each([
    { type: 'not_null', columns: ['a'] },
    { type: 'row_count', min: 0 },
  ])('stops $type, which reads another column', async (check) => {
    const folder = folderWith({ 't.csv': `a,b,c\n${'1,2,3\n'.repeat(5000)}${line}` });
    expect(await measure(folder, [check])).toEqual([expect.stringContaining('Line 5002 of t.csv')]);
  });
});

describe('a JSON line counts far down as it does at the top', () => {
  const file = (usual: string, odd: string): string =>
    `${`{"pad":"${'x'.repeat(400)}","v":${usual}}\n`.repeat(3000)}{"pad":"x","v":${odd}}\n`;

  test.each([
    ['1', '1.25', '1.25'],
    ['1', '12345678901234567890123', '12345678901234567890123'],
    ['1', '"x"', 'x'],
    ['1.5', '1.25', '1.25'],
    ['1.5', '9999999999999.5', '9999999999999.5'],
    ['1.5', '0.12345678901234567891', '0.12345678901234567891'],
    ['0.12345678901234567891', '0.1234567890123456789012', '0.1234567890123456789012'],
    ['true', '2', '2'],
    ['null', '[1]', '[1]'],
    ['{"a":[1]}', '{"a":[0.12345678901234567891]}', '{"a":[0.12345678901234567891]}'],
  ])('after many %s, %s is read as %s', async (usual, odd, cell) => {
    expect((await rowsOf(file(usual, odd), {}, 't.jsonl')).at(-1)).toEqual(['x', cell]);
  });

  test.each(['1', '{"a":"}"}'])('after many %s, a new key is a column', async (usual) => {
    const rows = await rowsOf(file(usual, `${usual},"late":${usual}`), {}, 't.jsonl');
    expect(rows[0]).toEqual(['pad', 'v', 'late']);
  });

  test('a key twice is refused', async () => {
    await expect(rowsOf(file('1', '1,"v":2'), {}, 't.jsonl')).rejects.toThrow(/has the key v twice/);
  });
});

import { expect, it } from 'vitest';
import { createNumberList } from '../src/number-list.js';

it.each([
  ['all differ', (i) => i * 2 ** 20],
  ['are all zero', () => 0],
  ['come in long runs', (i) => Math.floor(i / 20_000)],
  ['are the same but for one', (i) => (i === 9000 ? 1 : 7)],
])('gives back numbers that %s', (_, numberAt) => {
  const numbers = Array.from({ length: 45_000 }, (_, i) => numberAt(i));
  const list = createNumberList();
  const indexes = numbers.map((number) => list.add(number));
  expect(indexes.map((index) => list.at(index))).toEqual(numbers);
});

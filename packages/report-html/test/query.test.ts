import { expect, test } from 'vitest';
import { compareCells, passesFilter } from '../src/page/query.js';

test.each([
  ['> 0', '≈15,161', true],
  ['> 5', '6.8%', true],
  ['> 5', 'many', false],
  ['> 2026-03-01', '2026-03-02 00:00:00', true],
  ['> 2026-03-01', '2026-03-01 10:00:00', false],
  ['= 2026-03-01', '2026-03-01 10:00:00', true],
  ['>= 2026-03-01 10:30', '2026-03-01 10:29:59', false],
  ['< 2026', '2025-12-31', true],
  ['< 2026-03-01', null, false],
  ['!= pass', 'fail', true],
  ['!= PASS', 'pass', false],
  ['!= 0', null, true],
  ['!= null', null, false],
  ['fail ', 'fail', true],
  ['2287', '2,287', true],
  ['=1+1', '=1+1', true],
  ['>', 'anything', true],
])('the filter %j on %j gives %s', (filter, cell, passes) => {
  expect(passesFilter(filter, cell)).toBe(passes);
});

test.each([
  [['-10', '-9.5', '≈2', '≈1,000', '12345678901234567890', '12345678901234567891', 'a']],
  [['2026-03-01 10:00:00.25', '2026-03-01 10:00:00.5']],
])('sorts %j', (sorted) => {
  expect(sorted.toReversed().sort(compareCells)).toEqual(sorted);
});

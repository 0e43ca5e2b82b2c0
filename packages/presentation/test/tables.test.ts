import { resultWith, runWith } from '@dq/fixtures';
import {
  cappedCount,
  revealDifferences,
  showCell,
  showMeasure,
  sidesOf,
  summariseTables,
  tableLines,
} from '@dq/presentation';
import { describe, expect, it } from 'vitest';

const judged = (table, status, brief, own = {}) =>
  resultWith({ table, status, brief, connection: 'old', target: { connection: 'new', table }, ...own });
const rows = (table, status, changed, own = {}) =>
  judged(
    table,
    status,
    {
      rows: { source: 100, target: 100 },
      differences: { compared: 100, changed, missing: 0, extra: 0, accepted: 0 },
      reason: changed ? 'a: cut' : undefined,
    },
    own,
  );
const extra = judged(
  'tmp',
  'fail',
  { alone: true },
  { connection: 'new', target: { connection: 'old', table: 'tmp' } },
);
const noted = (note) => ({ scope: { connections: [], notes: [note] } });

function linesOf(...results) {
  const { columns, rows } = tableLines(summariseTables(results));
  return rows.map((row) => Object.fromEntries(columns.map((title, i) => [title, row[i]])));
}

describe('the summary by table', () => {
  it('ranks by verdict, then by damage, with views after tables', () => {
    const lines = linesOf(
      rows('fine', 'pass', 0),
      extra,
      rows('v', 'fail', 100),
      judged('v', 'pass', { about: 'structure', view: true }),
      rows('few', 'fail', 1),
      rows('all', 'fail', 100),
      judged('lost', 'fail', { alone: true }),
    );
    expect(lines.map(({ table, share, structure }) => [table, share, structure])).toEqual([
      ['lost', '100%', 'missing'],
      ['all', '100%', ''],
      ['few', '1%', ''],
      ['tmp', '', 'extra'],
      ['v (view)', '100%', 'intact'],
      ['fine', '0%', ''],
    ]);
  });

  it('leaves blank what was only counted', () => {
    const [line] = linesOf(judged('a', 'fail', { rows: { source: 10, target: 5 } }), rows('b', 'pass', 0));
    expect(line).toMatchObject({ 'target rows': '5', changed: '', missing: '', share: '50%' });
  });

  it('says that the figures are of a sample', () => {
    const [line] = linesOf(rows('a', 'fail', 1, noted({ kind: 'sample', text: 'a sample of 100' })));
    expect(line['main cause']).toBe('a: cut; a sample of 100');
  });

  it('says what a pass let through', () => {
    const [line] = linesOf(
      rows('a', 'pass', 1, noted({ kind: 'leniency', name: 'x', text: '5% may differ' })),
    );
    expect(line['main cause']).toBe('within the threshold: a: cut; 5% may differ');
  });

  it('does not vouch for the structure of a table with an error', () => {
    const [line] = linesOf(judged('a', 'pass', { about: 'structure' }), judged('a', 'error', undefined));
    expect(line).toMatchObject({ verdict: 'error', structure: 'unknown' });
  });

  it('blames no table for a lost routine', () => {
    const lines = linesOf(rows('a', 'pass', 0), judged('a', 'warn', { about: 'database' }));
    expect(lines.map(({ verdict, table }) => `${verdict} ${table}`)).toEqual([
      'warn (whole database)',
      'pass a',
    ]);
  });

  it('has a line for each target of a table', () => {
    const lines = linesOf(
      rows('a', 'pass', 0),
      rows('a', 'fail', 1, { target: { connection: 'eu', table: 'a' } }),
    );
    expect(lines.map(({ table }) => table)).toEqual(['a (against eu)', 'a (against new)']);
  });

  it('keeps source and target apart, though an extra table is checked in reverse', () => {
    const run = runWith([extra, rows('a', 'pass', 0)]);
    const connections = [{ name: 'new' }, { name: 'old' }];
    expect(sidesOf({ ...run, scope: { connections } })).toEqual({
      source: [{ name: 'old' }],
      target: [{ name: 'new' }],
    });
  });
});

it.each([
  ['a soft hyphen', 'ab', 'a\u00adb', ['ab', 'a\\u00adb']],
  ['a decomposed accent', 'Caf\u00e9', 'Cafe\u0301', ['Caf\\u00e9', 'Cafe\\u0301']],
  ['a Cyrillic letter', 'pay', 'p\u0430y', ['pay', 'p\\u0430y']],
  ['a joiner beside a plain change', 'ab', 'x\u200db', ['ab', 'x\\u200db']],
  ['an escaped line break', 'a\nb', 'a\\nb', ['a\\nb', 'a\\\\nb']],
  ['a lost accent', 'Caf\u00e9', 'Cafe', ['Café', 'Cafe']],
])('%s is a difference that can be seen', (_, source, target, shown) => {
  const { rows } = revealDifferences({
    columns: ['a', 'b'],
    kinds: ['source', 'target'],
    rows: [[source, target]],
  });
  expect(rows[0].map((cell) => showCell(cell))).toEqual(shown);
});

it('counts the two lines of a changed row once', () => {
  const pair = {
    columns: ['side', 'a'],
    kinds: ['side'],
    rows: [
      ['source', '1'],
      ['target', '2'],
    ],
    marks: [[1], [1]],
  };
  expect(cappedCount({ ...pair, total: 5000, total_pairs: 2141 })).toBe('1 of 2,859');
});

it.each([
  ['0.06796116504854368932', 'share', '6.8%'],
  ['93600', 'seconds', '26 h'],
  ['1200', 'rows', '1,200 rows'],
  ['1772323200', 'time', '2026-03-01 00:00:00 UTC'],
  ['-3.14159265358979', undefined, '-3.14159'],
  ['12345678901234567891', undefined, '12,345,678,901,234,567,891'],
])('shows the measure %s in %s', (measure, unit, shown) => {
  expect(showMeasure(measure, unit)).toBe(shown);
});

import discover, { suggestSuite, suiteOf } from '@dq/check-discover';
import quality from '@dq/check-quality';
import { sql } from '@dq/core';
import { csv, folderWith, mysql, onEachEngine, postgres } from '@dq/fixtures';
import { runOn, useTables, writeTo } from '@dq/testkit';
import { beforeEach, describe, expect, it } from 'vitest';
import { rowsOf, runCheck } from './support.js';

const fileOf = (header: string, count: number, row: (i: number) => unknown[]): string =>
  `${[header, ...Array.from({ length: count }, (_, i) => row(i).join())].join('\n')}\n`;
const connectionOf = (files: Record<string, string>) => ({ type: 'files', path: folderWith(files) });
const run = (suite) => runOn([csv], { ...suite, plugins: [...discover, ...quality], history: false });

async function suggest(files: Record<string, string>) {
  const tables = Object.keys(files).map((name) => ({
    table: name.slice(0, -4),
    checks: [{ type: 'suggest' }],
  }));
  const steps = { propose: run, tryOut: run, expand: async (connection) => connection };
  const found = await suggestSuite({ connections: { c: connectionOf(files) }, tables }, steps);
  return { ...found, checks: found.tables[0]?.suggestions.map(({ check }) => check) };
}

async function failuresOn(file: string, { tables }): Promise<string[]> {
  const suggestions = tables[0].suggestions.filter(({ check }) => check.type !== 'stable');
  const suite = suiteOf({ connections: { c: connectionOf({ 't.csv': file }) } }, [
    { table: 't', suggestions },
  ]);
  return (await run(suite)).results.filter(({ status }) => status !== 'pass').map(({ name }) => name);
}

describe('a list of values', () => {
  const columns = {
    handler: ['Adeyemi', 'Brandt', 'Castellano'],
    checker: ['Nguyen', 'Brandt'],
    source: ['SMITH', 'JONES', 'BRANDT'],
    species: ['Adelie', 'Gentoo', 'Chinstrap'],
    weather: ['sun', 'rain', 'fog'],
  };
  it('holds no surnames, whatever their column is called', async () => {
    const row = (i: number) => Object.values(columns).map((values) => values[i % values.length]);
    const { checks } = await suggest({ 't.csv': fileOf(Object.keys(columns).join(), 60, row) });
    expect(checks.filter(({ type }) => type === 'one_of').flatMap((check) => check.columns)).toEqual([
      'species',
      'weather',
    ]);
    expect(JSON.stringify(checks)).not.toMatch(/brandt/i);
  });
});

describe('a table with no key, whose newest twentieth is damaged', () => {
  const header = 'chamber,town,month,rating,cost,delay';
  const row = (i: number) => [
    i < 320 ? 'House' : 'Senate',
    `town ${(i * 7) % 61}`,
    3 + ((i % 61) % 7),
    (2 + (i % 71) / 10).toFixed(1),
    i % 11 ? (1.06 ** ((i * 37) % 97)).toFixed(2) : 0,
    ((i * 13) % 41) ** (i % 50 ? 1 : 1.5) - 20.5,
  ];
  let found: Awaited<ReturnType<typeof suggest>>;
  beforeEach(async () => {
    found ??= await suggest({ 't.csv': fileOf(header, 380, row) });
  });
  const damaged = (column: number, damage: (cell) => unknown) =>
    fileOf(header, 400, (i) => row(i).map((cell, c) => (i >= 380 && c === column ? damage(cell) : cell)));

  it.each([
    { type: 'one_of', columns: ['chamber'], values: ['House', 'Senate'] },
    { type: 'between', columns: ['month'], min: 1, max: 12 },
    { type: 'between', columns: ['rating'], min: 0, max: 10 },
  ])('gets $type of $columns', (check) => expect(found.checks).toContainEqual(check));

  it.each([
    ['nothing', fileOf(header, 400, row), []],
    [
      'a second load',
      fileOf(header, 420, (i) => row(i < 400 ? i : i - 20)),
      [expect.stringMatching(/^unique/)],
    ],
    ['a tenfold cost', damaged(4, (cost) => cost * 10), expect.arrayContaining(['mean(cost)'])],
    [
      'a tenfold delay',
      damaged(5, (delay) => delay * 10),
      expect.arrayContaining([expect.stringContaining('(delay)')]),
    ],
    ['zeros', damaged(4, () => 0), ['not(cost)']],
    ['a placeholder', damaged(1, () => 'unknown'), ['none_of(town)']],
  ])('sees %s', async (_, file, failures) => expect(await failuresOn(file, found)).toEqual(failures));
});

it("a day's file gets a suite that the next day's passes", async () => {
  const day = (number: number, rows: number) =>
    fileOf('id,year,month,day,date,delay', rows, (i) => [
      i,
      2024,
      1,
      number,
      `2024-01-0${number}`,
      (i % 40) * number,
    ]);
  const found = await suggest({ 't.csv': day(1, 300) });
  expect(await failuresOn(day(2, 180), found)).toEqual([]);
  expect(found.checks).toContainEqual({ type: 'stable', measure: 'row_count' });
});

it('lists no values of a column that is still getting new ones', async () => {
  const { checks } = await suggest({ 't.csv': fileOf('kind', 200, (i) => [`kind ${Math.floor(i / 25)}`]) });
  expect(checks?.map(({ type }) => type)).not.toContain('one_of');
});

it('finds a composite key that the first rows hide, and references by name and by value', async () => {
  const ports = ['EWR', 'JFK', 'LGA'];
  const { checks } = await suggest({
    't.csv': fileOf('a,b,c,d,e,origin,carrier', 96, (i) => [
      i % 2,
      (i >> 1) % 2,
      (i >> 2) % 2,
      (i >> 3) % 2,
      i >> 4,
      ports[i % 3],
      'AA',
    ]),
    'airlines.csv': 'carrier,name\nAA,American\n',
    'ports.csv': `faa\n${ports.join('\n')}\n`,
  });
  expect(checks).toContainEqual(expect.objectContaining({ type: 'unique_together' }));
  expect(checks?.filter(({ type }) => type === 'references')).toMatchObject([
    { columns: ['origin'], target: { table: 'ports' }, target_columns: ['faa'] },
    { columns: ['carrier'], target: { table: 'airlines' }, target_columns: ['carrier'] },
  ]);
});

describe('markers of missing values', () => {
  const planes = fileOf('id,speed,damage', 100, (i) => [i, i ? 'NA' : 90, i % 2 ? 'None' : 'Minor']);

  it('are pointed out by profile, and are no country', async () => {
    const result = await runCheck(csv, connectionOf({ 't.csv': planes }), 't', { type: 'profile' });
    expect(rowsOf(result, 'Remarks')).toEqual([['speed', expect.stringMatching(/^NA .* 99% .*null_values/)]]);
    expect(result.details.columns).toMatchObject([
      {},
      { null_markers: 99, class: 'amount' },
      { null_markers: 0 },
    ]);
  });

  it('become null_values', async () => {
    expect((await suggest({ 't.csv': planes })).connections.c).toMatchObject({ null_values: ['', 'NA'] });
  });

  it('are only pointed out where another table means Namibia', async () => {
    const { connections, run: ran } = await suggest({ 't.csv': planes, 'u.csv': 'land\nZA\nNA\nDE\n' });
    expect(connections.c).not.toHaveProperty('null_values');
    expect(rowsOf(ran.results[0], 'Missing values')).toEqual([['speed', 'NA']]);
  });
});

onEachEngine(
  'suggest',
  (engine) => {
    const connection = useTables(engine, []);

    it('proposes a declared foreign key, whatever its names', async () => {
      const statements = [
        'CREATE TABLE places (x int, y int, PRIMARY KEY (x, y))',
        'CREATE TABLE visits (a int, b int, FOREIGN KEY (a, b) REFERENCES places (x, y))',
        'INSERT INTO places VALUES (1, 2)',
        'INSERT INTO visits VALUES (1, 2)',
      ];
      await writeTo(engine, connection(), () => statements.map(sql.raw));
      const result = await runCheck(engine, connection(), 'visits', { type: 'suggest' });
      expect(rowsOf(result, 'Suggested').map(([check]) => JSON.parse(check))).toContainEqual({
        type: 'references',
        columns: ['a', 'b'],
        target: { table: 'places' },
        target_columns: ['x', 'y'],
      });
    });
  },
  [postgres, mysql],
);

it('samples a large file evenly in the scan for its totals, even if its first rows mislead', async () => {
  const file = fileOf('id,amount,half,padding', 30_000, (i) => [
    i,
    i < 29_999 ? i : 0.5,
    i < 15_000 ? 'a' : 'b',
    'x'.repeat(30),
  ]);
  const result = await runCheck(csv, connectionOf({ 't.csv': file }), 't', {
    type: 'profile',
    sample_rows: 4000,
  });
  expect(result.details.sampled_rows).toBe(2000);
  expect(result.sql.at(-1)).toContain('dq_picked');
  expect(rowsOf(result, 'Columns')[1]?.[1]).toBe('decimal as text');
  expect(rowsOf(result, 'Distributions of numbers')[0]?.[4]).toMatch(/^≈1[45]\d{3}$/);
});

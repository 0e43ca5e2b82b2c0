import { csv, duckdb, onEachEngine } from '@dq/fixtures';
import { type TestTable, useTables } from '@dq/testkit';
import { describe, expect, test } from 'vitest';
import { rowsOf, runCheck, times } from './support.js';

const late = (i: number, values: string[]): string => values[Math.max(0, i - 2500 + values.length)] ?? '';

const tables: TestTable[] = [
  {
    name: 'small',
    columns: { n: 'int', big: 'bigint', tag: 'varchar(20)', day: 'date', gone: 'int', ratio: 'double' },
    rows: times(10, (i) => [
      i + 1,
      `900719925474099${i}`,
      i < 6 ? 'sécret' : i < 9 ? 'Sécret!' : null,
      `2024-01-${10 + i}`,
      null,
      i / 4,
    ]),
  },
  {
    name: 'long',
    columns: {
      id: 'int',
      gone: 'varchar(9)',
      once: 'int',
      five: 'varchar(9)',
      six: 'varchar(9)',
      side: 'boolean',
    },
    rows: times(2500, (i) => [
      i,
      null,
      i === 2499 ? 7 : null,
      late(i, ['a', 'A', 'á', 'a ', "b'"]),
      late(i, ['a', 'b', 'c', 'd', 'e', 'f']),
      i >= 1250,
    ]),
  },
  {
    name: 'unusual',
    columns: { id: 'uuid', bytes: 'binary', doc: 'json', at: 'timestamptz', clock: 'time', prose: 'text' },
    rows: times(3, (i) => [
      `00000000-0000-4000-8000-00000000000${i}`,
      '00ff',
      '{"a":1}',
      '2024-01-01 08:00:00.5',
      '08:00:00',
      `${'x'.repeat(1200)}${i}`,
    ]),
  },
  { name: 'vacant', columns: { a: 'int', b: 'text' }, rows: [] },
];

onEachEngine('discovery', (engine) => {
  const connection = useTables(engine, tables);
  const run = (type: string, table: string, options = {}) =>
    runCheck(engine, connection(), table, { type, ...options });

  test('profiles a small table exactly', async () => {
    const result = await run('profile', 'small');
    expect(result.message).toBe('10 rows, 6 columns.');
    expect(rowsOf(result, 'Columns').map(([name, , nulls, distinct]) => [name, nulls, distinct])).toEqual([
      ['n', '0%', '10'],
      ['big', '0%', '10'],
      ['tag', '10%', '2'],
      ['day', '0%', '10'],
      ['gone', '100%', '0'],
      ['ratio', '0%', '10'],
    ]);
    expect(rowsOf(result, 'Ranges of numbers')).toEqual([
      ['n', '1', '10', '5.5'],
      ['big', '9007199254740990', '9007199254740999', '9007199254740994.5'],
      ['ratio', '0', '2.25', '1.125'],
    ]);
    expect(rowsOf(result, 'Ranges of other')[0]).toEqual(['tag', 'Sécret!', 'sécret']);
    expect(rowsOf(result, 'Distributions of numbers')[0]).toEqual([
      'n',
      '██████████',
      '1.45',
      '3.25',
      '5.5',
      '7.75',
      '9.55',
    ]);
    expect(rowsOf(result, 'Distributions of times')[0]?.[3]).toMatch(/^2024-01-14/);
    expect(rowsOf(result, 'Lengths')[0]).toEqual(['tag', '█▅', '6', '6.3', '7']);
    expect(rowsOf(result, 'Most frequent')).toEqual([
      ['tag', 'sécret', '6', '60%'],
      ['tag', 'Sécret!', '3', '30%'],
    ]);
  });

  test('gives the bins of each histogram as numbers', async () => {
    const { findings } = await run('profile', 'small');
    const bins = (id: string) =>
      findings.find((each) => each.id === id)?.histograms?.map((each) => each.bins);
    const [n, big, ratio] = bins('numbers_distribution') ?? [];
    expect(n?.[2]).toEqual({ from: '3', to: '3', rows: 1 });
    expect(big?.at(-1)).toEqual({ from: '9007199254740999', to: '9007199254740999', rows: 1 });
    expect(ratio?.slice(2, 4)).toEqual([
      { from: '0.375', to: '0.5625', rows: 1 },
      { from: '0.5625', to: '0.75', rows: 0 },
    ]);
    expect(bins('times_distribution')?.[0]?.[0]).toEqual({ from: '2024-01-10', to: '2024-01-10', rows: 1 });
    expect(bins('text_lengths')?.[0]?.map(({ rows }) => rows)).toEqual([6, 3]);
  });

  test('marks estimates, and takes them from all over the table', async () => {
    const result = await run('profile', 'long', { sample_rows: 1000 });
    expect(result.message).toMatch(/≈ marks an estimate from a sample/);
    expect(rowsOf(result, 'Columns')[0]?.[3]).toBe('≈2,500');
    expect(rowsOf(result, 'Ranges of numbers')[0]).toEqual(['id', '0', '2499', '1249.5']);
    expect(rowsOf(result, 'Distributions of numbers')[0]?.[4]).toMatch(/^≈1[123]\d\d/);
    expect(result.sql.length).toBeLessThanOrEqual(3);
  });

  test('still samples evenly with no varied column', async () => {
    const result = await run('profile', 'long', { sample_rows: 1000, columns: ['side'] });
    expect(rowsOf(result, 'Columns')[0]?.[3]).toBe('≈2');
  });

  test('profiles every type, and an empty table', async () => {
    const result = await run('profile', 'unusual');
    expect(rowsOf(result, 'Columns').map((row) => row[3])).toEqual([
      '3',
      '1',
      '1',
      '1',
      '1',
      // The member of the JSON column, which in a CSV file is only text.
      ...(engine.name === 'csv' ? [] : ['1']),
      expect.stringMatching(/^≈/),
    ]);
    expect(await run('profile', 'vacant')).toMatchObject({ status: 'warn', details: { rows: 0 } });
    expect(await run('nullcheck', 'vacant')).toMatchObject({ status: 'warn', details: { empty: [] } });
  });

  test('nullcheck finds the values that lie past the sample', async () => {
    const result = await run('nullcheck', 'long');
    expect(result.status).toBe('warn');
    expect(result.details).toEqual({
      rows: 2500,
      empty: ['gone'],
      few_values: { once: 1, five: 5, side: 2 },
    });
    expect(rowsOf(result, 'Columns with')).toEqual([
      ['once', '1', '99.96%', '7'],
      ['five', '5', '0%', 'A, a, "a ", b\', á'],
      ['side', '2', '0%', expect.stringMatching(/^(false, true|0, 1)$/)],
    ]);
    expect(result.sql.join()).not.toMatch(/DISTINCT|á/);
    expect(result.sql.length).toBeLessThanOrEqual(3);
  });

  test.each(['profile', 'nullcheck', 'suggest'])(
    '%s keeps row values out of everything but findings',
    async (type) => {
      const values = /écret|90071992547409|2024-01-1/;
      const { message, details } = await run(type, 'small');
      expect(JSON.stringify([message, details])).not.toMatch(values);
      expect(JSON.stringify(await run(type, 'small', { samples: 0 }))).not.toMatch(values);
    },
  );
});

describe('awkward values', () => {
  const connection = useTables(duckdb, [{ name: 'unused', columns: { a: 'int' }, rows: [] }]);
  const files = useTables(csv, [
    {
      name: 'cells',
      columns: { qty: 'text', due: 'text', zip: 'text', remark: 'text' },
      rows: times(20, (i) => [i ? i : 'n/a', `0${1 + (i % 9)}/02/2024`, `0${1000 + i}`, i ? 'fine' : '12']),
    },
  ]);

  test('NaN is set apart, and an infinite mean is reported', async () => {
    const query = "SELECT unnest(['1', 'NaN', 'Infinity'])::DOUBLE AS x";
    const result = await runCheck(duckdb, connection(), { query }, { type: 'profile' });
    expect(rowsOf(result, 'Ranges of numbers')[0]?.[3]).toBe('Infinity');
    expect(rowsOf(result, 'Remarks')[0]?.[1]).toContain('NaN in 1');
  });

  test('nullcheck stays exact when the sample hides how varied the rows are', async () => {
    const bits = Array.from({ length: 16 }, (_, bit) => `(n >> ${bit}) & 1 AS b${bit}`);
    const query = `SELECT n, ${bits} FROM (SELECT greatest(i, 0) AS n FROM range(-3000, 40000) t(i))`;
    const { details } = await runCheck(duckdb, connection(), { query }, { type: 'nullcheck' });
    expect(details.few_values).toEqual(Object.fromEntries(bits.map((_, bit) => [`b${bit}`, 2])));
  });

  test('a CSV column gets a type only where its cells bear it out', async () => {
    const result = await runCheck(csv, files(), 'cells', { type: 'profile' });
    expect(rowsOf(result, 'Columns').map((row) => row[1])).toEqual([
      'integer as text',
      'text',
      'text',
      'text',
    ]);
    expect(rowsOf(result, 'Remarks')).toEqual([
      ['qty', expect.stringContaining('not a number in 1')],
      ['due', expect.stringContaining('date_format')],
    ]);
  });
});

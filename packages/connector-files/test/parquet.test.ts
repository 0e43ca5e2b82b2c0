import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from '@dq/core';
import { folderWith, inDuckdb, parquet } from '@dq/fixtures';
import { withDatabase } from '@dq/testkit';
import { expect, test } from 'vitest';
import { measure, rowsAt } from './support.js';

async function written(queries: Record<string, string>, options = ''): Promise<string> {
  const folder = folderWith();
  await inDuckdb(
    ...Object.entries(queries).map(
      ([name, query]) => `COPY (${query}) TO '${join(folder, name)}' (FORMAT parquet${options})`,
    ),
  );
  return folder;
}

test.each(['V1', 'V2'])('the footer gives each type that DuckDB reads, in format %s', async (version) => {
  const everything = `SELECT COLUMNS(lambda c: c NOT IN ('bit', 'union', 'interval', 'timestamp_s', 'timestamp_ms') AND c NOT LIKE '%empty%'), INTERVAL 1 DAY AS span,
    TIMESTAMP_MS '2024-01-01' AS ms, '{}'::JSON AS doc FROM test_all_types()`;
  const folder = await written({ 't.parquet': everything }, `, PARQUET_VERSION ${version}`);
  await withDatabase(parquet, folder, async (database) => {
    const { columns } = await database.open({});
    const read = await database.query(sql`DESCRIBE FROM read_parquet(${join(folder, 't.parquet')})`);
    const unquoted = (type?: string | null): string | undefined => type?.replace(/"|\('OGC.*/g, '');
    expect(columns.map(({ name, type }) => [name, unquoted(type.native)])).toEqual(
      read.map(([name, type]) => [name, unquoted(type)]),
    );
  });
});

test('the count comes from the footers, with no data read', async () => {
  const folder = await written({ 'part-0.parquet': 'FROM range(1000)', 'part-1.parquet': 'FROM range(5)' });
  const path = join(folder, 'part-0.parquet');
  writeFileSync(path, readFileSync(path).fill(255, 4, 200));
  expect(await measure(folder, [{ type: 'row_count', min: 1 }])).toEqual(['1005']);
});

test('long runs and large dictionaries are read whole', async () => {
  const query = `SELECT 7 AS v, CAST(make_timestamp(i % 200000 * 1000) AS TIMESTAMP_MS) AS "at" FROM range(300000) t(i)`;
  const folder = await written(
    { 't.parquet': query },
    ', ROW_GROUP_SIZE 400000, DICTIONARY_SIZE_LIMIT 400000',
  );
  expect(await measure(folder, [{ type: 'eq', columns: ['v'], value: 7 }])).toEqual(['0']);
  const rows = await withDatabase(parquet, folder, (database) =>
    database.query(sql`SELECT count(v), count(DISTINCT "at") FROM t`),
  );
  expect(rows).toEqual([['300000', '200000']]);
});

test('parts may order their columns differently, but not type them differently', async () => {
  const first = 'SELECT 1 AS a, 2 AS b';
  const reordered = await written({ 'part-0.parquet': first, 'part-1.parquet': 'SELECT 4 AS b, 3 AS a' });
  expect(await rowsAt(reordered)).toEqual([
    ['a', 'b'],
    ['1', '2'],
    ['3', '4'],
  ]);
  const retyped = await written({ 'part-0.parquet': first, 'part-1.parquet': 'SELECT 3.4 AS a, 4 AS b' });
  await expect(rowsAt(retyped)).rejects.toThrow(/a is INTEGER in .* but DECIMAL\(2,1\) in/);
});

test.each([0, 3, 100])('a file cut after %i bytes is refused', async (length) => {
  const path = join(await written({ 't.parquet': 'FROM range(1000)' }), 't.parquet');
  writeFileSync(path, readFileSync(path).subarray(0, length));
  await expect(rowsAt(path)).rejects.toThrow(/t\.parquet is not a whole Parquet file/);
});

test('INT96 timestamps keep their nanoseconds and their years, or are refused', async () => {
  const read = (name: string) => rowsAt(join(import.meta.dirname, `data/int96-${name}.parquet`));
  expect((await read('nanos')).flat()).toEqual(['fine', '2024-01-01 00:00:00.123456789', null]);
  expect((await read('far')).flat()).toEqual(['far', '9999-12-31 00:00:00', '0001-01-01 00:00:00']);
  await expect(read('both')).rejects.toThrow(/fine has INT96 nanoseconds/);
});

const legacy = ", KV_METADATA { 'org.apache.spark.legacyDateTime': '' }";
const readAll = (folder, reference = {}) =>
  withDatabase(parquet, folder, async (database) => {
    const table = await database.open(reference);
    return database.query(sql`SELECT CAST(${table.column('v').sql} AS VARCHAR) ${table.rows()}`);
  });

test.each([
  ["DATE '0001-01-01'", legacy],
  ["[TIMESTAMPTZ '1850-01-01 00:00:00+00']", legacy],
  ["DATE '1582-10-14'", ", KV_METADATA { 'org.apache.spark.version': '2.4.8' }"],
])("%s in Spark's legacy calendar is an error", async (value, options) => {
  const folder = await written({ 't.parquet': `SELECT ${value} AS v` }, options);
  await expect(readAll(folder)).rejects.toThrow(/legacy calendar/);
});

test.each([
  ['1582-10-15', legacy],
  ['0001-01-01', ", KV_METADATA { 'org.apache.spark.version': '3.5.1' }"],
])('the date %s is read where the calendar is not in doubt', async (day, options) => {
  const folder = await written({ 't.parquet': `SELECT DATE '${day}' AS v` }, options);
  expect(await readAll(folder)).toEqual([[day]]);
});

test.each([
  "'%'",
  "read_parquet('%', filename = false)",
  "parquet_scan(['%'])",
  "(SELECT 1 AS v) a, '%' b SELECT b.v",
  '(SELECT 1 AS v) a, /* next */ "%" b SELECT b.v',
  'read_parquet($$%$$)',
  "system.main.read_parquet('' || '%')",
  "query_table('%')",
  "query('FROM ''%''')",
  "read_parquet(['%'], filename = false)",
])('a query may read %s, unless a column would be misread', async (form) => {
  const byPath = async (value) => {
    const folder = await written({ 't.parquet': `SELECT ${value} AS v` }, legacy);
    return readAll(folder, { query: `FROM ${form.split('%').join(join(folder, '*.parquet'))}` });
  };
  expect(await byPath('1')).toEqual([['1']]);
  await expect(byPath("DATE '0001-01-01'")).rejects.toThrow(/name the table and not its file/);
});

test('the scope names a hidden folder', async () => {
  const folder = folderWith({ 't.csv': 'id\n1\n', '.old/.deep/t.csv': 'id\n2\n', '.git/HEAD': '' });
  const notes = await withDatabase(parquet, folder, (database) => database.leftOut());
  expect(notes).toMatchObject([{ names: ['.old/'] }]);
});

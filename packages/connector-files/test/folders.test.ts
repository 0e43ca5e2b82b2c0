import { linkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { csv, folderWith, onWindows } from '@dq/fixtures';
import { withDatabase } from '@dq/testkit';
import { expect, test } from 'vitest';
import { rowsAt } from './support.js';

const one = 'a\n1\n';
const holding = (paths: string[]): string => folderWith(Object.fromEntries(paths.map((path) => [path, one])));

test.each([
  [
    ['a.csv', 'b.c.tsv', 'notes.txt', 'README.md', '.hidden.csv', '_tmp/x.csv'],
    [['a'], ['b.c'], ['notes']],
  ],
  [
    ['_migrations.csv', 'cargo-manifest.csv', 'customers.json'],
    [['_migrations'], ['cargo-manifest'], ['customers']],
  ],
  [
    ['orders.csv', 'orders.json'],
    [['orders'], ['orders.json']],
  ],
  [
    ['shop/orders.csv', 'shop/items.csv'],
    [
      ['shop', 'items'],
      ['shop', 'orders'],
    ],
  ],
  [['t/part-0.csv', 't/part-1.csv', 't/_SUCCESS', 't/.part-0.csv.crc', 't/desktop.ini'], [['t']]],
  [['t.csv/part-00000-ab.csv'], [['t']]],
  [['t/y=1/m=2/x.csv', 't/y=2/m=2/x.csv'], [['t']]],
  [
    ['t/000000000000.csv', 't/000000000001.csv', 'u/0000_part_00.csv'],
    [['t'], ['u']],
  ],
])('a folder of %j has the tables %j', async (paths, names) => {
  const tables = await withDatabase(csv, holding(paths), (database) => database.listTables());
  expect(tables.map(({ name }) => name)).toEqual(names);
});

test('partitions are columns, however each file is stored', async () => {
  const folder = folderWith({
    'run=9/t/day=a%20b/x.csv': 'a,b\n1,2\n',
    'run=9/t/day=c/x.csv.gz': gzipSync('b;a\n4;3\n'),
    'run=9/t/day=__HIVE_DEFAULT_PARTITION__/x.csv': 'a,b\r\n5,6\n',
  });
  const [names, ...rows] = await rowsAt(join(folder, 'run=9/t'));
  expect(names).toEqual(['a', 'b', 'day']);
  expect(rows.sort()).toEqual([
    ['1', '2', 'a b'],
    ['3', '4', 'c'],
    ['5', '6', null],
  ]);
});

test("the scope says when a file's own column stands in for its folder's", () =>
  withDatabase(csv, folderWith({ 't/a=2/x.csv': one }), async (database) => {
    const { scope } = await database.open({ table: 't' });
    expect(scope).toContainEqual({
      kind: 'reading',
      text: 'a read from the files, and not from their a= folders',
    });
  }));

test.each([
  ['orders-*.csv', ['orders-1.csv', 'orders-2.csv', 'items.csv']],
  ['orders/*', ['orders/a.csv', 'orders/b.csv', 'orders/_SUCCESS']],
  ['x (2)/orders/**/*.csv', ['x (2)/orders/a.csv', 'x (2)/orders/deep/b.csv']],
  ['orders_{1,3}.csv', ['orders_1.csv', 'orders_2.csv', 'orders_3.csv']],
])('the pattern %s is one table', async (pattern, paths) => {
  expect(await rowsAt(join(holding(paths), pattern), {}, 'orders')).toEqual([['a'], ['1'], ['1']]);
});

test('a ! in a pattern is part of the name', async () => {
  expect(await rowsAt(join(holding(['!a.csv', '!b.csv', 'c.csv']), '!*.csv'))).toEqual([['a'], ['1'], ['1']]);
});

test.runIf(onWindows)('a pattern ignores case on Windows', async () => {
  expect(await rowsAt(join(holding(['t/a.csv', 't/B.CSV']), 'T/*.csv'))).toEqual([['a'], ['1'], ['1']]);
});

test.for([
  "it's.csv",
  'a[1].csv',
  'a*.csv',
  'a?.csv',
  '{a,b}.csv',
  '100%.csv',
  '表 (2).csv',
  'a=b.csv',
  'a\\b.csv',
  '"q".csv',
])('the file %s is read, and no other', async (name, { skip }) => {
  skip(onWindows && /[*?"\\]/.test(name), 'Windows forbids this name.');
  const folder = folderWith({ [name]: one, 'a1.csv': 'a\n2\n', 'a.csv': 'a\n3\n', 'a/b.csv': 'a\n4\n' });
  expect(await rowsAt(join(folder, name))).toEqual([['a'], ['1']]);
});

test.each<[string[], RegExp]>([
  [['t.csv', 't.csv.gz'], /t could be .*t\.csv or .*t\.csv\.gz/],
  [['t.json', 't.txt'], /t could be .*t\.json or .*t\.txt/],
  [['t/part-0.csv', 't/part-1.csv.bz2'], /does not read files such as part-1\.csv\.bz2/],
  [['t/part-0.csv', 't/part-1.dat'], /cannot tell the format of part-1\.dat/],
  [['a.csv', 't.orc'], /does not read files such as t\.orc/],
  [['t/part-0.csv', 't/part-1.jsonl'], /both csv and jsonl/],
  [['t/part-0.csv', 't/day=1/x.csv'], /Only some files of t lie in a day= folder/],
  [['t/part-0.parquet', 't/_delta_log/0.json'], /Delta, Iceberg or Hudi/],
  [['notes.md'], /holds no CSV/],
])('%j is refused, not read in part', async (paths, message) => {
  await expect(rowsAt(holding(paths), {}, 't')).rejects.toThrow(message);
});

test('part files with other columns are refused', async () => {
  const folder = folderWith({ 'part-0.csv': 'a,b\n1,2\n', 'part-1.csv': 'a,c\n1,2\n' });
  await expect(rowsAt(folder)).rejects.toThrow(/b is a column in .*part-0\.csv but missing in .*part-1\.csv/);
});

test('a missing file names the nearest', async () => {
  const folder = holding(['orders.csv']);
  await expect(rowsAt(join(folder, 'order.csv'))).rejects.toThrow(/does not exist.*orders\.csv/);
  await expect(rowsAt(join(folder, '*.tsv'))).rejects.toThrow(/No file matches/);
});

test.each(['', '*.csv'])('a link that leads nowhere is an error under the path %j', async (path) => {
  const folder = holding(['part-0.csv']);
  symlinkSync('gone', join(folder, 'part-1.csv'));
  await expect(rowsAt(join(folder, path))).rejects.toThrow(/no such file.*part-1\.csv/);
});

test.each([
  ['t/*.parquet', ['t/a.parquet', 't/_delta_log/0.json']],
  ['t/day=1/*', ['t/day=1/20260101_0001', 't/_delta_log/0.json']],
  ['t/day=1', ['t/day=1/part-0.parquet', 't/.hoodie/hoodie.properties']],
  ['t', ['t/part-0.parquet', 't/.hoodie/hoodie.properties']],
  ['t/data/**/*.parquet', ['t/data/day=1/a.parquet', 't/metadata/v1.metadata.json']],
])('%s is refused below a log', async (path, paths) => {
  await expect(rowsAt(join(holding(paths), path))).rejects.toThrow(/Delta, Iceberg or Hudi/);
});

const tableAt = (path: string) => withDatabase(csv, path, (database) => database.open({}));

test.each(['soft.csv', 'hard.csv', 'a*.csv', 'a.csv?null_values=x'])(
  '%s is the same table as a.csv',
  async (path) => {
    const folder = holding(['a.csv', 'copy.csv']);
    symlinkSync('a.csv', join(folder, 'soft.csv'));
    linkSync(join(folder, 'a.csv'), join(folder, 'hard.csv'));
    const { identity } = await tableAt(join(folder, path));
    expect(identity).toBe((await tableAt(join(folder, 'a.csv'))).identity);
    expect(identity).not.toBe((await tableAt(join(folder, 'copy.csv'))).identity);
  },
);

test.each([
  ['t', ['t/d=1/a.csv', 't/d=1/_b.csv', 't/d=1/.c.csv', 't/_SUCCESS'], ['d=1/.c.csv', 'd=1/_b.csv']],
  ['t?format=csv', ['t/part-0.csv', 't/part-1.jsonl'], ['part-1.jsonl']],
  ['t/*', ['t/a.txt', 't/_b.txt', 't/_SUCCESS'], [expect.stringMatching(/_b\.txt$/)]],
])('the scope of %s names the files that it passes over', async (path, paths, names) => {
  const { scope } = await tableAt(join(holding(paths), path));
  expect(scope).toContainEqual(expect.objectContaining({ kind: 'left_out', object: 'file', names }));
});

test('a folder names the files that are in no table', async () => {
  const folder = holding(['a.csv', 'report.ods', '_tmp/b.csv', '.DS_Store', 'Thumbs.db']);
  const notes = await withDatabase(csv, folder, (database) => database.leftOut());
  expect(notes).toMatchObject([{ kind: 'left_out', names: ['_tmp/b.csv', 'report.ods'] }]);
});

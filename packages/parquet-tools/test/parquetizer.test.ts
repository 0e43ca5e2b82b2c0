import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { dq, folderWith } from '@dq/fixtures';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';

const parquet = Buffer.from(parquetWriteBuffer({ columnData: [{ name: 'id', data: [1] }] }));
const names = (folder: string) => readdirSync(folder, { recursive: true }).sort();

test('renames only whole Parquet files without an extension, at any depth', async () => {
  const others = {
    '.hidden': parquet,
    cut: parquet.subarray(0, -1),
    magic: 'PAR1',
    'named.bin': parquet,
    text: 'x',
  };
  const folder = folderWith({ ...others, a: parquet, 'deep/er/b': parquet });
  const before = names(folder);
  const dry = await dq(['parquetizer', '--dry-run'], folder);
  expect(dry.stdout).toContain(
    'Would rename a → a.parquet\nSkipped cut: starts as Parquet, but is cut short\n',
  );
  expect(names(folder)).toEqual(before);
  expect(await dq(['parquetizer', folder])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Renamed 2 files\.\n$/),
  });
  expect(names(folder)).toEqual(
    [...Object.keys(others), 'a.parquet', 'deep', join('deep/er'), join('deep/er/b.parquet')].sort(),
  );
});

test('never renames over a file, follows no link, and goes on after a failure', async () => {
  const outside = folderWith({ c: parquet });
  const folder = folderWith({ a: parquet, 'a.parquet': 'precious', b: parquet });
  symlinkSync(outside, join(folder, 'link'));
  const { code, stderr } = await dq(['parquetizer'], folder);
  expect({ code, stderr }).toEqual({ code: 2, stderr: 'dq: Cannot rename a: a.parquet exists already.\n' });
  expect(readFileSync(join(folder, 'a.parquet'), 'utf8')).toBe('precious');
  expect(readdirSync(folder)).toEqual(['a', 'a.parquet', 'b.parquet', 'link']);
  expect(names(outside)).toEqual(['c']);
});

test('a missing folder is an error', async () => {
  const { code, stderr } = await dq(['parquetizer', 'nowhere'], folderWith());
  expect(code).toBe(2);
  expect(stderr).toContain('Cannot read the folder nowhere');
});

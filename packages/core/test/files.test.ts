import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { basename, join } from 'node:path';
import { replaceFile, saveFile } from '@dq/core/support';
import { folderWith, onWindows } from '@dq/fixtures';
import { expect, test } from 'vitest';

test.skipIf(onWindows)('a file is replaced behind its link, and keeps its permissions', async () => {
  const folder = folderWith({ 'kept/report.json': 'old' });
  const [file, link] = [join(folder, 'kept/report.json'), join(folder, 'latest.json')];
  fs.chmodSync(file, 0o600);
  fs.symlinkSync(file, link);
  await saveFile(link, 'new');
  expect(fs.lstatSync(link).isSymbolicLink()).toBe(true);
  expect([fs.readFileSync(file, 'utf8'), fs.statSync(file).mode & 0o777]).toEqual(['new', 0o600]);
});

test.skipIf(onWindows)('a file that must be private is, whatever it replaces', async () => {
  const file = join(folderWith({ secret: 'old' }), 'secret');
  await saveFile(file, 'new', 0o600);
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
});

test.runIf(onWindows)(
  'a file that is open elsewhere is waited for, and then named as the cause',
  async () => {
    const file = join(folderWith({ 'out.csv': 'old' }), 'out.csv');
    const held = fs.openSync(file, 'r');
    await expect(saveFile(file, 'new')).rejects.toThrow(/out\.csv: .*open in another program/);
    setTimeout(() => fs.closeSync(held), 200);
    await saveFile(file, 'new');
    expect(fs.readFileSync(file, 'utf8')).toBe('new');
  },
);

test('a file may have the longest name that a folder takes', async () => {
  const file = join(folderWith(), 'x'.repeat(255));
  await saveFile(file, 'new');
  expect(fs.readFileSync(file, 'utf8')).toBe('new');
});

test('only drafts that nobody can be writing are swept away', async () => {
  let live = '';
  await replaceFile(join(folderWith(), 'a'), async (draft) => {
    live = basename(draft);
    fs.writeFileSync(draft, '');
  });
  const ended = live.replace(`-${process.pid}-`, `-${spawnSync(process.execPath, ['-v']).pid}-`);
  const [elsewhere, elsewhereAndOld] = ['00000000', '11111111'].map((place) =>
    ended.replace(/[\da-f]{8}/, place),
  );
  const kept = [live, elsewhere, '.dq-notes.tmp'];
  const folder = folderWith(Object.fromEntries([...kept, ended, elsewhereAndOld].map((name) => [name, ''])));
  for (const name of [live, elsewhereAndOld, '.dq-notes.tmp']) fs.utimesSync(join(folder, name), 0, 0);
  await saveFile(join(folder, 'a'), '');
  expect(fs.readdirSync(folder).sort()).toEqual([...kept, 'a'].sort());
});

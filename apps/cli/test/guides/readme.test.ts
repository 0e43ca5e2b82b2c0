import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { folderWith, followGuide, repository } from '@dq/fixtures';
import { expect, test } from 'vitest';

test("the README's commands print what it shows", async () => {
  const cwd = folderWith();
  for (const folder of ['examples/shop', 'examples/moved'])
    cpSync(join(repository, folder), join(cwd, folder), {
      recursive: true,
      filter: (path) => !path.endsWith('.dq'),
    });
  await followGuide('README.md', { cwd });
});

test('npm start shows checks and an explained diff, and ends well', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [join(repository, 'examples/tour.js')]);
  expect(stdout).toMatch(/\$ dq run .*PASS {2}orders.*\$ dq diff .*shifted by \+1/s);
});

// Raises every package's version as the changesets ask, and moves their texts to the top of the one changelog.
import { execSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './dist/index.js';

const read = (path) => readFileSync(join(root, path), 'utf8');
const write = (path, text) => writeFileSync(join(root, path), text);

const entries = readdirSync(join(root, '.changeset'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => read(join('.changeset', name)).replace(/^---\n.*?\n---\n/s, ''))
  .map((text) => `- ${text.trim().replace(/\n(?=.)/g, '\n  ')}\n`);
if (entries.length === 0) throw new Error('There is no changeset to release.');

execSync('npx changeset version', { cwd: root, stdio: 'inherit' });

const { version } = JSON.parse(read('apps/cli/package.json'));
write('package.json', `${JSON.stringify({ ...JSON.parse(read('package.json')), version }, null, 2)}\n`);
write(
  'CHANGELOG.md',
  read('CHANGELOG.md').replace(/^## /m, () => `## ${version}\n\n${entries.join('')}\n## `),
);

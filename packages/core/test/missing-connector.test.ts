import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '@dq/fixtures';
import { expect, it } from 'vitest';
import { tarballAdvice } from '../src/plugins/tarballs.js';

/** Gives the folder of a CLI that is installed under `folder`. */
function installIn(folder) {
  const host = join(folder, 'node_modules', '@dq', 'cli');
  mkdirSync(host, { recursive: true });
  const peerDependencies = { '@dq/connector-postgres': '0.x' };
  const { dq } = JSON.parse(readFileSync('apps/cli/package.json', 'utf8'));
  writeFileSync(join(host, 'package.json'), JSON.stringify({ peerDependencies, dq }));
  return host;
}

it.each(['postgres', 'postgresql'])('gives the command that adds %s to a global install', (type) => {
  expect(tarballAdvice(type, [installIn(folderWith({}))])).toContain(
    'npm run tarballs -- connector-postgres && npm install --global ./tarballs/dq-connector-postgres-*.tgz',
  );
});

it('names the project that dq is installed in', () => {
  const project = folderWith({ 'package.json': '{}' });
  expect(tarballAdvice('postgres', [installIn(project)])).toContain(`npm install --prefix "${project}" `);
});

it("gives no command for a connector that is not one of dq's", () => {
  expect(tarballAdvice('postgress', [installIn(folderWith({}))])).toBeUndefined();
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dq, duckdb, folderWith } from '@dq/fixtures';
import { expect, it } from 'vitest';
import { apply, database, expectEqual } from './support.js';

it('--fix-sql writes batches of inserts, and changes no verdict', async () => {
  const folder = folderWith({ 't.csv': `id\n${Array.from({ length: 250 }, (_, i) => i).join('\n')}\n` });
  const target = await database(duckdb, 'CREATE TABLE t (id int PRIMARY KEY)');
  const { code } = await dq(['diff', 't.csv', target.connection, '--fix-sql', 'fix.sql'], folder);
  expect(code).toBe(1);
  const script = readFileSync(join(folder, 'fix.sql'), 'utf8');
  expect(script.match(/^INSERT/gm)).toHaveLength(2);
  await apply(target, script);
  await expectEqual({ connection: join(folder, 't.csv') }, target);
});

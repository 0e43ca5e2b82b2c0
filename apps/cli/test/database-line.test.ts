import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dq, folderWith, inDuckdb } from '@dq/fixtures';
import { expect, it } from 'vitest';

it('shows routines under the whole database, and not under a table', async () => {
  const cwd = folderWith();
  await inDuckdb(
    ...['old', 'new'].flatMap((name) => [
      `ATTACH '${join(cwd, name)}.duckdb' AS ${name}_db`,
      `CREATE TABLE ${name}_db.a AS SELECT 1 AS id`,
      `CREATE TABLE ${name}_db.b AS SELECT 1 AS id`,
    ]),
    'CREATE SEQUENCE old_db.tickets',
  );
  const { stdout } = await dq(['diff', 'old.duckdb', 'new.duckdb', '--report', 'r.html'], cwd);
  expect(stdout).toContain('WARN  (whole database)  routines_match');
  expect(stdout).toMatch(/^WARN {2}\(whole database\) +differs/m);
  expect(readFileSync(join(cwd, 'r.html'), 'utf8')).toMatch(
    /2 tables and the whole database.*1 warn.*2 pass/,
  );
});

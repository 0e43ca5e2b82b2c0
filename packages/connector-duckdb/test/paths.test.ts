import { join } from 'node:path';
import { sql } from '@dq/core';
import { duckdb, folderWith, inDuckdb } from '@dq/fixtures';
import { withDatabase } from '@dq/testkit';
import { expect, it } from 'vitest';

async function shopIn(folder) {
  const path = join(folder, 'shop.duckdb');
  const fileOf = (name) => join(folder, `${name}.parquet`);
  await inDuckdb(
    `COPY (SELECT 1 AS v) TO '${fileOf('good')}'`,
    `COPY (SELECT DATE '0001-01-01' AS v) TO '${fileOf('bad')}' (KV_METADATA {'org.apache.spark.legacyDateTime': ''})`,
    `ATTACH '${path}' AS shop`,
    'USE shop',
    ...['good', 'bad'].flatMap((name) => [
      `CREATE VIEW ${name}_view AS FROM '${fileOf(name)}'`,
      `CREATE VIEW ${name}_outer AS FROM ${name}_view`,
      `CREATE MACRO ${name}_macro() AS TABLE FROM read_parquet('${fileOf(name)}')`,
      `CREATE MACRO ${name}_value() AS (SELECT max(v) FROM '${fileOf(name)}')`,
      `CREATE MACRO ${name}_nested() AS coalesce(${name}_value(), NULL)`,
      `CREATE VIEW ${name}_calling AS SELECT ${name}_nested() AS v`,
    ]),
  );
  return path;
}

it.each([
  ['a path', (name, folder) => `'${join(folder, name)}.parquet'`],
  ['a view', (name) => `main.${name}_view`],
  ['a view of a view', (name) => `${name}_outer`],
  ['a macro', (name) => `${name}_macro()`],
  ['a scalar macro', (name) => `(SELECT ${name}_value() AS v)`],
  ['a view that calls one through another', (name) => `${name}_calling`],
])('reads Parquet through %s, unless a column would be misread', async (_, source) => {
  const folder = folderWith();
  const path = await shopIn(folder);
  await withDatabase(duckdb, { type: 'duckdb', path }, async (database) => {
    const read = (name) => database.query(sql.raw(`SELECT b.v FROM range(1), ${source(name, folder)} b`));
    expect(await read('good')).toEqual([['1']]);
    await expect(read('bad')).rejects.toThrow(/The column v of bad.parquet is not read exactly/);
  });
});

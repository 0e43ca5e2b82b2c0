import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { hdv, hdvSuite } from '@dq/commands-hdv';
import { parseServerUrl } from '@dq/core/connector';
import { dq, folderWith, mysql, onWindows, postgres } from '@dq/fixtures';
import { type TestTable, useTables } from '@dq/testkit';
import { describe, expect, test } from 'vitest';

const profilesPath = '.hashmap_data_validator/hdv_profiles.yml';

const table = (name: string, ...rows: string[]): TestTable => ({
  name,
  columns: { a: 'varchar(9)', b: 'varchar(9)' },
  rows: rows.map((row) => row.split(',')),
});

describe.skipIf(mysql.skip ?? postgres.skip)('from MySQL to PostgreSQL', () => {
  const source = useTables(mysql, [table('src', '1,23', '4,5', '4,5')]);
  const sink = useTables(postgres, [
    table('same', '4,5', '1,23', '4,5'),
    table('other', '1,23', '1,23', '4,5'),
  ]);
  const desk = (): string => {
    const { host, ...rest } = parseServerUrl(String(source())) ?? {};
    const jdbc = {
      ...rest,
      host: `jdbc:mysql://${host}`,
      jar_file: 'mysql.jar',
      driver: 'com.mysql.cj.jdbc.Driver',
    };
    return folderWith({
      [profilesPath]: { source: { jdbc }, sink: { postgres: parseServerUrl(String(sink())) } },
    });
  };

  test.each([
    [['-sf', 'same', '-jdbc', 'src'], 0],
    [['--snowflake_table', 'other', '--jdbc_table', 'src'], 1],
    [['--jdbc_sql', 'select distinct a, b from src', '--sf_sql', 'select distinct a, b from other'], 0],
  ])('%j ends with %i and a report', async (args, code) => {
    const folder = desk();
    expect(await dq(['hdv', ...args], folder, { HOME: folder })).toMatchObject({ code, stderr: '' });
    expect(readFileSync(join(folder, 'validation_results.html'), 'utf8')).toContain('rows_match');
  });

  test('a saved suite gives the same verdict', async () => {
    const folder = desk();
    await dq(['hdv', '-sf', 'other', '-jdbc', 'src', '--save', 'dq.yaml'], folder, { HOME: folder });
    const [from, to] = [source(), sink()].map((url) => parseServerUrl(String(url))?.password);
    expect((await dq(['run'], folder, { DQ_SOURCE_PASSWORD: from, DQ_SINK_PASSWORD: to })).code).toBe(1);
  });

  test('the library takes tables, and a query given as a table', async () => {
    const folder = desk();
    const profiles = join(folder, profilesPath);
    const differing = await hdv(
      { jdbc_table: 'src', snowflake_table: 'other', profiles },
      { folder, open: false },
    );
    expect(differing.results.map(({ status }) => status)).toEqual(['pass', 'fail']);
    expect(differing.results[1]?.details).toMatchObject({ only_source: 1, only_target: 1 });
    const queries = { jdbc_table: 'select a from src', sf_query: 'select a from same', profiles };
    expect((await hdv(queries, { folder, open: false })).ok).toBe(true);
  });
});

test('other drivers go through JDBC, and arguments override the profiles', async () => {
  const jdbc = {
    host: 'jdbc:db2://localhost',
    port: 50000,
    database: 'a',
    jar_file: 'db2.jar',
    driver: null,
  };
  const snowflake = { username: 'u', password: 'p', account: 'x', database: 'd', schema: 's' };
  const profiles = join(folderWith({ 'p.yml': { source: { jdbc }, sink: { snowflake } } }), 'p.yml');
  const overrides = { jdbc_database: 'b', snowflake_database: 'e', snowflake_schema: 't' };
  const { connections } = await hdvSuite({ jdbc_table: 'x', snowflake_table: 'y', profiles, ...overrides });
  expect(connections).toEqual({
    source: { type: 'jdbc', url: 'jdbc:db2://localhost:50000/b', jar: 'db2.jar' },
    sink: { type: 'snowflake', ...snowflake, database: 'e', schema: 't' },
  });
  await expect(hdvSuite({ jdbc_table: 'x', profiles })).rejects.toThrow('for the Snowflake side');
});

test('the first run creates private, blank profiles', async () => {
  const folder = folderWith();
  const { code, stderr } = await dq(['hdv', '-sf', 'a', '-jdbc', 'b'], folder, { HOME: folder });
  const { mode } = statSync(join(folder, profilesPath));
  expect(code).toBe(2);
  if (!onWindows) expect(mode & 0o777).toBe(0o600);
  expect(stderr).toContain('Fill it in');
});

import { duckdb } from '@dq/fixtures';
import { expect, it } from 'vitest';
import { compareAll, database } from './support.js';

it('explains very many changes from a sample, and counts them exactly', async () => {
  const both = await database(
    duckdb,
    "CREATE TABLE a AS SELECT i AS id, 'a' AS v, 1 AS few FROM range(100001) r(i)",
    "CREATE TABLE b AS SELECT id, CASE WHEN id % 4 > 0 THEN 'A' END AS v, CASE WHEN id > 2 THEN 1 END AS few FROM a",
  );
  const [{ details, findings }] = await compareAll(both, both, [{ from: 'a', to: 'b', key: ['id'] }]);
  expect(details).toMatchObject({ changed: 100_001, by_column: { v: 100_001, few: 3 } });
  const [letterCase, lost, few] = details.causes;
  expect(letterCase).toMatchObject({ cause: 'letter case', sampled: expect.any(Number) });
  expect(letterCase.rows + lost.rows).toBe(100_001);
  expect(Math.abs(lost.rows - 25_000)).toBeLessThan(1500);
  expect(few).toEqual({ column: 'few', cause: 'a value became NULL', rows: 3 });
  expect(findings[0].title).toMatch(/estimated from a sample/);
});

it('finds the few changed columns of a wide table', async () => {
  const columns = Array.from({ length: 45 }, (_, i) => `'${i}' AS c${i}`);
  const both = await database(
    duckdb,
    `CREATE TABLE a AS SELECT i AS id, ${columns} FROM range(4) r(i)`,
    `CREATE TABLE b AS SELECT * REPLACE (CASE WHEN id > 0 THEN c3 END AS c3, c7 || ' ' AS c7, id || c44 AS c44)
      FROM a WHERE id < 3`,
  );
  const [{ details }] = await compareAll(both, both, [{ from: 'a', to: 'b', key: ['id'], trim: true }]);
  expect(details).toMatchObject({ changed: 3, only_source: 1 });
  expect(details.by_column).toEqual({ c3: 1, c44: 3 });
});

it.each([
  ['nothing else', "SELECT 100 AS id, 'x' AS v WHERE false"],
  ['a key that repeats', "SELECT 5 AS id, 'x' AS v"],
  ['very long rows', "SELECT 100 + i AS id, repeat('x', 1000000) AS v FROM range(17) r(i)"],
])('gives changed rows that a stream paired the verdict of a join, beside %s', async (_, more) => {
  const both = await database(
    duckdb,
    "CREATE TABLE a AS SELECT i AS id, 'a' || chr(9) || i AS v FROM range(30) r(i) WHERE i <> 20",
    `CREATE TABLE b AS SELECT id, CASE WHEN id % 3 = 0 THEN v || ' ' WHEN id % 3 = 1 THEN upper(v) END AS v
      FROM a WHERE id <> 10 UNION ALL ${more}`,
  );
  const [streamed, joined] = await compareAll(
    both,
    both,
    ['stream', 'join'].map((strategy) => ({ from: 'a', to: 'b', key: ['id'], trim: true, strategy })),
  );
  const { equal, changed, only_source, only_target, duplicate_keys, by_column } = joined.details;
  expect(equal).toBe(10);
  expect(streamed.details).toMatchObject({
    equal,
    changed,
    only_source,
    only_target,
    duplicate_keys,
    by_column,
  });
});

import { randomUUID } from 'node:crypto';
import { duckdb, inPostgres, mariadb, mysql, postgres } from '@dq/fixtures';
import { describe, expect, it, onTestFinished } from 'vitest';
import { compareAll, database, everyWay, expectDetails, none } from './support.js';

describe.skipIf(postgres.skip)('values that PostgreSQL stores alike', () => {
  async function encoded(encoding, value) {
    const server = process.env.DQ_TEST_POSTGRES_URL;
    const name = `test_${randomUUID().slice(0, 8)}`;
    await inPostgres(server, `CREATE DATABASE ${name} TEMPLATE template0 ENCODING ${encoding} LOCALE 'C'`);
    onTestFinished(() => inPostgres(server, `DROP DATABASE ${name} WITH (FORCE)`));
    const connection = server.replace(/[^/]*$/, name);
    await inPostgres(
      connection,
      "SET client_encoding = 'UTF8'",
      `CREATE TABLE t AS SELECT * FROM (VALUES (1, '${value}'), (2, 'plain')) v (id, v)`,
    );
    return { engine: postgres, connection };
  }

  it.each([
    ['LATIN1', 'Ã©', 'UTF8', 'é', 1],
    ['LATIN1', '¤', 'LATIN9', '€', 1],
    ['LATIN1', 'é', 'UTF8', 'é', 0],
  ])('%s %s against %s %s has %i changed', async (from, text, to, other, changed) => {
    const results = await compareAll(await encoded(from, text), await encoded(to, other), everyWay('t', 't'));
    for (const result of results) expectDetails(result, { ...none, changed });
  });

  it('composites differ when their members are in another order', async () => {
    const [source, target] = await Promise.all(
      ['x int, y int', 'y int, x int'].map((members) =>
        database(
          postgres,
          `CREATE TYPE pt AS (${members})`,
          'CREATE TABLE one AS SELECT 1 AS id, (1, 2)::pt AS v',
          'CREATE TABLE many AS SELECT id, ARRAY[v] AS v FROM one',
        ),
      ),
    );
    const results = await compareAll(source, target, [
      ...everyWay('one', 'one'),
      ...everyWay('many', 'many'),
    ]);
    for (const result of results) expectDetails(result, { changed: 1 });
  });

  it('enums of one name differ when the target lacks a label', async () => {
    const [source, target] = await Promise.all(
      ["'a', 'b'", "'a'"].map((labels) =>
        database(postgres, `CREATE TYPE size AS ENUM (${labels})`, 'CREATE TABLE t (v size)'),
      ),
    );
    const check = { from: 't', to: 't', type: 'schema_matches' };
    expectDetails((await compareAll(source, target, [check]))[0], { too_narrow: ['v'] });
    expectDetails((await compareAll(target, source, [check]))[0], { too_narrow: [], wider: ['v'] });
  });

  it('a recheck does not settle a row that has left the source', async () => {
    const both = await database(
      postgres,
      'CREATE VIEW passing AS SELECT gen_random_uuid() AS id',
      'CREATE TABLE empty (id uuid)',
    );
    const [result] = await compareAll(both, both, [
      { from: 'passing', to: 'empty', key: ['id'], recheck: '1ms', strategy: 'stream' },
    ]);
    expect(result.status).toBe('fail');
    expectDetails(result, { settled: 0, unverified: 1 });
  });
});

for (const engine of [mysql, mariadb]) {
  describe.skipIf(engine.skip || postgres.skip)(`values that ${engine.name} prints oddly`, () => {
    it('a whole number in a branch of a decimal keeps its zeros', async () => {
      const source = await database(
        engine,
        'CREATE TABLE base (id int)',
        'INSERT INTO base VALUES (1)',
        'CREATE VIEW t AS SELECT id, CASE WHEN id = 1 THEN 100 ELSE 1.5 END AS v FROM base',
      );
      const target = await database(
        postgres,
        'CREATE TABLE one AS SELECT 1 AS id, 1::numeric AS v',
        'CREATE TABLE hundred AS SELECT 1 AS id, 100::numeric AS v',
      );
      const results = await compareAll(source, target, [
        ...everyWay('t', 'one'),
        ...everyWay('t', 'hundred'),
      ]);
      expect(results.map(({ status }) => status)).toEqual(['fail', 'fail', 'pass', 'pass']);
    });

    it('a long GROUP_CONCAT is compared whole', async () => {
      const both = await database(
        engine,
        'CREATE TABLE base (id int, v text)',
        "INSERT INTO base VALUES (1, REPEAT('x', 1500))",
        ...['a', 'b'].map(
          (end) => `CREATE VIEW ${end} AS SELECT id, GROUP_CONCAT(v, '${end}') AS v FROM base GROUP BY id`,
        ),
      );
      for (const result of await compareAll(both, both, everyWay('a', 'b')))
        expectDetails(result, { changed: 1 });
    });
  });
}

it('ignore_case: values leaves the key exact', async () => {
  const both = await database(
    duckdb,
    "CREATE TABLE a AS FROM (VALUES ('j', 'x'), ('k', 'y')) v (id, v)",
    "CREATE TABLE b AS FROM (VALUES ('j', 'X'), ('K', 'y')) v (id, v)",
  );
  const [result] = await compareAll(both, both, [{ from: 'a', to: 'b', key: ['id'], ignore_case: 'values' }]);
  expectDetails(result, { equal: 1, only_source: 1, only_target: 1 });
});

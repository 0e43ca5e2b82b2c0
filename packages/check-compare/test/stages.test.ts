import { columnsOutput, differencesOutput, rowsOutput } from '@dq/check-compare';
import { DqError, outputOf } from '@dq/core';
import { openDatabases, parseSuite } from '@dq/core/host';
import { LinkError } from '@dq/core/support';
import { duckdb, postgres } from '@dq/fixtures';
import { describe, expect, it, onTestFinished } from 'vitest';
import { compareRows } from '../src/rows/compare.js';
import { rowsOptions } from '../src/rows/options.js';
import { planRows } from '../src/rows/plan.js';
import { compareAll, database } from './support.js';

const { signal } = new AbortController();

const tables = () =>
  database(
    duckdb,
    "CREATE TABLE a AS FROM (VALUES (1, 1.50, 'same'), (2, 2.50, 'secret'), (3, 3.50, 'lost')) v (id, price, note)",
    "CREATE TABLE b AS FROM (VALUES (1, 1.5, 'same'), (2, 2.5, 'other'), (4, 4.5, 'spare')) v (ID, price, note)",
    'CREATE TABLE twice AS SELECT *, 1 AS more FROM b, range(2) r (n)',
  );

async function all(rows) {
  const found = [];
  for await (const row of rows) found.push(row);
  return found;
}

describe('the outputs of rows_match', () => {
  const run = async (check, options = {}) => {
    const both = await tables();
    return (await compareAll(both, both, [{ from: 'a', to: 'b', key: ['id'], ...check }], options))[0];
  };

  it("hold typed rows, and each side's names and types", async () => {
    const output = outputOf(await run({}), rowsOutput);
    expect(output.columns[0]).toMatchObject({
      name: 'id',
      target: { name: 'ID', type: { kind: 'integer' } },
    });
    expect(output.sampled.rows).toEqual([
      {
        kind: 'changed',
        copies: 1,
        changed: [2],
        source: ['2', '2.5', 'secret'],
        target: ['2', '2.5', 'other'],
      },
      { kind: 'only_source', copies: 1, changed: [], source: ['3', '3.5', 'lost'] },
      { kind: 'only_target', copies: 1, changed: [], target: ['4', '4.5', 'spare'] },
    ]);
  });

  it('name repeated keys and one-sided columns', async () => {
    const result = await run({ to: 'twice', exclude: ['n'] });
    expect(outputOf(result, rowsOutput).repeatedKeys).toContainEqual({ key: ['4'], copies: { target: 2 } });
    expect(outputOf(result, columnsOutput)).toMatchObject([
      { name: 'more', verdict: 'only in target', fault: true },
    ]);
  });

  it('hold no value of a row with samples: 0', async () => {
    const result = await run({ samples: 0 });
    expect(outputOf(result, rowsOutput)).toMatchObject({
      equal: 1,
      changed: 1,
      only: { source: 1, target: 1 },
    });
    expect(JSON.stringify(result)).not.toMatch(/secret|lost|spare/);
  });

  it('reach a host while the differences are open', async () => {
    let rows = [];
    const onRows = async (output) => {
      rows = await all(differencesOutput.read(output));
    };
    await run({ samples: 0 }, { onRows });
    expect(rows.map(({ kind, key, columns }) => [kind, key.id, columns])).toEqual([
      ['changed', '2', ['note']],
      ['only_source', '3', []],
      ['only_target', '4', []],
    ]);
  });
});

/** Compares `a` with `b` without the runner. A join's export throws `fault`, if there is one. */
async function compare({ connection }, strategy, fault = undefined, log = (_) => {}) {
  const suite = await parseSuite(
    { connections: { db: connection }, plugins: duckdb.plugins, tables: [{ table: 'a', checks: [] }] },
    { hosts: [] },
  );
  const databases = openDatabases(suite, { signal });
  onTestFinished(() => databases.close());
  const db = await databases.get('db');
  const exportRows = db.export;
  db.export = async function* (statement, stop) {
    if (fault && statement.render(db.dialect).includes('FULL JOIN')) throw fault;
    yield* exportRows(statement, stop);
  };
  const options = rowsOptions.parse({ key: ['id'], strategy });
  const plan = await planRows(
    { source: await db.open({ table: 'a' }), target: await db.open({ table: 'b' }) },
    options,
    signal,
  );
  const comparison = await compareRows(plan, options, { signal, progress() {}, log });
  onTestFinished(() => comparison.differences.close());
  return comparison;
}

describe('differences', () => {
  const idsOf = async ({ differences }) =>
    (await all(differences.identifiedRows())).flat().map(({ id }) => id);

  it('have the same ids under every strategy', async () => {
    const both = await tables();
    const ids = await idsOf(await compare(both, 'join'));
    expect(new Set(ids).size).toBe(3);
    expect(await idsOf(await compare(both, 'stream'))).toEqual(ids);
    expect(await idsOf(await compare(both, 'checksum'))).toEqual(ids);
  });

  it('can be removed by id', async () => {
    const comparison = await compare(await tables(), 'stream');
    const [changed, missing, extra] = await idsOf(comparison);
    await comparison.differences.remove([changed, extra]);
    expect(comparison.differences).toMatchObject({
      changed: 0,
      only: { source: 1, target: 0 },
      byColumn: [0, 0, 0],
    });
    expect(await idsOf(comparison)).toEqual([missing]);
  });
});

describe('a join that fails', () => {
  it('turns into a stream, and says so, if the engine refused it', async () => {
    const lines = [];
    const comparison = await compare(await tables(), 'auto', new DqError('No such operator.'), (line) =>
      lines.push(line),
    );
    expect(comparison).toMatchObject({ strategy: 'stream', equal: 1 });
    expect(lines).toEqual(['The engine refused the join, so the rows are streamed: No such operator.']);
  });

  it.each([
    ['a lost link', new LinkError('Gone.')],
    ['a stalled link', new LinkError('The connection stalled: the server sends nothing and is not at work.')],
    ['a bug', new TypeError('x is not a function')],
  ])('is an error after %s', async (_, fault) => {
    await expect(compare(await tables(), 'auto', fault)).rejects.toBe(fault);
  });

  it.skipIf(postgres.skip).each([
    ['the server stops the statement', 'pg_cancel_backend', /canceling statement/],
    ['the server ends the session', 'pg_terminate_backend', /terminat/],
  ])('is an error when %s', async (_, stop, message) => {
    const both = await database(
      postgres,
      'CREATE TABLE a (id int PRIMARY KEY, v boolean)',
      'INSERT INTO a VALUES (1, true)',
      `CREATE FUNCTION stop() RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN
        IF current_query() LIKE '%FULL JOIN%' THEN PERFORM ${stop}(pg_backend_pid()), pg_sleep(5); END IF;
        RETURN true; END $$`,
      'CREATE VIEW b AS SELECT id, stop() AS v FROM a',
    );
    const [result] = await compareAll(both, both, [{ from: 'a', to: 'b' }]);
    expect(result).toMatchObject({ status: 'error', message: expect.stringMatching(message) });
  });
});

import { connect, createServer } from 'node:net';
import { inPostgres, mysql, postgres } from '@dq/fixtures';
import { runOn, withDatabase } from '@dq/testkit';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { compareAll, expectDetails, loadSql, none } from './support.js';

const rows = 1200;
const numbers = Array.from({ length: rows }, (_, i) => i + 1);
/** In no order by any one collation but their own: capitals, accents and signs sort apart by code point. */
const word = (n) => `${['a', 'B', '_', 'é', 'Z', 'c'][Math.floor(n / 201)]}${String(n).padStart(4, '0')}`;

/** The table's definition, and its key for the nth row. */
const shapes = {
  dense: ['k int PRIMARY KEY', (n) => n - 300],
  shifted: ['k int PRIMARY KEY', (n) => (n % 50 ? n : n + 2000)],
  sparse: ['k bigint PRIMARY KEY', (n) => n ** 5],
  words: ['k varchar(20) COLLATION PRIMARY KEY', (n) => `'${word(n)}'`],
  scattered: ['k varchar(20) COLLATION PRIMARY KEY', (n) => `'${word((n * 499) % 1201)}'`],
  days: ['k date PRIMARY KEY', (n) => `'${new Date(n * 864e5).toISOString().slice(0, 10)}'`],
  nulls: ['k int', (n) => (n === 7 ? 'NULL' : n)],
  keyless: ['k varchar(20) COLLATION', (n) => (n % 5 ? `'${word(n - (n % 3))}'` : 'NULL')],
};

/** Of each shape, a table and a copy in which rows 7 and 600 changed, and the first and the last are lost. */
function tablesFor(engine, collation) {
  return Object.entries(shapes).flatMap(([name, [key, keyOf]]) => {
    const create = (table, kept, value) => [
      `CREATE TABLE ${table} (${key.replace('COLLATION', `COLLATE ${collation}`)}, v varchar(300))`,
      `INSERT INTO ${table} VALUES ${kept.map((n) => `(${keyOf(n)}, '${value(n).padEnd(200, '.')}')`)}`,
      engine === postgres ? `ANALYZE ${table}` : `ANALYZE TABLE ${table}`,
    ];
    return [
      ...create(name, numbers, (n) => `v${n % 15}`),
      ...create(`${name}_copy`, numbers.slice(1, -1), (n) => (n === 7 || n === 600 ? 'other' : `v${n % 15}`)),
    ];
  });
}

function useDatabase(engine, collation) {
  const loaded = {};
  beforeAll(
    async () =>
      void (engine.skip || Object.assign(loaded, await loadSql(engine, tablesFor(engine, collation)))),
  );
  afterAll(() => loaded.drop?.());
  return loaded;
}

const pg = useDatabase(postgres, '"C"');
const otherPg = useDatabase(postgres, '"C"');
const my = useDatabase(mysql, 'utf8mb4_general_ci');

beforeEach(() => void vi.stubEnv('DQ_RANGE_ROWS', '100'));
afterEach(() => void vi.unstubAllEnvs());

const check = (shape, more) => ({
  from: shape,
  to: `${shape}_copy`,
  key: shape === 'keyless' ? [] : ['k'],
  ...more,
});

function expectPlanted(result, shape) {
  const found = shape === 'keyless' ? { only_source: 4, only_target: 2 } : { changed: 2, only_source: 2 };
  expectDetails(result, { ...none, ...found, source_rows: rows, target_rows: rows - 2, equal: rows - 4 });
}

describe.each([
  ['PostgreSQL', pg, otherPg, postgres.skip],
  ['MySQL to PostgreSQL', my, pg, postgres.skip || mysql.skip],
])('ranges in %s', (_, source, target, skip) => {
  const cases = Object.keys(shapes).flatMap((shape) => ['stream', 'checksum'].map((way) => [shape, way]));

  it.skipIf(skip).each(cases)('cover each row of the %s table once in a %s', async (shape, strategy) => {
    const lines = [];
    const [result] = await compareAll(source, target, [check(shape, { strategy })], {
      log: (line) => lines.push(line),
    });
    expectPlanted(result, shape);
    expect(lines.filter((line) => /^target: .* (>=|<) /.test(line)).length).toBeGreaterThan(1);
  });

  it.skipIf(skip)('are matched on threads to the same end', async () => {
    vi.stubEnv('DQ_THREADS', '2');
    expectPlanted(
      (await compareAll(source, target, [check('scattered', { strategy: 'stream' })]))[0],
      'scattered',
    );
  });
});

/** A loopback proxy that counts the connections that are open at once. */
async function counted({ connection }) {
  const url = new URL(connection);
  const seen = { open: 0, most: 0 };
  const proxy = createServer((client) => {
    seen.most = Math.max(seen.most, ++seen.open);
    const server = connect(Number(url.port), url.hostname);
    client.pipe(server).pipe(client);
    let open = true;
    const closed = () => {
      seen.open -= Number(open);
      open = false;
    };
    for (const socket of [client, server]) socket.on('end', closed).on('error', closed);
  });
  await new Promise((listening) => proxy.listen(0, '127.0.0.1', listening));
  onTestFinished(() => void proxy.close());
  const route = (to) =>
    Object.assign(new URL(to.connection), { host: `127.0.0.1:${proxy.address().port}` }).href;
  return { seen, route };
}

const suiteOf = (source, target, tables, more) => ({
  connections: { source, target },
  tables: tables.map((table) => ({
    connection: 'source',
    table,
    checks: [
      {
        type: 'rows_match',
        strategy: 'stream',
        key: ['k'],
        target: { connection: 'target', table: `${table}_copy` },
      },
    ],
  })),
  ...more,
});

describe.skipIf(postgres.skip)('the limits of a server', () => {
  it.each([2, 3, 4])('hold %i connections for all tables of two databases', async (max_connections) => {
    const { seen, route } = await counted(pg);
    const tables = ['dense', 'sparse', 'words', 'days', 'nulls'];
    const { results } = await runOn(
      [postgres],
      suiteOf(route(pg), route(otherPg), tables, { max_connections }),
    );
    for (const [i, result] of results.entries()) expectPlanted(result, tables[i]);
    expect(seen.most).toBe(max_connections);
  });

  it('say that one connection is too few for two sides', async () => {
    const suite = suiteOf(pg.connection, otherPg.connection, ['dense'], { max_connections: 1 });
    const [result] = (await runOn([postgres], suite)).results;
    expect(result).toMatchObject({ status: 'error', message: expect.stringContaining('max_connections') });
  });
});

describe.skipIf(postgres.skip || mysql.skip)('the scope', () => {
  const snapshotNotes = async (max_connections) => {
    const suite = suiteOf(my.connection, pg.connection, ['dense'], {
      max_connections,
      max_rows_per_second: 5000,
    });
    const [result] = (await runOn([mysql, postgres], suite)).results;
    expectPlanted(result, 'dense');
    return result.scope.notes.filter(({ text }) => text.includes('snapshot')).map(({ side }) => side);
  };

  it("says that MySQL's connections have a snapshot each", async () =>
    expect(await snapshotNotes(4)).toEqual(['source']));

  it('has no such note with one connection', async () => expect(await snapshotNotes(1)).toEqual([]));
});

describe.skipIf(postgres.skip)('a write during the diff', () => {
  it('is seen by none of the ranges', async () => {
    const [source, target] = await Promise.all(
      ['t', 't_copy'].map((name) =>
        loadSql(postgres, [
          `CREATE TABLE ${name} (k int PRIMARY KEY, v int)`,
          `INSERT INTO ${name} SELECT n, n FROM generate_series(1, ${rows}) n`,
          `ANALYZE ${name}`,
        ]),
      ),
    );
    onTestFinished(() => Promise.all([source.drop(), target.drop()]));
    let writing = null;
    const log = (line) => {
      if (line.includes(' < ')) writing ??= inPostgres(source.connection, 'UPDATE t SET v = 0');
    };
    const suite = suiteOf(source.connection, target.connection, ['t'], { max_rows_per_second: 4000 });
    const [result] = (await runOn([postgres], suite, { log })).results;
    await writing;
    expectDetails(result, { ...none, equal: rows });
  });
});

describe.skipIf(postgres.skip)('counts_match on a large table', () => {
  const loaded = {};
  beforeAll(async () => {
    const tables = [
      'CREATE TABLE t (k int PRIMARY KEY)',
      'INSERT INTO t SELECT generate_series(1, 100000)',
      'CREATE TABLE t_copy AS SELECT * FROM t WHERE k > 1',
      'ANALYZE t',
    ];
    Object.assign(loaded, await loadSql(postgres, tables));
  });
  afterAll(() => loaded.drop());

  it.each([
    ['takes the counts of rows_match', {}, 0],
    ['counts for itself beside a shard', { shard: '1/50' }, 2],
    ['counts for itself if rows_match breaks', { key: ['none'] }, 2],
  ])('%s', async (_, options, statements) => {
    const target = { table: 't_copy' };
    const checks = [
      { type: 'counts_match', target },
      { type: 'rows_match', target, ...options },
    ];
    const suite = { connections: { db: loaded.connection }, tables: [{ table: 't', checks }] };
    const [result] = (await runOn([postgres], suite)).results;
    expect(result).toMatchObject({ status: 'fail', details: { source_rows: 100_000, target_rows: 99_999 } });
    expect(result.statements).toHaveLength(statements);
  });
});

describe.skipIf(postgres.skip)('one more connection to a snapshot', () => {
  it('gives up behind a writer that waits for the snapshot', () =>
    withDatabase(postgres, pg.connection, async (database) => {
      const table = await database.open({ table: 'dense' });
      let writing = null;
      await database.snapshot(
        async ({ branches }) => {
          writing = inPostgres(pg.connection, 'BEGIN', 'LOCK TABLE dense', 'COMMIT');
          const waiting = "SELECT FROM pg_locks WHERE relation = 'dense'::regclass AND NOT granted";
          await expect.poll(() => inPostgres(pg.connection, waiting), { timeout: 20_000 }).not.toEqual([]);
          await expect(branches.open(new AbortController().signal)).rejects.toThrow(/lock/);
        },
        [table],
      );
      await writing;
    }));
});

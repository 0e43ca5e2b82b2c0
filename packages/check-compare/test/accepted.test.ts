import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { duckdb, mysql, postgres } from '@dq/fixtures';
import { runOn } from '@dq/testkit';
import { afterAll, describe, expect, it } from 'vitest';
import { compareAll, database, expectDetails, none } from './support.js';

const folder = mkdtempSync(join(tmpdir(), 'dq-accepted-'));
afterAll(() => rmSync(folder, { recursive: true }));
let files = 0;
const newFile = () => join(folder, `${files++}.jsonl`);
const read = (path) =>
  readFileSync(path, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const edit = (path, change) =>
  writeFileSync(
    path,
    read(path)
      .map((entry, i) => `${JSON.stringify(change(entry, i))}\n`)
      .join(''),
  );

const source = "(1, 'a'), (2, 'b'), (3, 'c'), (10, 'j')";
const target = "(1, 'a'), (2, 'B'), (3, 'c'), (4, 'd')";

/** Compares a table `s` with a table `t` that hold these rows. */
async function diff(rows, check, options) {
  const { s = source, t = target, more = [] } = rows;
  const db = await database(
    duckdb,
    ...Object.entries({ s, t }).map(
      ([name, values]) => `CREATE TABLE ${name} AS FROM (VALUES ${values}) v(id, v)`,
    ),
    ...more,
  );
  const checks = [check].flat().map((own) => ({ from: 's', to: 't', key: ['id'], ...own }));
  return (await compareAll(db, db, checks, options)).at(-1);
}

async function saved(rows = {}, check = {}) {
  const path = newFile();
  await diff(rows, { ...check, save_accepted: path });
  return path;
}

describe('save_accepted', () => {
  it('writes a line for each difference in the order of the keys, and still fails', async () => {
    const path = newFile();
    expect((await diff({}, { save_accepted: path })).status).toBe('fail');
    const common = { format: 1, table: 's', target: 't', digest: expect.stringMatching(/^[\da-f]{64}$/) };
    expect(read(path)).toEqual([
      { ...common, key: { id: '2' }, kind: 'changed', columns: ['v'] },
      { ...common, key: { id: '4' }, kind: 'only_target', columns: [] },
      { ...common, key: { id: '10' }, kind: 'only_source', columns: [] },
    ]);
  });

  it('keeps the digest that stored files hold', async () => {
    const parts = ['changed', 'id', '2', '2', 'false', 'v', 'b', 'B', 'true'];
    expect(read(await saved())[0].digest).toBe(
      createHash('sha256').update(JSON.stringify(parts)).digest('hex'),
    );
  });

  it('keeps reasons and dates, and drops what was mended', async () => {
    const path = await saved();
    edit(path, (entry) => ({ ...entry, reason: 'known', until: '2999-01-01' }));
    await diff({ t: "(1, 'a'), (2, 'X'), (3, 'c')" }, { accept: path, save_accepted: path });
    expect(read(path).map(({ key, reason, until }) => [key.id, reason, until])).toEqual([
      ['2', 'known', '2999-01-01'],
      ['10', 'known', '2999-01-01'],
    ]);
  });

  it.each([
    ['another table', { from: 't', to: 's' }, 6],
    ['an error', { key: ['nothing'] }, 3],
    ['a filter', { condition: 'id = 1' }, 3],
    ['a sample', { sample: 1 }, 3],
    ['fewer columns', { columns: ['id'] }, 3],
  ])('loses no entry to %s', async (_, check, count) => {
    const path = await saved();
    await diff({}, { ...check, save_accepted: path });
    expect(read(path)).toHaveLength(count);
  });

  it('leaves out the rows of a repeated key, which still fails', async () => {
    const rows = { t: `${source}, (2, 'x'), (5, 'e')` };
    const path = await saved(rows);
    expect(read(path).map(({ key }) => key.id)).toEqual(['5']);
    expect((await diff(rows, { accept: path })).status).toBe('fail');
  });
});

describe('accept', () => {
  it('lets the saved differences through, counts them apart and gives the reasons', async () => {
    const path = await saved();
    edit(path, (entry) => ({ ...entry, reason: 'test data' }));
    const out = newFile();
    const result = await diff({}, { accept: path, out });
    expect(result.status).toBe('pass');
    expectDetails(result, { ...none, equal: 2, accepted: 3, accepted_stale: 0 });
    expect(result.scope.notes).toContainEqual({
      kind: 'leniency',
      name: 'accept',
      text: expect.stringContaining('test data (3)'),
    });
    expect(read(out)).toEqual([]);
  });

  it.each([
    ['a new difference', { t: `${target}, (5, 'e')` }, { only_target: 1, accepted: 3 }],
    [
      'a new value in the target',
      { t: target.replace('B', 'X') },
      { changed: 1, accepted: 2, accepted_stale: 1 },
    ],
    ['a new value in the source', { s: source.replace('j', 'X') }, { only_source: 1, accepted: 2 }],
    ['a column on one side', { more: ['ALTER TABLE t ADD w int'] }, { accepted: 3 }],
  ])('fails on %s', async (_, rows, details) => {
    const result = await diff(rows, { accept: await saved() });
    expect(result.status).toBe('fail');
    expectDetails(result, details);
  });

  it('holds for its own pair of tables only', async () => {
    const result = await diff({ more: ['CREATE TABLE u AS FROM t'] }, { to: 'u', accept: await saved() });
    expectDetails(result, { accepted: 0, changed: 1 });
  });

  it('accepts nothing by a line whose key was edited', async () => {
    const path = await saved();
    edit(path, (entry) => ({ ...entry, key: { id: '77' } }));
    expectDetails(await diff({}, { accept: path }), { accepted: 0 });
  });

  it.each([
    ['2030-01-31', '2030-01-31 23:59:59', 'pass'],
    ['2030/01/31', '2030-02-01', 'fail'],
    ['2030-01-31T12:00+02:00', '2030-01-31 10:00:01', 'fail'],
  ])('judges until %s at %s', async (until, taskTs, status) => {
    const path = await saved();
    edit(path, (entry) => ({ ...entry, until }));
    expect((await diff({}, { accept: path }, { taskTs })).status).toBe(status);
  });

  it('counts the copies of a row without a key', async () => {
    const path = await saved({ s: "(1, 'a'), (2, 'b'), (2, 'b')", t: "(1, 'a')" }, { key: [] });
    const rows = { s: "(1, 'a'), (2, 'b'), (2, 'b'), (2, 'b')", t: "(1, 'a')" };
    expectDetails(await diff(rows, { key: [], accept: path, save_accepted: path }), {
      accepted: 2,
      only_source: 1,
    });
    expect(read(path)).toMatchObject([{ key: {}, copies: 3 }]);
  });

  it('names the entries that no longer apply, and the tables that are gone', async () => {
    const path = await saved();
    edit(path, (entry, i) => (i === 2 ? { ...entry, table: 'dropped' } : entry));
    const result = await diff({ t: source }, { accept: path });
    expect(result.status).toBe('pass');
    expect(result.message).toContain('no longer apply: lines 1, 2 (no longer differs)');
    expect(result.scope.notes).toContainEqual(
      expect.objectContaining({ kind: 'unmatched', names: ['dropped'] }),
    );
  });

  it.each([{ sample: 1 }, { shard: '1/2' }, { condition: 'id < 3' }])(
    'calls no unread entry stale with %o',
    async (check) => {
      expectDetails(await diff({}, { ...check, accept: await saved() }), { ...none, accepted_stale: 0 });
    },
  );

  it.each([
    ['pass', "(1, 'a'), (2, 'b')"],
    ['fail', "(1, 'a')"],
  ])('lets accepted rows outside a sample explain the counts: %s', async (status, t) => {
    const path = await saved({ t: "(1, 'a'), (2, 'b')" });
    expect((await diff({ t }, { sample: 1, accept: path })).status).toBe(status);
  });

  it('reads a file with a byte order mark, CRLF and blank lines', async () => {
    const path = await saved();
    writeFileSync(path, `\uFEFF${readFileSync(path, 'utf8').replaceAll('\n', '\r\n \r\n')}`);
    expect((await diff({}, { accept: path })).status).toBe('pass');
  });

  it.each([
    [{ untill: '2030-01-01' }, /line 2.*untill/s],
    [{ until: '01/02/2030' }, /line 2.*until.*2026-01-31/s],
    [{ digest: 'abc' }, /line 2.*digest/s],
    [{ format: 2 }, /line 2.*newer dq/s],
  ])('names the line with %o', async (change, message) => {
    const path = await saved();
    edit(path, (entry, i) => (i === 1 ? { ...entry, ...change } : entry));
    expect(await diff({}, { accept: path })).toMatchObject({
      status: 'error',
      message: expect.stringMatching(message),
    });
  });

  it('refuses a file that does not exist', async () => {
    expect((await diff({ t: source }, { accept: newFile() })).status).toBe('error');
  });
});

describe.each([postgres, mysql])('the digest on $name', (engine) => {
  it.skipIf(engine.skip)('is the same under every strategy and order of columns', async () => {
    const time = engine === mysql ? 'datetime(3)' : 'timestamptz(3)';
    const columns = `id int PRIMARY KEY, n decimal(9,3), f float, t ${time}, b boolean, c char(4), j json`;
    const row = (id, n) => `(${id}, ${n}, 0.1, '2024-01-02 03:04:05.5', true, 'ab', '{"b": 1, "a": 2}')`;
    const db = await database(
      engine,
      `CREATE TABLE s (${columns})`,
      `CREATE TABLE t (${columns})`,
      `INSERT INTO s VALUES ${row(1, 1.5)}, ${row(2, 2)}`,
      `INSERT INTO t VALUES ${row(1, 1.25)}, ${row(3, 0)}`,
    );
    const ways = [
      { strategy: 'join' },
      { strategy: 'stream' },
      { strategy: 'checksum' },
      { columns: ['j', 'c', 'b', 't', 'f', 'n'] },
    ];
    const checks = ways.map((way) => ({ from: 's', to: 't', ...way, save_accepted: newFile() }));
    await compareAll(db, db, checks);
    const [first, ...others] = checks.map(({ save_accepted }) => read(save_accepted));
    expect(first).toHaveLength(3);
    for (const other of others) expect(other).toEqual(first);
  });
});

describe('queries without a name', () => {
  async function run(queries, options) {
    const { connection } = await database(
      duckdb,
      ...['a', 'b'].map((name) => `CREATE TABLE ${name} AS SELECT 1 AS id, 'x' AS v`),
      "CREATE TABLE t AS SELECT 1 AS id, 'y' AS v",
    );
    const checks = [{ type: 'rows_match', target: { table: 't' }, key: 'id', ...options }];
    const tables = queries.map((query) => ({ query, checks }));
    return (await runOn([duckdb], { connections: { db: connection }, tables })).results;
  }

  it('accept only their own entries, however they are spelled', async () => {
    const path = newFile();
    await run(['SELECT * FROM a'], { save_accepted: path });
    const results = await run(['select *  from a', 'SELECT * FROM b'], { accept: path });
    expect(results.map(({ status }) => status)).toEqual(['pass', 'fail']);
  });

  it("keep each other's entries", async () => {
    const path = newFile();
    for (const name of ['a', 'b']) await run([`SELECT * FROM ${name}`], { save_accepted: path });
    expect(read(path)).toHaveLength(2);
  });
});

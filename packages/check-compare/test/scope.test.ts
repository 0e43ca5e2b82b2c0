import { linkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { csv, duckdb, folderWith, inPostgres, mysql, postgres } from '@dq/fixtures';
import { runOn } from '@dq/testkit';
import { describe, expect, it } from 'vitest';
import { compareAll, database } from './support.js';

const numbered = (count, value = (id) => id) =>
  `id,v\n${Array.from({ length: count }, (_, i) => `${i + 1},${value(i + 1)}\n`).join('')}`;

const files = {
  'all.csv': numbered(200),
  'copy.csv': numbered(200),
  'short.csv': numbered(197),
  'changed.csv': numbered(200, (id) => (id % 4 ? id : 0)),
  'empty.csv': 'id,v\n',
  'void.csv': 'id,v\n',
  'one.csv': numbered(1),
  'uno.csv': numbered(1),
  'people.csv': 'id,full_name,email,price,town\n1,Ada,a@x,1.5,NY\n',
  'persons.csv': 'id,FullName,email,price,city\n1,Ada,b@x,1.5,NY\n',
};

/** One check of a table against a target, in a folder of those files. */
async function check(table, target, options, entry = {}) {
  const to = typeof target === 'string' ? { table: target } : target;
  const checks = [{ type: 'rows_match', target: to, ...options }];
  const suite = { connections: { files: folderWith(files) }, tables: [{ table, checks, ...entry }] };
  return (await runOn([csv], suite)).results[0];
}

const notes = ({ scope }) => scope.notes.map(({ text }) => text);
const valueChecks = ['rows_match', 'counts_match', 'aggregates_match'];

describe.each(valueChecks)('the threshold of %s, with 3 of 200 rows lost', (type) => {
  const own = { type, ...(type === 'aggregates_match' && { count: '*' }) };

  it.each([
    [{ threshold: '3 rows' }, 'pass'],
    [{ threshold: '2 rows' }, 'fail'],
    [{ threshold: '1.5%' }, 'pass'],
    [{ threshold: '1.4%' }, 'fail'],
    [{ threshold: '2%', warn_threshold: '2 rows' }, 'warn'],
    [{ threshold: '2%', warn_threshold: '3 rows' }, 'pass'],
  ])('%j gives %s', async (options, status) => {
    expect((await check('all', 'short', { ...own, ...options })).status).toBe(status);
  });

  it('is not a bare 1', () =>
    expect(check('all', 'short', { ...own, threshold: 1 })).rejects.toThrow('Write 1 row or 100%'));
});

it('allows a count of rows in no sum', async () => {
  const result = await check('all', 'short', { type: 'aggregates_match', sum: 'v', threshold: '999 rows' });
  expect(result).toMatchObject({ status: 'fail', details: { failed: 1 } });
});

describe('the scope', () => {
  const naming = { exclude: ['email', 'emial'], rename: { town: 'city' } };

  it.each(['schema_matches', 'rows_match', 'aggregates_match'])('of %s names columns', async (type) => {
    const result = await check('people', 'persons', { type, ...naming });
    expect(result.status).toBe('pass');
    expect(result.message).not.toContain('emial');
    expect(notes(result)).toEqual(
      expect.arrayContaining([
        'column left out: email',
        'column named but not found (exclude matched nothing): emial',
        'column renamed: town → city',
        'column paired inexactly: full_name → FullName',
      ]),
    );
  });

  it.each([
    [{ key: 'id', columns: 'price' }, '4 columns left out (not in columns): full_name, email, town, city'],
    [{ calculated: { email: "'x'" } }, "column email calculated as 'x'"],
    [{ sample: 5 }, 'only a sample of up to 5 keys (seed 1)'],
    [{ shard: '1/1' }, 'only shard 1 of 1'],
    [{ key: 'id', tolerance: '1%' }, 'tolerance 1% on price'],
    [{ key: 'id', tolerance: 1, exclude: 'price' }, 'tolerance 1 matched nothing: no column has fractions'],
    [{ key: 'id', tolerance: { price: 0.5, id: 1 } }, 'tolerance 0.5 on price'],
    [{ trim: true }, 'whitespace around text ignored'],
    [{ threshold: '1 row' }, 'differences of up to 1 row allowed'],
    [{ type: 'schema_matches' }, 'the file declares no types, so only names were compared'],
    [{ type: 'schema_matches', sizes: 'ignore' }, 'sizes of types ignored'],
    [
      { type: 'aggregates_match', sum: 'price' },
      '5 columns left out (in no aggregate): id, full_name, email, town, city',
    ],
    [{ type: 'aggregates_match' }, '2 columns left out (but for a count of values): full_name, email'],
  ])('of %j says: %s', async (options, text) => {
    expect(notes(await check('people', 'persons', options))).toContain(text);
  });

  it('counts an excluded member of a nested column as left out', async () => {
    const both = await database(
      duckdb,
      'CREATE TABLE a (v STRUCT(x INT, y INT))',
      'CREATE TABLE b (v STRUCT(x INT))',
    );
    const [result] = await compareAll(both, both, [
      { from: 'a', to: 'b', type: 'schema_matches', exclude: 'v.y' },
    ]);
    expect([result.status, notes(result)]).toEqual([
      'pass',
      expect.arrayContaining(['column left out: v.y']),
    ]);
  });
});

it('refuses a schema comparison that excludes every column', async () => {
  expect((await check('all', 'copy', { type: 'schema_matches', exclude: ['id', 'v'] })).status).toBe('error');
});

describe.each([...valueChecks.map((type) => ({ type })), { type: 'aggregates_match', group_by: 'v' }])(
  'no rows for %j',
  (options) => {
    it('pass if the tables are empty', async () => {
      expect((await check('empty', 'void', options)).status).toBe('pass');
    });

    it('fail if filters left none', async () => {
      const where = 'id > 999';
      expect((await check('all', { table: 'copy', where }, options, { where })).status).toBe('fail');
    });

    it('fail if queries found none', async () => {
      const query = (id) => ({ query: `SELECT 1 AS id, 2 AS v WHERE 0 = ${id}` });
      expect((await check(undefined, query(1), options, query(2))).status).toBe('fail');
    });
  },
);

describe('a shard', () => {
  const statuses = async (from, to) =>
    (await Promise.all(['1/2', '2/2'].map((shard) => check(from, to, { key: 'id', shard }))))
      .map(({ status }) => status)
      .sort();

  it('fails if it holds none of the rows', async () => {
    expect(await statuses('one', 'uno')).toEqual(['fail', 'pass']);
  });

  it('passes if the tables are empty', async () => {
    expect(await statuses('empty', 'void')).toEqual(['pass', 'pass']);
  });
});

describe.each([
  ['the engines', {}],
  ['the judge', { ignore_case: true }],
])('a sample that %s drew', (_, more) => {
  async function sampled(...checks) {
    const both = await database(
      duckdb,
      'CREATE TABLE a AS SELECT CAST(i AS VARCHAR) AS id, 0 AS v FROM range(2000) r (i)',
      "CREATE TABLE short AS FROM a WHERE id <> '7'",
      'CREATE TABLE changed AS SELECT id, CAST(id AS INT) % 2 AS v FROM a',
    );
    const shared = { from: 'a', to: 'short', key: 'id', sample: 20, ...more };
    return compareAll(
      both,
      both,
      checks.map((own) => ({ ...shared, ...own })),
    );
  }

  it('fails on counts that differ', async () => {
    expect(await sampled({}, { recheck: '1ms' })).toMatchObject(
      Array(2).fill({ status: 'fail', details: { equal: 20, source_total: 2000, target_total: 1999 } }),
    );
  });

  it('allows the counts their threshold', async () => {
    expect(await sampled({ threshold: '1 row' })).toMatchObject([{ status: 'pass' }]);
  });

  it('takes a count of rows to be of the whole table', async () => {
    expect(await sampled({ to: 'changed', threshold: '20 rows' })).toMatchObject([{ status: 'fail' }]);
  });

  it("compares its own shard's counts", async () => {
    const results = await sampled({ shard: '1/2' }, { shard: '2/2' });
    expect(results.map(({ status }) => status).sort()).toEqual(['fail', 'pass']);
  });
});

describe('a table against itself', () => {
  const itself = { status: 'error', message: expect.stringContaining('the source itself') };

  it.each([
    { rename: { v: 'v' } },
    { calculated: { twice: 'v * 2' } },
    { calculated: { v: { source: '("v")', target: 'V' } } },
    { calculated: { w: { source: 'v', target: 'id' } }, exclude: 'w' },
    { type: 'aggregates_match', sum: 'id', calculated: { w: { source: 'v', target: 'id' } } },
    { type: 'schema_matches', condition: 'id > 1' },
    { type: 'schema_matches', rename: { v: 'v' } },
  ])('is refused with %j', async (options) => {
    expect(await check('all', 'all', options)).toMatchObject(itself);
  });

  it('is refused under one filter in two spellings', async () => {
    const target = { table: 'all', where: ['(V<9)', '"id">1 -- why'] };
    expect(await check('all', target, {}, { where: ['id > 1', 'v < 9'] })).toMatchObject(itself);
  });

  it.each(['select * from "all"', 'SELECT a.id, v AS v FROM "all" a ORDER BY id -- why', 'from "all"'])(
    'is refused behind the query %s',
    async (query) => {
      expect(await check('all', { query })).toMatchObject(itself);
    },
  );

  it.each(['select * from copy', 'select id, id AS v from "all"', 'select distinct id, v from "all"'])(
    'is not the query %s',
    async (query) => {
      expect(await check('all', { query }, { key: 'id' })).toMatchObject({ status: 'pass' });
    },
  );

  for (const engine of [duckdb, postgres, mysql])
    it.skipIf(engine.skip)(`is refused behind a plain view in ${engine.name}`, async () => {
      const both = await database(
        engine,
        'CREATE TABLE t AS SELECT 1 AS id, 2 AS v UNION ALL SELECT 2, 3',
        'CREATE VIEW plain AS SELECT * FROM t',
        'CREATE VIEW stacked AS SELECT * FROM plain',
        'CREATE VIEW filtered AS SELECT * FROM t WHERE v > 0',
        'CREATE VIEW fewer AS SELECT * FROM t WHERE v > 2',
        'CREATE VIEW later AS SELECT * FROM t WHERE id IN (2, 3)',
      );
      const checks = ['plain', 'stacked', 'filtered', 'fewer'].map((to) => ({ from: 't', to, key: 'id' }));
      checks.push({ from: 'later', to: 'fewer', key: 'id' });
      expect(await compareAll(both, both, checks)).toMatchObject([
        itself,
        itself,
        itself,
        { status: 'fail' },
        itself,
      ]);
    });

  it.each([
    ['rows_match', { table: 'all', where: '1 = 1' }, {}],
    ['counts_match', { table: 'all', where: 'v > 0' }, {}],
    ['aggregates_match', 'all', { where: 'v > 0' }],
    ['rows_match', { table: 'all', where: 'id > 0' }, { where: 'v > 0' }],
    ['rows_match', { table: 'all', where: ['id > 5', 'v > 0'] }, { where: 'id > 5' }],
    ['rows_match', { query: 'SELECT * FROM "all" WHERE 1 = 1' }, {}],
  ])('is refused by %s under filters that leave no row out: %j, %j', async (type, target, entry) => {
    expect(await check('all', target, { type }, entry)).toMatchObject(itself);
  });

  it.each([{ table: 'all', where: 'NOT v <= 5' }, { query: 'SELECT * FROM "all" WHERE v > 5' }])(
    'is refused under two filters that choose the same rows: %j',
    async (target) => {
      expect(await check('all', target, {}, { where: 'id > 5' })).toMatchObject(itself);
    },
  );

  it('is compared under two filters that choose other rows', async () => {
    const target = { table: 'all', where: 'id = 1' };
    const result = await check('all', target, { type: 'counts_match' }, { where: 'id = 2' });
    expect(result.status).toBe('pass');
  });

  it('is refused as one query in two spellings', async () => {
    const result = await check(undefined, { query: 'select 1 as id;' }, {}, { query: 'SELECT 1  AS id' });
    expect(result).toMatchObject(itself);
  });

  it.each([
    ['all', { rename: { id: 'v' }, columns: 'id' }],
    ['all', { calculated: { w: { source: 'v', target: 'id' } } }],
  ])('is compared as %j with %j', async (target, options) => {
    const result = await check('all', target, options);
    expect([result.status, notes(result)]).toEqual([
      'pass',
      expect.arrayContaining(['both sides are read from one table']),
    ]);
  });

  it.each(['soft.csv', 'hard.csv', 'al*.csv'])('is refused as %s', async (name) => {
    const folder = folderWith(files);
    const file = join(folder, 'all.csv');
    symlinkSync(file, join(folder, 'soft.csv'));
    linkSync(file, join(folder, 'hard.csv'));
    const [source, target] = [file, join(folder, name)].map((connection) => ({ engine: csv, connection }));
    expect(await compareAll(source, target, [{}])).toMatchObject([itself]);
  });

  it.each([
    ['a link to its folder', true, itself],
    ['a copy of its folder', false, { status: 'pass' }],
  ])('is known in a query on %s', async (_, linked, expected) => {
    const source = folderWith(files);
    const target = linked ? join(folderWith({}), 'link') : folderWith(files);
    if (linked) symlinkSync(source, target);
    const query = 'SELECT id FROM short';
    const checks = [{ type: 'rows_match', target: { connection: 'target', query } }];
    const suite = { connections: { source, target }, tables: [{ connection: 'source', query, checks }] };
    expect((await runOn([csv], suite)).results).toMatchObject([expected]);
  });

  for (const engine of [postgres, mysql]) {
    it.skipIf(engine.skip)(`is refused by another address or name in ${engine.name}`, async () => {
      const source = await database(engine, 'CREATE TABLE t (id int)');
      const url = new URL(source.connection);
      const schema = engine === postgres ? 'public' : url.pathname.slice(1);
      url.hostname = url.hostname === 'localhost' ? '127.0.0.1' : 'localhost';
      const target = { engine, connection: url.href };
      expect(await compareAll(source, target, [{ from: 't', to: `${schema}.t` }])).toMatchObject([itself]);
    });
  }
});

describe('a recheck', () => {
  it('does not settle an extra key that starts with U+FEFF', async () => {
    const both = await database(
      duckdb,
      "CREATE TABLE a AS SELECT 'A1' AS id",
      "CREATE TABLE b AS FROM a UNION SELECT chr(65279) || 'A1'",
    );
    const [result] = await compareAll(both, both, [{ from: 'a', to: 'b', key: 'id', recheck: '1ms' }]);
    expect(result).toMatchObject({ status: 'fail', details: { settled: 0, only_target: 1 } });
  });

  it.skipIf(postgres.skip)('settles an extra row that the target has deleted', async () => {
    const both = await database(
      postgres,
      "CREATE TABLE a AS SELECT 'kept' AS id",
      "CREATE TABLE b AS SELECT 'kept' AS id UNION SELECT 'gone'",
    );
    let deleting: Promise<unknown> | undefined;
    const onProgress = ({ text = '' }) => {
      if (text.includes('waiting')) deleting = inPostgres(both.connection, "DELETE FROM b WHERE id = 'gone'");
    };
    const [result] = await compareAll(both, both, [{ from: 'a', to: 'b', key: 'id', recheck: '2s' }], {
      onProgress,
    });
    await deleting;
    expect(result).toMatchObject({ status: 'pass', details: { settled: 1, unverified: 0 } });
  });
});

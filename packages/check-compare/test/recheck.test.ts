import { duckdb, inPostgres, postgres } from '@dq/fixtures';
import { runOn } from '@dq/testkit';
import { beforeAll, describe, expect, it } from 'vitest';
import { differencesOutput } from '../src/outputs.js';
import { compareAll, database } from './support.js';

/**
 * Each case has the tables `s` and `t`, which share row 0. Its `steps` are written during the recheck, and each
 * is looked at before the next.
 */
const settling = {
  'a late insert': { s: "(1, 'a')", steps: ["INSERT INTO t VALUES (1, 'a')"], details: { equal: 2 } },
  'a late insert into a shard': {
    s: "(1, 'a')",
    steps: ["INSERT INTO t VALUES (1, 'a')"],
    options: { shard: '1/1' },
  },
  'a late update': { s: "(1, 'b')", t: "(1, 'a')", steps: ["UPDATE t SET v = 'b' WHERE id = 1"] },
  'a late delete': { t: "(1, 'a')", steps: ['DELETE FROM t WHERE id = 1'], details: { target_rows: 1 } },
  'a target that is ahead of the first reading': { t: "(1, 'a')", steps: ["INSERT INTO s VALUES (1, 'a')"] },
  'a target that is always one version behind': {
    s: "(1, 'b')",
    t: "(1, 'a')",
    steps: [
      "UPDATE s SET v = 'c' WHERE id = 1",
      "UPDATE s SET v = 'd' WHERE id = 1",
      "UPDATE t SET v = 'c' WHERE id = 1",
    ],
  },
  'a row that is deleted before it arrives, once another write reaches the target': {
    s: "(1, 'a')",
    steps: ['DELETE FROM s WHERE id = 1'],
    later: "INSERT INTO t VALUES (2, 'a')",
    details: { vanished: 1, source_rows: 1 },
  },
  'a row that is deleted under a filter': {
    s: "(1, 'a')",
    steps: ['DELETE FROM s WHERE id = 1'],
    later: "INSERT INTO t VALUES (2, 'a')",
    shared: { condition: "v <> 'out'" },
  },
  'a version within the tolerance': {
    types: 'id int PRIMARY KEY, v numeric',
    s: '(1, 2)',
    t: '(1, 1)',
    steps: ['UPDATE t SET v = 2.001 WHERE id = 1'],
    options: { tolerance: 0.01 },
  },
  'a key that arrives in another case, with ignore_case': {
    types: 'id text PRIMARY KEY, v text',
    s: "('k', 'a')",
    steps: ["INSERT INTO t VALUES ('K', 'A')"],
    options: { ignore_case: true },
  },
  'a key of two columns, with awkward text': {
    types: 'id int, v text, PRIMARY KEY (id, v)',
    s: "(1, E'é''\\t\\\\?')",
    steps: ['INSERT INTO t SELECT * FROM s WHERE id = 1'],
  },
};

const lasting = {
  'a lost insert': { s: "(1, 'a')", state: 'not in the target', counts: 'fail' },
  'a lost insert into a shard': {
    s: "(1, 'a')",
    options: { shard: '1/1' },
    state: 'not in the target',
    counts: 'fail',
  },
  'a lost update': { s: "(1, 'b')", t: "(1, 'a')", state: 'differs', counts: 'pass' },
  'a lost delete': { t: "(1, 'a')", state: 'still in the target', counts: 'fail' },
  'a lost insert of a row that is updated': {
    s: "(1, 'a')",
    steps: ["UPDATE s SET v = 'b' WHERE id = 1"],
    state: 'not in the target',
    counts: 'fail',
  },
  'a target that moves between versions from before the run': {
    s: "(1, 'c')",
    t: "(1, 'a')",
    steps: ["UPDATE t SET v = 'b' WHERE id = 1"],
    state: 'differs',
    counts: 'pass',
  },
  'a row that the target drops': { s: "(1, 'b')", t: "(1, 'a')", steps: ['DELETE FROM t WHERE id = 1'] },
  'a row that arrives twice': {
    types: 'id int, v text',
    s: "(1, 'a')",
    steps: ["INSERT INTO t VALUES (1, 'a'), (1, 'a')"],
    counts: 'fail',
  },
  'a lost insert that leaves the filter': {
    s: "(1, 'a')",
    steps: ["UPDATE s SET v = 'out' WHERE id = 1"],
    shared: { condition: "v <> 'out'" },
    counts: 'fail',
  },
};

/** Runs all the cases at once, with one worker. Gives each one's results: its counts and its rows. */
async function play(cases, recheck, onRows?) {
  const { connection, drop } = await postgres.load([]);
  const scripts = Object.values(cases).map((each, i) => ({
    ...each,
    steps: [...(each.steps ?? [])],
    looks: 2,
    i,
  }));
  const named = (text, i) => text.replace(/\b[st]\b/g, `$&${i}`);
  const setUp = scripts.flatMap(({ types = 'id int PRIMARY KEY, v text', i, ...rows }) =>
    ['s', 't'].flatMap((side) => [
      `CREATE TABLE ${side}${i} (${types})`,
      `INSERT INTO ${side}${i} VALUES ${["('0', '0')", rows[side]].filter(Boolean)}`,
    ]),
  );
  await inPostgres(connection, ...setUp);
  const writes: Promise<unknown>[] = [];
  function onProgress({ text = '' }) {
    const script = scripts[/^s(\d+): waiting/.exec(text)?.[1]];
    if (script?.later && text.includes('a write to reach'))
      writes.push(inPostgres(connection, 'SELECT pg_sleep(1)', named(script.later, script.i)));
    if (!script || ++script.looks < 2 || script.steps.length === 0) return;
    script.looks = -Infinity;
    writes.push(inPostgres(connection, named(script.steps.shift(), script.i)).then(() => (script.looks = 0)));
  }
  const tables = scripts.map(({ i, shared, options, types }) => {
    const common = { target: { connection: 'db', table: `t${i}` }, ...shared };
    const key = types?.includes('PRIMARY') === false ? { key: 'id' } : {};
    const checks = [
      { type: 'counts_match', ...common },
      { type: 'rows_match', recheck, ...common, ...key, ...options },
    ];
    return { connection: 'db', table: `s${i}`, checks: i % 2 ? checks.reverse() : checks };
  });
  const { results } = await runOn(
    [postgres],
    { connections: { db: connection }, max_workers: 1, tables },
    { onProgress, onRows },
  );
  await Promise.all(writes);
  await drop();
  const of = (i, type) => results.find(({ table, check }) => table === `s${i}` && check === type);
  return Object.fromEntries(
    Object.keys(cases).map((name, i) => [name, { counts: of(i, 'counts_match'), rows: of(i, 'rows_match') }]),
  );
}

describe.skipIf(postgres.skip)('a recheck settles, and ends early on', () => {
  let results: Awaited<ReturnType<typeof play>>;
  beforeAll(async () => {
    results = await play(settling, '1h');
  }, 60_000);

  it.each(Object.entries(settling))('%s', (name, { details }) => {
    const { rows, counts } = results[name];
    expect(rows, rows.message).toMatchObject({ status: 'pass', details: { settled: 1, ...details } });
    expect(rows.message).toMatch(/1 of 1 difference settled, and the longest lag seen was [\d.]+ s\./);
    expect(counts.status, counts.message).toBe('pass');
    for (const { scope } of [rows, counts])
      expect(scope.notes).toContainEqual(expect.objectContaining({ kind: 'leniency', name: 'recheck' }));
  });
});

describe.skipIf(postgres.skip)('a recheck never settles', () => {
  let results: Awaited<ReturnType<typeof play>>;
  beforeAll(async () => {
    results = await play(lasting, '1s');
  }, 60_000);

  it.each(Object.entries(lasting))('%s', (name, { state = '', counts }) => {
    const { rows } = results[name];
    expect(rows, rows.message).toMatchObject({ status: 'fail', details: { settled: 0, unsettled: 1 } });
    expect(rows.findings.find(({ id }) => id === 'unsettled_keys').rows).toEqual([
      ['1', expect.stringContaining(state)],
    ]);
    if (counts) expect(results[name].counts.status).toBe(counts);
  });
});

describe.skipIf(postgres.skip)('a stopped replica of a queue', () => {
  let results: Awaited<ReturnType<typeof play>>;
  beforeAll(async () => {
    const queue = { s: "(1, 'a')", steps: ['DELETE FROM s WHERE id = 1'] };
    const busy = { s: "(1, 'a')", steps: ['UPDATE s SET id = 2 WHERE id = 1'] };
    results = await play({ queue, busy }, '2s');
  }, 60_000);

  it('fails if the source has new rows all the time', () => {
    expect(results.busy.rows).toMatchObject({
      status: 'fail',
      message: expect.stringContaining('has stopped'),
    });
  });

  it('is else a warning, since nothing showed the target moving', () => {
    const { queue } = results;
    expect(queue.rows).toMatchObject({
      status: 'warn',
      message: expect.stringContaining('may have stopped'),
    });
    for (const { scope } of [queue.rows, queue.counts])
      expect(JSON.stringify(scope)).toContain('never seen in the target, which was not seen to change');
  });
});

it.skipIf(postgres.skip)("a row that left the filter ends a host's stream of rows in an error", async () => {
  let ending: unknown;
  await play({ left: lasting['a lost insert that leaves the filter'] }, '1s', async (output) => {
    const rows = differencesOutput.read(output)?.[Symbol.asyncIterator]();
    ending ??= await rows?.next().catch(({ message }) => message);
  });
  expect(ending).toEqual(expect.stringContaining('could not be found again'));
});

describe('a recheck', () => {
  const tables = (rows) => [
    `CREATE TABLE a AS SELECT 7000000 + range AS id, 'x' AS v FROM range(${rows})`,
    'CREATE TABLE b AS FROM a LIMIT 0',
  ];

  it('lets every table start while the others wait', async () => {
    const both = await database(duckdb, ...tables(1));
    const controller = new AbortController();
    const started: string[] = [];
    const { results } = await runOn(
      [duckdb],
      {
        connections: { db: both.connection },
        max_workers: 1,
        tables: ['a', 'a2', 'a3'].map((name) => ({
          connection: 'db',
          query: `SELECT * FROM a AS ${name}`,
          checks: [
            { type: 'rows_match', key: 'id', recheck: '1h', target: { connection: 'db', table: 'b' } },
          ],
        })),
      },
      {
        signal: controller.signal,
        log(line) {
          const name = /FROM a AS (\w+)[\s\S]*7000000/.exec(line)?.[1];
          if (name && new Set([...started, name]).size === 3) controller.abort(new Error('All three wait.'));
          if (name) started.push(name);
        },
      },
    );
    expect(results.map(({ message }) => message)).toEqual(Array(3).fill('All three wait.'));
  });

  it('takes more than 10,000 differences, and lists as many keys as samples allows', async () => {
    const both = await database(duckdb, ...tables(10_001));
    const [result] = await compareAll(both, both, [
      { from: 'a', to: 'b', key: 'id', recheck: '1ms', samples: 2 },
    ]);
    expect(result.details).toMatchObject({ unsettled: 10_001, only_source: 10_001, unverified: 0 });
    expect(result.findings.find(({ id }) => id === 'unsettled_keys')).toMatchObject({
      total: 10_001,
      rows: [
        ['7000000', 'not in the target'],
        ['7000001', 'not in the target'],
      ],
    });
  });

  it('shows no key with samples: 0, not even in a statement', async () => {
    const both = await database(duckdb, ...tables(1));
    const [result] = await compareAll(both, both, [
      { from: 'a', to: 'b', key: 'id', recheck: '1ms', samples: 0 },
    ]);
    expect(result.details.unsettled).toBe(1);
    expect(JSON.stringify(result)).not.toContain('7000000');
  });

  it('masks a redacted key', async () => {
    const both = await database(duckdb, ...tables(1));
    const checks = [
      { type: 'rows_match', key: 'id', recheck: '1ms', target: { connection: 'db', table: 'b' } },
    ];
    const { results } = await runOn([duckdb], {
      connections: { db: both.connection },
      redact: ['id'],
      tables: [{ connection: 'db', table: 'a', checks }],
    });
    expect(results[0].findings.find(({ id }) => id === 'unsettled_keys').rows[0][0]).toBe('***');
    expect(JSON.stringify(results)).not.toContain('7000000');
  });

  it('says that it needs a key', async () => {
    const both = await database(duckdb, ...tables(1));
    const [result] = await compareAll(both, both, [{ from: 'a', to: 'b', key: [], recheck: '1h' }]);
    expect(result).toMatchObject({ status: 'fail', message: expect.stringContaining('needs a unique key') });
  });
});

describe.skipIf(postgres.skip)('counts_match beside a recheck', () => {
  it('does not follow other rows', async () => {
    const { connection } = await database(
      postgres,
      'CREATE TABLE a AS SELECT generate_series(1, 2) AS id',
      'CREATE TABLE b AS SELECT 1 AS id',
    );
    const target = { connection: 'db', table: 'b' };
    const checks = [
      { type: 'rows_match', target, key: 'id', recheck: '1ms', condition: 'id = 1' },
      { type: 'counts_match', target },
    ];
    const { results } = await runOn([postgres], {
      connections: { db: connection },
      tables: [{ connection: 'db', table: 'a', checks }],
    });
    expect(results.map(({ status }) => status)).toEqual(['pass', 'fail']);
  });
});

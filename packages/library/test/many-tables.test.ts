import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '@dq/fixtures';
import { run } from '@dq/library';
import { describe, expect, it } from 'vitest';

const data = {
  'data/sales_eu.csv': 'id,shop_id,growth %\n1,1,\n2,,5\n',
  'data/sales_us.csv': 'id,shop_id,growth %\n1,1,2\n',
  'data/shops.csv': 'name\na\n',
};
const head = 'connections: { c: data }\n';

const runFiles = (files: Record<string, string>, options = {}) =>
  run('dq.yaml', { folder: folderWith({ ...data, ...files }), ...options });
const runText = (text: string, options = {}) => runFiles({ 'dq.yaml': head + text }, options);
const linesOf = ({ results }) => results.map(({ status, table, name }) => `${status} ${table} ${name}`);

describe('rules', () => {
  const rules = 'rules: { basics: [{ type: not_null, column: shop_id }] }\n';

  it("come ahead of a table's own checks", async () => {
    const tables = `tables:
      - { table: sales_eu, use: basics, checks: [{ type: unique, column: id }] }
      - { table: sales_us, use: [basics] }`;
    expect(linesOf(await runText(rules + tables))).toEqual([
      'fail sales_eu not_null(shop_id)',
      'pass sales_eu unique(id)',
      'pass sales_us not_null(shop_id)',
    ]);
  });

  it.each([
    ['use: basic', 'There is no rule basic. Did you mean basics?'],
    ['use: constructor', 'There is no rule constructor.'],
    ['use: []', 'checks: This key is required.'],
  ])('refuse %s', (keys, message) =>
    expect(runText(`${rules}tables: [{ table: shops, ${keys} }]`)).rejects.toThrow(message),
  );

  it('report a mistake once, where it is written', async () => {
    const text =
      'rules: { r: [{ type: row_count, min: 1, mn: 1 }] }\ntables: [{ table: a, use: r }, { table: b, use: r }]';
    await expect(runText(text)).rejects.toThrow(/^[^\n]*dq.yaml:2:41: rules.r\[0\].mn: Unknown key[^\n]*$/);
  });
});

describe('patterns', () => {
  it('stand for the tables and columns that match', async () => {
    const text =
      'tables: [{ table: "SALES_%", checks: [{ type: not_null, columns: ["%_id", shop_id, id] }] }]';
    expect(linesOf(await runText(text))).toEqual([
      'fail sales_eu not_null(shop_id)',
      'pass sales_eu not_null(id)',
      'pass sales_us not_null(shop_id)',
      'pass sales_us not_null(id)',
    ]);
  });

  it('give way to a column that is really named so', async () => {
    const files = { 'data/t.csv': 'growth %,growth rate\n1,\n' };
    const suite = `${head}tables: [{ table: t, checks: [{ type: not_null, column: "growth %" }] }]`;
    expect(linesOf(await runFiles({ ...files, 'dq.yaml': suite }))).toEqual(['pass t not_null(growth %)']);
  });

  const unmatched = `tables:
    - { table: "sails_%", tags: a, checks: [{ type: row_count, min: 1 }] }
    - { table: shops, tags: b, checks: [{ type: not_null, columns: [name, "%_id"] }, { type: row_count, min: 1 }] }`;

  it('that match nothing are errors of their own checks', async () => {
    const { results, exitCode } = await runText(unmatched);
    expect(exitCode).toBe(2);
    expect(results.map(({ message }) => message.split('.')[0])).toEqual([
      'c has no table that matches sails_%',
      'shops has no column that matches %_id',
      'shops has no column that matches %_id',
      '1 row; expected at least 1',
    ]);
  });

  it('that fail are not hidden by a selection that may have meant them', async () => {
    expect((await runText(unmatched, { select: ['sails_eu'] })).exitCode).toBe(2);
    expect((await runText(unmatched, { select: ['tag:b'], exclude: ['not_null'] })).exitCode).toBe(0);
  });

  it("keep a table's history when another table joins them", async () => {
    const folder = folderWith({
      ...data,
      'dq.yaml': `${head}tables: [{ table: "sales_%", checks: [{ type: row_count, min: 1 }] }]`,
    });
    const before = await run('dq.yaml', { folder });
    writeFileSync(join(folder, 'data/sales_asia.csv'), 'id\n1\n');
    const after = await run('dq.yaml', { folder });
    expect(after.results.slice(1).map(({ series }) => series)).toEqual(
      before.results.map(({ series }) => series),
    );
    expect(new Set(after.results.map(({ series }) => series)).size).toBe(3);
  });
});

describe('include', () => {
  it('joins files once each, with paths from their own folders', async () => {
    const results = await runFiles({
      'dq.yaml': `${head}include: [rules.yaml, "teams/*.yaml"]\nvariables: { least: 1 }\ntables: [{ connection: c, table: shops, use: filled }]`,
      'rules.yaml':
        'include: dq.yaml\nvariables: { least: 9 }\nrules: { filled: [{ type: row_count, min: 1 }] }',
      'teams/a.yaml': `include: ../rules.yaml\nconnections: { own: own.csv }\nreports: [{ path: a.json }]
tables: [{ connection: own, use: filled, checks: [{ type: one_of, column: v, values: [1.10] }, { type: gte, column: n, value: "{{least}}" }] }]`,
      'teams/own.csv': 'v,n\n1.10,1\nx,1\n',
    });
    expect(linesOf(results)).toEqual([
      'pass shops row_count',
      'pass own row_count',
      'fail own one_of(v)',
      'pass own gte(n)',
    ]);
    expect(results.get('one_of').tally?.failed).toBe(1);
  });

  it.each([
    ['tables: [{ table: shops, checks: [{ type: row_cont }] }]', /b.yaml:1:\d+: tables\[0\]/],
    ['connections: { c: other }', /b.yaml:1:16: connections.c: c means something else at .*dq.yaml:1/],
    ['on_empty: pass', /Give on_empty the same value/],
    ['compare: []', /Move compare to the suite/],
    ['include: gone.yaml', /b.yaml:1:1: include\[0\]: .*gone.yaml does not exist/],
    ['include: "*.yml"', /No file matches/],
    ['tables: 3', /tables: Expected a list/],
    ['- a', /is not a suite/],
  ])('refuses %s', (included, message) =>
    expect(runFiles({ 'dq.yaml': `${head}include: b.yaml`, 'b.yaml': included })).rejects.toThrow(message),
  );
});

describe('tags and owners', () => {
  const tables = `tables:
    - table: sales_eu
      tags: critical
      owner: europe
      checks: [{ type: not_null, column: shop_id }, { type: unique, column: id, tags: [keys], owner: core }]
    - { table: shops, checks: [{ type: row_count, min: 1 }] }\n`;

  it.each([
    [{ select: ['tag:Critical'] }, ['not_null', 'unique']],
    [{ select: ['tag:keys', 'shops'] }, ['unique', 'row_count']],
    [{ select: ['owner:europe'] }, ['not_null']],
    [{ select: ['tag:critical'], exclude: ['owner:core'] }, ['not_null']],
    [{ exclude: ['sales_*'] }, ['row_count']],
    [{ exclude: ['*critical'] }, ['not_null', 'unique', 'row_count']],
  ])('choose by %j, and the scope says so', async (options, types) => {
    const { results, scope } = await runText(tables, options);
    expect(results.map(({ check }) => check)).toEqual(types);
    expect(scope.notes).toContainEqual(expect.objectContaining({ object: 'check' }));
  });

  it.each([
    [{ select: ['tag:critcal'] }, 'Did you mean tag:critical?'],
    [{ exclude: ['*'] }, 'Every check is excluded'],
  ])('refuse %j', (options, message) => expect(runText(tables, options)).rejects.toThrow(message));

  it('route a report', async () => {
    const folder = folderWith({
      ...data,
      'dq.yaml': `${head}${tables}reports: [{ path: a.json, owner: core }]`,
    });
    await run('dq.yaml', { folder, select: ['shops'] });
    expect(existsSync(join(folder, 'a.json'))).toBe(false);
    await run('dq.yaml', { folder });
    expect(JSON.parse(readFileSync(join(folder, 'a.json'), 'utf8'))).toMatchObject({
      results: [{ check: 'unique', tags: ['critical', 'keys'], owner: 'core' }],
      scope: {
        notes: expect.arrayContaining([
          expect.objectContaining({ text: 'checks without the owner core left out' }),
        ]),
      },
    });
  });

  it.each([
    ['tags: critcal', 'No check has the tag critcal. Did you mean critical?'],
    ['owner: nobody', 'No check has the owner nobody.'],
    ['owner: europe, tags: keys', 'No check has both'],
  ])('refuse the route %s', (route, message) =>
    expect(runText(`${tables}reports: [{ path: a.json, ${route} }]`)).rejects.toThrow(message),
  );
});

describe('days', () => {
  // In New York, 8 March 2026 has 23 hours: from 05:00 UTC to 04:00 the next day.
  const events = `at,day
2026-03-08 04:59:59,2026-03-07
2026-03-08 05:00:00,2026-03-08
2026-03-09 03:59:59,2026-03-08
2026-03-09 04:00:00,2026-03-09
2026-03-09 05:00:00,2026-03-09
`;
  const countIn = async (zone: string, keys: string, taskTs: string) => {
    const suite = `${head}timezone: ${zone}\ntables: [{ table: events, ${keys}, checks: [{ type: row_count, min: 0 }] }]`;
    return (await runFiles({ 'data/events.csv': events, 'dq.yaml': suite }, { taskTs })).results[0].measure;
  };

  it.each([
    ['America/New_York', 'at, since: yesterday, until: today', '2026-03-09', '2'],
    ['America/New_York', 'at, since: yesterday, until: today', '2026-03-09T03:00Z', '1'],
    ['America/New_York', 'at, since: today, until: tomorrow', '2026-03-09', '2'],
    ['America/New_York', 'day, since: yesterday, until: today', '2026-03-08 23:00', '1'],
    ['Asia/Tokyo', 'day, since: yesterday, until: today', '2026-03-08', '1'],
    ['UTC', 'at, since: today', '2026-03-09 04:30', '2'],
  ])('in %s: %s at %s', async (zone, window, taskTs, rows) =>
    expect(await countIn(zone, `time_filter: { column: ${window} }`, taskTs)).toBe(rows),
  );

  it('are dates in SQL', async () =>
    expect(await countIn('Asia/Tokyo', 'where: "day = {{yesterday}}"', '2026-03-07T16:00Z')).toBe('1'));

  it('and variables fill paths', async () => {
    const folder = folderWith({
      'eu/2026-03-08/t_eu.csv': 'id\n1\n',
      'dq.yaml': `connections: { c: "{{region}}/{{yesterday}}" }
tables: [{ table: "t_{{region}}", checks: [{ type: row_count, min: 1 }] }]
reports: [{ path: "{{region}}-{{task_ts}}.json" }]`,
    });
    const results = await run('dq.yaml', { folder, taskTs: '2026-03-09 02:30', variables: { region: 'eu' } });
    expect(results.ok).toBe(true);
    expect(existsSync(join(folder, 'eu-2026-03-09T02-30-00.json'))).toBe(true);
    await expect(run('dq.yaml', { folder, variables: { regio: 'eu' } })).rejects.toThrow(
      '{{region}} has no value',
    );
  });
});

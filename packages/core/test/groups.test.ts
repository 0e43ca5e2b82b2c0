import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { countRows, defineCheck, sql, task, z } from '@dq/core';
import { duckdb, mysql, onEachEngine, postgres } from '@dq/fixtures';
import { run } from '@dq/library';
import { useTables } from '@dq/testkit';
import { afterEach, describe, expect, it, vi } from 'vitest';

const thirdParty = (type, from) =>
  defineCheck({
    type,
    description: 'No n is above 15',
    options: z.strictObject({}),
    plan: (_, { table }) =>
      task({
        measures: { rows: countRows(table), top: { table, query: sql`SELECT MAX(n) ${from(table)}` } },
        judge: ({ top }) => ({ status: Number(top) > 15 ? 'fail' : 'pass', message: `Top ${top}.` }),
      }),
  });
const plugins = [
  thirdParty('low', (table) => table.rows()),
  thirdParty('careless', (table) => sql`FROM ${table.from}`),
];

const statuses = ({ groups }) => groups.map(({ name, status }) => `${name} ${status}`);

const columns = { id: 'int', shop: 'text', n: 'int', at: 'timestamp' };
const rows = [
  [1, 'fr', 10, '2024-01-01 10:00:00'],
  [2, 'fr', 10, '2024-01-01 23:30:00'],
  [3, 'fr', null, '2024-01-02 00:00:00'],
  [4, 'FR', 20, '2024-01-02 08:00:00'],
  [5, 'fr ', 10, '2024-01-02 09:00:00'],
  [6, null, null, null],
];

onEachEngine(
  'group_by',
  (engine) => {
    const connection = useTables(engine, [{ name: 'sales', columns, rows }]);
    async function check(own, table = {}, suite = {}) {
      const tables = [{ table: 'sales', group_by: 'shop', checks: [own].flat(), ...table }];
      return (await run({ plugins, connections: { db: connection() }, tables, ...suite })).results;
    }

    it('tells groups apart by case, blanks and NULL, worst first', async () => {
      const [result] = await check({ type: 'not_null', columns: 'n', threshold: '10%' });
      expect(statuses(result)).toEqual(['shop=NULL fail', 'shop=fr fail', 'shop="fr " pass', 'shop=FR pass']);
      expect(result.details).toMatchObject({ groups: 4, failed_groups: 2, failed: 2 });
      expect(result.findings[1].rows.map(([id]) => id).sort()).toEqual(['3', '6']);
    });

    it('takes the aggregates of all checks in one scan', async () => {
      const results = await check([
        { type: 'row_count', min: 2, condition: 'n = 10' },
        { type: 'sum', columns: 'id', max: 5 },
      ]);
      expect(new Set(results.flatMap((result) => result.sql)).size).toBe(1);
      expect(statuses(results[0])).toEqual(['shop="fr " fail', 'shop=fr pass']);
      expect(results[1].details.failed_groups).toBe(2);
    });

    it.each([
      [{ type: 'unique', columns: 'n' }, ['shop=fr']],
      [{ type: 'distinct_count', columns: 'n', min: 1 }, ['shop=NULL']],
      [{ type: 'median', columns: 'n', max: 15 }, ['shop=FR']],
      [{ type: 'determines', columns: 'n', dependents: 'id' }, ['shop=fr']],
      [{ type: 'references', columns: 'n', target: { table: 'sales', where: 'id < 3' } }, ['shop=FR']],
      [
        { type: 'sql', sql: 'SELECT * FROM {{table_fullname}} WHERE n > 15', only_failures_mode: true },
        ['shop=FR'],
      ],
      [{ type: 'low' }, ['shop=FR']],
    ])('judges each group of %j', async (own, failing) => {
      const [{ groups, message }] = await check(own);
      const names = groups?.filter(({ status }) => status === 'fail').map(({ name }) => name);
      expect(names, message).toEqual(failing);
    });

    it.each([
      [undefined, ['2024-01-01 2', '2024-01-02 3', 'null 1']],
      ['Europe/Paris', ['2024-01-01 1', '2024-01-02 4', 'null 1']],
    ])('cuts days in the zone %s', async (timezone, days) => {
      const [{ groups }] = await check(
        { type: 'row_count', min: 1, group_by: { date: 'at' } },
        {},
        { timezone },
      );
      expect(groups.map(({ key, measure }) => `${key[0]} ${measure}`)).toEqual(days);
    });

    it.each([
      { type: 'not_null', columns: 'n' },
      { type: 'unique', columns: 'n' },
      { type: 'determines', columns: 'n', dependents: 'id' },
      { type: 'references', columns: 'n', target: { table: 'sales', where: 'id < 3' } },
    ])('gives a query for the failing rows of %j', async (own) => {
      const [{ failing_rows_sql: query, tally }] = await check(own);
      const counted = { type: 'row_count', min: 1, group_by: [] };
      const [{ measure }] = await check(counted, { table: undefined, query });
      expect(Number(measure)).toBe(tally.failed);
    });

    it('fails where no row is left', async () => {
      const [result] = await check({ type: 'not_null', columns: 'n' }, { where: 'id > 9' });
      expect([result.status, result.details.empty]).toEqual(['fail', true]);
    });

    it.each([{ type: 'careless' }, { type: 'has_columns', columns: 'n' }])('refuses %j', async (own) => {
      expect((await check(own))[0]).toMatchObject({
        status: 'error',
        message: expect.stringMatching(/cannot be grouped/),
      });
    });
  },
  [duckdb, postgres, mysql],
);

describe('group_by on a file', () => {
  const folder = mkdtempSync(join(tmpdir(), 'dq-groups-'));
  writeFileSync(join(folder, 'a.csv'), 'id,who,n\n1,ann,1\n2,ann,1\n3,bob,2\n4,bob,2\n5,cyd,\n');
  writeFileSync(
    join(folder, 'many.csv'),
    `id,n\n${Array.from({ length: 10_001 }, (_, i) => `${i},1\n`).join('')}`,
  );
  const check = async (checks, table = {}, options = {}) =>
    (
      await run(
        { connections: { db: folder }, tables: [{ table: 'a', group_by: 'who', checks, ...table }] },
        options,
      )
    ).results;

  it('refuses more than 10,000 groups, and only for the check that has them', async () => {
    const counted = { type: 'row_count', min: 1 };
    const results = await check([counted, { ...counted, condition: 'id < 3' }], {
      table: 'many',
      group_by: 'id',
    });
    expect(results[0].message).toMatch(/more than 10,000 groups/);
    expect(results[1].message).toBe('Passes in 3 groups.');
  });

  it('shows no redacted name, not even in a statement', async () => {
    const lines = [];
    const checks = [
      { type: 'not_null', columns: 'n' },
      { type: 'unique', columns: 'n' },
      { type: 'outliers', columns: 'n' },
    ];
    const results = await check(
      checks,
      { redact: 'who' },
      { verbose: true, logger: (line) => lines.push(line) },
    );
    expect(results.map(({ status }) => status)).toEqual(['fail', 'fail', 'error']);
    expect(JSON.stringify([results, lines])).not.toMatch(/\b(ann|bob|cyd)\b/);
  });

  it('writes the failing rows of every group', async () => {
    const out = mkdtempSync(join(tmpdir(), 'dq-groups-'));
    await check([{ type: 'unique', columns: 'n' }], {}, { failedRows: { folder: out } });
    expect(readFileSync(join(out, 'a.unique-n.failed.csv'), 'utf8')).toBe('id,who,n\n2,ann,1\n4,bob,2\n');
  });

  it("keeps one group's limits from the others' rows", async () => {
    const small = [1, 2, 3, 2, 90].map((n) => `ann,${n}`);
    const large = [100, 101, 102, 101].map((n) => `bob,${n}`);
    writeFileSync(join(folder, 'far.csv'), ['who,n', ...small, ...large].join('\n'));
    const out = mkdtempSync(join(tmpdir(), 'dq-groups-'));
    await check([{ type: 'outliers', columns: 'n' }], { table: 'far' }, { failedRows: { folder: out } });
    expect(readFileSync(join(out, 'far.outliers-n.failed.csv'), 'utf8')).toBe('who,n\nann,90\n');
  });

  describe('with history', () => {
    afterEach(() => vi.unstubAllEnvs());
    function feed(check, redact) {
      const path = mkdtempSync(join(tmpdir(), 'dq-groups-'));
      const tables = [{ checks: [{ group_by: 'who', ...check }] }];
      const suite = {
        connections: { db: join(path, 'days.csv') },
        history: join(path, 'past'),
        tables,
        redact,
      };
      return async (day, lines = '1,ann\n2,bob\n') => {
        writeFileSync(join(path, 'days.csv'), `id,who\n${lines}`);
        return (await run(suite, { taskTs: `2024-01-0${day}` })).results[0];
      };
    }

    it.each([
      [undefined, ['who=bob fail', 'who=ann pass']],
      ['who', ['who=*** fail', 'who=*** pass']],
    ])('fails a usual group that has gone, with redact: %s', async (redact, expected) => {
      vi.stubEnv('DQ_REDACTION_KEY', 'a'.repeat(16));
      const runDay = feed({ type: 'stable', min_runs: 2 }, redact);
      for (const day of [1, 2]) await runDay(day);
      expect(statuses(await runDay(3, '1,ann\n'))).toEqual(expected);
    });

    it('knows no redacted group again under another key', async () => {
      const runDay = feed({ type: 'stable', min_runs: 1 }, 'who');
      vi.stubEnv('DQ_REDACTION_KEY', 'a'.repeat(16));
      await runDay(1);
      vi.stubEnv('DQ_REDACTION_KEY', 'b'.repeat(16));
      expect(statuses(await runDay(2))).toEqual(['who=*** skipped', 'who=*** skipped']);
    });

    it('keeps nothing of a redacted group without a key', async () => {
      const runDay = feed({ type: 'not_null', columns: 'id' }, 'who');
      const [first, second] = [await runDay(1, ',ann\n'), await runDay(2, ',ann\n')];
      expect([second.previous, second.previous_failed_groups]).toEqual(['fail', undefined]);
      expect(second.groups[0].id).not.toBe(first.groups[0].id);
    });

    it('fails where every run has new groups, which could never be judged', async () => {
      const runDay = feed({ type: 'stable' });
      expect((await runDay(1, '1,a\n2,b\n3,c\n')).status).toBe('skipped');
      const { status, message } = await runDay(2, '1,d\n');
      expect([status, message]).toEqual(['fail', expect.stringContaining('take the day out')]);
    });

    it('asks for a key to follow redacted groups', async () => {
      const { status, message } = await feed({ type: 'stable' }, 'who')(1);
      expect([status, message]).toEqual(['error', expect.stringContaining('Set DQ_REDACTION_KEY')]);
    });
  });

  it('refuses a comparison that has no groups', async () => {
    const checks = [{ type: 'counts_match', target: { table: 'many' } }];
    await expect(check(checks)).rejects.toThrow(/counts_match cannot be grouped/);
  });

  it("gives a table's group_by to aggregates_match", async () => {
    const target = { query: "SELECT * FROM a WHERE who <> 'cyd'" };
    const [result] = await check([{ type: 'aggregates_match', target }]);
    expect(result.details).toMatchObject({ groups: 3, failed_groups: 1 });
  });
});

import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '@dq/fixtures';
import { acceptHistory, backfill, run } from '@dq/library';
import { describe, expect, it } from 'vitest';

const dateOf = (day: number): string => new Date(Date.UTC(2026, 0, day)).toISOString().slice(0, 10);

function project(check: object = {}, more: object = {}) {
  const folder = folderWith();
  const table = { connection: 'data', checks: [{ type: 'stable', min_runs: 2, ...check }] };
  const suite = {
    history: true,
    tables: [table],
    ...more,
    connections: { data: 'orders.csv', ...more.connections },
  };
  const write = (lines: string): void =>
    writeFileSync(join(folder, 'orders.csv'), `country,amount\n${lines}`);
  async function night(day: number | string, counts: Record<string, number>, own = suite) {
    write(
      Object.entries(counts)
        .map(([country, count]) => `${country},2\n`.repeat(count))
        .join(''),
    );
    return (await run(own, { folder, taskTs: typeof day === 'number' ? dateOf(day) : day })).results[0];
  }
  return { folder, suite, night };
}

async function afterGoodNights(check = {}, more = {}) {
  const made = project(check, more);
  for (const day of [1, 2]) await made.night(day, { FR: 10, US: 10 });
  return made;
}

describe('accepting', () => {
  it('passes a rerun of the same day, and fails the old level', async () => {
    const { night, suite, folder } = await afterGoodNights();
    expect((await night(3, { FR: 50 })).status).toBe('fail');
    expect(await acceptHistory(suite, { folder })).toMatchObject([{ measure: '50' }]);
    expect(await acceptHistory(suite, { folder })).toEqual([]);
    expect(await night('2026-01-03T09:00', { FR: 50 })).toMatchObject({ status: 'pass', previous: 'fail' });
    expect((await night(4, { FR: 20 })).status).toBe('fail');
  });

  it('takes no rows as normal on that weekday alone', async () => {
    const { night, suite, folder } = await afterGoodNights();
    await night(3, {});
    await acceptHistory(suite, { folder });
    expect([(await night(4, {})).status, (await night(10, {})).status]).toEqual(['fail', 'pass']);
  });
});

describe('groups', () => {
  const statuses = ({ groups }) => Object.fromEntries(groups.map(({ name, status }) => [name, status]));

  it('each have a history, and are accepted one by one', async () => {
    const { night, suite, folder } = await afterGoodNights({ group_by: ['country'] });
    const moved = await night(3, { FR: 20 });
    expect(statuses(moved)).toEqual({ 'country=FR': 'fail', 'country=US': 'fail' });
    expect(moved.groups.map(({ trend }) => trend.map(({ measure }) => measure).join()).sort()).toEqual([
      '10,10,0',
      '10,10,20',
    ]);
    await acceptHistory(suite, { folder, select: ['country=FR'] });
    const next = await night(4, { FR: 20 });
    expect(statuses(next)).toEqual({ 'country=FR': 'pass', 'country=US': 'fail' });
    expect(next.previous_failed_groups).toHaveLength(2);
  });

  it('take few bytes each', async () => {
    const { night, folder } = project({ group_by: ['country'], min_runs: 1 });
    const counts = Object.fromEntries(Array.from({ length: 2000 }, (_, i) => [`c${i}`, 1]));
    await night(1, counts);
    const saved = join(folder, '.dq/history/suite');
    expect(statSync(join(saved, readdirSync(saved)[0])).size).toBeLessThan(2000 * 25);
    expect((await night(2, { ...counts, c7: 3 })).details.failed_groups).toBe(1);
  });
});

describe('a measure in SQL', () => {
  it.each([
    ['an aggregate', { measure: { sql: 'sum(amount * 3)' } }, '30'],
    ['a query', { measure: { sql: 'SELECT sum(amount) FROM {{table_fullname}}' } }, '10'],
    ['an aggregate under a condition', { measure: { sql: 'count(*)' }, condition: "country = 'FR'" }, '2'],
  ])('may be %s', async (_, check, measure) => {
    const { night } = await afterGoodNights(check);
    expect(await night(3, { FR: 2, US: 3 })).toMatchObject({ status: 'fail', measure });
  });

  it.each([
    ['is no aggregate', 'amount', {}],
    ['returns several rows', 'SELECT amount FROM {{table_fullname}}', {}],
    ['gives text', 'max(country)', {}],
    ['reads a redacted column', 'max(amount)', { redact: ['amount'] }],
  ])('is an error if it %s', async (_, sql, more) => {
    expect((await project({ measure: { sql } }, more).night(1, { FR: 2 })).status).toBe('error');
  });
});

describe('a backfill', () => {
  const days = Array.from({ length: 6 }, (_, i) => `${dateOf(i + 1)}\n`.repeat(i < 5 ? 10 : 2));
  const suiteOf = (time_filter?: object) => ({
    connections: { data: 'events.csv' },
    history: true,
    tables: [{ time_filter, checks: [{ type: 'stable' }] }],
    reports: [{ path: 'report.json' }],
  });

  it('fills history, and sends no report', async () => {
    const folder = folderWith({ 'events.csv': `day\n${days.join('')}` });
    const [suite, options] = [suiteOf({ column: 'day', days: 1 }), { folder, taskTs: dateOf(7) }];
    expect((await backfill(suite, '5d', options)).runs).toHaveLength(5);
    expect(readdirSync(folder)).not.toContain('report.json');
    const [result] = (await run(suite, options)).results;
    expect([result.status, result.previous]).toEqual(['fail', undefined]);
  });

  it("is refused where each day would get today's rows", async () => {
    const folder = folderWith({ 'events.csv': `day\n${days.join('')}` });
    await expect(backfill(suiteOf(), '5d', { folder })).rejects.toThrow('No check depends on the time');
  });
});

it('fails a statistic of a column that has gone NULL', async () => {
  const { suite, folder } = await afterGoodNights({ measure: 'mean', columns: ['amount'] });
  writeFileSync(join(folder, 'orders.csv'), 'country,amount\nFR,\n');
  expect((await run(suite, { folder, taskTs: dateOf(3) })).results[0].status).toBe('fail');
});

it('keeps a point for each hour of a suite that runs at set hours', async () => {
  const { night } = project({ min_runs: 5 });
  for (const day of [1, 2, 3])
    for (const hour of ['06', '18']) await night(`${dateOf(day)}T${hour}:00`, { FR: 5 });
  expect((await night(`${dateOf(4)}T06:00`, { FR: 5 })).details.runs).toBe(6);
});

it("begins a period at midnight in the suite's time zone", async () => {
  const { night } = project({}, { timezone: 'America/New_York' });
  for (const time of ['2026-01-01T10:00', '2026-01-01T22:00']) await night(time, { FR: 5 });
  expect((await night('2026-01-02T10:00', { FR: 5 })).details.runs).toBe(1);
});

describe('what a pattern used to match', () => {
  const file = 'a_id,b_id\n1,2\n';
  const all = { 'sales_eu.csv': file, 'sales_us.csv': file };

  /** Each night sees only `files`, and gives what did not pass. */
  function sales(check: object = { type: 'not_null', columns: ['%_id'] }, more: object = {}) {
    const folder = folderWith();
    const suite = {
      connections: { data: 'data' },
      history: true,
      tables: [{ table: 'sales_%', checks: [check] }],
      ...more,
    };
    async function night(day: number, files: Record<string, string>, select?: string[]): Promise<string[]> {
      rmSync(join(folder, 'data'), { recursive: true, force: true });
      mkdirSync(join(folder, 'data'));
      for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, 'data', name), text);
      const { results } = await run(suite, { folder, select, taskTs: dateOf(day) });
      return results.flatMap(({ status, message }) =>
        status === 'pass' ? [] : `${status} ${message.split(' since')[0]}`,
      );
    }
    return { night, accept: () => acceptHistory(suite, { folder }) };
  }

  const narrow = { ...all, 'sales_eu.csv': 'a_id\n1\n' };
  const together = { type: 'unique_together', columns: ['%_id'] };

  it.each([
    ['a table', undefined, { 'sales_us.csv': file }, 'fail The table sales_eu has gone'],
    ['a table with a key', together, { 'sales_us.csv': file }, 'fail The table sales_eu has gone'],
    ['a column', undefined, narrow, 'fail The column b_id has gone'],
    ['a column of a key', together, narrow, 'fail The column b_id has gone'],
  ])('misses %s until it is back', async (_, check, files, failure) => {
    const { night, accept } = sales(check);
    expect(await night(1, all)).toEqual([]);
    expect([await night(2, files), await night(90, files)]).toEqual([[failure], [failure]]);
    expect(await night(91, all)).toEqual([]);
    expect(await accept()).toEqual([]);
  });

  it.each([{ 'sales_us.csv': file }, narrow])('lets go of what is accepted, once: %j', async (files) => {
    const { night, accept } = sales(undefined, { redact: ['a_id'] });
    await night(1, all);
    expect(await night(2, files)).toEqual([expect.stringMatching(/^fail The .* has gone$/)]);
    expect(await night(3, files, ['sales_us'])).toEqual([]);
    expect([(await accept()).length, (await accept()).length]).toEqual([1, 0]);
    expect(await night(4, files)).toEqual([]);
  });

  it('does not miss a table that came for a day, or a dated one that made way for the next', async () => {
    const { night } = sales();
    await night(1, { ...all, 'sales_20260101.csv': file });
    expect(await night(2, { ...all, 'sales_20260102.csv': file, 'sales_tmp.csv': file })).toEqual([]);
    expect(await night(3, { ...all, 'sales_20260103.csv': file })).toEqual([]);
  });
});

import { Decimal } from '@dq/core';
import { describe, expect, it } from 'vitest';
import { measured } from '../src/common/statistic.js';
import { judgeAbsence } from '../src/stable/absent.js';
import { judgeStability } from '../src/stable/judge.js';
import { options } from '../src/stable/options.js';

const [hour, day] = [3_600_000, 86_400_000];
const monday = Date.UTC(2026, 0, 5);

/** A series that is judged point by point. NULL is a group with no rows. */
function series(written = {}, length = day) {
  const given = options.parse(written);
  const points = [];
  function add(value: number | null) {
    const start = monday + points.length * length;
    const past = { length, start, points: [...points] };
    const outcome =
      value === null
        ? judgeAbsence(past, given)
        : judgeStability(
            measured(Decimal(String(value)), 'value'),
            past,
            given,
            given.measure === 'row_count',
          );
    const { status = 'skipped', measure = null } = outcome ?? {};
    points.push({
      at: new Date(start).toISOString(),
      start,
      status,
      measure,
      accepted: false,
      allowedZero: false,
    });
    return { status, ...outcome };
  }
  const fill = (count: number, valueAt: (i: number) => number | null): string[] =>
    Array.from({ length: count }, () => add(valueAt(points.length)).status);
  return { add, fill, accept: () => Object.assign(points.at(-1), { accepted: true }) };
}

const wobble = (i: number, size = 0.01): number => 1 + size * Math.sin(i * i);
const week = (i: number, weekend = 300): number => Math.round((i % 7 < 5 ? 1000 : weekend) * wobble(i));

describe('the rhythm', () => {
  it('is learnt although the first weekend fails', () => {
    const statuses = series().fill(42, week);
    expect(statuses.flatMap((status, i) => (status === 'fail' ? i : []))).toEqual([5, 6]);
    expect(new Set(statuses.slice(14))).toEqual(new Set(['pass']));
  });

  it.each([
    ['a Saturday with the rows of a weekday', 33, 1000, 'on a Saturday'],
    ['a Monday with the rows of a Saturday', 35, 300, 'on a Monday'],
    ['a Monday that lost 15%', 35, 850, 'on a Monday'],
  ])('fails %s', (_, days, value, words) => {
    const { fill, add } = series();
    fill(days, week);
    expect(add(value)).toMatchObject({ status: 'fail', message: expect.stringContaining(words) });
  });

  it('gives a noisy weekend a wider band than a steady weekday', () => {
    const { fill, add } = series();
    const valueAt = (i: number): number => Math.round(i % 7 < 5 ? week(i) : 300 * wobble(i, 0.09));
    fill(61, valueAt);
    expect([add(245).status, add(300).status, add(850).status]).toEqual(['pass', 'pass', 'fail']);
  });

  it('is not looked for with seasonality: none', () => {
    const statuses = series({ seasonality: 'none' }).fill(27, week);
    expect(statuses.at(-1)).toBe('fail');
  });

  it('may be that of the hours of a day', () => {
    const { fill, add } = series({}, hour);
    const ofHour = (i: number): number => Math.round((1000 + 600 * Math.sin((i * Math.PI) / 12)) * wobble(i));
    expect(fill(24 * 5 + 6, ofHour).slice(-24)).not.toContain('fail');
    expect(add(1000)).toMatchObject({ status: 'fail', message: expect.stringContaining('at 06:00') });
  });

  it('is kept by a tolerance, around the exact median', () => {
    const { fill, add } = series({ tolerance: '10%' });
    fill(26, (i) => (i % 7 < 5 ? 1000 : 300));
    expect(add(329)).toMatchObject({ status: 'pass', threshold: '270..330' });
  });
});

describe('the band', () => {
  it('follows a trend', () => {
    const { fill, add } = series();
    expect(fill(40, (i) => Math.round(1000 * 1.02 ** i))).not.toContain('fail');
    expect(add(Math.round(1000 * 1.02 ** 36)).status).toBe('fail');
  });

  it('tells a slow fall in its third week, fails it in its fourth, and starts afresh once it is accepted', () => {
    const { fill, add, accept } = series();
    const valueAt = (i: number): number => Math.round(1000 * 0.98 ** i);
    expect(fill(24, valueAt)).not.toContain('fail');
    expect(add(valueAt(24))).toMatchObject({
      status: 'pass',
      message: expect.stringContaining('3 weeks running'),
    });
    expect(fill(6, valueAt)).toContain('fail');
    expect(add(valueAt(31)).message).toMatch(/it has fallen for \d weeks running, by \d\d% in all/);
    accept();
    expect(fill(7, valueAt)).not.toContain('fail');
  });

  it('does not call a pause in a slow fall a recovery', () => {
    const { fill } = series();
    const statuses = fill(42, (i) => Math.round(1000 * 0.98 ** Math.min(i, 26) * wobble(i, 0.04)));
    const first = statuses.indexOf('fail');
    expect(statuses.slice(first, first + 14)).toEqual(Array(14).fill('fail'));
  });

  it('fails a share of NULLs that creeps up', () => {
    const { fill } = series({ measure: 'null_share', columns: ['v'] });
    expect(fill(56, (i) => 0.1 * wobble(i))).not.toContain('fail');
    expect(fill(30, (i) => 0.1 * wobble(i) * 1.02 ** (i - 56))).toContain('fail');
  });

  it.each([
    [0.01, []],
    [0.15, ['the band is wide, so a fall of a quarter may pass']],
    [0.4, ['the band is wide, so a fall of a half may pass']],
  ])('with noise of %s says of a pass: %j', (noise, notes) => {
    const { fill, add } = series();
    fill(30, (i) => Math.round(10_000 * wobble(i, noise)));
    expect(add(10_000).scope.map(({ text }) => text)).toEqual(notes);
  });

  it.each([
    [0.002, 'fail'],
    [0.1, 'pass'],
  ])('with noise of %s makes a loss of 8%% a %s', (noise, status) => {
    const { fill, add } = series();
    fill(30, (i) => Math.round(10_000 * wobble(i, noise)));
    expect(add(9200).status).toBe(status);
  });

  it.each([
    ['up', 'pass,fail'],
    ['down', 'fail,pass'],
  ])('with direction %s has one side', (direction, statuses) => {
    const verdicts = [500, 2000].map((value) => {
      const { fill, add } = series({ direction });
      fill(10, () => 1000);
      return add(value).status;
    });
    expect(verdicts.join()).toBe(statuses);
  });

  it('of a share is in percent, ends at 100%, and lets it fall', () => {
    const { fill, add } = series({ measure: 'null_share', columns: ['v'], margin: 0.5 });
    fill(10, () => 0.9);
    expect(add(0.1)).toMatchObject({
      status: 'pass',
      message: expect.stringContaining('is 10%; expected at most 100%'),
    });
  });
});

describe('a new level', () => {
  it('fails for 14 days, and then is normal, with the old rhythm', () => {
    const { fill, add } = series();
    fill(35, week);
    expect(new Set(fill(14, (i) => 2 * week(i)))).toEqual(new Set(['fail']));
    expect(add(2000)).toMatchObject({ status: 'pass', message: expect.stringContaining('held for 14 days') });
    expect(fill(13, (i) => 2 * week(i))).not.toContain('fail');
    expect(add(1000).status).toBe('fail');
  });

  it('is normal at once if it is accepted', () => {
    const { fill, accept } = series();
    fill(35, week);
    fill(1, (i) => 2 * week(i));
    accept();
    expect(new Set(fill(14, (i) => 2 * week(i)))).toEqual(new Set(['pass']));
  });

  it.each([
    ['no rows', () => 0],
    ['values that keep jumping', (i: number) => 3000 * (1 + (i % 3))],
  ])('is never made by %s', (_, valueAt) => {
    const { fill } = series();
    fill(10, () => 1000);
    expect(new Set(fill(30, valueAt))).toEqual(new Set(['fail']));
  });

  it('is not made by an empty table with direction: up', () => {
    const { fill, add } = series({ direction: 'up' });
    fill(10, () => 1000);
    expect(add(0).status).toBe('fail');
  });
});

describe('a group with no rows', () => {
  it('fails for as long as a usual one is missing', () => {
    const { fill } = series();
    fill(10, () => 50);
    expect(new Set(fill(30, () => null))).toEqual(new Set(['fail']));
  });

  it('is not missed once that is accepted', () => {
    const { fill, accept } = series();
    fill(11, (i) => (i < 10 ? 50 : null));
    accept();
    expect(fill(10, () => null)).not.toContain('fail');
  });

  it('is missed only on the weekdays that it has rows', () => {
    const { fill, add } = series();
    expect(fill(28, (i) => (i % 7 < 5 ? 50 : null)).slice(7)).not.toContain('fail');
    expect(add(null).status).toBe('fail');
  });

  it('is not missed if it comes and goes', () => {
    expect(series().fill(60, (i) => (Math.sin(i * i) > 0 ? 3 : null))).not.toContain('fail');
  });
});

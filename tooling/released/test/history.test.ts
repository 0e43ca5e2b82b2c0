import { expect, it } from 'vitest';
import { expectSameRun, readFixture, restore } from './support.js';

const recorded = JSON.parse(readFixture('history.json'));

it('shows every point of every series', async () => {
  expect((await restore().json('history nightly.yaml')).document).toMatchObject(recorded);
});

it('judges the next night by the old points, and adds to each series', async () => {
  const { json } = restore();
  const night = await json('run nightly.yaml --task-ts 2026-03-14');
  const expected = JSON.parse(readFixture('next-night.json'));
  // The points of 12 March failed, so they are in no baseline.
  const baselines = [
    { median: '4', threshold: '2..6' },
    { median: '114', threshold: '91.2..136.8' },
    { median: '2.5', threshold: '2..3' },
  ];
  for (const [i, { median, threshold }] of baselines.entries()) {
    const result = expected.results[i];
    expected.results[i] = { ...result, threshold, details: { ...result.details, median, runs: 3 } };
  }
  // The band of a count has whole bounds.
  expected.results.find(({ name }) => name === 'volume').threshold = '2..2';
  expectSameRun(night.document, expected);
  expect((await json('history nightly.yaml')).document.series).toMatchObject(
    recorded.series.map((series) => ({
      ...series,
      runs: [...series.runs, { task_ts: '2026-03-14T00:00:00Z' }],
    })),
  );
});

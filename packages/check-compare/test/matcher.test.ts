import { readFileSync } from 'node:fs';
import { createScratch, LinkError } from '@dq/core/support';
import { both } from '@dq/equality';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createEqualRowSample } from '../src/lines/equal-rows.js';
import { createLineFile } from '../src/lines/line-file.js';
import { createMatcher } from '../src/lines/matcher.js';
import { createThreadedMatcher } from '../src/lines/threads.js';

const { signal } = new AbortController();

/** Chunks that end in the middle of lines. */
async function* exported(lines, size = 7) {
  const bytes = Buffer.from(lines.map((line) => `${line}\n`).join(''));
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

const lines = fc.array(
  fc.nat(30).map((n) => `row\t${n}`),
  { maxLength: 25 },
);
const range = fc.oneof(
  fc.record({ source: lines, target: lines }),
  lines.map((source) => ({ source, target: source.toReversed() })),
);
const scenarios = fc.sample(fc.array(range, { minLength: 3, maxLength: 5 }), { seed: 18, numRuns: 4 });

/** Each line's copies in the source less those in the target, where that is not 0. */
function net(counted) {
  const sums = new Map();
  for (const [line, copies] of counted) sums.set(line, (sums.get(line) ?? 0) + copies);
  return new Map([...sums].filter(([, copies]) => copies !== 0));
}

const signs = { source: 1, target: -1 };
const netOf = (ranges) =>
  net(
    ranges.flatMap((each) =>
      Object.entries(signs).flatMap(([side, sign]) => each[side].map((line) => [line, sign])),
    ),
  );

function open(make) {
  const scratch = createScratch();
  const matcher = make(scratch, createEqualRowSample());
  onTestFinished(async () => {
    await matcher.close?.();
    scratch.remove();
  });
  return { scratch, matcher };
}

async function expectExact(make, ranges, size) {
  const { scratch, matcher } = open(make);
  const matched = await Promise.all(
    ranges.map((each) => matcher.match(both((side) => exported(each[side], size)))),
  );
  for (const [i, each] of ranges.entries()) {
    expect(matched[i]).toMatchObject(both((side) => each[side].length));
    if (matched[i].equal) expect(netOf([each]).size).toBe(0);
  }
  const rest = both(() => createLineFile(scratch));
  await matcher.finish(rest, signal);
  const left = Object.entries(signs).flatMap(([side, sign]) =>
    [...readFileSync(rest[side].finish(), 'utf8').matchAll(/^(\d+)\t(.*)$/gm)].map(([, copies, line]) => [
      line,
      sign * copies,
    ]),
  );
  expect(net(left)).toEqual(netOf(ranges));
}

describe.each([
  ['in memory', undefined],
  ['on disk', 100],
])('ranges that are matched at once %s', (_, capacity) => {
  it.each([...scenarios.keys()])('leave just the lines that differ in scenario %i', (n) =>
    expectExact((scratch, sample) => createMatcher(scratch, sample, capacity), scenarios[n]),
  );
});

describe('ranges that are matched on threads', () => {
  const threaded = (scratch, sample) => createThreadedMatcher(scratch, sample, 2);

  it('leave just the lines that differ, even long ones', () => {
    const long = (end) => 'x'.repeat(700_000) + end;
    const ranges = [...scenarios.flat(), { source: [long('a'), long('b')], target: [long('b'), long('c')] }];
    return expectExact(threaded, ranges, 1 << 20);
  });

  it("end with an export's own error", async () => {
    const lost = new LinkError('Gone.');
    async function* failing() {
      yield* exported(['a']);
      throw lost;
    }
    await expect(open(threaded).matcher.match({ source: exported(['a']), target: failing() })).rejects.toBe(
      lost,
    );
  });
});

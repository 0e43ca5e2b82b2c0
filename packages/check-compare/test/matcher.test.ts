import { readFileSync } from 'node:fs';
import { createScratch, LinkError } from '@dq/core/support';
import { both } from '@dq/equality';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createEqualRowSample } from '../src/lines/equal-rows.js';
import { createLineFile } from '../src/lines/line-file.js';
import { createMatcher } from '../src/lines/matcher.js';
import { pairingOf } from '../src/lines/pairs.js';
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

function open(make, keySize = 0) {
  const scratch = createScratch();
  const pairing = pairingOf(keySize, scratch);
  const matcher = make(scratch, createEqualRowSample(), pairing);
  onTestFinished(async () => {
    await matcher.close?.();
    scratch.remove();
  });
  return { scratch, matcher, pairs: pairing?.pairs };
}

async function expectExact(make, ranges, size, keySize) {
  const { scratch, matcher, pairs } = open(make, keySize);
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
  const paired = pairs ? readFileSync(pairs.finish(), 'utf8').split('\n').slice(0, -1) : [];
  for (const line of paired) {
    const [copies, sourceKey, source, targetKey, target] = line.split('\t');
    expect([copies, sourceKey]).toEqual(['1', targetKey]);
    left.push([`${sourceKey}\t${source}`, 1], [`${targetKey}\t${target}`, -1]);
  }
  expect(net(left)).toEqual(netOf(ranges));
  return paired.length;
}

describe.each([
  ['in memory', undefined],
  ['on disk', 100],
])('ranges that are matched at once %s', (_, capacity) => {
  it.each([...scenarios.keys()])('leave just the lines that differ in scenario %i', (n) =>
    expectExact((scratch, sample) => createMatcher(scratch, sample, { capacity }), scenarios[n]),
  );

  it('leave just the lines that differ in unrelated orders, even long ones', () => {
    const source = [...Array.from({ length: 600 }, (_, i) => `row\t${i % 500}`), 'x'.repeat(1_100_000)];
    const target = [...source.slice(3), 'other'].toReversed();
    return expectExact(
      (scratch, sample) => createMatcher(scratch, sample, { capacity }),
      [{ source, target }],
      1 << 16,
    );
  });
});

describe.each([
  ['on one thread', (scratch, sample, pairing) => createMatcher(scratch, sample, { pairing })],
  ['on threads', (scratch, sample, pairing) => createThreadedMatcher(scratch, sample, 2, pairing)],
])('lines with one key %s', (_, make) => {
  it('lose no line that differs, even where the key repeats', async () => {
    expect(await expectExact(make, scenarios.flat(), 7, 1)).toBeGreaterThan(0);
  });

  it('are paired past rows that only one side has', async () => {
    const rows = (value, missing) =>
      [...Array(40).keys()].filter((id) => !missing.includes(id)).map((id) => `${id}\t${value}`);
    const ranges = [{ source: rows('a', [1, 20, 21, 22]), target: rows('b', [10, 11, 30]) }];
    expect(await expectExact(make, ranges, 1 << 20, 1)).toBe(33);
  });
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

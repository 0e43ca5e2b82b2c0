import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { duckdb, folderWith } from '@dq/fixtures';
import { describe, expect, it } from 'vitest';
import { compareAll, database, expectDetails, none } from './support.js';

async function compare(source, target, options = {}) {
  const side = await database(duckdb, `CREATE TABLE a AS ${source}`, `CREATE TABLE b AS ${target}`);
  const check = { from: 'a', to: 'b', key: ['id'], strategy: 'stream', ...options };
  return (await compareAll(side, side, [check]))[0];
}

const longRows = (ids, bytes, end) => `SELECT id, repeat('x', ${bytes}) || ${end} AS v FROM ${ids} t(id)`;

describe('rows that are judged in parts', () => {
  const source = longRows('range(0, 100)', 200_000, "'a'");
  const target = longRows('range(3, 102)', 200_000, "CASE WHEN id % 2 = 0 THEN 'A' ELSE 'b' END");

  it('are paired, and written in the order of their keys', async () => {
    const out = join(folderWith(), 'out.jsonl');
    const result = await compare(source, target, { ignore_case: true, out });
    expectDetails(result, { ...none, changed: 49, only_source: 3, only_target: 2 });
    const ids = readFileSync(out, 'utf8')
      .trim()
      .split('\n')
      .map((line) => Number(JSON.parse(line).id));
    expect(ids).toEqual([0, 1, 2, ...Array.from({ length: 49 }, (_, i) => 3 + 2 * i), 100, 101]);
  });

  it('show a repeated key', async () => {
    const result = await compare(source, `${target} UNION ALL SELECT 50, 'again'`);
    expectDetails(result, { changed: 96, duplicate_keys: 1 });
  });

  it('need no key', async () => {
    expectDetails(await compare(source, target, { key: [], ignore_case: true }), {
      only_source: 52,
      only_target: 51,
    });
  });

  it('stay different after a recheck', async () => {
    expectDetails(await compare(source, target, { recheck: '1ms' }), { changed: 97, only_source: 3 });
  });
});

it.runIf(process.env.DQ_TEST_HUGE).each([
  [5000, 100_000],
  [20, 20_000_000],
])(
  'a gigabyte of differences has a verdict: %i cells of %i bytes',
  { timeout: 600_000 },
  async (rows, bytes) => {
    const [source, target] = ["'a'", "'b'"].map((end) => longRows(`range(${rows})`, bytes, end));
    const result = await compare(source, target);
    expectDetails(result, { ...none, changed: rows });
    expect(result.details.causes).toMatchObject([{ column: 'v', rows }]);
    expect('sampled' in result.details.causes[0]).toBe(rows > 400);
  },
);

describe('text that starts with U+FEFF', () => {
  it('differs from the number without it', async () => {
    const result = await compare("SELECT 1 AS id, '\uFEFF1001' AS v", 'SELECT 1 AS id, 1001 AS v');
    expectDetails(result, { ...none, changed: 1 });
  });

  it('is a key of its own, after a recheck too', async () => {
    const out = join(folderWith(), 'out.jsonl');
    const one = "SELECT 'A1' AS id, 1 AS v";
    const result = await compare(one, `${one} UNION ALL SELECT '\uFEFFA1', 1`, { recheck: '1ms', out });
    expectDetails(result, { ...none, only_target: 1 });
    expect(JSON.parse(readFileSync(out, 'utf8')).id).toBe('\uFEFFA1');
  });
});

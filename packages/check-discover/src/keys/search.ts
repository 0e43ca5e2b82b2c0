import { setImmediate } from 'node:timers/promises';
import { type CheckContext, type Column, DqError } from '@dq/core';
import { formatCount, plural } from '@dq/core/support';
import { unlessFinal } from '../common/fallback.js';
import { combinations, countCombinations, createRefutations } from './refutations.js';
import { findRepeats, readSample, releaseMemory } from './sample.js';
import { amongRepeats, findNulls, repeatsInTable } from './verify.js';

const maxCombinations = 2_000_000;
const maxVerifications = 200;
const firstSampleRows = 16_000;
const maxCells = 48_000_000;
const maxWarehouseCells = 4_000_000;

/** Reading this many cells takes about as long as grouping one row in the engine. */
const cellsPerGroupedRow = 8;

const maxBusyMs = 100;
/** How many rows of a repeated key to read, and how many pairs to take from them. */
const counterExamples = { rows: 2000, pairs: 200 };

interface SearchOptions {
  max_size?: number;
  /** Goes on past the smallest size that has a key. */
  all: boolean;
  force: boolean;
  /** Without it, the sample grows wherever that is cheaper than asking the engine. */
  sample_rows?: number;
}

export interface KeySearch {
  rows: number;
  /** Minimal keys, the smallest first, and otherwise in the order of the columns given. */
  keys: Column[][];
  withNull: Column[];
  /** Whether two rows agree on every column without a NULL, so that there is no key of any size. */
  hasDuplicateRows: boolean;
  combinations: number;
  /** How many combinations the engine had to test. */
  verifications: number;
}

const refusal = (need: string): DqError =>
  new DqError(
    `The key search would need ${need}. Narrow it with --max-size, --include-only or --exclude, or go ahead with --force.`,
  );

/**
 * Finds the minimal keys among `columns`, size by size. Two rows that agree on some columns refute every
 * combination of those columns. Such pairs come from a sample, and from the engine whenever a combination
 * that survived the sample turns out to repeat.
 */
export async function searchKeys(
  { table, signal, progress }: CheckContext,
  columns: Column[],
  options: SearchOptions,
): Promise<KeySearch> {
  const { force, sample_rows: fixedRows } = options;
  const pick = (key: readonly number[]): Column[] => key.flatMap((i) => columns[i] ?? []);
  progress('reading a sample');
  let sample = await readSample(table, columns, fixedRows ?? firstSampleRows);
  const unproven = columns.filter((_, i) => !sample.withNull.has(i));
  const { rows, nulls } = sample.complete
    ? { rows: sample.rows, nulls: [] }
    : await findNulls(table, unproven);
  const withNull = columns.filter((column) => !unproven.includes(column) || nulls.includes(column));
  const usable = columns.flatMap((column, i) => (withNull.includes(column) ? [] : [i]));

  const refuted = createRefutations(columns.length);
  const keys: number[][] = [];
  const effort = { combinations: 0, verifications: 0 };
  let pausedAt = performance.now();

  /** The candidates that no known pair of rows refutes. It pauses now and then, so that Ctrl-C is heard. */
  async function unrefuted(candidates: Iterable<number[]>, total: number): Promise<number[][]> {
    const survivors: number[][] = [];
    let seen = 0;
    for (const key of candidates) {
      seen++;
      if (keys.some((known) => known.every((column) => key.includes(column))) || refuted.covers(key))
        continue;
      const [agreed] = findRepeats(sample, key);
      if (agreed) refuted.add(agreed);
      else survivors.push(key);
      if (performance.now() - pausedAt < maxBusyMs) continue;
      progress(`size ${key.length}: ${formatCount(seen)} of ${plural(total, 'combination')}`);
      await setImmediate();
      signal.throwIfAborted();
      pausedAt = performance.now();
    }
    return survivors;
  }

  /** Reads a larger sample, if that costs less than verifying all but one of the survivors. */
  async function grow(survivors: number): Promise<boolean> {
    const room = (table.database.warehouse ? maxWarehouseCells : maxCells) / columns.length;
    const wanted = Math.floor(Math.min(sample.rows * 8, rows + 1, room));
    const cheaper = (wanted * columns.length) / cellsPerGroupedRow < (survivors - 1) * rows;
    if (fixedRows || sample.complete || sample.full || wanted <= sample.rows || !cheaper) return false;
    progress(`reading ${plural(Math.min(wanted, rows), 'row')}`);
    const before = sample.rows;
    sample = await readSample(table, columns, wanted);
    return sample.complete || sample.rows > before;
  }

  async function verify(key: number[]): Promise<boolean> {
    if (++effort.verifications > maxVerifications && !force)
      throw refusal(`more than ${maxVerifications} scans of the table`);
    const names = pick(key).map(({ name }) => name);
    progress(`verifying ${names.join(', ')}`);
    if (!(await repeatsInTable(table, pick(key)))) return true;
    refuted.add(key);
    if (key.length === usable.length) return false;
    // Counter-examples only save work, so the search goes on where the engine refuses their query.
    const examples = await readSample(table, columns, counterExamples.rows, [
      amongRepeats(table, pick(key)),
    ]).catch(unlessFinal(signal));
    if (!examples) return false;
    for (const agreed of findRepeats(examples, key, counterExamples.pairs))
      if (!refuted.covers(agreed)) refuted.add(agreed);
    return false;
  }

  async function searchSize(pool: number[], size: number): Promise<void> {
    const total = countCombinations(pool.length, size);
    effort.combinations += total;
    progress(`size ${size}: ${plural(total, 'combination')}`);
    let survivors = await unrefuted(combinations(pool, size), total);
    while (await grow(survivors.length)) survivors = await unrefuted(survivors, survivors.length);
    const found: number[][] = [];
    for (const key of survivors) {
      if (sample.complete || (!refuted.covers(key) && (await verify(key)))) found.push(key);
    }
    for (const key of found) keys.push(key);
  }

  let checkedWhole = false;
  /** One scan can show that no combination will do, which spares searching them all. */
  async function checkWhole(pool: number[]): Promise<void> {
    if (checkedWhole || pool.length === 0) return;
    checkedWhole = true;
    for (const agreed of findRepeats(sample, pool)) refuted.add(agreed);
    if (!sample.complete && !refuted.covers(pool)) await verify(pool);
  }

  try {
    const largest = Math.min(options.max_size ?? Infinity, usable.length);
    let pool = usable;
    for (const agreed of findRepeats(sample, usable)) refuted.add(agreed);
    for (let size = 1; size <= largest && rows > 0 && (options.all || keys.length === 0); size++) {
      const last = options.all && size > 1 ? largest : size;
      let needed = effort.combinations;
      for (let next = size; next <= last; next++) needed += countCombinations(pool.length, next);
      if (needed > maxCombinations / 10 || effort.verifications > 8) await checkWhole(pool);
      if (pool.length < size || refuted.covers(pool)) break;
      if (needed > maxCombinations && !force) {
        const done =
          keys.length === 0 && size > 1 ? `, having found no key of up to ${plural(size - 1, 'column')}` : '';
        throw refusal(`more than ${formatCount(maxCombinations)} combinations${done}`);
      }
      await searchSize(pool, size);
      // A column that is a key by itself is in no larger minimal key.
      if (size === 1) pool = pool.filter((column) => !keys.some(([only]) => only === column));
    }
    if (keys.length === 0 && rows > 0) await checkWhole(usable);
    const hasDuplicateRows = keys.length === 0 && (usable.length === 0 || refuted.covers(usable));
    return { rows, keys: keys.map(pick), withNull, hasDuplicateRows, ...effort };
  } finally {
    releaseMemory();
  }
}

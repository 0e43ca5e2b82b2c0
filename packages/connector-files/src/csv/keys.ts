import { type Cut, endOf, startOf } from './cells.js';

/** Past this many rows, keys that do not rise are left to DuckDB, which can spill. */
const maxHashes = 1 << 24;

export interface KeyWatcher {
  watch(cut: Cut): void;
  /** True only if no key came twice. False says nothing. */
  provedUnique(): boolean;
}

/** Orders the keys of two records, a shorter cell first, so that whole numbers rise as text. */
function compareKeys(a: Cut, firstA: number, b: Cut, firstB: number, key: number[]): number {
  for (const position of key) {
    const startA = startOf(a, firstA + position);
    const startB = startOf(b, firstB + position);
    const length = endOf(a, firstA + position) - startA;
    let order = length - (endOf(b, firstB + position) - startB);
    for (let i = 0; order === 0 && i < length; i++)
      order = (a.bytes[startA + i] ?? 0) - (b.bytes[startB + i] ?? 0);
    if (order !== 0) return order;
  }
  return 0;
}

/** 53 bits. Two keys that share them only cost a search by DuckDB. */
function hashKey(cut: Cut, first: number, key: number[]): number {
  let low = 1;
  let high = 1;
  for (const position of key) {
    const end = endOf(cut, first + position);
    for (let at = startOf(cut, first + position); at <= end; at++) {
      const byte = at < end ? (cut.bytes[at] ?? 0) : 256;
      low = Math.imul(low ^ byte, 0x01000193);
      high = Math.imul((high ^ (high >>> 15)) + byte, 0x9e3779b1);
    }
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** A copy of the last record, which outlives the chunk. */
function lastRecord({ bytes, bounds, cells, length }: Cut, width: number): Cut {
  const start = (bounds[cells - width] ?? 0) + 1;
  return {
    bytes: Buffer.from(bytes.subarray(start, length)),
    bounds: bounds.slice(cells - width, cells + 1).map((bound) => bound - start),
    cells: width,
    length: length - start,
  };
}

/** Keys that only rise never repeat, and nor do keys whose hashes all differ. */
export function watchKeys(key: number[], width: number): KeyWatcher {
  // Memory that is never written to is never taken.
  const hashes = new Float64Array(maxHashes);
  let rows = 0;
  let rising = true;
  let previous: Cut | undefined;
  return {
    watch(cut) {
      if (previous) rising &&= compareKeys(previous, 0, cut, 0, key) < 0;
      for (let first = width; rising && first < cut.cells; first += width)
        rising = compareKeys(cut, first - width, cut, first, key) < 0;
      previous = lastRecord(cut, width);
      for (let first = 0; first < cut.cells; first += width, rows++)
        if (rows < maxHashes) hashes[rows] = hashKey(cut, first, key);
    },
    provedUnique() {
      if (rising) return true;
      if (rows > maxHashes) return false;
      hashes.subarray(0, rows).sort();
      for (let i = 1; i < rows; i++) if (hashes[i] === hashes[i - 1]) return false;
      return true;
    },
  };
}

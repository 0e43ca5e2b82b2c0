import { type Cut, endOf, startOf, viewOf } from './cells.js';

/** Past this many rows, keys that do not rise are left to DuckDB, which can spill. */
const maxHashes = 1 << 24;

export interface KeyWatcher {
  watch(cut: Cut): void;
  /** True only if no key came twice. False says nothing. */
  provedUnique(): boolean;
}

/** The bytes from `start`, four at most, as one number. Digits rise as they do in text. */
function wordAt(view: DataView, start: number, end: number): number {
  if (start + 4 <= end) return view.getInt32(start);
  let word = 0;
  for (let at = start; at < end; at++) word = (word << 8) | view.getUint8(at);
  return word;
}

/**
 * Keys that only rise never repeat, and nor do keys whose hashes all differ. A key is taken as a list of words: each
 * cell's length, so that whole numbers rise as text, and then its bytes.
 */
export function watchKeys(key: number[], width: number): KeyWatcher {
  // Memory that is never written to is never taken.
  const hashes = new Float64Array(maxHashes);
  /** The words of the last key. No cell is as short as the first of these. */
  const previous = [-1];
  let rows = 0;
  let rising = true;

  function watchRecord(cut: Cut, view: DataView, first: number): void {
    let low = 1;
    let high = 1;
    let order = rising ? 0 : -1;
    let words = 0;
    for (let i = 0; i < key.length; i++) {
      const start = startOf(cut, first + (key[i] ?? 0));
      const end = endOf(cut, first + (key[i] ?? 0));
      for (let at = start - 4; at < end; at += 4) {
        const word = at < start ? end - start : wordAt(view, at, end);
        if (order === 0 && word !== previous[words]) order = word > (previous[words] ?? 0) ? 1 : -1;
        previous[words++] = word;
        low = Math.imul(low ^ (low >>> 16) ^ word, 0x85ebca6b);
        high = Math.imul((high ^ (high >>> 15)) + word, 0x9e3779b1);
      }
    }
    rising = order > 0;
    // 53 bits. Two keys that share them only cost a search by DuckDB.
    if (rows < maxHashes) hashes[rows] = (high >>> 11) * 2 ** 32 + (low >>> 0);
    rows++;
  }

  return {
    watch(cut) {
      const view = viewOf(cut.bytes);
      for (let first = 0; first < cut.cells; first += width) watchRecord(cut, view, first);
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

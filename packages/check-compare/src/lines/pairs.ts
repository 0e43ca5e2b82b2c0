import type { Scratch } from '@dq/core/support';
import type { Cursor } from './cursor.js';
import { createLineFile, type LineFile, longLineBytes } from './line-file.js';

const tab = 9;
const newline = 10;
/** How many lines ahead a partner is looked for, past rows that only one side has. */
const maxSkippedLines = 64;
/** After so many vain searches since the last pair, the exports are taken to be in different orders. */
const maxSearches = 8;

/** Where to put lines that meet each other and share their first `keySize` cells. They spare the judge a join. */
export interface Pairing {
  keySize: number;
  pairs: LineFile;
}

/** Rows without a key have no pairs. */
export const pairingOf = (keySize: number, scratch: Pick<Scratch, 'path'>): Pairing | undefined =>
  keySize > 0 ? { keySize, pairs: createLineFile(scratch) } : undefined;

export interface Pairer {
  /** Takes the next line of each cursor, if they have one key. Says whether it did. */
  take(source: Cursor, target: Cursor): boolean;
  hasTaken(): boolean;
  /** Where `cursor` soon has a line with the key of `other`'s next line. It searches only among pairs. */
  findPartner(cursor: Cursor, other: Cursor): number | undefined;
}

export function createPairer({ keySize, pairs }: Pairing): Pairer {
  let searchesLeft = maxSearches;
  let hasTaken = false;

  function hasKeyAt({ bytes }: Cursor, start: number, other: Cursor): boolean {
    for (let i = 0, cells = 0; cells < keySize; i++) {
      const byte = bytes[start + i];
      if (byte !== other.bytes[other.at + i] || byte === newline) return false;
      if (byte === tab) cells++;
    }
    return true;
  }

  return {
    take(source, target) {
      if (!hasKeyAt(source, source.at, target)) return false;
      const sourceEnd = source.bytes.indexOf(newline, source.at);
      const targetEnd = target.bytes.indexOf(newline, target.at);
      if (sourceEnd - source.at + targetEnd - target.at > longLineBytes) return false;
      pairs.addPair(source, sourceEnd, target, targetEnd);
      source.at = sourceEnd + 1;
      target.at = targetEnd + 1;
      searchesLeft = maxSearches;
      hasTaken = true;
      return true;
    },
    hasTaken: () => hasTaken,
    findPartner(cursor, other) {
      if (searchesLeft === 0) return undefined;
      searchesLeft--;
      let start = cursor.at;
      for (let skipped = 0; skipped < maxSkippedLines; skipped++) {
        start = cursor.bytes.indexOf(newline, start) + 1;
        if (start >= cursor.end) break;
        if (hasKeyAt(cursor, start, other)) return start;
      }
      return undefined;
    },
  };
}

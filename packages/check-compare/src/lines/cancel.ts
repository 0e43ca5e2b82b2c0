import type { Both } from '@dq/equality';
import { type Cursor, commonBytes, createCursor } from './cursor.js';
import type { EqualRowSample } from './equal-rows.js';
import { hashLine, type LineCounts } from './line-counts.js';
import type { Pairer } from './pairs.js';

const newline = 10;

interface Cancelling {
  /** Gets the lines that have no partner yet. */
  held: Pick<LineCounts, 'cancel' | 'add'>;
  equalRows: EqualRowSample;
  pairer?: Pairer;
  onProgress?(lines: number): void;
}

/** Up to this many bytes, a comparison word by word costs less than the call of a native one. */
const shortRunBytes = 256;

/** `end` is just past a newline. */
function countLines({ bytes }: Cursor, start: number, end: number): number {
  let count = 0;
  for (let at = start; at < end; count++) at = bytes.indexOf(newline, at) + 1;
  return count;
}

/** The length of the whole lines with which both cursors go on alike. */
function commonLines(a: Cursor, b: Cursor): number {
  let limit = Math.min(a.end - a.at, b.end - b.at);
  let same = commonBytes(a.view, a.at, b.view, b.at, Math.min(limit, shortRunBytes));
  if (same === shortRunBytes) {
    // Steps grow until one holds a difference, and then halve.
    while (limit - same > shortRunBytes) {
      const stop = same + Math.min(4 * same, (limit - same) >> 1);
      if (a.bytes.compare(b.bytes, b.at + same, b.at + stop, a.at + same, a.at + stop) === 0) same = stop;
      else limit = stop;
    }
    same += commonBytes(a.view, a.at + same, b.view, b.at + same, limit - same);
  }
  while (same > 0 && a.view.getUint8(a.at + same - 1) !== newline) same--;
  return same;
}

/** Reads two exports side by side and cancels their identical lines. Returns the number of lines in each. */
export async function cancelLines(
  exports: Both<AsyncIterable<Buffer>>,
  { held, equalRows, pairer, onProgress }: Cancelling,
): Promise<Both<number>> {
  function hold(cursor: Cursor, end: number, hash: number, count: number): void {
    held.add(hash, cursor.view, cursor.at, end, count);
    cursor.at = end + 1;
  }

  function cancels(cursor: Cursor, end: number, hash: number, count: number): boolean {
    if (!held.cancel(hash, cursor.view, cursor.at, end, count)) return false;
    equalRows.offer(cursor.bytes, cursor.at, end + 1);
    cursor.at = end + 1;
    return true;
  }

  /** A line that was waited for advances only its own side, which brings the two back into step. */
  function advance(a: Cursor, b: Cursor, lines: Both<number>): void {
    while (a.at < a.end && b.at < b.end) {
      const common = commonLines(a, b);
      if (common > 0) {
        const count = countLines(a, a.at, a.at + common);
        equalRows.offer(a.bytes, a.at, a.at + common);
        lines.source += count;
        lines.target += count;
        a.at += common;
        b.at += common;
        continue;
      }
      if (pairer?.take(a, b)) {
        lines.source++;
        lines.target++;
        continue;
      }
      const endA = a.bytes.indexOf(newline, a.at);
      const hashA = hashLine(a.view, a.at, endA);
      if (cancels(a, endA, hashA, 1)) {
        lines.source++;
        continue;
      }
      const endB = b.bytes.indexOf(newline, b.at);
      const hashB = hashLine(b.view, b.at, endB);
      if (cancels(b, endB, hashB, -1)) {
        lines.target++;
        continue;
      }
      const partnerInA = pairer?.findPartner(a, b);
      const partnerInB = partnerInA ? undefined : pairer?.findPartner(b, a);
      if (partnerInA) {
        lines.source += holdAll(a, 1, partnerInA);
      } else if (partnerInB) {
        lines.target += holdAll(b, -1, partnerInB);
      } else {
        lines.source++;
        lines.target++;
        hold(a, endA, hashA, 1);
        hold(b, endB, hashB, -1);
      }
    }
  }

  function holdAll(cursor: Cursor, count: number, stop = cursor.end): number {
    let lines = 0;
    for (; cursor.at < stop; lines++) {
      const end = cursor.bytes.indexOf(newline, cursor.at);
      const hash = hashLine(cursor.view, cursor.at, end);
      if (!cancels(cursor, end, hash, count)) hold(cursor, end, hash, count);
    }
    return lines;
  }

  const source = createCursor(exports.source);
  const target = createCursor(exports.target);
  const lines = { source: 0, target: 0 };
  try {
    for (;;) {
      const [inSource, inTarget] = await Promise.all([source.refill(), target.refill()]);
      if (inSource && inTarget) advance(source, target, lines);
      else if (inSource) lines.source += holdAll(source, 1);
      else if (inTarget) lines.target += holdAll(target, -1);
      else return lines;
      onProgress?.(Math.max(lines.source, lines.target));
    }
  } finally {
    source.close();
    target.close();
  }
}

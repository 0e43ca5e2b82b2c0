import type { Both } from '@dq/equality';
import { type Cursor, createCursor } from './cursor.js';
import type { EqualRowSample } from './equal-rows.js';
import { hashLine, type LineCounts } from './line-counts.js';
import type { Pairer } from './pairs.js';

const newline = 10;

interface Cancelling {
  /** Gets the lines that have no partner yet. */
  held: LineCounts;
  /** Must empty `held`. */
  onFull(): void;
  equalRows: EqualRowSample;
  pairer?: Pairer;
  onProgress?(lines: number): void;
}

/** Counts newlines four bytes at a time. */
function countLines({ view }: Cursor, start: number, end: number): number {
  let count = 0;
  let at = start;
  for (; at + 4 <= end; at += 4) {
    const word = view.getInt32(at, true) ^ 0x0a0a0a0a;
    const zeros = ~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word | 0x7f7f7f7f);
    count += Math.imul(zeros >>> 7, 0x01010101) >>> 24;
  }
  for (; at < end; at++) if (view.getUint8(at) === newline) count++;
  return count;
}

/** The length of the whole lines with which both cursors go on alike. */
function commonLines(a: Cursor, b: Cursor): number {
  const limit = Math.min(a.end - a.at, b.end - b.at);
  const { view: left, at: i } = a;
  const { view: right, at: j } = b;
  let same = 0;
  // A short run is found soonest here, and a long one by the native comparison.
  for (let block = 256; same < limit; block *= 2) {
    const stop = Math.min(limit, same + block);
    if (block > 256 && a.bytes.compare(b.bytes, j + same, j + stop, i + same, i + stop) === 0) {
      same = stop;
      continue;
    }
    while (same + 4 <= stop && left.getInt32(i + same, true) === right.getInt32(j + same, true)) same += 4;
    while (same < stop && left.getUint8(i + same) === right.getUint8(j + same)) same++;
    if (same < stop) break;
  }
  while (same > 0 && left.getUint8(i + same - 1) !== newline) same--;
  return same;
}

/** Reads two exports side by side and cancels their identical lines. Returns the number of lines in each. */
export async function cancelLines(
  exports: Both<AsyncIterable<Buffer>>,
  { held, onFull, equalRows, pairer, onProgress }: Cancelling,
): Promise<Both<number>> {
  function hold(cursor: Cursor, end: number, hash: number, count: number): void {
    held.add(hash, cursor.view, cursor.at, end, count);
    cursor.at = end + 1;
    if (held.isFull()) onFull();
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

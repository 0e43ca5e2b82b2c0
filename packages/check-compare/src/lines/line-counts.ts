import { commonBytes, copyBytes, viewOf } from './cursor.js';

/** Only spreads lines over slots and files. Lines are always compared byte for byte. */
export function hashLine(view: DataView, start: number, end: number): number {
  let hash = end - start;
  let at = start;
  for (; at + 8 <= end; at += 8) {
    const second = Math.imul(view.getInt32(at + 4, true), 0x85ebca6b);
    hash = Math.imul(hash ^ view.getInt32(at, true), 0x9e3779b1) + (second ^ (second >>> 15));
    hash ^= hash >>> 15;
  }
  for (; at < end; at++) hash = Math.imul(hash ^ view.getUint8(at), 0x85ebca6b);
  return Math.imul(hash ^ (hash >>> 16), 0xc2b2ae35) ^ (hash >>> 13);
}

/** A record is a line's hash, its length and its count, each of 4 bytes, and then the line. */
export const headerBytes = 12;

export function writeHeader(to: DataView, at: number, hash: number, length: number, count: number): void {
  to.setInt32(at, hash, true);
  to.setInt32(at + 4, length, true);
  to.setInt32(at + 8, count, true);
}

/** From a slot's entry, which is its record's offset plus one, to the record's count. */
const entryToCount = 7;

/** Distinct lines, each with its copies in the source minus those in the target. */
export interface LineCounts {
  /** Adds to the count of a line that is held and has a count of the other sign. Says whether it did. */
  cancel(hash: number, view: DataView, start: number, end: number, count: number): boolean;
  add(hash: number, view: DataView, start: number, end: number, count: number): void;
  isFull(): boolean;
  /** Visits the record of each line whose count is not 0, and forgets them all. Returns how many it visited. */
  drain(visit: (records: Buffer, start: number, end: number, hash: number, count: number) => void): number;
}

export function createLineCounts(capacity: number): LineCounts {
  let records: Buffer = Buffer.allocUnsafe(1 << 14);
  let own = viewOf(records);
  /** Pairs of a hash and its record's offset plus one. */
  let slots = new Int32Array(1 << 9);
  let used = 0;
  let lines = 0;

  function holds(record: number, view: DataView, start: number, end: number): boolean {
    const length = end - start;
    return (
      own.getInt32(record + 4, true) === length &&
      commonBytes(own, record + headerBytes, view, start, length) === length
    );
  }

  function slotOf(hash: number, view: DataView, start: number, end: number): number {
    const mask = slots.length - 2;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const entry = slots[slot + 1] ?? 0;
      if (entry === 0 || (slots[slot] === hash && holds(entry - 1, view, start, end))) return slot;
    }
  }

  function growSlots(): void {
    const old = slots;
    slots = new Int32Array(old.length * 4);
    const mask = slots.length - 2;
    for (let i = 0; i < old.length; i += 2) {
      if (old[i + 1] === 0) continue;
      let slot = ((old[i] ?? 0) << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[i] ?? 0;
      slots[slot + 1] = old[i + 1] ?? 0;
    }
  }

  const countAt = (entry: number): number => own.getInt32(entry + entryToCount, true);

  return {
    cancel(hash, view, start, end, count) {
      const entry = slots[slotOf(hash, view, start, end) + 1] ?? 0;
      if (entry === 0 || countAt(entry) * count >= 0) return false;
      own.setInt32(entry + entryToCount, countAt(entry) + count, true);
      return true;
    },
    add(hash, view, start, end, count) {
      const slot = slotOf(hash, view, start, end);
      const entry = slots[slot + 1] ?? 0;
      if (entry !== 0) {
        const total = countAt(entry) + count;
        if (total !== (total | 0)) throw new RangeError('A row has more than two billion copies.');
        return own.setInt32(entry + entryToCount, total, true);
      }
      const next = used + headerBytes + end - start;
      if (next > records.length) {
        records = Buffer.concat(
          [records.subarray(0, used)],
          Math.max(next, Math.min(next * 4, capacity + (1 << 16))),
        );
        own = viewOf(records);
      }
      writeHeader(own, used, hash, end - start, count);
      copyBytes(view, start, end, own, used + headerBytes);
      slots[slot] = hash;
      slots[slot + 1] = used + 1;
      used = next;
      if (++lines * 4 > slots.length) growSlots();
    },
    isFull: () => used >= capacity,
    drain(visit) {
      let visited = 0;
      for (let at = 0, end = 0; at < used; at = end) {
        end = at + headerBytes + own.getInt32(at + 4, true);
        const count = own.getInt32(at + 8, true);
        if (count === 0) continue;
        visit(records, at, end, own.getInt32(at, true), count);
        visited++;
      }
      if (used > 0) slots.fill(0);
      used = 0;
      lines = 0;
      return visited;
    },
  };
}

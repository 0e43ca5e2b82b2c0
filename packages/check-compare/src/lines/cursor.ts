import { DqError } from '@dq/core';
import { returnChunk } from '@dq/core/support';

const newline = 10;
const empty: Buffer = Buffer.alloc(0);

/** Walks an export. From `at` to `end`, `bytes` always holds whole lines. */
export interface Cursor {
  bytes: Buffer;
  view: DataView;
  at: number;
  end: number;
  /** Loads more lines once those in hand are used up. False at the end of the export. */
  refill(): Promise<boolean>;
  /** Abandons the export. */
  close(): void;
}

/** Beyond this many bytes, a native copy is worth its call. */
const maxCopiedByWords = 256;

/** Copies bytes from `start` to `end`, and returns where they end in `to`. */
export function copyBytes(from: DataView, start: number, end: number, to: DataView, at: number): number {
  const length = end - start;
  if (length > maxCopiedByWords) {
    const bytes = new Uint8Array(from.buffer, from.byteOffset + start, length);
    new Uint8Array(to.buffer, to.byteOffset + at, length).set(bytes);
    return at + length;
  }
  let i = 0;
  for (; i + 16 <= length; i += 16) {
    to.setInt32(at + i, from.getInt32(start + i, true), true);
    to.setInt32(at + i + 4, from.getInt32(start + i + 4, true), true);
    to.setInt32(at + i + 8, from.getInt32(start + i + 8, true), true);
    to.setInt32(at + i + 12, from.getInt32(start + i + 12, true), true);
  }
  for (; i + 4 <= length; i += 4) to.setInt32(at + i, from.getInt32(start + i, true), true);
  for (; i < length; i++) to.setUint8(at + i, from.getUint8(start + i));
  return at + length;
}

/** How many bytes are alike in `a` from `i` and in `b` from `j`, up to `limit`. */
export function commonBytes(a: DataView, i: number, b: DataView, j: number, limit: number): number {
  let same = 0;
  while (same + 4 <= limit && a.getInt32(i + same, true) === b.getInt32(j + same, true)) same += 4;
  while (same < limit && a.getUint8(i + same) === b.getUint8(j + same)) same++;
  return same;
}

export const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function createCursor(chunks: AsyncIterable<Buffer>): Cursor {
  const iterator = chunks[Symbol.asyncIterator]();
  let chunk = empty;
  let unread = empty;
  let unfinished: Buffer[] = [];
  const show = (bytes: Buffer, end: number): true => {
    cursor.bytes = bytes;
    cursor.view = viewOf(bytes);
    cursor.at = 0;
    cursor.end = end;
    return true;
  };
  const cursor: Cursor = {
    bytes: empty,
    view: viewOf(empty),
    at: 0,
    end: 0,
    close: () => void iterator.return?.().catch(() => {}),
    async refill() {
      while (cursor.at === cursor.end) {
        if (unread.length === 0) {
          returnChunk(chunk);
          chunk = empty;
          const next = await iterator.next();
          if (next.done && unfinished.length) throw new DqError('An export ended in the middle of a row.');
          if (next.done) return false;
          chunk = next.value;
          unread = chunk;
          continue;
        }
        // Only a line that spans chunks is copied.
        const end = (unfinished.length ? unread.indexOf(newline) : unread.lastIndexOf(newline)) + 1;
        const taken = end ? unread.subarray(0, end) : unread;
        unread = unread.subarray(taken.length);
        if (end === 0) {
          unfinished.push(Buffer.from(taken));
        } else {
          const lines = unfinished.length ? Buffer.concat([...unfinished, taken]) : taken;
          unfinished = [];
          show(lines, lines.length);
        }
      }
      return true;
    },
  };
  return cursor;
}

/** Calls `visit` with each line of an export; `end` is where its newline is. */
export async function eachLine(
  chunks: AsyncIterable<Buffer>,
  visit: (bytes: Buffer, start: number, end: number) => void,
): Promise<void> {
  const cursor = createCursor(chunks);
  try {
    while (await cursor.refill()) {
      while (cursor.at < cursor.end) {
        const end = cursor.bytes.indexOf(newline, cursor.at);
        visit(cursor.bytes, cursor.at, end);
        cursor.at = end + 1;
      }
    }
  } finally {
    cursor.close();
  }
}

/** Reads an export whose first cell is a count, and calls `visit` with that and the rest of each line. */
export function eachCountedLine(
  chunks: AsyncIterable<Buffer>,
  visit: (count: number, bytes: Buffer, start: number, end: number) => void,
): Promise<void> {
  return eachLine(chunks, (bytes, start, end) => {
    const tab = bytes.indexOf(9, start);
    visit(Number(bytes.toString('latin1', start, tab)), bytes, tab + 1, end);
  });
}

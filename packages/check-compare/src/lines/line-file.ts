import { appendFileSync } from 'node:fs';
import type { Scratch } from '@dq/core/support';
import { type Cursor, copyBytes, viewOf } from './cursor.js';

const bufferBytes = 1 << 16;
/** A longer line cannot be worked on by the thousand. */
export const longLineBytes: number = 1 << 15;
const backslash = 92;
const letterN = 78;

export interface Spill {
  write(view: DataView, start: number, end: number): void;
  /** Writes out what is held, and returns the file's path. */
  finish(): string;
  size(): number;
}

/** A file that is only appended to. It holds no descriptor, so hundreds can be open at once. */
export function createSpill(scratch: Pick<Scratch, 'path'>, onFlush?: (bytes: Buffer) => void): Spill {
  let path: string | undefined;
  let held = Buffer.allocUnsafe(0);
  let heldView = viewOf(held);
  let used = 0;
  let size = 0;
  const append = (bytes: Buffer): string => {
    path ??= scratch.path();
    onFlush?.(bytes);
    appendFileSync(path, bytes);
    return path;
  };
  const finish = (): string => {
    const pending = held.subarray(0, used);
    used = 0;
    return append(pending);
  };
  return {
    finish,
    size: () => size,
    write(view, start, end) {
      size += end - start;
      if (used + end - start > held.length) {
        if (used) finish();
        if (end - start > bufferBytes)
          return void append(Buffer.from(view.buffer, view.byteOffset + start, end - start));
        if (held.length === 0) {
          held = Buffer.allocUnsafe(bufferBytes);
          heldView = viewOf(held);
        }
      }
      used = copyBytes(view, start, end, heldView, used);
    },
  };
}

/** Lines for the judge, each led by the number of its copies. */
export interface LineFile {
  /** `end` is where the line's newline is, or would be. */
  add(copies: number, bytes: Buffer, start: number, end: number): void;
  /** Adds one line with the cells of both cursors' next lines. */
  addPair(source: Cursor, sourceEnd: number, target: Cursor, targetEnd: number): void;
  finish(): string;
  isEmpty(): boolean;
  /** Lines, copies included. */
  count(): number;
  longestLine(): number;
  /** The size of the lines that are too long to be worked on by the thousand. */
  longBytes(): number;
  /** Whether any cell has an escape other than NULL's. */
  hasEscapes(): boolean;
}

const once = viewOf(Buffer.from('1\t'));
const tab = viewOf(Buffer.from('\t'));
const newline = viewOf(Buffer.from('\n'));

export function createLineFile(scratch: Pick<Scratch, 'path'>): LineFile {
  let escapes = false;
  let longest = 0;
  let longBytes = 0;
  let count = 0;
  let last: { bytes: Buffer; view: DataView } | undefined;
  const spill = createSpill(scratch, (bytes) => {
    for (let at = bytes.indexOf(backslash); at >= 0 && !escapes; at = bytes.indexOf(backslash, at + 1))
      escapes = bytes[at + 1] !== letterN;
  });
  return {
    add(copies, bytes, start, end) {
      const prefix = copies === 1 ? once : viewOf(Buffer.from(`${copies}\t`));
      if (last?.bytes !== bytes) last = { bytes, view: viewOf(bytes) };
      spill.write(prefix, 0, prefix.byteLength);
      spill.write(last.view, start, end);
      spill.write(newline, 0, 1);
      longest = Math.max(longest, end - start + prefix.byteLength + 1);
      if (end - start > longLineBytes) longBytes += end - start;
      count += copies;
    },
    addPair(source, sourceEnd, target, targetEnd) {
      const before = spill.size();
      spill.write(once, 0, once.byteLength);
      spill.write(source.view, source.at, sourceEnd);
      spill.write(tab, 0, 1);
      spill.write(target.view, target.at, targetEnd + 1);
      longest = Math.max(longest, spill.size() - before);
      count++;
    },
    finish: spill.finish,
    isEmpty: () => count === 0,
    count: () => count,
    longestLine: () => longest,
    longBytes: () => longBytes,
    hasEscapes() {
      spill.finish();
      return escapes;
    },
  };
}

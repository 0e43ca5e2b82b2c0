import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { createNumberList } from './number-list.js';

const blockBytes = 1 << 16;
const pieceBytes = 1 << 18;

/** Records on disk, which are read back by their number once all are written. Reading in order is fastest. */
export interface Spool {
  /** Gives the record's number. */
  add(record: string): number;
  read(number: number): string;
  /** The records from `first` up to `end`, in pieces. */
  bytes(first: number, end: number): Generator<Buffer>;
  close(): void;
}

export function createSpool(path: string): Spool {
  const file = openSync(path, 'w+', 0o600);
  const starts = createNumberList();
  let total = 0;
  starts.add(total);
  const pending = Buffer.allocUnsafe(blockBytes);
  let pendingBytes = 0;
  let block = Buffer.allocUnsafe(blockBytes);
  let loaded = { start: 0, end: 0 };

  function flush(): void {
    if (pendingBytes > 0) writeFileSync(file, pending.subarray(0, pendingBytes));
    pendingBytes = 0;
  }

  return {
    add(record) {
      // A UTF-16 unit takes at most three bytes.
      const maxBytes = 3 * record.length;
      if (pendingBytes + maxBytes > blockBytes) flush();
      let size: number;
      if (maxBytes > blockBytes) {
        writeFileSync(file, record);
        size = Buffer.byteLength(record);
      } else {
        size = pending.write(record, pendingBytes);
        pendingBytes += size;
      }
      total += size;
      return starts.add(total) - 1;
    },
    read(number) {
      flush();
      const start = starts.at(number);
      const end = starts.at(number + 1);
      if (start < loaded.start || end > loaded.end) {
        const size = Math.max(blockBytes, end - start);
        if (block.length !== size) block = Buffer.allocUnsafe(size);
        loaded = { start, end: start + readSync(file, block, 0, size, start) };
      }
      return block.toString('utf8', start - loaded.start, end - loaded.start);
    },
    *bytes(first, end) {
      flush();
      const last = starts.at(end);
      for (let at = starts.at(first); at < last; at += pieceBytes) {
        const piece = Buffer.allocUnsafe(Math.min(pieceBytes, last - at));
        readSync(file, piece, 0, piece.length, at);
        yield piece;
      }
    },
    close: () => closeSync(file),
  };
}

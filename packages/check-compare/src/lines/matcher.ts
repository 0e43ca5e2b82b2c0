import { rmSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { present, type Scratch } from '@dq/core/support';
import type { Both } from '@dq/equality';
import { cancelLines } from './cancel.js';
import { viewOf } from './cursor.js';
import type { EqualRowSample } from './equal-rows.js';
import { createLineCounts, headerBytes, type LineCounts, writeHeader } from './line-counts.js';
import { createSpill, type LineFile, type Spill } from './line-file.js';
import { createPairer, type Pairing } from './pairs.js';

const partitionBits = 8;
/** Where fewer of the lines that were held found their partner, the exports are in unrelated orders. */
const minCancelledShare = 0.1;
/** So many times the capacity then goes straight to disk, before lines are held again. */
const unheldCapacities = 32;
const readBytes = 1 << 20;

/** The number of lines in each export. `equal` is set only if each line found its partner in the other export. */
export type Matched = Both<number> & { equal: boolean };

/** Cancels identical lines of pairs of exports, in any order and in bounded memory. */
export interface Matcher {
  /** Several calls may run at once. A line may find its partner in another call's export. */
  match(exports: Both<AsyncIterable<Buffer>>, onProgress?: (lines: number) => void): Promise<Matched>;
  /** Writes the lines that nothing cancelled. */
  finish(rest: Both<LineFile>, signal: AbortSignal): Promise<void>;
}

/** `finish` in two steps, by which matchers on several threads finish together. */
export interface PartitionedMatcher extends Matcher {
  /** Puts every unmatched line on disk. Gives each partition's file, if it has one. */
  unload(): (string | undefined)[];
  /** Cancels the lines within each list of files, and writes the others. */
  settle(partitions: string[][], rest: Both<LineFile>, signal?: AbortSignal): Promise<void>;
}

interface MatcherOptions {
  /** How many bytes of unmatched lines a call holds before they go to disk. */
  capacity?: number;
  pairing?: Pairing;
}

export function createMatcher(
  scratch: Pick<Scratch, 'path'>,
  equalRows: EqualRowSample,
  { capacity = 16 << 20, pairing }: MatcherOptions = {},
): PartitionedMatcher {
  /** What finished calls left unmatched. */
  const left = createLineCounts(capacity);
  const unused: LineCounts[] = [];
  let partitions: Spill[] | undefined;

  /** Equal lines land in the same partition, where they can be cancelled a partition at a time. */
  function partitionOf(hash: number): Spill {
    partitions ??= Array.from({ length: 1 << partitionBits }, () => createSpill(scratch));
    return present(partitions[hash >>> (32 - partitionBits)]);
  }

  function spill(lines: LineCounts): number {
    let view: DataView | undefined;
    return lines.drain((records, start, end, hash) => {
      view ??= viewOf(records);
      partitionOf(hash).write(view, start, end);
    });
  }

  /** Holds lines in `held` for as long as that pays, and puts the others on disk. */
  function holdOrSpill(held: LineCounts): Pick<LineCounts, 'cancel' | 'add'> & { hasSpilled(): boolean } {
    const header = new DataView(new ArrayBuffer(headerBytes));
    let hasSpilled = false;
    let cancelled = 0;
    let unheldBytes = 0;
    return {
      hasSpilled: () => hasSpilled,
      cancel(hash, view, start, end, count) {
        if (unheldBytes > 0 || !held.cancel(hash, view, start, end, count)) return false;
        cancelled++;
        return true;
      },
      add(hash, view, start, end, count) {
        if (unheldBytes > 0) {
          unheldBytes -= headerBytes + end - start;
          const partition = partitionOf(hash);
          writeHeader(header, 0, hash, end - start, count);
          partition.write(header, 0, headerBytes);
          return partition.write(view, start, end);
        }
        held.add(hash, view, start, end, count);
        if (!held.isFull()) return;
        const spilled = spill(held);
        hasSpilled ||= spilled > 0;
        if (cancelled < spilled * minCancelledShare) unheldBytes = capacity * unheldCapacities;
        cancelled = 0;
      },
    };
  }

  function addLeft(
    hash: number,
    bytes: Buffer,
    view: DataView,
    start: number,
    end: number,
    count: number,
  ): void {
    if (left.cancel(hash, view, start, end, count)) equalRows.offerLine(bytes, start, end);
    else left.add(hash, view, start, end, count);
  }

  /** Adds the whole records at the start of `bytes`, and returns the rest. */
  function reload(bytes: Buffer, overflow: () => void): Buffer {
    const view = viewOf(bytes);
    let at = 0;
    while (at + headerBytes <= bytes.length) {
      const [start, hash, count] = [at + headerBytes, view.getInt32(at, true), view.getInt32(at + 8, true)];
      const end = start + view.getInt32(at + 4, true);
      if (end > bytes.length) break;
      addLeft(hash, bytes, view, start, end, count);
      if (left.isFull()) overflow();
      at = end;
    }
    return bytes.subarray(at);
  }

  function keep(lines: LineCounts): number {
    let view: DataView | undefined;
    return lines.drain((records, start, end, hash, count) => {
      view ??= viewOf(records);
      addLeft(hash, records, view, start + headerBytes, end, count);
      if (left.isFull()) spill(left);
    });
  }

  /** What cannot be cancelled in memory goes to the judge, which is slower but just as right. */
  const hand = (rest: Both<LineFile>): void =>
    void left.drain((records, start, end, _, count) =>
      rest[count > 0 ? 'source' : 'target'].add(Math.abs(count), records, start + headerBytes, end),
    );

  function unload(): (string | undefined)[] {
    spill(left);
    return (partitions ?? []).map((partition) => (partition.size() > 0 ? partition.finish() : undefined));
  }

  async function settle(groups: string[][], rest: Both<LineFile>, signal?: AbortSignal): Promise<void> {
    // New buffers for each file would keep the garbage collector busy.
    let buffer = Buffer.allocUnsafe(readBytes);
    for (const paths of groups) {
      for (const path of paths) {
        const file = await open(path);
        try {
          for (let unread = 0; ; ) {
            signal?.throwIfAborted();
            if (unread === buffer.length) buffer = Buffer.concat([buffer], 2 * unread);
            const { bytesRead } = await file.read(buffer, unread, buffer.length - unread);
            if (bytesRead === 0) break;
            unread = reload(buffer.subarray(0, unread + bytesRead), () => hand(rest)).copy(buffer);
          }
        } finally {
          await file.close();
        }
        rmSync(path);
      }
      hand(rest);
    }
  }

  return {
    unload,
    settle,
    async match(exports, onProgress) {
      const held = unused.pop() ?? createLineCounts(capacity);
      const holder = holdOrSpill(held);
      const pairer = pairing && createPairer(pairing);
      const lines = await cancelLines(exports, { held: holder, equalRows, pairer, onProgress });
      const unmatched = partitions ? spill(held) : keep(held);
      const equal = unmatched === 0 && !holder.hasSpilled() && !pairer?.hasTaken();
      unused.push(held);
      return { ...lines, equal };
    },
    async finish(rest, signal) {
      if (!partitions) return hand(rest);
      const files = unload().flatMap((path) => (path ? [[path]] : []));
      await settle(files, rest, signal);
    },
  };
}

import { closeSync, openSync, readSync } from 'node:fs';
import type { RowSlices, StoredBlock } from '@dq/core/connector';
import { type Both, both, onBoth, type Side, sides } from '@dq/equality';
import type { ComparedColumn } from '../rows/plan.js';

/** Small enough to be compared while it is in the processor's cache. */
const readBytes = 1 << 17;

/** Whether a column surely has the same values in both files, from row `start` to just before `end`. */
export type IsIdentical = (start: number, end: number) => boolean;

function haveSameBytes(blocks: Both<StoredBlock>, buffers: Both<Buffer>): boolean {
  const size = blocks.source.end - blocks.source.start;
  const files: Partial<Both<number>> = {};
  try {
    for (let at = 0; at < size; at += readBytes) {
      const length = Math.min(readBytes, size - at);
      for (const side of sides) {
        files[side] ??= openSync(blocks[side].path, 'r');
        if (readSync(files[side], buffers[side], 0, length, blocks[side].start + at) < length) return false;
      }
      if (buffers.source.compare(buffers.target, 0, length, 0, length) !== 0) return false;
    }
    return true;
  } finally {
    for (const file of Object.values(files)) closeSync(file);
  }
}

const areStoredAlike = ({ source, target }: Both<StoredBlock>): boolean =>
  source.firstRow === target.firstRow &&
  source.endRow === target.endRow &&
  source.format === target.format &&
  source.end - source.start === target.end - target.start;

/** A test for each column that decodes nothing: the same bytes in the same format are the same values. */
export function findIdentical(slices: Both<RowSlices>, columns: ComparedColumn[]): Promise<IsIdentical[]> {
  const buffers = both(() => Buffer.allocUnsafe(readBytes));

  async function testOf(column: ComparedColumn): Promise<IsIdentical> {
    if (!column.equality.sameType || column.source.text || column.target.text) return () => false;
    const blocks = await onBoth((side) => slices[side].blocksOf(column[side].sql));
    const known = new Map<StoredBlock, boolean>();
    function isSame(source: StoredBlock, target: StoredBlock | undefined): boolean {
      if (!target || !areStoredAlike({ source, target })) return false;
      const same = known.get(source) ?? haveSameBytes({ source, target }, buffers);
      known.set(source, same);
      return same;
    }
    const covering = (side: Side, start: number, end: number): StoredBlock[] =>
      blocks[side].filter((block) => block.endRow > start && block.firstRow < end);
    return (start, end) => {
      const { source, target } = both((side) => covering(side, start, end));
      return (
        source.length > 0 &&
        source.length === target.length &&
        source.every((block, i) => isSame(block, target[i]))
      );
    };
  }

  return Promise.all(columns.map(testOf));
}

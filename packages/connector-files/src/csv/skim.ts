import { open } from 'node:fs/promises';
import { present } from '@dq/core/support';
import type { Head } from '../text-file.js';
import type { Layout } from './layout.js';
import { asBytes, literally } from './records.js';

const chunkBytes = 1 << 20;

/** Chunks overlap, so that a line break or a quote is seen with what follows it. */
const overlapBytes = 64;

/** A row that is longer than this covers a whole chunk. */
export const shortRowBytes: number = 2 * chunkBytes + 2 * overlapBytes;

/** What a search of a file's bytes cannot rule out. Either one makes every scan of the file slower. */
export interface Hazards {
  /** A line of only delimiters. */
  emptyRows: boolean;
  /** A row of more than `shortRowBytes`. */
  longRows: boolean;
}

export interface Piece {
  bytes: Buffer;
  last: boolean;
  /** Where this is false, no search for a quote is needed. */
  mayHaveQuote: boolean;
}

interface Search {
  /** Texts to look for. */
  wanted: string[];
  /** Is given the whole file, piece by piece, and must not keep a piece. */
  watch(piece: Piece): void;
  dryRun: boolean;
}

function createEmptyRowTest({
  delimiter,
}: Layout): (chunk: Buffer, isFirst: boolean, hasQuote: boolean) => boolean {
  function mayStartEmptyRow(chunk: Buffer, hasQuote: boolean): boolean {
    // One byte is found far sooner than two that start with a line break.
    const starts = [delimiter, ' ', ...(hasQuote ? ['""'] : [])].filter((start) => chunk.includes(start));
    const breaks = ['\n', '\r'].filter((end) => chunk.includes(end));
    return starts.some((start) => breaks.some((end) => chunk.includes(end + start)));
  }
  const mark = literally(asBytes(delimiter));
  const line = new RegExp(`[\\r\\n][ "]*${mark}[ "${mark}]*(?:[\\r\\n]|$)`);
  return (chunk, isFirst, hasQuote) => {
    if (!isFirst && !mayStartEmptyRow(chunk, hasQuote)) return false;
    const text = chunk.toString('latin1');
    const at = (isFirst ? text.replace(/^(\xef\xbb\xbf)?/, '\n') : text).search(line);
    return at >= 0 && at <= chunkBytes;
  };
}

/** The next chunk is read while this one is searched. Their memory is used again. */
async function* chunksOf(path: string, end: number): AsyncGenerator<Buffer> {
  const file = await open(path);
  const buffers = [0, 1].map(() => Buffer.allocUnsafe(chunkBytes + overlapBytes));
  async function read(index: number): Promise<Buffer> {
    const buffer = present(buffers[index % 2]);
    return buffer.subarray(0, (await file.read(buffer, 0, buffer.length, index * chunkBytes)).bytesRead);
  }
  let next = read(0);
  try {
    for (let index = 1; (index - 1) * chunkBytes < end; index++) {
      const chunk = await next;
      next = read(index);
      yield chunk;
    }
  } finally {
    await Promise.allSettled([next]);
    await file.close();
  }
}

/** Reads a file about five times as fast as DuckDB cuts it into cells. A dry run reads only its start. */
export async function skim(
  path: string,
  head: Head,
  layout: Layout,
  { wanted, watch, dryRun }: Search,
): Promise<Hazards & { found: Set<string> }> {
  const { size } = head;
  const end = dryRun ? Math.min(size, chunkBytes) : size;
  const hasEmptyRow = createEmptyRowTest(layout);
  const result = { emptyRows: false, longRows: end < size, found: new Set<string>() };
  let position = 0;
  for await (const chunk of head.complete ? [head.bytes] : chunksOf(path, end)) {
    const hasQuote = chunk.includes('"');
    result.emptyRows ||= hasEmptyRow(chunk, position === 0, hasQuote);
    // In quotes, a line break does not end the row.
    result.longRows ||= !head.complete && (hasQuote || (chunk.length > chunkBytes && !chunk.includes('\n')));
    for (const text of wanted) if (!result.found.has(text) && chunk.includes(text)) result.found.add(text);
    position += chunkBytes;
    watch({ bytes: chunk.subarray(0, chunkBytes), last: position >= size, mayHaveQuote: hasQuote });
  }
  return result;
}

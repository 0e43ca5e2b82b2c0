import { closeSync, createReadStream, createWriteStream, fstatSync, openSync, readSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { DqError } from '@dq/core';
import { messageOf } from '@dq/core/support';
import { baseName, dryRunBytes, type ReadContext } from './relation.js';
import { copyPath, type DataFile, isJsonFile, withFolder } from './store.js';

/**
 * At most `length` bytes, and the size of the whole file. For so few bytes, handing each step to another thread
 * would cost more than the step.
 */
function readStart(path: string, length: number): { bytes: Buffer; size: number } {
  const file = openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    const bytes = Buffer.allocUnsafe(Math.min(size, length));
    return { bytes: bytes.subarray(0, readSync(file, bytes)), size };
  } finally {
    closeSync(file);
  }
}

/**
 * The path of the file as plain UTF-8. A compressed or otherwise encoded file is copied first, and so is one
 * that starts with a byte order mark, if the reader would trip on that.
 */
export async function utf8Path(
  file: DataFile,
  { options, scratch, dryRun, log }: ReadContext,
  dropMark = false,
): Promise<string> {
  const decoder = new TextDecoder(options.encoding, { fatal: true });
  const path = await file.localPath();
  // A store may keep a file compressed under its plain name.
  const start = readStart(path, 2).bytes.toString('hex');
  const zipped = start === '1f8b';
  const encoded = decoder.encoding !== 'utf-8' || (dropMark && (zipped || start === 'efbb'));
  if (!zipped && !encoded) return path;
  // A dry run stops at the end of a line. In a .json file, that need not be the end of a row.
  let room = dryRun && !isJsonFile(file.name) ? dryRunBytes : Infinity;
  let cut = false;
  async function* decode(chunks: AsyncIterable<Buffer>): AsyncGenerator<string | Buffer> {
    for await (const chunk of chunks) {
      const bytes = encoded ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
      room -= bytes.length;
      const end = room < 0 ? bytes.lastIndexOf('\n') + 1 : 0;
      yield end ? bytes.subarray(0, end) : bytes;
      cut = end > 0;
      if (cut) return;
    }
    yield decoder.decode();
  }
  log(`Copy ${baseName(file)} as plain UTF-8`);
  const copy = await withFolder(copyPath(file.name, scratch));
  const bytes = createReadStream(path);
  const copying = zipped
    ? pipeline(bytes, createGunzip({ chunkSize: 1 << 20 }), decode, createWriteStream(copy))
    : pipeline(bytes, decode, createWriteStream(copy));
  await copying.catch((error: unknown) => {
    if (cut) return;
    throw new DqError(
      `Cannot read ${baseName(file)}: ${messageOf(error)}. Check that it is whole, and its encoding.`,
      { cause: error },
    );
  });
  return copy;
}

const headBytes = 1 << 20;

/** The start of a file, or all of it when `complete`. */
export interface Head {
  text: string;
  complete: boolean;
  bytes: Buffer;
  /** Of the whole file. */
  size: number;
}

export async function readHead(path: string, name: string): Promise<Head> {
  const { bytes, size } = readStart(path, headBytes);
  const complete = size < headBytes && bytes.length === size;
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: !complete });
    return { text, complete, bytes, size };
  } catch (error) {
    throw new DqError(
      `${name} is not UTF-8 text. Set encoding, such as windows-1252 or utf-16le, or set format.`,
      { cause: error },
    );
  }
}

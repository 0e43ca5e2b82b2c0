import { createReadStream, createWriteStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { DqError, messageOf } from '@dq/core';
import { baseName, type ReadContext } from './relation.js';
import { copyPath, type DataFile, withFolder } from './store.js';

/**
 * The path of the file as plain UTF-8. A compressed or otherwise encoded file is copied first, and so is one
 * that starts with a byte order mark, if the reader would trip on that.
 */
export async function utf8Path(
  file: DataFile,
  { options, scratch }: ReadContext,
  dropMark = false,
): Promise<string> {
  const decoder = new TextDecoder(options.encoding, { fatal: true });
  const path = await file.localPath();
  // A store may keep a file compressed under its plain name.
  const start = (await buffer(createReadStream(path, { end: 1 }))).toString('hex');
  const zipped = start === '1f8b';
  const encoded = decoder.encoding !== 'utf-8' || (dropMark && (zipped || start === 'efbb'));
  if (!zipped && !encoded) return path;
  async function* decode(chunks: AsyncIterable<Buffer>): AsyncGenerator<string | Buffer> {
    for await (const chunk of chunks) yield encoded ? decoder.decode(chunk, { stream: true }) : chunk;
    yield decoder.decode();
  }
  const copy = await withFolder(copyPath(file.name, scratch));
  const bytes = createReadStream(path);
  const copying = zipped
    ? pipeline(bytes, createGunzip({ chunkSize: 1 << 20 }), decode, createWriteStream(copy))
    : pipeline(bytes, decode, createWriteStream(copy));
  await copying.catch((error: unknown) => {
    throw new DqError(
      `Cannot read ${baseName(file)}: ${messageOf(error)}. Check that it is whole, and its encoding.`,
    );
  });
  return copy;
}

const headBytes = 1 << 20;

/** The start of a file, or all of it when `complete`. */
export interface Head {
  text: string;
  complete: boolean;
}

export async function readHead(path: string, name: string): Promise<Head> {
  const bytes = await buffer(createReadStream(path, { end: headBytes - 1 }));
  const complete = bytes.length < headBytes;
  try {
    return { text: new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: !complete }), complete };
  } catch {
    throw new DqError(
      `${name} is not UTF-8 text. Set encoding, such as windows-1252 or utf-16le, or set format.`,
    );
  }
}

import { crc32 } from 'node:zlib';
import { DqError } from '@dq/core';
import { messageOf } from '@dq/core/support';
import { type Entry, openPromise } from 'yauzl';
import { baseName } from '../relation.js';
import type { DataFile } from '../store.js';

export const maxUnpackedBytes: number = 2 * 2 ** 30;
const maxParts = 20_000;

/** The container of `.xls` files, and of any workbook that is encrypted. */
const compoundFileMark = 'd0cf11e0';

/** A workbook's zip file. */
export interface Archive {
  name: string;
  has(part: string): boolean;
  read(part: string): AsyncGenerator<Buffer>;
}

export const damaged = (name: string, cause: unknown): DqError =>
  new DqError(`${name} is damaged: ${messageOf(cause)}. Get a new copy, or open it in Excel and save it.`, {
    cause,
  });

export const tooLarge = (name: string): DqError =>
  new DqError(`${name} unpacks to more than 2 GB, which is dq's limit for a workbook. Export it as CSV.`);

async function requireZip(file: DataFile): Promise<void> {
  const name = baseName(file);
  const start = Buffer.from(await file.slice(0, Math.min(4, await file.size())));
  if (start.toString('hex') === compoundFileMark)
    throw new DqError(
      `${name} is protected with a password, or is an old .xls file under another name. Open it in Excel, and save a copy as .xlsx with no password.`,
    );
  if (start.length === 0) throw new DqError(`${name} is empty.`);
  if (start.toString('latin1', 0, 2) !== 'PK')
    throw new DqError(
      `${name} is not an Excel workbook. If it is delimited text, set format: csv. Otherwise open it in Excel, and save it as .xlsx.`,
    );
}

/** The names of parts ignore letter case. */
async function listParts(path: string, name: string): Promise<Map<string, Entry>> {
  const zip = await openPromise(path);
  const parts = new Map<string, Entry>();
  let bytes = 0;
  for await (const entry of zip.eachEntry()) {
    // yauzl stops a part that unpacks to more than it declares.
    bytes += entry.uncompressedSize;
    if (bytes > maxUnpackedBytes) throw tooLarge(name);
    const part = entry.fileName.toLowerCase();
    if (parts.has(part)) throw new Error(`it holds ${entry.fileName} twice`);
    if (parts.size === maxParts) throw new Error('it has more than 20,000 parts');
    parts.set(part, entry);
  }
  return parts;
}

export async function openArchive(file: DataFile): Promise<Archive> {
  const name = baseName(file);
  await requireZip(file);
  const path = await file.localPath();
  const parts = await listParts(path, name).catch((error: unknown) => {
    throw error instanceof DqError ? error : damaged(name, error);
  });
  return {
    name,
    has: (part) => parts.has(part.toLowerCase()),
    async *read(part) {
      const entry = parts.get(part.toLowerCase());
      if (!entry) throw new Error(`it lacks ${part}`);
      const zip = await openPromise(path, { lazyEntries: true, autoClose: false });
      try {
        let checksum = 0;
        for await (const chunk of await zip.openReadStreamPromise(entry)) {
          checksum = crc32(chunk, checksum);
          yield chunk;
        }
        if (checksum !== entry.crc32) throw new Error(`the checksum of ${part} is wrong`);
      } finally {
        zip.close();
      }
    },
  };
}

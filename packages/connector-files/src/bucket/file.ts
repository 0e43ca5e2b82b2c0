import { open } from 'node:fs/promises';
import { addAbortSignal } from 'node:stream';
import { DiskFull } from '@dq/connector-duckdb';
import { DqError } from '@dq/core';
import type { Scratch } from '@dq/core/support';
import { copyPath, type DataFile, withFolder } from '../store.js';
import type { Bucket, StoredObject } from './contract.js';
import { Interrupted, type Request } from './requests.js';

export interface Access {
  bucket: Bucket;
  request: Request;
  scratch: Scratch;
}

type Sink = (chunk: Buffer, position: number) => unknown;

/** Hands over every byte of a range. An attempt goes on where the one before it broke off. */
async function transfer(
  { bucket, request }: Access,
  object: StoredObject,
  start: number,
  end: number,
  sink: Sink,
): Promise<void> {
  let at = start;
  await request(object.key, async (signal, alive) => {
    if (at >= end) return;
    for await (const chunk of addAbortSignal(signal, await bucket.read(object, at, end, signal))) {
      if (at + chunk.length > end)
        throw new DqError('The server sent more than the range that dq asked for.');
      await sink(chunk, at);
      signal.throwIfAborted();
      at += chunk.length;
      alive();
    }
    if (at < end) throw new Interrupted('The connection dropped before the last byte. Check the network.');
  });
}

/** One text for a bucket, under the usual spellings of its endpoint. */
function storeOf({ endpoint, url }: Bucket): string {
  const { hostname, port } = new URL(endpoint);
  const host = hostname
    .replace(/^(127\.0\.0\.1|\[::1\])$/, 'localhost')
    .replace(/^.*\.(amazonaws\.com)$/, '$1');
  return `${host}:${port}/${url.replace(/^\w+:\/\//, '')}`;
}

/** An object as a file, which is downloaded once, and only if its rows are needed. */
export function remoteFile(object: StoredObject, access: Access): DataFile {
  let path: string | undefined;
  let downloading: Promise<string> | undefined;
  const plannedPath = (): string => (path ??= copyPath(object.key, access.scratch));
  async function download(): Promise<string> {
    const handle = await open(await withFolder(plannedPath()), 'w');
    const write: Sink = async (chunk, position) => {
      const { bytesWritten } = await handle.write(chunk, 0, chunk.length, position);
      if (bytesWritten < chunk.length) throw new DiskFull();
    };
    await transfer(access, object, 0, object.size, write).finally(() => handle.close());
    return plannedPath();
  }
  return {
    name: `${access.bucket.url}/${object.key}`,
    identity: async () => `${storeOf(access.bucket)}/${object.key}`,
    revision: () => `${object.size} ${object.version}`,
    size: async () => object.size,
    async slice(start, end) {
      const bytes = new Uint8Array(Math.max(0, end - start));
      await transfer(access, object, start, end, (chunk, position) => bytes.set(chunk, position - start));
      return bytes;
    },
    plannedPath,
    localPath: () => (downloading ??= download()),
  };
}

import { type ConnectContext, type Connection, DqError, type TableName } from '@dq/core';
import { createScratch, linkedController } from '@dq/core/support';
import { connectFiles } from '../connection.js';
import { leftOutNote } from '../grouping.js';
import { type FileTable, formatOf, type Listing, tablesIn } from '../store.js';
import type { Bucket } from './contract.js';
import type { BucketOptions } from './options.js';
import { createRequests } from './requests.js';
import { findBucketTables } from './tables.js';

/** A connection to the files in a bucket. It makes one request now, so that bad credentials fail here. */
export async function connectBucket(
  bucket: Bucket,
  options: BucketOptions,
  context: ConnectContext,
): Promise<Connection> {
  const { path, format } = options;
  const controller = linkedController(context.signal);
  const request = createRequests(bucket, options.request_timeout, controller.signal);
  const access = { bucket, request, scratch: createScratch() };
  const release = (): void => {
    controller.abort(new DqError('The connection is closed.'));
    controller.release();
    bucket.close();
    access.scratch.remove();
  };

  let listing: Promise<Listing> | undefined;
  const listOnce = (): Promise<Listing> => (listing ??= findBucketTables(path, format, access));
  const list = async (): Promise<FileTable[]> => (await listOnce()).tables;
  /** A table that is named by its path is found without listing the bucket, which may be vast. */
  async function find(name: TableName): Promise<FileTable | undefined> {
    const written = name.join('.');
    if (!written.includes('/') && !formatOf(written)) return tablesIn(await list()).find(name);
    const below = written.replace(`${bucket.url}/`, '');
    const whole = below === written ? path.replace(/(?<=[^/])$/, '/') + written : below;
    const [table, other] = (await findBucketTables(whole, format, access)).tables;
    if (other)
      throw new DqError(
        `${bucket.url}/${whole} holds several tables. Name one file, or end the path with a pattern, such as /*.parquet.`,
      );
    return table && { ...table, byPath: true };
  }

  try {
    if (path === '') await request('', (signal) => bucket.list('', undefined, signal));
    else if ((await list()).length === 0) {
      throw new DqError(
        `There is no CSV, Parquet, JSON Lines or .xlsx file at ${bucket.url}/${path}. Check the path, or set format.`,
      );
    }
  } catch (error) {
    release();
    throw error;
  }
  const files = connectFiles({ list, find }, options, { ...context, signal: controller.signal });
  return {
    ...files,
    origin: { engine: bucket.engine, host: new URL(bucket.endpoint).host, path: `${bucket.url}/${path}` },
    leftOut: async (_, schema) => leftOutNote((await listOnce()).leftOut, schema),
    close: () => files.close().finally(release),
  };
}

import { Readable } from 'node:stream';
import type { S3, S3ClientConfig } from '@aws-sdk/client-s3';
import { signInToAws } from '@dq/aws';
import type { Bucket } from '@dq/connector-files';
import { DqError } from '@dq/core';
import { explain, redirectedTo } from './errors.js';
import type { Options } from './options.js';

/** The SDK looks for credentials even when it does not sign. */
const unsigned: S3ClientConfig = {
  credentials: { accessKeyId: '', secretAccessKey: '' },
  signer: { sign: async (request) => request },
};

export async function openBucket(options: Options, signal: AbortSignal): Promise<Bucket> {
  const { AWS_REGION, AWS_DEFAULT_REGION, AWS_ENDPOINT_URL, AWS_ENDPOINT_URL_S3 } = process.env;
  const named = options.region || AWS_REGION || AWS_DEFAULT_REGION;
  const signedIn = await signInToAws({ ...options, region: named }, signal);
  const sdk = await import('@aws-sdk/client-s3');
  const { endpoint } = options;
  const settings: S3ClientConfig = {
    ...signedIn,
    ...(options.anonymous && unsigned),
    endpoint,
    forcePathStyle: options.path_style ?? Boolean(endpoint || AWS_ENDPOINT_URL || AWS_ENDPOINT_URL_S3),
    // The caller repeats requests, with pauses that can be cancelled.
    maxAttempts: 1,
    // A stored checksum covers the whole object, and some stores send it with a range.
    responseChecksumValidation: 'WHEN_REQUIRED',
  };
  const clients = new Map<string, S3>();
  function clientIn(region: string): S3 {
    const client = clients.get(region) ?? new sdk.S3({ ...settings, region });
    clients.set(region, client);
    return client;
  }

  // The SDK would fail without a region, or ask the instance metadata service. Any will do, as S3 redirects.
  let region = signedIn.region ?? 'us-east-1';
  /** The SDK's `followRegionRedirects` forgets the region, and swaps it under the requests that run meanwhile. */
  function send<T>(request: (s3: S3) => Promise<T>): Promise<T> {
    const tried = region;
    return request(clientIn(tried)).catch((error: unknown) => {
      const right = redirectedTo(error);
      if (!right || right === tried) throw error;
      region = right;
      return request(clientIn(right));
    });
  }

  const common = {
    Bucket: options.bucket,
    RequestPayer: options.requester_pays ? ('requester' as const) : undefined,
  };
  return {
    url: `s3://${options.bucket}`,
    engine: 'S3',
    endpoint: endpoint || AWS_ENDPOINT_URL_S3 || AWS_ENDPOINT_URL || 'https://s3.amazonaws.com',
    async stat(key, abortSignal) {
      const { ContentLength = 0, ETag } = await send((s3) =>
        s3.headObject({ ...common, Key: key }, { abortSignal }),
      );
      return { key, size: ContentLength, version: ETag };
    },
    async list(Prefix, ContinuationToken, abortSignal) {
      const page = await send((s3) =>
        s3.listObjectsV2({ ...common, Prefix, ContinuationToken }, { abortSignal }),
      );
      if (page.IsTruncated && !page.NextContinuationToken) {
        throw new DqError('The server cut the listing short. It must support ListObjectsV2.');
      }
      const objects = (page.Contents ?? []).map(({ Key = '', Size = 0, ETag }) => ({
        key: Key,
        size: Size,
        version: ETag,
      }));
      return { objects, next: page.IsTruncated ? page.NextContinuationToken : undefined };
    },
    async read({ key, version }, start, end, abortSignal) {
      const range = { Key: key, IfMatch: version, Range: `bytes=${start}-${end - 1}` };
      const { Body } = await send((s3) => s3.getObject({ ...common, ...range }, { abortSignal }));
      if (Body instanceof Readable) return Body;
      throw new DqError('The server sent no content.');
    },
    explain,
    close() {
      for (const client of clients.values()) client.destroy();
    },
  };
}

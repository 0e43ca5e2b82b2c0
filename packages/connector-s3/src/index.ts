import { connectBucket, dialect } from '@dq/connector-files';
import { type Connector, defineConnector } from '@dq/core';
import { openBucket } from './bucket.js';
import { type Options, options } from './options.js';

const connector: Connector<Options> = defineConnector({
  type: 's3',
  aliases: ['s3a', 's3parquet'],
  description: 'CSV, Parquet and JSON Lines files in Amazon S3, or a store with its API',
  options,
  dialect,
  connect: async (given, context) => connectBucket(await openBucket(given, context.signal), given, context),
});

export default connector;

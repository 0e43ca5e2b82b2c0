import { type Connector, defineConnector } from '@dq/core';
import { dialect } from './dialect.js';
import { type Options, options } from './options.js';

const connector: Connector<Options> = defineConnector({
  type: 'clickhouse',
  description: 'ClickHouse, through its HTTP interface',
  options,
  dialect,
  connect: async (given, context) => (await import('./connection.js')).connect(given, context),
});

export default connector;

import { type Connector, defineConnector } from '@dq/core';
import { connect } from './connection.js';
import { dialect } from './dialect.js';
import { type Options, options } from './options.js';

const connector: Connector<Options> = defineConnector({
  type: 'mssql',
  aliases: ['sqlserver', 'ado.net'],
  description: 'SQL Server 2016 and later, and Azure SQL',
  options,
  dialect,
  connect,
});

export default connector;

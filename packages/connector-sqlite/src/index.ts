import { resolve } from 'node:path';
import { type Connector, defineConnector } from '@dq/core';
import { dialect } from './dialect.js';
import { type Options, options } from './options.js';

const connector: Connector<Options> = defineConnector({
  type: 'sqlite',
  aliases: ['sqlite3', '.sqlite', '.sqlite3'],
  description: 'SQLite database files',
  options,
  dialect,
  connect: async (given, context) => (await import('./connection.js')).connect(given, context),
  inputs: async ({ path }, folder) =>
    ['', '-wal', '-shm', '-journal'].map((ending) => resolve(folder, path + ending)),
});

export default connector;

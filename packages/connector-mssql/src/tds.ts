import { createRequire } from 'node:module';
import { DqError } from '@dq/core';
import { closeOnError } from '@dq/core/connector';
import type { Connection } from 'tedious';
import { readExactly, type ValueParser } from './cells.js';
import { configOf } from './config.js';
import type { Options } from './options.js';
import { openSession, type Session } from './session.js';
import { allowAddresses, requireTls } from './tls.js';

/** The value reader of the tedious that `mssql` uses, which need not be the one beside dq. */
function valueParser(): ValueParser {
  const require = createRequire(createRequire(import.meta.url).resolve('mssql'));
  const { version } = require('tedious/package.json');
  if (!String(version).startsWith('19.2.')) {
    throw new DqError(
      `mssql has tedious ${version} beneath it, and dq needs 19.2 to keep every digit. Run: npm install tedious@~19.2.2 && npm dedupe`,
    );
  }
  return require('tedious/lib/value-parser.js');
}

/** `mssql` parses a shape into an object, going by the name of its type. Without the name, it leaves the bytes. */
function keepShapes(connection: Connection): void {
  const send = connection.execSqlBatch.bind(connection);
  connection.execSqlBatch = (request) => {
    request.on('columnMetadata', (columns) => {
      for (const { udtInfo } of Object.values(columns)) if (udtInfo) udtInfo.typeName = '';
    });
    send(request);
  };
}

/** A session of `mssql` over its default driver, tedious. */
export async function openTds(options: Options, folder: string, signal: AbortSignal): Promise<Session> {
  const { default: mssql } = await import('mssql');
  const parser = valueParser();
  let opening: Connection | undefined;
  const beforeConnect = (connection: Connection): void => {
    opening = connection;
    if (options.encrypt === true) requireTls(connection);
    allowAddresses(connection);
    readExactly(parser, connection.config.options);
    keepShapes(connection);
  };
  const { run, close } = await closeOnError(
    () => opening?.close(),
    () => openSession(mssql, { ...configOf(options, folder), beforeConnect }, signal),
  );
  return { read: run, run, close };
}

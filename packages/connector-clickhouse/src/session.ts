import { addAbortSignal } from 'node:stream';
import { ClickHouseError, ClickHouseLogLevel, createClient } from '@clickhouse/client';
import type { Cell, DqError, Link } from '@dq/core';
import { type Advice, lostLink, readOptionFile, withAdvice } from '@dq/core/connector';
import { decodeRows, messageOf, present } from '@dq/core/support';
import type { Options } from './options.js';
import { linesOf } from './response.js';
import type { Settings } from './settings.js';

/** The longest wait that a timer takes. The client's default would end a query after 30 seconds. */
const noTimeLimit = 2 ** 31 - 1;

const advice: Advice = [
  [/AUTHENTICATION_FAILED|REQUIRED_PASSWORD/, 'Check the user and password.'],
  [/ECONNREFUSED|ENOTFOUND/, 'Check the host and port.'],
  [
    /^(self.signed certificate|unable to (verify|get local))/,
    'Name the certificate of its authority in ssl_ca.',
  ],
  [/EPROTO/, 'The port does not use TLS. Set ssl: false.'],
  [/^(The response was )?aborted|^socket hang up|ECONNRESET|EPIPE/, lostLink],
];

function explain(error: unknown): DqError {
  // The server repeats the statement, which may hold values of rows.
  const message = messageOf(error).replace(
    /[.:]? (In scope|In query|while executing|Expected one of:) .*/is,
    '',
  );
  const named =
    error instanceof ClickHouseError ? `${message.trim().replace(/\.$/, '')} (${error.type})` : message;
  return withAdvice(error, named, advice);
}

/** A client of one socket, which it opens for its first statement. Each statement is sent with `settings()`. */
export function createLink(options: Options, folder: string, settings: () => Settings): Link {
  const { host, port, ssl, database } = options;
  const authority = readOptionFile(folder, options.ssl_ca);
  const client = createClient({
    url: `${ssl ? 'https' : 'http'}://${host.includes(':') ? `[${host}]` : host}:${port}`,
    username: options.user,
    password: options.password,
    database,
    application: 'dq',
    tls: authority && { ca_cert: authority },
    request_timeout: noTimeLimit,
    max_open_connections: 1,
    log: { level: ClickHouseLogLevel.OFF },
  });

  const closing = new AbortController();
  const { signal } = closing;

  async function* run(query: string): AsyncGenerator<Buffer> {
    try {
      signal.throwIfAborted();
      const { stream, response_headers } = await client.exec({
        query,
        clickhouse_settings: settings(),
        abort_signal: signal,
      });
      const body = addAbortSignal(signal, stream);
      yield* linesOf(body, 'x-clickhouse-exception-tag' in response_headers);
    } catch (error) {
      signal.throwIfAborted();
      throw explain(error);
    }
  }

  return {
    // There are no transactions, and the server stops a statement whose socket closes.
    begin: async () => '',
    end: async () => {},
    cancel: async () => {},
    export: (statement) => run(`${statement}\nFORMAT TabSeparated`),
    async query(statement) {
      const batches: Cell[][][] = [];
      const lines = run(`${statement}\nFORMAT TabSeparatedWithNames`);
      for await (const batch of decodeRows(lines)) batches.push(batch);
      const [columns = [], ...rows] = batches.flat();
      return { columns: columns.map(present), rows };
    },
    close() {
      closing.abort();
      return client.close();
    },
  };
}

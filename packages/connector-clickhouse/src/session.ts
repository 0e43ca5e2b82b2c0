import { addAbortSignal } from 'node:stream';
import { ClickHouseError, ClickHouseLogLevel, createClient } from '@clickhouse/client';
import type { Cell, DqError, Session } from '@dq/core';
import { type Advice, lostLink, readOptionFile, withAdvice } from '@dq/core/connector';
import { decodeRows, messageOf, present } from '@dq/core/support';
import type { Options } from './options.js';
import { linesOf } from './response.js';
import type { Settings } from './settings.js';

export interface Client {
  session(settings: Settings): Session;
  close(): Promise<void>;
}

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

export function openClient(options: Options, folder: string): Client {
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
    // The runner limits its statements. A second limit could leave one side of a diff waiting for the other.
    max_open_connections: Infinity,
    log: { level: ClickHouseLogLevel.OFF },
  });

  async function* run(query: string, settings: Settings, signal: AbortSignal): AsyncGenerator<Buffer> {
    try {
      signal.throwIfAborted();
      const { stream, response_headers } = await client.exec({
        query,
        clickhouse_settings: settings,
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
    close: () => client.close(),
    session: (settings) => ({
      export: (statement, signal) => run(`${statement}\nFORMAT TabSeparated`, settings, signal),
      async query(statement, signal) {
        const batches: Cell[][][] = [];
        const lines = run(`${statement}\nFORMAT TabSeparatedWithNames`, settings, signal);
        for await (const batch of decodeRows(lines)) batches.push(batch);
        const [columns = [], ...rows] = batches.flat();
        return { columns: columns.map(present), rows };
      },
    }),
  };
}

import { connect as connectSocket, isIP, type Socket } from 'node:net';
import { Readable } from 'node:stream';
import { type Cell, DqError, type Link, type Rows } from '@dq/core';
import {
  type Advice,
  lostLink,
  noneToSpare,
  TableBusyError,
  waitAtMost,
  withAdvice,
} from '@dq/core/connector';
import { abortable, decodeRows, messageOf, present } from '@dq/core/support';
import type { Connection, FieldPacket, SslOptions } from 'mysql2';
import type { Options } from './options.js';
import { isLocal } from './tls.js';
import { createTranscoder, type Transcoder } from './transcoder.js';
import { columnType, fieldType } from './types.js';

/** mysql2's packet, which its types leave out. */
interface Packet {
  buffer: Buffer;
  offset: number;
  end: number;
  isEOF(): boolean;
}

/** Modes that change how literals, padding or zero dates read. */
const unwantedModes =
  /^(NO_BACKSLASH_ESCAPES|PAD_CHAR_TO_FULL_LENGTH|EMPTY_STRING_IS_NULL|ORACLE|NO_ZERO_\w+|TRADITIONAL)$/;

/** Warnings that mean a wrong value: a result past `max_allowed_packet`, a regex that gave up, a cut-off answer or list. */
const fatalWarnings = ['1301', '1139', '1931', '1260'];

const unfitDriver = 'This version of mysql2 reads rows in a way that dq does not know. Install mysql2 3.27.';
const maxCloseMs = 200;
const maxBufferedBytes = 1 << 20;
/** After this many reads below this size, each is followed by a pause, in which more bytes gather. */
const smallRead = { count: 64, bytes: 1 << 16 };

const advice: Advice = [
  [/ECONNREFUSED/, 'Check the host and port, and that the server runs.'],
  [/Too many connections|max_user_connections/, noneToSpare],
  [/Connection (lost|was killed)|in closed state|Server shutdown|ECONNRESET|EPIPE|read ETIMEDOUT/, lostLink],
  [/Table definition has changed/, 'It was truncated or altered while dq read it. Run again.'],
];

/** Takes a table's metadata lock, reads no row, and so takes no snapshot. The comments are MariaDB's and MySQL's. */
const locking = (read: string): string =>
  `/*M! SET STATEMENT lock_wait_timeout = 1 FOR */ SELECT /*+ SET_VAR(lock_wait_timeout = 1) */ 1 ${read} LIMIT 0`;

/** These messages of the driver name its own options. */
const reworded: Advice = [
  [
    /allowPublicKeyRetrieval/,
    'The server has no TLS to protect the password. Enable TLS, or set allow_public_key_retrieval.',
  ],
  [
    /enableCleartextPlugin/,
    'This account needs its password in clear text, which dq sends only over verified TLS. Set ssl_ca, or ssl_mode verify_identity.',
  ],
];

function explain(error: unknown): DqError {
  const message = messageOf(error);
  return withAdvice(error, reworded.find(([symptom]) => symptom.test(message))?.[1] ?? message, advice);
}

/** Runs a statement, taking its row packets before mysql2 parses them. */
function stream(
  connection: Connection,
  socket: Socket,
  statement: string,
  onFields: (fields: FieldPacket[]) => void,
) {
  const lines = new Readable({ highWaterMark: maxBufferedBytes, read: () => connection.resume() });
  const state = { lines, warnings: 0 };
  const fail = (error: unknown): void => void lines.destroy(explain(error));
  let transcoder: Transcoder | undefined;
  let fieldCount = 0;
  // A closed connection reports so before `query` returns.
  connection.once('error', fail);
  const query = connection.query(statement);
  const parseRow: unknown = Reflect.get(query, 'row');
  if (typeof parseRow !== 'function') throw new DqError(unfitDriver);
  // A step of mysql2's state machine returns the next step.
  const row = (packet: Packet): unknown => {
    if (packet.isEOF()) {
      state.warnings = packet.buffer.readUInt16LE(packet.offset + 1);
      return parseRow.call(query, packet, connection);
    }
    transcoder?.row(packet.buffer, packet.offset, packet.end);
    return row;
  };
  Reflect.set(query, 'row', row);
  // The server sends 16 kB at a time, and waking for each costs both ends more than the copying does.
  let smallReads = 0;
  let ended = false;
  const hasRoom = (): boolean => ended || lines.readableLength < lines.readableHighWaterMark;
  const pauseAfterSmallRead = ({ length }: Buffer): void => {
    if (length >= smallRead.bytes || ++smallReads < smallRead.count || socket.isPaused()) return;
    socket.pause();
    setTimeout(() => hasRoom() && socket.resume(), 1);
  };
  socket.on('data', pauseAfterSmallRead);
  query.on('error', fail);
  // The driver announces a row only if it has parsed one itself, which dq would then miss.
  query.on('result', () => fieldCount > 0 && fail(unfitDriver));
  query.on('fields', (fields: FieldPacket[] = []) => {
    if (transcoder) return fail('A statement may return only one set of rows');
    onFields(fields);
    fieldCount = fields.length;
    const types = fields.map((field) => columnType(fieldType(field)));
    transcoder = createTranscoder(types, (chunk) => void (lines.push(chunk) || connection.pause()));
  });
  query.on('end', () => {
    ended = true;
    socket.off('data', pauseAfterSmallRead);
    connection.off('error', fail);
    transcoder?.flush();
    lines.push(null);
    connection.resume();
  });
  return state;
}

export async function openLink(
  options: Options,
  ssl: SslOptions | undefined,
  writable: boolean,
  signal: AbortSignal,
): Promise<Link> {
  const { default: mysql } = await import('mysql2');
  const { host, port, user, database } = options;
  const socket = options.socket
    ? connectSocket(options.socket)
    : connectSocket({ host, port, noDelay: true });
  socket.setKeepAlive(true, 30_000);
  // mysql2 gives Node no name for an IP address, and Node would then expect a certificate for `localhost`.
  if (!options.socket && isIP(host)) Reflect.set(socket, '_host', host);
  const connection = mysql.createConnection({
    ...{ host, port, user, database, ssl },
    stream: socket,
    password: options.password ?? process.env.MYSQL_PWD,
    charset: 'utf8mb4_general_ci',
    flags: ['-LOCAL_FILES'],
    connectTimeout: options.connect_timeout,
    allowPublicKeyRetrieval: options.allow_public_key_retrieval ?? isLocal(options),
    enableCleartextPlugin: ssl?.rejectUnauthorized === true,
  });
  // A lost connection also fails the running statement, which is where it is reported.
  connection.on('error', () => {});

  async function* run(
    statement: string,
    onFields: (fields: FieldPacket[]) => void = () => {},
  ): AsyncGenerator<Buffer> {
    const running = stream(connection, socket, statement, onFields);
    yield* running.lines;
    if (running.warnings === 0 || statement === 'SHOW WARNINGS') return;
    const fatal = (await query('SHOW WARNINGS')).rows.find(([, code]) =>
      fatalWarnings.includes(present(code)),
    );
    if (fatal) throw new DqError(`The server gave an incomplete answer: ${fatal[2]}.`);
  }

  async function query(statement: string): Promise<Rows> {
    let fields: FieldPacket[] = [];
    const batches: Cell[][][] = [];
    const chunks = run(statement, (found) => {
      fields = found;
    });
    for await (const batch of decodeRows(chunks)) batches.push(batch);
    return { columns: fields.map(({ name }) => name), types: fields.map(fieldType), rows: batches.flat() };
  }

  async function prepare(): Promise<string> {
    await new Promise((resolve, reject) =>
      connection.connect((error) => (error ? reject(error) : resolve(null))),
    );
    const [mode, ...place] = (await query('SELECT @@sql_mode, @@hostname, @@port')).rows[0] ?? [];
    const modes = present(mode).split(',');
    // MySQL would answer from the catalogue's figures of up to a day ago, such as `auto_increment` and `update_time`.
    await query(`SET NAMES utf8mb4, sql_mode = '${modes.filter((mode) => !unwantedModes.test(mode))}', time_zone = '+00:00',
      sql_select_limit = 18446744073709551615, net_write_timeout = 86400, group_concat_max_len = 1073741824
      /*!80003 , information_schema_stats_expiry = 0 */`);
    return place.join(':');
  }
  const server = await abortable(prepare(), signal).catch((error: unknown) => {
    socket.destroy();
    throw signal.aborted ? error : explain(error);
  });

  /** After a failover, or behind a balancer, the same number is somebody else's session on another server. */
  const threadOf = (id: string): number | undefined =>
    id.endsWith(`@${server}`) ? Number.parseInt(id, 10) : undefined;

  let level: string | undefined;

  return {
    async begin(access, _, reads = []) {
      // Reads share a transaction, in which an old snapshot would miss the rows of a table swapped in since.
      const wanted = access === 'read' ? 'READ COMMITTED' : 'REPEATABLE READ';
      if (level !== wanted)
        await query(
          `SET SESSION TRANSACTION ISOLATION LEVEL ${wanted}, ${writable ? 'READ WRITE' : 'READ ONLY'}`,
        );
      level = wanted;
      await query(`START TRANSACTION ${access === 'write' ? 'READ WRITE' : 'READ ONLY'}`);
      try {
        for (const read of reads) await query(locking(read));
      } catch (error) {
        const busy = /Lock wait timeout|Deadlock found/.test(messageOf(error));
        throw busy ? new TableBusyError(messageOf(error), { cause: error }) : error;
      }
      return `${connection.threadId}@${server}`;
    },
    query,
    export: run,
    end: async (commit) => void (await query(commit ? 'COMMIT' : 'ROLLBACK')),
    async cancel(id) {
      const thread = threadOf(id);
      if (thread !== undefined) await query(`KILL ${thread}`);
    },
    async isWaiting(id) {
      const thread = threadOf(id);
      if (thread === undefined) return false;
      const waiting = `command = 'Sleep' OR state IN ('Sending to client', 'Writing to net')`;
      const found = await query(
        `SELECT 1 FROM information_schema.processlist WHERE id = ${thread} AND (${waiting})`,
      );
      return found.rows.length > 0;
    },
    async close() {
      await waitAtMost(maxCloseMs, new Promise((done) => connection.end(done)));
      socket.destroy();
    },
  };
}

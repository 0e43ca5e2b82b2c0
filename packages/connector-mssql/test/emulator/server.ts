import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { askForToken, done, encodeAnswer, errors, loginAck } from './tokens.js';

export const password = 'right-password';

/** Gives the tokens that answer a batch, or nothing to leave it running. */
export type Responder = (batch: string, database: string, socket: Socket) => Promise<Buffer | undefined>;

export interface Emulator {
  port: number;
  /** Each batch, and `ATTENTION` for each cancellation. */
  heard: string[];
  /** The database of each login. */
  logins: string[];
  /** Each Microsoft Entra token. */
  tokens: string[];
  stop(): Promise<void>;
}

const packet = { batch: 1, reply: 4, attention: 6, token: 8, login: 16, prelogin: 18 };

/** One option, ENCRYPTION, whose value says that there is none. */
const prelogin = Buffer.of(1, 0, 6, 0, 1, 0xff, 2);

export function send(socket: Socket, tokens: Buffer, last = true): void {
  for (let start = 0; start < tokens.length; start += 4000) {
    const body = tokens.subarray(start, start + 4000);
    const header = Buffer.of(packet.reply, last && start + 4000 >= tokens.length ? 1 : 0, 0, 0, 0, 0, 0, 0);
    header.writeUInt16BE(8 + body.length, 2);
    socket.write(Buffer.concat([header, body]));
  }
}

async function* messages(socket: Socket): AsyncGenerator<[number, Buffer]> {
  let pending = Buffer.alloc(0);
  let bodies: Buffer[] = [];
  for await (const chunk of socket) {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= 8 && pending.length >= pending.readUInt16BE(2)) {
      const whole = pending.subarray(0, pending.readUInt16BE(2));
      pending = pending.subarray(whole.length);
      bodies.push(whole.subarray(8));
      if (!(whole.readUInt8(1) & 1)) continue;
      yield [whole.readUInt8(0), Buffer.concat(bodies)];
      bodies = [];
    }
  }
}

function readLogin(body: Buffer): { accepted: boolean; hasUser: boolean; database: string } {
  const field = (at: number): Buffer =>
    body.subarray(body.readUInt16LE(at)).subarray(0, 2 * body.readUInt16LE(at + 2));
  const plain = field(44).map((byte) => ((byte ^ 0xa5) >> 4) | ((byte ^ 0xa5) << 4));
  return {
    accepted: Buffer.from(plain).toString('utf16le') === password,
    hasUser: field(40).length > 0,
    database: field(68).toString('utf16le'),
  };
}

/** Settings and transactions are acknowledged and have no effect, so nothing here undoes a write. */
function control(batch: string): Buffer | undefined {
  if (batch.endsWith('SELECT @@SPID'))
    return encodeAnswer({ columns: [{ name: '', type: 'INTEGER' }], rows: [['51']] });
  return /^(set |COMMIT$|IF @@TRANCOUNT > 0 ROLLBACK$)/.test(batch) ? done() : undefined;
}

/** A server that speaks enough of the TDS protocol for the real driver. */
export async function startEmulator(respond: Responder): Promise<Emulator> {
  const heard: string[] = [];
  const logins: string[] = [];
  const tokens: string[] = [];
  const sockets = new Set<Socket>();
  async function serve(socket: Socket): Promise<void> {
    let database = '';
    let running = false;
    for await (const [type, body] of messages(socket)) {
      if (type === packet.prelogin) send(socket, prelogin);
      if (type === packet.login) {
        const login = readLogin(body);
        database = login.database;
        logins.push(database);
        if (!login.hasUser) send(socket, askForToken('https://database.invalid/'));
        else send(socket, login.accepted ? loginAck : errors("Login failed for user 'dq'."));
      }
      if (type === packet.token) {
        tokens.push(body.toString('utf16le', 8));
        send(socket, loginAck);
      }
      if (type === packet.attention) {
        heard.push('ATTENTION');
        if (running) send(socket, done(2));
        send(socket, done(0x20));
      }
      if (type !== packet.batch) continue;
      const batch = body.toString('utf16le', body.readUInt32LE());
      heard.push(batch);
      const reply =
        control(batch) ??
        (await respond(batch, database, socket).catch(({ message }: Error) => errors(message)));
      running = !reply;
      if (reply) send(socket, reply);
    }
  }
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    serve(socket).catch(() => socket.destroy());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const address = server.address();
  return {
    port: typeof address === 'object' && address ? address.port : 0,
    heard,
    logins,
    tokens,
    async stop() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), 'close');
    },
  };
}

import { once } from 'node:events';
import { connect, createServer, type Server } from 'node:net';
import { Duplex } from 'node:stream';
import { type SecureContextOptions, TLSSocket } from 'node:tls';
import { send } from './server.js';

const preloginPacket = 18;
/** One option, ENCRYPTION, whose value says that it is on. */
const encryptionOn = Buffer.of(1, 0, 6, 0, 1, 0xff, 1);

/** Puts TLS in front of an emulator. As in TDS 7, the handshake travels inside PRELOGIN packets. */
export async function startTlsFront(port: number, identity: SecureContextOptions): Promise<Server> {
  const server = createServer({ noDelay: true }, (socket) => {
    let shaking = true;
    const wire = new Duplex({
      read() {},
      writev(chunks, next) {
        const bytes = Buffer.concat(chunks.map(({ chunk }) => chunk));
        if (shaking) send(socket, bytes);
        else socket.write(bytes);
        next();
      },
    });
    const clear = new TLSSocket(wire, { isServer: true, ...identity });
    const behind = connect({ port, host: '127.0.0.1', noDelay: true });
    clear.pipe(behind).pipe(clear);
    for (const stream of [socket, clear, behind]) stream.on('error', () => socket.destroy());
    socket.on('close', () => behind.destroy());
    socket.once('data', () => {
      send(socket, encryptionOn);
      socket.on('data', (bytes) => {
        shaking &&= bytes[0] === preloginPacket;
        wire.push(shaking ? bytes.subarray(8) : bytes);
      });
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return server;
}

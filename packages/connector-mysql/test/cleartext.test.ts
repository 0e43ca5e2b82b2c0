import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { TLSSocket } from 'node:tls';
import { inspect } from 'node:util';
import { certificateFor, lacksOpenssl, mysql } from '@dq/fixtures';
import { withDatabase } from '@dq/testkit';
import { describe, expect, it, onTestFinished } from 'vitest';

function packet(sequence: number, text: string): Buffer {
  return Buffer.concat([Buffer.of(text.length, 0, 0, sequence), Buffer.from(text, 'latin1')]);
}

/** Protocol 10, with the capabilities of 4.1, TLS and plugins. */
const greeting = `\x0a8.4.0\0\x01\0\0\0saltsalt\0\x09\x8a\x2d\x02\0\x08\0\x15${'\0'.repeat(10)}saltsaltsalt\0mysql_native_password\0`;
const tlsRequestBytes = 36;

/** A server that asks for the password in clear text, and then refuses it by name. */
async function serveAs(name: string) {
  const { folder, key, cert } = certificateFor(name);
  const passwords: string[] = [];
  function switchPlugin(socket: Socket, login: Buffer): void {
    socket.write(packet(login[3] + 1, '\xfemysql_clear_password\0'));
    socket.once('data', (reply) => {
      passwords.push(reply.toString('utf8', 4, reply.length - 1));
      socket.end(packet(reply[3] + 1, `\xff\x15\x04#28000Refused ${passwords.at(-1)}`));
    });
  }
  const server = createServer((socket) => {
    socket.on('error', () => {}).write(packet(0, greeting));
    socket.once('data', (first) => {
      if (first[0] + 4 !== tlsRequestBytes) return switchPlugin(socket, first);
      socket.pause().unshift(first.subarray(tlsRequestBytes));
      const secure = new TLSSocket(socket, { isServer: true, key, cert }).on('error', () => {});
      secure.once('data', (login) => switchPlugin(secure, login));
    });
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const place = { type: 'mysql', host: '127.0.0.1', port: server.address().port, user: 'u' };
  const failure = (options: object) =>
    withDatabase(
      mysql,
      { ...place, password_command: [process.execPath, '-p', "'can' + 'ary'"], ...options },
      async () => {},
    ).catch((error) => error);
  return { passwords, failure, ssl_ca: join(folder, 'cert') };
}

describe.skipIf(lacksOpenssl())('a password in clear text', () => {
  it.each(['verify_ca', 'verify_identity'])(
    'sends the password with %s, and never shows it',
    async (ssl_mode) => {
      const { passwords, failure, ssl_ca } = await serveAs('IP:127.0.0.1');
      const error = await failure({ ssl_mode, ssl_ca });
      expect(passwords).toEqual(['canary']);
      expect(error.message).toContain('Refused ***');
      expect(inspect(error)).not.toContain('canary');
    },
  );

  it.each([undefined, 'disabled', 'preferred', 'required'])(
    'keeps it back with ssl_mode %s',
    async (ssl_mode) => {
      const { passwords, failure } = await serveAs('IP:127.0.0.1');
      expect((await failure({ ssl_mode })).message).toContain('only over verified TLS');
      expect(passwords).toEqual([]);
    },
  );

  it('keeps it back from a server whose certificate is for another host', async () => {
    const { passwords, failure, ssl_ca } = await serveAs('DNS:localhost');
    expect((await failure({ ssl_mode: 'verify_identity', ssl_ca })).message).toContain('does not match');
    expect(passwords).toEqual([]);
  });
});

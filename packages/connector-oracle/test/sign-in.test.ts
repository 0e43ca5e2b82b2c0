import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import connector from '@dq/connector-oracle';
import { certificateFor, folderWith, lacksOpenssl } from '@dq/fixtures';
import { withDatabase } from '@dq/testkit';
import { describe, expect, it, onTestFinished } from 'vitest';
import { configOf } from '../src/config.js';

const tokenUntil = (exp: number): string =>
  `e30.${Buffer.from(JSON.stringify({ exp })).toString('base64url')}.c2ln`;
const access_token = tokenUntil(2 ** 33);

/** A listener that wants a client's certificate, and hangs up once it is asked for a service. */
async function listen() {
  const { folder, key, cert } = certificateFor('IP:127.0.0.1', 'reader');
  writeFileSync(join(folder, 'ewallet.pem'), Buffer.concat([key, cert]));
  const clients: string[] = [];
  const server = createServer({ key, cert, ca: cert, requestCert: true }, (socket) => {
    socket.on('error', () => {});
    socket.once('data', () => {
      clients.push(socket.getPeerCertificate().subject.CN);
      socket.end();
    });
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const place = {
    type: 'oracle',
    host: '127.0.0.1',
    port: server.address().port,
    sid: 'XE',
    wallet_location: folder,
  };
  const attempt = (options: object) =>
    withDatabase({ plugins: [connector] }, { ...place, ...options }, async () => {});
  return { clients, attempt, folder };
}

describe.skipIf(lacksOpenssl())('the real driver, without a password', () => {
  it.each([
    ['a wallet', () => ({})],
    ['an OAuth token', () => ({ access_token })],
    ['an IAM token', (folder) => ({ access_token, private_key_path: join(folder, 'key') })],
  ])('reaches the listener over TLS with %s', async (_, options) => {
    const { clients, attempt, folder } = await listen();
    await expect(attempt(options(folder))).rejects.toThrow(/The connection was lost/);
    expect(clients).toEqual(['reader']);
  });

  it('explains an expired token', async () => {
    const { attempt } = await listen();
    await expect(attempt({ access_token: tokenUntil(1) })).rejects.toThrow(/expired. Get a new access_token/);
  });

  it('explains a wallet that is not PEM', async () => {
    const { attempt } = await listen();
    await expect(attempt({ wallet_location: folderWith({ 'cwallet.sso': '' }) })).rejects.toThrow(
      /Export the wallet as PEM/,
    );
  });
});

describe('options', () => {
  it('hand the driver a token with its key', () => {
    const options = connector.options.parse({ sid: 'XE', access_token, private_key_path: 'key.pem' });
    expect(configOf(options, folderWith({ 'key.pem': 'a\r\nb' }))).toMatchObject({
      externalAuth: true,
      accessToken: { token: access_token, privateKey: 'a\nb' },
    });
  });

  it.each([
    [{}, /Give user and password/],
    [{ user: 'u' }, /Give user and password/],
    [{ user: 'u', password: 'p', access_token }, /Give user and password/],
    [{ access_token: 'a.b.c' }, /JSON Web Token/],
    [{ access_token, protocol: 'tcp' }, /only over TLS/],
    [{ access_token, connect_string: 'db/sales' }, /only over TLS/],
    [{ access_token, connect_string: '(ADDRESS=(PROTOCOL=tcps))(ADDRESS=(PROTOCOL=TCP))' }, /only over TLS/],
  ])('refuse %j', (given, message) => {
    expect(() => connector.options.parse({ sid: 'XE', ...given })).toThrow(message);
  });
});

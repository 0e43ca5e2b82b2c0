import { isIP } from 'node:net';
import { checkServerIdentity, type TLSSocket } from 'node:tls';
import { DqError } from '@dq/core';
import { present } from '@dq/core/support';
import type { Connection } from 'tedious';

/** tedious would send the login in the clear to a server that says it has no encryption. */
export function requireTls(connection: Connection): void {
  const sendLogin = connection.sendLogin7Packet.bind(connection);
  let encrypted = false;
  connection.on('secure', () => {
    encrypted = true;
  });
  connection.sendLogin7Packet = () => {
    if (!encrypted)
      throw new DqError('The server offers no encryption. To do without, set encrypt to false.');
    // A redirection or a retry logs in again, on a new socket.
    encrypted = false;
    sendLogin();
  };
}

/** Node has checked the chain, and only if that held, compared the certificate with `localhost`. */
function verify(socket: TLSSocket, address: string): void {
  const fault = String(socket.authorizationError);
  if (!socket.authorized && fault !== 'ERR_TLS_CERT_ALTNAME_INVALID')
    throw new Error(`The certificate is not trusted: ${fault.toLowerCase().replaceAll('_', ' ')}`);
  const mismatch = checkServerIdentity(address, socket.getPeerCertificate());
  if (mismatch) throw mismatch;
}

/**
 * tedious sends an IP address as the TLS server name, which new versions of Node refuse. For an address, this sends
 * no name, and checks the certificate itself before the login goes out.
 */
export function allowAddresses(connection: Connection): void {
  const sendPreLogin = connection.sendPreLogin.bind(connection);
  connection.sendPreLogin = () => {
    // Each socket has its own.
    const { messageIo } = connection;
    const startTls = messageIo.startTls.bind(messageIo);
    messageIo.startTls = async (credentials, host, trustsAny) => {
      if (!isIP(host)) return startTls(credentials, host, trustsAny);
      await startTls(credentials, '', true);
      if (!trustsAny) verify(present(messageIo.securePair).cleartext, host);
    };
    sendPreLogin();
  };
}

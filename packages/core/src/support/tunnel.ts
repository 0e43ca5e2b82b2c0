import { checkServerIdentity, type PeerCertificate } from 'node:tls';
import { HttpsProxyAgent } from 'https-proxy-agent';

type Connect = HttpsProxyAgent<string>['connect'];

/** For a server that is named by its address, the library would check the certificate against `localhost`. */
export class TunnelAgent extends HttpsProxyAgent<string> {
  override connect(...[request, options]: Parameters<Connect>): ReturnType<Connect> {
    const check = (name: string, certificate: PeerCertificate): Error | undefined =>
      checkServerIdentity(options.host ?? name, certificate);
    return super.connect(
      request,
      options.secureEndpoint ? { ...options, checkServerIdentity: check } : options,
    );
  }
}

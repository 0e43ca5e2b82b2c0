import { checkServerIdentity, type PeerCertificate } from 'node:tls';
import { HttpsProxyAgent } from 'https-proxy-agent';

type Connect = HttpsProxyAgent<string>['connect'];

/** Reaches https servers through a proxy. */
export class TunnelAgent extends HttpsProxyAgent<string> {
  /** The library guesses this from the stack, and then cannot find an idle tunnel again. */
  override isSecureEndpoint(): boolean {
    return true;
  }

  /** For a server that is named by its address, the library would check the certificate against `localhost`. */
  override connect(...[request, options]: Parameters<Connect>): ReturnType<Connect> {
    const check = (name: string, certificate: PeerCertificate): Error | undefined =>
      checkServerIdentity(options.host ?? name, certificate);
    return super.connect(
      request,
      options.secureEndpoint ? { ...options, checkServerIdentity: check } : options,
    );
  }
}

import { DqError } from '@dq/core';
import { linkedController, proxyAgent, proxyFor } from '@dq/core/support';
import { NodeHttpHandler } from '@smithy/node-http-handler';

type Handle = NodeHttpHandler['handle'];

const proxyWantsPassword = 407;

/** Chooses the proxy for each request, because the SDK hands this on to its clients for STS and SSO. */
export class ProxyingHandler extends NodeHttpHandler {
  private readonly proxied = new Map<string, Promise<NodeHttpHandler>>();

  private readonly closing = linkedController();

  private through(proxy: URL, url: URL): Promise<NodeHttpHandler> {
    const create = async (): Promise<NodeHttpHandler> => {
      const agent = await proxyAgent(proxy, url, { keepAlive: true, signal: this.closing.signal });
      return new NodeHttpHandler({ httpAgent: agent, httpsAgent: agent });
    };
    const handler = this.proxied.get(url.protocol) ?? create();
    this.proxied.set(url.protocol, handler);
    return handler;
  }

  override async handle(...[request, options]: Parameters<Handle>): ReturnType<Handle> {
    const url = new URL(`${request.protocol}//${request.hostname}${request.port ? `:${request.port}` : ''}`);
    const proxy = await proxyFor(url);
    if (!proxy) return super.handle(request, options);
    const answer = await (await this.through(proxy, url)).handle(request, options);
    if (answer.response.statusCode !== proxyWantsPassword) return answer;
    answer.response.body?.destroy();
    throw new DqError(`The proxy ${proxy.host} wants a user and a password. Put the right ones in its URL.`);
  }

  override destroy(): void {
    super.destroy();
    this.closing.abort();
  }
}

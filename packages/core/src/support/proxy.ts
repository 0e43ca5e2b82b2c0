import type { Agent } from 'node:http';
import { isSafeEndpoint } from '../suite/endpoint.js';
import { DqError } from './errors.js';

const variable = (name: string): string =>
  (process.env[name.toLowerCase()] || process.env[name] || '').trim();

async function isInRange(host: string, range: string): Promise<boolean> {
  const { BlockList, isIP } = await import('node:net');
  const [address = '', bits] = range.split('/');
  const version = isIP(host);
  const prefix = Number(bits);
  if (version === 0 || isIP(address) !== version || !(prefix <= (version === 4 ? 32 : 128))) return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const list = new BlockList();
  list.addSubnet(address, prefix, family);
  return list.check(host, family);
}

/** Reads `NO_PROXY` as curl does: a name stands for its subdomains too. Node's libraries take it for one host. */
async function isExempt(url: URL): Promise<boolean> {
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  for (const entry of variable('NO_PROXY')
    .toLowerCase()
    .split(/[\s,]+/)) {
    if (entry === '*' || (/\/\d+$/.test(entry) && (await isInRange(host, entry)))) return true;
    const name = entry.replace(/^\*?\./, '');
    const spellings = [host, url.hostname, `${url.hostname}:${port}`];
    if (name && spellings.some((each) => each === name || each.endsWith(`.${name}`))) return true;
  }
  return false;
}

/** The proxy that `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` choose for a URL. It may hold a password. */
export async function proxyFor(url: URL): Promise<URL | undefined> {
  const isPlain = url.protocol === 'http:';
  const name = isPlain ? 'HTTP_PROXY' : 'HTTPS_PROXY';
  const written = variable(name);
  // Credentials go without TLS to this machine only, so they must not leave it.
  if (!written || (isPlain && isSafeEndpoint(url.origin)) || (await isExempt(url))) return undefined;
  const proxy = written.includes('://') ? written : `http://${written}`;
  if (/^https?:/i.test(proxy) && URL.canParse(proxy)) return new URL(proxy);
  throw new DqError(`${name} must be a URL such as http://proxy.example.com:3128.`);
}

/** An agent that reaches URLs with the protocol of `url` through `proxy`. `signal` also ends a tunnel that is not yet open. */
export async function proxyAgent(
  proxy: URL,
  url: URL,
  options: { keepAlive?: boolean; signal: AbortSignal },
): Promise<Agent> {
  if (url.protocol === 'http:') return new (await import('http-proxy-agent')).HttpProxyAgent(proxy, options);
  return new (await import('./tunnel.js')).TunnelAgent(proxy, options);
}

import { useRefusingProxy } from '@dq/warehouses';
import { expect, it } from 'vitest';
import { options } from '../src/options.js';
import { post } from '../src/post.js';
import { listen } from './listen.js';

/** The server speaks no TLS, so a direct post fails in its own way. */
async function failureOf() {
  const url = (await listen()).url.replace('http:', 'https:');
  const sending = post({}, options.parse({ url, retries: 0 }), new AbortController().signal);
  return { host: new URL(url).host, message: await sending.catch(String) };
}

it('goes through HTTPS_PROXY, and keeps its password', async () => {
  const tunnels = await useRefusingProxy();
  const { host, message } = await failureOf();
  expect(tunnels).toEqual([`dq:canary@${host}`]);
  expect(message).toMatch(/through the proxy .* answered 407/);
  expect(message).not.toContain('canary');
});

it('goes straight to a host in NO_PROXY', async () => {
  const tunnels = await useRefusingProxy('127.0.0.1');
  expect((await failureOf()).message).toMatch(/could not be reached \(EPROTO\)/);
  expect(tunnels).toEqual([]);
});

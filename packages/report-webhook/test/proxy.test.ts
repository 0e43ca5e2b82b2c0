import { certificateFor, dq, folderWith, lacksOpenssl } from '@dq/fixtures';
import { proxyTo, useProxy } from '@dq/warehouses';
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
  const tunnels = await useProxy();
  const { host, message } = await failureOf();
  expect(tunnels).toEqual([`dq:canary@${host}`]);
  expect(message).toMatch(/through the proxy .* answered 407/);
  expect(message).not.toContain('canary');
});

it('goes straight to a host in NO_PROXY', async () => {
  const tunnels = await useProxy({ exempt: '127.0.0.1' });
  expect((await failureOf()).message).toMatch(/could not be reached \(EPROTO\)/);
  expect(tunnels).toEqual([]);
});

it.skipIf(lacksOpenssl())(
  'posts through a tunnel to a server whose certificate names its address',
  async () => {
    const checks = [{ type: 'row_count', min: 1 }];
    const suite = {
      connections: { a: 'a.csv' },
      tables: [{ checks }],
      reports: [{ type: 'webhook', url: '${HOOK}', retries: 0 }],
    };
    const folder = folderWith({ 'a.csv': 'id\n1\n', 'dq.yaml': suite });
    const { folder: trusted, ...tls } = certificateFor('IP:127.0.0.1');
    const { endpoint, seen } = await proxyTo('', () => ({ status: 200 }), tls);
    const tunnels = await useProxy({ opens: true });
    const { code } = await dq(['run'], folder, { HOOK: endpoint, NODE_EXTRA_CA_CERTS: `${trusted}/cert` });
    expect([code, tunnels.length, JSON.parse(seen[0].body).exit_code]).toEqual([0, 1, 0]);
  },
);

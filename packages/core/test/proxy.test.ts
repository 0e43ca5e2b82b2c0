import { proxyFor } from '@dq/core/support';
import { afterEach, expect, it, vi } from 'vitest';

afterEach(() => vi.unstubAllEnvs());

function choose(url, variables) {
  for (const name of ['https_proxy', 'http_proxy', 'no_proxy']) vi.stubEnv(name, undefined);
  const all = {
    HTTPS_PROXY: 'secure.invalid:1',
    HTTP_PROXY: 'http://plain.invalid',
    NO_PROXY: '',
    ...variables,
  };
  for (const [name, value] of Object.entries(all)) vi.stubEnv(name, value);
  return proxyFor(new URL(url));
}

it.each([
  ['https://a.example.com', '', 'secure.invalid:1'],
  ['http://a.example.com', '', 'plain.invalid'],
  ['http://127.0.0.1:9000/path', '', undefined],
  ['https://a.example.com', '*', undefined],
  ['https://a.example.com', 'other.org, Example.com', undefined],
  ['https://a.example.com', '.example.com', undefined],
  ['https://a.example.com', '*.example.com', undefined],
  ['https://a.example.com', 'ample.com,', 'secure.invalid:1'],
  ['https://a.example.com', 'example.com:443', undefined],
  ['https://a.example.com', 'example.com:8443', 'secure.invalid:1'],
  ['https://10.1.2.3', '10.0.0.0/8', undefined],
  ['https://11.1.2.3', '10.0.0.0/8,11.0.0.0/99', 'secure.invalid:1'],
  ['https://[::1]:8443', '::1', undefined],
])('sends %s, with NO_PROXY=%s, through %s', async (url, NO_PROXY, host) =>
  expect((await choose(url, { NO_PROXY }))?.host).toBe(host),
);

it('refuses a proxy of another kind, without quoting it', () =>
  expect(choose('https://a.example.com', { HTTPS_PROXY: 'socks5://u:canary@p.invalid' })).rejects.toThrow(
    /^HTTPS_PROXY must be a URL such as [^@]*$/,
  ));

import type { Agent, IncomingMessage } from 'node:http';
import { unescape as unescapeUrl } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import { DqError } from '@dq/core';
import { abortable, linkedController, plural, proxyAgent, proxyFor } from '@dq/core/support';
import type { Options } from './options.js';

const firstWait = 500;
const maxWait = 30_000;

interface Failure {
  reason: string;
  retry: boolean;
  /** In milliseconds, where the server asked for it. */
  wait?: number;
}

/** A password in the URL becomes a header, so that no error can quote it. */
function address({ url: written, headers }: Options): { url: URL; headers: Headers } {
  const url = new URL(written);
  const all = new Headers({ 'content-type': 'application/json; charset=utf-8', 'user-agent': 'dq' });
  if (url.username || url.password) {
    all.set(
      'authorization',
      `Basic ${Buffer.from(unescapeUrl(`${url.username}:${url.password}`)).toString('base64')}`,
    );
    url.username = '';
    url.password = '';
  }
  for (const [name, value] of Object.entries(headers)) all.set(name, value);
  return { url, headers: all };
}

function retryAfter(header: string | undefined): number | undefined {
  const wait = /^\d+$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

async function startOf(response: IncomingMessage): Promise<string> {
  for await (const chunk of response) return chunk.toString('utf8', 0, 300);
  return '';
}

function fixFor(status: number): string {
  if (status === 407) return "Put the right user and password in the proxy's URL";
  return status < 400 ? 'Give the URL that it redirects to' : 'Check the url and headers';
}

async function judge(response: IncomingMessage): Promise<Failure | undefined> {
  const text = await startOf(response).catch(() => '');
  // The older Teams connectors answer 200, and tell of a refusal in the body.
  const relayed = /Microsoft Teams endpoint returned HTTP error (\d{3})/.exec(text)?.[1];
  const status = relayed ? Number(relayed) : (response.statusCode ?? 0);
  if (status >= 200 && status < 300) return undefined;
  const retry = status === 408 || status === 429 || status >= 500;
  // Slack names the cause in a word or two. Any other body might repeat the URL, which is a secret.
  const cause = /^[a-z]+(_[a-z]+)+$/.test(text) ? ` (${text})` : '';
  return {
    reason: `answered ${status}${cause}${retry ? '' : `. ${fixFor(status)}`}`,
    retry,
    wait: retryAfter(response.headers['retry-after']),
  };
}

/** Node's `fetch` cannot be given a proxy. */
async function send(
  body: string,
  options: Options,
  agent: Agent | false,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const { url, headers } = address(options);
  const { request } = url.protocol === 'https:' ? await import('node:https') : await import('node:http');
  return new Promise((resolve, reject) => {
    const settings = { method: 'POST', headers: Object.fromEntries(headers), agent, signal };
    request(url, settings, resolve).on('error', reject).end(body);
  });
}

async function attempt(
  body: string,
  options: Options,
  proxy: URL | undefined,
  parent: AbortSignal,
): Promise<Failure | undefined> {
  const controller = linkedController(parent);
  const { signal } = controller;
  const agent = proxy ? await proxyAgent(proxy, new URL(options.url), { signal }) : false;
  const timer = setTimeout(() => controller.abort(), options.timeout);
  try {
    return await judge(await abortable(send(body, options, agent, signal), signal));
  } catch (error) {
    parent.throwIfAborted();
    if (controller.signal.aborted)
      return { reason: `did not answer within ${options.timeout / 1000} s`, retry: true };
    const code = error instanceof Error && 'code' in error ? ` (${error.code})` : '';
    return { reason: `could not be reached${code}`, retry: true };
  } finally {
    clearTimeout(timer);
    controller.release();
  }
}

/** Posts JSON, and tries again after a failure that may pass. An error names the host, never the rest of the URL. */
export async function post(payload: object, options: Options, signal: AbortSignal): Promise<void> {
  const body = JSON.stringify(payload);
  const url = new URL(options.url);
  const proxy = await proxyFor(url);
  const route = proxy ? `, through the proxy ${proxy.host},` : '';
  for (let tries = 1; ; tries++) {
    const failure = await attempt(body, options, proxy, signal);
    if (!failure) return;
    if (!failure.retry || tries > options.retries) {
      const count = tries > 1 ? ` Gave up after ${plural(tries, 'try', 'tries')}.` : '';
      throw new DqError(`${url.host}${route} ${failure.reason}.${count}`);
    }
    await sleep(Math.min(failure.wait ?? firstWait * 2 ** (tries - 1), maxWait), undefined, { signal });
  }
}

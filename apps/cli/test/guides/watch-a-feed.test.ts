import { once } from 'node:events';
import { appendFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { folderWith, followGuide, repository } from '@dq/fixtures';
import { expect, it, onTestFinished } from 'vitest';

const page = 'docs/guides/watch-a-feed.md';
const usual = { FR: 120, DE: 90, PT: 15 };
/** Days count from 1 March 2026. */
const [firstDay, lateDay, doubledFrom, lastDay] = [-35, 2, 3, 5];

/** A country's orders of one day, with quiet weekends and a little noise. */
function ordersOf(country: string, day: number): string {
  const date = new Date(Date.UTC(2026, 2, day));
  const weekend = [0, 6].includes(date.getUTCDay()) ? 0.6 : 1;
  const growth = country === 'FR' && day >= doubledFrom ? 2 : 1;
  const noise = 1 + 0.03 * Math.sin(day * day + usual[country]);
  const count = Math.round(usual[country] * weekend * growth * noise);
  return `${date.toISOString().slice(0, 10)} 12:00:00,${country},9.50\n`.repeat(count);
}

function feed(): string {
  let text = 'created_at,country,amount\n';
  for (let day = firstDay; day <= lastDay; day++)
    for (const country of Object.keys(usual))
      if (country !== 'PT' || day !== lateDay) text += ordersOf(country, day);
  return text;
}

/** Stands for Slack. It keeps each message without its scope. */
async function channel(): Promise<{ url: string; messages: string[] }> {
  const messages: string[] = [];
  const server = createServer(async (request, response) => {
    const { blocks } = await json(request);
    const lines = blocks.flatMap(({ text }) => text?.text ?? []);
    messages.push(lines.filter((line) => !line.startsWith('Scope:')).join('\n'));
    response.end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, messages };
}

it('watches a feed as the guide says', async () => {
  const { url, messages } = await channel();
  const cwd = folderWith({ 'orders.csv': feed() });
  const loadLateRows = () => appendFileSync(join(cwd, 'orders.csv'), ordersOf('PT', lateDay));
  await followGuide(page, {
    cwd,
    env: { SLACK_WEBHOOK: url },
    before: { 'dq run --task-ts 2026-03-03 >': loadLateRows },
  });
  const shown = [...readFileSync(join(repository, page), 'utf8').matchAll(/^```text\n(.*?)\n```/gms)];
  expect(messages.slice(0, 2)).toEqual(shown.map(([, message]) => message));
  expect(messages.map((message) => /^(NEW FAIL|RECOVERED)/m.exec(message)?.[0])).toEqual([
    'NEW FAIL',
    'RECOVERED',
    'NEW FAIL',
    'RECOVERED',
  ]);
});

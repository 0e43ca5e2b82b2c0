import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

type Reply = [status: number, body?: string] | 'silence';

/** A loopback server that gives these replies in turn, and then 200. */
export async function listen(...replies: Reply[]) {
  const requests: { body: string; headers: IncomingHttpHeaders }[] = [];
  const server = createServer(async (request, response) => {
    requests.push({ body: await text(request), headers: request.headers });
    const reply = replies.shift() ?? [200];
    if (reply !== 'silence')
      response.writeHead(reply[0], { 'retry-after': '0', location: '/elsewhere' }).end(reply[1]);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const address = server.address();
  return {
    requests,
    url: `http://127.0.0.1:${typeof address === 'object' ? address?.port : ''}/hooks/canary-path`,
  };
}

import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Speed {
  /** Each way. */
  bytesPerSecond: number;
  roundTripMs: number;
  /** Unless this is set, all connections share the speed. */
  perConnection?: boolean;
}

const slowLink: Speed = { bytesPerSecond: 50e6 / 8, roundTripMs: 20 };
/** Reading a little ahead keeps the link full although timers fire late. */
const readAheadMs = 20;

/** A loopback proxy of limited speed. */
export interface Link {
  /** The same URL, by way of the link. */
  route(url: string): string;
  /** Bytes carried so far, in both directions. */
  bytes(): number;
  close(): void;
}

interface Direction {
  busyUntil: number;
  speed: Speed;
  count(bytes: number): void;
}

async function sleepUntil(time: number): Promise<void> {
  const wait = time - performance.now();
  if (wait > 0) await sleep(wait);
}

async function carry(from: Socket, to: Socket, direction: Direction): Promise<void> {
  const { bytesPerSecond, roundTripMs } = direction.speed;
  let delivered: Promise<unknown> = Promise.resolve();
  for await (const chunk of from.iterator({ destroyOnReturn: false })) {
    direction.count(chunk.length);
    direction.busyUntil =
      Math.max(direction.busyUntil, performance.now()) + (chunk.length * 1000) / bytesPerSecond;
    const arrival = direction.busyUntil + roundTripMs / 2;
    delivered = delivered.then(() => sleepUntil(arrival)).then(() => to.write(chunk));
    await sleepUntil(direction.busyUntil - readAheadMs);
    if (to.writableNeedDrain) await once(to, 'drain');
  }
  await delivered;
  to.end();
}

export async function openLink(serverUrl: string, speed: Speed = slowLink): Promise<Link> {
  const { hostname, port } = new URL(serverUrl);
  if (!port) throw new Error('The slow link needs a port in the URL of the server.');
  let carried = 0;
  const count = (bytes: number): void => {
    carried += bytes;
  };
  const directions = (): Record<'up' | 'down', Direction> => ({
    up: { busyUntil: 0, speed, count },
    down: { busyUntil: 0, speed, count },
  });
  const shared = directions();
  const socketOptions = { noDelay: true, allowHalfOpen: true };
  const proxy = createServer(socketOptions, (client) => {
    const server = connect({ ...socketOptions, host: hostname, port: Number(port) });
    const drop = (): void => {
      client.destroy();
      server.destroy();
    };
    client.on('error', drop);
    server.on('error', drop);
    const { up, down } = speed.perConnection ? directions() : shared;
    Promise.all([carry(client, server, up), carry(server, client, down)]).catch(drop);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const address = proxy.address();
  if (address === null || typeof address === 'string') throw new Error('The slow link got no port.');
  return {
    route: (url) => Object.assign(new URL(url), { host: `127.0.0.1:${address.port}` }).href,
    bytes: () => carried,
    close: () => void proxy.close(),
  };
}

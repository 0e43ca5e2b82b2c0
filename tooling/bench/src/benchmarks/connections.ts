import type { Benchmark, Contender } from '../benchmark.js';
import { orders } from '../data/orders.js';
import type { Speed } from '../link.js';
import { dqDiff, onlyChanged } from '../tools/dq.js';

const eachConnection: Speed = { bytesPerSecond: 20e6, roundTripMs: 0, perConnection: true };

const overConnections = (connections: number, speedup: number): Benchmark => ({
  name: `connections-${connections}`,
  about: `a stream over ${connections} connections of 20 MB/s to each PostgreSQL server, beside one over 1`,
  rows: 2_000_000,
  target: { speedup, megabytes: 400 },
  async prepare(bench) {
    const { rows } = bench;
    // Each side has a link of its own, so dq takes them for two servers.
    const urlOf = async (database: string): Promise<string> => {
      const url = await bench.postgres(database, [orders(rows, 'orders_streamed')]);
      return (await bench.throttle(url, eachConnection)).route(url);
    };
    const args = [await urlOf('source'), await urlOf('target'), '--table', 'orders_streamed'];
    const over = (count: number): Contender => ({
      ...dqDiff([...args, '--strategy', 'stream', '--max-connections', String(count)], onlyChanged(rows, 0)),
      label: `dq over ${count}`,
      rows,
    });
    return { dq: over(connections), peer: over(1) };
  },
});

export const benchmarks: Benchmark[] = [overConnections(4, 3), overConnections(8, 5)];

import type { Benchmark, Contender, Workbench } from '../benchmark.js';
import { dataFile } from '../data/files.js';
import { badEmailEvery, countries, nullEmailEvery, orderRows, orders, statuses } from '../data/orders.js';
import { type Check, dqRun, greatExpectations, type Suite, soda, writeSuite } from '../tools/suite.js';

const nineteenChecks = (rows: number): Check[] => [
  { type: 'row_count', min: rows, max: rows },
  { type: 'unique', columns: ['id'] },
  ...orders(rows)
    .columns.filter(({ name }) => name !== 'note')
    .map(({ name }): Check => ({ type: 'not_null', columns: [name] })),
  { type: 'between', columns: ['amount'], min: 0, max: 1000 },
  { type: 'between', columns: ['quantity'], min: 1, max: 20 },
  { type: 'between', columns: ['customer_id'], min: 1, max: 500_000 },
  { type: 'one_of', columns: ['status'], values: statuses },
  { type: 'one_of', columns: ['country'], values: countries },
  { type: 'mean', columns: ['amount'], min: 450, max: 550 },
  { type: 'length', columns: ['note'], max: 64 },
  { type: 'matches', columns: ['email'], pattern: '^[^@ ]+@[^@ ]+[.][a-z]+$' },
];

interface Store {
  name: string;
  title: string;
  speedup: number;
  connection(workbench: Workbench): Promise<string>;
}

const stores: Store[] = [
  {
    name: 'postgres',
    title: 'PostgreSQL',
    speedup: 2.5,
    connection: (bench) => bench.postgres('source', [orders(bench.rows)]),
  },
  {
    name: 'parquet',
    title: 'Parquet',
    speedup: 2,
    connection: (bench) => dataFile(orders(bench.rows), 'parquet'),
  },
  {
    name: 'csv',
    title: 'CSV',
    speedup: 2,
    connection: (bench) => dataFile(orders(bench.rows), 'csv'),
  },
];

const peers: [string, string, (suite: Suite) => Contender][] = [
  ['soda', 'Soda Core', soda],
  ['gx', 'Great Expectations', greatExpectations],
];

export const benchmarks: Benchmark[] = stores.flatMap((store) =>
  peers.map(([peerName, peerTitle, peer]) => ({
    name: `checks-${store.name}-${peerName}`,
    about: `19 checks on ${store.title}, beside ${peerTitle}`,
    rows: orderRows,
    target: { speedup: store.speedup },
    async prepare(workbench) {
      const { rows } = workbench;
      const checks = nineteenChecks(rows);
      const path = writeSuite(workbench, await store.connection(workbench), 'orders', checks);
      const failures = {
        'not_null:email': Math.floor(rows / nullEmailEvery),
        'matches:email': Math.ceil(rows / badEmailEvery),
      };
      const suite = { path, checks, failures };
      return { dq: dqRun(suite), peer: peer(suite) };
    },
  })),
);

import assert from 'node:assert/strict';
import { createReadStream, createWriteStream, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { Benchmark, Contender, Workbench } from '../benchmark.js';
import { dataFile } from '../data/files.js';
import { statuses } from '../data/orders.js';
import { saleRows, sales } from '../data/sales.js';
import { wide } from '../data/shapes.js';
import type { Table } from '../data/table.js';
import { dq, dqDiff, onlyChanged } from '../tools/dq.js';
import { type Check, dataframely, dqRun, type Suite, soda, writeSuite } from '../tools/suite.js';

const elevenChecks = (rows: number): Check[] => [
  { type: 'row_count', min: rows, max: rows },
  { type: 'unique', columns: ['id'] },
  ...['id', 'customer_id', 'email', 'created_at'].map(
    (name): Check => ({ type: 'not_null', columns: [name] }),
  ),
  { type: 'between', columns: ['amount'], min: 0, max: 1000 },
  { type: 'one_of', columns: ['status'], values: statuses },
  { type: 'mean', columns: ['amount'], min: 300, max: 700 },
  { type: 'length', columns: ['note'], max: 64 },
  { type: 'matches', columns: ['email'], pattern: '^[^@ ]+@[^@ ]+[.][a-z]+$' },
];

/** Every note needs quotes, and one in ten has two lines. */
function quotedSales(rows: number): Table {
  const table = sales(rows);
  const value = `'a "note", ' || if(i % 10 = 0, chr(10), '') || md5(i::VARCHAR)[:16]`;
  return {
    ...table,
    columns: table.columns.map((each) => (each.name === 'note' ? { ...each, value } : each)),
  };
}

async function gzipped({ rows, folder }: Workbench): Promise<string> {
  const path = join(folder, 'sales.csv.gz');
  const plain = await dataFile(sales(rows), 'csv');
  await pipeline(createReadStream(plain), createGzip({ level: 1 }), createWriteStream(path));
  return path;
}

const smallFiles = 2000;

/** Deals the rows out to the files `t0.csv` and so on, and returns their folder. */
async function dealtOut({ rows, folder }: Workbench): Promise<string> {
  const [header, ...lines] = readFileSync(await dataFile(sales(rows), 'csv'), 'utf8')
    .trimEnd()
    .split('\n');
  const path = join(folder, 'sales');
  mkdirSync(path, { recursive: true });
  for (let i = 0; i < smallFiles; i++) {
    const own = lines.slice(Math.floor((i * rows) / smallFiles), Math.floor(((i + 1) * rows) / smallFiles));
    writeFileSync(join(path, `t${i}.csv`), `${[header, ...own].join('\n')}\n`);
  }
  return path;
}

interface Store {
  name: string;
  title: string;
  rows: number;
  /** Against Soda Core. dq must be at least as fast as any other peer. */
  speedup: number;
  connection(workbench: Workbench): Promise<string>;
}

const large = { rows: saleRows, speedup: 1 };
const stores: Store[] = [
  {
    ...large,
    name: 'csv',
    title: 'CSV',
    speedup: 1.4,
    connection: ({ rows }) => dataFile(sales(rows), 'csv'),
  },
  {
    ...large,
    name: 'parquet',
    title: 'Parquet',
    speedup: 2,
    connection: ({ rows }) => dataFile(sales(rows), 'parquet'),
  },
  {
    ...large,
    name: 'quoted',
    title: 'CSV with quoted and multi-line cells',
    connection: ({ rows }) => dataFile(quotedSales(rows), 'csv'),
  },
  { ...large, name: 'gzip', title: 'gzipped CSV', connection: gzipped },
  {
    name: 'parts',
    title: 'one table in 2,000 CSV files',
    rows: 200_000,
    speedup: 1,
    connection: async (bench) => join(await dealtOut(bench), '*.csv'),
  },
];

const peers: [string, string, (suite: Suite) => Contender][] = [
  ['soda', 'Soda Core', soda],
  ['dataframely', 'dataframely', dataframely],
];

const contests = stores.flatMap((store) =>
  peers.map(
    ([peerName, peerTitle, peer]): Benchmark => ({
      name: `eleven-${store.name}-${peerName}`,
      about: `11 checks on ${store.title}, beside ${peerTitle}`,
      rows: store.rows,
      target: { speedup: peer === soda ? store.speedup : 1 },
      async prepare(bench) {
        const checks = elevenChecks(bench.rows);
        const path = writeSuite(bench, await store.connection(bench), 'sales', checks);
        const suite = { path, checks, failures: {} };
        return { dq: dqRun(suite), peer: peer(suite) };
      },
    }),
  ),
);

export const benchmarks: Benchmark[] = [
  ...contests,
  {
    name: 'small-files',
    about: 'three checks on each of 2,000 small CSV files',
    rows: 200_000,
    runs: 3,
    target: {},
    async prepare(bench) {
      const checks = [
        { type: 'not_null', columns: ['id'] },
        { type: 'unique', columns: ['id'] },
        { type: 'between', columns: ['amount'], min: 0, max: 1000 },
      ];
      const tables = Array.from({ length: smallFiles }, (_, i) => ({ table: `t${i}`, checks }));
      const path = bench.writeJson('dq.yaml', { connections: { data: await dealtOut(bench) }, tables });
      return {
        dq: dq(['run', path], (results) =>
          assert.equal(results.filter(({ status }) => status === 'pass').length, smallFiles * checks.length),
        ),
      };
    },
  },
  {
    name: 'wide-csv-postgres',
    about: 'a CSV of 1,000 columns against its table in PostgreSQL',
    rows: 2000,
    runs: 3,
    target: { megabytes: 400 },
    async prepare(bench) {
      const table = wide(bench.rows, 1000);
      const sides = [await dataFile(table, 'csv'), await bench.postgres('wide_columns', [table])];
      return { dq: dqDiff(sides, onlyChanged(bench.rows, 0)) };
    },
  },
];

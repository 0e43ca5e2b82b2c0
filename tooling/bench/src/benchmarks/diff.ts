import { statSync } from 'node:fs';
import type { Benchmark, Contender, Contest, Workbench } from '../benchmark.js';
import { dataFile } from '../data/files.js';
import { orderRows, orders } from '../data/orders.js';
import { type Table, withChanges } from '../data/table.js';
import { datacompy } from '../tools/datacompy.js';
import { dqDiff, onlyChanged } from '../tools/dq.js';
import { earlyDownload, fineSegments, reladiff, type Side } from '../tools/reladiff.js';

/** How the target differs from the source. */
interface Drift {
  suffix: string;
  changed(rows: number): number;
}

const equal: Drift = { suffix: '', changed: () => 0 };
const hundred: Drift = { suffix: '_100', changed: () => 100 };
const onePercent: Drift = { suffix: '_1pct', changed: (rows) => Math.floor(rows / 100) };
const everyRow: Drift = { suffix: '_all', changed: (rows) => rows };

function drifted(table: Table, rows: number, drift: Drift): Table {
  const count = drift.changed(rows);
  return count === 0 ? table : withChanges(table, table.name + drift.suffix, rows, count);
}

interface Pair {
  source: Side;
  target: Side;
  rows: number;
  changed: number;
}

async function loadPair(
  bench: Workbench,
  from: 'postgres' | 'mysql',
  drift: Drift,
  name?: string,
): Promise<Pair> {
  const { rows } = bench;
  const source = orders(rows, name);
  const target = drifted(source, rows, drift);
  return {
    source: { url: await bench[from]('source', [source]), table: source.name },
    target: { url: await bench.postgres('target', [target]), table: target.name },
    rows,
    changed: drift.changed(rows),
  };
}

const dqOn = ({ source, target, rows, changed }: Pair): Contender =>
  dqDiff([source.url, target.url, '--table', `${source.table}=${target.table}`], onlyChanged(rows, changed));

const contest = (pair: Pair, tuning: string[], threads?: number): Contest => ({
  dq: dqOn(pair),
  peer: reladiff({ ...pair, key: ['id'], tuning, threads }, onlyChanged(pair.rows, pair.changed)),
});

const family: Omit<Benchmark, 'rows'>[] = [
  {
    name: 'diff-postgres-equal',
    about: 'PostgreSQL to PostgreSQL, equal',
    target: { speedup: 5.5, megabytes: 400 },
    prepare: async (bench) => contest(await loadPair(bench, 'postgres', equal), []),
  },
  {
    name: 'diff-postgres-100',
    about: 'PostgreSQL to PostgreSQL, 100 rows changed',
    target: { speedup: 4, megabytes: 400 },
    prepare: async (bench) => contest(await loadPair(bench, 'postgres', hundred), fineSegments),
  },
  {
    name: 'diff-postgres-1pct',
    about: 'PostgreSQL to PostgreSQL, 1% changed',
    target: { speedup: 12, megabytes: 400 },
    prepare: async (bench) => contest(await loadPair(bench, 'postgres', onePercent), earlyDownload),
  },
  {
    name: 'diff-postgres-all',
    about: 'PostgreSQL to PostgreSQL, every row changed, for memory alone',
    target: { megabytes: 2000 },
    prepare: async (bench) => ({ dq: dqOn(await loadPair(bench, 'postgres', everyRow)) }),
  },
  {
    name: 'diff-mysql-equal',
    about: 'MySQL to PostgreSQL, equal',
    target: { speedup: 2.5, megabytes: 400 },
    prepare: async (bench) => contest(await loadPair(bench, 'mysql', equal), []),
  },
  {
    name: 'diff-mysql-100',
    about: 'MySQL to PostgreSQL, 100 rows changed',
    target: { speedup: 3, megabytes: 400 },
    prepare: async (bench) => contest(await loadPair(bench, 'mysql', hundred), fineSegments),
  },
  {
    name: 'diff-throttled',
    about: 'PostgreSQL to PostgreSQL over 50 Mbit/s and 20 ms, 100 rows changed',
    target: { speedup: 4, megabytes: 400 },
    async prepare(bench) {
      const pair = await loadPair(bench, 'postgres', hundred);
      const link = await bench.throttle(pair.source.url);
      const routed = (side: Side): Side => ({ ...side, url: link.route(side.url) });
      const tableBytes = statSync(await dataFile(orders(bench.rows), 'csv')).size;
      return {
        ...contest({ ...pair, source: routed(pair.source), target: routed(pair.target) }, fineSegments, 8),
        traffic: { link, maxBytes: tableBytes * 0.02 },
      };
    },
  },
  {
    name: 'diff-parquet',
    about: 'Parquet to Parquet, 1% changed',
    target: { speedup: 4, megabytes: 1500 },
    async prepare({ rows }) {
      const source = await dataFile(orders(rows), 'parquet');
      const target = await dataFile(drifted(orders(rows), rows, onePercent), 'parquet');
      const expected = onlyChanged(rows, onePercent.changed(rows));
      return {
        dq: dqDiff([source, target, '--key', 'id'], expected),
        peer: datacompy(source, target, ['id'], expected),
      };
    },
  },
  {
    name: 'diff-growth',
    about: 'PostgreSQL to PostgreSQL, 1% changed, beside dq on a tenth of the rows',
    target: { speedup: 1 / 12, megabytes: 400 },
    async prepare(bench) {
      const tenth = { ...bench, rows: Math.floor(bench.rows / 10) };
      const small = await loadPair(tenth, 'postgres', onePercent, 'orders_tenth');
      return {
        dq: dqOn(await loadPair(bench, 'postgres', onePercent)),
        peer: { ...dqOn(small), label: 'dq on a tenth' },
      };
    },
  },
];

export const benchmarks: Benchmark[] = family.map((benchmark) => ({ ...benchmark, rows: orderRows }));

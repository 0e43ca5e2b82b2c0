import assert from 'node:assert/strict';
import type { Benchmark, Workbench } from '../benchmark.js';
import { dataFile } from '../data/files.js';
import { statuses } from '../data/orders.js';
import { saleRows, sales } from '../data/sales.js';
import { dq } from '../tools/dq.js';

const checks = [
  { type: 'row_count', min: 1 },
  { type: 'unique', columns: ['id'] },
  { type: 'not_null', columns: ['customer_id', 'amount', 'email', 'created_at'] },
  { type: 'between', columns: ['amount'], min: 0, max: 1000 },
  { type: 'one_of', columns: ['status'], values: statuses },
  { type: 'mean', columns: ['amount'], min: 0, max: 1000 },
  { type: 'matches', columns: ['email'], pattern: '^[^@ ]+@[^@ ]+$' },
];

const stores: Record<string, (bench: Workbench) => Promise<string>> = {
  postgres: (bench) => bench.postgres('source', [sales(bench.rows)]),
  parquet: (bench) => dataFile(sales(bench.rows), 'parquet'),
  csv: (bench) => dataFile(sales(bench.rows), 'csv'),
};

const groupings = { country: ['country'], day: [{ date: 'created_at' }] };

/** The most that grouping may cost, as a multiple of the same checks without it. */
const maxCost = 1.5;

export const benchmarks: Benchmark[] = Object.entries(stores).flatMap(([store, connect]) =>
  Object.entries(groupings).map(([name, group_by]) => ({
    name: `groups-${store}-${name}`,
    about: `10 checks for each ${name} on ${store}, beside the same checks ungrouped`,
    rows: saleRows,
    target: { speedup: 1 / maxCost },
    async prepare(workbench) {
      const connections = { data: await connect(workbench) };
      const contender = (label: string, grouping: typeof group_by) => {
        const tables = [{ table: 'sales', group_by: grouping, checks }];
        const path = workbench.writeJson(`${label}.yaml`, { connections, tables });
        const run = dq(['run', path], (results) => {
          for (const { status, details } of results)
            assert.deepEqual([status, Number(details.groups) > 1], ['pass', grouping.length > 0]);
        });
        return { ...run, label: `dq, ${label}` };
      };
      return { dq: contender('grouped', group_by), peer: contender('ungrouped', []) };
    },
  })),
);

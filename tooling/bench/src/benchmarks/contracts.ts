import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Benchmark, Workbench } from '../benchmark.js';
import { dataFile } from '../data/files.js';
import { countries, orderRows, orders, statuses } from '../data/orders.js';
import { dq } from '../tools/dq.js';

const version = '1.2.8';

const validValues = (values: string[]): object[] => [
  { metric: 'invalidValues', arguments: { validValues: values }, mustBe: 0 },
];

/** The two claims on `email` are false. */
const properties = [
  { name: 'id', logicalType: 'integer', required: true, unique: true },
  {
    name: 'customer_id',
    logicalType: 'integer',
    required: true,
    logicalTypeOptions: { minimum: 1, maximum: 500_000 },
  },
  {
    name: 'quantity',
    logicalType: 'integer',
    required: true,
    logicalTypeOptions: { minimum: 1, maximum: 20 },
  },
  {
    name: 'amount',
    logicalType: 'number',
    required: true,
    logicalTypeOptions: { minimum: 0, maximum: 1000 },
  },
  { name: 'status', logicalType: 'string', required: true, quality: validValues(statuses) },
  { name: 'country', logicalType: 'string', required: true, quality: validValues(countries) },
  {
    name: 'email',
    logicalType: 'string',
    required: true,
    logicalTypeOptions: { pattern: '^[^@ ]+@[^@ ]+[.][a-z]+$' },
  },
  { name: 'note', logicalType: 'string', logicalTypeOptions: { maxLength: 64 } },
];

interface Store {
  server: object;
  /** The credentials, as each tool reads them. */
  environment: string[];
}

const file =
  (format: 'csv' | 'parquet') =>
  async ({ rows }: Workbench): Promise<Store> => ({
    server: { type: 'local', path: await dataFile(orders(rows), format), format },
    environment: [],
  });

async function postgres(workbench: Workbench): Promise<Store> {
  const { hostname, port, pathname, username, password } = new URL(
    await workbench.postgres('source', [orders(workbench.rows)]),
  );
  return {
    server: {
      type: 'postgres',
      host: hostname,
      port: Number(port),
      database: pathname.slice(1),
      schema: 'public',
    },
    environment: [
      `PGUSER=${username}`,
      `PGPASSWORD=${password}`,
      `DATACONTRACT_POSTGRES_USERNAME=${username}`,
      `DATACONTRACT_POSTGRES_PASSWORD=${password}`,
    ],
  };
}

const reportSchema = z.object({
  checks: z.array(z.object({ field: z.string().nullish(), result: z.string() })),
});

export const benchmarks: Benchmark[] = Object.entries({
  postgres,
  parquet: file('parquet'),
  csv: file('csv'),
}).map(([name, store]) => ({
  name: `contract-${name}`,
  about: `A data contract on ${name}, beside datacontract-cli`,
  rows: orderRows,
  target: { speedup: 2 },
  async prepare(workbench) {
    const { server, environment } = await store(workbench);
    const path = workbench.writeJson('orders.odcs.yaml', {
      ...{ apiVersion: 'v3.1.0', kind: 'DataContract', id: 'orders', version: '1.0.0', status: 'active' },
      servers: [{ server: name, ...server }],
      schema: [{ name: 'orders', properties, quality: [{ metric: 'rowCount', mustBe: workbench.rows }] }],
    });
    const report = join(workbench.folder, 'report.json');
    const own = dq(['run', path], (results) =>
      assert.deepEqual(
        results.filter(({ status }) => status !== 'pass').flatMap(({ columns }) => columns),
        ['email', 'email'],
      ),
    );
    return {
      dq: { ...own, command: ['env', ...environment, ...own.command] },
      peer: {
        label: `datacontract-cli ${version}`,
        venv: {
          name: 'datacontract',
          requirements: [`datacontract-cli[duckdb,postgres,parquet,csv]==${version}`],
        },
        command: [
          'env',
          ...environment,
          'datacontract',
          'test',
          path,
          '--output',
          report,
          '--output-format',
          'json',
        ],
        verify() {
          const { checks } = reportSchema.parse(JSON.parse(readFileSync(report, 'utf8')));
          // On Parquet, it warns that it cannot check types.
          assert.deepEqual(
            checks.filter(({ result }) => !['passed', 'warning'].includes(result)).map(({ field }) => field),
            ['email', 'email'],
          );
        },
      },
    };
  },
}));

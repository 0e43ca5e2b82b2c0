import type { Benchmark, Contest, Workbench } from '../benchmark.js';
import { orderRows, orders } from '../data/orders.js';
import { type Table, withChanges } from '../data/table.js';
import { dqDiff, onlyChanged } from '../tools/dq.js';

const types: [RegExp, string][] = [
  [/char|text/, 'Nullable(String)'],
  [/timestamp/, "DateTime64(6, 'UTC')"],
];

/** ClickHouse reads the table from PostgreSQL itself, as many copies are made. */
async function copy(
  { name, columns, key }: Table,
  postgresUrl: string,
  clickhouseUrl: string,
): Promise<void> {
  const from = new URL(postgresUrl);
  const to = new URL(clickhouseUrl);
  const typed = columns.map(
    (each) => `${each.name} ${types.find(([type]) => type.test(each.type))?.[1] ?? each.type}`,
  );
  const place = [from.host, from.pathname.slice(1), name, from.username, from.password].map(
    (part) => `'${part}'`,
  );
  const response = await fetch(`http://${to.host}/?session_timezone=UTC`, {
    method: 'POST',
    headers: { authorization: `Basic ${btoa(`${to.username}:${to.password}`)}` },
    body: `CREATE OR REPLACE TABLE ${name} (${typed}) ENGINE = MergeTree ORDER BY (${key}) AS SELECT * FROM postgresql(${place})`,
  });
  if (!response.ok) throw new Error(await response.text());
}

/** reladiff speaks only the native protocol, which the test engine lacks. So dq's PostgreSQL pair is the peer. */
async function contest(bench: Workbench, changed: number): Promise<Contest> {
  const source = orders(bench.rows);
  const target = changed ? withChanges(source, `${source.name}_${changed}`, bench.rows, changed) : source;
  const sourceUrl = await bench.postgres('source', [source]);
  const postgresUrl = await bench.postgres('target', [target]);
  const clickhouseUrl = await bench.clickhouse();
  await copy(target, postgresUrl, clickhouseUrl);
  const diffWith = (url: string) =>
    dqDiff([sourceUrl, url, '--table', `${source.name}=${target.name}`], onlyChanged(bench.rows, changed));
  return { dq: diffWith(clickhouseUrl), peer: { ...diffWith(postgresUrl), label: 'dq to PostgreSQL' } };
}

export const benchmarks: Benchmark[] = [0, 100].map((changed) => ({
  name: `diff-clickhouse-${changed || 'equal'}`,
  about: `PostgreSQL to ClickHouse, ${changed ? `${changed} rows changed` : 'equal'}, beside dq's PostgreSQL pair`,
  rows: orderRows,
  target: { speedup: 1 / 1.5, megabytes: 400 },
  prepare: (bench) => contest(bench, changed),
}));

import assert from 'node:assert/strict';
import type { Benchmark } from '../benchmark.js';
import { orders } from '../data/orders.js';
import { dq } from '../tools/dq.js';

const rows = 1_000_000;
const minRowsPerSecond = 100_000;
const jar = `${process.env.DQ_TEST_JDBC_JARS ?? '/usr/share/java'}/postgresql.jar`;

export const benchmarks: Benchmark[] = [
  {
    name: 'jdbc',
    about: 'a PostgreSQL table read over JDBC, and streamed against itself as its own connector reads it',
    rows,
    target: { seconds: rows / minRowsPerSecond },
    async prepare(bench) {
      const table = orders(bench.rows, 'orders_over_jdbc');
      const url = await bench.postgres('source', [table]);
      const { host, pathname, username: user, password } = new URL(url);
      const target = { connection: 'native', table: table.name };
      const suite = bench.writeJson('jdbc.yaml', {
        history: false,
        connections: {
          jdbc: { type: 'jdbc', url: `jdbc:postgresql://${host}${pathname}`, user, password, jar },
          native: url,
        },
        tables: [{ connection: 'jdbc', table: table.name, checks: [{ type: 'rows_match', target }] }],
      });
      const contender = dq(['run', suite], ([result]) => {
        assert.equal(result?.status, 'pass');
        assert.equal(Number(result?.details.equal), bench.rows);
      });
      return { dq: { ...contender, rows: bench.rows } };
    },
  },
];

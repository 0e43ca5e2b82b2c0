import assert from 'node:assert/strict';
import type { Benchmark } from '../benchmark.js';
import { orders } from '../data/orders.js';
import { withChanges } from '../data/table.js';
import { dq, dqDiff, onlyChanged } from '../tools/dq.js';

export const benchmarks: Benchmark[] = [
  {
    name: 'fix-sql',
    about: 'PostgreSQL to PostgreSQL, every row changed, beside the same diff without --fix-sql',
    rows: 1_000_000,
    target: { speedup: 1 / 1.5, megabytes: 400 },
    async prepare({ rows, postgres }) {
      const source = orders(rows);
      const target = withChanges(source, `${source.name}_all`, rows, rows);
      const sides = [await postgres('source', [source]), await postgres('target', [target])];
      const args = [...sides, '--table', `${source.name}=${target.name}`];
      return {
        dq: dq(['diff', ...args, '--fix-sql', 'fix.sql'], ([result]) =>
          assert.deepEqual(result?.details.fix_sql, { inserts: 0, updates: rows, deletes: 0, listed: 0 }),
        ),
        peer: { ...dqDiff(args, onlyChanged(rows, rows)), label: 'dq without --fix-sql' },
      };
    },
  },
];

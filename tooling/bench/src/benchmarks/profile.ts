import assert from 'node:assert/strict';
import { z } from 'zod';
import type { Benchmark, Contender } from '../benchmark.js';
import { dataFile } from '../data/files.js';
import { statuses } from '../data/orders.js';
import { saleRows, sales } from '../data/sales.js';
import { dqEntry } from '../paths.js';
import { dq } from '../tools/dq.js';

const described = z.array(z.object({ name: z.string(), distinct: z.number() }));

const profile = (file: string, rows: number): Contender =>
  dq(['profile', file], ([result]) => {
    assert.equal(result?.details.rows, rows);
    const status = described.parse(result?.details.columns).find(({ name }) => name === 'status');
    assert.equal(status?.distinct, statuses.length);
  });

/** qsv is on conda-forge, and must be on the PATH. Without `--force` it would reuse its last answer. */
const qsv = (file: string): Contender => ({
  label: 'qsv',
  command: ['env', 'QSV_NO_UPDATE=1', 'qsv', 'stats', '--cardinality', '--quartiles', '--force', file],
  verify({ stdout, exitCode }) {
    assert.equal(exitCode, 0);
    assert.match(stdout, new RegExp(`^status,.*,${statuses.length},`, 'm'));
  },
});

const suggest = (file: string): Contender => ({
  label: 'dq',
  command: [process.execPath, dqEntry, 'suggest', file, '--out', '-'],
  verify({ stdout, exitCode }) {
    assert.equal(exitCode, 0);
    assert.match(stdout, /type: unique, columns: \[ id \]/);
  },
});

export const benchmarks: Benchmark[] = [
  {
    name: 'profile-csv',
    about: 'dq profile of a CSV file, beside qsv stats',
    rows: saleRows,
    target: { speedup: 3 },
    async prepare({ rows }) {
      const file = await dataFile(sales(rows), 'csv');
      return { dq: profile(file, rows), peer: qsv(file) };
    },
  },
  {
    name: 'suggest-csv',
    about: 'dq suggest of a CSV file, beside dq profile',
    rows: saleRows,
    target: { speedup: 0.5 },
    async prepare({ rows }) {
      const file = await dataFile(sales(rows), 'csv');
      return { dq: suggest(file), peer: { ...profile(file, rows), label: 'dq profile' } };
    },
  },
];

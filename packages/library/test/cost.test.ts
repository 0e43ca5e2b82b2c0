import { join } from 'node:path';
import duckdb from '@dq/connector-duckdb';
import { folderWith } from '@dq/fixtures';
import { run } from '@dq/library';
import { describe, expect, it } from 'vitest';

/** Runs a suite with history and result tables, on an engine that bills 10 bytes for each connection. */
function runUnder(limit: number, allowances: number[] = []) {
  const metered = {
    ...duckdb,
    type: 'metered',
    aliases: [],
    async connect(options, context) {
      const charge = await context.meter.begin(limit, context.signal);
      allowances.push(charge.allowance.bytes);
      charge.end(10);
      return duckdb.connect(options, context);
    },
  };
  const folder = folderWith({ 'a.csv': 'id\n1\n' });
  const suite = {
    plugins: [metered],
    connections: { data: 'a.csv', store: { type: 'metered', path: join(folder, 'store.duckdb') } },
    history: { connection: 'store', table: 'history' },
    reports: [{ type: 'database', connection: 'store', table: 'results' }],
    tables: [{ connection: 'data', checks: [{ type: 'row_count', min: 1 }] }],
  };
  return run(suite, { folder });
}

describe("a run's cost limit", () => {
  it('is shared with its history and its result tables', async () => {
    const allowances = [];
    expect((await runUnder(100, allowances)).ok).toBe(true);
    expect(allowances).toEqual([100, 90, 80, 70]);
  });

  it('keeps results from being saved once it is spent, and says so', async () => {
    await expect(runUnder(30)).rejects.toThrow(/database report failed.*max_bytes_scanned/);
  });
});

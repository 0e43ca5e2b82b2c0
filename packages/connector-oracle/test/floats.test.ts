import { postgres } from '@dq/fixtures';
import { runOn, type TestTable, useTables } from '@dq/testkit';
import { describe, expect, it } from 'vitest';
import { oracle } from './engines.js';

const doubles = [0, 0.1, -9.95, 0.1 + 0.2, 1 / 3, 1e-4, -1.5e-7, 100, 1234567.5, 1e15, 2.5e20, null];
const table = (name: string, values: (number | null)[]): TestTable => ({
  name,
  columns: { id: 'int', d: 'double', r: 'float' },
  rows: values.map((value, i) => [i, value, value && Number(value.toPrecision(7))]),
  key: ['id'],
});

describe.skipIf(oracle.skip || postgres.skip)("a checksum of floats against PostgreSQL's", () => {
  const source = useTables(oracle, [table('t', doubles)]);
  const target = useTables(postgres, [table('same', doubles), table('near', doubles.with(3, 0.3))]);

  async function compare(to: string) {
    const check = { type: 'rows_match', strategy: 'checksum', target: { connection: 'target', table: to } };
    const { results } = await runOn([oracle, postgres], {
      connections: { source: source(), target: target() },
      tables: [{ connection: 'source', table: 't', checks: [check] }],
    });
    return results[0];
  }

  it('fetches no row if they are equal', async () => {
    const result = await compare('same');
    expect(result.details, result.message).toMatchObject({ strategy: 'checksum', changed: 0 });
    expect(result.sql.at(-1)).toContain('dq_sum');
  });

  it('sees the last digit', async () => {
    expect((await compare('near')).details).toMatchObject({ strategy: 'checksum', changed: 1 });
  });
});

import { mysql } from '@dq/fixtures';
import { runOn } from '@dq/testkit';
import { expect, it, onTestFinished } from 'vitest';

it.skipIf(mysql.skip).each([
  ['a column', (table) => ({ table })],
  ['an expression', (table) => ({ query: `SELECT id, v * 1e0 AS v FROM ${table}` })],
])('a checksum sees the last digit of a long double in %s', async (_, side) => {
  const table = (name, value) => ({
    name,
    columns: { id: 'int', v: 'double' },
    rows: [[1, value]],
    key: ['id'],
  });
  const { connection, drop } = await mysql.load([
    table('a', '-1.1907633261307954e-148'),
    table('b', '-1.1907633261307974e-148'),
  ]);
  onTestFinished(drop);
  const check = {
    type: 'rows_match',
    key: ['id'],
    strategy: 'checksum',
    target: { connection: 'b', ...side('b') },
  };
  const { results } = await runOn([mysql], {
    connections: { a: connection, b: connection },
    tables: [{ connection: 'a', ...side('a'), checks: [check] }],
  });
  expect(results[0]).toMatchObject({ status: 'fail', details: { changed: 1, strategy: 'checksum' } });
});

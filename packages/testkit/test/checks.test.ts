import { join } from 'node:path';
import { rowCheck, sql } from '@dq/core';
import { folderWith } from '@dq/fixtures';
import { runOn } from '@dq/testkit';
import { expect, it } from 'vitest';

it.each([
  ['puts a whole column into SQL', (column) => ({ passes: sql`${column} > 0` }), 'Use column.sql'],
  [
    'puts a missing option into SQL',
    (column, { min }) => ({ passes: sql`${column.sql} > ${min}` }),
    'undefined cannot',
  ],
  ['gives text for SQL', () => ({ passes: '1 = 1' }), 'built by the sql tag'],
  ['gives a boolean for SQL', (column) => ({ passes: column !== null }), 'built by the sql tag'],
  ['is judged by nothing', () => ({ measures: {}, judge() {} }), 'must return a status'],
  ['gives only SQL', () => sql`1 = 1`, 'must return { passes, fault }'],
])('a rule that %s ends in an error, alone', async (_, rule, message) => {
  const { results } = await runOn([], {
    plugins: [rowCheck({ type: 'mistaken', description: 'A mistake', rule })],
    connections: { t: join(folderWith({ 't.csv': 'id\n1\n' }), 't.csv') },
    tables: [{ checks: ['mistaken', 'not_null'].map((type) => ({ type, columns: ['id'] })) }],
  });
  expect(results).toMatchObject([
    { status: 'error', message: expect.stringContaining(message) },
    { status: 'pass' },
  ]);
});

import type { Result } from '@dq/core';
import { beforeAll, describe, expect, it } from 'vitest';
import { runOn, type TestEngine, useTables } from '../engine.js';
import type { TestTable } from '../tables.js';

const orders: TestTable = {
  name: 'orders',
  columns: { id: 'int', status: 'varchar(10)', amount: 'decimal(9,2)', placed: 'timestamp' },
  rows: [
    [1, 'a', 10.5, '2024-01-01 00:00:00'],
    [2, 'A', 0, '2024-01-01 00:00:00.000001'],
    [3, 'á', -0.25, '2023-12-31 23:59:59'],
    [3, 'a ', null, null],
    [5, null, 1.75, '2024-06-01 12:00:00'],
  ],
};

const cases: [Record<string, unknown> & { type: string }, string, string][] = [
  [{ type: 'row_count', min: 5, max: 5 }, 'pass', '5'],
  [{ type: 'not_null', columns: ['status'] }, 'fail', '0.2'],
  [{ type: 'unique', columns: ['id'] }, 'fail', '0.2'],
  [{ type: 'unique', columns: ['status'] }, 'pass', '0'],
  [{ type: 'unique_together', columns: ['id', 'status'] }, 'pass', '0'],
  [{ type: 'gt', columns: ['amount'], value: 0 }, 'fail', '0.4'],
  [{ type: 'gt', columns: ['placed'], value: '2024-01-01' }, 'fail', '0.4'],
  [{ type: 'lte', columns: ['amount'], value: { column: 'id' } }, 'fail', '0.2'],
  [{ type: 'eq', columns: ['status'], value: 'a' }, 'fail', '0.8'],
  [{ type: 'not', columns: ['amount'], value: 0 }, 'fail', '0.2'],
  [{ type: 'between', columns: ['amount'], min: -0.25, max: 10.5 }, 'pass', '0'],
  [{ type: 'one_of', columns: ['status'], values: ['a'] }, 'fail', '0.6'],
  [{ type: 'matches', columns: ['status'], pattern: '^[a-z]$' }, 'fail', '0.6'],
  [{ type: 'length', columns: ['status'], max: 1 }, 'fail', '0.2'],
  [{ type: 'mean', columns: ['amount'], min: 3, max: 3 }, 'pass', '3'],
];

/** Each has the groups that fail, in their order, and how many there are in all. */
const groupCases: [Record<string, unknown> & { type: string }, string[], number][] = [
  [{ type: 'not_null', columns: ['amount'], group_by: ['status'] }, ['status="a "'], 5],
  [{ type: 'gt', columns: ['amount'], value: -0.1, group_by: ['id'] }, ['id=3'], 4],
  [{ type: 'row_count', max: 1, group_by: [{ date: 'placed' }] }, ['date(placed)=2024-01-01'], 4],
  [{ type: 'unique', columns: ['id'], group_by: ['status'] }, [], 5],
  [{ type: 'distinct_count', columns: ['status'], max: 1, group_by: ['id'] }, ['id=3'], 4],
  [{ type: 'median', columns: ['amount'], max: 5, group_by: ['status'] }, ['status=a'], 5],
];

export function testChecks(engine: TestEngine): void {
  describe('checks', () => {
    const connection = useTables(engine, [orders]);
    let results: Result[] = [];
    // One run, so that the checks share their scans as they do in a suite.
    beforeAll(async () => {
      const tables = [{ table: 'orders', checks: [...cases, ...groupCases].map(([check]) => check) }];
      ({ results } = await runOn([engine], { connections: { test: connection() }, tables }));
    });

    it.each(cases)('judges %j as every engine does', (check, status, measure) => {
      const result = results[cases.findIndex(([other]) => other === check)];
      expect(result, result?.message).toMatchObject({ check: check.type, status, measure });
    });

    it.each(groupCases)('groups %j as every engine does', (check, failing, count) => {
      const result = results[cases.length + groupCases.findIndex(([other]) => other === check)];
      const names = result?.groups?.filter(({ status }) => status === 'fail').map(({ name }) => name);
      expect([names, result?.details.groups], result?.message).toEqual([failing, count]);
    });
  });
}

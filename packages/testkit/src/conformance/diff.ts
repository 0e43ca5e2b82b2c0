import { describe, expect, it } from 'vitest';
import { runOn, type TestEngine, useTables } from '../engine.js';
import type { TestTable, TestValue } from '../tables.js';

const columns = {
  id: 'int',
  label: 'varchar(20)',
  note: 'varchar(20)',
  amount: 'decimal(18,2)',
  seen: 'timestamp',
};
const row = (id: number): TestValue[] => [id, `row ${id}`, null, `${id}.5`, '2024-03-10 02:30:00.25'];
const same = Array.from({ length: 60 }, (_, i) => row(i + 10));

/** Each pair of rows differs in a way that a careless encoding, hash or collation would miss. */
const changes: [TestValue[], TestValue[]][] = [
  [
    [1, 'a|b', 'c', 1, null],
    [1, 'a', 'b|c', 1, null],
  ],
  [
    [2, 'x', null, 1, null],
    [2, 'x', '~N', 1, null],
  ],
  [
    [3, 'abc', null, 1, null],
    [3, 'ABC', null, 1, null],
  ],
  [
    [4, 'end', null, 1, null],
    [4, 'end ', null, 1, null],
  ],
  [
    [5, 'x', null, '9007199254740993', null],
    [5, 'x', null, '9007199254740992', null],
  ],
  [
    [6, 'x', null, 1, '2024-01-01 00:00:00.000001'],
    [6, 'x', null, 1, '2024-01-01 00:00:00'],
  ],
];

const originalRows = [...same, ...changes.map(([source]) => source), row(7)];

const tables: TestTable[] = [
  { name: 'original', columns, rows: originalRows },
  { name: 'twin', columns, rows: originalRows },
  {
    name: 'copied',
    columns,
    rows: [row(8), row(9), ...changes.map(([, target]) => target), ...same.toReversed()],
  },
];

export function testDiff(engine: TestEngine): void {
  describe('comparisons', () => {
    const connection = useTables(engine, tables);
    const compare = async (check: object, target: object = { table: 'copied' }) => {
      const checks = [{ type: 'rows_match', ...check, target }];
      const run = await runOn([engine], {
        connections: { test: connection() },
        tables: [{ table: 'original', checks }],
      });
      return run.results[0];
    };

    describe.each(['join', 'stream', 'checksum'])('by %s', (strategy) => {
      it('finds the planted changes, and no others', async () => {
        const result = await compare({ key: ['id'], strategy });
        const by_column = { label: 3, note: 2, amount: 1, seen: 1 };
        expect(result, result?.message).toMatchObject({
          status: 'fail',
          details: { equal: 60, changed: 6, only_source: 1, only_target: 2, by_column },
        });
      });

      it('finds them without a key', async () => {
        const whole = await compare({ key: [], strategy });
        expect(whole?.details, whole?.message).toMatchObject({ equal: 60, only_source: 7, only_target: 8 });
      });
    });

    it('compares counts', async () => {
      const counts = await compare({ type: 'counts_match' });
      expect(counts?.details, counts?.message).toMatchObject({ source_rows: 67, target_rows: 68 });
    });

    it.each([[[]], [['note']]])('compares aggregates grouped by %j', async (group_by) => {
      const check = {
        type: 'aggregates_match',
        sum: '*',
        avg: '*',
        min: ['seen', 'label'],
        std: 'id',
        group_by,
      };
      const result = await compare(check, { table: 'twin' });
      expect(result?.status, result?.message).toBe('pass');
      expect((await compare(check))?.status).toBe('fail');
    });
  });
}

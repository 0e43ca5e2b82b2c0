import { mysql, postgres } from '@dq/fixtures';
import { expect, it } from 'vitest';
import { compareAll, database, expectDetails, none } from './support.js';

async function compare(days: string, moments: string) {
  const table = (type: string, rows: string) => [
    `CREATE TABLE t (id int PRIMARY KEY, v ${type})`,
    `INSERT INTO t VALUES ${rows}`,
  ];
  const source = await database(postgres, ...table('date', days));
  const target = await database(mysql, ...table('datetime(6)', moments));
  const comparisons = [{ from: 't', to: 't', strategy: 'checksum' }];
  const [result] = await compareAll(source, target, comparisons);
  return result;
}

const skip = postgres.skip || mysql.skip;

it.skipIf(skip)('a checksum fetches no row where dates meet their midnights', async () => {
  const rows = "(1, '2024-01-31'), (2, NULL)";
  const result = await compare(rows, rows);
  expectDetails(result, { ...none, strategy: 'checksum' });
  expect(result.sql.at(-1)).toContain('dq_sum');
});

it.skipIf(skip)('a checksum sees a time of day, and a NULL, against a date', async () => {
  const result = await compare(
    "(1, '2024-01-31'), (2, NULL)",
    "(1, '2024-01-31 00:00:00.000001'), (2, '2024-01-31')",
  );
  expectDetails(result, { strategy: 'checksum', changed: 2 });
  expect(result.sql.at(-1)).not.toContain('dq_sum');
});

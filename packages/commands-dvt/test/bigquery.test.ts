import { sql } from '@dq/core';
import { useTables, withDatabase } from '@dq/testkit';
import { useBigquery } from '@dq/warehouses';
import { describe, expect, test } from 'vitest';
import { brief, desk, tablesOf } from './support.js';

const engine = useBigquery();

describe.skipIf(engine.skip)('on the BigQuery emulator', () => {
  const connection = useTables(engine, tablesOf('source'));

  test('a table is named with its project, and -bqrh stores the results', async () => {
    const { dataset } = Object(connection());
    const table = `test-project.${dataset}.drift=test-project.${dataset}.same`;
    const found = await desk({ bq: connection() }).run(
      `validate column -sc bq -tc bq -tbls ${table} -gc region --sum amount --filters region=71 -bqrh bq.${dataset}.results -fmt json`,
    );
    expect([brief(found.rows()), found.code]).toEqual([
      ['count {"region": "71"} 2 2 success', 'sum__amount {"region": "71"} 30.5 30.5 success'],
      0,
    ]);
    const stored = await withDatabase(engine, connection(), (database) =>
      database.query(
        sql`SELECT source_agg_value FROM ${sql.id(dataset, 'results')} WHERE validation_name = 'sum__amount'`,
      ),
    );
    expect(stored).toEqual([['30.5']]);
  });
});

test('-bqrh with a project writes to BigQuery with the given key', async () => {
  const { run } = desk({}, { 'a.csv': 'x\n1\n' });
  await run(
    'validate column -sc a.csv -tc a.csv -tbls a -bqrh my-project.audit.results -sa key.json -c a.yaml',
  );
  expect((await run('configs get -c a.yaml')).stdout).toMatch(
    /^result_handler:\n {2}type: BigQuery\n {2}project_id: my-project\n {2}table_id: audit.results\n {2}google_service_account_key_path: key.json\n/,
  );
});

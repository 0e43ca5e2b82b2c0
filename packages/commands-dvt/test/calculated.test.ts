import { duckdb } from '@dq/fixtures';
import { useTables } from '@dq/testkit';
import { describe, expect, test } from 'vitest';
import { brief, desk } from './support.js';

const step = (field_alias: string, depth: number, input: string, rest: object): object => ({
  field_alias,
  depth,
  source_calculated_columns: [input],
  target_calculated_columns: [input],
  ...rest,
});

describe('the text of a calculated whole number', () => {
  const columns = { id: 'int', n: 'int', amount: 'decimal(9,2)' };
  const connection = useTables(duckdb, [
    { name: 'a', columns, key: ['id'], rows: [[1, 99, '100.5']] },
    { name: 'b', columns, key: ['id'], rows: [[1, 9, '10.5']] },
  ]);

  test.each([
    ['floor', 'amount', {}],
    ['add', 'n', { other: 1 }],
  ])('keeps its final zeros after %s', async (method, input, params) => {
    const ibis_expr = `ibis.expr.types.NumericValue.${method}`;
    const validation = {
      ...{ type: 'Row', table_name: 'a', target_table_name: 'b', format: 'json' },
      calculated_fields: [
        step('number', 0, input, { type: 'custom', ibis_expr, params: [params] }),
        step('digits', 1, 'number', { type: 'cast' }),
      ],
      comparison_fields: [{ field_alias: 'digits', source_column: 'digits', target_column: 'digits' }],
    };
    const files = { 'a.yaml': { source: 'db', target: 'db', validations: [validation] } };
    const found = await desk({ db: connection() }, files).run('configs run -c a.yaml');
    expect(brief(found.rows())).toEqual(['digits {"id": "1"} 100 10 fail']);
  });
});

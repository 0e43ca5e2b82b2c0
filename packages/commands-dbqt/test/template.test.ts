import { sql } from '@dq/core';
import { duckdb, mysql, onEachEngine, postgres } from '@dq/fixtures';
import { useTables, withDatabase } from '@dq/testkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileTemplate } from '../src/template.js';

const tail = fc.string({
  unit: fc.constantFrom(...`a '"\`\\;)$é`, '--', '/*', '$&', '{var_from_csv}'),
  maxLength: 3,
});

onEachEngine(
  'a dynamic query',
  (engine) => {
    const connection = useTables(engine, []);
    test('takes any value as text or as a name, never as SQL', () =>
      withDatabase(engine, connection(), (database) => {
        const name = database.dialect.quote('{var_from_csv}');
        const queryFor = compileTemplate(
          `SELECT 'it''s {var_from_csv}' AS ${name} -- '{var_from_csv}`,
          database,
        );
        const property = fc.asyncProperty(tail, async (text) => {
          const value = `x${text}x`;
          expect(await database.read(sql.raw(await queryFor(value)))).toMatchObject({
            columns: [value],
            rows: [[`it's ${value}`]],
          });
        });
        return fc.assert(property, { seed: 1, numRuns: 80 });
      }));
  },
  [duckdb, postgres, mysql],
);

import { sql } from '@dq/core';
import { duckdb, mysql, onEachEngine, postgres } from '@dq/fixtures';
import { runOn, writeTo } from '@dq/testkit';
import { expect, it, onTestFinished } from 'vitest';
import { type CheckInput, verdictOf } from './cases.js';

/** Each engine's types of text that ignore letter case, and the statements that they need. */
const caseless: Record<string, { types: string[]; setup?: string[] }> = {
  [duckdb.name]: { types: ['varchar COLLATE NOCASE'] },
  [mysql.name]: { types: ['varchar(9) COLLATE utf8mb4_general_ci', 'varchar(9) CHARACTER SET latin1'] },
  [postgres.name]: {
    types: ['citext', 'text COLLATE caseless'],
    setup: [
      'CREATE EXTENSION citext',
      "CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false)",
    ],
  },
};

const v = { columns: ['v'] };

/** The verdict by default, and with the engine's equality. */
const cases: [CheckInput, string, string][] = [
  [{ type: 'unique', ...v }, 'pass 0', 'fail 0.5'],
  [{ type: 'unique_together', columns: ['v', 'n'] }, 'pass 0', 'fail 0.5'],
  [{ type: 'one_of', ...v, values: ['a'] }, 'fail 0.5', 'pass 0'],
  [{ type: 'none_of', columns: ['w'], values: ['a'] }, 'pass 0', 'fail 1'],
  [{ type: 'none_of', columns: ['n'], values: ['1'] }, 'fail 1', 'fail 1'],
  [{ type: 'references', ...v, target: { table: 'names' }, target_columns: ['w'] }, 'fail 0.5', 'pass 0'],
];

onEachEngine(
  'equality: engine',
  (engine) => {
    const { types, setup = [] } = caseless[engine.name];
    it.each(types)('ignores letter case in %s', async (type) => {
      const { connection, drop } = await engine.load([]);
      onTestFinished(drop);
      const table = [
        `CREATE TABLE names (v ${type}, w ${type}, n int)`,
        "INSERT INTO names VALUES ('a', 'A', 1), ('A', 'A', 1)",
      ];
      await writeTo(engine, connection, () => [...setup, ...table].map(sql.raw));
      const checks = cases.flatMap(([check]) => [check, { ...check, equality: 'engine' }]);
      const { results } = await runOn([engine], {
        connections: { test: connection },
        tables: [{ table: 'names', checks: checks.map((check, i) => ({ ...check, name: `case ${i}` })) }],
      });
      expect(results.map(verdictOf)).toEqual(cases.flatMap(([, ...verdicts]) => verdicts));
    });
  },
  [duckdb, postgres, mysql],
);

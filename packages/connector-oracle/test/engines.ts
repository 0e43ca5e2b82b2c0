import { randomBytes } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import connector from '@dq/connector-oracle';
import { sql } from '@dq/core';
import { createBridge, missingSqlglot } from '@dq/sqlglot';
import { type SqlEngine, sqlEngine, type TestEngine, writeTo } from '@dq/testkit';
import { afterAll } from 'vitest';
import { standInForDriver } from './stand-in.js';

const slowQuery =
  'SELECT MAX(ORA_HASH(a.column_id + b.column_id + c.column_id)) AS n FROM all_tab_columns a, all_tab_columns b, all_tab_columns c';

const traits: Omit<SqlEngine, 'name' | 'fresh'> = {
  plugins: [connector],
  lacks: ['date', 'time', 'uuid', 'json'],
  emptyIsNull: true,
  slowQuery,
};
const unique = (prefix: string): string => `${prefix}_${randomBytes(6).toString('hex')}`;

const bridge = createBridge('oracle');
afterAll(bridge.stop);

/** Each statement is translated for DuckDB. The character set is AL32UTF8, or a legacy one. The user may not read `denied`. */
export function translated(characters: 'utf8' | 'latin', denied?: RegExp): TestEngine {
  return sqlEngine({
    ...traits,
    name: `oracle ${characters}, translated`,
    skip: missingSqlglot(),
    async fresh() {
      standInForDriver(async (statement, service) => {
        if (denied?.test(statement)) throw new Error('ORA-00942: table or view does not exist');
        return statement === slowQuery ? undefined : bridge.run(service, statement);
      });
      return { connection: `oracle://dq:secret@127.0.0.1/${unique(characters)}`, drop: async () => {} };
    },
  });
}

/** Its user must be allowed to create users, and tables in their schemas. */
function real(url: string): TestEngine {
  const run = (statement: string): Promise<void> => writeTo(traits, url, () => [sql.raw(statement)]);
  const engine = sqlEngine({
    ...traits,
    name: 'oracle',
    async fresh() {
      const schema = unique('dq_test');
      await run(`CREATE USER ${schema} IDENTIFIED BY "${unique('Pw_0')}" ACCOUNT LOCK`);
      await run(`GRANT UNLIMITED TABLESPACE TO ${schema}`);
      return { connection: { type: 'oracle', url, schema }, drop: () => run(`DROP USER ${schema} CASCADE`) };
    },
  });
  // A read-only transaction cannot read a table that is seconds old: ORA-01466.
  return { ...engine, load: async (tables) => setTimeout(6000, await engine.load(tables)) };
}

const url = process.env.DQ_TEST_ORACLE_URL;

export const oracle: TestEngine = url ? real(url) : translated('utf8');

import connector, { dialect } from '@dq/connector-duckdb';
import { findVerdictLimits, probeDatabase } from '@dq/core/host';
import { duckdb, inPostgres, postgres } from '@dq/fixtures';
import { useTables, withDatabase } from '@dq/testkit';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const limitsOf = (engine, connection) =>
  withDatabase(engine, connection, async (database) =>
    findVerdictLimits(database, await probeDatabase(database)),
  );

describe('the limits of a verdict on an engine', () => {
  const connection = useTables(duckdb, []);

  it('include the lack of a hash', async () => {
    const plugins = [{ ...connector, dialect: { ...dialect, hashes: {} } }];
    expect(await limitsOf({ plugins }, connection())).toMatchObject([{ name: 'hash' }]);
  });

  it('include the lack of snapshots', async () => {
    const connect = async (...given) => ({
      ...(await connector.connect(...given)),
      origin: { path: undefined },
    });
    const plugins = [{ ...connector, connect }];
    expect(await limitsOf({ plugins }, connection())).toMatchObject([{ name: 'snapshots' }]);
  });
});

describe.skipIf(postgres.skip)('the limits of a verdict on PostgreSQL', () => {
  const role = `limited_${process.pid}`;
  const connection = useTables(
    postgres,
    ['filtered', 'open', 'partial'].map((name) => ({ name, columns: { id: 'int', pay: 'int' }, rows: [] })),
  );
  const asRole = () => Object.assign(new URL(connection()), { username: role, password: 'test-only' }).href;
  beforeAll(() =>
    inPostgres(
      connection(),
      `CREATE ROLE ${role} LOGIN PASSWORD 'test-only'`,
      `GRANT SELECT ON filtered, open TO ${role}`,
      `GRANT SELECT (id) ON partial TO ${role}`,
      'ALTER TABLE filtered ENABLE ROW LEVEL SECURITY',
    ),
  );
  afterAll(() => inPostgres(connection(), `DROP OWNED BY ${role}`, `DROP ROLE ${role}`));

  it('are none for the owner', async () => {
    expect(await limitsOf(postgres, connection())).toEqual([]);
  });

  it('name the tables with a row policy or a partial grant', async () => {
    expect(await limitsOf(postgres, asRole())).toEqual([
      { name: 'refused', tables: ['filtered'], message: expect.stringMatching(/row_security: true/) },
      { name: 'refused', tables: ['partial'], message: expect.stringMatching(/permission denied/) },
    ]);
  });

  it('include a policy that the connection accepts', async () => {
    const [first] = await limitsOf(postgres, `${asRole()}?row_security=true`);
    expect(first).toMatchObject({ name: 'row_security', tables: ['filtered'] });
  });
});

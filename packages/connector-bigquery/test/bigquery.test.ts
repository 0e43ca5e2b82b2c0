import { generateKeyPairSync } from 'node:crypto';
import { type Cell, type Database, sql, textOf } from '@dq/core';
import { folderWith, testPolicies } from '@dq/fixtures';
import { runOn, withDatabase, writeTo } from '@dq/testkit';
import { type Fault, proxyTo, type Seen, useBigquery, type Warehouse } from '@dq/warehouses';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';

vi.hoisted(() => vi.stubEnv('DQ_SILENCE_MS', '3000'));

const engine = useBigquery();

const refusal = (status: number, reason: string, message: string): Fault => ({
  status,
  body: { error: { code: status, message, errors: [{ reason, message }] } },
});

describe.skipIf(engine.skip)('bigquery', () => {
  let connection: Awaited<ReturnType<Warehouse['load']>>['connection'];
  beforeAll(async () => {
    ({ connection } = await engine.load([
      { name: 'orders', columns: { id: 'int' }, key: ['id'], rows: [[1], [1]] },
      { name: 'email', columns: { email: 'text' }, rows: [['a'], [null]] },
      { name: 'prices', columns: { v: 'decimal(38,20)' }, rows: [['0.10000000000000000001']] },
    ]));
  });

  const using = <T>(work: (database: Database) => Promise<T>, options: object = {}): Promise<T> =>
    withDatabase(engine, { ...connection, ...options }, work);
  const ask = (statement: string, options?: object): Promise<Cell[][]> =>
    using((database) => database.query(sql.raw(statement)), options);
  const through = (fault?: (request: Seen) => Fault | false) => proxyTo(connection.endpoint, fault);
  const marked = ({ body }: Seen): boolean => body.includes('SELECT 42');
  const verdicts = async (
    table: object,
    ...checks: { type: string; [key: string]: unknown }[]
  ): Promise<string[]> => {
    const run = await runOn([engine], { connections: { test: connection }, tables: [{ ...table, checks }] });
    return run.results.map(({ status, message }) => (status === 'error' ? message : status));
  };

  describe('signing in', () => {
    /** Outside Google's own universe a key signs its own tokens, so no sign-in service is called. */
    function keyFile(): string {
      const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
      const key = {
        ...{ type: 'service_account', project_id: 'keyed-project', client_email: 'dq@test.invalid' },
        private_key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
        universe_domain: 'test.invalid',
      };
      return `${folderWith({ 'key.json': key })}/key.json`;
    }

    it.each(['credentials_path', 'default credentials'])(
      'signs requests with a key from %s',
      async (source) => {
        const { endpoint, seen } = await through();
        if (source !== 'credentials_path') vi.stubEnv('GOOGLE_APPLICATION_CREDENTIALS', keyFile());
        onTestFinished(() => void vi.stubEnv('GOOGLE_APPLICATION_CREDENTIALS', undefined));
        await ask('SELECT 1', {
          endpoint,
          access_token: undefined,
          ...(source === 'credentials_path' && { [source]: keyFile() }),
        });
        const claims = Buffer.from(
          seen[0]?.headers.authorization?.split('.')[1] ?? '',
          'base64url',
        ).toString();
        expect(JSON.parse(claims)).toMatchObject({
          iss: 'dq@test.invalid',
          scope: expect.stringMatching(/bigquery .*drive.readonly/),
        });
      },
    );

    it('holds BIGQUERY_EMULATOR_HOST to the rule for an endpoint', async () => {
      const { endpoint, seen } = await through();
      vi.stubEnv('BIGQUERY_EMULATOR_HOST', `${endpoint}/elsewhere`);
      const failure = await ask('SELECT 1', { endpoint: undefined }).catch(String);
      vi.stubEnv('BIGQUERY_EMULATOR_HOST', undefined);
      expect(failure).toMatch(/BIGQUERY_EMULATOR_HOST would get your credentials/);
      expect(seen).toEqual([]);
    });

    it('never shows what is in a broken key file', async () => {
      const credentials_path = `${folderWith({ 'key.json': 'canary-0000' })}/key.json`;
      const failure = await ask('SELECT 1', { access_token: undefined, credentials_path }).catch(String);
      expect(failure).toMatch(/key file cannot be read/);
      expect(failure).not.toContain('canary');
    });
  });

  describe('reading', () => {
    it("gives each job the options, and leaves the user's SQL as written", async () => {
      const { endpoint, seen } = await through();
      const options = {
        location: 'EU',
        labels: { team: 'data' },
        maximum_bytes_billed: 5e9,
        priority: 'batch',
        billing_project: 'payer',
      };
      expect(await ask("SELECT 42, '{{projectId}}'", { endpoint, ...options })).toEqual([
        ['42', '{{projectId}}'],
      ]);
      expect(JSON.parse(seen.find(marked)?.body ?? '')).toMatchObject({
        jobReference: { projectId: 'payer', location: 'EU' },
        configuration: {
          labels: { team: 'data' },
          query: {
            maximumBytesBilled: '5000000000',
            priority: 'BATCH',
            defaultDataset: { projectId: 'test-project' },
          },
        },
      });
    });

    it.each([
      ['in upper case', (path) => path.toUpperCase()],
      ['with its project', (path) => `test-project.${path}`],
      ['in backticks', (path) => `\`test-project.${path}\``],
    ])('finds a table named %s, and trusts no key', (_, spell) =>
      using(async (database) => {
        expect(await database.open({ table: spell(`${connection.dataset}.orders`) })).toMatchObject({
          key: { columns: ['id'], enforced: false },
          estimatedRows: 2,
        });
      }),
    );

    it("reads a column that has its table's name", async () => {
      expect(await verdicts({ table: 'email' }, { type: 'not_null', columns: ['email'] })).toEqual(['fail']);
    });

    it("reads a query's column that has no name", async () => {
      const check = { type: 'sql', sql: 'SELECT email IS NULL FROM {{table_fullname}}' };
      expect(await verdicts({ table: 'email' }, check)).toEqual(['fail']);
    });

    it('compares decimals as decimals', async () => {
      const checks = [
        { type: 'eq', value: 0.1 },
        { type: 'gt', value: 0.1 },
      ].map((check) => ({ ...check, columns: ['v'] }));
      expect(await verdicts({ table: 'prices' }, ...checks)).toEqual(['fail', 'pass']);
    });

    it('ignores a collation', async () => {
      const query = "SELECT COLLATE(v, 'und:ci') AS v FROM UNNEST(['a', 'A']) v";
      expect(
        await verdicts(
          { query },
          { type: 'unique', columns: ['v'] },
          { type: 'eq', columns: ['v'], value: 'a' },
        ),
      ).toEqual(['pass', 'fail']);
    });

    it.each([
      ["CAST('-inf' AS FLOAT64)", '-Infinity'],
      ["CAST('nan' AS FLOAT64)", 'NaN'],
      ["DATETIME '0001-01-01 00:00:00'", '0001-01-01 00:00:00'],
      ["JSON 'null'", 'null'],
      ['CAST(NULL AS JSON)', null],
      ['ARRAY<STRUCT<n INT64>>[]', '[]'],
      [
        '[STRUCT(9007199254740993 AS n, [NUMERIC "0.5"] AS d), NULL]',
        '[{"n":9007199254740993,"d":[0.5]},null]',
      ],
      [
        `STRUCT(b'\\xfe' AS b, TIMESTAMP '2024-01-31 08:00:00.5' AS t, 'a"' AS s, TRUE AS y, CAST(NULL AS DATE) AS d)`,
        '{"b":"\\\\xfe","t":"2024-01-31T08:00:00.5","s":"a\\"","y":true,"d":null}',
      ],
    ])('spells %s', (value, text) =>
      using(async (database) => {
        const table = await database.open({ query: `SELECT ${value} AS v` });
        expect(await database.query(sql`SELECT ${textOf(table, table.column('v'))} ${table.rows()}`)).toEqual(
          [[text]],
        );
      }),
    );

    it('loses no digit of a value that is selected as it is', async () => {
      const list =
        "9223372036854775807, TIMESTAMP '1969-12-31 23:59:59.000001', TIMESTAMP '2024-01-01', b'\\xfe', [STRUCT(1 AS n)]";
      expect(await ask(`SELECT ${list}`)).toEqual([
        ['9223372036854775807', '1969-12-31 23:59:59.000001', '2024-01-01 00:00:00', 'fe', '[{"n":"1"}]'],
      ]);
    });

    it('runs no script, but a query with a semicolon in its text', async () => {
      await expect(ask('SELECT 1; DROP TABLE orders')).rejects.toThrow(/read-only/);
      expect(await ask("SELECT ';'")).toEqual([[';']]);
    });
  });

  it('writes all rows or none', async () => {
    const statements = ['CREATE TABLE w (n INT64)', 'INSERT INTO w VALUES (1)', "INSERT INTO w VALUES ('x')"];
    await expect(writeTo(engine, connection, () => statements.map(sql.raw))).rejects.toThrow(/INT64/);
    expect(await ask('SELECT COUNT(*) FROM w')).toEqual([['0']]);
  });

  describe('failing', () => {
    it.each<[string, Fault, RegExp, number]>([
      ['expired credentials', refusal(401, 'authError', 'Invalid Credentials'), /expired.*gcloud auth/, 1],
      ['a missing role', refusal(403, 'accessDenied', 'Access Denied'), /Access Denied.*Job User/, 1],
      ['throttling', refusal(403, 'rateLimitExceeded', 'Too many queries'), /throttling.*max_workers/, 5],
      ['a dropped connection', 'drop', /cannot be reached.*network/, 5],
      ['silence', 'hang', /stalled/, 1],
    ])('gives up on %s', async (_, fault, message, attempts) => {
      const { endpoint, seen } = await through((request) => marked(request) && fault);
      await expect(ask('SELECT 42', { endpoint })).rejects.toThrow(message);
      expect(seen.filter(marked)).toHaveLength(attempts);
    });

    it('runs a job once when its first answer is lost', async () => {
      const { endpoint, seen } = await through(
        (request) => marked(request) && seen.filter(marked).length === 1 && 'lose',
      );
      expect(await ask('SELECT 42', { endpoint })).toEqual([['42']]);
      const [first, second] = seen.filter(marked);
      expect(second?.body).toBe(first?.body);
    });

    it('names the option when a query would cost too much', () =>
      expect(ask('SELECT * FROM orders', { maximum_bytes_billed: 1000 })).rejects.toThrow(
        /Raise maximum_bytes_billed/,
      ));

    it('never takes some pages for the whole result', async () => {
      const { endpoint } = await through(() => ({ rewrite: (text) => text.replace('pageToken', 'other') }));
      await expect(ask('SELECT * FROM orders', { endpoint, arraysize: 1 })).rejects.toThrow(
        /part of the result/,
      );
    });

    it('cancels a job that was still being created', async () => {
      const stop = new AbortController();
      const { endpoint, seen } = await through(({ body }) => {
        if (body.includes('endless')) stop.abort(new Error('Stop.'));
        return false;
      });
      const slow = (database: Database): Promise<unknown> => database.query(sql.raw(engine.slowQuery ?? ''));
      await expect(withDatabase(engine, { ...connection, endpoint }, slow, stop)).rejects.toThrow('Stop.');
      expect(seen.at(-1)?.url).toMatch(/cancel\?location=EU/);
    });
  });
});

testPolicies(engine);

it.skipIf(engine.skip).each([
  ['filtered_view', 'has a row policy'],
  ['masking_view', 'has masked columns'],
])('finds the policy beneath %s by a dry run', async (table, message) => {
  const { connection } = await engine.load([{ name: table, columns: { id: 'int' }, rows: [] }]);
  await expect(withDatabase(engine, connection, (database) => database.open({ table }))).rejects.toThrow(
    message,
  );
});

import { execFileSync } from 'node:child_process';
import { createVerify, generateKeyPairSync } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { type Cell, type Database, Decimal, sql, textOf } from '@dq/core';
import { dq, folderWith, testPolicies } from '@dq/fixtures';
import { withDatabase, writeTo } from '@dq/testkit';
import { type Fault, proxyTo, type Seen, useSnowflake, type Warehouse } from '@dq/warehouses';
import { beforeAll, describe, expect, it } from 'vitest';

const engine = useSnowflake();
const nines = '9'.repeat(38);
const sums: Record<string, [type: string, values: string[]]> = {
  negative: ['decimal(38,0)', [`-${nines}`, `-${nines}`, '7']],
  borrow: ['decimal(38,0)', [`9${'0'.repeat(37)}`, `9${'0'.repeat(37)}`, '-1']],
  cancel: ['decimal(38,0)', [nines, nines, `-${nines}`, `-${nines}`, '-3']],
  scaled: ['decimal(38,2)', [`${'9'.repeat(36)}.99`, `${'9'.repeat(36)}.02`, '-0.5']],
};

describe.skipIf(engine.skip)('snowflake', () => {
  let connection: Awaited<ReturnType<Warehouse['load']>>['connection'];
  beforeAll(async () => {
    ({ connection } = await engine.load([
      {
        name: 'ORDERS',
        columns: { ID: 'int', V: 'double' },
        key: ['ID'],
        rows: [
          [1, 0.1],
          [2, 0.2],
        ],
      },
      { name: 'Twin', columns: { mixed: 'int' }, rows: [] },
      { name: 'TWIN', columns: { upper: 'int' }, rows: [] },
      { name: 'odd', columns: { v: 'double' }, rows: [['NaN'], ['Infinity'], ['-Infinity']] },
      ...Object.entries(sums).map(([name, [type, values]]) => ({
        name,
        columns: { v: type },
        rows: values.map((v) => [v]),
      })),
    ]));
  });

  const using = <T>(work: (database: Database) => Promise<T>, options: object = {}): Promise<T> =>
    withDatabase(engine, { ...connection, ...options }, work);
  const ask = (statement: string, options?: object): Promise<Cell[][]> =>
    using((database) => database.query(sql.raw(statement)), options);
  const through = (fault?: (request: Seen) => Fault | false) => proxyTo(connection.endpoint, fault);

  describe('signing in', () => {
    const loginOf = async (options: object): Promise<Record<string, string>> => {
      const { endpoint, seen } = await through();
      await ask('SELECT 1', { endpoint, password: undefined, ...options });
      return JSON.parse(seen[0]?.body ?? '').data;
    };

    it('signs a JWT with an encrypted key file', async () => {
      const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
      const pem = privateKey.export({
        type: 'pkcs8',
        format: 'pem',
        cipher: 'aes-256-cbc',
        passphrase: 'open',
      });
      const private_key_path = `${folderWith({ 'key.p8': pem })}/key.p8`;
      const { AUTHENTICATOR, TOKEN = '' } = await loginOf({
        private_key_path,
        private_key_passphrase: 'open',
      });
      const [head, claims = '', signature = ''] = TOKEN.split('.');
      expect(AUTHENTICATOR).toBe('SNOWFLAKE_JWT');
      expect(JSON.parse(Buffer.from(claims, 'base64url').toString()).sub).toBe('TEST.DQ');
      expect(
        createVerify('sha256').update(`${head}.${claims}`).verify(publicKey, signature, 'base64url'),
      ).toBe(true);
      await expect(loginOf({ private_key_path })).rejects.toThrow(
        /private key cannot be read.*private_key_passphrase/,
      );
    });

    it.each([
      [undefined, 'PROGRAMMATIC_ACCESS_TOKEN'],
      ['oauth', 'OAUTH'],
    ])('sends a token, with authenticator %s', async (authenticator, sent) => {
      expect(await loginOf({ token: 'abc', authenticator })).toMatchObject({
        AUTHENTICATOR: sent,
        TOKEN: 'abc',
      });
    });

    it.each([
      [{ password: 'wrong' }, /Incorrect username or password.*Check `account`/],
      [{ database: 'nope', role: 'analyst' }, /no database nope that the role ANALYST may use/],
      [{ schema: 'nope' }, /no schema nope/],
      [{ warehouse: 'nope' }, /no warehouse nope/],
    ])('explains %j', (options, message) => expect(ask('SELECT 1', options)).rejects.toThrow(message));

    // Only on Linux can the environment choose the browser.
    it.runIf(process.platform === 'linux')('signs in through a browser, once', async () => {
      const folder = folderWith({
        browser: `#!${process.execPath}\nfetch(process.argv[2]).catch(() => {});\n`,
      });
      chmodSync(`${folder}/browser`, 0o755);
      const request =
        'req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
      execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'ignore' });
      const redirect = ({ url, body }: Seen): Fault | false => {
        if (!url.includes('authenticator-request')) return false;
        const ssoUrl = `http://127.0.0.1:${JSON.parse(body).data.BROWSER_MODE_REDIRECT_PORT}/?token=from-browser`;
        return { status: 200, body: { success: true, data: { ssoUrl, proofKey: 'proof' } } };
      };
      const tls = { key: readFileSync(`${folder}/key`), cert: readFileSync(`${folder}/cert`) };
      const { endpoint, seen } = await proxyTo(connection.endpoint, redirect, tls);
      const url = `snowflake://dq@test?authenticator=externalbrowser&endpoint=${endpoint}`;
      const env = {
        NODE_EXTRA_CA_CERTS: `${folder}/cert`,
        BROWSER: `${folder}/browser`,
        XDG_CURRENT_DESKTOP: 'X-Generic',
        DISPLAY: '',
      };
      expect(await dq(['query', url, 'SELECT 6 * 7 AS n'], folder, env)).toMatchObject({
        code: 0,
        stdout: expect.stringContaining('42'),
      });
      const logins = seen
        .filter((each) => each.url.includes('login-request'))
        .map(({ body }) => JSON.parse(body).data);
      expect(logins).toMatchObject([
        { AUTHENTICATOR: 'EXTERNALBROWSER', TOKEN: 'from-browser', PROOF_KEY: 'proof' },
      ]);
    });

    it('leaves no log, and prints no password', async () => {
      const check = { table: 'orders', checks: [{ type: 'unique', columns: ['id'] }] };
      const folder = folderWith({ 'dq.yaml': { connections: { snow: connection }, tables: [check] } });
      const { code, stdout, stderr } = await dq(['run', '--format', 'json'], folder, { HOME: folder });
      expect([code, stderr, JSON.parse(stdout).summary.pass]).toEqual([0, '', 1]);
      expect(stdout).not.toContain(connection.password);
      const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
        entry.isFile(),
      );
      expect(files.filter(({ parentPath }) => !parentPath.includes('.dq')).map(({ name }) => name)).toEqual([
        'dq.yaml',
      ]);
    });
  });

  describe('reading', () => {
    it('finds names as Snowflake folds them, an exact one first, and trusts no key', () =>
      using(async (database) => {
        const orders = await database.open({
          table: `${String(connection.database).toLowerCase()}.public.orders`,
        });
        expect(orders).toMatchObject({
          key: { columns: ['ID'], enforced: false },
          estimatedRows: 2,
          exactRows: undefined,
        });
        const twins = await Promise.all(['Twin', 'twin'].map((table) => database.open({ table })));
        expect(twins.map(({ columns }) => columns[0]?.name)).toEqual(['mixed', 'upper']);
        await expect(database.open({ table: 'nope.public.orders' })).rejects.toThrow(/has no table/);
      }));

    it.each(Object.entries(sums))('sums past 38 digits: %s', (name, [, values]) =>
      using(async (database) => {
        const table = await database.open({ table: name });
        const { sql: value, type } = table.column('v');
        const [row] = await database.query(sql`SELECT ${database.dialect.sum(value, type)} ${table.rows()}`);
        expect(Decimal(row?.[0] ?? '').toFixed()).toBe(
          values.reduce((sum, v) => sum.plus(v), Decimal(0)).toFixed(),
        );
      }),
    );

    it("keeps every digit of a float's sum, and spells NaN and the infinities", () =>
      using(async (database) => {
        const [orders, odd] = [
          await database.open({ table: 'orders' }),
          await database.open({ table: 'odd' }),
        ];
        const { sql: value, type } = orders.column('v');
        const [row] = await database.query(sql`SELECT ${database.dialect.sum(value, type)} ${orders.rows()}`);
        expect(Number(row?.[0])).toBe(0.1 + 0.2);
        const texts = await database.query(sql`SELECT ${textOf(odd, odd.column('v'))} ${odd.rows()}`);
        expect(texts.flat()).toEqual(['NaN', 'Infinity', '-Infinity']);
      }));

    it('spells a float as briefly as other engines do, so that checksums agree', () =>
      using(async ({ dialect, query }) => {
        const type = dialect.columnType('FLOAT');
        const values = ['0.1', '-0.3333333333333333', '0.30000000000000004', '123456789012.345'];
        const [row] = await query(
          sql`SELECT ${sql.join(values.map((value) => dialect.text(dialect.typed(value, type), type)))}`,
        );
        expect(row).toEqual(values);
      }));

    it('refuses floats where the server drops their digits', async () => {
      const { endpoint } = await through(
        ({ body }) => body.includes('TME') && { rewrite: (text) => text.replace(/0004(?=[E"])/, '') },
      );
      const read = async (database: Database): Promise<unknown> => {
        const table = await database.open({ table: 'orders' });
        return textOf(table, table.column('v'));
      };
      await expect(using(read, { endpoint })).rejects.toThrow(/prints floats without their last digits/);
    });

    it('keeps NULL, long numbers, fractions of a second and a VARIANT as they are', async () => {
      const list = `NULL::NUMBER, 'NULL', ${nines}, '1969-12-31 23:59:59.000001'::TIMESTAMP_NTZ, PARSE_JSON('[9007199254740993]')`;
      expect(await ask(`SELECT ${list}`)).toEqual([
        [null, 'NULL', nines, '1969-12-31 23:59:59.000001000', '[9007199254740993]'],
      ]);
    });

    it.each([
      'DELETE FROM ORDERS',
      '/* SELECT */ DROP TABLE ORDERS',
      'SELECT 1 ->> DELETE FROM ORDERS',
      'SELECT 1; DELETE FROM ORDERS',
      'WITH p AS PROCEDURE () RETURNS INT LANGUAGE SQL AS $$ DELETE FROM ORDERS $$ CALL p()',
    ])('does not run %s', (statement) => expect(ask(statement)).rejects.toThrow(/read-only|statement count/));

    it('runs a query whose text only looks like a write', async () => {
      expect(await ask("-- drop\n(SELECT 'it''s \\' ->> as procedure')")).toEqual([
        ["it's ' ->> as procedure"],
      ]);
    });
  });

  it('writes all rows or none', async () => {
    const statements = ['CREATE TABLE W (N INT)', 'INSERT INTO W VALUES (1)', "INSERT INTO W VALUES ('x')"];
    await expect(writeTo(engine, connection, () => statements.map(sql.raw))).rejects.toThrow(/x/);
    expect(await ask('SELECT COUNT(*) FROM W')).toEqual([['0']]);
  });

  it('keeps its schema when it creates another', async () => {
    await writeTo(engine, connection, () =>
      ['CREATE SCHEMA OTHER', 'CREATE TABLE STAYS (N INT)'].map(sql.raw),
    );
    expect(await ask('SELECT COUNT(*) FROM PUBLIC.STAYS')).toEqual([['0']]);
  });
});

testPolicies(engine, { query: ['masks beneath a view or query not checked'] });

describe.skipIf(engine.skip)("Snowflake's own kinds of policy", () => {
  const refused: [string, string][] = [
    ['projected_ids', 'masked columns (id)'],
    ['projected_view', 'masked columns (id)'],
    ['aggregated_ids', 'has a row policy'],
    ['private_ids', 'has a row policy'],
    ['filtered_view', 'has a row policy'],
  ];
  const noted: [string, string[]][] = [
    ['secure_view', ['row policies not checked', 'masks beneath a view or query not checked']],
    ['restricted_ids', ['masks not checked', 'row policies not checked']],
    ['Twin', []],
  ];
  const names = [...refused, ...noted].map(([name]) => name);
  let connection: Awaited<ReturnType<Warehouse['load']>>['connection'];
  beforeAll(async () => {
    const tables = names.map((name) => ({ name, columns: { id: 'int' }, rows: [] }));
    ({ connection } = await engine.load([
      ...tables,
      { name: 'TWIN', columns: { masked_id: 'int' }, rows: [] },
    ]));
  });
  const open = (table: string) => withDatabase(engine, connection, (database) => database.open({ table }));

  it.each(refused)('refuse %s', (table, message) => expect(open(table)).rejects.toThrow(message));

  it.each(noted)('leave %s open, with the notes %j', async (table, notes) => {
    expect((await open(table)).scope?.map(({ text }) => text)).toEqual(notes);
  });

  it('are read once for each table, although some tables of the batch are refused', async () => {
    const { endpoint, seen } = await proxyTo(connection.endpoint);
    await withDatabase(engine, { ...connection, endpoint }, (database) =>
      Promise.allSettled(names.map((table) => database.open({ table }))),
    );
    expect(seen.filter(({ body }) => body.includes('POLICY_REFERENCES'))).toHaveLength(names.length);
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Result } from '@dq/core';
import { csv, dq, duckdb, folderWith, mysql, onEachEngine, postgres } from '@dq/fixtures';
import { suiteOfContract, contractOf as writeContract } from '@dq/import-odcs';
import { run } from '@dq/library';
import type { Loaded } from '@dq/testkit';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const contractOf = (schema: object[], rest = {}) => ({
  apiVersion: 'v3.1.0',
  kind: 'DataContract',
  schema,
  ...rest,
});

const runContract = (contract: object, options = {}, files = {}) =>
  run('a.odcs.yaml', {
    folder: folderWith({ ...files, 'a.odcs.yaml': JSON.stringify(contract) }),
    ...options,
  });

const tables = [
  {
    name: 'orders',
    columns: {
      id: 'int',
      code: 'varchar(9)',
      amount: 'decimal(9,2)',
      ratio: 'double',
      day: 'date',
      seen: 'timestamp',
      shop: 'int',
    },
    rows: [
      [1, 'A1', '1.50', 0.3, '2026-01-01', '2026-01-01 08:00:00', 1],
      [2, 'A1', '2.00', 0.7, '2026-01-02', '2026-01-02 08:00:00', 1],
      [3, 'N/A', '2.50', 1.1, '2026-01-03', '2026-01-03 08:00:00', 2],
      [4, null, '3.25', 0.1, '2026-01-04', '2026-01-04 08:00:00', 3],
    ],
  },
  { name: 'shops', columns: { shop_id: 'int' }, rows: [[1], [2]] },
];

const typed = (logicalType: string, logicalTypeOptions: object) => ({ logicalType, logicalTypeOptions });
const rule = (keys: object) => ({ quality: [keys] });
const nulls = (keys: object) => rule({ metric: 'nullValues', ...keys });

/** A column, what the contract says of it, and the worst status. */
const claims: [string, object, string][] = [
  ['id', { logicalType: 'integer', required: true, unique: true, primaryKey: true }, 'pass'],
  ['gone', {}, 'fail'],
  ['amount', { logicalType: 'integer' }, 'fail'],
  ['code', { logicalType: 'number' }, 'fail'],
  ['code', { required: true }, 'fail'],
  ['code', { unique: true }, 'fail'],
  ['shop', { primaryKey: true }, 'fail'],
  ['id', typed('integer', { minimum: 1, maximum: 4, format: 'u8' }), 'pass'],
  ['id', typed('integer', { exclusiveMinimum: 1 }), 'fail'],
  ['id', typed('integer', { maximum: 4, exclusiveMaximum: true }), 'fail'],
  ['amount', typed('number', { multipleOf: 0.25, format: 'f32' }), 'pass'],
  ['amount', typed('number', { multipleOf: 0.5 }), 'fail'],
  ['ratio', typed('number', { multipleOf: 0.1 }), 'pass'],
  ['ratio', typed('number', { multipleOf: 0.2 }), 'fail'],
  ['code', typed('string', { minLength: 2, maxLength: 3, pattern: '^[A-Z]' }), 'pass'],
  ['code', typed('string', { maxLength: 2 }), 'fail'],
  ['code', typed('string', { format: 'email' }), 'fail'],
  ['code', typed('string', { pattern: '^(?!N)' }), 'skipped'],
  ['day', typed('date', { format: 'yyyy-MM-dd', minimum: '2026-01-01' }), 'pass'],
  ['day', typed('date', { exclusiveMaximum: '2026-01-04' }), 'fail'],
  ['code', typed('date', { format: 'dd/MM/yyyy' }), 'fail'],
  [
    'seen',
    typed('timestamp', { timezone: false, defaultTimezone: 'Asia/Tokyo', minimum: '2025-12-31T23:00:00Z' }),
    'pass',
  ],
  ['seen', typed('timestamp', { defaultTimezone: 'Asia/Tokyo', minimum: '2025-12-31T23:00:01Z' }), 'fail'],
  ['seen', typed('timestamp', { timezone: true }), 'fail'],
  ['code', nulls({ mustBe: 1 }), 'pass'],
  ['code', nulls({ mustBe: 2 }), 'fail'],
  ['code', nulls({ mustNotBe: 1 }), 'fail'],
  ['code', nulls({ mustBeLessThan: 2 }), 'pass'],
  ['code', nulls({ mustBeLessThan: 25, unit: 'percent' }), 'fail'],
  ['code', nulls({ mustBeLessOrEqualTo: 25, unit: 'percent' }), 'pass'],
  ['code', nulls({ mustBeGreaterThan: 1 }), 'fail'],
  ['code', nulls({ mustBeGreaterOrEqualTo: 1 }), 'pass'],
  ['code', nulls({ mustBeBetween: [0, 2] }), 'pass'],
  ['code', nulls({ mustBeBetween: [1, 2] }), 'fail'],
  ['code', nulls({ mustNotBeBetween: [0, 1] }), 'fail'],
  ['code', nulls({ mustNotBeBetween: [2, 3] }), 'pass'],
  ['code', nulls({ mustBe: 0, severity: 'warning' }), 'warn'],
  ['code', nulls({}), 'skipped'],
  [
    'code',
    rule({ metric: 'missingValues', arguments: { missingValues: [null, '', 'N/A'] }, mustBe: 2 }),
    'pass',
  ],
  ['code', rule({ metric: 'invalidValues', arguments: { validValues: ['A1'] }, mustBe: 1 }), 'pass'],
  [
    'code',
    rule({ metric: 'invalidValues', arguments: { validValues: ['A1', 'N/A'], pattern: '\\d' }, mustBe: 0 }),
    'fail',
  ],
  [
    'code',
    rule({
      metric: 'invalidValues',
      arguments: { validValues: ['A1', 'N/A'], pattern: '(?i)a1' },
      mustBe: 1,
    }),
    'pass',
  ],
  ['code', rule({ metric: 'duplicateValues', mustBe: 1 }), 'pass'],
  ['code', rule({ rule: 'validValues', validValues: ['A1'] }), 'fail'],
  ['id', rule({ metric: 'rowCount', mustBeGreaterThan: 4 }), 'fail'],
  ['id', rule({ metric: 'duplicateValues', arguments: { properties: ['code', 'shop'] }, mustBe: 0 }), 'fail'],
  ['id', rule({ type: 'sql', query: 'SELECT MAX({property}) FROM {object}', mustBe: 4 }), 'pass'],
  ['id', rule({ type: 'sql', query: 'SELECT COUNT(*) > 9 FROM ${table};', mustBe: true }), 'fail'],
  ['id', rule({ type: 'sql', query: 'SELECT MAX(id) FROM orders WHERE id > 9', mustNotBe: 1 }), 'fail'],
  ['id', rule({ type: 'sql', query: 'SELECT id FROM orders', mustBe: 1 }), 'error'],
  ['id', rule({ type: 'text', description: 'Looks right.' }), 'skipped'],
  ['id', rule({ type: 'custom', engine: 'soda', implementation: 'x' }), 'skipped'],
  [
    'id',
    rule({ type: 'custom', engine: 'dq', implementation: { type: 'mean', column: 'id', min: 3 } }),
    'fail',
  ],
  ['shop', { relationships: [{ to: 'stores.id' }] }, 'fail'],
  ['shop', { relationships: [{ to: 'schema/s/properties/k' }] }, 'fail'],
  ['shop', { relationships: [{ to: 'other.yaml#/schema/s/properties/k' }] }, 'skipped'],
];

const stores = {
  id: 's',
  name: 'stores',
  physicalName: 'shops',
  properties: [{ id: 'k', name: 'id', physicalName: 'shop_id' }],
};

onEachEngine(
  'a contract',
  (engine) => {
    let loaded: Loaded;
    let results: Result[];
    beforeAll(async () => {
      loaded = await engine.load(tables);
      const schema = claims.map(([physicalName, keys], i) => ({
        name: `claim${i}`,
        physicalName: 'orders',
        tags: [`claim${i}`],
        properties: [{ name: 'logical', physicalName, ...keys }],
      }));
      const suite = suiteOfContract(contractOf([...schema, stores]), { connection: loaded.connection });
      ({ results } = await run({ ...suite, plugins: engine.plugins }));
    });
    afterAll(() => loaded?.drop());

    it.each(claims.map((claim, i) => [...claim, i]))('on %s with %j gives %s', (_, __, status, i) => {
      const own = results.filter(({ tags }) => tags?.includes(`claim${i}`));
      const worst = ['error', 'fail', 'warn', 'skipped', 'pass'].find((each) =>
        own.some((result) => result.status === each),
      );
      expect(worst, own.map(({ message }) => message).join('\n')).toBe(status);
    });
  },
  [csv, duckdb, postgres, mysql],
);

describe('arrays and objects', () => {
  const files = {
    'a.jsonl': '{"l":[1,2],"o":{"a":1,"b":2}}\n{"l":[3,3,4],"o":{"a":1}}\n{"l":null,"o":null}\n',
  };

  it.each([
    ['l', typed('array', { minItems: 2, maxItems: 3 }), 0],
    ['l', typed('array', { maxItems: 2 }), 1],
    ['l', typed('array', { uniqueItems: true }), 1],
    ['l', typed('object', {}), 2],
    ['o', typed('object', { required: ['a'], maxProperties: 2 }), 0],
    ['o', typed('object', { minProperties: 2 }), 1],
    ['o', { logicalType: 'object', properties: [{ name: 'b', required: true }] }, 1],
  ])('%s with %j has %i bad rows', async (name, keys, failed) => {
    const results = await runContract(
      contractOf([{ name: 't', properties: [{ name, ...keys }] }]),
      { connection: 'a.jsonl' },
      files,
    );
    expect(results.get('shape').tally?.failed).toBe(failed);
  });
});

describe('nested properties', () => {
  const files = { 'a.jsonl': '{"o":{"n":1,"in":{"s":"a"}}}\n{"o":{"n":2.5,"in":{"s":"a"}}}\n{"o":null}\n' };
  const inner = (keys) => ({ name: 'in', properties: [{ name: 's', ...keys }] });

  it.each([
    [{ name: 'n', logicalType: 'number' }, 'schema', 'pass'],
    [{ name: 'n', logicalType: 'integer' }, 'schema', 'fail'],
    [{ name: 'n', logicalType: 'string' }, 'schema', 'fail'],
    [{ name: 'm', logicalType: 'number' }, 'schema', 'fail'],
    [inner({ logicalType: 'string' }), 'schema', 'pass'],
    [inner({ unique: true }), 'unique', 'fail'],
  ])('%j gives %s the status %s', async (property, name, status) => {
    const properties = [{ name: 'o', logicalType: 'object', properties: [property] }];
    const results = await runContract(
      contractOf([{ name: 't', properties }]),
      { connection: 'a.jsonl' },
      files,
    );
    expect(results.get(name).status).toBe(status);
  });
});

describe('servers', () => {
  const files = { 'eu/t.csv': 'id,at\n1,2026-01-01 00:00\n', 'us/t.csv': 'id,at\n,2026-01-01 00:00\n' };
  const schema = [
    {
      name: 't',
      properties: [
        { name: 'id', required: true },
        { name: 'at', physicalType: 'date' },
      ],
    },
  ];
  const servers = [
    { server: 'eu', type: 'local', path: 'eu/{model}.csv', format: 'csv' },
    { server: 'us', type: 'local', path: 'us/t.csv', format: 'csv' },
    { server: 'topic', type: 'kafka' },
  ];
  const contract = contractOf(schema, { servers });

  it.each([
    [{ server: 'eu' }, 0],
    [{ server: 'us' }, 1],
    [{ connection: 'us' }, 1],
  ])('%j exits with %i', async (options, code) =>
    expect((await runContract(contract, options, files)).exitCode).toBe(code),
  );

  it.each([
    [contract, {}, 'several servers. Choose one with --server eu or us or topic'],
    [contract, { server: 'topic' }, 'is of the type kafka'],
    [contractOf(schema), {}, 'has no server'],
    [contractOf([]), {}, 'lists no table'],
    [contractOf([{ name: 't' }]), { connection: 'eu' }, 'no property and no rule'],
    [contractOf(schema, { apiVersion: 'v2.2.2' }), {}, 'versions 3.0 and 3.1'],
    [
      contractOf([{ name: 't', properties: [{ name: 'id', requird: true }] }]),
      {},
      /a.odcs.yaml:1:\d+: .*Did you mean required/,
    ],
    [{ connections: {} }, { server: 'eu' }, 'are for data contracts'],
  ])('refuses case %#', (given, options, message) =>
    expect(runContract(given, options, files)).rejects.toThrow(message),
  );

  it.each([
    [{ value: 2, unit: 'd' }, 'pass'],
    [{ value: 'P1DT6H' }, 'fail'],
    [{ value: 2, unit: 'fortnights' }, 'skipped'],
  ])('a latency of %j gives %s, and the scope says what else was left', async (keys, status) => {
    const slaProperties = [
      { property: 'latency', element: 't.at', ...keys },
      { property: 'retention', value: 1 },
    ];
    const results = await runContract(
      { ...contract, slaProperties },
      { server: 'eu', taskTs: '2026-01-02 12:00' },
      files,
    );
    expect(results.get('latency(t.at)').status).toBe(status);
    expect(results.scope.notes.map(({ text }) => text).join()).toMatch(/physicalType.*retention/);
  });

  it("keeps a contract's text from reading the environment", async () => {
    const values = rule({ metric: 'invalidValues', arguments: { validValues: ['${SECRET}'] }, mustBe: 0 });
    const own = contractOf([{ name: 't', properties: [{ name: 'id', ...values }] }]);
    const results = await runContract(own, { connection: 'eu', env: { SECRET: '1' } }, files);
    expect(results.exitCode).toBe(1);
  });

  it('is imported without connecting, and its suite runs from another folder', async () => {
    const words = { ...schema[0], ...rule({ description: 'Fresh.' }) };
    const folder = folderWith({ ...files, 'a.yaml': JSON.stringify({ ...contract, schema: [words] }) });
    const imported = await dq(['import', 'odcs', 'a.yaml', '--server', 'us', '--out', 'eu/dq.yaml'], folder);
    expect(imported.stderr).toContain('Not carried over: us: text: it is a rule in words.');
    expect(readFileSync(join(folder, 'eu/dq.yaml'), 'utf8')).toContain('../us/t.csv');
    expect((await run('eu/dq.yaml', { folder })).summary).toMatchObject({ pass: 1, fail: 1, skipped: 1 });
  });
});

it('suggests a contract that passes, and that catches a second load', async () => {
  const rows = Array.from(
    { length: 200 },
    (_, i) => `${i},${['new', 'paid', 'NA'][i % 3]},${i % 50}.5\n`,
  ).join('');
  const folder = folderWith({
    'a.csv': `id,status,amount\n${rows}`,
    'b.csv': `id,status,amount\n${rows}${rows}`,
  });
  expect((await dq(['suggest', 'a.csv', '--as', 'odcs'], folder)).code).toBe(0);
  expect((await run('a.odcs.yaml', { folder })).exitCode).toBe(0);
  expect((await run('a.odcs.yaml', { folder, connection: 'b.csv' })).get('unique', 'id').status).toBe('fail');
});

it.each([
  ['accepted_values', 'In dq it is called one_of.'],
  ['dbt_utils.accepted_range', 'In dq it is called between.'],
  ['ExpectColumnValuesToBeUnique', 'In dq it is called unique.'],
  ['missing_count', 'In dq it is called not_null.'],
  ['expect_column_kl_divergence_to_be_less_than', 'Write the rule as an expression'],
])("answers another tool's %s", (type, advice) =>
  expect(
    run({ connections: { c: 'a.csv' }, plugins: [] as string[], tables: [{ checks: [{ type }] }] }),
  ).rejects.toThrow(advice),
);

it.each([
  [{ logicalType: 'integer' }, [1, '12'], 'fail'],
  [{ logicalType: 'number' }, ['12'], 'fail'],
  [{ logicalType: 'number' }, [1, 1e-70, null], 'pass'],
  [{ logicalType: 'boolean' }, ['true'], 'fail'],
  [{ logicalType: 'string' }, ['a', 1], 'fail'],
  [{ logicalType: 'string' }, ['12', null], 'pass'],
  [{ logicalType: 'date' }, ['2026-01-01'], 'pass'],
  [{ properties: [{ name: 'n', logicalType: 'integer' }] }, [{ n: '12' }], 'fail'],
  [{ properties: [{ name: 'n', required: true }] }, [{ n: 1 }, { n: null }], 'fail'],
  [rule({ metric: 'missingValues', arguments: { values: ['-'] }, mustBe: 0 }), ['-'], 'skipped'],
  [
    rule({ type: 'custom', engine: 'dq', implementation: { type: 'row_count', min: 2, severity: 'warn' } }),
    [1],
    'warn',
  ],
])('%j of the JSON values %j gives %s', async (keys, values, status) => {
  const contract = contractOf([{ name: 't', properties: [{ name: 'v', ...keys }] }]);
  const files = { 't.jsonl': values.map((v) => JSON.stringify({ v })).join('\n') };
  const { results } = await runContract(contract, { connection: 't.jsonl' }, files);
  expect(results.find((each) => each.status !== 'pass')?.status ?? 'pass').toBe(status);
});

it('writes a reference between names that are not plain, and JSON strings as strings', async () => {
  const check = { type: 'references', columns: ['shop id'], target: { table: 'shops' } };
  const types = { type: 'has_columns', types: { 'shop id': 'integer' } };
  const columns = [{ name: 'shop id', kind: 'text', native: 'string' }];
  const { text, lost } = await writeContract('a', { type: 'files', path: '.' }, [
    {
      table: '"order items"',
      columns,
      key: [],
      suggestions: [types, check].map((check) => ({ check, reason: '' })),
    },
    { table: 'shops', columns, key: [], suggestions: [] },
  ]);
  const files = {
    'a.odcs.yaml': text,
    'order items.jsonl': '{"shop id":"2"}',
    'shops.jsonl': '{"shop id":"1"}',
  };
  const { results } = await run('a.odcs.yaml', { folder: folderWith(files) });
  expect(lost).toEqual([]);
  expect(results.filter(({ status }) => status !== 'pass')).toMatchObject([
    { check: 'references', status: 'fail' },
  ]);
});

it('writes the part of a check that is about members', async () => {
  const checks = [
    { type: 'has_columns', types: { 'p.n': 'integer' } },
    { type: 'not_null', columns: ['p', 'p.n'] },
  ];
  const columns = [{ name: 'p', kind: 'json', native: 'JSON' }];
  const suggestions = checks.map((check) => ({ check, reason: '' }));
  const { text } = await writeContract('a', { type: 'files', path: 't.jsonl' }, [
    { table: 't', columns, key: [], suggestions },
  ]);
  const folder = folderWith({ 'a.odcs.yaml': text, 't.jsonl': '{"p":{"n":1.5}}\n{"p":{}}' });
  const failed = (await run('a.odcs.yaml', { folder })).results.filter(({ status }) => status === 'fail');
  expect(failed.map(({ check }) => check)).toEqual(['has_columns', 'not_null']);
});

it('prints an imported suite for --out -', async () => {
  const contract = contractOf([{ name: 't', properties: [{ name: 'id', required: true }] }]);
  const folder = folderWith({ 'a.yaml': JSON.stringify(contract) });
  const { stdout } = await dq(['import', 'odcs', 'a.yaml', '--connection', 't.csv', '--out', '-'], folder);
  expect(stdout).toContain('type: not_null');
});

it('takes the JSON string "12" for a number outside a contract, and says so', async () => {
  const suite = {
    connections: { c: 't.jsonl' },
    tables: [{ checks: [{ type: 'has_columns', types: { v: 'number' } }] }],
  };
  const [result] = (await run(suite, { folder: folderWith({ 't.jsonl': '{"v":"12"}' }) })).results;
  expect(result.status).toBe('pass');
  expect(JSON.stringify(result.scope)).toContain('strict: true');
});

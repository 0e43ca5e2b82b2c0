import { join } from 'node:path';
import { duckdb, folderWith } from '@dq/fixtures';
import { suiteOfProject } from '@dq/import-dbt';
import { run } from '@dq/library';
import { expect, it, onTestFinished } from 'vitest';
import { builtInCases, models, packageCases, testedModels } from './project.js';

const model = (name: string, rest = {}) => ({
  unique_id: `model.${name}`,
  resource_type: 'model',
  package_name: 'shop',
  name,
  database: 'shop',
  schema: 'dev',
  relation_name: `"${name}"`,
  ...rest,
});

function test(name: string, on: string, type: string, kwargs: object, rest = {}) {
  const [own, namespace] = type.split('.').reverse();
  return {
    ...{
      unique_id: `test.${name}`,
      resource_type: 'test',
      package_name: 'shop',
      name,
      attached_node: `model.${on}`,
    },
    test_metadata: { name: own, namespace, kwargs },
    depends_on: { nodes: [`model.${on}`, 'model.customers'] },
    ...rest,
  };
}

const metadata = {
  dbt_schema_version: 'https://schemas.getdbt.com/dbt/manifest/v12.json',
  project_name: 'shop',
  invocation_id: 'last',
};

const manifestOf = (nodes: { unique_id: string }[], rest = {}) => ({
  metadata,
  nodes: Object.fromEntries(nodes.map((node) => [node.unique_id, node])),
  ...rest,
});

const idIsThere = test('id', 'damaged', 'not_null', { column_name: 'id' });
const dev = {
  type: 'postgres',
  host: "{{ env_var('HOST', 'db') }}",
  port: "{{ env_var('PORT') | int }}",
  dbname: 'shop',
  schema: 'dev',
};

function importing(
  manifest: object | string,
  options = {},
  outputs: object = { dev },
  results: object | string = '',
) {
  const folder = folderWith({
    'dbt_project.yml': { profile: 'shop' },
    'profiles.yml': { shop: { target: 'dev', outputs } },
    'target/manifest.json': manifest,
    'target/run_results.json': results,
  });
  return suiteOfProject(join(folder, 'target/manifest.json'), { env: {}, ...options });
}

const checksOf = async (nodes: { unique_id: string }[], rest = {}) =>
  (
    await importing(manifestOf([model('damaged'), model('customers'), idIsThere, ...nodes], rest))
  ).suite.tables?.flatMap(({ checks }) => checks);

it("translates the packages' tests with no SQL from dbt, and gives dbt's verdicts", async () => {
  const tests = packageCases.flatMap(([type, column, args, config], i) =>
    testedModels.map((on) =>
      test(`${on}_${i}`, on, type, { ...args, ...(column && { column_name: column }) }, { config }),
    ),
  );
  const { connection, drop } = await duckdb.load([]);
  onTestFinished(drop);
  const { suite } = await importing(
    manifestOf([...Object.keys(models).map((name) => model(name)), ...tests]),
    { connection },
  );
  const asQuery = ({ table, ...rest }) => ({ ...rest, table, query: models[table] });
  const tables = suite.tables?.map((table) => ({
    ...asQuery(table),
    checks: table.checks?.map((check) =>
      check.target ? { ...check, target: asQuery(check.target) } : check,
    ),
  }));
  const results = await run({ ...suite, tables });
  expect(
    packageCases.map((_, i) => testedModels.map((on) => results.get(`${on}_${i}`).status).join(' ')),
  ).toEqual(packageCases.map((each) => each[4]));
});

it('lets the plain built-in tests share a scan', async () => {
  const plain = builtInCases.filter(
    ([type, column, , config]) =>
      type !== 'positive' && /^(?!live)\w+$/.test(column) && !('error_if' in config),
  );
  const checks = await checksOf(
    plain.map(([type, column_name, args, config], i) =>
      test(`t${i}`, 'damaged', type, { ...args, column_name }, { config }),
    ),
  );
  expect(new Set(checks?.map((check) => check?.type))).toEqual(
    new Set(['not_null', 'unique', 'one_of', 'references']),
  );
});

it.each([
  ['one that dbt has not compiled', [test('t', 'damaged', 'positive', {})], {}, 'not_checked'],
  [
    'one with an argument in Jinja',
    [
      test(
        't',
        'damaged',
        'dbt_utils.accepted_range',
        { column_name: 'id', min_value: "{{ var('a') }}" },
        { compiled_code: 'select 1' },
      ),
    ],
    {},
    'sql',
  ],
  [
    'one that the project replaces',
    [test('t', 'damaged', 'unique', { column_name: 'id' }, { compiled_code: 'select 1' })],
    { macros: { m: { name: 'default__test_unique', package_name: 'shop' } } },
    'sql',
  ],
  [
    'one that lists a bare fraction',
    [
      test(
        't',
        'damaged',
        'accepted_values',
        { column_name: 'rate', values: [0.1], quote: false },
        { compiled_code: 'select 1' },
      ),
    ],
    {},
    'sql',
  ],
  [
    'a singular one that is only parsed',
    [test('t', 'damaged', '', {}, { test_metadata: null, raw_code: "select * from {{ ref('customers') }}" })],
    {},
    'sql',
  ],
  ...[
    ['an equality of all columns but some', { exclude_columns: ['at'] }, 'not_checked'],
    ['an equality of named columns', { compare_columns: ['id'] }, 'sql'],
  ].map(([title, args, type]) => [
    title,
    [
      test('t', 'damaged', 'dbt_utils.equality', args, {
        compiled_code: 'select 1',
        depends_on: { macros: ['m'] },
      }),
    ],
    {
      macros: {
        m: {
          name: 'test_equality',
          package_name: 'dbt_utils',
          macro_sql: '{{ adapter.get_columns_in_relation(model) }}',
        },
      },
    },
    type,
  ]),
  [
    'a unit test',
    [],
    { unit_tests: { u: { name: 't', depends_on: { nodes: ['model.damaged'] } } } },
    'not_checked',
  ],
])('keeps %s', async (_, nodes, rest, type) =>
  expect((await checksOf(nodes, rest))?.find((check) => check?.name === 't')?.type).toBe(type),
);

it('reads the types that a macro lists from what dbt compiled', async () => {
  const typed = test(
    't',
    'damaged',
    'dbt_expectations.expect_column_values_to_be_in_type_list',
    { column_name: 'id', column_type_list: '{{ whole_types() }}' },
    { compiled_code: "where relation_column = 'ID' and relation_column_type not in ('BIGINT', 'INTEGER')" },
  );
  expect(await checksOf([typed])).toContainEqual(
    expect.objectContaining({ type: 'has_columns', types: { id: ['bigint', 'integer'] }, native: true }),
  );
});

it('guards an equality of whole tables against new columns in either', async () => {
  const compiled_code =
    'with a_minus_b as (\n select "id", "Name" from a\n except select "id", "Name" from b)';
  const checks = await checksOf([test('t', 'damaged', 'dbt_utils.equality', {}, { compiled_code })]);
  const guard = { type: 'has_columns', columns: ['id', 'Name'], only: true };
  expect(checks?.filter((check) => check?.name === 't_columns')).toMatchObject([guard, guard]);
});

const small = manifestOf([model('damaged'), idIsThere]);

it("leaves the profile's variables as variables", async () => {
  const outputs = { dev: { ...dev, password: "{{ env_var('SECRET', 'fallback') }}", role: 'reader' } };
  expect(await importing(small, {}, outputs)).toMatchObject({
    suite: {
      connections: {
        dbt: { type: 'postgres', host: 'db', port: '${PORT}', database: 'shop', password: '${SECRET}' },
      },
    },
    leftOut: ['role'],
  });
});

it.each([
  ['externalbrowser', 'externalbrowser'],
  ['jwt', 'oauth'],
])("passes Snowflake's authenticator %s on as %s", async (theirs, ours) => {
  const outputs = { dev: { type: 'snowflake', account: 'a', authenticator: theirs } };
  expect(await importing(small, {}, outputs)).toMatchObject({
    suite: { connections: { dbt: { authenticator: ours } } },
    leftOut: [],
  });
});

const ranFor = (target: string, invocation_id = 'last') => ({
  metadata: { invocation_id },
  args: { target },
});

/** The project's own macro has put the model in `schema`, although it asks for marts. */
const importingForProd = (schema: string, prod: object, results?: object) =>
  importing(
    manifestOf([model('damaged', { schema, config: { schema: 'marts' } }), idIsThere], {
      metadata: { ...metadata, adapter_type: 'postgres' },
    }),
    { target: 'prod' },
    { dev, prod: { ...dev, ...prod } },
    results,
  );

it.each([
  ['its adapter', 'marts', { type: 'duckdb', path: 'shop.duckdb' }, undefined],
  ['its database', 'marts', { dbname: 'live' }, undefined],
  ['a schema that ignores the custom one', 'dev', { schema: 'live' }, undefined],
  ["dbt's record of the command", 'marts', { schema: 'live' }, ranFor('dev')],
])("knows another target's manifest by %s", (_, schema, prod, results) =>
  expect(importingForProd(schema, prod, results)).rejects.toThrow('Give --target dev, or run'),
);

it.each([
  ['that names the same tables', { user: 'reader' }, ranFor('dev')],
  ["despite an older command's record", { schema: 'live' }, ranFor('dev', 'older')],
])('takes a target %s', async (_, prod, results) =>
  expect((await importingForProd('marts', prod, results)).suite.tables).toHaveLength(1),
);

it.each([
  [small, { target: 'prod' }, { dev, prod: { ...dev, schema: 'marts' } }, 'run: dbt compile --target prod'],
  [small, { target: 'dve' }, { dev }, 'Did you mean dev?'],
  [small, {}, { dev: { type: 'spark' } }, '--connection URL'],
  [small, {}, { dev: { type: 'duckdb' } }, 'no DuckDB file'],
  [small, { profilesDir: 'nowhere' }, { dev }, 'no profiles.yml in nowhere'],
  [manifestOf([model('damaged')]), {}, { dev }, 'has no test'],
  [{ results: [] }, {}, { dev }, 'is not a manifest'],
  ['{"metadata', {}, { dev }, 'is not valid JSON'],
])('refuses case %#', (manifest, options, outputs, message) =>
  expect(importing(manifest, options, outputs)).rejects.toThrow(message),
);

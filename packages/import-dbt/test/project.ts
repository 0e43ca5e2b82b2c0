// A dbt project with planted damage. Each generic test is applied to a damaged table, an empty one and one of NULLs.

const orders = `select *, amount > 0 as live from (values
  (1, 1, 'paid', 10.0, 'a@b.co'), (2, 1, 'paid', 20.0, ' '), (2, 9, 'lost', -5.0, 'c@d.co'), (2, 9, 'lost', 0.0, 'e'),
  (3, null, null, null, null), (null, 2, 'new', 7.5, null), (null, 2, 'new', 7.5, 'f@g.co')
) t(id, customer_id, status, amount, email)`;

const customers = { to: "ref('customers')", field: 'id' };

/** A test's name, its column, its arguments, its config, and dbt's status on the damaged table, the empty one and the NULLs. */
export const builtInCases = [
  ['not_null', 'id', {}, {}, 'fail pass fail'],
  ['not_null', 'id', {}, { severity: 'warn' }, 'warn pass warn'],
  ['not_null', 'id', {}, { error_if: '>2' }, 'warn pass warn'],
  ['not_null', 'id', {}, { error_if: '>=2', warn_if: '>5' }, 'fail pass fail'],
  ['not_null', 'id', {}, { error_if: '>9', warn_if: '>2' }, 'pass pass pass'],
  ['not_null', 'id', {}, { error_if: '=0' }, 'warn fail warn'],
  ['not_null', 'id', {}, { error_if: '>1', limit: 1 }, 'warn pass warn'],
  ['not_null', 'id', {}, { where: "status = 'paid'" }, 'pass pass pass'],
  ['not_null', 'id + amount', {}, {}, 'fail pass fail'],
  ['unique', 'id', {}, {}, 'fail pass pass'],
  ['unique', 'email', {}, {}, 'pass pass pass'],
  ['unique', 'id', {}, { error_if: '>1' }, 'warn pass pass'],
  ['unique', 'id', {}, { error_if: '>2', fail_calc: 'coalesce(sum(n_records), 0)' }, 'fail pass pass'],
  ['unique', "status || '-' || email", {}, {}, 'pass pass pass'],
  ['accepted_values', 'status', { values: ['paid', 'new'] }, {}, 'fail pass pass'],
  ['accepted_values', 'status', { values: ['paid', 'new', 'lost', '${HOME}'] }, {}, 'pass pass pass'],
  ['accepted_values', 'status', { values: ['paid', 'new'] }, { error_if: '>1' }, 'warn pass pass'],
  ['accepted_values', 'id', { values: [1, 2, 3] }, {}, 'pass pass pass'],
  ['accepted_values', 'id', { values: [1, 2], quote: false }, {}, 'fail pass pass'],
  ['accepted_values', 'live', { values: ['t'] }, {}, 'fail pass pass'],
  ['relationships', 'customer_id', customers, {}, 'fail pass pass'],
  ['relationships', 'customer_id', customers, { error_if: '>2' }, 'warn pass pass'],
  ['relationships', 'customer_id', customers, { where: 'id <> 2' }, 'pass pass pass'],
  ['positive', 'amount', {}, {}, 'fail pass pass'],
] as const;

const utils = (name: string) => `dbt_utils.${name}`;
const expect = (name: string) => `dbt_expectations.expect_${name}`;

export const packageCases = [
  [utils('expression_is_true'), null, { expression: 'amount >= 0' }, {}, 'fail pass pass'],
  [utils('expression_is_true'), 'amount', { expression: '< 99' }, {}, 'pass pass pass'],
  [utils('accepted_range'), 'amount', { min_value: -5, max_value: 20 }, {}, 'pass pass pass'],
  [utils('accepted_range'), 'amount', { min_value: -5, inclusive: false }, {}, 'fail pass pass'],
  [utils('accepted_range'), 'amount', { max_value: 'id' }, { error_if: '>2' }, 'warn pass pass'],
  [utils('not_accepted_values'), 'status', { values: ['lost'] }, {}, 'fail pass pass'],
  [
    utils('unique_combination_of_columns'),
    null,
    { combination_of_columns: ['id', 'amount'] },
    {},
    'fail pass fail',
  ],
  [utils('not_empty_string'), 'email', {}, {}, 'fail pass pass'],
  [utils('not_empty_string'), 'email', { trim_whitespace: false }, {}, 'pass pass pass'],
  [utils('not_null_proportion'), 'id', { at_least: 0.7 }, {}, 'pass pass fail'],
  [utils('not_null_proportion'), 'id', { at_least: 0.72 }, {}, 'fail pass fail'],
  [
    utils('relationships_where'),
    'customer_id',
    { ...customers, from_condition: 'id <> 2' },
    {},
    'pass pass pass',
  ],
  [
    utils('relationships_where'),
    'customer_id',
    { ...customers, from_condition: 'id <> 2', to_condition: 'id > 1' },
    {},
    'fail pass pass',
  ],
  [utils('at_least_one'), 'id', {}, {}, 'pass fail fail'],
  [utils('not_constant'), 'status', {}, { where: 'id = 1' }, 'fail pass pass'],
  [expect('column_values_to_not_be_null'), 'id', { row_condition: "status = 'new'" }, {}, 'fail pass pass'],
  [expect('column_values_to_be_null'), 'id', {}, {}, 'fail pass pass'],
  [expect('column_values_to_be_unique'), 'email', {}, {}, 'pass pass pass'],
  [
    expect('column_values_to_be_in_set'),
    'status',
    { value_set: ['paid', 'new', 'lost'] },
    {},
    'fail pass fail',
  ],
  [expect('column_values_to_not_be_in_set'), 'status', { value_set: ['gone'] }, {}, 'pass pass pass'],
  [expect('column_values_to_be_between'), 'amount', { min_value: -5, strictly: true }, {}, 'fail pass pass'],
  [
    expect('column_pair_values_A_to_be_greater_than_B'),
    null,
    { column_A: 'amount', column_B: 'id' },
    { where: 'amount > 0' },
    'pass pass pass',
  ],
  [
    expect('column_pair_values_to_be_equal'),
    null,
    { column_A: 'id', column_B: 'customer_id' },
    {},
    'fail pass pass',
  ],
  [expect('compound_columns_to_be_unique'), null, { column_list: ['id', 'amount'] }, {}, 'fail pass pass'],
  [expect('column_to_exist'), 'gone', {}, {}, 'fail fail fail'],
  [expect('column_values_to_be_of_type'), 'id', { column_type: 'integer' }, {}, 'pass pass pass'],
  [expect('column_values_to_be_of_type'), 'amount', { column_type: 'integer' }, {}, 'fail fail fail'],
  [
    expect('column_values_to_be_in_type_list'),
    'id',
    { column_type_list: ['bigint', 'text'] },
    {},
    'fail fail fail',
  ],
  [expect('table_columns_to_contain_set'), null, { column_list: ['ID', 'email'] }, {}, 'pass pass pass'],
  [expect('table_columns_to_match_set'), null, { column_list: ['id', 'email'] }, {}, 'fail fail fail'],
  [expect('table_row_count_to_equal'), null, { value: 7 }, {}, 'pass fail fail'],
  [expect('table_row_count_to_be_between'), null, { min_value: 2, strictly: true }, {}, 'pass fail fail'],
] as const;

const nullRow = 'select null, null, null, null, null, null';

export const models = {
  damaged: orders,
  empty: `${orders} where false`,
  nulls: `${orders} where false union all ${nullRow} union all ${nullRow}`,
  customers: 'select * from (values (1), (2), (null)) t(id)',
};

export const testedModels = ['damaged', 'empty', 'nulls'];

/** Tests whose compiled SQL holds what was true when dbt compiled it. */
const frozenFiles = {
  'macros/width.sql':
    '{% macro width(of) %} {{ adapter.get_columns_in_relation(of) | length if execute }} {% endmacro %}',
  'macros/narrow.sql': '{% test narrow(model) %} select 1 as one where {{ width(model) }} > 9 {% endtest %}',
  'tests/frozen_query.sql': `{% set found = run_query('select count(*) from ' ~ ref('empty')) %}
    select 1 as one where {{ found[0][0] if execute }} > 0`,
  'tests/frozen_clock.sql': `select * from {{ ref('recent') }} where "at" > '{{ run_started_at }}'`,
  'models/today.sql':
    "{{ config(materialized='ephemeral') }} select '{{ modules.datetime.date.today() }}' as d",
};

const frozenTests = [
  { name: 'customers', data_tests: [{ narrow: { name: 'frozen_columns' } }] },
  { name: 'today', columns: [{ name: 'd', data_tests: [{ not_null: { name: 'frozen_ephemeral' } }] }] },
];

const hoursAgo = (hours: number) => `select now() - interval '${hours} hours' as at`;
const loads = {
  recent: hoursAgo(1),
  late: hoursAgo(5),
  stale: hoursAgo(50),
  none: `${hoursAgo(1)} where false`,
  ahead: `${hoursAgo(-9)} union all ${hoursAgo(50)}`,
};

export function projectFiles(
  cases: readonly (readonly unknown[])[],
  outputs: object,
): Record<string, string | object> {
  const testsOf = (model: string) =>
    cases.map(([test, column, args, config], i) => ({
      name: `${model}_${i}`,
      test_name: test,
      arguments: { ...Object(args), ...(column ? { column_name: column } : {}) },
      config: { ...Object(config), tags: ['generic'] },
    }));
  const period = (count: number) => ({ count, period: 'hour' });
  const freshness = { warn_after: period(2), error_after: period(24) };
  const source = (name: string, field = '"at"') => ({
    name,
    identifier: name.replace('_sum', ''),
    config: { loaded_at_field: field, freshness },
  });
  const sqlFiles = Object.entries({ ...models, ...loads }).map(([name, text]) => [
    `models/${name}.sql`,
    text.replace(' as at', ' as "at"'),
  ]);
  return {
    'dbt_project.yml': {
      name: 'shop',
      profile: 'shop',
      flags: { send_anonymous_usage_stats: false, require_generic_test_arguments_property: true },
      models: { '+materialized': 'table' },
    },
    'profiles.yml': { shop: { target: 'dev', outputs } },
    ...Object.fromEntries(sqlFiles),
    ...frozenFiles,
    'models/passing.sql': "{{ config(materialized='ephemeral') }} select 1 as id union all select 1",
    'models/promised.sql': "{{ config(materialized='view') }} select 1 as id, cast(null as text) as note",
    'models/caseless.sql': `{% if target.type == 'postgres' %}
      {{ config(pre_hook='create extension citext schema public') }} select v::citext as v, w::citext as w
      {% else %} select v collate nocase as v, w collate nocase as w {% endif %}
      from (values ('a', 'A'), ('A', 'A')) t(v, w)`,
    'tests/generic/positive.sql':
      '{% test positive(model, column_name) %} select * from {{ model }} where {{ column_name }} <= 0 {% endtest %}',
    'tests/no_refunds.sql':
      "select * from {{ ref('damaged') }} a join {{ ref('customers') }} b on a.id = b.id where amount < 0 -- refunds",
    'tests/no_giants.sql':
      "{{ config(severity='warn') }} with t as (select * from {{ ref('damaged') }}) select * from t where amount > 15",
    'tests/always.sql': "select count(*) from {{ ref('empty') }}",
    'tests/braces.sql': "select 1 as one where '{{ '{{a}}' }}' <> '{' || '{a}}'",
    'models/schema.yml': {
      version: 2,
      sources: [
        {
          name: 'raw',
          schema: '{{ target.schema }}',
          tables: [
            ...Object.keys(loads).map((name) => source(name)),
            source('stale_sum', `"at" + interval '49 hours'`),
          ],
        },
      ],
      models: [
        ...testedModels.map((name) => ({ name, data_tests: testsOf(name) })),
        ...frozenTests,
        {
          name: 'caseless',
          columns: [
            {
              name: 'v',
              data_tests: [
                'unique',
                { accepted_values: { arguments: { values: ['a'] } } },
                { relationships: { arguments: { to: "ref('caseless')", field: 'w' } } },
              ],
            },
          ],
        },
        { name: 'passing', columns: [{ name: 'id', data_tests: ['unique', 'not_null'] }] },
        {
          name: 'promised',
          config: { contract: { enforced: true } },
          columns: [
            {
              name: 'id',
              data_type: 'int',
              constraints: [
                { type: 'primary_key' },
                { type: 'check', expression: 'id > 0' },
                { type: 'foreign_key', to: "ref('customers')", to_columns: ['id'] },
              ],
            },
            { name: 'note', data_type: 'text', constraints: [{ type: 'not_null' }] },
          ],
        },
      ],
    },
  };
}

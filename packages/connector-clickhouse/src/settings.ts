import { type Cell, DqError } from '@dq/core';
import type { Options } from './options.js';

export type Settings = Record<string, string>;

const limitedSteps = ['read', 'group_by', 'sort', 'result', 'timeout', 'set', 'join', 'transfer', 'distinct'];
const overflowModes = [
  ...limitedSteps.map((step) => `${step}_overflow_mode`),
  'read_overflow_mode_leaf',
  'timeout_overflow_mode_leaf',
];

/** Always sent, because a query sees these as 0 even where its profile sets them. */
export const noPaging: Settings = { limit: '0', offset: '0' };

/** With other values, a query gives a part of its rows, or old ones, and no error. */
const wholeResults: Settings = {
  ...Object.fromEntries(overflowModes.map((mode) => [mode, 'throw'])),
  skip_unavailable_shards: '0',
  optimize_skip_unused_shards: '0',
  distributed_group_by_no_merge: '0',
  parallel_replicas_count: '0',
  use_query_cache: '0',
  apply_deleted_mask: '1',
  apply_patch_parts: '1',
  do_not_merge_across_partitions_select_final: '0',
  use_skip_indexes_if_final: '0',
  // Reading a queue's table would consume its messages.
  stream_like_engine_allow_direct_select: '0',
};

const standardMeaning: Settings = {
  join_use_nulls: '1',
  join_default_strictness: 'ALL',
  aggregate_functions_null_for_empty: '1',
  empty_result_for_aggregation_by_empty_set: '0',
  count_distinct_implementation: 'uniqExact',
  transform_null_in: '0',
  precise_float_parsing: '1',
  decimal_check_overflow: '1',
  session_timezone: 'UTC',
};

const exactOutput: Settings = {
  extremes: '0',
  date_time_output_format: 'simple',
  format_tsv_null_representation: '\\N',
  output_format_tsv_crlf_end_of_line: '0',
  output_format_decimal_trailing_zeros: '1',
  output_format_json_quote_64bit_integers: '0',
  output_format_json_quote_decimals: '0',
  output_format_json_quote_denormals: '1',
};

/** Without these a statement may fail or run on, but no answer is wrong. */
const helpful: Settings = {
  cancel_http_readonly_queries_on_client_close: '1',
  distributed_product_mode: 'global',
  max_query_size: '100000000',
  max_ast_elements: '5000000',
  max_expanded_ast_elements: '50000000',
};

/** These hide rows as a policy does. They are the administrator's choice, so dq does not change them. */
const filters = ['additional_table_filters', 'additional_result_filter', 'filter'];

/** It gives one row, which no limit on the size of results can cut short. */
export const settingsQuery = `SELECT toJSONString(groupArray([name, value, toString(readonly)])) FROM system.settings`;

/** The settings to send with each statement: those that the server has, and that the account does not have yet. */
export function chooseSettings(
  listed: Cell[][],
  { final, user }: Options,
): { settings: Settings; filtersRows: boolean; isCloud: boolean } {
  const current = new Map(listed.map(([name, value, locked]) => [name, { value, locked: locked === '1' }]));
  if (!current.has('session_timezone')) throw new DqError('dq needs ClickHouse 23.6 or later.');
  const toChange = (wanted: Settings): [string, string][] =>
    Object.entries(wanted).filter(([name, value]) => current.has(name) && current.get(name)?.value !== value);
  const isLocked = ([name]: [string, string]): boolean => current.get(name)?.locked === true;

  const needed = toChange({ ...wholeResults, ...standardMeaning, ...exactOutput, final: final ? '1' : '0' });
  const locked = needed.filter(isLocked).map(([name, value]) => `${name} = '${value}'`);
  const readonly = current.get('readonly')?.value;
  if (locked.length > 0) {
    const fix = readonly === '1' ? 'Give it readonly = 2, which also refuses writes, or' : 'Allow that, or';
    throw new DqError(
      `The account ${user} may not change settings that dq needs for exact answers. ${fix} put these in its profile: ${locked.join(', ')}.`,
    );
  }
  const settings = Object.fromEntries([...needed, ...toChange(helpful).filter((each) => !isLocked(each))]);
  return {
    settings: { ...noPaging, ...settings, ...(readonly === '0' && { readonly: '2' }) },
    filtersRows: filters.some((name) => !['', '{}'].includes(current.get(name)?.value ?? '')),
    isCloud: current.get('cloud_mode')?.value === '1',
  };
}

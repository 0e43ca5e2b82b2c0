/** For each of dq's checks, what dbt, Soda and Great Expectations call it. */
const namesElsewhere: Record<string, string> = {
  not_null: 'missing_count missing_percent missing not_null_proportion column_values_to_not_be_null',
  not_blank: 'not_empty_string',
  unique: 'duplicate_count duplicate_percent duplicate column_values_to_be_unique',
  unique_together: 'unique_combination_of_columns compound_columns_to_be_unique',
  one_of:
    'accepted_values invalid_count invalid_percent invalid valid_values column_values_to_be_in_set column_distinct_values_to_be_in_set',
  none_of: 'not_accepted_values invalid_values column_values_to_not_be_in_set',
  between: 'accepted_range column_values_to_be_between',
  eq: 'column_values_to_be_null column_pair_values_to_be_equal',
  gt: 'column_pair_values_a_to_be_greater_than_b',
  references: 'relationships relationships_where reference',
  matches: 'valid_regex column_values_to_match_regex column_values_to_match_regex_list',
  not_matches: 'invalid_regex column_values_to_not_match_regex',
  format: 'valid_format column_values_to_match_strftime_format column_values_to_be_dateutil_parseable',
  length: 'min_length max_length column_value_lengths_to_be_between column_value_lengths_to_equal',
  expression: 'expression_is_true',
  sql: 'failed_rows unexpectedrowsexpectation',
  freshness: 'recency row_values_to_have_recent_data',
  row_count: 'table_row_count_to_be_between table_row_count_to_equal',
  counts_match: 'equal_rowcount table_row_count_to_equal_other_table row_count_diff',
  rows_match: 'equality rows_diff',
  has_columns:
    'schema column_to_exist table_columns_to_match_set table_columns_to_contain_set column_values_to_be_of_type column_values_to_be_in_type_list',
  distinct_count: 'not_constant at_least_one column_unique_value_count_to_be_between',
  min: 'column_min_to_be_between',
  max: 'column_max_to_be_between',
  sum: 'column_sum_to_be_between',
  mean: 'avg column_mean_to_be_between',
  median: 'column_median_to_be_between',
  stddev: 'column_stdev_to_be_between',
  percentile: 'column_quantile_values_to_be_between',
  outliers: 'column_value_z_scores_to_be_less_than column_values_to_be_within_n_stdevs',
  determines: 'functional_dependency',
  stable: 'anomaly_score anomaly_detection volume_anomalies',
};

const bare = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^dbt_\w+\./, '')
    .replace(/[_ ]/g, '')
    .replace(/^expect/, '');

/** What to write in place of another tool's type of check, if it is one. */
export function adviceOnCheck(type: string): string | undefined {
  const own = Object.entries(namesElsewhere).find(([, names]) =>
    names.split(' ').map(bare).includes(bare(type)),
  )?.[0];
  if (own) return `In dq it is called ${own}.`;
  if (!/^(dbt_\w+\.|expect[_A-Z])/i.test(type)) return undefined;
  return 'That is the name of another tool. Write the rule as an expression or sql check, or see dq plugins for those of dq.';
}

import { type Sql, sql } from '@dq/core';

// Most writers leave NaN out of a Parquet footer's bounds. DuckDB trusts those unless it is told not to, and so
// finds no NaN above them.

/** `FROM …` for a list of Parquet files. */
export const parquetRows = (paths: Sql, options: Sql[]): Sql =>
  sql`FROM system.main.read_parquet(${paths}, can_have_nan = true, ${sql.join(options)})`;

const ownReading = /system\.main\.read_parquet\(\[.*?\], can_have_nan = true/gs;

export const withoutOwnReading = (text: string): string => text.replace(ownReading, 'dq_own_reading(1');

/** Whether a user's query or view may read a Parquet file by its path, where dq cannot add an option. */
export function readsParquetByPath(text: string): boolean {
  return /parquet/i.test(text) && /read_parquet|parquet_scan|\.parquet\b/i.test(withoutOwnReading(text));
}

/** Turns off every optimizer that takes a footer's bounds for the truth. */
export const distrustBounds =
  "SET disabled_optimizers = 'statistics_propagation,filter_pushdown,join_filter_pushdown,row_group_pruner'";

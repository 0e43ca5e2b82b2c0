import { rowsOptions, schemaOptions } from '@dq/check-compare';
import { fitsOptions } from '@dq/check-fit';

/** A check that a plan gives to each pair of tables. */
export interface PlannedCheck {
  type: string;
  /** What the plan sets unless the user does. */
  defaults?: object;
  /** The options that it takes from the plan. */
  keys: string[];
}

/** The journal knows a table by its checks as they are written, so the order of these keys must stay. */
const firstRowKeys = [
  ...['exclude', 'rename', 'key', 'columns', 'calculated', 'tolerance', 'trim', 'timestamp_precision'],
  ...['ignore_case', 'empty_is_null', 'threshold', 'strategy', 'sample', 'seed', 'shard', 'recheck', 'out'],
];

// A lost NOT NULL changes no data, so it is shown without failing the migration.
const schema: PlannedCheck = {
  type: 'schema_matches',
  defaults: { nullability: 'warn' },
  keys: Object.keys(schemaOptions.shape),
};
const counts: PlannedCheck = { type: 'counts_match', keys: ['threshold', 'warn_threshold'] };
const rows: PlannedCheck = {
  type: 'rows_match',
  keys: [...new Set([...firstRowKeys, ...Object.keys(rowsOptions.shape)])],
};

const fits: PlannedCheck = { type: 'fits', keys: Object.keys(fitsOptions.shape) };

const levels = {
  fit: [fits],
  schema: [schema],
  counts: [schema, counts],
  rows: [schema, counts, rows],
};

type Level = keyof typeof levels;

export const levelNames = Object.keys(levels).filter((name): name is Level => name in levels);

/** A table that was named, and not found by listing, has only its rows compared unless more is asked. */
export function checksFor(options: { level?: Level; keys_from?: unknown }, listed: boolean): PlannedCheck[] {
  const asksSchema = schema.keys.some((key) => key in options && !rows.keys.includes(key));
  if (!options.level && !listed && !asksSchema) return [rows];
  // Counting reads whole tables, which a list of keys is there to avoid.
  if (!options.level && options.keys_from) return [schema, rows];
  return levels[options.level ?? 'rows'];
}

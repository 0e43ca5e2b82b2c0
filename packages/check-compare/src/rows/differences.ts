import { dialect } from '@dq/connector-duckdb';
import { type Cell, createProblems, DqError, decodeRows, sql, type Table } from '@dq/core';
import { sides } from '../pairing.js';
import { filteredAway, isFiltered, refuseSelfComparison } from '../sides.js';
import { compareRows } from './compare.js';
import { changedColumns, everyDifference, shownCell } from './evidence.js';
import { type RowsInput, rowsOptions } from './options.js';
import { planRows } from './plan.js';

/** One row that differs. Values are exact text, under the source's column names. */
export interface Difference {
  kind: 'changed' | 'only_source' | 'only_target';
  /** Empty when the table has no key. */
  key: Record<string, Cell>;
  source: Record<string, Cell> | null;
  target: Record<string, Cell> | null;
  /** The columns that changed. */
  columns: string[];
}

export type DifferenceOptions = Omit<RowsInput, 'out' | 'threshold' | 'recheck'>;

export async function* differences(
  source: Table,
  target: Table,
  input: DifferenceOptions,
  signal: AbortSignal,
): AsyncGenerator<Difference> {
  const problems = createProblems();
  const options = problems.parse(rowsOptions, input, []);
  if (!options) throw problems.error();
  refuseSelfComparison({ source, target }, options);
  const plan = await planRows({ source, target }, options, signal);
  // A stream of rows has no other way to say that a column is missing, and an empty one would mean "equal".
  for (const side of sides) {
    const [column] = plan.only[side];
    if (column)
      throw new DqError(
        `The column ${column.name} is only in the ${side}. Pair it with rename, or exclude it.`,
      );
  }
  const comparison = await compareRows(plan, options, { signal, progress: () => {} });
  try {
    const { bench, duplicateKeys } = comparison;
    const { source: sourceRows, target: targetRows } = comparison.counts;
    if (sourceRows + targetRows === 0 && !options.shard && isFiltered(plan.tables))
      throw new DqError(filteredAway.message);
    if (!bench) return;
    const names = plan.columns.map(({ name }) => name);
    const cells = sides.flatMap((side) => plan.columns.map((column, i) => shownCell(column, i, side)));
    const statement = sql`SELECT kind, to_json(${changedColumns(plan, comparison)}), ${sql.join(cells)} ${everyDifference(plan)}`;
    const record = (row: Cell[], size: number): Record<string, Cell> =>
      Object.fromEntries(names.slice(0, size).map((name, i) => [name, row[i] ?? null]));
    for await (const batch of decodeRows(bench.engine.export(statement.render(dialect), signal))) {
      for (const [label, changed, ...left] of batch) {
        const kind = label === 'only_source' || label === 'only_target' ? label : 'changed';
        const right = left.slice(names.length);
        yield {
          kind,
          key: record(kind === 'only_target' ? right : left, plan.keySize),
          source: kind === 'only_target' ? null : record(left, names.length),
          target: kind === 'only_source' ? null : record(right, names.length),
          columns: JSON.parse(changed ?? '[]'),
        };
      }
    }
    if (duplicateKeys > 0)
      throw new DqError(
        `The key is not unique: ${duplicateKeys} of its values repeat. Choose another, or none.`,
      );
  } finally {
    await comparison.close();
  }
}

import { type Cell, type Column, type Sql, sql } from '@dq/core';
import { mask, maskCell } from '@dq/core/check';
import type { Both } from '@dq/equality';
import type { AggregateFigure, Difference, DifferingRow, RowsOutput } from '../outputs.js';
import type { RowsPlan } from './plan.js';

/** A column that is paired with a redacted one holds the same values, whatever its name. */
export const isRedacted = ({ source, target }: Both<Column>): boolean =>
  Boolean(source.redacted || target.redacted);

/** The target's cell says that it changed, since two masks would look equal. */
const maskTarget = (cell: Cell, changed: boolean): Cell =>
  changed && cell !== null ? `${mask} (changed)` : maskCell(cell);

const redactedNames = ({ columns }: RowsPlan): Set<string> =>
  new Set(columns.filter(isRedacted).map(({ name }) => name));

/** Clusters are left to `findClusters`, which looks at no redacted column. */
export function redactOutput(plan: RowsPlan, output: RowsOutput): RowsOutput {
  const hidden = redactedNames(plan);
  if (hidden.size === 0) return output;
  const { sampled, key } = output;
  const maskAmong = (names: string[], cells: Cell[], changed: number[] = []): Cell[] =>
    cells.map((cell, i) => (hidden.has(names[i] ?? '') ? maskTarget(cell, changed.includes(i)) : cell));
  const maskRow = (row: DifferingRow): DifferingRow => ({
    ...row,
    source: row.source && maskAmong(sampled.columns, row.source),
    target: row.target && maskAmong(sampled.columns, row.target, row.changed),
  });
  return {
    ...output,
    sampled: { ...sampled, rows: sampled.rows.map(maskRow) },
    repeatedKeys: output.repeatedKeys.map((each) => ({ ...each, key: maskAmong(key, each.key) })),
    causes: output.causes.map(({ example, ...cause }) => {
      if (!example) return cause;
      const masks = { source: maskCell(example.source), target: maskTarget(example.target, true) };
      return {
        ...cause,
        example: { ...(hidden.has(cause.column) ? masks : example), key: maskAmong(key, example.key) },
      };
    }),
  };
}

/** The rows as a host may have them. Each one's `columns` still names the cells that changed. */
export function redactRecords(plan: RowsPlan, records: AsyncIterable<Difference>): AsyncIterable<Difference> {
  const hidden = redactedNames(plan);
  const maskFields = (record: Record<string, Cell>, changed: string[] = []): Record<string, Cell> =>
    Object.fromEntries(
      Object.entries(record).map(([name, cell]) => [
        name,
        hidden.has(name) ? maskTarget(cell, changed.includes(name)) : cell,
      ]),
    );
  async function* maskAll(): AsyncGenerator<Difference> {
    for await (const { key, source, target, ...rest } of records) {
      yield {
        ...rest,
        key: maskFields(key),
        source: source && maskFields(source),
        target: target && maskFields(target, rest.columns),
      };
    }
  }
  return hidden.size ? maskAll() : records;
}

/** `maskCell`, in the workspace's SQL. */
export const masked = (text: Sql): Sql => sql`CASE WHEN (${text}) IS NOT NULL THEN ${mask} END`;

/** A count says nothing of the values. Any other aggregate of one row is that row's value. */
export function redactFigure(
  figure: AggregateFigure,
  groupBy: string[],
  redacted: string[],
): AggregateFigure {
  const isHidden = (name = ''): boolean => redacted.includes(name);
  const group = figure.group.map((cell, i) => (isHidden(groupBy[i]) ? maskCell(cell) : cell));
  if (figure.aggregate === 'count' || !isHidden(figure.column)) return { ...figure, group };
  const target = maskTarget(figure.target, figure.status === 'differs');
  return { ...figure, group, source: maskCell(figure.source), target, difference: null, percentage: null };
}

import { inWorkspace, type Workspace } from '@dq/connector-duckdb';
import { type Cell, type Sql, sql } from '@dq/core';
import { decodeRows } from '@dq/core/support';
import { otherSide, type Side, sides } from '@dq/equality';
import type { DifferenceCounts, DifferenceKind, DifferingRow, RepeatedKey } from '../outputs.js';
import { keyColumns, type RowsPlan } from '../rows/plan.js';
import { isRedacted, masked } from '../rows/redaction.js';
import { type DifferenceSummary, kindOf, readSummaries, rowId, setCopies } from './identity.js';
import { isChanged, keyCell, keyOrder, lineCell, rowsOfKind, shownCell, sideCell } from './tables.js';

/** The rows that differ. Their cells follow the plan's columns, which have each side's name and type. */
export interface Differences extends DifferenceCounts {
  /** Where SQL from `tables.ts` runs. Absent when every row was proved equal without it. */
  workspace?: Workspace;
  /** Every row, in batches and in the key's order. */
  rows(): AsyncGenerator<DifferingRow[]>;
  /** The same, with ids. An id depends on both sides' values alone, and not on the run or the strategy. */
  identifiedRows(): AsyncGenerator<(DifferingRow & { id: string })[]>;
  /** The rows whose key does not repeat, with their ids and keys, in no order. */
  summaries(): AsyncGenerator<DifferenceSummary[]>;
  /** The first rows of a kind, in batches, with only the columns at these positions. */
  first(kind: DifferenceKind, limit: number, positions: number[]): AsyncGenerator<DifferingRow[]>;
  /** The distinct keys of the rows that these sides have, as they were read. */
  keys(...from: Side[]): Promise<Cell[][]>;
  repeatedKeys(limit: number): Promise<RepeatedKey[]>;
  /** Forgets the rows with these ids, and counts again. `copiesLeft` keeps some copies of a row, by its id. */
  remove(ids: string[], copiesLeft?: ReadonlyMap<string, number>): Promise<void>;
  /** Writes each copy of each row to CSV, JSON Lines or Parquet. */
  writeFile(path: string): Promise<void>;
  close(): Promise<void>;
}

export const differenceKinds: readonly DifferenceKind[] = ['changed', 'only_source', 'only_target'];

export const countOfKind = ({ changed, only }: DifferenceCounts, kind: DifferenceKind): number =>
  ({ changed, only_source: only.source, only_target: only.target })[kind];

export const countDiffering = ({ changed, only }: DifferenceCounts): number =>
  changed + only.source + only.target;

async function countDifferences(
  plan: RowsPlan,
  workspace: Workspace,
  hasDuplicates: boolean,
): Promise<DifferenceCounts> {
  const keyWidth = keyColumns(plan).length;
  const totals = differenceKinds.map((kind) => sql`sum(CASE WHEN kind = ${kind} THEN copies END)`);
  const duplicates = hasDuplicates ? sql`(SELECT count(DISTINCT k) FROM duplicates)` : sql`0`;
  const changes = plan.columns.map((_, i) => (i < keyWidth ? sql`0` : sql`count_if(${isChanged(i)})`));
  const found = await workspace.query(
    sql`SELECT ${sql.join([...totals, duplicates, ...changes])} FROM differences`,
  );
  const [changed = 0, source = 0, target = 0, duplicateKeys = 0, ...byColumn] = found.flat().map(Number);
  return { changed, only: { source, target }, duplicateKeys, byColumn };
}

/** The labels of a row's changed columns, joined by commas. `labels` are by the columns' positions. */
function listChanged({ byColumn }: DifferenceCounts, labels: [position: number, label: string][]): Sql {
  const listed = labels.flatMap(([i, label]) =>
    byColumn[i] ? sql`CASE WHEN ${isChanged(i)} THEN ${label} END` : [],
  );
  return sql`nullif(concat_ws(', ', ${sql.join([...listed, sql`NULL`])}), '')`;
}

/** The select list that `readRow` reads. */
function rowList(plan: RowsPlan, counts: DifferenceCounts, positions: number[]): Sql {
  const wanted = new Set(positions);
  const cells = sides.flatMap((side) =>
    plan.columns.flatMap(({ equality }, i) => (wanted.has(i) ? shownCell(equality, side, i) : [])),
  );
  const changed = listChanged(
    counts,
    positions.map((i, at) => [i, String(at)]),
  );
  return sql`kind, copies, ${changed}, ${sql.join(cells)}`;
}

function readRow([label, copies, changed, ...cells]: Cell[]): DifferingRow {
  const kind = kindOf(label);
  return {
    kind,
    copies: Number(copies),
    changed: changed ? changed.split(', ').map(Number) : [],
    source: kind === 'only_target' ? undefined : cells.slice(0, cells.length / 2),
    target: kind === 'only_source' ? undefined : cells.slice(cells.length / 2),
  };
}

function fileColumns(plan: RowsPlan, counts: DifferenceCounts): { name: string; text: Sql }[] {
  const keyWidth = keyColumns(plan).length;
  const values = plan.columns.flatMap((column, i) => {
    const cells =
      i < keyWidth
        ? [{ name: column.name, text: keyCell(column, i) }]
        : sides.map((side) => ({
            name: `${column.name}_${side}`,
            text: shownCell(column.equality, side, i),
          }));
    return isRedacted(column) ? cells.map(({ name, text }) => ({ name, text: masked(text) })) : cells;
  });
  const changed = listChanged(
    counts,
    plan.columns.map(({ name }, i) => [i, name]),
  );
  return [
    { name: 'dq_difference', text: sql`kind` },
    { name: 'dq_changed_columns', text: changed },
    ...values,
  ];
}

/** Takes over the workspace in which the judge worked. Without one, there are no differences. */
export async function openDifferences(
  plan: RowsPlan,
  signal: AbortSignal,
  workspace?: Workspace,
  { hasDuplicates = false, inParts = false } = {},
): Promise<Differences> {
  // Parts are stored in order, and their rows are too long to sort.
  const inOrder = inParts ? sql`` : sql`ORDER BY ${keyOrder(plan)}`;
  const query = async (statement: Sql): Promise<Cell[][]> => workspace?.query(statement) ?? [];

  async function* readAll<Row>(first: Sql[], read: (cells: Cell[]) => Row): AsyncGenerator<Row[]> {
    if (!workspace) return;
    const list = sql.join([...first, rowList(plan, differences, [...plan.columns.keys()])]);
    const lines = workspace.export(sql`SELECT ${list} FROM differences ${inOrder}`);
    for await (const batch of decodeRows(lines)) yield batch.map(read);
  }

  const none = {
    changed: 0,
    only: { source: 0, target: 0 },
    duplicateKeys: 0,
    byColumn: plan.columns.map(() => 0),
  };
  const differences: Differences = {
    ...(workspace ? await countDifferences(plan, workspace, hasDuplicates) : none),
    workspace,
    rows: () => readAll([], readRow),
    identifiedRows: () => readAll([rowId(plan)], ([id, ...cells]) => ({ id: String(id), ...readRow(cells) })),
    async *summaries() {
      const positions = plan.columns.map((_, i): [number, string] => [i, String(i)]);
      if (workspace)
        yield* readSummaries(plan, workspace, listChanged(differences, positions), hasDuplicates);
    },
    async *first(kind, limit, positions) {
      if (!workspace) return;
      const list = rowList(plan, differences, positions);
      // Rows that share a key are ordered by their values, so that every run shows the same ones.
      const order = hasDuplicates && !inParts ? sql`${inOrder}, ${list}` : inOrder;
      const leading = sql`${rowsOfKind(kind)} ${order} LIMIT ${limit}`;
      if (inParts) {
        for await (const batch of decodeRows(workspace.export(sql`SELECT ${list} ${leading}`)))
          yield batch.map(readRow);
      } else {
        const chosen = sql`FROM differences WHERE rowid IN (SELECT rowid ${leading})`;
        yield (await query(sql`SELECT ${list} ${chosen} ${order}`)).map(readRow);
      }
    },
    keys(...from) {
      const keysOf = (side: Side): Sql =>
        sql`SELECT ${sql.join(keyColumns(plan).map((_, i) => sideCell(side, i)))} FROM differences WHERE kind <> ${`only_${otherSide(side)}`}`;
      return query(sql.join(from.map(keysOf), ' UNION '));
    },
    async repeatedKeys(limit) {
      if (differences.duplicateKeys === 0) return [];
      const key = keyColumns(plan).map((_, i) => sql`min(${lineCell(i)})`);
      const copies = sides.map((side) => sql`max(copies) FILTER (side = ${side})`);
      const found = await query(
        sql`SELECT ${sql.join([...copies, ...key])} FROM duplicates GROUP BY k ORDER BY max(copies) DESC, k LIMIT ${limit}`,
      );
      return found.map(([source, target, ...cells]) => ({
        key: cells,
        copies: { source: Number(source) || undefined, target: Number(target) || undefined },
      }));
    },
    async remove(ids, copiesLeft = new Map()) {
      if (!workspace) return;
      const reduced = new Map([...copiesLeft].filter(([, copies]) => copies > 0));
      if (reduced.size > 0) await setCopies(plan, workspace, reduced, inParts);
      const gone = ids.filter((id) => !reduced.has(id));
      const listed = await workspace.load(
        [Buffer.from(gone.map((id) => `1\t${id}\n`).join(''))],
        ['filler', 'id'],
      );
      const chosen = sql`FROM differences WHERE ${rowId(plan)} IN (SELECT id FROM ${listed})`;
      await workspace.run(inParts ? sql`INSERT INTO removed SELECT rowid ${chosen}` : sql`DELETE ${chosen}`);
      Object.assign(differences, await countDifferences(plan, workspace, hasDuplicates));
    },
    writeFile(path) {
      const columns = fileColumns(plan, differences);
      const everyCopy = sql`FROM (SELECT *, unnest(range(copies)) FROM differences) ${inOrder}`;
      if (workspace) return workspace.writeRowFile(columns, everyCopy, path);
      const header = columns.map(({ name }) => ({ name, text: sql`CAST(NULL AS VARCHAR)` }));
      return inWorkspace(signal, (empty) => empty.writeRowFile(header, sql`FROM range(0)`, path));
    },
    close: async () => workspace?.close(),
  };
  return differences;
}

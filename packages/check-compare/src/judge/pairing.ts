import { dialect, type Workspace } from '@dq/connector-duckdb';
import { type Sql, sql } from '@dq/core';
import { areEqual, type Both, both, sides } from '@dq/equality';
import type { LineFile } from '../lines/line-file.js';
import { keyColumns, type RowsPlan } from '../rows/plan.js';
import { equalitiesOf, isChanged, keyedLines, lineCell, pairedLines, rowText, sideCell } from './tables.js';

/** A query for each row beside its partner by `k`: their `kind`, `copies` and each `sideCell`. */
export function joinRows(plan: RowsPlan, rows: Both<Sql>): Sql {
  const cells = plan.columns.map(
    (_, i) => sql`s.${lineCell(i)} AS ${sideCell('source', i)}, t.${lineCell(i)} AS ${sideCell('target', i)}`,
  );
  return sql`SELECT CASE WHEN t.copies IS NULL THEN 'only_source' WHEN s.copies IS NULL THEN 'only_target' ELSE 'changed' END AS kind,
      CAST(coalesce(s.copies, t.copies) AS BIGINT) AS copies, ${sql.join(cells)}
    FROM ${rows.source} s FULL JOIN ${rows.target} t ON s.k = t.k`;
}

/** Whether the sides read one text as the same key in every pair. */
async function haveSameKeys(plan: RowsPlan, pairs: LineFile, workspace: Workspace): Promise<boolean> {
  const key = equalitiesOf(keyColumns(plan));
  const { source, target } = both((side) => rowText(key, side, (i) => sideCell('source', i)));
  if (source.render(dialect) === target.render(dialect)) return true;
  const others = sql`SELECT 1 FROM ${pairedLines(plan, pairs)} WHERE ${source} <> ${target} LIMIT 1`;
  return (await workspace.query(others)).length === 0;
}

/** What `joinRows` would give where no key repeats, but with no join of the pairs. */
export async function joinBesidePairs(
  plan: RowsPlan,
  rows: Both<LineFile>,
  pairs: LineFile,
  workspace: Workspace,
): Promise<Sql | undefined> {
  if (!(await haveSameKeys(plan, pairs, workspace))) return undefined;
  const paired = sql`SELECT 'changed' AS kind, * FROM ${pairedLines(plan, pairs)}`;
  if (sides.every((side) => rows[side].isEmpty())) return paired;
  const others = both((side) => keyedLines(plan, rows[side], side));
  return sql`${paired} UNION ALL ${joinRows(plan, others)}`;
}

/** With more columns and fewer rows than these, planning each column's comparison costs more than a second join. */
const wideTable = { columns: 40, rows: 5000 };

/** For each column, whether every pair of rows has identical text in it. Empty where finding out would not pay. */
export async function findIdenticalColumns(
  { columns }: RowsPlan,
  joined: Sql,
  rows: number,
  workspace: Workspace,
): Promise<boolean[]> {
  if (columns.length <= wideTable.columns || rows > wideTable.rows) return [];
  const tests = columns.map(
    (_, i) => sql`bool_or(${sideCell('source', i)} IS DISTINCT FROM ${sideCell('target', i)})`,
  );
  const [differs = []] = await workspace.query(
    sql`SELECT ${sql.join(tests)} FROM (${joined}) WHERE kind = 'changed'`,
  );
  return columns.map(
    ({ equality }, i) => (differs[i] === 'false' || differs[i] === null) && !equality.acrossZones,
  );
}

/** Makes `differences` from joined rows. */
export function compareJoined(
  plan: RowsPlan,
  joined: Sql,
  identical: boolean[],
  workspace: Workspace,
): Promise<void> {
  const compared = [...plan.columns.entries()].slice(keyColumns(plan).length);
  const flags = compared.map(([i, { equality }]) => {
    if (identical[i]) return sql`false AS ${isChanged(i)}`;
    const equal = areEqual(
      both((side) => sideCell(side, i)),
      equality,
    );
    return sql`CASE WHEN kind = 'changed' THEN NOT ${equal} ELSE false END AS ${isChanged(i)}`;
  });
  const create = sql`CREATE OR REPLACE TABLE differences AS FROM (SELECT ${sql.join([sql`*`, ...flags])} FROM (${joined}))
    WHERE ${sql.or([sql`kind <> 'changed'`, ...compared.flatMap(([i]) => (identical[i] ? [] : isChanged(i)))])}`;
  return workspace.run(create);
}

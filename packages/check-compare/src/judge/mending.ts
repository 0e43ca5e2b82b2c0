import type { Workspace } from '@dq/connector-duckdb';
import { type Cell, type Sql, sql } from '@dq/core';
import { decodeRows, present } from '@dq/core/support';
import { type Both, type Equality, exactForm, type Side, sides } from '@dq/equality';
import type { RowToMend } from '../outputs.js';
import { keyColumns, type RowsPlan } from '../rows/plan.js';
import { countDiffering, type Differences } from './differences.js';
import { kindOf } from './identity.js';
import { equalitiesOf, isChanged, keyOrder, rowText, sideCell } from './tables.js';

/** More than this is not read by a person, and would take much memory to sort. */
const maxSorted = { rows: 100_000, bytes: 20_000_000 };

/** The source's value as the pair reads it, with nothing trimmed or folded. */
function sourceValue(cell: Sql, equality: Equality): Sql {
  const { source, target, family, zones } = equality;
  const [element] = target.fields ?? [];
  if (family === 'json' && source.untyped && !source.quoted && element?.name === 'element')
    return sql`dq_array(${`${element.type.kind} ${element.type.native === 'box' ? ';' : ','}`} || ${cell})`;
  const isAlike = source.kind === target.kind && (source.kind !== 'float' || source.bits === target.bits);
  const isVerbatim = isAlike || target.kind === 'text' || family === 'json' || family === 'other';
  if (isVerbatim && !zones) return cell;
  return exactForm(cell, { ...equality, trim: false, ignore_case: false }, 'source');
}

async function isSortable(plan: RowsPlan, differences: Differences, workspace: Workspace): Promise<boolean> {
  if (countDiffering(differences) > maxSorted.rows) return false;
  const sizes = sides.flatMap((side) => plan.columns.map((_, i) => sql`strlen(${sideCell(side, i)})`));
  const [[bytes] = []] = await workspace.query(
    sql`SELECT sum(list_sum([${sql.join(sizes)}])) FROM differences`,
  );
  return Number(bytes) <= maxSorted.bytes;
}

/** `hidden` has, in the line format, a filler and the key of rows that each side's filters leave out. */
export async function* rowsToMend(
  plan: RowsPlan,
  differences: Differences,
  hidden: Both<AsyncIterable<Buffer> | undefined>,
): AsyncGenerator<RowToMend[]> {
  const { workspace } = differences;
  if (!workspace) return;
  const key = equalitiesOf(keyColumns(plan));
  const keyOn = (side: Side): Sql => rowText(key, side, (i) => sideCell(side, i));
  const ownKey = sql`CASE WHEN kind = 'only_target' THEN ${keyOn('target')} ELSE ${keyOn('source')} END`;
  const obstacles = [
    differences.duplicateKeys > 0
      ? sql`WHEN ${ownKey} IN (SELECT k FROM duplicates) THEN 'repeated'`
      : sql`WHEN false THEN NULL`,
  ];
  for (const side of sides) {
    const lines = hidden[side];
    if (!lines) continue;
    const rows = await workspace.load(lines, ['filler', ...key.map((_, i) => `hidden${i}`)]);
    const keys = sql`SELECT ${rowText(key, side, (i) => sql.raw(`hidden${i}`))} FROM ${rows}`;
    const kind = side === 'source' ? 'only_target' : 'only_source';
    obstacles.push(sql`WHEN kind = ${kind} AND ${ownKey} IN (${keys}) THEN 'filtered'`);
  }
  const positions = [...plan.columns.keys()];
  const changing = positions.filter((i) => i >= key.length && differences.byColumn[i]);
  // A cell that means nothing is left out or empty, because a line with a NULL is slower to read.
  const fromSource = differences.only.source > 0 ? positions : changing;
  const flags = changing.map((i) => sql`CASE WHEN ${isChanged(i)} THEN '1' ELSE '0' END`);
  const list = [
    sql`kind, copies, CASE ${sql.join(obstacles, ' ')} ELSE '' END, concat(${sql.join([sql`''`, ...flags])})`,
    ...fromSource.map((i) => {
      const value = sourceValue(sideCell('source', i), present(plan.columns[i]).equality);
      return sql`CASE WHEN kind = 'only_source' OR ${changing.includes(i) ? isChanged(i) : sql`false`} THEN ${value} ELSE '' END`;
    }),
    ...positions.map((i) => sql`CASE WHEN kind = 'only_source' THEN '' ELSE ${sideCell('target', i)} END`),
  ];
  const leadingCells = 4;
  const places = positions.map((i) =>
    fromSource.includes(i) ? leadingCells + fromSource.indexOf(i) : undefined,
  );
  const order = (await isSortable(plan, differences, workspace)) ? sql`ORDER BY ${keyOrder(plan)}` : sql``;
  const readRow = (cells: Cell[]): RowToMend => {
    const [kind, copies, obstacle, changed] = cells;
    return {
      kind: kindOf(kind),
      copies: Number(copies),
      obstacle: obstacle === 'repeated' || obstacle === 'filtered' ? obstacle : undefined,
      changed: changing.filter((_, i) => changed?.[i] === '1'),
      source: places.map((place) => (place === undefined ? null : (cells[place] ?? null))),
      target: cells.slice(-positions.length),
    };
  };
  const lines = workspace.export(sql`SELECT ${sql.join(list)} FROM differences ${order}`);
  for await (const batch of decodeRows(lines)) yield batch.map(readRow);
}

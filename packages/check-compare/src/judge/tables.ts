import { readLines, unescapeCell } from '@dq/connector-duckdb';
import { type Sql, sql } from '@dq/core';
import { type Equality, normalForm, type Side } from '@dq/equality';
import type { LineFile } from '../lines/line-file.js';
import type { DifferenceKind } from '../outputs.js';
import { type ComparedColumn, keyColumns, type RowsPlan } from '../rows/plan.js';

// Only this folder knows the names in the judge's workspace. Other code builds its SQL from these pieces.
//
// differences: kind, copies, each side's cells as s0 and t0, and d0, which is true for a changed cell.
// duplicates:  k (the key's text), side, copies, and the key's cells as v0.

/** Cell `i` of a line. */
export const lineCell = (i: number): Sql => sql.raw(`v${i}`);

/** Cell `i` of one side of a difference. */
export const sideCell = (side: Side, i: number): Sql => sql.raw(`${side === 'source' ? 's' : 't'}${i}`);

export const isChanged = (i: number): Sql => sql.raw(`d${i}`);

/** Like `sideCell`, but a boolean reads `true` or `false`. */
export function shownCell(equality: Equality, side: Side, i: number): Sql {
  const text = sideCell(side, i);
  return equality[side].kind === 'boolean'
    ? sql`CASE ${text} WHEN '1' THEN 'true' WHEN '0' THEN 'false' ELSE ${text} END`
    : text;
}

/** `FROM …`: the differences of one kind. */
export const rowsOfKind = (kind: DifferenceKind): Sql => sql`FROM differences WHERE kind = ${kind}`;

/** `FROM …`: the differences in which column `i` changed. */
export const changesIn = (i: number): Sql => sql`FROM differences WHERE ${isChanged(i)}`;

/** True for about one in `n` changed rows, chosen by their key, so that every run chooses the same. */
export const everyNth = (plan: RowsPlan, n: number): Sql =>
  sql`(hash(${sql.join(keyColumns(plan).map((_, i) => sideCell('source', i)))}) >> 16) % ${n} = 0`;

/** A query for a file whose lines are a count and `width` cells, as `copies` and each `lineCell`. */
export function selectLines(file: LineFile, width: number): Sql {
  const names = Array.from({ length: width }, (_, i) => `v${i}`);
  const hasEscapes = file.hasEscapes();
  const cells = names.map(sql.raw).map((name) => sql`${hasEscapes ? unescapeCell(name) : name} AS ${name}`);
  const lines = readLines(file.finish(), ['copies', ...names], file.longestLine());
  return sql`SELECT CAST(copies AS BIGINT) AS copies, ${sql.join(cells)} FROM ${lines}`;
}

/** One text for the first cells of a row, in which no value can imitate a boundary or NULL. */
export function rowText(equalities: Equality[], side: Side, cellAt = lineCell): Sql {
  const forms = equalities.map((equality, i) => normalForm(cellAt(i), equality, side));
  return forms.length === 1
    ? sql`coalesce('=' || ${sql.join(forms)}, '')`
    : sql`CAST(to_json([${sql.join(forms)}]) AS VARCHAR)`;
}

export const equalitiesOf = (columns: RowsPlan['columns']): Equality[] =>
  columns.map(({ equality }) => equality);

export const keyText = (plan: RowsPlan, side: Side): Sql => rowText(equalitiesOf(keyColumns(plan)), side);

/** A relation of a file's lines, with the text of their key as `k`. */
export const keyedLines = (plan: RowsPlan, file: LineFile, side: Side): Sql =>
  sql`(SELECT ${keyText(plan, side)} AS k, * FROM (${selectLines(file, plan.columns.length)}))`;

/** A relation of a file of pairs, with each row's cells as `sideCell`. */
export function pairedLines({ columns }: RowsPlan, pairs: LineFile): Sql {
  const cells = columns.map(
    (_, i) =>
      sql`${lineCell(i)} AS ${sideCell('source', i)}, ${lineCell(columns.length + i)} AS ${sideCell('target', i)}`,
  );
  return sql`(SELECT copies, ${sql.join(cells)} FROM (${selectLines(pairs, 2 * columns.length)}))`;
}

/** Like `keyedLines`, for one side's rows in a file of pairs. */
export function keyedHalves(plan: RowsPlan, pairs: LineFile, side: Side): Sql {
  const cells = plan.columns.map((_, i) => sql`${sideCell(side, i)} AS ${lineCell(i)}`);
  return sql`(SELECT ${keyText(plan, side)} AS k, * FROM (SELECT copies, ${sql.join(cells)} FROM ${pairedLines(plan, pairs)}))`;
}

/** Sorting by more of a key than this costs much, and hardly changes the order. */
const maxSortColumns = 8;

/** What to sort by, given a key's cells. */
export const orderOf = (cells: Sql[]): Sql =>
  sql.join(cells.slice(0, maxSortColumns).map((cell) => sql`TRY_CAST(${cell} AS DOUBLE), ${cell}`));

/** Cell `i` of a difference's key. */
export const keyCell = ({ equality }: ComparedColumn, i: number): Sql =>
  sql`CASE WHEN kind = 'only_target' THEN ${shownCell(equality, 'target', i)} ELSE ${shownCell(equality, 'source', i)} END`;

/** The order in which differences are shown. */
export const keyOrder = (plan: RowsPlan): Sql => sql`${orderOf(keyColumns(plan).map(keyCell))}, kind`;

import type { Workspace } from '@dq/connector-duckdb';
import { type Sql, sql } from '@dq/core';
import { exactForm, type Side } from '@dq/equality';
import { countOfKind } from '../judge/differences.js';
import { rowsOfKind, sideCell } from '../judge/tables.js';
import type { Cluster, DifferenceKind } from '../outputs.js';
import type { RowComparison } from '../rows/compare.js';
import type { ComparedColumn, RowsPlan } from '../rows/plan.js';
import { isRedacted } from '../rows/redaction.js';

const minRows = 5;
const minEqualRows = 20;
const maxColumns = 60;
const maxClaims = 3;
const maxValueLength = 200;
/** The share of the equal rows that may lie in a cluster. */
const maxEqualShare = 0.25;
/** How unlikely a cluster must be, were the rows picked at random. */
const chance = 1e-5;

/** A way to place a row: by a value that rows share, or in a range. */
interface Axis {
  name: string;
  /** The column's position. */
  at: number;
  of(cell: Sql, side: Side): Sql;
  /** Whether a range of it means anything. */
  ordered: boolean;
  /** `on` for a day, `=` for a value. */
  preposition: string;
}

function axesOf({ name, equality }: ComparedColumn, at: number, isKey: boolean): Axis[] {
  const { family } = equality;
  const value: Axis = {
    name,
    at,
    of: (cell, side) => exactForm(cell, equality, side),
    ordered: false,
    preposition: '=',
  };
  const whole: Axis = { ...value, of: (cell) => sql`TRY_CAST(${cell} AS BIGINT)`, ordered: true };
  const day: Axis = {
    ...whole,
    // A failed cast is slow, and most text is no date.
    of: (cell, side) =>
      sql`CASE WHEN ${cell} LIKE '____-%' OR ${cell} LIKE '____/%' THEN TRY_CAST(left(${value.of(cell, side)}, 10) AS DATE) END`,
    preposition: 'on',
  };
  if (family === 'timestamp') return [day];
  if (family === 'number') return [isKey ? whole : value];
  if (family === 'text' && equality.source.untyped) return [isKey ? whole : day, value];
  return family === 'text' || family === 'boolean' ? [value] : [];
}

async function claims(
  axes: Axis[],
  kind: DifferenceKind,
  { differences, equal, equalRows }: RowComparison,
  workspace: Workspace,
  sample: Sql,
): Promise<string[]> {
  const rows = countOfKind(differences, kind);
  const side = kind === 'only_target' ? 'target' : 'source';
  const values = sql.numbered(
    'x',
    axes.map((axis) => axis.of(sideCell(side, axis.at), side)),
  );
  const spans = values.names.map(
    (x) => sql`CAST(min(${x}) AS VARCHAR), CAST(max(${x}) AS VARCHAR), count(${x}) = count(*)`,
  );
  const [found = []] = await workspace.query(
    sql`SELECT ${sql.join(spans)} FROM (SELECT ${values.list} ${rowsOfKind(kind)})`,
  );
  const candidates = axes
    .map((axis, i) => ({
      axis,
      low: found[i * 3] ?? null,
      high: found[i * 3 + 1] ?? null,
      whole: found[i * 3 + 2] === 'true',
    }))
    .filter(({ axis, low, high, whole }) => whole && (axis.ordered || low === high));
  if (candidates.length === 0) return [];
  const shares = candidates.map(
    ({ axis, low, high }) =>
      sql`count_if(${axis.of(sql.id(`c${axis.at}`), 'source')} BETWEEN ${low} AND ${high}) / count(*)`,
  );
  const [inside = []] = await workspace.query(sql`SELECT ${sql.join(shares)} FROM ${sample}`);
  return candidates
    .map((candidate, i) => ({
      ...candidate,
      share: Number(inside[i]),
      single: candidate.low === candidate.high,
    }))
    .filter(({ share, single }) => {
      // A share of the equal rows is known only to within about one row of their sample.
      const ofTable = ((share + 1 / equalRows.count()) * equal + rows) / (equal + rows + 1);
      return share <= maxEqualShare && (rows - (single ? 1 : 2)) * Math.log(ofTable) < Math.log(chance);
    })
    .sort((x, y) => x.share - y.share || Number(y.single) - Number(x.single))
    .filter(({ axis }, i, all) => all.findIndex((other) => other.axis.name === axis.name) === i)
    .slice(0, maxClaims)
    .map(({ axis, low, high, single }) =>
      single
        ? `${axis.name} ${axis.preposition} ${low?.slice(0, maxValueLength)}`
        : `${axis.name} from ${low} to ${high}`,
    );
}

/** Says where the differing rows lie, but only when the equal rows mostly lie elsewhere. It reads no database. */
export async function findClusters(
  { columns, keySize }: RowsPlan,
  comparison: RowComparison,
): Promise<Cluster[]> {
  const { differences, equalRows } = comparison;
  const { workspace } = differences;
  const kinds = (['only_source', 'only_target', 'changed'] as const).filter(
    (kind) => countOfKind(differences, kind) >= minRows,
  );
  const axes = columns
    .slice(0, maxColumns)
    .flatMap((column, i) => (isRedacted(column) ? [] : axesOf(column, i, i < Math.max(1, keySize))));
  if (!workspace || kinds.length === 0 || axes.length === 0 || equalRows.count() < minEqualRows) return [];
  const sample = await workspace.load([equalRows.lines()], ['filler', ...columns.map((_, i) => `c${i}`)]);
  const clusters: Cluster[] = [];
  for (const kind of kinds) {
    const rows = countOfKind(differences, kind);
    for (const have of await claims(axes, kind, comparison, workspace, sample))
      clusters.push({ kind, rows, have });
  }
  return clusters;
}

import type { Cell, Finding, Status } from '@dq/core';
import { formatCount } from '@dq/core/support';
import { type ColumnKind, columnKind, hasSides, revealDifferences, startsPair } from '@dq/presentation';
import type { ComponentChildren } from 'preact';

export interface GridRow {
  /** `undefined` where the row does not exist on a side. */
  cells: (Cell | undefined)[];
  marks?: number[];
  status?: Status;
  /** Where its `link` column leads. */
  href?: string;
  /** What a search looks in, besides the cells. */
  hiddenText?(): string;
}

export interface GridColumn<Row = GridRow> {
  title: string;
  /** `label`, `link` and `prose` are dq's own words, in which NULL and blanks mean nothing. */
  kind: 'status' | 'label' | 'link' | 'prose' | 'chart' | ColumnKind;
  /** Set on the two columns that show one column of a differing row. */
  side?: 'source' | 'target';
  /** Set where the side is in the title already. */
  titledBySide?: boolean;
  /** Tells which row it is, and so stays in view. */
  pinned?: boolean;
  render?(row: Row): ComponentChildren;
}

export interface GridData<Row = GridRow> {
  columns: GridColumn<Row>[];
  rows: Row[];
}

/** Up to this many columns are all in view, and so keep their order. */
const maxColumnsInView = 6;

function plainGrid(finding: Finding): GridData {
  const columns = finding.columns.map((title, index): GridColumn => {
    const declared = finding.kinds?.[index];
    if (declared === 'source' || declared === 'target')
      return { title, kind: 'value', side: declared, titledBySide: true };
    return { title, kind: columnKind(finding, index), pinned: declared === 'key' };
  });
  const paired = columns.flatMap(({ side }, index) => (side ? index : []));
  const grouped = (cell: Cell, i: number): Cell =>
    finding.kinds?.[i] === 'count' && cell && /^-?\d+$/.test(cell) ? formatCount(BigInt(cell)) : cell;
  return {
    columns,
    rows: finding.rows.map((row, r) => ({
      cells: row.map(grouped),
      marks: [...paired, ...(finding.marks?.[r] ?? [])],
    })),
  };
}

const loneLabel = (side: Cell = null): Cell => side?.replace(/^(source|target)$/, 'only in $1') ?? null;

/** Folds each source row and its target row into one, with two columns for each column that has a change. */
function sideBySide(finding: Finding): GridData {
  const plain = plainGrid(finding);
  const changed = new Set(finding.marks?.flat());
  const rank = (index: number): number => {
    if (plain.columns[index]?.pinned && !changed.has(index)) return 0;
    return changed.has(index) && plain.columns.length > maxColumnsInView ? 1 : 2;
  };
  const places = plain.columns
    .flatMap((column, index): (GridColumn & { index: number })[] =>
      changed.has(index)
        ? (['source', 'target'] as const).map((side) => ({ ...column, index, side, pinned: false }))
        : [{ ...column, index }],
    )
    .filter(({ index }) => index > 0)
    .sort((a, b) => rank(a.index) - rank(b.index));
  const rows = finding.rows.flatMap((row, r): GridRow[] => {
    if (startsPair(finding, r - 1)) return [];
    const paired = startsPair(finding, r);
    const lone = /target/.test(row[0] ?? '') ? { target: row } : { source: row };
    const sides = paired ? { source: row, target: finding.rows[r + 1] } : lone;
    const marked = finding.marks?.slice(r, r + (paired ? 2 : 1)).flat() ?? [];
    const cells = places.map(({ side, index }) => (side ? sides[side] : row)?.[index]);
    const marks = places.flatMap(({ index }, i) => (marked.includes(index) ? i + 1 : []));
    return [{ cells: [paired ? 'changed' : loneLabel(row[0]), ...cells], marks }];
  });
  return { columns: [{ title: 'row', kind: 'label', pinned: true }, ...places], rows };
}

export function gridOf(finding: Finding): GridData {
  const shown = revealDifferences(finding);
  return hasSides(finding) ? sideBySide(shown) : plainGrid(shown);
}

/** Splits columns that are too wide for paper. Each band repeats the pinned ones, and no two sides part. */
export function bandsOf(columns: GridColumn<never>[], widths: number[], room: number): number[][] {
  const all = [...columns.keys()];
  const pinned = all.filter((i) => columns[i]?.pinned);
  const naming = pinned.length ? pinned : all.filter((i) => i === 0 && !columns[i]?.side);
  const widthOf = (some: number[]): number => some.reduce((sum, i) => sum + (widths[i] ?? 0), 0);
  let band = [...naming];
  const bands = [band];
  for (const i of all.filter((each) => !naming.includes(each) && columns[each]?.side !== 'target')) {
    const together = columns[i]?.side ? [i, i + 1] : [i];
    if (band.length > naming.length && widthOf([...band, ...together]) > room) {
      band = [...naming];
      bands.push(band);
    }
    band.push(...together);
  }
  return bands.length > 1 ? bands : [all];
}

import { createHash } from 'node:crypto';
import type { Reader, ScopeNote, Sql, Table } from '@dq/core';
import type { Checkpoints } from '@dq/core/check';
import { plural } from '@dq/core/support';
import { type Both, both, onBoth, sides } from '@dq/equality';
import type { Matched } from '../lines/matcher.js';
import { selectCells } from '../rows/plan.js';
import { countRows, type Reading } from '../strategies/contract.js';
import { inLanes } from './lanes.js';
import { trackRows } from './progress.js';

/** What the scope must say of how the ranges were read. */
export interface Trace {
  /** The most that read one side at once. */
  connections: number;
  /** The ranges of the last pass, and when each of those that it kept from an earlier run was taken. */
  ranges: number;
  keptAt: string[];
}

export interface RangeReading {
  readers: Both<Reader>;
  filters: Both<Sql[]>;
  /** Hears how many of the range's rows have been read. */
  onProgress(rows: number): void;
}

/** Stands for where a range is, its bounds and filters, the columns and their types, and the tables' revisions. */
function nameOf({ plan, split }: Reading, filters: Both<Sql[]>): string {
  const described = sides.map((side) => {
    const { origin, dialect } = plan.tables[side].database;
    const types = plan.columns.map((column) => column[side].type.native);
    return [
      { ...origin, version: undefined },
      types,
      plan.tables[side].revision,
      selectCells(plan, side, ...filters[side]).render(dialect),
    ];
  });
  return createHash('sha256')
    .update(JSON.stringify([described, split?.version]))
    .digest('hex');
}

function rangesOf({ split }: Reading, maxRanges: number): Both<Sql[]>[] {
  if (!split) return [both(() => [])];
  const count = Math.min(split.count, maxRanges);
  const startOf = (i: number): number => Math.floor((split.count * i) / count);
  return Array.from({ length: count }, (_, i) => split.filters(startOf(i), startOf(i + 1)));
}

/** Whether a range has as many rows on both sides as an earlier run found, and none that was written since. */
async function isUnchanged(
  tables: Both<Table>,
  { readers, filters }: Omit<RangeReading, 'onProgress'>,
  { rows, marks = [] }: NonNullable<ReturnType<Checkpoints['earlier']>>,
): Promise<boolean> {
  const { source, target } = await onBoth(async (side) => {
    const count = (...more: Sql[]): Promise<number> =>
      countRows(readers[side], tables[side], ...filters[side], ...more);
    const { writes } = tables[side];
    const mark = marks[sides.indexOf(side)];
    if (writes && mark && (await count(writes.since(mark))) > 0) return false;
    return (await count()) === rows;
  });
  return source && target;
}

/**
 * Has `compare` read every row of both tables once, a range at a time. A range that it finds equal is written down.
 * One that an earlier run wrote down is compared again only if it shows a change. Returns the rows.
 */
export async function passOver(
  reading: Reading,
  compare: (range: RangeReading) => Promise<Matched>,
  maxRanges = Infinity,
): Promise<Both<number>> {
  const { plan, split, context, trace } = reading;
  const journal = reading.checkpoints;
  const ranges = rangesOf(reading, maxRanges).map((filters) => {
    const name = journal ? nameOf(reading, filters) : '';
    return { filters, name, earlier: journal?.earlier(name) };
  });
  const { source } = plan.tables;
  const isWhole = source.where.length + source.conditions.length === 0;
  const earlierRows = ranges.reduce((sum, { earlier }) => sum + (earlier?.rows ?? 0), 0);
  const addRows = trackRows(
    context,
    split?.rows ?? (isWhole ? source.estimatedRows : undefined),
    earlierRows,
  );
  const marks = sides.map((side) => plan.tables[side].writes?.mark ?? null);
  const totals = both(() => 0);
  trace.ranges = ranges.length;
  trace.keptAt = [];

  await inLanes(reading, ranges, async (readers, { filters, name, earlier }) => {
    let counts: Both<number>;
    if (earlier && (await isUnchanged(plan.tables, { readers, filters }, earlier))) {
      counts = both(() => earlier.rows);
      trace.keptAt.push(earlier.at);
    } else {
      let shown = earlier?.rows ?? 0;
      const onProgress = (rows: number): void => {
        addRows(rows - shown);
        shown = rows;
      };
      const matched = await compare({ readers, filters, onProgress });
      onProgress(Math.max(matched.source, matched.target));
      if (matched.equal) journal?.keep(name, matched.source, marks);
      else if (earlier) journal?.drop(name);
      counts = matched;
    }
    for (const side of sides) totals[side] += counts[side];
  });
  return totals;
}

export function rangeNotes({ trace, readers }: Reading): ScopeNote[] {
  const notes: ScopeNote[] = [];
  for (const side of sides) {
    if (trace.connections === 1 || readers[side].branches?.sameData) continue;
    const text = 'read on several connections, which share no snapshot';
    notes.push({ kind: 'reading', side, text });
  }
  const [oldest] = trace.keptAt.toSorted();
  if (oldest) {
    const text = `${trace.keptAt.length} of ${plural(trace.ranges, 'range')} kept from an earlier run, taken from ${oldest}`;
    notes.push({ kind: 'leniency', name: 'resume', text });
  }
  return notes;
}

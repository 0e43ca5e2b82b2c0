import { DqError, sql, type Table } from '@dq/core';
import { sides } from '@dq/equality';
import type { RowsOptions } from '../rows/options.js';
import type { RowsPlan } from '../rows/plan.js';
import { isIndexed } from './buckets.js';
import { chooseRowHash, nativeRowHash, type RowHasher } from './hashing.js';
import { canJoin, widestJoin } from './join.js';

export type Choice = (
  | { strategy: 'join' | 'stream' }
  | { strategy: 'checksum'; hash: RowHasher; onlyIfCheap?: boolean }
) & {
  /** Set where `proveInFiles` may be tried first. */
  shortcuts?: boolean;
};

/** Below this many cells, a download is over before anything cleverer would be. */
const fewCells = 200_000;
/** Below this many bytes a second, hashing rows where they are beats moving them. */
const slowLink = 25e6;

const speeds = new WeakMap<Table['database'], Promise<boolean>>();

/** Times a constant that costs the server nothing, from its first chunk to its last. */
async function bytesPerSecond({ database, from }: Table): Promise<number> {
  const statement = database.dialect.limit(sql`SELECT ${'x'.repeat(1000)} AS dq_filler FROM ${from}`, 400);
  let first = 0;
  let last = 0;
  let bytes = 0;
  for await (const chunk of database.export(statement)) {
    last = performance.now();
    if (first) bytes += chunk.length;
    first ||= last;
  }
  return bytes ? (bytes * 1000) / (last - first) : Infinity;
}

function isSlow(table: Table): Promise<boolean> {
  // The first try may have met a busy moment, or a TCP window that was still opening.
  const measure = async (): Promise<boolean> =>
    (await bytesPerSecond(table)) < slowLink && (await bytesPerSecond(table)) < slowLink;
  const slow = speeds.get(table.database) ?? (table.portable ? Promise.resolve(false) : measure());
  speeds.set(table.database, slow);
  return slow;
}

/** Where a column's times are in two zones, identical rows may differ, so no strategy can prove any equal. */
export const needsJudge = ({ columns }: RowsPlan): boolean =>
  columns.some(({ equality }) => equality.acrossZones);

/** Without `probe` it reads no rows, and takes the links to be fast. */
export async function chooseStrategy(
  plan: RowsPlan,
  wanted: RowsOptions['strategy'],
  { probe = true } = {},
): Promise<Choice> {
  const tables = sides.map((side) => plan.tables[side]);
  if (wanted === 'join' && !canJoin(plan)) {
    throw new DqError(
      'The join strategy needs both tables on one connection, or both in files, and over JDBC the same types. Leave strategy out.',
    );
  }
  if (needsJudge(plan)) return { strategy: 'stream' };
  if (wanted === 'join' || wanted === 'stream') return { strategy: wanted };
  if (wanted === 'auto') {
    const warehouse = tables.some(({ database }) => database.warehouse);
    const joinsWell =
      plan.tables.source.database.dialect.fullJoin && (warehouse || plan.columns.length <= widestJoin);
    if (joinsWell && canJoin(plan)) return { strategy: 'join', shortcuts: true };
    const sizes = tables.flatMap(({ estimatedRows }) => estimatedRows ?? []);
    if (sizes.length > 0 && Math.max(...sizes) * plan.columns.length < fewCells)
      return { strategy: 'stream', shortcuts: true };
    const slow = warehouse || (probe && (await Promise.all(tables.map(isSlow))).includes(true));
    if (!slow) {
      // Even on a fast link an engine's own hash beats an export, if an index can show first that few rows differ.
      const hash = isIndexed(plan) ? nativeRowHash(plan) : undefined;
      return hash
        ? { strategy: 'checksum', hash, onlyIfCheap: true }
        : { strategy: 'stream', shortcuts: true };
    }
  }
  const hash = await chooseRowHash(plan);
  return hash ? { strategy: 'checksum', hash } : { strategy: 'stream' };
}

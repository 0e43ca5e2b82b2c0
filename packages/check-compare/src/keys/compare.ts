import { resolve } from 'node:path';
import { type CheckContext, DqError } from '@dq/core';
import { LinkError } from '@dq/core/support';
import { onBoth } from '@dq/equality';
import { selectListed, type WantedKey } from '../judge/listed.js';
import { compareSelected, type RowComparison } from '../rows/compare.js';
import { keyColumns, type RowsPlan } from '../rows/plan.js';
import type { DiffContext } from '../strategies/contract.js';
import { isCsv, readKeys } from './file.js';
import { isWellFormed, keyFilter } from './filter.js';
import { seemsOfAnotherTable } from './recognise.js';

/** What became of the keys in a file. */
export interface ListedKeys {
  keys: number;
  /** Rows that only the target had, and that it has no more. */
  deleted: number;
  /** Other keys that neither side has. Nothing shows that they were mended. */
  unfound: number;
}

/** How other programs respell a CSV's cell. That no row has such a key does not show that the row has gone. */
const rewritten = /^ |^\d+\.0$|^\d(\.\d+)?E\+\d+$/;

/** Compares the rows that have these keys. The engines narrow them down where they can, and the judge chooses. */
export async function compareKeys(
  plan: RowsPlan,
  wanted: WantedKey[],
  context: DiffContext,
): Promise<{ comparison: RowComparison; absent: WantedKey[]; isForeign: boolean }> {
  async function compareIn(tables: RowsPlan['tables']): ReturnType<typeof compareKeys> {
    let present = new Set<number>();
    let isForeign = false;
    const comparison = await compareSelected(
      { ...plan, tables },
      (rows) => async (key, keys, workspace) => {
        const { filter, found } = await selectListed(plan, wanted, { key, keys, workspace });
        present = new Set(found);
        isForeign = await seemsOfAnotherTable(plan, wanted, rows, workspace);
        return filter;
      },
      context,
    );
    return { comparison, isForeign, absent: wanted.filter((_, i) => !present.has(i)) };
  }

  const spellings = wanted.flatMap((key) => key.spellings);
  const narrowed = await onBoth(async (side) => {
    const filter = keyFilter(plan, side, spellings);
    if (!filter) context.log(`These keys cannot be looked up by value, so the whole ${side} is read.`);
    return filter ? plan.tables[side].narrow(filter) : plan.tables[side];
  });
  try {
    return await compareIn(narrowed);
  } catch (error) {
    // An engine refuses a value that the column cannot hold, such as a label that its enum lacks.
    if (!(error instanceof DqError) || error instanceof LinkError || context.signal.aborted) throw error;
    context.log('The look-up of the keys failed, so both tables are read whole.');
    return compareIn(plan.tables);
  }
}

/** Compares only the keys that a file lists. */
export async function compareListed(
  plan: RowsPlan,
  path: string,
  context: CheckContext,
): Promise<RowComparison & { listed: ListedKeys }> {
  const wanted = await readKeys(plan, resolve(context.folder, path), context.signal);
  const { comparison, absent, isForeign } = await compareKeys(plan, wanted, context);
  if (isForeign) {
    await comparison.differences.close();
    throw new DqError(
      `Neither side has the values that ${path} gives for its keys, so it is of another table, or both sides have changed since. Compare all rows instead, or give a file with only the key's columns.`,
    );
  }
  const wasExtra = ({ side, spellings: [cells = []] }: WantedKey): boolean =>
    side === 'target' &&
    !(isCsv(path) && cells.some((cell) => rewritten.test(cell ?? ''))) &&
    keyColumns(plan).every(({ equality }, i) => isWellFormed(cells[i] ?? null, equality.target));
  const deleted = absent.filter(wasExtra).length;
  return { ...comparison, listed: { keys: wanted.length, deleted, unfound: absent.length - deleted } };
}

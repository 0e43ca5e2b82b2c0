import { defineOutput, type Output, type OutputKind, outputOf, type Table } from '@dq/core';
import { type Both, both } from '@dq/equality';
import type { RowsOptions } from './options.js';

/** From here on, a server's count takes long enough to be worth sparing. */
const manyRows = 100_000;

const countedOutput: OutputKind<Both<number>> = defineOutput('compare/counted');

/** Tells `counts_match` the rows of two tables, if `rows_match` read them all. */
export function countedOutputs(
  counts: Both<number>,
  { sample, shard, keys_from, recheck }: RowsOptions,
): Output[] {
  return sample || shard || keys_from || recheck !== undefined ? [] : [countedOutput.of(counts)];
}

export const isCostlyToCount = ({ database, estimatedRows = 0 }: Table): boolean =>
  database.server !== undefined && estimatedRows >= manyRows;

export function countsAmong(outputs: Output[]): Both<string> | undefined {
  const counted = outputOf({ outputs }, countedOutput);
  return counted && both((side) => String(counted[side]));
}
